//! How the page's panes are set, as links and saved work hold it. A field that is missing has its default, and no field
//! may change its name or meaning.

use crate::debug::Spot;
use crate::{Engine, Target};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub mode: Mode,
    pub function: Option<String>,
    /// The stage that changes are shown against, if not the one before.
    pub baseline: Option<usize>,
    pub search: String,
    pub hides_unchanged: bool,
    pub counts: bool,
    pub folds: bool,
    pub overlay: Overlay,
    /// Where the graph has been moved to: x, y, and the scale in percent.
    pub camera: Option<[i32; 3]>,
    /// The kinds that are shown in the margin.
    pub remarks: Vec<String>,
    pub resources: bool,
    /// Whether the output is for `sm_90` or `gfx1100`.
    pub newer_arch: bool,
    pub second: Option<Second>,
    /// Of the source's pane and the passes', in thousandths of all.
    pub widths: Option<[u32; 2]>,
    pub hidden: Vec<Pane>,
    pub presents: bool,
    /// By the names of buffers: how each is drawn, and how many elements make a row.
    pub charts: BTreeMap<String, (Chart, Option<u32>)>,
    pub heat: Heat,
    pub debug: Option<Debugging>,
    /// Its Markdown.
    pub lesson: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Text,
    Changes,
    Graph,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    #[default]
    None,
    Dominators,
    Loops,
    Divergence,
    Liveness,
}

/// Another output, beside the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Second {
    pub target: Target,
    pub newer_arch: bool,
    /// `None` is the first's.
    pub passes: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    #[default]
    Source,
    Passes,
    Output,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chart {
    #[default]
    Table,
    Plot,
    Heat,
    Image,
}

/// The counter that is shown beside the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Heat {
    #[default]
    Issued,
    Divergent,
    Sectors,
    Conflicts,
    Barriers,
    None,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Debugging {
    pub engine: Engine,
    pub spot: Spot,
    /// Lines of the source, and of the code that runs.
    pub breakpoints: [Vec<u32>; 2],
}
