//! Taking out of a struct, an array or a vector what was just put in.

use super::Rewrite::Same;
use super::{Combiner, Rewrite, becomes};
use warpglass_ir::*;

/// How far back along a chain of insertions an extraction looks.
const CHAIN: usize = 128;

impl Combiner<'_> {
    pub(super) fn extract_value(&mut self, mut aggregate: Value, path: PathId) -> Option<Rewrite> {
        for _ in 0..CHAIN {
            let Some(data) = self.body.definition(aggregate) else { break };
            let Op::InsertValue(inserted) = data.op else { return None };
            let (wanted, inserted, member) = (&self.module.paths[path], &self.module.paths[inserted], data.operands[1]);
            match wanted.strip_prefix(&inserted[..]).map(Box::<[u32]>::from) {
                Some(rest) if rest.is_empty() => return Some(Same(member)),
                Some(rest) => return becomes(Op::ExtractValue(self.module.paths.intern(rest)), &[member]),
                None if inserted.starts_with(wanted) => return None,
                None => aggregate = data.operands[0],
            }
        }
        let indices = self.module.paths[path].clone();
        indices
            .iter()
            .try_fold(aggregate, |whole, &index| self.module.constant_member(whole.as_const()?, index.into()))
            .map(Same)
    }

    pub(super) fn extract_element(&mut self, mut vector: Value, index: Value) -> Option<Rewrite> {
        let lane = self.module.as_int(index)?;
        for _ in 0..CHAIN {
            let Some([before, element, at]) = self.operands_of(vector, Op::InsertElement) else { break };
            if self.module.as_int(at)? == lane {
                return Some(Same(element));
            }
            vector = before;
        }
        self.module.constant_member(vector.as_const()?, lane).map(Same)
    }
}
