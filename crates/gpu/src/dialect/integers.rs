//! Integer functions, by the names that OpenCL and libdevice have for them.

use super::call::Call;
use super::meaning::{Meaning, means, same};
use warpglass_ir::BinaryOp::{AShr, Add, And, LShr, Mul, Shl};
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

pub(super) fn library(name: &str, is_signed: bool) -> Option<Meaning> {
    let (least, greatest, shift_right) = if is_signed { (SMin, SMax, AShr) } else { (UMin, UMax, LShr) };
    // Some libraries give a count as an `i32`, whatever they count in.
    let count = |intrinsic: Intrinsic| {
        means("n=i", move |call| {
            let arguments = [call.arguments[0], call.builder.module.bool(false)];
            let count = call.apply(intrinsic, &arguments[..if intrinsic == CtPop { 1 } else { 2 }]);
            let ty = call.shaped(count, call.builder.module.types.scalar(call.ty));
            Some(call.resize(count, ty, false))
        })
    };
    let distance = move |call: &mut Call<'_, '_>| {
        let (high, low) = (call.apply(greatest, &call.take::<2>()), call.apply(least, &call.take::<2>()));
        call.builder.sub(high, low)
    };
    match name {
        "min" => same("i=ii", least),
        "max" => same("i=ii", greatest),
        "clamp" => means("i=iii", move |call| {
            let raised = call.apply(greatest, &call.take::<2>());
            Some(call.apply(least, &[raised, call.arguments[2]]))
        }),
        "abs" => means("i=i", move |call| {
            let arguments = [call.arguments[0], call.builder.module.bool(false)];
            Some(if is_signed { call.apply(Abs, &arguments) } else { arguments[0] })
        }),
        "abs_diff" => means("i=ii", move |call| Some(distance(call))),
        "sad" => means("i=iii", move |call| Some(distance(call)).map(|it| call.builder.add(it, call.arguments[2]))),
        "add_sat" => same("i=ii", if is_signed { SAddSat } else { UAddSat }),
        "sub_sat" => same("i=ii", if is_signed { SSubSat } else { USubSat }),
        "hadd" | "rhadd" => {
            let rounds_up = name == "rhadd";
            means("i=ii", move |call| {
                let ([a, b], builder) = (call.take(), &mut *call.builder);
                let (differing, base) =
                    (builder.xor(a, b), if rounds_up { builder.or(a, b) } else { builder.and(a, b) });
                let half = builder.binary_imm(shift_right, differing, 1);
                Some(if rounds_up { builder.sub(base, half) } else { builder.add(base, half) })
            })
        }
        "popc" | "popcount" => count(CtPop),
        "clz" => count(Ctlz),
        "ctz" => count(Cttz),
        "ffs" => means("w=i", |call| {
            let arguments = [call.arguments[0], call.builder.module.bool(false)];
            let (below, is_zero) =
                (call.apply(Cttz, &arguments), call.builder.icmp_imm(IntPredicate::Eq, arguments[0], 0));
            let position = call.builder.binary_imm(Add, below, 1);
            let position = call.builder.select(is_zero, arguments[0], position);
            let ty = call.shaped(position, Type::I32);
            Some(call.resize(position, ty, false))
        }),
        "brev" => same("i=i", BitReverse),
        "rotate" => {
            means("i=ii", |call| Some(call.take()).map(|[value, by]| call.apply(FunnelLeft, &[value, value, by])))
        }
        "mulhi" | "mul_hi" | "mul64hi" => means("i=ii", move |call| Some(multiply_high(call, is_signed))),
        "mad_hi" => means("i=iii", move |call| {
            let high = multiply_high(call, is_signed);
            Some(call.builder.add(high, call.arguments[2]))
        }),
        "mul24" => means("i=ii", move |call| multiply_24(call, shift_right)),
        "mad24" => means("i=iii", move |call| {
            Some(multiply_24(call, shift_right)?).map(|it| call.builder.add(it, call.arguments[2]))
        }),
        "byte_perm" => means("w=www", |call| Some(permute(call, false))),
        "prmt" => means("w=www", |call| Some(permute(call, true))),
        _ => None,
    }
}

fn multiply_high(call: &mut Call<'_, '_>, is_signed: bool) -> Value {
    if call.ty == Type::I32 && !is_signed {
        return call.apply(MulHigh, &call.take::<2>());
    }
    let bits = call.lane_bits(call.ty);
    let lane = call.builder.module.types.int(2 * bits);
    let wide = call.shaped(call.arguments[0], lane);
    let [a, b] = call.take().map(|factor| call.resize(factor, wide, is_signed));
    let product = call.builder.mul(a, b);
    let high = call.builder.binary_imm(LShr, product, bits.into());
    call.resize(high, call.ty, false)
}

fn multiply_24(call: &mut Call<'_, '_>, shift_right: BinaryOp) -> Option<Value> {
    let spare = call.lane_bits(call.ty).checked_sub(24)?.into();
    let [a, b] = call.take().map(|factor| {
        let raised = call.builder.binary_imm(Shl, factor, spare);
        call.builder.binary_imm(shift_right, raised, spare)
    });
    Some(call.builder.mul(a, b))
}

/// Each of four nibbles picks one of eight bytes. With `has_signs`, its top bit asks for copies of that byte's sign.
fn permute(call: &mut Call<'_, '_>, has_signs: bool) -> Value {
    let ([low, high, selectors], builder) = (call.take(), &mut *call.builder);
    let bytes = crate::join_halves(builder, low, high);
    (0..4).fold(builder.i32(0), |result, position| {
        let nibble = builder.binary_imm(LShr, selectors, 4 * position);
        let index = builder.binary_imm(And, nibble, 7);
        let shift = builder.binary_imm(Mul, index, 8);
        let shift = builder.resize(shift, Type::I64, false);
        let byte = builder.binary(LShr, bytes, shift);
        let mut byte = builder.resize(byte, Type::I8, false);
        if has_signs {
            let (flag, signs) = (builder.binary_imm(And, nibble, 8), builder.binary_imm(AShr, byte, 7));
            let wants_signs = builder.icmp_imm(IntPredicate::Ne, flag, 0);
            byte = builder.select(wants_signs, signs, byte);
        }
        let byte = builder.resize(byte, Type::I32, false);
        let byte = builder.binary_imm(Shl, byte, 8 * position);
        builder.or(result, byte)
    })
}
