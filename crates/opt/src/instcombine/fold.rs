//! Instructions whose operands are all constants.

use smallvec::SmallVec;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::*;

pub(super) fn fold(module: &mut Module, body: &Body, data: &InstData) -> Option<Value> {
    let inputs = if let Op::Call(_) = data.op { module.arguments(data) } else { &data.operands[..] };
    let first = *inputs.first().filter(|_| inputs.iter().all(|input| input.as_const().is_some()))?;
    let spreads_poison = matches!(data.op, Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::FNeg);
    if spreads_poison && inputs.iter().any(|&input| module.const_kind(input) == Some(&ConstKind::Poison)) {
        return Some(module.poison(data.ty));
    }
    if data.op == Op::Freeze && module.is_undefined(first) {
        return Some(module.zero(data.ty));
    }
    let bits: SmallVec<[u64; 4]> = inputs.iter().map(|&input| module.as_bits(input)).collect::<Option<_>>()?;
    let from = Scalar::of(&module.types, module.type_of(body, first))?;
    let to = Scalar::of(&module.types, data.ty).filter(|_| module.types.address_space(data.ty).is_none())?;
    let result = match data.op {
        Op::Binary(op) => match arith::binary(op, from, bits[0], bits[1]) {
            Some(result) => result,
            None if op.is_shift() => return Some(module.poison(data.ty)),
            // A division by zero stays, so that running the program reports it.
            None => return None,
        },
        Op::ICmp(predicate) => arith::icmp(predicate, from.bits(), bits[0], bits[1]).into(),
        Op::FCmp(predicate) => arith::fcmp(predicate, from, bits[0], bits[1]).into(),
        Op::Cast(op) => arith::cast(op, from, to, bits[0]),
        Op::FNeg => bits[0] ^ from.sign_bit(),
        Op::Freeze => bits[0],
        Op::Call(_) => arith::intrinsic(module.intrinsic(data)?, from, &bits)?,
        _ => return None,
    };
    Some(module.number(data.ty, result))
}
