//! What the page shows of one compile: the stages, the IR at one of them, and the output. Only what is asked for is made.

mod diff;
mod graph;
mod machine_graph;
mod nests;
mod placement;
mod trim;
mod usage;
mod walk;

pub use diff::Change;
pub use graph::{Graph, Node};
pub use nests::NestPicture;
pub use placement::Cell;
pub use usage::Usage;

use crate::pipeline::{check_arch, named_passes};
use crate::playground::KernelInfo;
use crate::{Failure, Listing, Remark, Request, Target, assembly};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub target: Target,
    /// After how many stages to show the IR. `None` is after the request's passes.
    pub stage: Option<usize>,
    /// To show alone, if the stage has it.
    pub function: Option<String>,
    pub form: Form,
    /// Whether to leave out metadata, attributes and directives.
    pub folds: bool,
    /// Whether to count each stage's instructions.
    pub counts: bool,
    /// Text to count in each stage.
    pub search: String,
    pub resources: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Form {
    #[default]
    Text,
    /// Since another stage, or else the one before.
    Changes(Option<usize>),
    /// Blocks keep the places that they have here.
    Graph(Vec<(String, Cell)>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub summary: String,
    /// Whether the back end runs it, and not the request.
    pub is_lowering: bool,
    /// Whether it works on machine IR, which is then what [`Exploration::ir`] shows.
    pub is_machine: bool,
    /// `None` if an error came first.
    pub changed: Option<bool>,
    /// For whoever has a clock to fill in.
    pub milliseconds: Option<f64>,
}

/// Of the IR at one stage, within the chosen function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub instructions: usize,
    /// Of the text that is searched for.
    pub matches: usize,
}

/// One look at a valid source. A back end's refusal still leaves the stages before it to look at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exploration {
    pub kernels: Vec<KernelInfo>,
    /// Whether the request has a launch that is for one of them.
    pub uses_launch: bool,
    pub stages: Vec<Stage>,
    /// One more than there are stages that were reached, if counts or a search were asked for.
    pub tallies: Vec<Tally>,
    /// The IR after the stage that was asked for, or after the last that succeeded.
    pub ir: Listing,
    /// For each line of `ir`, if that shows changes.
    pub changes: Vec<Change>,
    pub graph: Option<Graph>,
    /// The loop nests that the shown stage has scheduled.
    pub nests: Vec<NestPicture>,
    pub shown_stage: usize,
    /// Those of the shown stage.
    pub functions: Vec<String>,
    pub output: Result<Listing, Failure>,
    pub usage: Vec<Usage>,
    /// For AMDGCN, how many vector registers are live at each line of the output.
    pub pressure: Vec<u32>,
    /// Each with the number of passes that had run when it was made.
    pub remarks: Vec<(usize, Remark)>,
    pub warnings: Vec<crate::Diagnostic>,
    /// The request's, with `O2` spelt out.
    pub chosen_passes: Vec<String>,
    pub known_passes: Vec<String>,
}

/// `finished` hears of each step as it ends, and for a stage of its position too.
///
/// Assembly is only read. A launch that does not fit is ignored, since only SPIR-V has a use for it.
pub fn answer(
    request: &Request,
    question: &Question,
    finished: &mut dyn FnMut(&str, Option<usize>),
) -> Result<Exploration, Failure> {
    let mut exploration = Exploration {
        kernels: Vec::new(),
        uses_launch: false,
        stages: Vec::new(),
        tallies: Vec::new(),
        ir: Listing::default(),
        changes: Vec::new(),
        graph: None,
        nests: Vec::new(),
        shown_stage: 0,
        functions: Vec::new(),
        output: Ok(Listing::default()),
        usage: Vec::new(),
        pressure: Vec::new(),
        remarks: Vec::new(),
        warnings: Vec::new(),
        chosen_passes: Vec::new(),
        known_passes: named_passes().map(|pass| pass.name.to_owned()).collect(),
    };
    if request.language.is_assembly() {
        return Ok(Exploration { kernels: assembly::check(request)?, ..exploration });
    }
    check_arch(request, Some(question.target))?;
    walk::walk(request, question, &mut exploration, finished)?;
    Ok(exploration)
}

/// The text after `stage` passes; without one, after those of the request.
pub fn explore(
    request: &Request,
    target: Target,
    stage: Option<usize>,
    finished: &mut dyn FnMut(&str),
) -> Result<Exploration, Failure> {
    answer(request, &Question { target, stage, ..Question::default() }, &mut |name, _| finished(name))
}
