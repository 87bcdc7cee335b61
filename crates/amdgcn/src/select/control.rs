//! Control flow. A uniform condition is a jump. A divergent one is a pseudo-instruction that will narrow `exec`.
//!
//! A phi's predecessors write one register, which is copied to the phi's own at the top of its block. That makes the
//! order of copies harmless, and allocation removes the ones that are not needed.

use super::{Selector, Words, widened};
use crate::abi::words_of;
use crate::isa::*;
use crate::mir::{Bank, EXEC, Operand, ZERO};
use warpglass_analysis::Node;
use warpglass_ir::{Block, Diagnostic, EntityRef, Inst, Result, Type, Value};

/// Stands for the target of a forward branch until that has been reached.
const LATER: Operand = Operand::Block(u32::MAX);

impl Selector<'_> {
    pub(super) fn sequence(&mut self, nodes: &[Node]) -> Result<()> {
        let mut follows_block = false;
        for node in nodes {
            match *node {
                Node::Block(block) => {
                    if follows_block {
                        self.pass_on(block);
                    }
                    self.instructions(block)?;
                }
                Node::If { condition, ref then, ref otherwise, merge, .. } => {
                    self.selection(condition, [then, otherwise], merge)?
                }
                Node::Loop { header, condition, repeat_if, ref body, exit, .. } if follows_block => {
                    self.repetition(header, body, (condition, repeat_if), exit)?
                }
                Node::Loop { .. } => return Err(Diagnostic::bug(self.span, "a loop has no block before it")),
            }
            follows_block = matches!(node, Node::Block(_));
        }
        Ok(())
    }

    /// The phis of a block with one way in are their inputs.
    fn pass_on(&mut self, block: Block) {
        for phi in self.body.phis(block) {
            self.values[phi.index()] = widened(self.pair(self.body[phi].operands[0]));
        }
    }

    fn at_branch_of(&mut self, block: Block) {
        self.span = self.body[self.body.terminator(block)].span;
    }

    /// Ends the current block, and gives its number.
    fn branch(&mut self, op: Op, results: &[Operand], inputs: &[Operand]) -> usize {
        self.emit(op, results, inputs);
        self.code.blocks.len() - 1
    }

    /// Branches if a uniform condition has this value.
    fn branch_if(&mut self, condition: Value, sense: bool, target: Operand) -> usize {
        let op = if self.set_scc(condition) == sense { S_CBRANCH_SCC1 } else { S_CBRANCH_SCC0 };
        self.branch(op, &[], &[target])
    }

    /// Starts a block, which the branch that ends `from` leads to.
    fn land(&mut self, from: usize) -> usize {
        let target = self.start_block();
        let operand = self.code.blocks[from].instructions.last_mut().and_then(|it| it.operands_mut().last_mut());
        operand.into_iter().for_each(|operand| *operand = Operand::Block(target as u32));
        target
    }

    /// A condition as a mask in registers, and the value that it has where the condition is `sense`.
    fn mask_for(&mut self, condition: Value, sense: bool) -> (Operand, bool) {
        let (condition, is_plain) = self.without_negations(condition);
        (self.word(condition), sense == is_plain)
    }

    fn selection(&mut self, condition: Value, arms: [&[Node]; 2], merge: Block) -> Result<()> {
        let (head, sense) = (self.block, !arms[0].is_empty());
        let (first, second) = if sense { (arms[0], arms[1]) } else { (arms[1], arms[0]) };
        let saved = (!self.is_uniform(condition)).then(|| self.new_mask());
        // The wave may skip the first arm and still merge masks in the second.
        for phi in
            self.body.phis(merge).filter(|&phi| self.body[phi].ty == Type::I1 && saved.is_some() && !second.is_empty())
        {
            let input = self.phi_input(phi);
            self.emit(UNDEFINED, &[input], &[]);
        }
        self.write_phis(head, merge, false);
        self.at_branch_of(head);
        let mut open = match saved {
            None => self.branch_if(condition, !sense, LATER),
            Some(saved) => {
                let (mask, sense) = self.mask_for(condition, sense);
                self.branch(if sense { IF } else { IF_NOT }, &[saved], &[mask, LATER])
            }
        };
        let last_of_first = self.arm(first, merge, saved.is_some() && second.is_empty(), None)?;
        if !second.is_empty() {
            self.at_branch_of(head);
            let (skipped, entry);
            (skipped, entry) = match saved {
                None => (self.branch(S_BRANCH, &[], &[LATER]), Some(open)),
                Some(saved) => {
                    let between = self.land(open);
                    self.code.blocks[between].lanes_go_to = Some(between + 1);
                    (self.branch(ELSE, &[], &[saved, LATER]), None)
                }
            };
            self.arm(second, merge, saved.is_some(), entry)?;
            open = skipped;
        }
        let end = self.land(open);
        if let Some(saved) = saved {
            self.code.blocks[last_of_first].lanes_go_to = Some(end);
            self.at_branch_of(head);
            self.emit(REJOIN, &[], &[saved]);
        }
        Ok(())
    }

    /// `entry` is the block that jumps to the arm, if none falls into it. Gives the arm's last block.
    fn arm(&mut self, nodes: &[Node], merge: Block, keeps_other_lanes: bool, entry: Option<usize>) -> Result<usize> {
        match entry {
            Some(from) => self.land(from),
            None => self.start_block(),
        };
        self.scoped(|this| {
            if let Some(&Node::Block(first)) = nodes.first() {
                this.pass_on(first);
            }
            this.sequence(nodes)?;
            this.write_phis(this.block, merge, keeps_other_lanes);
            Ok(this.code.blocks.len() - 1)
        })
    }

    fn repetition(
        &mut self,
        header: Block,
        nodes: &[Node],
        (condition, sense): (Value, bool),
        exit: Block,
    ) -> Result<()> {
        self.write_phis(self.block, header, false);
        self.clobbers.note_loop(self.module, self.body, header);
        let saved = (!self.is_uniform(condition)).then(|| self.salu(MASK_MOV, [EXEC]));
        self.in_loop(|this| {
            let top = Operand::Block(this.start_block() as u32);
            this.sequence(nodes)?;
            let latch = this.block;
            for phi in this.body.phis(exit) {
                this.span = this.body[phi].span;
                let pair = this.pair(this.body[phi].operands[0]);
                let is_mask = this.body[phi].ty == Type::I1;
                let kept =
                    pair.map(|word| if saved.is_some() { this.as_each_lane_leaves(word, is_mask) } else { word });
                this.values[phi.index()] = widened(kept);
            }
            this.write_phis(latch, header, false);
            this.at_branch_of(latch);
            if saved.is_some() {
                let (mask, sense) = this.mask_for(condition, sense);
                this.branch(if sense { LOOP_WHILE } else { LOOP_UNTIL }, &[], &[mask, top]);
            } else {
                this.branch_if(condition, sense, top);
            }
            Ok::<_, Box<Diagnostic>>(())
        })?;
        self.start_block();
        saved.into_iter().for_each(|saved| _ = self.emit(REJOIN, &[], &[saved]));
        Ok(())
    }

    /// Lanes leave a divergent loop at different times, so a scalar has to be kept for each of them.
    fn as_each_lane_leaves(&mut self, word: Operand, is_mask: bool) -> Operand {
        if word.is_vector() || self.is_invariant(word) {
            return word;
        } else if !is_mask {
            return self.in_bank(Bank::Vector, word);
        }
        let gathered = self.new_mask();
        self.emit_ahead(UNDEFINED, gathered, &[]);
        self.merge_mask(gathered, word);
        gathered
    }

    fn register_for(&mut self, phi: Inst) -> Operand {
        let ty = self.body[phi].ty;
        let is_scalar = self.module.types.float_kind(ty).is_none() && self.is_uniform(phi.into());
        match ty {
            Type::I1 => self.new_mask(),
            _ => self.code.new_register(if is_scalar { Bank::Scalar } else { Bank::Vector }, words_of(self.module, ty)),
        }
    }

    fn phi_input(&mut self, phi: Inst) -> Operand {
        let register = self.phi_inputs[phi].unwrap_or_else(|| self.register_for(phi));
        *self.phi_inputs[phi].insert(register)
    }

    /// A vector write leaves inactive lanes alone by itself. For a mask, `keeps_other_lanes` asks for the same.
    fn write_phis(&mut self, from: Block, to: Block, keeps_other_lanes: bool) {
        for phi in self.body.phis(to) {
            let Some(value) = self.body[phi].incoming_from(from) else { continue };
            self.span = self.body[phi].span;
            let (input, source, is_mask) = (self.phi_input(phi), self.pair(value), self.body[phi].ty == Type::I1);
            let other = self.body[phi].incoming().find(|entry| entry.1 != from).map(|entry| entry.0);
            match (self.module.is_undefined(value), is_mask && keeps_other_lanes) {
                (true, true) => {}
                (true, false) => _ = self.emit(UNDEFINED, &[input], &[]),
                (_, true) if other.is_some_and(|other| self.module.is_undefined(other)) => self.copy(input, source[0]),
                // The other lanes' bits are known, which saves reading them.
                (_, true) => match other.and_then(|other| self.module.as_int(other)) {
                    Some(0) => _ = self.emit(MASK_AND, &[input], &[source[0], EXEC]),
                    Some(_) => _ = self.emit(MASK_OR_NOT, &[input], &[source[0], EXEC]),
                    None => self.merge_mask(input, source[0]),
                },
                _ if is_mask => self.copy(input, source[0]),
                _ => (0..input.width()).for_each(|at| self.copy(input.part(at, 1), source[usize::from(at)])),
            }
        }
    }

    /// Writes the active lanes' bits.
    fn merge_mask(&mut self, target: Operand, mask: Operand) {
        match mask {
            ZERO => self.emit(MASK_AND_NOT, &[target], &[target, EXEC]),
            Operand::Imm(_) => self.emit(MASK_OR, &[target], &[target, EXEC]),
            _ => {
                let parts = [self.salu(MASK_AND_NOT, [target, EXEC]), self.salu(MASK_AND, [mask, EXEC])];
                self.emit(MASK_OR, &[target], &parts)
            }
        };
    }

    pub(super) fn phi(&mut self, phi: Inst) -> Words {
        let Some(input) = self.phi_inputs[phi] else { return self.values[phi.index()] };
        let (register, mut words) = (self.register_for(phi), [ZERO; 4]);
        let step = if self.body[phi].ty == Type::I1 { register.width() } else { 1 };
        for (word, at) in words.iter_mut().zip((0..register.width()).step_by(step.into())) {
            *word = register.part(at, step);
            self.copy(*word, input.part(at, step));
        }
        words
    }
}
