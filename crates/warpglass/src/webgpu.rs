//! Everything that a WebGPU runner needs for one launch.

use crate::launch::Launch;
use crate::pipeline::{Pipeline, chosen_passes, lowering};
use crate::{Failure, Request, RunResult, Target};
use serde::{Deserialize, Serialize};
use warpglass_spirv::Binding;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StorageBinding {
    pub binding: u32,
    /// A position in the result's buffers.
    pub buffer: usize,
    pub read_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GpuJob {
    /// Has one entry point.
    pub wgsl: String,
    pub grid: [u32; 3],
    /// For binding 0, unless it is empty.
    #[serde(with = "serde_bytes")]
    pub uniforms: Vec<u8>,
    pub storage: Vec<StorageBinding>,
    /// With the buffers as they are before the run.
    pub result: RunResult,
}

pub fn prepare_gpu_job(request: &Request) -> Result<GpuJob, Failure> {
    let (passes, mut launch) = (chosen_passes(request, &[])?, Launch::required(request)?);
    let mut pipeline = Pipeline::new(request)?;
    pipeline.focus(Some(&mut launch))?;
    pipeline.apply_all(&[passes, lowering(Target::Wgsl)].concat())?;
    let spirv = pipeline.emit_spirv(Some(&launch))?;
    let (wgsl, layout) = (pipeline.locate(warpglass_spirv::to_wgsl(&spirv))?.text, &spirv.kernels[0]);
    let (mut uniforms, mut storage, mut buffer) = (vec![0; layout.uniform_bytes as usize], Vec::new(), 0);
    for (binding, argument) in layout.parameters.iter().zip(&launch.arguments) {
        match *binding {
            Binding::Uniform { offset } => {
                let bytes = &argument.contents.bytes;
                uniforms[offset as usize..][..bytes.len()].copy_from_slice(bytes);
                continue;
            }
            Binding::Storage { binding, read_only } => storage.push(StorageBinding { binding, buffer, read_only }),
            Binding::Unused => {}
        }
        buffer += 1;
    }
    Ok(GpuJob { wgsl, grid: launch.shape.grid, uniforms, storage, result: launch.untouched_result() })
}
