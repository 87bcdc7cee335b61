//! Atomic operations that a target has no instruction for, from those that it has.

mod narrow;
mod wide;

use crate::formula::{Code, Term, write};
use crate::{Abilities, rewrite_each};
use warpglass_ir::*;
use warpglass_opt::Remarks;

/// Any atomic access, on the bits of its value.
#[derive(Clone, Copy)]
struct Atomic<'a> {
    op: Op,
    access: Access,
    pointer: Term<'a>,
    ty: Type,
    /// What is stored, combined or expected, and what a `cmpxchg` stores.
    inputs: [Value; 2],
}

fn value_type(module: &Module, body: &Body, data: &InstData) -> Type {
    match data.op {
        Op::Store(_) => module.type_of(body, data.operands[0]),
        Op::CmpXchg { .. } => module.type_of(body, data.operands[1]),
        _ => data.ty,
    }
}

impl<'a> Atomic<'a> {
    fn of(code: &'a Code<'a>, data: &InstData) -> Option<Self> {
        let (index, access) = data.op.memory_access()?;
        let ty = code.with(|builder| value_type(builder.module, builder.body, data));
        let last = data.operands.len() - 1;
        let inputs = [data.operands[(1 - index).min(last)], data.operands[last]];
        Some(Atomic { op: data.op, access, pointer: code.term(data.operands[index]), ty, inputs })
    }

    fn input(self, index: usize) -> Term<'a> {
        self.pointer.code.term(self.inputs[index])
    }

    fn integer(self) -> Type {
        self.pointer
            .code
            .with(|builder| builder.module.types.int(builder.module.types.scalar_bits(self.ty).unwrap_or(32)))
    }

    fn input_bits(self, index: usize) -> Term<'a> {
        self.input(index).reinterpret(self.integer())
    }

    /// The bits that memory holds afterwards.
    fn updated(self, old: Term<'a>) -> Term<'a> {
        match self.op {
            Op::Load(_) => old,
            Op::AtomicRmw(op, _) => combine(op, old.reinterpret(self.ty), self.input(0)).reinterpret(old.ty()),
            Op::CmpXchg { .. } => old.unless(old.eq(self.input_bits(0)), self.input_bits(1)),
            _ => self.input_bits(0),
        }
    }

    fn relaxed(self) -> Access {
        Access { ordering: Some(Ordering::Monotonic), align: None, ..self.access }
    }

    /// Tries until the memory at `pointer` has gone from some value to `update` of it, and gives that value.
    fn exchange_loop(self, pointer: Term<'a>, ty: Type, update: impl FnOnce(Term<'a>) -> Term<'a>) -> Term<'a> {
        let code = pointer.code;
        let ordering = self.access.ordering.max(Some(Ordering::Monotonic));
        let failure = if let Op::CmpXchg { failure, .. } = self.op { failure } else { Ordering::Monotonic };
        let first = pointer.load_as(ty, self.relaxed());
        let [found] = code.repeat("retry", [first], |[expected]| {
            let found =
                compare_exchange(pointer, expected, update(expected), Access { ordering, ..self.relaxed() }, failure);
            ([found], found.ne(expected))
        });
        found
    }
}

/// Gives what was found.
pub(crate) fn compare_exchange<'a>(
    pointer: Term<'a>,
    expected: Term<'a>,
    new: Term<'a>,
    access: Access,
    failure: Ordering,
) -> Term<'a> {
    let ty = expected.ty();
    pointer.code.build(|builder| {
        let pair = builder.module.types.tuple(&[ty, Type::I1]);
        let operands = [pointer.value, expected.value, new.value];
        let pair = builder.value(Op::CmpXchg { access, failure, weak: false }, pair, &operands);
        builder.extract_value(pair, 0)
    })
}

/// Rewrites the atomic accesses for which `choose` has a way. `build` gives the bits that memory held.
fn rewrite<Way>(
    module: &mut Module,
    body: &mut Body,
    choose: impl Fn(&Module, &Body, &InstData) -> Option<Way>,
    mut build: impl for<'a> FnMut(Way, Atomic<'a>, Span) -> Term<'a>,
) -> Result<bool> {
    // The pair of a `cmpxchg` has one user, which is replaced in its turn.
    let mut found = SecondaryMap::<Inst, Option<Value>>::new();
    let is_chosen = |module: &Module, body: &Body, data: &InstData| {
        data.op.memory_access().is_some_and(|it| it.1.ordering.is_some()) && choose(module, body, data).is_some()
    };
    let changed = rewrite_each(module, body, is_chosen, |builder, inst, data| {
        let way = choose(builder.module, builder.body, data);
        let old = write(builder, |code| {
            let atomic = Atomic::of(code, data)?;
            Some(build(way?, atomic, data.span).reinterpret(atomic.ty).value)
        });
        if matches!(data.op, Op::Store(_) | Op::CmpXchg { .. }) {
            found[inst] = old;
            builder.body.remove(inst);
            return Ok(None);
        }
        Ok(old)
    })?;
    for inst in body.snapshot(body.blocks().filter(|_| changed)) {
        if let (Op::ExtractValue(_), Some(pair)) =
            (body[inst].op, body[inst].operands.first().and_then(|it| it.as_inst()))
        {
            found[pair].into_iter().for_each(|old| body.replace(inst, old));
        }
    }
    body.commit_replacements();
    Ok(changed)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    /// Nobody else can see a thread's own memory, and no target has atomic instructions for it.
    Private,
    /// The same instruction on an integer.
    AsInteger,
    Loop,
    WithinWord,
    Halves,
}

pub(crate) fn lower(module: &mut Module, body: &mut Body, remarks: &mut Remarks, target: &Abilities) -> Result<bool> {
    let choose = |module: &Module, body: &Body, data: &InstData| {
        let space = module.space_of(body, data.operands[data.op.memory_access()?.0])?;
        let ty = value_type(module, body, data);
        let op = if let Op::AtomicRmw(op, _) = data.op { Some(op) } else { None };
        let is_integer = module.types.int_bits(ty).is_some();
        Some(match (module.types.scalar_bits(ty)?, op) {
            _ if space == AddressSpace::PRIVATE => Way::Private,
            (_, Some(op)) if (target.has_atomic)(op, ty, space) => return None,
            (..32, _) => Way::WithinWord,
            (64, _) if !target.wide_atomics => Way::Halves,
            (_, None) if is_integer => return None,
            (_, None | Some(RmwOp::Xchg)) if !is_integer => Way::AsInteger,
            _ => Way::Loop,
        })
    };
    let only_counts =
        !target.wide_atomics && wide::only_counts(body, |data| choose(module, body, data) == Some(Way::Halves));
    rewrite(module, body, choose, |way, atomic, span| {
        let ty = atomic.integer();
        let mut note = |how: &str| remarks.applied("emulated", span, || format!("on {}, this is {how}", target.name));
        match way {
            Way::Private => in_private(atomic),
            Way::AsInteger => as_integer(atomic),
            Way::Loop => {
                note("a compare-and-exchange loop");
                atomic.exchange_loop(atomic.pointer, ty, |old| atomic.updated(old))
            }
            Way::WithinWord => {
                note("an atomic operation on the word around it");
                narrow::within_word(atomic)
            }
            Way::Halves if only_counts => {
                note("two 32-bit additions, of which the second takes the carry");
                wide::count(atomic)
            }
            Way::Halves => {
                note("two 32-bit operations under a lock, which all 64-bit atomic operations share");
                wide::locked(atomic)
            }
        }
    })
}

fn as_integer(atomic: Atomic<'_>) -> Term<'_> {
    let Atomic { pointer, access, .. } = atomic;
    match atomic.op {
        Op::Load(_) => pointer.load_as(atomic.integer(), access),
        Op::CmpXchg { failure, .. } => {
            compare_exchange(pointer, atomic.input_bits(0), atomic.input_bits(1), access, failure)
        }
        Op::AtomicRmw(op, _) => pointer.update(op, atomic.input_bits(0), access),
        _ => {
            let bits = atomic.input_bits(0);
            pointer.store(bits, access);
            bits
        }
    }
}

fn in_private(atomic: Atomic<'_>) -> Term<'_> {
    let old = atomic.pointer.load_as(atomic.integer(), Access::default());
    atomic.pointer.store(atomic.updated(old), Access::default());
    old
}

/// For a back end that has learned more about its pointers: makes private accesses plain, and a compare-and-exchange
/// loop of each `atomicrmw` for which `is_missing` holds.
pub fn expand_atomics(
    module: &mut Module,
    body: &mut Body,
    is_missing: impl Fn(&Module, &Body, RmwOp, Value) -> bool,
) -> Result<bool> {
    let choose = |module: &Module, body: &Body, data: &InstData| {
        let pointer = data.operands[data.op.memory_access()?.0];
        match data.op {
            _ if module.space_of(body, pointer) == Some(AddressSpace::PRIVATE) => Some(Way::Private),
            Op::AtomicRmw(op, _) if is_missing(module, body, op, pointer) => Some(Way::Loop),
            _ => None,
        }
    };
    rewrite(module, body, choose, |way, atomic, _| match way {
        Way::Private => in_private(atomic),
        _ => atomic.exchange_loop(atomic.pointer, atomic.integer(), |old| atomic.updated(old)),
    })
}

pub(crate) fn combine<'a>(op: RmwOp, old: Term<'a>, operand: Term<'a>) -> Term<'a> {
    match (op.combiner(), op) {
        (Some(Combiner::Operator(op)), _) => old.binary(op, operand),
        (Some(Combiner::Intrinsic(maths @ Intrinsic::Math(_))), _) => old.code.call(maths, old.ty(), &[old, operand]),
        (Some(Combiner::Intrinsic(intrinsic)), _) => old.apply(intrinsic, &[operand]),
        (_, RmwOp::Nand) => !(old & operand),
        (_, RmwOp::UIncWrap) => (old + 1).unless(old.ge(operand), 0),
        // Zero wraps round to the largest number, and so counts as beyond the operand too.
        (_, RmwOp::UDecWrap) => (old - 1).min(operand),
        (_, RmwOp::USubCond) => old.unless(old.ge(operand), old - operand),
        _ => operand,
    }
}
