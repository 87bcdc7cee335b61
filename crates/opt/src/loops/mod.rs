//! The loop passes. Each first gives every loop a preheader, one latch and exit blocks of its own. A change to one loop
//! then touches only those blocks and the loop's, so that one view of the control flow serves a sweep over all loops.

mod indvars;
mod lcssa;
mod licm;
mod reduce;
mod rotate;
mod simplify;
mod unroll;

pub(crate) use lcssa::close_loops;
pub use {
    indvars::INDVARS,
    lcssa::LCSSA,
    licm::LICM,
    reduce::LOOP_REDUCE,
    rotate::LOOP_ROTATE,
    simplify::LOOP_SIMPLIFY,
    unroll::{LOOP_UNROLL, LOOP_UNROLL_FULL},
};

use crate::edges::can_be_rewired;
use crate::{Remarks, remove_unreachable_blocks};
use warpglass_analysis::Loop;
use warpglass_ir::*;

/// A block is visited once for each loop around it, so this bound keeps the passes linear.
const DEPTH: u32 = 32;

/// Brings the body's loops into shape and runs `pass` on them, inner ones first. Says whether anything changed.
fn with_loops(
    module: &mut Module,
    body: &mut Body,
    remarks: &mut Remarks,
    pass: impl FnOnce(&mut Module, &mut Body, &[Loop<'_>], &mut Remarks) -> bool,
) -> bool {
    let flow = body.flow();
    if let Some(block) = flow.loops().irreducible_edge {
        remarks.missed("irreducible", body[body.terminator(block)].span, || {
            "this cycle has several ways in, so it is no loop until `fix-irreducible` has run".into()
        });
    }
    let Some(&deepest) = flow.loops().headers().iter().max_by_key(|&&header| flow.loops().depth(header)) else {
        return false;
    };
    if flow.loops().depth(deepest) > DEPTH || !can_be_rewired(module, body) {
        remarks.missed("left-alone", body[body.terminator(deepest)].span, || {
            match flow.loops().depth(deepest) > DEPTH {
                true => format!("this function's loops are left alone: they nest more than {DEPTH} deep"),
                false => "this function's loops are left alone: it has exceptions, tokens or computed jumps".into(),
            }
        });
        return false;
    }
    let reshaped = remove_unreachable_blocks(module, body) | simplify::simplify_loops(module, body);
    let flow = body.flow();
    let loops: Vec<_> = flow.loops().headers().iter().filter_map(|&header| Loop::new(&flow, header)).collect();
    let changed = pass(module, body, &loops, remarks);
    body.commit_replacements();
    changed | reshaped
}

/// Where remarks on a loop go: the branch that repeats it.
fn span_of(body: &Body, of: &Loop<'_>) -> Span {
    body[body.terminator(of.latch)].span
}

fn before_loop<'a>(module: &'a mut Module, body: &'a mut Body, of: &Loop<'_>) -> Builder<'a> {
    let end = body.terminator(of.entering);
    Builder::before(module, body, end)
}

/// Moves `!llvm.loop` to the branch that repeats the loop from now on.
fn move_hints(module: &mut Module, body: &mut Body, from: Block, to: Block) {
    let [from, to] = [from, to].map(|block| body.terminator(block));
    if let Some(hints) = module.attachment(body[from].metadata, "llvm.loop") {
        body[from].metadata = module.with_attachment(body[from].metadata, "llvm.loop", None);
        body[to].metadata = module.with_attachment(body[to].metadata, "llvm.loop", Some(hints));
    }
}

/// A new `!llvm.loop` list of the named entries of `old` that `keep` accepts, and of `added`.
pub(crate) fn edit_hints(module: &mut Module, old: Option<Md>, keep: fn(&str) -> bool, added: Option<&str>) -> Md {
    let field = |value: MdOperand| MdField { name: None, value };
    let is_kept = |entry: &&MdField| match entry.value {
        MdOperand::Node(node) => module.metadata[node]
            .fields
            .first()
            .is_some_and(|key| matches!(key.value, MdOperand::String(key) if keep(&module.symbols[key]))),
        _ => false,
    };
    let mut fields: Vec<_> =
        old.iter().flat_map(|&old| &module.metadata[old].fields).filter(is_kept).copied().collect();
    if let Some(name) = added {
        let key = field(MdOperand::String(module.symbols.intern(name)));
        fields.push(field(MdOperand::Node(
            module.metadata.nodes.push(MdNode { fields: vec![key], ..MdNode::default() }),
        )));
    }
    fields.insert(0, field(MdOperand::Node(module.metadata.nodes.next_key())));
    module.metadata.nodes.push(MdNode { distinct: true, fields, ..MdNode::default() })
}

/// Puts a copy of `data`, with its operands mapped, at the builder's position, unless it folds to a constant.
#[inline]
fn copy_mapped(builder: &mut Builder<'_>, mut data: InstData, map: impl Fn(Value) -> Value) -> Value {
    data.operands.map_padded(map);
    // These hold within one iteration, and a copy is of another.
    data.metadata = builder.module.filter_attachments(data.metadata, |kind| !matches!(kind, "noalias" | "alias.scope"));
    crate::fold::fold(builder.module, builder.body, &data).unwrap_or_else(|| builder.insert(data).into())
}
