//! What the project's own page and benchmark ask for. Unlike the rest of this crate, it may change in any release.

pub use crate::analyses::{AccessFacts, BlockFacts, FunctionFacts, InductionFacts, LoopFacts, ValueFacts, analyze};
pub use crate::check_passes::{CheckedRun, check_passes};
pub use crate::explore::{
    Cell, Change, Exploration, Form, Graph, NestPicture, Node, Question, Stage, Tally, Usage, answer, explore,
};
pub use crate::help::{help, vocabulary};
pub use crate::language::language_of;
pub use crate::run::{Progress, Run, WarpState};
pub use crate::signature::{KernelInfo, ParameterInfo};
pub use crate::suggestion::{Suggestion, suggest_launch};
pub use crate::symbols::{Symbol, symbol_at};
pub use crate::view::{Mode, Overlay, Second, View};
pub use crate::webgpu::{GpuJob, StorageBinding, prepare_gpu_job};
pub use warpglass_sim::Register;

/// The passes that a request can name, each with its summary.
pub fn passes() -> impl Iterator<Item = (&'static str, &'static str)> {
    crate::pipeline::named_passes().map(|pass| (pass.name, pass.summary))
}
