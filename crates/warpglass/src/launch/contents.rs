//! An argument's numbers, whether they are written out or generated.

use super::arrays::{Convention, descriptor};
use super::picture::Picture;
use super::{Argument, BUFFER_BYTES, Passing, Reader};
use crate::{Buffer, Element, ElementType};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use warpglass_ir::{Diagnostic, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an argument")]
struct Entry<'a> {
    name: Option<String>,
    #[serde(rename = "type")]
    element_type: ElementType,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
    #[serde(borrow)]
    data: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    bytes: Option<Vec<&'a RawValue>>,
    len: Option<usize>,
    #[serde(borrow)]
    fill: Option<&'a RawValue>,
    #[serde(default)]
    seed: u64,
    #[serde(rename = "as")]
    convention: Option<Convention>,
    shape: Option<Vec<usize>>,
    picture: Option<Picture>,
}

/// SplitMix64. Saved launches depend on these very numbers.
fn random(seed: u64, index: u64) -> u64 {
    let state = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

impl<'a> Reader<'a> {
    /// A number may stand in quotes, as `"nan"` has to, and as JavaScript needs for 64 bits.
    fn number(&self, part: &RawValue, ty: ElementType) -> Result<u64> {
        let text = part.get().trim_matches('"');
        let bits = text.parse().ok().and_then(|element| ty.encode(element));
        bits.ok_or_else(|| {
            self.error(part, format!("`{}` is not a value of type {ty}", text.chars().take(40).collect::<String>()))
        })
    }

    /// The argument, if it is one that points into an `earlier` one's buffer.
    pub(super) fn alias(
        &self,
        part: &'a RawValue,
        default_name: &str,
        earlier: &[Argument],
    ) -> Result<Option<Argument>> {
        #[derive(Deserialize)]
        #[serde(expecting = "an argument")]
        struct Probe {
            alias: Option<IgnoredAny>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Alias {
            name: Option<String>,
            alias: String,
            #[serde(default)]
            offset: usize,
        }
        if !part.get().contains("alias") || self.parse::<Probe>(part.get())?.alias.is_none() {
            return Ok(None);
        }
        let Alias { name, alias, offset } = self.parse(part.get())?;
        let of = earlier.iter().position(|it| it.passing == Passing::Buffer && it.contents.name == alias);
        let of = of.ok_or_else(|| self.error(part, format!("no buffer before this argument is named `{alias}`")))?;
        let (element_type, len) = (earlier[of].contents.element_type, earlier[of].contents.elements().len());
        if offset > len {
            return Err(self.error(part, format!("this offset is past the end of `{alias}`, which has {len} elements")));
        }
        let contents = Buffer { name: name.unwrap_or(default_name.to_owned()), element_type, bytes: Vec::new() };
        Ok(Some(Argument { passing: Passing::Alias { of, offset: (offset * element_type.size()) as u64 }, contents }))
    }

    /// One argument, which is to be at `position`, or all those of an array.
    pub(super) fn arguments(
        &mut self,
        part: &'a RawValue,
        default_name: &str,
        position: usize,
    ) -> Result<Vec<Argument>> {
        let mut entry: Entry<'a> = self.parse(part.get())?;
        let (convention, shape) = match (entry.convention, entry.shape.clone()) {
            (None, None) => return Ok(vec![self.argument(part, entry, default_name)?]),
            (convention, Some(shape)) if (1..=32).contains(&shape.len()) && entry.len.is_none() => (convention, shape),
            _ => {
                return Err(
                    self.error(part, "a `shape` has 1 to 32 sizes, and takes the place of `len`; `as` needs one")
                );
            }
        };
        let count = shape.iter().fold(1usize, |count, &size| count.saturating_mul(size));
        entry.len = entry.data.is_none().then_some(count);
        let array = self.argument(part, entry, default_name)?;
        if array.contents.elements().len() != count {
            return Err(self.error(part, format!("this shape needs {count} elements")));
        }
        let rest = convention.map(|convention| descriptor(convention, &array.contents, &shape, position));
        Ok([array].into_iter().chain(rest.into_iter().flatten()).collect())
    }

    fn argument(&mut self, part: &'a RawValue, entry: Entry<'a>, default_name: &str) -> Result<Argument> {
        let ty = if entry.bytes.is_some() { ElementType::U8 } else { entry.element_type };
        let (passing, written) = match (entry.value, entry.data, entry.bytes, entry.len, entry.fill) {
            (Some(value), None, None, None, None) => (Passing::Number, vec![value]),
            (None, Some(data), None, None, None) => (Passing::Buffer, data),
            (None, None, Some(bytes), None, None) => (Passing::Bytes, bytes),
            (None, None, None, Some(_), _) => (Passing::Buffer, Vec::new()),
            _ => {
                return Err(self.error(
                    part,
                    "an argument has exactly one of `value`, `data`, `bytes` and `len`, and `fill` only with `len`",
                ));
            }
        };
        let len = entry.len.unwrap_or(written.len());
        self.bytes_left = self.bytes_left.checked_sub(len.saturating_mul(ty.size())).ok_or_else(|| {
            Diagnostic::too_large(
                self.span(part.get()),
                format!("a launch's buffers have at most {} MiB together", BUFFER_BYTES >> 20),
            )
        })?;
        let fill = entry.fill.map(|fill| (fill, fill.get()));
        let constant = fill.filter(|fill| !matches!(fill.1, "\"zeros\"" | "\"iota\"" | "\"random\"")).map(|fill| {
            self.number(fill.0, ty)
                .map_err(|error| error.with_help("a fill is \"zeros\", \"iota\", \"random\" or a number"))
        });
        let (constant, mut bytes) = (constant.transpose()?.unwrap_or(0), Vec::with_capacity(len * ty.size()));
        let sampler = entry.picture.map(|picture| match entry.fill.is_none() && written.is_empty() {
            true => picture.sampler(entry.shape.as_deref().unwrap_or_default(), ty),
            false => Err("a `picture` takes the place of `fill` and `data`"),
        });
        let sampler = sampler.transpose().map_err(|message| self.error(part, message))?;
        let as_float = |value: f64| ty.encode(Element::Float(value)).unwrap_or(0);
        for index in 0..len {
            let bits = match (written.get(index), fill.map(|fill| fill.1), ty.is_float()) {
                (Some(number), ..) => self.number(number, ty)?,
                (_, Some("\"iota\""), true) => as_float(index as f64),
                (_, Some("\"iota\""), false) => index as u64,
                (_, Some("\"random\""), true) => as_float((random(entry.seed, index as u64) % 1024) as f64 / 1024.0),
                (_, Some("\"random\""), false) => random(entry.seed, index as u64) % 100,
                _ => sampler.as_ref().map_or(constant, |sample| sample(index)),
            };
            bytes.extend_from_slice(&bits.to_le_bytes()[..ty.size()]);
        }
        Ok(Argument {
            passing,
            contents: Buffer { name: entry.name.unwrap_or_else(|| default_name.to_owned()), element_type: ty, bytes },
        })
    }
}
