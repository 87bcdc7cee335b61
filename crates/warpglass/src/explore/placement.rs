//! Putting a graph's blocks on a grid. Those that an earlier stage had stay where they were, and new ones fill gaps.

use super::Graph;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

pub(super) fn place(graph: &mut Graph, earlier: &[(String, Cell)]) {
    let nodes = &mut graph.nodes;
    let mut sources = vec![Vec::new(); nodes.len()];
    for (from, node) in nodes.iter().enumerate() {
        node.successors.iter().filter(|&&to| to > from).for_each(|&to| sources[to].push(from));
    }
    let (earlier, mut taken): (HashMap<_, _>, _) =
        (earlier.iter().map(|(key, cell)| (key.as_str(), *cell)).collect(), HashSet::new());
    let kept: Vec<_> =
        nodes.iter().map(|node| earlier.get(node.key.as_str()).copied().filter(|&cell| taken.insert(cell))).collect();
    // What follows a loop goes below all of it.
    let mut floors = vec![0; nodes.len()];
    for index in 0..nodes.len() {
        let above = sources[index].iter().map(|&from| nodes[from].cell);
        let row = above.clone().map(|cell| cell.row + 1).max().unwrap_or(0).max(floors[index]);
        // A join goes back under the block where its paths parted.
        let column = nodes[index].dominator.map_or(0, |dominator| nodes[dominator].cell.column);
        let nearest =
            (0..).flat_map(|distance| [distance, -distance]).map(|offset| Cell { column: column + offset, row });
        nodes[index].cell =
            kept[index].or_else(|| nearest.into_iter().find(|&cell| taken.insert(cell))).unwrap_or_default();
        let depth = nodes[index].loop_depth;
        let later = floors.iter_mut().zip(nodes.iter()).skip(index + 1).filter(|(_, node)| node.loop_depth < depth);
        later.for_each(|(floor, _)| *floor = (*floor).max(nodes[index].cell.row + 1));
    }
}
