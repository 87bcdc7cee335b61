//! Metadata that makes promises about an instruction.

use super::require;
use super::tbaa::Tbaa;
use crate::arith::{Scalar, sign_extend, truncate};
use crate::*;
use rustc_hash::FxHashSet;

pub(super) fn constant(field: &MdField) -> Option<Value> {
    if let MdOperand::Const(constant) = field.value { Some(constant.into()) } else { None }
}

/// The nodes that instructions have attached. Many share one, so what a node holds is checked once.
pub(super) struct Nodes<'a> {
    module: &'a Module,
    seen: FxHashSet<(Symbol, Md)>,
    tbaa: Tbaa<'a>,
}

impl<'a> Nodes<'a> {
    pub fn new(module: &'a Module) -> Self {
        Nodes { module, seen: FxHashSet::default(), tbaa: Tbaa::new(module) }
    }

    pub fn check_attachments(&mut self, data: &InstData) -> Result<()> {
        if data.metadata == Attachments::NONE { Ok(()) } else { self.check_each(data) }
    }

    fn check_each(&mut self, data: &InstData) -> Result<()> {
        let module = self.module;
        for &(kind, id) in module.metadata[data.metadata].iter().filter(|pair| &module.symbols[pair.0] != "dbg") {
            let (name, node) = (&module.symbols[kind], &module.metadata[id]);
            check_place(module, data, name, &node.fields)
                .and_then(
                    |()| if self.seen.insert((kind, id)) { self.check_contents(name, id, data.span) } else { Ok(()) },
                )
                .map_err(
                    |error| if node.inline { error } else { error.with_label(node.span, "the metadata is here") },
                )?;
        }
        Ok(())
    }

    fn check_contents(&mut self, kind: &str, node: Md, span: Span) -> Result<()> {
        let (module, fields) = (self.module, &self.module.metadata[node].fields[..]);
        let size = || match fields {
            [only] => module.as_int(constant(only).filter(|&it| module.type_of(&Body::default(), it) == Type::I64)?),
            _ => None,
        };
        let (fits, rule, message) = match kind {
            "tbaa" => {
                let fault = self.tbaa.fault(node);
                return fault
                    .map_or(Ok(()), |fault| Err(Diagnostic::error("md-tbaa", span, format!("a `!tbaa` tag {fault}"))));
            }
            "nonnull" => (fields.is_empty(), "md-pointer-facts", "`!nonnull` is an empty node"),
            "align" => (
                size().is_some_and(u64::is_power_of_two),
                "md-pointer-facts",
                "`!align` holds one `i64`, a power of two",
            ),
            "dereferenceable" | "dereferenceable_or_null" => {
                (size().is_some(), "md-pointer-facts", "this metadata holds one `i64`")
            }
            "alias.scope" | "noalias" => (
                fields.iter().all(|scope| is_scope(module, scope)),
                "md-alias-scope",
                "this lists scopes; each is itself or a string, then its domain, then perhaps a name",
            ),
            _ => return Ok(()),
        };
        require(fits, rule, span, message)
    }
}

fn is_scope(module: &Module, scope: &MdField) -> bool {
    // What stands between a node's identity and its name.
    let middle = |node: &MdField, length: usize| {
        let MdOperand::Node(id) = node.value else { return None };
        let (first, rest) = module.metadata[id].fields.split_first()?;
        let (middle, name) = rest.split_at_checked(length)?;
        let has_identity = first.value == node.value || matches!(first.value, MdOperand::String(_));
        (has_identity && matches!(name, [] | [MdField { value: MdOperand::String(_), .. }])).then_some(middle)
    };
    middle(scope, 1).and_then(|domain| middle(&domain[0], 0)).is_some()
}

fn check_place(module: &Module, data: &InstData, kind: &str, fields: &[MdField]) -> Result<()> {
    let scalar = module.types.scalar(data.ty);
    let (is_load, is_call) = (matches!(data.op, Op::Load(_)), data.op.call().is_some());
    let (fits, rule, message) = match kind {
        "range" => (
            (is_load || is_call) && are_ranges(module, fields, scalar),
            "md-range",
            "`!range` stands on an integer load or call, and holds bounds of its type in ascending pairs that do not touch",
        ),
        "fpmath" => (
            module.types.is_made_of_floats(data.ty) && is_accuracy(module, fields),
            "md-fpmath",
            "`!fpmath` stands on a float result, and holds one positive, finite `float`",
        ),
        "nonnull" | "align" | "dereferenceable" | "dereferenceable_or_null" => (
            (is_load || data.op == Op::Cast(CastOp::IntToPtr)) && module.types.address_space(data.ty).is_some(),
            "md-pointer-facts",
            "this metadata stands only on a load of a pointer",
        ),
        "noalias.addrspace" | "mmra" | "tbaa" | "invariant.group" => (
            data.op.memory_access().is_some()
                || is_call
                || matches!((kind, data.op), ("mmra", Op::Fence(_)) | ("tbaa", Op::VaArg)),
            "md-memory-only",
            "this metadata stands only on an access to memory",
        ),
        "prof" => {
            (are_weights(module, data, fields), "md-weights", "`branch_weights` has one integer for each way to go")
        }
        _ => return Ok(()),
    };
    require(fits, rule, data.span, message)
}

fn are_weights(module: &Module, data: &InstData, fields: &[MdField]) -> bool {
    let is = |field: &MdField, text: &str| matches!(field.value, MdOperand::String(it) if &module.symbols[it] == text);
    let weights = match fields {
        [kind, ..] if !is(kind, "branch_weights") => return true,
        [_, origin, weights @ ..] if is(origin, "expected") => weights,
        _ => fields.get(1..).unwrap_or_default(),
    };
    let fits = match data.op {
        Op::Select => weights.len() == 2,
        Op::Call(_) => !weights.is_empty(),
        Op::Invoke(_) => matches!(weights.len(), 1 | 2),
        _ => !weights.is_empty() && weights.len() == data.successors().count(),
    };
    fits && weights.iter().all(|weight| constant(weight).and_then(|it| module.as_int(it)).is_some())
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
