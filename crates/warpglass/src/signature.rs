//! What a kernel takes.

use serde::{Deserialize, Serialize};
use warpglass_ir::{GlobalId, Module};
use warpglass_sim::{self as sim, ParameterKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterInfo {
    pub name: String,
    pub is_buffer: bool,
    /// In bytes; for a buffer, a pointer's.
    pub size: u64,
    pub is_float: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KernelInfo {
    pub name: String,
    pub source_name: String,
    pub parameters: Vec<ParameterInfo>,
}

impl KernelInfo {
    pub(crate) fn new(name: &str, parameters: Vec<sim::Parameter>) -> KernelInfo {
        let describe = |(index, parameter): (usize, sim::Parameter)| ParameterInfo {
            name: parameter.name.unwrap_or(format!("arg{index}")),
            is_buffer: parameter.kind == ParameterKind::Buffer,
            size: parameter.size,
            is_float: parameter.kind == ParameterKind::Float,
        };
        let parameters = parameters.into_iter().enumerate().map(describe).collect();
        KernelInfo { name: name.to_owned(), source_name: warpglass_gpu::source_name(name).to_owned(), parameters }
    }
}

pub(crate) fn describe(module: &Module, kernel: GlobalId) -> KernelInfo {
    KernelInfo::new(module.name(kernel), sim::ir::parameters(module, kernel))
}
