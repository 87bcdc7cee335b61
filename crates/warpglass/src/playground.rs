//! What the project's own page and benchmark ask for. Unlike the rest of this crate, it may change in any release.

pub use crate::agreement::{Agreement, Difference, agreement};
pub use crate::analyses::{AccessFacts, BlockFacts, FunctionFacts, InductionFacts, LoopFacts, ValueFacts, analyze};
pub use crate::check_passes::{CheckedRun, check_passes};
pub use crate::debug::{
    AccessPicture, Debugger, MemoryWindow, Move, Notation, ObjectInfo, Probe, Reach, RegisterRow, Scene, Shown, Slot,
    Spot,
};
pub use crate::explore::{
    Cell, Change, Exploration, Form, Graph, NestPicture, Node, Question, Stage, Tally, Usage, answer, explore,
};
pub use crate::help::{help, vocabulary};
pub use crate::language::language_of;
pub use crate::launch::{FieldProblem, initial_buffers};
pub use crate::lesson::{Demo, Lesson, Outcome, Part, draft_lesson, judge, read_lesson};
pub use crate::run::{Progress, Run};
pub use crate::signature::{KernelInfo, ParameterInfo};
pub use crate::suggestion::{Suggestion, suggest_launch};
pub use crate::symbols::{Symbol, symbol_at};
pub use crate::view::{Chart, Debugging, Heat, Mode, Overlay, Pane, Second, View};
pub use crate::webgpu::{GpuJob, StorageBinding, prepare_gpu_job};

/// The passes that a request can name, each with its summary.
pub fn passes() -> impl Iterator<Item = (&'static str, &'static str)> {
    crate::pipeline::named_passes().map(|pass| (pass.name, pass.summary))
}

/// Of a list as links hold it, where a name in brackets is switched off.
pub fn enabled_passes(passes: Option<&str>) -> Vec<String> {
    passes
        .unwrap_or("O2")
        .split(',')
        .map(str::trim)
        .filter(|name| !name.starts_with('(') && !name.is_empty())
        .map(str::to_owned)
        .collect()
}

/// An element as the nearest double, which is quicker to get than its exact value.
pub fn approximate(buffer: &crate::Buffer, index: usize) -> f64 {
    buffer.element_type.approximate(&buffer.bytes[index * buffer.element_type.size()..])
}
