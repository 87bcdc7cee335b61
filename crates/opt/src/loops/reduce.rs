//! Strength reduction of addresses. Where an innermost loop accesses `a[i * n + j]`, the address moves by the same number
//! of bytes in each iteration. It becomes a pointer of its own, which one addition advances.
//!
//! Only accesses that every iteration makes are reduced. Each then proves that its index did not wrap, so that the
//! distances between consecutive ones add up.

use super::{before_loop, copy_mapped, with_loops};
use crate::slsr::without_offset;
use crate::{Pass, Remarks, Run, remove_dead_code};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use warpglass_analysis::{Aliasing, Extension, Loop};
use warpglass_ir::*;

pub static LOOP_REDUCE: Pass = Pass {
    name: "loop-reduce",
    summary: "Turns indexing in loops into pointers that advance",
    run: Run::Function(|module, function, body, remarks| {
        Ok(with_loops(module, body, remarks, |module, body, loops, remarks| {
            let aliasing = Aliasing::of(function, body);
            let innermost = loops.iter().filter(|of| of.is_innermost());
            let changed = innermost.filter(|of| reduce(module, body, of, &aliasing, remarks)).count() > 0;
            if changed {
                remove_dead_code(module, body);
            }
            changed
        }))
    }),
};

/// Each pointer takes registers, so a loop gets at most this many.
const POINTERS: usize = 8;
/// How many of the loop's instructions one address may be made of.
const SLICE: usize = 16;

/// A constant times invariant values, each extended to the width of a pointer.
#[derive(Clone)]
struct Product {
    scale: u64,
    factors: SmallVec<[(Value, Extension); 2]>,
}

type Stride = SmallVec<[Product; 1]>;

struct Reader<'a> {
    module: &'a Module,
    body: &'a Body,
    of: &'a Loop<'a>,
}

fn reduce(module: &mut Module, body: &mut Body, of: &Loop<'_>, aliasing: &Aliasing, remarks: &mut Remarks) -> bool {
    let mut pointers = FxHashMap::<Value, Value>::default();
    for access in body.snapshot(of.own_blocks().filter(|&block| of.always_runs(block))) {
        let Some((index, _)) = body[access].op.memory_access() else { continue };
        let (pointer, span) = (without_offset(module, body, body[access].operands[index]), body[access].span);
        let is_indexed = body.definition(pointer).is_some_and(|data| matches!(data.op, Op::Gep { .. }));
        let (reader, mut slice) = (Reader { module, body, of }, Vec::new());
        if !is_indexed || pointers.contains_key(&pointer) || of.is_invariant(body, pointer) {
            continue;
        }
        if reader.collect(pointer, &mut slice, 0).is_none() {
            continue;
        }
        let (base, terms) = aliasing.parts(aliasing.address(module, body, pointer).family);
        let mut strides = terms.iter().map(|term| Some(scaled(reader.stride(term.index, term.extension)?, term.scale)));
        let stride = strides.try_fold(Stride::new(), |sum, stride| Some(sum.into_iter().chain(stride?).collect()));
        let refusal = match stride.filter(|_| of.is_invariant(body, base)) {
            Some(_) if pointers.len() == POINTERS => format!("the loop has {POINTERS} such pointers already"),
            Some(stride) => {
                remarks
                    .applied("reduced", span, || "this address is now a pointer that each iteration advances".into());
                pointers.insert(pointer, advancing(module, body, of, &slice, &stride));
                continue;
            }
            None => "it is not linear in the counters, or its arithmetic may wrap".to_owned(),
        };
        remarks.missed("not-reduced", span, || format!("this address is computed anew in each iteration: {refusal}"));
    }
    for (old, new) in &pointers {
        old.as_inst().into_iter().for_each(|old| body.replace(old, *new));
    }
    !pointers.is_empty()
}

fn scaled(mut stride: Stride, by: u64) -> Stride {
    stride.iter_mut().for_each(|product| product.scale = product.scale.wrapping_mul(by));
    stride
}

impl Reader<'_> {
    /// Lists the loop's instructions that `value` is made of, operands first, if they all follow from its counters.
    fn collect(&self, value: Value, slice: &mut Vec<Inst>, depth: usize) -> Option<()> {
        let is_new = |inst: &Inst| !self.of.is_invariant(self.body, value) && !slice.contains(inst);
        let Some(inst) = value.as_inst().filter(is_new) else { return Some(()) };
        let data = &self.body[inst];
        match data.op {
            _ if depth + slice.len() > SLICE => return None,
            Op::Phi => drop(self.of.induction(self.body, value)?),
            Op::Binary(op) if op.is_int_division() => return None,
            Op::Gep { .. } | Op::Cast(_) | Op::Binary(_) => {
                data.operands.iter().try_for_each(|&operand| self.collect(operand, slice, depth + 1))?;
            }
            _ => return None,
        }
        slice.push(inst);
        Some(())
    }

    fn times(&self, mut stride: Stride, factor: Value, extension: Extension) -> Stride {
        if let Some(constant) = extension.of_constant(self.module, factor) {
            return scaled(stride, constant);
        }
        stride.iter_mut().for_each(|product| product.factors.push((factor, extension)));
        stride
    }

    /// How much the extended value grows from one iteration to the next.
    fn stride(&self, value: Value, extension: Extension) -> Option<Stride> {
        let is_invariant = |value: Value| self.of.is_invariant(self.body, value);
        let Some(data) = self.body.definition(value).filter(|_| !is_invariant(value)) else {
            return Some(Stride::new());
        };
        if let Some(induction) = self.of.induction(self.body, value) {
            let one = Product { scale: if induction.subtracts { u64::MAX } else { 1 }, factors: SmallVec::new() };
            return extension
                .passes_through(&self.body[induction.next])
                .then(|| self.times(smallvec![one], induction.step, extension));
        }
        if let Some(inner) = extension.through_cast(data) {
            return self.stride(data.operands[0], inner);
        }
        let (Op::Binary(op), true) = (data.op, extension.passes_through(data)) else { return None };
        let (left, right) = (data.operands[0], data.operands[1]);
        let stride = match op {
            BinaryOp::Mul if is_invariant(left) => self.times(self.stride(right, extension)?, left, extension),
            BinaryOp::Mul if is_invariant(right) => self.times(self.stride(left, extension)?, right, extension),
            BinaryOp::Mul => return None,
            BinaryOp::Shl => {
                scaled(self.stride(left, extension)?, 1u64.checked_shl(self.module.as_int(right)?.try_into().ok()?)?)
            }
            _ => {
                let rest = scaled(self.stride(right, extension)?, if op == BinaryOp::Sub { u64::MAX } else { 1 });
                self.stride(left, extension)?.into_iter().chain(rest).collect()
            }
        };
        (stride.len() <= SLICE).then_some(stride)
    }
}

/// A phi that starts as the last of `slice` does, and grows by `stride`.
fn advancing(module: &mut Module, body: &mut Body, of: &Loop<'_>, slice: &[Inst], stride: &Stride) -> Value {
    let InstData { ty, name, span, .. } = body[slice[slice.len() - 1]];
    let mut builder = Builder { span, ..before_loop(module, body, of) };
    let mut firsts = Vec::<Value>::new();
    for &inst in slice {
        let data = builder.body[inst].clone();
        let first_of = |value: Value| slice.iter().position(|&it| value == it.into()).map_or(value, |at| firsts[at]);
        let start = data.incoming_from(of.entering).filter(|_| data.op == Op::Phi);
        firsts.push(start.unwrap_or_else(|| copy_mapped(&mut builder, data, first_of)));
    }
    let width = builder.module.types.scalar_bits(ty).unwrap_or(64);
    let integer = builder.module.types.int(width);
    let constant = stride.iter().filter(|it| it.factors.is_empty()).fold(0u64, |sum, it| sum.wrapping_add(it.scale));
    let mut bytes = builder.module.number(integer, constant);
    for Product { scale, factors } in stride.iter().filter(|product| !product.factors.is_empty()) {
        let product = factors.iter().fold(builder.module.number(integer, *scale), |product, &(factor, extension)| {
            let factor = builder.resize(factor, integer, extension != Extension::Unsigned);
            builder.mul(factor, product)
        });
        bytes = if builder.module.as_int(bytes) == Some(0) { product } else { builder.add(product, bytes) };
    }
    let phi = builder.phi(of.header, ty);
    builder.position = Position::Before(builder.body.terminator(of.latch));
    let next = builder.offset(phi.into(), bytes);
    body[phi].operands.extend([firsts[firsts.len() - 1], of.entering.into(), next, of.latch.into()]);
    body[phi].name = name;
    phi.into()
}
