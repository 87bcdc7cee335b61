//! Switches to trees of comparisons.

use crate::{Pass, Remarks, Run};
use rustc_hash::FxHashMap;
use warpglass_ir::*;

pub static LOWER_SWITCH: Pass = Pass {
    name: "lower-switch",
    summary: "Turns switches into comparisons and branches",
    run: Run::Function(|module, _, body, remarks| Ok(lower_switches(module, body, remarks))),
};

pub(crate) fn lower_switches(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    // Cases of more than 64 bits cannot be sorted.
    let is_switch = |data: &InstData| data.op == Op::Switch && data.cases().all(|case| module.as_int(case.0).is_some());
    let switches: Vec<_> =
        body.blocks().map(|block| body.terminator(block)).filter(|&it| is_switch(&body[it])).collect();
    for &switch in &switches {
        remarks.applied("lowered", body[switch].span, || {
            format!("these {} cases became comparisons", body[switch].cases().count())
        });
        lower(module, body, switch);
    }
    !switches.is_empty()
}

/// Up to this many cases are tested in turn; more are halved first.
const IN_TURN: usize = 4;

struct Tree<'a> {
    builder: Builder<'a>,
    selector: Value,
    default: Block,
    /// For each of the switch's targets, the blocks that now branch to it.
    sources: FxHashMap<Block, Vec<Block>>,
}

fn lower(module: &mut Module, body: &mut Body, switch: Inst) {
    let (data, block) = (body[switch].clone(), body.block_of(switch));
    let Some(default) = data.successors().next() else { return };
    let mut cases: Vec<_> = data.cases().filter(|case| case.1 != default).collect();
    cases.sort_by_key(|case| module.as_int(case.0));
    body.remove(switch);
    let builder = Builder::at_end(module, body, block, data.span);
    let mut tree = Tree { builder, selector: data.operands[0], default, sources: FxHashMap::default() };
    tree.build(block, &cases);
    for (target, sources) in tree.sources {
        body.edit_phis(target, |phi| {
            let value = phi.incoming_from(block);
            phi.retain_incoming(|from| from != block);
            phi.operands.extend(sources.iter().filter_map(|&source| Some([value?, source.into()])).flatten());
        });
    }
}

impl Tree<'_> {
    fn build(&mut self, block: Block, cases: &[(Value, Block)]) {
        self.builder.position = Position::End(block);
        match *cases {
            [] => {
                self.builder.br(self.default);
                self.sources.entry(self.default).or_default().push(block);
            }
            [(value, target), ref rest @ ..] if cases.len() <= IN_TURN => {
                let is_equal = self.builder.icmp(IntPredicate::Eq, self.selector, value);
                let next = if rest.is_empty() { self.default } else { self.builder.new_block("case") };
                self.builder.cond_br(is_equal, target, next);
                self.sources.entry(target).or_default().push(block);
                if rest.is_empty() { self.sources.entry(next).or_default().push(block) } else { self.build(next, rest) }
            }
            _ => {
                let (lower, upper) = cases.split_at(cases.len() / 2);
                let is_lower = self.builder.icmp(IntPredicate::Ult, self.selector, upper[0].0);
                let (above, below) = (self.builder.new_block("cases"), self.builder.new_block("cases"));
                self.builder.cond_br(is_lower, below, above);
                self.build(below, lower);
                self.build(above, upper);
            }
        }
    }
}
