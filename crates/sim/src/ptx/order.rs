//! Ranks steps, so that running the lanes with the lowest rank first brings a warp together again.
//!
//! Callees come before their callers, and a function's steps are in reverse postorder. Results depend on this only
//! through `activemask`, since instructions that need other lanes wait for them.

use super::program::{Action, Program, Step};
use warpglass_ir::{Diagnostic, Result, Span};

pub struct CallEdge {
    pub caller: usize,
    pub callee: usize,
    pub span: Span,
}

pub fn rank(program: &mut Program, kernel: usize, calls: &[CallEdge]) -> Result<()> {
    let mut is_seen = vec![false; program.steps.len()];
    let mut next_rank = program.steps.len();
    for function in callers_first(program.functions.len(), kernel, calls)? {
        let Some(callee) = &program.functions[function] else { continue };
        let entry = callee.steps.start;
        is_seen[entry] = true;
        let mut stack = vec![(entry, successors(&program.steps[entry], entry))];
        while let Some((at, rest)) = stack.last_mut() {
            // What is visited first ranks last, and a loop's exit tends to come later in the text than its body.
            match rest.pop() {
                Some(next) if std::mem::replace(&mut is_seen[next], true) => {}
                Some(next) => stack.push((next, successors(&program.steps[next], next))),
                None => {
                    next_rank -= 1;
                    program.steps[*at].rank = next_rank;
                    stack.pop();
                }
            }
        }
    }
    Ok(())
}

/// In the order of the text.
fn successors(step: &Step, at: usize) -> Vec<usize> {
    let mut found = match &step.action {
        Action::Branch(target) => vec![*target],
        Action::Switch { targets, .. } => targets.clone(),
        Action::Return | Action::Exit | Action::Trap => Vec::new(),
        _ => vec![at + 1],
    };
    found.extend(step.guard.map(|_| at + 1));
    found.sort_unstable();
    found
}

fn callers_first(count: usize, kernel: usize, calls: &[CallEdge]) -> Result<Vec<usize>> {
    let (mut callers, mut callees) = (vec![0; count], vec![Vec::new(); count]);
    for call in calls {
        callers[call.callee] += 1;
        callees[call.caller].push(call.callee);
    }
    let uncalled = (0..count).filter(|&function| function != kernel && callers[function] == 0);
    let (mut order, mut done): (Vec<_>, _) = (std::iter::once(kernel).chain(uncalled).collect(), 0);
    while let Some(&function) = order.get(done) {
        for &callee in &callees[function] {
            callers[callee] -= 1;
            order.extend((callers[callee] == 0).then_some(callee));
        }
        done += 1;
    }
    match calls.iter().find(|call| callers[call.callee] > 0) {
        Some(call) => Err(Diagnostic::unsupported(call.span, "in the simulator, recursion")),
        None => Ok(order),
    }
}
