//! Phis against predecessors, and definitions against uses.

use super::Faults;
use crate::text::describe_value;
use crate::*;
use smallvec::SmallVec;

struct Ssa<'a> {
    module: &'a Module,
    body: &'a Body,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    /// The instructions that have been passed, which orders two in one block.
    seen: Vec<bool>,
}

pub(super) fn check(module: &Module, body: &Body, cfg: &Cfg, dominators: &Dominators, errors: &mut Faults) {
    let mut ssa = Ssa { module, body, cfg, dominators, seen: vec![false; body.inst_capacity()] };
    for block in body.blocks() {
        for inst in body.insts(block) {
            errors.check(|| if body[inst].op == Op::Phi { ssa.phi(block, inst) } else { ssa.uses(block, inst) });
            ssa.seen[inst.index()] = true;
        }
    }
}

impl Ssa<'_> {
    fn name(&self, value: impl Into<Value>) -> String {
        describe_value(self.module, self.body, value.into())
    }

    fn phi(&self, block: Block, phi: Inst) -> Result<()> {
        let data = &self.body[phi];
        let fail = |rule: &'static str, message: String| Err(Diagnostic::error(rule, data.span, message));
        let mut entries: SmallVec<[_; 4]> = data.incoming().map(|(value, from)| (from, value)).collect();
        let mut edges = SmallVec::<[_; 4]>::from_slice(self.cfg.predecessors(block));
        entries.sort_unstable();
        edges.sort_unstable();
        for index in 0..entries.len().max(edges.len()) {
            match (entries.get(index).map(|entry| entry.0), edges.get(index).copied()) {
                (entry, edge) if entry == edge => {}
                (Some(entry), edge) if edge.is_none_or(|edge| entry < edge) => {
                    let edge = if edges.contains(&entry) { "no further edge" } else { "no edge" };
                    return fail(
                        "phi-edges",
                        format!("this phi has an entry for `{}`, but {edge} comes from there", self.name(entry)),
                    );
                }
                (_, edge) => {
                    let from = self.name(edge.unwrap_or(block));
                    let error = Diagnostic::error(
                        "phi-edges",
                        data.span,
                        format!("this phi has no entry for the edge from `{from}`"),
                    );
                    if data.metadata != Attachments::NONE {
                        return Err(error);
                    }
                    // A second edge from one block has to carry what the first does.
                    let value = edge
                        .and_then(|edge| data.incoming_from(edge))
                        .map_or("poison".to_owned(), |value| self.name(value));
                    let (entry, end) = (format!("[ {value}, {from} ]"), Span { start: data.span.end, ..data.span });
                    let separator = if data.operands.is_empty() { " " } else { ", " };
                    return Err(error.with_fix(
                        end,
                        format!("{separator}{entry}"),
                        format!("add an entry such as `{entry}`"),
                    ));
                }
            }
        }
        if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            return fail("phi-duplicate-value", format!("this phi has two values for `{}`", self.name(pair[0].0)));
        }
        for (from, value) in entries.into_iter().filter(|entry| self.cfg.is_reachable(entry.0)) {
            let Some(definition) = value.as_inst() else { continue };
            let on_own_edge = self.body.terminator(from) == definition && self.normal_target(definition) == Some(block);
            if !on_own_edge && !self.reaches_end_of(definition, from) {
                return Err(self.not_dominated(phi, definition, &format!("the end of `{}`", self.name(from))));
            }
        }
        Ok(())
    }

    fn uses(&self, block: Block, user: Inst) -> Result<()> {
        if !self.cfg.is_reachable(block) || self.body[user].op.is_debug() {
            return Ok(());
        }
        for definition in self.body[user].operands.iter().filter_map(|operand| operand.as_inst()) {
            if definition == user {
                let message = format!("`{}` uses itself, which only a phi may do", self.name(user));
                return Err(Diagnostic::error("self-reference", self.body[user].span, message));
            }
            let is_local = self.body.block_of(definition) == block;
            if !(if is_local { self.seen[definition.index()] } else { self.reaches_end_of(definition, block) }) {
                return Err(self.not_dominated(user, definition, "this use"));
            }
        }
        Ok(())
    }

    /// An `invoke`'s result exists only along the edge to this block.
    fn normal_target(&self, inst: Inst) -> Option<Block> {
        matches!(self.body[inst].op, Op::Invoke(_)).then(|| self.body[inst].successors().next()).flatten()
    }

    fn reaches_end_of(&self, definition: Inst, block: Block) -> bool {
        let home = self.body.block_of(definition);
        let Some(target) = self.normal_target(definition) else { return self.dominators.dominates(home, block) };
        let enters = |&&from: &&Block| self.cfg.is_reachable(from) && !self.dominators.dominates(target, from);
        self.dominators.dominates(target, block) && self.cfg.predecessors(target).iter().filter(enters).eq([&home])
    }

    fn not_dominated(&self, user: Inst, definition: Inst, place: &str) -> Box<Diagnostic> {
        let message = format!("`{}` is not defined on every path to {place}", self.name(definition));
        Diagnostic::error("dominance", self.body[user].span, message)
            .with_label(self.body[definition].span, "defined here, which does not dominate the use")
    }
}
