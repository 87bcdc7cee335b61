//! Gives each cycle one way in. The edges that reach a cycle's entries from outside, or backwards, go to a new header
//! instead, which passes control on by a phi that says where the edge was going. Nothing is duplicated.

use crate::edges::{can_be_rewired, split_predecessors};
use crate::{Pass, Remarks, Run, remove_unreachable_blocks};
use warpglass_ir::*;

pub static FIX_IRREDUCIBLE: Pass = Pass {
    name: "fix-irreducible",
    summary: "Turns cycles with several ways in into natural loops",
    run: Run::Function(|module, _, body, remarks| Ok(fix_irreducible(module, body, remarks))),
};

/// How many levels of cycles within cycles are fixed, and how many phi entries the new headers may have.
const ROUNDS: usize = 64;
const PHI_ENTRIES: usize = 1 << 22;

pub(crate) fn fix_irreducible(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    if body.flow().loops().irreducible_edge.is_none() || !can_be_rewired(module, body) {
        return false;
    }
    let mut changed = remove_unreachable_blocks(module, body);
    let mut budget = PHI_ENTRIES;
    for _ in 0..ROUNDS {
        let mut progressed = false;
        for entries in entries_of_cycles(&body.flow()) {
            let phis: usize = entries.iter().map(|entry| body.phis(entry.block).count()).sum();
            if let Some(left) = budget.checked_sub(2 * phis * entries.len()) {
                budget = left;
                remarks.applied("one-entry", body[entries[0].block].span, || {
                    format!("this cycle had {} ways in, and now has one header", entries.len())
                });
                add_header(module, body, &entries);
                progressed = true;
            }
        }
        changed |= progressed;
        if !progressed {
            break;
        }
    }
    if let Some(block) = body.flow().loops().irreducible_edge {
        remarks.missed("too-tangled", body[body.terminator(block)].span, || "this cycle is too tangled to fix".into());
    }
    changed
}

/// The block's predecessors but for those that repeat a natural loop.
fn ways_in(flow: &Flow, block: Block) -> impl Iterator<Item = Block> {
    flow.cfg.predecessors(block).iter().copied().filter(move |&from| !flow.dominates(block, from))
}

/// A way into a cycle, with its predecessors outside the cycle and those inside that come after it.
struct Entry {
    block: Block,
    sources: Vec<Vec<Block>>,
}

/// Without back edges, what is still strongly connected is a cycle with several entries. The components are found by
/// walking back from each block in reverse postorder (Kosaraju).
fn entries_of_cycles(flow: &Flow) -> Vec<Vec<Entry>> {
    let (mut leaders, mut cycles) = (SecondaryMap::<Block, Option<Block>>::new(), Vec::new());
    for &leader in flow.cfg.order() {
        let (mut work, mut members) = (vec![leader], Vec::new());
        while let Some(block) = work.pop() {
            if leaders[block].is_none() {
                leaders[block] = Some(leader);
                members.push(block);
                work.extend(ways_in(flow, block));
            }
        }
        members.sort_unstable_by_key(|&block| flow.cfg.rank(block));
        let entry = |&block: &Block| {
            let (mut inside, outside): (Vec<_>, Vec<_>) =
                ways_in(flow, block).partition(|&from| leaders[from] == Some(leader));
            inside.retain(|&from| flow.retreats(from, block));
            let groups = (!outside.is_empty()).then_some([outside, inside])?;
            Some(Entry { block, sources: groups.into_iter().filter(|group| !group.is_empty()).collect() })
        };
        cycles.extend((members.len() > 1).then(|| members.iter().filter_map(entry).collect()));
    }
    cycles
}

fn add_header(module: &mut Module, body: &mut Body, entries: &[Entry]) {
    let gather = |entry: &Entry| split_predecessors(module, body, entry.block, &entry.sources, "to");
    let landings: Vec<_> = entries.iter().map(gather).collect();
    let span = body[body.terminator(landings[0][0])].span;
    let header = body.add_block(Some(module.symbols.intern("cycle")), span, Some(entries[0].block));
    let mut builder = Builder::at_end(module, body, header, span);
    let ty = if entries.len() == 2 { Type::I1 } else { Type::I32 };
    let (selector, mut operands) = (builder.phi(header, ty), Operands::new());
    builder.body[selector].name = Some(builder.module.symbols.intern("way"));
    for (number, (entry, own)) in entries.iter().map(|entry| entry.block).zip(&landings).enumerate() {
        let key = builder.module.number(ty, number as u64);
        for &landing in own {
            let branch = builder.body.terminator(landing);
            builder.body[branch].replace_operand(entry, header);
            builder.body[selector].add_incoming(key, landing);
        }
        operands.extend([if number == 0 { selector.into() } else { key }, entry.into()]);
        for phi in builder.body.phis(entry).collect::<Vec<_>>() {
            let (data, carried) = (builder.body[phi].clone(), builder.phi(header, builder.body[phi].ty));
            let unused = builder.module.undef(data.ty);
            let entry_for = |&from: &Block| [data.incoming_from(from).unwrap_or(unused), from.into()];
            builder.body[carried].operands = landings.iter().flatten().flat_map(entry_for).collect();
            builder.body[carried].name = data.name;
            builder.body[phi].retain_incoming(|from| !own.contains(&from));
            builder.body[phi].add_incoming(carried.into(), header);
        }
    }
    match entries {
        [first, second] => builder.cond_br(selector.into(), second.block, first.block),
        _ => builder.inst(Op::Switch, Type::VOID, &operands),
    };
}
