//! A function's control-flow graph, with what the analyses say of each block.

use super::Cell;
use crate::pipeline::Pipeline;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use warpglass_analysis::{Liveness, Loop, Uniformity};
use warpglass_ir::text::{describe_blocks, describe_global, describe_locals};
use warpglass_ir::{Block, Body, EntityRef, GlobalId, Type, Value};

/// A larger graph is of no use to look at, and slow to draw.
pub(super) const MOST_BLOCKS: usize = 1000;
/// Of one block's values of each kind.
const MOST_NAMES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub function: String,
    /// In reverse postorder. Empty if there are too many.
    pub nodes: Vec<Node>,
}

/// Other blocks go by their positions in the graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// The same at each stage, unlike a name that is a number.
    pub key: String,
    pub name: String,
    pub line: u32,
    pub instructions: usize,
    pub cell: Cell,
    pub successors: Vec<usize>,
    pub dominator: Option<usize>,
    pub loop_depth: u32,
    pub is_header: bool,
    /// How often it runs at most, if it is a loop's header and that is a constant.
    pub trips: Option<u64>,
    /// Whether its branch may send threads different ways.
    pub diverges: bool,
    /// Machine IR has none of these.
    pub uniform: Vec<String>,
    pub divergent: Vec<String>,
    /// On entry.
    pub live: Vec<String>,
    pub most_live: Option<usize>,
}

/// With what follows from the edges alone. `describe` gives the rest.
pub(super) fn nodes(body: &Body, mut describe: impl FnMut(Block) -> Node) -> Vec<Node> {
    let flow = body.flow();
    let order = Some(flow.cfg.order()).filter(|order| order.len() <= MOST_BLOCKS).unwrap_or_default();
    let positions: BTreeMap<Block, usize> = order.iter().copied().zip(0..).collect();
    let node = |&block: &Block| {
        let mut successors = Vec::new();
        body.successors(block)
            .map(|it| positions[&it])
            .for_each(|it| successors.extend((!successors.contains(&it)).then_some(it)));
        let dominator = flow.dominators().parent(block).map(|it| positions[&it]);
        Node {
            successors,
            dominator,
            loop_depth: flow.loops().depth(block),
            is_header: flow.loops().is_header(block),
            ..describe(block)
        }
    };
    order.iter().map(node).collect()
}

pub(super) fn of_function(pipeline: &Pipeline<'_>, id: GlobalId) -> Option<Graph> {
    let (module, body) = (&pipeline.module, pipeline.module[id].body()?);
    let (flow, uniformity, liveness) = (body.flow(), Uniformity::of(module, id, body), Liveness::of(body));
    let names: BTreeMap<Value, String> =
        describe_locals(module, body).into_iter().chain(describe_blocks(module, body)).collect();
    let spell = |values: &mut dyn Iterator<Item = Value>| {
        values.filter_map(|value| names.get(&value).cloned()).take(MOST_NAMES).collect()
    };
    let describe = |block: Block| {
        let results = || body.insts(block).filter(|&inst| body[inst].ty != Type::VOID).map(Value::from);
        let liveness = liveness.as_ref().as_ref();
        Node {
            key: block.index().to_string(),
            name: names[&block.into()].trim_start_matches('%').to_owned(),
            line: body
                .insts(block)
                .map(|inst| pipeline.locator.line(body[inst].span))
                .find(|&line| line > 0)
                .unwrap_or(0),
            instructions: body.insts(block).count(),
            trips: flow
                .loops()
                .is_header(block)
                .then(|| Loop::new(&flow, block)?.trip_count(module, body))
                .flatten()
                .map(|it| it.count),
            diverges: body.successors(block).nth(1).is_some() && !uniformity.is_uniform(body.terminator(block).into()),
            uniform: spell(&mut results().filter(|&value| uniformity.is_uniform(value))),
            divergent: spell(&mut results().filter(|&value| !uniformity.is_uniform(value))),
            live: spell(&mut liveness.into_iter().flat_map(|it| it.entering(block).iter().copied())),
            most_live: liveness.map(|it| it.pressure(body, block)),
            ..Node::default()
        }
    };
    Some(Graph { function: describe_global(module, id)[1..].to_owned(), nodes: nodes(body, describe) })
}
