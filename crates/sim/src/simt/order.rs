//! Ranks steps, so that running the lanes with the lowest rank first brings a warp together again.
//!
//! Callees come before their callers, and a function's steps are in reverse postorder with each loop in one piece. So
//! lanes that skip ahead, leave a loop or return wait for those that have not.

use super::program::{Action, Program, Step};

pub struct CallEdge {
    pub caller: usize,
    pub callee: usize,
}

pub fn rank(program: &mut Program, kernel: usize, calls: &[CallEdge]) {
    let mut callees = vec![Vec::new(); program.functions.len()];
    calls.iter().for_each(|call| callees[call.caller].push(call.callee));
    // Any function may call those that are reached only through their addresses.
    let direct = postorder(callees.len(), [kernel], |function| callees[function].clone());
    let mut is_direct = vec![false; callees.len()];
    direct.iter().for_each(|&function| is_direct[function] = true);
    let roots = (0..callees.len()).filter(|&function| !is_direct[function]).chain([kernel]);
    let mut ranks = 0..;
    for function in postorder(callees.len(), roots, |function| callees[function].clone()) {
        let Some(steps) = program.functions[function].as_ref().map(|function| function.steps.clone()) else { continue };
        let within = |at: usize| -> Vec<usize> {
            successors(&program.steps[steps.start + at], steps.start + at)
                .into_iter()
                .map(|to| to - steps.start)
                .collect()
        };
        let graph: Vec<_> = (0..steps.len()).map(within).collect();
        for (at, rank) in loops_in_one_piece(&graph).into_iter().zip(&mut ranks) {
            program.steps[steps.start + at].rank = rank;
        }
    }
}

/// In the order of the text.
fn successors(step: &Step, at: usize) -> Vec<usize> {
    let mut found = match &step.action {
        Action::Branch { cases, default, .. } => {
            cases.iter().map(|case| &case.1).chain(default).map(|it| it.step).collect()
        }
        Action::Return | Action::Exit | Action::Trap(_) => Vec::new(),
        _ => vec![at + 1],
    };
    found.extend(step.guard.map(|_| at + 1));
    found.sort_unstable();
    found
}

/// Of a node's successors the last is visited first, so that reversing the result keeps their order where it can.
fn postorder(count: usize, roots: impl IntoIterator<Item = usize>, next: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut is_seen, mut order, mut stack) = (vec![false; count], Vec::new(), Vec::new());
    for root in roots {
        stack.extend((!std::mem::replace(&mut is_seen[root], true)).then(|| (root, next(root))));
        while let Some((_, rest)) = stack.last_mut() {
            match rest.pop() {
                Some(node) if std::mem::replace(&mut is_seen[node], true) => {}
                Some(node) => stack.push((node, next(node))),
                None => order.extend(stack.pop().map(|entry| entry.0)),
            }
        }
    }
    order
}

/// The nodes that node 0 reaches. Loops are found from the inside out, by walking back from their latches.
fn loops_in_one_piece(graph: &[Vec<usize>]) -> Vec<usize> {
    let mut order = postorder(graph.len(), [0], |node| graph[node].clone());
    order.reverse();
    let (mut position, mut predecessors) = (vec![0; graph.len()], vec![Vec::new(); graph.len()]);
    order.iter().enumerate().for_each(|(at, &node)| position[node] = at);
    // From here on nodes go by their positions.
    for (at, &node) in order.iter().enumerate() {
        graph[node].iter().for_each(|&to| predecessors[position[to]].push(at));
    }
    let (mut outermost, mut members): (Vec<usize>, _) = ((0..order.len()).collect(), vec![Vec::new(); order.len()]);
    for header in (0..order.len()).rev() {
        let mut work: Vec<usize> = predecessors[header].iter().copied().filter(|&from| from > header).collect();
        while let Some(mut node) = work.pop() {
            while outermost[node] != node {
                outermost[node] = outermost[outermost[node]];
                node = outermost[node];
            }
            if node > header {
                outermost[node] = header;
                members[header].push(node);
                work.extend(&predecessors[node]);
            }
        }
        members[header].sort_unstable();
    }
    let mut stack: Vec<usize> = (0..order.len()).rev().filter(|&node| outermost[node] == node).collect();
    std::iter::from_fn(|| stack.pop().inspect(|&node| stack.extend(members[node].iter().rev())).map(|node| order[node]))
        .collect()
}
