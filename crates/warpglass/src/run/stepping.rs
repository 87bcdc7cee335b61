//! What the debugger needs of a run. All but the first two are for one that is in a launch.

use super::{Run, Work};
use crate::executable::Origins;
use crate::{ElementType, Engine, Failure, Finding, Request};
use warpglass_ir::Span;
use warpglass_sim::{self as sim, Limits, Simulation, WarpId};

const NO_LAUNCH: &str = "the debugger has reached a launch";

impl Work<'_> {
    fn launch(&mut self) -> (&mut Simulation, &str, &Origins) {
        match self {
            Work::Kernel(simulation, text, origins) => (simulation, text, origins),
            Work::Program(program) => {
                let (simulation, kernel) = program.running_mut().expect(NO_LAUNCH);
                (simulation, kernel.text(), &kernel.origins)
            }
        }
    }
}

impl<'a> Run<'a> {
    /// On every engine, its instructions have places in a text.
    pub(crate) fn legible(request: &'a Request, engine: Engine) -> Result<Run<'a>, Failure> {
        Run::within(request, engine, Limits::default(), true)
    }

    /// Goes on to the start of a launch, and says whether there is such a one.
    pub(crate) fn reach_launch(&mut self, number: u32) -> bool {
        let Work::Program(program) = &mut self.work else { return number == 0 };
        while program.launches_started <= number {
            if !program.advance(u64::MAX) {
                return false;
            }
        }
        true
    }

    pub(crate) fn launch(&mut self) -> &mut Simulation {
        self.work.launch().0
    }

    pub(crate) fn code(&mut self) -> String {
        self.work.launch().1.to_owned()
    }

    /// The source line of a place in the code.
    pub(crate) fn line(&self, span: Span) -> u32 {
        self.locator.line(self.simulation().expect(NO_LAUNCH).1.of(span))
    }

    pub(crate) fn locate(&self, finding: sim::Finding) -> Finding {
        super::locate(finding, |span| self.line(span))
    }

    pub(crate) fn seek_finding(&mut self, kind: &str, line: u32) -> Option<(WarpId, usize)> {
        let (simulation, _, origins) = self.work.launch();
        simulation.seek_finding(&|it| it.kind.name() == kind && self.locator.line(origins.of(it.span)) == line)
    }

    pub(crate) fn buffer_types(&self) -> Vec<(String, ElementType)> {
        self.result.buffers.iter().map(|buffer| (buffer.name.clone(), buffer.element_type)).collect()
    }
}
