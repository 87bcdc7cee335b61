//! The shape that the loop passes expect: exit blocks that only their own loop leads to, a preheader that only branches
//! to the header, and one back edge.

use super::{move_hints, span_of, with_loops};
use crate::edges::split_predecessors;
use crate::{Pass, Run};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use warpglass_ir::*;

pub static LOOP_SIMPLIFY: Pass = Pass {
    name: "loop-simplify",
    summary: "Gives each loop a preheader, one latch, and exit blocks of its own",
    run: Run::Function(|module, _, body, remarks| {
        let known_blocks = body.block_capacity();
        Ok(with_loops(module, body, remarks, |_, body, loops, remarks| {
            for of in loops {
                let is_new = |block: Block| block.index() >= known_blocks;
                let has_new_exit = of.exits(body).iter().any(|exit| is_new(exit.1));
                let parts = [
                    (is_new(of.entering), "a preheader"),
                    (is_new(of.latch), "a latch"),
                    (has_new_exit, "exit blocks"),
                ];
                let parts: Vec<_> = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
                if !parts.is_empty() {
                    remarks.applied("simplified", span_of(body, of), || format!("this loop got: {}", parts.join(", ")));
                }
            }
            false
        }))
    }),
};

pub(super) fn simplify_loops(module: &mut Module, body: &mut Body) -> bool {
    let known_blocks = body.block_capacity();
    dedicate_exits(module, body);
    let flow = body.flow();
    for &header in flow.loops().headers() {
        let (inside, outside): (SmallVec<[Block; 2]>, SmallVec<[Block; 2]>) =
            flow.cfg.predecessors(header).iter().copied().partition(|&from| flow.loops().contains(header, from));
        if outside.len() > 1 || body[body.terminator(outside[0])].op != Op::Br {
            split_predecessors(module, body, header, &[outside.into_vec()], "preheader");
        }
        if let [_, .., last] = inside[..] {
            let latch = split_predecessors(module, body, header, &[inside.to_vec()], "latch")[0];
            body.place_block(latch, body.next_block(last));
            inside.into_iter().for_each(|old| move_hints(module, body, old, latch));
        }
    }
    body.block_capacity() > known_blocks
}

fn dedicate_exits(module: &mut Module, body: &mut Body) {
    let flow = body.flow();
    let loops = flow.loops();
    for &block in flow.cfg.order() {
        let ways = flow.cfg.predecessors(block);
        if ways.iter().all(|&from| loops.innermost(from) == loops.innermost(ways[0])) {
            continue;
        }
        let mut by_loop = BTreeMap::<Block, Vec<Block>>::new();
        for &from in ways {
            let left = loops.innermost(from).filter(|&header| !loops.contains(header, block));
            left.into_iter().for_each(|header| by_loop.entry(header).or_default().push(from));
        }
        if !by_loop.is_empty() {
            split_predecessors(module, body, block, &by_loop.into_values().collect::<Vec<_>>(), "loop.exit");
        }
    }
}
