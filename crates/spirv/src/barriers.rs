//! Barriers where WGSL can prove that all threads come.

use crate::resources::{Resources, root_and_index};
use warpglass_analysis::Uniformity;
use warpglass_gpu::{Pointers, uniform_barriers};
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub static UNIFORM_BARRIERS: Pass = Pass {
    name: "uniform-barriers",
    summary: "Takes all threads to each barrier, as WebGPU demands",
    run: Run::Function(|module, id, body, remarks| {
        uniform_barriers(module, id, body, remarks, Pointers::Logical, wgsl_uniformity)
    }),
};

/// Beyond what truly varies, WGSL trusts no load but one from a read-only buffer.
fn wgsl_uniformity(module: &Module, body: &Body) -> Uniformity {
    let resources = Resources::new(module, body);
    Uniformity::of_kernel(module, body, |inst| {
        matches!(body[inst].op, Op::Load(_)) && {
            let root = root_and_index(body, body[inst].operands[0]).0;
            !matches!(root.kind(), ValueKind::Param(_)) || resources.of_root(root).is_none_or(|it| it.is_written)
        }
    })
}
