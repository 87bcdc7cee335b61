//! Accesses through a buffer resource that is made in plain sight and has no stride. Each word is checked against the
//! resource's size: beyond it a load gives zero, and nothing is written.

use crate::dialect::call::Call;
use crate::dialect::terms::vector;
use crate::formula::Term;
use rustc_hash::FxHashSet;
use warpglass_ir::*;

fn makes_resources(module: &Module, callee: Value) -> bool {
    module.as_global(callee).is_some_and(|id| module.name(id).starts_with("llvm.amdgcn.make.buffer.rsrc"))
}

/// The declaration need not say that making one has no effect.
pub(in crate::dialect) fn remove_unused_resources(module: &Module, body: &mut Body) {
    let is_resource =
        |&inst: &Inst| matches!(body[inst].op, Op::Call(_)) && makes_resources(module, body[inst].operands[0]);
    let mut unused: FxHashSet<Inst> = body.all_insts().filter(is_resource).collect();
    if !unused.is_empty() {
        body.all_insts()
            .flat_map(|it| &body[it].operands)
            .filter_map(|it| it.as_inst())
            .for_each(|it| _ = unused.remove(&it));
        unused.into_iter().for_each(|inst| body.remove(inst));
    }
}

/// The base and the size in bytes.
fn resource(value: Term<'_>) -> Option<[Term<'_>; 2]> {
    let (Op::Call(_), operands) = value.definition()? else { return None };
    let &[callee, base, stride, size, flags] = &operands[..] else { return None };
    let is_made_here = value.code.with(|builder| makes_resources(builder.module, callee.value));
    // Bit 23 adds the lane's number to the index, and bits 28 and 29 may switch the check off.
    let is_plain =
        stride.as_constant() == Some(0) && flags.as_constant().is_some_and(|it| it >> 23 & 1 == 0 && it >> 28 & 3 != 2);
    (is_made_here && is_plain && base.space().is_some() && [Type::I32, Type::I64].contains(&size.ty()))
        .then_some([base, size])
}

/// `parts` follow `raw.ptr.buffer`.
pub(super) fn access<'a>(parts: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let code = call.code;
    let (form, op) = match *parts {
        ["load", _] => ("t=pwww", None),
        ["store", _] => ("v=tpwww", None),
        ["atomic", "cmpswap", _] => ("i=iipwww", None),
        ["atomic", name, _] => {
            let renamed =
                [("swap", "xchg"), ("smin", "min"), ("smax", "max"), ("inc", "uinc_wrap"), ("dec", "udec_wrap")];
            let op: RmwOp = renamed.iter().find(|it| it.0 == name).map_or(name, |it| it.1).parse().ok()?;
            (if op.is_float() { "f=fpwww" } else { "i=ipwww" }, Some(op))
        }
        _ => return None,
    };
    call.take::<0>(form)?;
    let (inputs, &[descriptor, offset, unchecked, policy]) = call.arguments.split_last_chunk()?;
    let ty = if call.ty == Type::VOID { inputs[0].ty() } else { call.ty };
    let ([base, size], bytes, is_atomic) = (resource(descriptor)?, code.bytes_of(ty), parts[0] == "atomic");
    let is_whole = inputs.iter().all(|input| input.ty() == ty) && (bytes.is_power_of_two() || bytes % 4 == 0);
    (is_whole && bytes <= 16 && !(is_atomic && call.gives_vector())).then_some(())?;
    let [offset, unchecked, size] = [offset, unchecked, size].map(|it| it.extend(Type::I64, false));
    // The lowest bit of the policy goes past the first cache, and the highest says volatile.
    let volatile = policy.as_constant()? & (1 << 31 | 1) != 0;
    let align = Some(Align::dividing(u64::from(code.undefined(ty).lane(0).width() / 8) | 4));
    let access = if is_atomic {
        code.atomic_access(Ordering::Monotonic, "agent")
    } else {
        Access { volatile, align, ..Access::default() }
    };
    let reach = |at: u64, ty: Type, inputs: &[Term<'a>]| {
        let pointer = base.plus_bytes(offset).plus_bytes(unchecked).plus_bytes(at);
        [match (op, inputs) {
            (Some(op), &[value]) => pointer.update(op, value, access),
            (_, &[new, expected]) => pointer.compare_exchange(expected, new, access),
            (_, &[value]) => {
                pointer.store(value, access);
                value
            }
            _ => pointer.read(ty, access),
        }]
    };
    let is_inside = |end: u64| (offset + end).le(size);
    let zero = |ty: Type| [code.build(|builder| builder.module.zero(ty))];
    let word_by_word = || {
        let (count, words) = (bytes / 4, code.vector_type(Type::I32, bytes as u32 / 4));
        let word = |index: u64| {
            let inputs: Vec<_> = inputs.iter().map(|input| input.reinterpret(words).lane(index)).collect();
            code.branch(is_inside(4 * index + 4), || reach(4 * index, Type::I32, &inputs), || zero(Type::I32))[0]
        };
        let mut words: Vec<_> = (0..count - 1).map(word).collect();
        words.push(call.word(0));
        [vector(&words).reinterpret(ty)]
    };
    let partly = || if bytes > 4 && !is_atomic { word_by_word() } else { zero(ty) };
    Some(code.branch(is_inside(bytes), || reach(0, ty, inputs), partly)[0])
}
