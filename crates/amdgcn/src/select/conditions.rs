//! Comparisons, logic on masks, and selects.

use super::Selector;
use super::emit::are_scalar;
use crate::isa::{self, *};
use crate::mir::{EXEC, ONES, Operand, ZERO};
use warpglass_ir::{BinaryOp, FloatPredicate, IntPredicate, Op, Value};

impl Selector<'_> {
    /// What a condition is the negation of, or itself; and whether the two agree.
    pub(super) fn without_negations(&self, mut condition: Value) -> (Value, bool) {
        let mut agrees = true;
        // Longer chains do not survive `instcombine`.
        for _ in 0..4 {
            match self.definition(condition).map(|data| (data.op, &data.operands[..])) {
                Some((Op::Freeze, &[inner])) => condition = inner,
                Some((Op::Binary(BinaryOp::Xor), &[inner, one])) if self.module.as_int(one) == Some(1) => {
                    (condition, agrees) = (inner, !agrees)
                }
                _ => break,
            }
        }
        (condition, agrees)
    }

    pub(super) fn logic(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Operand> {
        let (plain, negating): (isa::Op, _) = match op {
            BinaryOp::And => (MASK_AND, Some(MASK_AND_NOT)),
            BinaryOp::Or => (MASK_OR, Some(MASK_OR_NOT)),
            BinaryOp::Xor => (MASK_XOR, None),
            _ => return None,
        };
        for (kept, other) in [(left, right), (right, left)] {
            if let (Some(op), (inner, false)) = (negating, self.without_negations(other)) {
                let sources = [self.word(kept), self.word(inner)];
                return Some(self.salu(op, sources));
            }
        }
        let sources = [self.word(left), self.word(right)];
        Some(self.salu(plain, sources))
    }

    /// The comparison with a source for each side, and whether those are 64 bits wide.
    fn comparison(
        &mut self,
        mut predicate: IntPredicate,
        left: Value,
        right: Value,
    ) -> (IntPredicate, [Operand; 2], bool) {
        let (mut is_wide, pairs) = (self.is_wide(self.type_of(left)), [self.pair(left), self.pair(right)]);
        let fits_signed = |value: Value| self.known(value).is_some_and(|known| known.fits(32, true));
        if is_wide && pairs[0][1] == ZERO && pairs[1][1] == ZERO {
            (is_wide, predicate) = (false, predicate.unsigned());
        } else if is_wide && fits_signed(left) && fits_signed(right) {
            is_wide = false;
        }
        (predicate, pairs.map(|pair| if is_wide { self.wide_source(pair) } else { pair[0] }), is_wide)
    }

    /// Compares into `scc`, if the scalar unit can.
    fn compare_scalars(&mut self, predicate: IntPredicate, sources: [Operand; 2], is_wide: bool) -> bool {
        let is_possible = are_scalar(&sources) && (!is_wide || predicate.is_equality());
        if is_possible {
            let sources = self.scalar_sources(sources);
            self.emit(&S_CMP[usize::from(is_wide)][predicate as usize], &[], &sources);
        }
        is_possible
    }

    pub(super) fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Operand {
        let (predicate, sources, is_wide) = self.comparison(predicate, left, right);
        if self.compare_scalars(predicate, sources, is_wide) {
            return self.salu(MASK_SELECT, [ONES, ZERO]);
        }
        self.compare_lanes(predicate, sources, is_wide)
    }

    pub(super) fn compare_lanes(
        &mut self,
        predicate: IntPredicate,
        [left, right]: [Operand; 2],
        is_wide: bool,
    ) -> Operand {
        let (predicate, sources) =
            if right.is_vector() { (predicate, [left, right]) } else { (predicate.swapped(), [right, left]) };
        self.valu(&V_CMP[usize::from(is_wide)][predicate as usize], sources)
    }

    pub(super) fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Option<Operand> {
        const GREATER_AND_LESS: usize = 6;
        let (format, mut outcomes) = (self.format_of(left)?, predicate as usize);
        let mut sources = [self.float_source(left), self.float_source(right)];
        if !sources[1].operand.is_vector() {
            sources.reverse();
            outcomes ^= if matches!(outcomes & GREATER_AND_LESS, 2 | 4) { GREATER_AND_LESS } else { 0 };
        }
        Some(match predicate {
            FloatPredicate::False => ZERO,
            FloatPredicate::True => ONES,
            _ => self.valu(&V_FCMP[format as usize][outcomes - 1], sources),
        })
    }

    /// Puts a uniform condition, or its negation, in `scc`. Says whether it is the condition itself.
    pub(super) fn set_scc(&mut self, condition: Value) -> bool {
        if let Some((_, agrees)) = self.scc.filter(|held| held.0 == condition) {
            return agrees;
        }
        let (inner, agrees) = self.without_negations(condition);
        let is_near = inner.as_inst().is_some_and(|inst| self.body.parent(inst) == Some(self.block));
        let is_compared = match self.definition(inner).filter(|_| is_near).map(|data| (data.op, &data.operands[..])) {
            Some((Op::ICmp(predicate), &[left, right])) => {
                let (predicate, sources, is_wide) = self.comparison(predicate, left, right);
                self.compare_scalars(predicate, sources, is_wide)
            }
            _ => false,
        };
        if !is_compared {
            let mask = self.word(inner);
            self.salu(MASK_AND, [mask, EXEC]);
        }
        self.scc = Some((condition, agrees));
        agrees
    }

    /// What comes of a ballot is in scalar registers, although the analysis takes it to vary.
    fn compares_scalars(&mut self, condition: Value) -> bool {
        let comparison = self.definition(condition).filter(|data| matches!(data.op, Op::ICmp(_)));
        comparison.is_some_and(|data| data.operands.iter().all(|&operand| are_scalar(&self.pair(operand))))
    }

    pub(super) fn choose_by(&mut self, condition: Value, if_true: Operand, if_false: Operand) -> Operand {
        let ordered =
            |[first, second]: [Operand; 2], agrees: bool| if agrees { [first, second] } else { [second, first] };
        if if_true == if_false {
            return if_true;
        } else if are_scalar(&[if_true, if_false]) && (self.is_uniform(condition) || self.compares_scalars(condition)) {
            let sources = self.scalar_sources([if_true, if_false]);
            let agrees = self.set_scc(condition);
            return self.salu(S_CSELECT, ordered(sources, agrees));
        }
        let (inner, agrees) = self.without_negations(condition);
        let (mask, [if_true, if_false]) = (self.word(inner), ordered([if_true, if_false], agrees));
        self.choose(mask, if_true, if_false)
    }

    /// For each lane, `mask ? if_true : if_false`.
    pub(super) fn choose(&mut self, mask: Operand, if_true: Operand, if_false: Operand) -> Operand {
        match mask {
            ZERO => if_false,
            ONES => if_true,
            _ => self.valu(V_CNDMASK, [if_false, if_true, mask]),
        }
    }
}
