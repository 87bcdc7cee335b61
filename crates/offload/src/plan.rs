//! Finds the regions that are worth offloading, and all that has to be known of one before any code is written.

use crate::dependence::Dependences;
use crate::model::{Attempt, Refusal, Region, Scop};
use crate::schedule::{Step, schedule};
use crate::sets::Space;
use crate::storage::{Storage, assign_storage};
use std::cell::Cell;
use std::rc::Rc;
use warpglass_ir::*;

/// How many nests one region may take in.
const MOST_NESTS: usize = 16;

pub struct Plan<'a> {
    pub scop: Scop<'a>,
    pub dependences: Dependences,
    /// Empty if nothing is parallel.
    pub steps: Vec<Step>,
    pub storage: Vec<Storage>,
}

pub struct Planner<'a> {
    pub body: &'a Body,
    pub fuel: &'a Rc<Cell<u64>>,
}

impl<'a> Planner<'a> {
    fn plan(&self, module: &Module, start: Block, end: Block) -> Attempt<Plan<'a>> {
        let span = self.body[self.body.terminator(start)].span;
        let region = Region::new(module, self.body, start, end)
            .filter(|_| self.fuel.get() > 0)
            .ok_or(Refusal::too_complex(span))?;
        let mut scop = Scop::new(module, self.body, region, Space::new(self.fuel.clone()))?;
        let dependences = Dependences::new(module, &scop);
        let steps = schedule(&mut scop, &dependences).unwrap_or_default();
        let storage = if steps.is_empty() { Vec::new() } else { assign_storage(&mut scop, &steps) };
        if scop.space.is_exhausted() {
            Err(Refusal::too_complex(span))
        } else {
            Ok(Plan { scop, dependences, steps, storage })
        }
    }

    /// The headers of the outermost loops between a block and its next stop.
    pub fn nests(&self, start: Block) -> Vec<Block> {
        let flow = self.body.flow();
        let (loops, stop) = (flow.loops(), Region::next_stop(&flow, start));
        let (mut headers, mut work) = (Vec::new(), vec![start]);
        while let Some(block) = work.pop() {
            let is_nest = loops.is_header(block) && loops.parent(block) == loops.innermost(start) && block != start;
            headers.extend(is_nest.then_some(block));
            work.extend(flow.dominators().children(block).filter(|&child| Some(child) != stop));
        }
        headers
    }

    /// The plan for what follows a block. If that has parallel loops, it goes on to the last of such nests that it can
    /// reach, so that the data stays on the device in between.
    pub fn plan_from(&self, module: &Module, start: Block) -> Attempt<Plan<'a>> {
        let flow = self.body.flow();
        let span = self.body[self.body.terminator(start)].span;
        let early = || Refusal::new("not-affine", span, "a loop can be left early, or never ends");
        let mut end = Region::next_stop(&flow, start).ok_or_else(early)?;
        let (mut best, mut nests) = (self.plan(module, start, end)?, 1);
        while let Some(next) = Region::next_stop(&flow, end).filter(|_| !best.steps.is_empty() && nests < MOST_NESTS) {
            if !self.nests(end).is_empty() {
                nests += 1;
                let (Ok(alone), Ok(longer)) = (self.plan(module, end, next), self.plan(module, start, next)) else {
                    break;
                };
                if !alone.steps.is_empty() && !longer.steps.is_empty() {
                    best = longer;
                }
            }
            end = next;
        }
        Ok(best)
    }
}
