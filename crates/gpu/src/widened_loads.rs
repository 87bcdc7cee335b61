//! Loads that were widened to a word for AMD's scalar unit. They may reach past their object, which that hardware does
//! not mind, but the simulator and the other targets do. So each says how much of it is wanted.

use warpglass_ir::*;

const KIND: &str = "gpu.widened";

/// The attachments of a load of which only an integer of type `narrow` is used.
pub fn mark_widened(module: &mut Module, attachments: Attachments, narrow: Type) -> Attachments {
    let zero = module.constant(narrow, ConstKind::Int(0));
    let fields = vec![MdField { name: None, value: MdOperand::Const(zero) }];
    let node = module.metadata.nodes.push(MdNode { fields, ..MdNode::default() });
    module.with_attachment(attachments, KIND, Some(node))
}

/// False only if no load is marked.
pub(crate) fn are_any_widened(module: &Module) -> bool {
    module.symbols.find(KIND).is_some()
}

/// A marked load at its old width.
pub(crate) fn narrow_again(builder: &mut Builder<'_>, load: &InstData) -> Option<Value> {
    let module = &*builder.module;
    let MdOperand::Const(zero) = module.metadata[module.attachment(load.metadata, KIND)?].fields.first()?.value else {
        return None;
    };
    let narrow = module.constants[zero].ty;
    module.types.int_bits(narrow).filter(|&bits| bits < 32 && load.ty == Type::I32)?;
    let value = builder.value(load.op, narrow, &load.operands);
    Some(builder.cast(CastOp::ZExt, value, Type::I32))
}
