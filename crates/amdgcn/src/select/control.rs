//! Control flow. A uniform condition is a jump. A divergent one narrows `exec`, and the wave runs both arms in turn,
//! jumping only over code that no lane wants.
//!
//! A phi's predecessors write one register, which is copied to the phi's own at the top of its block. That makes the
//! order of copies harmless, and allocation removes the ones that are not needed.

use super::{Pair, Selector, ZERO};
use crate::mir::{Bank, EXEC, Label, Operand, Unit};
use warpglass_analysis::Node;
use warpglass_ir::*;

impl Selector<'_> {
    pub(super) fn sequence(&mut self, nodes: &[Node]) -> Result<()> {
        let mut previous = None;
        for node in nodes {
            match node {
                Node::Block(block) => {
                    if let Some(from) = previous.filter(|&from| self.body[self.body.terminator(from)].op == Op::Br) {
                        self.write_phis(from, *block, false);
                    }
                    self.block(*block)?;
                }
                Node::If { head, condition, then, otherwise, merge } => {
                    self.selection(*head, *condition, [then, otherwise], *merge)?
                }
                Node::Loop { .. } => self.repetition(previous, node)?,
            }
            previous = if let Node::Block(block) = node { Some(*block) } else { None };
        }
        Ok(())
    }

    fn branch(&mut self, opcode: &'static str, target: Label) {
        self.control(opcode, &[Operand::Label(target)]);
        let next = self.new_label();
        self.start_block(next);
    }

    /// Branches if a uniform condition has this value.
    fn branch_if(&mut self, condition: Value, value: bool, target: Label) {
        self.set_scc(condition);
        self.branch(if value { "s_cbranch_scc1" } else { "s_cbranch_scc0" }, target);
    }

    fn branch_span(&self, block: Block) -> Span {
        self.body[self.body.terminator(block)].span
    }

    fn selection(&mut self, head: Block, condition: Value, arms: [&[Node]; 2], merge: Block) -> Result<()> {
        let is_uniform = self.uniformity.is_uniform(condition);
        self.start_phis(merge);
        self.write_phis(head, merge, false);
        let (first_is_true, has_second) = (!arms[0].is_empty(), arms.iter().all(|arm| !arm.is_empty()));
        let (second, end) = (self.new_label(), self.new_label());
        self.span = self.branch_span(head);
        let (mask, saved) = (self.word(condition), self.new_register(Bank::Scalar, 2));
        let after_first = if has_second { second } else { end };
        if is_uniform {
            self.branch_if(condition, !first_is_true, after_first);
        } else {
            let opcode = if first_is_true { "s_and_saveexec_b64" } else { "s_andn1_saveexec_b64" };
            self.emit(Unit::Scalar, opcode, &[saved], &[mask]).is_pure = false;
            self.branch("s_cbranch_execz", after_first);
        }
        self.arm(arms[usize::from(!first_is_true)], merge, !is_uniform && !has_second)?;
        if has_second {
            self.span = self.branch_span(head);
            if is_uniform {
                self.control("s_branch", &[Operand::Label(end)]);
                self.start_block(second);
            } else {
                self.start_block(second);
                self.emit(Unit::Scalar, "s_andn2_b64", &[EXEC], &[saved, mask]);
                self.branch("s_cbranch_execz", end);
            }
            self.arm(arms[1], merge, !is_uniform)?;
        }
        self.start_block(end);
        if !is_uniform {
            self.span = self.branch_span(head);
            self.emit(Unit::Scalar, "s_mov_b64", &[EXEC], &[saved]);
        }
        Ok(())
    }

    fn arm(&mut self, nodes: &[Node], merge: Block, keep_other_lanes: bool) -> Result<()> {
        self.sequence(nodes)?;
        if let Some(&Node::Block(last)) = nodes.last() {
            self.write_phis(last, merge, keep_other_lanes);
        }
        Ok(())
    }

    fn repetition(&mut self, preheader: Option<Block>, node: &Node) -> Result<()> {
        let (Some(preheader), &Node::Loop { header, latch, condition, repeat_if, ref body, exit }) = (preheader, node)
        else {
            return Err(Diagnostic::bug(self.span, "a loop has no block before it"));
        };
        let is_uniform = self.uniformity.is_uniform(condition);
        self.start_phis(header);
        self.write_phis(preheader, header, false);
        self.start_phis(exit);
        self.span = self.branch_span(latch);
        let (saved, top) = (self.scalar("s_mov_b64", 2, [EXEC]), self.new_label());
        self.start_block(top);
        self.sequence(body)?;
        self.write_phis(latch, exit, !is_uniform);
        self.write_phis(latch, header, false);
        self.span = self.branch_span(latch);
        if is_uniform {
            self.branch_if(condition, repeat_if, top);
        } else {
            let mask = self.word(condition);
            self.emit(Unit::Scalar, if repeat_if { "s_and_b64" } else { "s_andn2_b64" }, &[EXEC], &[EXEC, mask]);
            self.branch("s_cbranch_execnz", top);
            self.emit(Unit::Scalar, "s_mov_b64", &[EXEC], &[saved]);
        }
        Ok(())
    }

    fn register_for(&mut self, phi: Inst) -> Operand {
        let ty = self.body[phi].ty;
        let is_mask = ty == Type::I1 && self.use_scalar_unit;
        let is_scalar = is_mask || (ty != Type::F32 && self.uniformity.is_uniform(phi.into()));
        self.new_register(
            if is_scalar { Bank::Scalar } else { Bank::Vector },
            1 + u8::from(is_mask || self.is_wide(ty)),
        )
    }

    fn phi_input(&mut self, phi: Inst) -> Operand {
        let register = self.phi_inputs[phi].unwrap_or_else(|| self.register_for(phi));
        *self.phi_inputs[phi].insert(register)
    }

    /// Begins the life of the phis' inputs here, for the paths that skip every write to them.
    fn start_phis(&mut self, block: Block) {
        for phi in self.body.phis(block) {
            let input = self.phi_input(phi);
            self.emit(Unit::Undefined, "", &[input], &[]);
        }
    }

    /// A vector write leaves inactive lanes alone by itself. For a mask, `keep_other_lanes` asks for the same.
    fn write_phis(&mut self, from: Block, to: Block, keep_other_lanes: bool) {
        for phi in self.body.phis(to) {
            let Some(value) = self.body[phi].incoming_from(from) else { continue };
            self.span = self.body[phi].span;
            let (input, source, ty) = (self.phi_input(phi), self.pair(value), self.body[phi].ty);
            let source = self.at_rest(source, ty);
            match source[0] {
                _ if self.module.is_undefined(value) && (input.is_vector() || !keep_other_lanes) => {
                    self.emit(Unit::Undefined, "", &[input], &[]);
                }
                _ if ty != Type::I1 || input.is_vector() || !keep_other_lanes => self.copy_value(input, source, ty),
                ZERO => _ = self.emit(Unit::Scalar, "s_andn2_b64", &[input], &[input, EXEC]),
                Operand::Imm(_) => _ = self.emit(Unit::Scalar, "s_or_b64", &[input], &[input, EXEC]),
                mask => {
                    let (ours, theirs) =
                        (self.scalar("s_and_b64", 2, [mask, EXEC]), self.scalar("s_andn2_b64", 2, [input, EXEC]));
                    self.emit(Unit::Scalar, "s_or_b64", &[input], &[theirs, ours]);
                }
            }
        }
    }

    fn copy_value(&mut self, to: Operand, from: Pair, ty: Type) {
        if self.is_wide(ty) {
            to.halves().into_iter().zip(from).for_each(|(to, from)| self.copy(to, from));
        } else {
            self.copy(to, from[0]);
        }
    }

    pub(super) fn phi(&mut self, phi: Inst) -> Option<Pair> {
        let (ty, input, register) = (self.body[phi].ty, self.phi_inputs[phi]?, self.register_for(phi));
        let as_pair = |operand: Operand| if self.is_wide(ty) { operand.halves() } else { [operand, ZERO] };
        let (from, value) = (as_pair(input), as_pair(register));
        self.copy_value(register, from, ty);
        Some(value)
    }
}
