//! What an instruction gives for known operands.

use smallvec::SmallVec;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::*;

/// The bits of a scalar result, if `bits_of` knows the operands' and the result is defined.
pub fn evaluate(
    module: &Module,
    body: &Body,
    data: &InstData,
    bits_of: impl FnMut(Value) -> Option<u64>,
) -> Option<u64> {
    let inputs = if let Op::Call(_) = data.op { module.arguments(data) } else { &data.operands[..] };
    let bits: SmallVec<[u64; 4]> = inputs.iter().copied().map(bits_of).collect::<Option<_>>()?;
    let from = Scalar::of(&module.types, module.type_of(body, *inputs.first()?))?;
    let to = Scalar::of(&module.types, data.ty).filter(|_| module.types.address_space(data.ty).is_none())?;
    let result = match data.op {
        Op::Binary(op) => arith::binary(op, from, bits[0], bits[1])?,
        Op::ICmp(predicate) => arith::icmp(predicate, from.bits(), bits[0], bits[1]).into(),
        Op::FCmp(predicate) => arith::fcmp(predicate, from, bits[0], bits[1]).into(),
        Op::Cast(op) => arith::cast(op, from, to, bits[0]),
        Op::FNeg => bits[0] ^ from.sign_bit(),
        Op::Freeze => bits[0],
        Op::Select => bits[2 - bits[0] as usize],
        Op::Call(_) => arith::intrinsic(module.intrinsic(data)?, from, &bits)?,
        _ => return None,
    };
    Some(arith::truncate(result, to.bits()))
}
