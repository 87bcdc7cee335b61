//! Metadata that makes promises about an instruction, and module flags.

use super::require;
use crate::arith::{Scalar, sign_extend, truncate};
use crate::*;
use rustc_hash::FxHashSet;

fn constant(field: &MdField) -> Option<Value> {
    if let MdOperand::Const(constant) = field.value { Some(constant.into()) } else { None }
}

pub(super) fn check_attachments(module: &Module, data: &InstData) -> Result<()> {
    for &(kind, node) in &module.metadata[data.metadata] {
        let (node, scalar) = (&module.metadata[node], module.types.scalar(data.ty));
        let (is_load, is_call) = (matches!(data.op, Op::Load(_)), data.op.call().is_some());
        let (fits, rule, message) = match &module.symbols[kind] {
            "range" => (
                (is_load || is_call) && are_ranges(module, &node.fields, scalar),
                "md-range",
                "`!range` stands on an integer load or call, and holds bounds of its type in ascending pairs that do not touch",
            ),
            "fpmath" => (
                module.types.float_kind(scalar).is_some() && is_accuracy(module, &node.fields),
                "md-fpmath",
                "`!fpmath` stands on a float result, and holds one positive, finite `float`",
            ),
            "nonnull" | "align" | "dereferenceable" | "dereferenceable_or_null" => (
                (is_load || data.op == Op::Cast(CastOp::IntToPtr)) && module.types.address_space(data.ty).is_some(),
                "md-pointer-facts",
                "this metadata stands only on a load of a pointer",
            ),
            kind @ ("noalias.addrspace" | "mmra") => (
                data.op.memory_access().is_some() || is_call || (kind == "mmra" && matches!(data.op, Op::Fence(_))),
                "md-memory-only",
                "this metadata stands only on an access to memory",
            ),
            _ => continue,
        };
        require(fits, rule, data.span, message)
            .map_err(|error| if node.inline { error } else { error.with_label(node.span, "the metadata is here") })?;
    }
    Ok(())
}

fn is_accuracy(module: &Module, fields: &[MdField]) -> bool {
    let [field] = fields else { return false };
    let bits = constant(field)
        .filter(|&value| module.type_of(&Body::default(), value) == Type::F32)
        .and_then(|it| module.as_bits(it));
    bits.map(|bits| Scalar::Float(FloatKind::Float).decode(bits)).is_some_and(|ulps| ulps > 0.0 && ulps.is_finite())
}

fn are_ranges(module: &Module, fields: &[MdField], ty: Type) -> bool {
    let has_type =
        |field: &MdField| constant(field).and_then(Value::as_const).is_some_and(|it| module.constants[it].ty == ty);
    let Some(width) = module
        .types
        .int_bits(ty)
        .filter(|_| !fields.is_empty() && fields.len().is_multiple_of(2) && fields.iter().all(has_type))
    else {
        return false;
    };
    // Bounds of over 64 bits are not compared.
    let bounds: Vec<_> = fields.iter().filter_map(|field| module.as_int(constant(field)?)).collect();
    let ranges = bounds.as_chunks::<2>().0;
    // A range may wrap round. Reaching includes its end, where another would touch it.
    let reaches = |[low, high]: [u64; 2], point: u64| {
        truncate(point.wrapping_sub(low), width) <= truncate(high.wrapping_sub(low), width)
    };
    let are_apart = |first: [u64; 2], second: [u64; 2]| !reaches(first, second[0]) && !reaches(second, first[0]);
    ranges.iter().all(|range| range[0] != range[1])
        && ranges
            .windows(2)
            .all(|pair| sign_extend(pair[0][0], width) < sign_extend(pair[1][0], width) && are_apart(pair[0], pair[1]))
        && (ranges.len() < 3 || are_apart(ranges[0], ranges[ranges.len() - 1]))
}

pub(super) fn check_module_flags(module: &Module) -> Result<()> {
    const REQUIRE: u64 = 3;
    let mut keys = FxHashSet::default();
    for flag in module.named_metadata("llvm.module.flags") {
        let parts = match &flag.fields[..] {
            [behaviour, MdField { value: MdOperand::String(key), .. }, _] => {
                constant(behaviour).and_then(|it| module.as_int(it)).zip(Some(*key))
            }
            _ => None,
        };
        let Some((behaviour @ 1..=8, key)) = parts else {
            return require(
                false,
                "module-flags",
                flag.span,
                "a module flag is a behaviour from 1 to 8, a string and a value",
            );
        };
        require(
            behaviour == REQUIRE || keys.insert(key),
            "module-flags",
            flag.span,
            "this module flag has been given before",
        )?;
    }
    Ok(())
}
