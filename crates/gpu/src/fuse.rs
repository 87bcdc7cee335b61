//! The last touches before instructions are selected for PTX or AMDGCN.

use crate::rewrite_each;
use warpglass_analysis::SoleUsers;
use warpglass_ir::BinaryOp::{FAdd, FMul, FSub};
use warpglass_ir::*;
use warpglass_opt::{Pass, Run, remove_dead_code};

pub static FUSE: Pass = Pass {
    name: "fuse",
    summary: "Contracts multiplies and adds where the flags allow, and turns selects of conditions into logic",
    run: Run::Function(|module, _, body, _| {
        let may_contract = |data: &InstData| data.op == Op::Binary(FMul) && data.flags.contains(Flags::CONTRACT);
        let uses = body.has_any(may_contract).then(|| SoleUsers::of(body));
        let wanted = |_: &Module, _: &Body, data: &InstData| match data.op {
            Op::Binary(FAdd | FSub) => data.flags.contains(Flags::CONTRACT),
            op => op == Op::Select && data.ty == Type::I1,
        };
        let changed = rewrite_each(module, body, wanted, |builder, _, data| {
            Ok(if data.op == Op::Select {
                Some(as_logic(builder, data))
            } else {
                uses.as_ref().and_then(|uses| contract(builder, uses, data))
            })
        })?;
        if changed {
            remove_dead_code(module, body);
        }
        Ok(changed)
    }),
};

fn contract(builder: &mut Builder<'_>, uses: &SoleUsers, sum: &InstData) -> Option<Value> {
    let (side, product) = (0..2).find_map(|side| {
        let product = sum.operands[side].as_inst().filter(|&inst| uses.user(inst).is_some())?;
        let data = &builder.body[product];
        (data.op == Op::Binary(FMul) && data.flags.contains(Flags::CONTRACT)).then_some((side, data))
    })?;
    let mut operands = [product.operands[0], product.operands[1], sum.operands[1 - side]];
    if sum.op == Op::Binary(FSub) {
        let subtracted = &mut operands[if side == 0 { 2 } else { 0 }];
        *subtracted = builder.value(Op::FNeg, sum.ty, &[*subtracted]);
    }
    Some(builder.intrinsic(Intrinsic::Fma, sum.ty, &operands))
}

fn as_logic(builder: &mut Builder<'_>, select: &InstData) -> Value {
    let condition = select.operands[0];
    let known = [1, 2].map(|arm| builder.module.as_int(select.operands[arm]));
    // Logic, unlike a select, would be poisoned by the arm that is not chosen.
    let [if_true, if_false] = [1, 2].map(|arm| builder.value(Op::Freeze, Type::I1, &[select.operands[arm]]));
    let negated = builder.not(condition);
    match known {
        [Some(1), _] => builder.or(condition, if_false),
        [Some(_), _] => builder.and(negated, if_false),
        [_, Some(1)] => builder.or(negated, if_true),
        [_, Some(_)] => builder.and(condition, if_true),
        _ => {
            let (first, second) = (builder.and(condition, if_true), builder.and(negated, if_false));
            builder.or(first, second)
        }
    }
}
