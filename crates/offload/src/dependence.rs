//! Pairs of accesses to one element, of which one writes, and whose order has to be kept.

use crate::model::{Place, Scop};
use crate::reduction::reduction_of;
use crate::sets::{Affine, Var};
use warpglass_ir::{Module, RmwOp};

pub struct Dependence {
    /// The earlier and the later statement.
    pub statements: [usize; 2],
    pub places: [Place; 2],
    pub writes: [bool; 2],
    /// How many loops are in the same iteration at both ends. The next, if they share one, carries the dependence.
    pub level: usize,
    /// For each loop around both, whether its counter can differ.
    pub moves: Vec<bool>,
    /// The pairs of points.
    pub set: Vec<Affine>,
    /// Whether both are updates of one kind, which may be reordered.
    pub is_reduction: bool,
}

pub struct Dependences {
    pub all: Vec<Dependence>,
    /// For each statement that only updates its element, with what.
    pub reductions: Vec<Option<RmwOp>>,
}

/// How much later the second point is in a loop.
pub fn distance(scop: &Scop<'_>, counter: Var) -> Affine {
    scop.space.second(counter) - counter
}

impl Dependence {
    pub fn is_carried(&self) -> bool {
        self.level < self.moves.len()
    }
}

impl Dependences {
    pub fn new(module: &Module, scop: &Scop<'_>) -> Dependences {
        let reductions: Vec<_> = scop.statements.iter().map(|it| reduction_of(module, scop, it)).collect();
        let mut accesses: Vec<(usize, &Place, bool)> = Vec::new();
        for (index, statement) in scop.statements.iter().enumerate() {
            // A read of the written element meets nothing that the write does not.
            for place in statement.places() {
                if !accesses.iter().rev().take_while(|it| it.0 == index).any(|it| it.1 == place) {
                    accesses.push((index, place, std::ptr::eq(place, &statement.write)));
                }
            }
        }
        let mut all = Vec::new();
        for (first, second) in accesses.iter().flat_map(|first| accesses.iter().map(move |second| (first, second))) {
            if first.1.array != second.1.array || !(first.2 || second.2) || scop.space.is_exhausted() {
                continue;
            }
            let [from, to] = [first, second].map(|it| scop.statements[it.0].touch(it.1));
            let loops = &from.site.loops[..from.site.common(to.site)];
            for (level, set) in (0..=loops.len()).filter_map(|level| Some((level, scop.meetings(from, to, level)?))) {
                let may_differ = |counter| {
                    [1, -1]
                        .iter()
                        .any(|&it| scop.space.may_hold(set.iter().chain([&(distance(scop, counter) * it - 1)])))
                };
                let moves =
                    loops.iter().enumerate().map(|(at, &it)| at == level || at > level && may_differ(it)).collect();
                let is_reduction = first.2
                    && second.2
                    && first.1.ty == second.1.ty
                    && reductions[first.0].is_some()
                    && reductions[first.0] == reductions[second.0];
                let (statements, places) = ([first.0, second.0], [first.1.clone(), second.1.clone()]);
                all.push(Dependence {
                    statements,
                    places,
                    writes: [first.2, second.2],
                    level,
                    moves,
                    set,
                    is_reduction,
                });
            }
        }
        Dependences { all, reductions }
    }
}
