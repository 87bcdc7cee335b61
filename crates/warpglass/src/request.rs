//! What a caller asks for.

use serde::{Deserialize, Serialize};

macro_rules! choices {
    ($($(#[$doc:meta])* pub enum $name:ident { $($body:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
        #[serde(rename_all = "lowercase")]
        #[strum(serialize_all = "lowercase")]
        #[non_exhaustive]
        pub enum $name { $($body)* }
    )*};
}

choices! {
    /// What the source is written in. Assembly can only be run.
    pub enum Language {
        #[default]
        Ll,
        Ptx,
        Amdgcn,
        /// With OpenMP.
        C,
        /// And HIP.
        #[serde(rename = "cu", alias = "cuda", alias = "hip")]
        #[strum(to_string = "cu", serialize = "cuda", serialize = "hip")]
        Cuda,
    }

    /// What to compile to.
    pub enum Target { #[default] Ptx, Amdgcn, Spirv, Wgsl }

    /// Which of the simulator's engines runs the kernel. For the last two it is compiled first.
    pub enum Engine { #[default] Ir, Ptx, Amdgcn }
}

impl Language {
    pub(crate) fn is_assembly(self) -> bool {
        matches!(self, Language::Ptx | Language::Amdgcn)
    }
}

/// A source and the options for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Request {
    pub source: String,
    pub language: Language,
    /// Pass names, among which `O0` and `O2` stand for those levels. `None` is `O2` to [`compile`](crate::compile),
    /// and no pass otherwise.
    pub passes: Option<Vec<String>>,
    /// `sm_80` or `sm_90` for PTX, `gfx90a` or `gfx1100` for AMDGCN.
    pub arch: Option<String>,
    /// For AMDGCN, a cap on each thread's vector registers. Less than 16 counts as 16.
    pub max_registers: Option<u32>,
    /// The one kernel to compile or run, by its name in the IR or in the source.
    pub kernel: Option<String>,
    /// A launch file's JSON text.
    pub launch: Option<String>,
    /// Whether to collect remarks.
    pub remarks: bool,
    /// Whether to work out [`Listing::origins`](crate::Listing::origins).
    pub origins: bool,
}

impl Request {
    pub fn new(source: impl Into<String>) -> Request {
        Request { source: source.into(), ..Request::default() }
    }
}
