//! Lanes that wait for others of their warp.

use super::control::Ready;
use super::data::Work;
use super::program::*;
use crate::definedness::{JUNK, SAMPLES, Shadow};
use crate::engine::{MOST_LANES, lanes_where, take_alike};
use crate::{Finding, FindingKind, lanes};

pub struct Gathering {
    live: u64,
    waiting: u64,
    /// For each waiting lane, its step and its member mask.
    places: Vec<(usize, u64)>,
}

fn collective(program: &Program, step: usize) -> Option<&Collective> {
    if let Action::Collective(collective) = &program.steps[step].action { Some(collective) } else { None }
}

impl Gathering {
    pub fn new(live: u64) -> Gathering {
        Gathering { live, waiting: 0, places: Vec::new() }
    }

    /// A lane that waits, and its step.
    pub fn first(&self) -> Option<(usize, usize)> {
        lanes(self.waiting).next().map(|lane| (lane, self.places[lane].0))
    }

    pub fn exit(&mut self, mask: u64) {
        self.live &= !mask;
    }

    pub fn join(&mut self, work: &mut Work<'_>, collective: &Collective, mask: u64) -> Result<(), Finding> {
        self.places.resize(MOST_LANES, (0, 0));
        work.require_defined(collective.members, mask, "takes a member mask from");
        for lane in lanes(mask) {
            self.places[lane] = (work.site as usize, work.rows.get(collective.members, lane));
            if self.places[lane].1 >> lane & 1 == 0 {
                return Err(work.context.finding(FindingKind::Trap, work.site, lane, "is not in its own member mask"));
            }
        }
        self.waiting |= mask;
        Ok(())
    }

    /// Does each collective step whose members have all come or exited.
    pub fn release(&mut self, work: &mut Work<'_>, program: &Program, ready: &mut Ready) {
        let mut undecided = self.waiting;
        let meeting = |lane: usize| {
            (self.places[lane].1 & self.live, collective(program, self.places[lane].0).map(|it| &it.kind))
        };
        while let Some(((members, _), mut present)) = take_alike(&mut undecided, meeting) {
            if present == members {
                self.exchange(work, program, members);
                self.waiting &= !members;
                while let Some((step, alike)) = take_alike(&mut present, |lane| self.places[lane].0) {
                    ready.add(program, step + 1, alike);
                }
            }
        }
    }

    fn exchange(&self, work: &mut Work<'_>, program: &Program, members: u64) {
        let steps = lanes(members).filter_map(|lane| Some((lane, collective(program, self.places[lane].0)?)));
        let (mut values, mut shadows) = ([0; MOST_LANES], [Shadow::DEFINED; MOST_LANES]);
        steps.clone().for_each(|(lane, step)| (values[lane], shadows[lane]) = work.rows.with_shadow(step.value, lane));
        let sampled = |sample| std::array::from_fn(|lane| shadows[lane].sample(sample, values[lane], 0));
        let is_any_undefined = lanes_where(members, |lane| shadows[lane].bits != 0) != 0;
        let samples: Vec<[u64; MOST_LANES]> = (0..SAMPLES).filter(|_| is_any_undefined).map(sampled).collect();
        let merged = shadows.into_iter().fold(Shadow::DEFINED, Shadow::or);
        for (lane, step) in steps {
            let Some(exchange) = &step.exchange else {
                return work.context.order.meet_lanes(work.context.place.first_thread, members);
            };
            let [(first, doubt), (second, other_doubt)] = step.controls.map(|slot| work.rows.with_shadow(slot, lane));
            let results = |values: &[u64]| exchange(values, members, lane, [first, second]);
            let actual = results(&values);
            for (at, output) in step.outputs.into_iter().enumerate() {
                let shadow = match actual {
                    None => Shadow::UNSET,
                    Some(_) if doubt.or(other_doubt).bits != 0 => doubt.or(other_doubt).with_bits(u64::MAX),
                    Some(actual) => {
                        let differing =
                            samples.iter().filter_map(|values| results(values)).map(|it| it[at] ^ actual[at]);
                        merged.with_bits(differing.fold(0, |all, bits| all | bits))
                    }
                };
                work.rows.set(output, lane, (actual.map_or(JUNK, |results| results[at]), shadow));
            }
        }
    }
}
