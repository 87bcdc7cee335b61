//! Whether two runs gave the same.

use crate::{Buffer, ElementType, RunResult};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Such as `` `y[3]` ``.
    pub place: String,
    pub values: [String; 2],
}

impl Difference {
    /// `first` and `second` each lead up to a value.
    pub fn sentence(&self, first: &str, second: &str) -> String {
        format!("at {}, {first} {} and {second} {}", self.place, self.values[0], self.values[1])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Agreement {
    Same,
    /// Only floats differ, and by no more than another order of rounding explains. This is the first.
    Close(Difference),
    Different(Difference),
}

/// Of the larger value: 64 units in the last place, or 4 for a half.
fn tolerance(ty: ElementType) -> f64 {
    match ty {
        ElementType::F16 => 4.0 / 1024.0,
        ElementType::F32 => 64.0 * f64::from(f32::EPSILON),
        ElementType::F64 => 64.0 * f64::EPSILON,
        _ => 0.0,
    }
}

/// The positions that differ, each with whether only slightly. One NaN is as good as another.
fn differences<'a>(first: &'a Buffer, second: &'a Buffer) -> impl Iterator<Item = (usize, bool)> + 'a {
    let (ty, size) = (first.element_type, first.element_type.size());
    let pairs = first.bytes.chunks_exact(size).zip(second.bytes.chunks_exact(size)).enumerate();
    pairs.filter(|(_, pair)| pair.0 != pair.1).filter_map(move |(index, pair)| {
        let (a, b) = (ty.approximate(pair.0), ty.approximate(pair.1));
        let is_close = ty.is_float() && (a - b).is_finite() && (a - b).abs() <= tolerance(ty) * a.abs().max(b.abs());
        (!(a.is_nan() && b.is_nan())).then_some((index, is_close))
    })
}

fn printed_difference(first: &str, second: &str) -> Option<Difference> {
    fn lines(text: &str) -> impl Iterator<Item = Option<&str>> {
        text.split('\n').map(Some).chain([None])
    }
    let (number, (a, b)) = (1..).zip(lines(first).zip(lines(second))).find(|(_, pair)| pair.0 != pair.1)?;
    let quote = |line: Option<&str>| line.map_or("nothing".to_owned(), |line| format!("“{line:.120}”"));
    Some(Difference { place: format!("line {number} of what is printed"), values: [a, b].map(quote) })
}

/// The runs are of one launch.
pub fn agreement(first: &RunResult, second: &RunResult) -> Agreement {
    let mut close = None;
    for (a, b) in first.buffers.iter().zip(&second.buffers) {
        for (index, is_close) in differences(a, b) {
            let describe = || Difference {
                place: format!("`{}[{index}]`", a.name.escape_debug()),
                values: [a, b].map(|buffer| buffer.element(index).to_string()),
            };
            if !is_close {
                return Agreement::Different(describe());
            }
            close.get_or_insert_with(describe);
        }
    }
    let statuses = [first, second].map(|it| it.exit_status.to_string());
    let status =
        (statuses[0] != statuses[1]).then(|| Difference { place: "the exit status".to_owned(), values: statuses });
    match printed_difference(&first.stdout, &second.stdout).or(status) {
        Some(difference) => Agreement::Different(difference),
        None => close.map_or(Agreement::Same, Agreement::Close),
    }
}
