//! Selections, loops, phis and barriers.

use super::Emitter;
use super::calls::value_type;
use super::writer::Kind;
use rspirv::dr::{self, Operand};
use rspirv::spirv::{LoopControl, MemorySemantics, Op as Opcode, Scope, SelectionControl, Word};
use warpglass_analysis::{Node, Structure};
use warpglass_ir::*;

/// Browsers take 62 levels, and a vote or a compare-exchange adds one of its own.
const WEBGPU_DEPTH: u32 = 60;

impl Emitter<'_> {
    pub(super) fn function(&mut self, structure: &Structure) -> Result<()> {
        self.sequence(&structure.nodes)?;
        let ret = self.body.blocks().map(|block| &self.body[self.body.terminator(block)]).find(|it| it.op == Op::Ret);
        match ret.and_then(|ret| ret.operands.first()).map(|&result| self.value(result)) {
            Some(result) => self.out.perform(Opcode::ReturnValue, &[result], None),
            None => self.out.perform(Opcode::Return, &[], None),
        }
        self.out.end_function()
    }

    fn jump_to(&mut self, label: Word) {
        self.out.perform(Opcode::Branch, &[label], None);
        self.out.begin_block(label);
    }

    /// Each node goes on in the block that is open, and leaves one open.
    fn sequence(&mut self, nodes: &[Node]) -> Result<()> {
        let mut previous = self.body.entry();
        for node in nodes {
            match *node {
                Node::Block(block) => {
                    self.block(block)?;
                    self.out.span = self.body[self.body.terminator(block)].span;
                    previous = block;
                }
                Node::If { head, condition, ref then, ref otherwise, merge } => {
                    self.selection(head, condition, [then, otherwise], merge)?
                }
                Node::Loop { .. } => self.repetition(previous, node)?,
            }
        }
        Ok(())
    }

    fn nested(&mut self, nodes: &[Node]) -> Result<()> {
        if self.depth == WEBGPU_DEPTH {
            let message = format!("on WebGPU control flow nests at most {WEBGPU_DEPTH} deep");
            self.out.not_for_webgpu.get_or_insert(Diagnostic::too_large(self.out.span, message));
        }
        self.depth += 1;
        self.sequence(nodes)?;
        self.depth -= 1;
        Ok(())
    }

    /// What the phis of `to` take from `from`, which is the block that is open.
    fn phi_inputs(&mut self, from: Block, to: Block) -> Vec<Word> {
        let values: Vec<_> = self.body.phis(to).filter_map(|phi| self.body[phi].incoming_from(from)).collect();
        values.into_iter().map(|value| self.value(value)).collect()
    }

    /// Emits a block's phis with the entries that are known, and gives their places.
    fn phis(&mut self, block: Block, edges: &[(Vec<Word>, Word)]) -> Vec<(usize, usize)> {
        let emit = |(index, phi): (usize, Inst)| {
            let (ty, id) = (value_type(self.module, self.body[phi].ty, self.out), self.out.builder.id());
            (self.ids[phi], self.out.span) = (Some(id), self.body[phi].span);
            let entries = edges.iter().flat_map(|(values, label)| [values[index], *label]).map(Operand::IdRef);
            self.out.push(dr::Instruction::new(Opcode::Phi, Some(ty), Some(id), entries.collect()))
        };
        self.body.phis(block).enumerate().map(emit).collect()
    }

    fn selection(&mut self, head: Block, condition: Value, arms: [&[Node]; 2], merge: Block) -> Result<()> {
        let (condition, end, mut edges) = (self.value(condition), self.out.builder.id(), Vec::new());
        let starts = arms.map(|arm| if arm.is_empty() { end } else { self.out.builder.id() });
        if starts.contains(&end) {
            edges.push((self.phi_inputs(head, merge), self.out.label));
        }
        self.begin_selection(condition, starts, end);
        for (arm, start) in arms.into_iter().zip(starts) {
            let Some(&Node::Block(last)) = arm.last() else { continue };
            self.out.begin_block(start);
            self.nested(arm)?;
            edges.push((self.phi_inputs(last, merge), self.out.label));
            self.out.perform(Opcode::Branch, &[end], None);
        }
        self.out.begin_block(end);
        self.phis(merge, &edges);
        Ok(())
    }

    fn begin_selection(&mut self, condition: Word, starts: [Word; 2], end: Word) {
        self.out.perform(Opcode::SelectionMerge, &[end], Some(Operand::SelectionControl(SelectionControl::NONE)));
        self.out.perform(Opcode::BranchConditional, &[condition, starts[0], starts[1]], None);
    }

    fn repetition(&mut self, preheader: Block, node: &Node) -> Result<()> {
        let &Node::Loop { header, latch, condition, repeat_if, ref body, exit } = node else { return Ok(()) };
        let [top, inside, continuing, end] = [(); 4].map(|()| self.out.builder.id());
        let entry = (self.phi_inputs(preheader, header), self.out.label);
        self.jump_to(top);
        let places = self.phis(header, &[entry]);
        self.out.perform(Opcode::LoopMerge, &[end, continuing], Some(Operand::LoopControl(LoopControl::NONE)));
        self.jump_to(inside);
        self.nested(body)?;
        let (condition, carried, results) =
            (self.value(condition), self.phi_inputs(latch, header), self.phi_inputs(latch, exit));
        for ((block, index), value) in places.into_iter().zip(carried) {
            self.out.blocks()[block].instructions[index].operands.extend([value, continuing].map(Operand::IdRef));
        }
        self.jump_to(continuing);
        self.out.perform(
            Opcode::BranchConditional,
            &if repeat_if { [condition, top, end] } else { [condition, end, top] },
            None,
        );
        self.out.begin_block(end);
        self.phis(exit, &[(results, continuing)]);
        Ok(())
    }

    pub(super) fn barrier(&mut self) {
        let storage =
            if self.interface.shares_storage { MemorySemantics::UNIFORM_MEMORY } else { MemorySemantics::empty() };
        let semantics = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY | storage;
        let [scope, semantics] =
            [Scope::Workgroup as u32, semantics.bits()].map(|bits| self.out.constant(Kind::Unsigned, bits));
        let operands = vec![Operand::IdScope(scope), Operand::IdScope(scope), Operand::IdMemorySemantics(semantics)];
        self.out.push(dr::Instruction::new(Opcode::ControlBarrier, None, None, operands));
    }

    /// Whether `condition` holds in any thread of the workgroup. Threads that store at once store the same value.
    pub(super) fn vote(&mut self, condition: Word) -> Word {
        let ([no, yes], ballot) = ([0, 1].map(|bit| self.out.constant(Kind::Unsigned, bit)), self.interface.vote);
        self.barrier();
        self.out.perform(Opcode::Store, &[ballot, no], None);
        self.barrier();
        let [voting, end] = [(); 2].map(|()| self.out.builder.id());
        self.begin_selection(condition, [voting, end], end);
        self.out.begin_block(voting);
        self.out.perform(Opcode::Store, &[ballot, yes], None);
        self.jump_to(end);
        self.barrier();
        let outcome = self.out.compute(Opcode::Load, Kind::Unsigned, &[ballot]);
        self.out.compute(Opcode::INotEqual, Kind::Bool, &[outcome, no])
    }
}
