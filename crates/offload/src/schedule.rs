//! Decides what runs on the host, and which loops become threads. It follows Allen and Kennedy, "Automatic translation
//! of FORTRAN programs to vector form" (1987), but looks for parallel loops on the outside.
//!
//! Statements are split into the cycles of their dependences. For each cycle, the first of these that works is taken:
//!
//! 1. The loops in which no dependence moves go outermost, as threads. The others keep their order inside.
//! 2. The same, if all the statements are reductions.
//! 3. The outermost loop stays on the host, and what it does not carry is scheduled inside.
//! 4. The host runs `f * i + j` for the two outermost loops, if that carries all that they do.
//! 5. One thread runs it, so that the data can stay on the device.

use crate::dependence::{Dependence, Dependences, distance};
use crate::model::Scop;
use crate::sets::{Affine, Meaning, Var, equal};

const MOST_SKEW: i64 = 4;

pub enum Step {
    Loop { counter: Var, body: Vec<Step> },
    Launch(Kernel),
}

#[derive(Default)]
pub struct Kernel {
    /// In the order of the text.
    pub statements: Vec<usize>,
    /// The counters of the host's loops.
    pub outer: Vec<Var>,
    /// The parallel loops, from the outside in.
    pub band: Vec<Var>,
    /// After skewing, the counter that follows from the host's and the band's first.
    pub derived: Option<(Var, Affine)>,
    pub reduces: bool,
}

pub fn kernels<'a>(steps: &'a [Step]) -> Vec<&'a Kernel> {
    let within = |step: &'a Step| match step {
        Step::Loop { body, .. } => kernels(body),
        Step::Launch(kernel) => vec![kernel],
    };
    steps.iter().flat_map(within).collect()
}

/// `None` if nothing is parallel. A skewed statement's domain gains the new counter.
pub fn schedule(scop: &mut Scop<'_>, dependences: &Dependences) -> Option<Vec<Step>> {
    let all = Vec::from_iter(0..scop.statements.len());
    let mut scheduler = Scheduler { scop, dependences };
    let steps = Some(scheduler.place(&all, &[])).filter(|steps| scheduler.is_worthwhile(steps))?;
    for Kernel { statements, derived, .. } in kernels(&steps) {
        for (&index, (counter, value)) in statements.iter().zip(derived.iter().cycle()) {
            scop.statements[index].guard.domain.extend(equal(*counter, value));
        }
    }
    Some(steps)
}

struct Scheduler<'a, 'b> {
    scop: &'a mut Scop<'b>,
    dependences: &'a Dependences,
}

impl<'a> Scheduler<'a, '_> {
    /// The dependences within a group that the first `depth` loops do not carry.
    fn open(&self, group: &[usize], depth: usize) -> Vec<&'a Dependence> {
        let is_open =
            |it: &&Dependence| it.level >= depth && it.statements.iter().all(|end| group.binary_search(end).is_ok());
        self.dependences.all.iter().filter(is_open).collect()
    }

    fn common_loops(&self, group: &[usize]) -> Vec<Var> {
        let site = |index: usize| &self.scop.statements[index].site;
        site(group[0]).loops[..group.iter().map(|&it| site(it).common(site(group[0]))).min().unwrap_or(0)].to_vec()
    }

    /// The strongly connected components, each after those that it depends on, and otherwise in the order of the text.
    fn cycles(&self, group: &[usize], depth: usize) -> Vec<Vec<usize>> {
        let mut reaches = vec![vec![false; group.len()]; group.len()];
        for dependence in self.open(group, depth) {
            let [from, to] = dependence.statements.map(|end| group.partition_point(|&it| it < end));
            reaches[from][to] = true;
        }
        for middle in 0..group.len() {
            let onward = reaches[middle].clone();
            for row in reaches.iter_mut().filter(|row| row[middle]) {
                row.iter_mut().zip(&onward).for_each(|(known, more)| *known |= more);
            }
        }
        let (mut left, mut cycles) = (Vec::from_iter(0..group.len()), Vec::new());
        while let Some(&next) =
            left.iter().find(|&&it| left.iter().all(|&other| !reaches[other][it] || reaches[it][other]))
        {
            cycles.push(left.extract_if(.., |&mut it| it == next || reaches[it][next]).map(|it| group[it]).collect());
        }
        cycles
    }

    /// Whether a statement runs for several values of the counter while the `fixed` expressions stay as they are.
    fn varies(&self, group: &[usize], counter: Var, fixed: &[Affine]) -> bool {
        let space = &self.scop.space;
        let same = fixed.iter().flat_map(|it| equal(it, space.second(it)));
        let apart: Vec<_> = same.chain([distance(self.scop, counter) - 1]).collect();
        group.iter().map(|&index| &self.scop.statements[index].guard.domain).any(|domain| {
            space.may_hold(domain.iter().chain(&apart).chain(&Vec::from_iter(domain.iter().map(|it| space.second(it)))))
        })
    }

    /// The loops from `depth` on in which none of the dependences moves.
    fn band(&self, group: &[usize], depth: usize, dependences: &[&Dependence]) -> Vec<Var> {
        let loops = self.common_loops(group);
        let fixed = Vec::from_iter(loops[..depth].iter().map(|&it| Affine::from(it)));
        let is_parallel =
            |&at: &usize| !dependences.iter().any(|it| it.moves[at]) && self.varies(group, loops[at], &fixed);
        (depth..loops.len()).filter(is_parallel).map(|at| loops[at]).collect()
    }

    /// Whether it does more than fill temporaries, one value for each thread.
    fn has_substance(&self, kernel: &Kernel) -> bool {
        kernel.statements.iter().map(|&index| &self.scop.statements[index]).any(|it| {
            kernel.reduces
                || self.scop.is_visible(it.write.array)
                || it.site.loops.len() > kernel.outer.len() + kernel.band.len()
        })
    }

    fn is_worthwhile(&self, steps: &[Step]) -> bool {
        kernels(steps).into_iter().any(|kernel| !kernel.band.is_empty() && self.has_substance(kernel))
    }

    fn kernel(&self, mut statements: Vec<usize>, outer: &[Var]) -> Kernel {
        statements.sort_unstable();
        let band = self.band(&statements, outer.len(), &self.open(&statements, outer.len()));
        Kernel { statements, outer: outer.to_vec(), band, ..Kernel::default() }
    }

    fn place(&mut self, group: &[usize], outer: &[Var]) -> Vec<Step> {
        let mut steps = Vec::new();
        for cycle in self.cycles(group, outer.len()) {
            let kernel = self.kernel(cycle, outer);
            let mut step = if kernel.band.is_empty() { self.place_cycle(kernel) } else { Step::Launch(kernel) };
            while let (Some(Step::Launch(earlier)), Step::Launch(later)) = (steps.last(), &step)
                && let Some(both) = self.fused(earlier, later)
            {
                steps.pop();
                step = Step::Launch(both);
            }
            steps.push(step);
        }
        steps
    }

    /// One kernel for two, if that costs no parallelism that is worth a launch.
    fn fused(&self, earlier: &Kernel, later: &Kernel) -> Option<Kernel> {
        let mut both = self.kernel([&earlier.statements[..], &later.statements].concat(), &later.outer);
        if later.band.is_empty() {
            both.band.clear();
        }
        let keeps = |part: &Kernel| part.band.iter().all(|it| both.band.contains(it)) && !part.reduces;
        (keeps(later) && (keeps(earlier) || !self.has_substance(earlier))).then_some(both)
    }

    fn place_cycle(&mut self, kernel: Kernel) -> Step {
        let (group, depth) = (&kernel.statements[..], kernel.outer.len());
        let (open, loops) = (self.open(group, depth), self.common_loops(group));
        let band = self.band(group, depth, &[]);
        if !band.is_empty() && open.iter().all(|it| it.is_reduction) {
            return Step::Launch(Kernel { band, reduces: true, ..kernel });
        }
        if let Some(&counter) = loops.get(depth) {
            let body = self.place(group, &loops[..=depth]);
            if self.is_worthwhile(&body) {
                return Step::Loop { counter, body };
            }
        }
        let &[first, second, ..] = &loops[depth..] else { return Step::Launch(kernel) };
        let wave = |factor: i64| Affine::new([(first, factor), (second, 1)], 0);
        let Some(factor) = (0..=MOST_SKEW).find(|&factor| {
            let (space, fixed) = (&self.scop.space, loops[..depth].iter().map(|&it| Affine::from(it)));
            let advances = space.second(wave(factor)) - wave(factor) - 1;
            open.iter().all(|it| it.level > depth || space.implies(&it.set, &advances))
                && self.varies(group, first, &Vec::from_iter(fixed.chain([wave(factor)])))
        }) else {
            return Step::Launch(kernel);
        };
        let counter = self.scop.space.var(Meaning::Counter, |space| space.describe(&wave(factor)));
        let band = [vec![first], self.band(group, depth + 2, &self.open(group, depth + 2))].concat();
        let derived = Some((second, Affine::new([(counter, 1), (first, -factor)], 0)));
        let outer = [&kernel.outer[..], &[counter]].concat();
        Step::Loop { counter, body: vec![Step::Launch(Kernel { outer, band, derived, ..kernel })] }
    }
}
