//! A small slice of each nest's iteration space, as written and as scheduled, for the page to draw.
//!
//! Two loops of each statement run freely, and the others stay at one iteration. The arrows come from replaying the slice.

use crate::cleanup::prepare;
use crate::functions::{FUEL, Search, host_functions};
use crate::model::{Home, Place, Scop};
use crate::plan::{Plan, Planner};
use crate::schedule::{Kernel, Step};
use crate::sets::{Affine, Meaning, Space, Var};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use warpglass_ir::*;

/// The value of every parameter.
const SIZE: i64 = 5;
const MOST_POINTS: usize = 100;
const MOST_PICTURES: usize = 8;

#[derive(Default)]
pub struct Picture {
    pub span: Span,
    pub caption: String,
    pub statements: Vec<String>,
    pub points: Vec<(usize, String)>,
    pub before: Vec<[u32; 2]>,
    pub after: Vec<[u32; 2]>,
    pub launches: Vec<u32>,
    pub arrows: Vec<[usize; 2]>,
}

pub fn pictures(module: &Module) -> Vec<Picture> {
    let (mut module, fuel, mut all) = (module.clone(), Rc::new(Cell::new(FUEL)), Vec::new());
    for function in host_functions(&module) {
        let Some(body) = prepare(&mut module, function).ok().and(module[function].body()) else { continue };
        let (planner, mut search) = (Planner { body, fuel: &fuel }, Search::new(body));
        while let Some(plan) = search.next(&module, &planner, |_, _| {}).filter(|_| all.len() < MOST_PICTURES) {
            let (scop, statements) = (&plan.scop, Vec::from_iter(0..plan.scop.statements.len()));
            let outermost = |index: usize| scop.statements[index].site.loops.first();
            let nests = statements.chunk_by(|&first, &second| outermost(first) == outermost(second));
            all.extend(nests.filter(|nest| outermost(nest[0]).is_some()).filter_map(|nest| picture(&plan, nest)));
        }
    }
    all.truncate(MOST_PICTURES);
    all
}

/// One run of a statement.
#[derive(Clone)]
struct Instance {
    statement: usize,
    counters: Vec<(Var, i64)>,
    /// How many loops there are up to the last that runs freely.
    depth: usize,
}

impl Instance {
    fn value(&self, space: &Space, var: Var) -> i64 {
        match space.meaning(var) {
            Meaning::Counter => self.counters.iter().find(|it| it.0 == var).map_or(0, |it| it.1),
            Meaning::Parameter(_) => SIZE,
            Meaning::Product(factors) => {
                factors.iter().fold(1, |product, &it| self.value(space, it).saturating_mul(product))
            }
            Meaning::Quotient(dividend, divisor) => self.of(space, dividend).div_euclid(*divisor),
        }
    }

    fn of(&self, space: &Space, expression: &Affine) -> i64 {
        expression.evaluate(&|var| self.value(space, var))
    }

    /// Sorts as the program runs: each loop by the first statement in it, and then by its counter.
    fn order(&self, scop: &Scop<'_>) -> Vec<i64> {
        let start =
            |counter| scop.statements.iter().position(|it| it.site.loops.contains(&counter)).unwrap_or(0) as i64;
        self.counters
            .iter()
            .flat_map(|&(counter, value)| [start(counter), value])
            .chain([self.statement as i64])
            .collect()
    }
}

/// The position of each step on the way to a kernel, with the host's loop if it is one.
type Way = Vec<(i64, Option<Var>)>;

/// The statement's kernel.
fn locate(steps: &[Step], statement: usize) -> Option<(&Kernel, Way)> {
    steps.iter().zip(0..).find_map(|(step, position)| match step {
        Step::Launch(kernel) => kernel.statements.contains(&statement).then(|| (kernel, vec![(position, None)])),
        Step::Loop { counter, body } => {
            locate(body, statement).map(|(kernel, path)| (kernel, [vec![(position, Some(*counter))], path].concat()))
        }
    })
}

/// A parallel loop and a sequential one, if there are such.
fn free_loops(plan: &Plan<'_>, statement: usize) -> Vec<Var> {
    let loops = &plan.scop.statements[statement].site.loops;
    let mut wanted: Vec<Var> = match locate(&plan.steps, statement).map(|found| found.0) {
        Some(Kernel { band, derived: Some((derived, _)), .. }) => vec![band[0], *derived],
        Some(Kernel { band, outer, .. }) => {
            let sequential = outer.last().or(loops.iter().find(|it| !band.contains(it)));
            band.last().into_iter().chain(sequential).copied().collect()
        }
        None => Vec::new(),
    };
    loops.iter().rev().for_each(|counter| wanted.extend((!wanted.contains(counter)).then_some(*counter)));
    wanted.truncate(2);
    wanted
}

fn instances(plan: &Plan<'_>, statement: usize) -> Vec<Instance> {
    let (space, own, free) = (&plan.scop.space, &plan.scop.statements[statement], free_loops(plan, statement));
    let depth = own.site.loops.iter().rposition(|it| free.contains(it)).map_or(0, |last| last + 1);
    let mut all = vec![Instance { statement, counters: Vec::new(), depth }];
    for (level, &counter) in own.site.loops.iter().enumerate() {
        let bounds = space.bounds(&own.guard.domain, &counter.into(), &own.site.loops[..level]);
        let deeper = |outer: &Instance| {
            let [low, high] = bounds.evaluate(&|var| outer.value(space, var)).unwrap_or([1, 0]);
            let (skipped, taken) =
                if free.contains(&counter) { (0, SIZE as usize) } else { (usize::from(low < high), 1) };
            let with =
                |value| Instance { counters: [&outer.counters[..], &[(counter, value)]].concat(), ..outer.clone() };
            Vec::from_iter((low..=high).skip(skipped).take(taken).map(with))
        };
        all = all.iter().flat_map(deeper).collect();
    }
    let (domain, _) = space.project(&own.guard.domain, &own.site.loops);
    all.retain(|instance| domain.iter().all(|constraint| instance.of(space, constraint) >= 0));
    all
}

fn ranks<T: Ord>(keys: &[T]) -> Vec<u32> {
    let distinct = Vec::from_iter(BTreeSet::from_iter(keys));
    keys.iter().map(|key| distinct.partition_point(|it| *it < key) as u32).collect()
}

fn picture(plan: &Plan<'_>, nest: &[usize]) -> Option<Picture> {
    let (scop, space) = (&plan.scop, &plan.scop.space);
    let mut all: Vec<_> = nest.iter().flat_map(|&statement| instances(plan, statement)).collect();
    all.sort_by_cached_key(|instance| instance.order(scop));
    all.truncate(MOST_POINTS);
    let outermost = all.first()?.counters[0].0;
    let shown = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|instance| instance.statement)));
    let describe = |it: &Instance| {
        Vec::from_iter(it.counters.iter().map(|&(var, value)| format!("{} = {value}", space.name(var))))
    };
    let sizes = space.parameters(nest.iter().flat_map(|&it| &scop.statements[it].guard.domain).flat_map(Affine::vars));
    let sizes = sizes.into_iter().filter(|&var| matches!(space.meaning(var), Meaning::Parameter(_)));
    let sizes: String = sizes.map(|var| format!("{} = ", space.name(var))).collect();
    let deepest = all.iter().max_by_key(|it| it.counters.len())?;
    let free = deepest.counters.iter().map(|it| it.0).filter(|it| free_loops(plan, deepest.statement).contains(it));
    let mut caption = format!("Over {}", Vec::from_iter(free.map(|it| space.name(it))).join(" and "));
    caption.extend((!sizes.is_empty()).then(|| format!(", with {sizes}{SIZE}")));

    // A row is one run of a loop, and the statements of one iteration stand side by side.
    let rows = ranks(&Vec::from_iter(all.iter().map(|it| it.order(scop)[..2 * it.depth - 1].to_vec())));
    let column = |it: &Instance| {
        let (counter, value) = it.counters[it.depth - 1];
        let is_beside =
            |other: &&Instance| other.counters[other.depth - 1].0 == counter && other.statement < it.statement;
        (value, BTreeSet::from_iter(all.iter().filter(is_beside).map(|other| other.statement)).len())
    };
    let before = ranks(&Vec::from_iter(all.iter().map(column))).into_iter().zip(rows).map(<[u32; 2]>::from).collect();
    let (after, launches) = scheduled(plan, &all).unwrap_or_default();
    Some(Picture {
        span: scop.loops.iter().find(|it| it.counter == outermost)?.span,
        caption,
        statements: shown.iter().map(|&it| scop.describe(&scop.statements[it].write)).collect(),
        points: all
            .iter()
            .map(|it| (shown.partition_point(|&other| other < it.statement), describe(it).join(", ")))
            .collect(),
        before,
        after,
        launches,
        arrows: arrows(scop, &all),
    })
}

/// Each instance's thread and moment, and the moments at which launches begin.
fn scheduled(plan: &Plan<'_>, all: &[Instance]) -> Option<(Vec<[u32; 2]>, Vec<u32>)> {
    let (space, mut threads, mut moments) = (&plan.scop.space, Vec::new(), Vec::new());
    let mut done = BTreeMap::<_, u32>::new();
    for instance in all {
        let (kernel, path) = locate(&plan.steps, instance.statement)?;
        let iteration = |counter: Var| match &kernel.derived {
            Some((derived, formula)) if formula.coefficient(counter) != 0 => {
                instance.of(space, &(Affine::from(*derived) - formula))
            }
            _ => instance.value(space, counter),
        };
        let launch = Vec::from_iter(path.into_iter().map(|(position, counter)| (position, counter.map(iteration))));
        let free = free_loops(plan, instance.statement);
        let thread =
            Vec::from_iter(kernel.band.iter().filter(|it| free.contains(it)).map(|&it| instance.value(space, it)));
        let earlier = done.entry((launch.clone(), thread.clone())).or_default();
        moments.push((launch, std::mem::replace(earlier, *earlier + 1)));
        threads.push(if thread.is_empty() { vec![i64::MIN] } else { thread });
    }
    let rows = ranks(&moments);
    let starts = BTreeSet::from_iter(rows.iter().zip(&moments).filter(|it| it.1.1 == 0).map(|it| *it.0));
    Some((ranks(&threads).into_iter().zip(rows).map(<[u32; 2]>::from).collect(), starts.into_iter().collect()))
}

/// From each write to its reads and the next write, and from those reads to that write.
fn arrows(scop: &Scop<'_>, all: &[Instance]) -> Vec<[usize; 2]> {
    let (mut arrows, mut history) = (BTreeSet::new(), BTreeMap::<_, (Option<usize>, Vec<usize>)>::new());
    for (index, instance) in all.iter().enumerate() {
        let statement = &scop.statements[instance.statement];
        let element = |place: &Place| {
            (place.array, Vec::from_iter(place.subscripts.iter().map(|it| instance.of(&scop.space, it))))
        };
        for (_, place) in &statement.reads {
            let (writer, readers) = history.entry(element(place)).or_default();
            arrows.extend(writer.map(|writer| [writer, index]));
            readers.push(index);
        }
        let (writer, readers) =
            history.insert(element(&statement.write), (Some(index), Vec::new())).unwrap_or_default();
        if let Home::Memory(_) = scop.arrays[statement.write.array].home {
            let earlier = if readers.is_empty() { Vec::from_iter(writer) } else { readers };
            arrows.extend(earlier.into_iter().filter(|&it| it != index).map(|earlier| [earlier, index]));
        }
    }
    arrows.into_iter().collect()
}
