//! Dominators, liveness, loops and their counters.

use super::Subject;
use serde::{Deserialize, Serialize};
use warpglass_analysis::{Induction, Liveness, Loop, Uniformity};
use warpglass_ir::Block;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockFacts {
    pub name: String,
    pub line: u32,
    pub successors: Vec<String>,
    pub dominator: Option<String>,
    pub post_dominator: Option<String>,
    /// The header of the innermost loop around it.
    pub in_loop: Option<String>,
    /// Whether its branch may send threads different ways.
    pub diverges: bool,
    /// These three are `None` in a function where the sets would be too large.
    pub live_in: Option<Vec<String>>,
    pub live_out: Option<Vec<String>>,
    pub most_live: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoopFacts {
    pub header: String,
    pub parent: Option<String>,
    pub depth: u32,
    pub inductions: Vec<InductionFacts>,
    /// The tests on an induction variable that must hold for it to go on, such as `%i slt %n`.
    pub goes_on_while: Vec<String>,
    /// How often its header runs at most, and exactly, where those are constants.
    pub max_trip_count: Option<u64>,
    pub trip_count: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InductionFacts {
    pub name: String,
    pub start: String,
    pub step: String,
}

/// Deeper loops get no more than their place, since describing a loop takes a walk over all that is in it.
const DESCRIBED_DEPTH: u32 = 32;

impl Subject<'_> {
    pub(super) fn blocks(&self) -> Vec<BlockFacts> {
        let (body, flow, liveness) = (self.body, self.body.flow(), Liveness::of(self.body));
        let (uniformity, liveness) = (Uniformity::of(self.module, self.id, body), liveness.as_ref().as_ref());
        let describe = |&block: &Block| BlockFacts {
            name: self.name(block),
            line: self.line(body[block].span),
            successors: self.names(body.successors(block)),
            dominator: flow.dominators().parent(block).map(|it| self.name(it)),
            post_dominator: flow.post_dominators().parent(block).map(|it| self.name(it)),
            in_loop: flow.loops().innermost(block).map(|it| self.name(it)),
            diverges: body.successors(block).nth(1).is_some() && !uniformity.is_uniform(body.terminator(block).into()),
            live_in: liveness.map(|it| self.names(it.entering(block).iter().copied())),
            live_out: liveness.map(|it| self.names(it.leaving(block).iter().copied())),
            most_live: liveness.map(|it| it.pressure(body, block)),
        };
        flow.cfg.order().iter().map(describe).collect()
    }

    pub(super) fn loops(&self) -> Vec<LoopFacts> {
        let (module, body, flow) = (self.module, self.body, self.body.flow());
        let induction = |it: Induction| InductionFacts {
            name: self.name(it.phi),
            start: self.name(it.start),
            step: (it.constant_step(module).map(|step| step.to_string()))
                .unwrap_or_else(|| format!("{}{}", if it.subtracts { "-" } else { "" }, self.name(it.step))),
        };
        let describe = |&header: &Block| {
            let depth = flow.loops().depth(header);
            let of = Loop::new(&flow, header).filter(|_| depth <= DESCRIBED_DEPTH);
            let tests =
                of.iter().flat_map(|of| of.own_blocks().filter_map(|block| of.exit_test(body, block))).map(|test| {
                    let counter = if test.tests_next { test.induction.next } else { test.induction.phi };
                    format!("{} {} {}", self.name(counter), test.predicate.keyword(), self.name(test.bound))
                });
            let max_trip_count = of.and_then(|of| of.trip_count(module, body)).map(|trips| trips.count);
            LoopFacts {
                header: self.name(header),
                parent: flow.loops().parent(header).map(|it| self.name(it)),
                depth,
                inductions: of.iter().flat_map(|of| of.inductions(body)).map(induction).collect(),
                goes_on_while: tests.collect(),
                max_trip_count,
                trip_count: max_trip_count.filter(|_| of.is_some_and(|of| of.exits(body).len() == 1)),
            }
        };
        flow.loops().headers().iter().rev().map(describe).collect()
    }
}
