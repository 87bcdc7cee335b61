//! Uniformity, known bits and ranges of values, and what accesses may overlap.

use super::Subject;
use serde::{Deserialize, Serialize};
use warpglass_analysis::{Aliasing, Extension, Facts, Known, Location, Overlap, Term, Uniformity};
use warpglass_ir::{Inst, Type, Value};

/// With more accesses than this in a function, their pairs are not listed.
const PAIRED: usize = 512;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueFacts {
    pub name: String,
    pub line: u32,
    pub uniform: bool,
    /// For an integer of which something is known: `0`, `1` or `?` for each bit, the highest first.
    pub bits: Option<String>,
    /// Its least and greatest signed value, as text, since JavaScript's numbers cannot hold them all.
    pub range: Option<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AccessFacts {
    pub line: u32,
    pub operation: String,
    /// In bytes, such as `%a + 4 * sext(%i) + 8`.
    pub address: String,
    pub size: Option<u64>,
    /// `global`, `shared`, `constant` or `private`, where that is known.
    pub memory: Option<String>,
    /// Positions in the function's list of accesses: those of the same bytes, and the others that may share some.
    pub same_as: Option<Vec<usize>>,
    pub may_overlap: Option<Vec<usize>>,
}

fn pattern(known: Known) -> String {
    let digit = |bit: u32| if known.ones >> bit & 1 == 1 { '1' } else { ['?', '0'][(known.zeros >> bit & 1) as usize] };
    (0..known.width).rev().map(digit).collect()
}

impl Subject<'_> {
    fn reachable(&self) -> Vec<Inst> {
        self.body.snapshot(self.body.flow().cfg.order().iter().copied())
    }

    pub(super) fn values(&self) -> Vec<ValueFacts> {
        let (module, body) = (self.module, self.body);
        let (uniformity, facts) = (Uniformity::of(module, self.id, body), Facts::new(body));
        let params = body.params.iter().enumerate().map(|(index, param)| (Value::param(index), param.span));
        let results = self.reachable().into_iter().filter(|&inst| body[inst].ty != Type::VOID);
        let describe = |(value, span)| {
            let known = facts.get(module, body, value).filter(|&known| known != Known::anything(known.width));
            ValueFacts {
                name: self.name(value),
                line: self.line(span),
                uniform: uniformity.is_uniform(value),
                bits: known.map(pattern),
                range: known.map(|known| [known.min, known.max].map(|end| end.to_string())),
            }
        };
        params.chain(results.map(|inst| (inst.into(), body[inst].span))).map(describe).collect()
    }

    fn term(&self, Term { index, extension, scale }: Term) -> String {
        match (scale as i64, self.name(index), extension) {
            (scale, name, Extension::None) => format!(" + {scale} * {name}"),
            (scale, name, Extension::Signed) => format!(" + {scale} * sext({name})"),
            (scale, name, Extension::Unsigned) => format!(" + {scale} * zext({name})"),
        }
    }

    pub(super) fn accesses(&self) -> Vec<AccessFacts> {
        let (module, body, aliasing) = (self.module, self.body, Aliasing::of(self.id, self.body));
        let located = |inst: Inst| Some((inst, aliasing.location(module, body, &body[inst])?));
        let all: Vec<_> = self.reachable().into_iter().filter_map(located).collect();
        let describe = |(position, &(inst, place)): (usize, &(Inst, Location))| {
            let ((base, terms), offset) = (aliasing.parts(place.address.family), place.address.offset);
            let parts =
                terms.into_iter().map(|term| self.term(term)).chain((offset != 0).then(|| format!(" + {offset}")));
            let others = |wanted: Overlap| {
                let fits =
                    |&other: &usize| other != position && aliasing.overlap(module, body, place, all[other].1) == wanted;
                (all.len() <= PAIRED).then(|| (0..all.len()).filter(fits).collect())
            };
            AccessFacts {
                line: self.line(body[inst].span),
                operation: body[inst].op.mnemonic().to_owned(),
                address: std::iter::once(self.name(base)).chain(parts).collect(),
                size: place.size,
                memory: aliasing.object(place.address.family).memory.map(|it| format!("{it:?}").to_lowercase()),
                same_as: others(Overlap::Same),
                may_overlap: others(Overlap::Maybe),
            }
        };
        all.iter().enumerate().map(describe).collect()
    }
}
