//! Everything that a WebGPU runner needs for one launch.

use crate::launch::{Launch, Passing};
use crate::pipeline::{Pipeline, check_arch, chosen_passes, lowering};
use crate::{Buffer, Failure, Finding, Request, RunResult, Target};
use serde::{Deserialize, Serialize};
use warpglass_spirv::{Binding, KernelLayout};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Contents {
    /// A position in the result's buffers.
    Argument(usize),
    Variable(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The line of each trap.
    Trap(Vec<u32>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StorageBinding {
    pub binding: u32,
    pub read_only: bool,
    /// In bytes, which make whole words, and at least one.
    pub size: usize,
    /// Each with the byte that it starts at.
    parts: Vec<(usize, Contents)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GpuJob {
    /// Has one entry point.
    pub wgsl: String,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub workgroup_bytes: u32,
    /// For binding 0, unless it is empty.
    #[serde(with = "serde_bytes")]
    pub uniforms: Vec<u8>,
    pub storage: Vec<StorageBinding>,
    /// With the buffers as they are before the run.
    pub result: RunResult,
}

/// A kernel, compiled for launches of one shape.
pub(crate) struct Shader {
    wgsl: String,
    layout: KernelLayout,
    trap_lines: Vec<u32>,
}

impl Shader {
    /// The pipeline's module has one kernel, whose aliases have been merged.
    pub fn new(pipeline: &mut Pipeline<'_>, launch: &Launch) -> Result<Shader, Failure> {
        pipeline.apply_all(&lowering(pipeline.request, Target::Wgsl))?;
        let mut spirv = pipeline.emit_spirv(Some(launch))?;
        let (wgsl, layout) = (pipeline.locate(warpglass_spirv::to_wgsl(&spirv))?.text, spirv.kernels.swap_remove(0));
        let trap_lines =
            layout.trap.iter().flat_map(|trap| &trap.places).map(|&span| pipeline.locator.line(span)).collect();
        Ok(Shader { wgsl, layout, trap_lines })
    }
}

/// For the launch of a kernel. `None` if the request is to run host code.
pub fn prepare_gpu_job(request: &Request) -> Result<Option<GpuJob>, Failure> {
    check_arch(request, Some(Target::Wgsl))?;
    let (passes, launch) = (chosen_passes(request, &[])?, Launch::of_kernel(request)?);
    let Some(mut launch) = launch else { return Ok(None) };
    let mut pipeline = Pipeline::new(request)?;
    pipeline.focus(Some(&mut launch))?;
    pipeline.apply_all(&passes)?;
    pipeline.merge_aliases(Target::Wgsl, Some(&launch));
    let mut job = GpuJob::new(&Shader::new(&mut pipeline, &launch)?, &launch, &mut |_| None);
    job.result.warnings = pipeline.warnings;
    Ok(Some(job))
}

impl StorageBinding {
    /// What it holds before the launch.
    pub fn contents(&self, result: &RunResult) -> Vec<u8> {
        let mut all = vec![0; self.size];
        for (start, contents) in &self.parts {
            let bytes = match contents {
                &Contents::Argument(index) => &result.buffers[index].bytes,
                Contents::Variable(bytes) => bytes,
                Contents::Trap(_) => continue,
            };
            all[*start..][..bytes.len()].copy_from_slice(bytes);
        }
        all
    }

    /// Puts what it holds after the launch into the result.
    pub fn report(&self, all: &[u8], result: &mut RunResult) {
        for (start, contents) in &self.parts {
            match contents {
                &Contents::Argument(index) => {
                    let bytes = &mut result.buffers[index].bytes;
                    let end = start + bytes.len();
                    bytes.copy_from_slice(&all[*start..end]);
                }
                Contents::Variable(_) => {}
                Contents::Trap(lines) => {
                    let number = all.first_chunk().map_or(0, |&word| u32::from_le_bytes(word)) as usize;
                    result.findings.extend(number.checked_sub(1).map(|index| Finding {
                        kind: "trap".to_owned(),
                        line: lines.get(index).copied().unwrap_or(0),
                        message: "a thread traps, and on WebGPU the others go on".to_owned(),
                        other_line: None,
                        count: 1,
                    }));
                }
            }
        }
    }
}

impl GpuJob {
    /// `resident` gives the variables that outlast the launch, which then follow the arguments among the result's buffers.
    pub(crate) fn new(shader: &Shader, launch: &Launch, resident: &mut dyn FnMut(&str) -> Option<Buffer>) -> GpuJob {
        let layout = &shader.layout;
        let mut job = GpuJob {
            wgsl: shader.wgsl.clone(),
            grid: launch.shape.grid,
            block: layout.workgroup_size,
            workgroup_bytes: layout.workgroup_bytes,
            uniforms: vec![0; layout.uniform_bytes as usize],
            storage: Vec::new(),
            result: launch.untouched_result(),
        };
        let mut buffers = 0;
        for (parameter, argument) in layout.parameters.iter().zip(&launch.arguments) {
            match parameter.binding {
                Binding::Uniform { offset, .. } => job.set_uniform(offset, &argument.contents.bytes),
                binding => job.store(binding, argument.contents.bytes.len(), Contents::Argument(buffers)),
            }
            buffers += usize::from(argument.passing == Passing::Buffer);
        }
        for variable in &layout.variables {
            match resident(&variable.name) {
                Some(buffer) => {
                    job.store(variable.binding, buffer.bytes.len(), Contents::Argument(job.result.buffers.len()));
                    job.result.buffers.push(buffer);
                }
                None => {
                    job.store(variable.binding, variable.contents.len(), Contents::Variable(variable.contents.clone()))
                }
            }
        }
        if let Some(trap) = &layout.trap {
            let place = Binding::Storage { binding: trap.binding, read_only: false };
            job.store(place, 4, Contents::Trap(shader.trap_lines.clone()));
        }
        job
    }

    fn set_uniform(&mut self, offset: u32, bytes: &[u8]) {
        self.uniforms[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    fn store(&mut self, place: Binding, size: usize, contents: Contents) {
        let (Binding::Storage { binding, read_only } | Binding::Pooled { binding, read_only, .. }) = place else {
            return;
        };
        let position = self.storage.iter().position(|it| it.binding == binding).unwrap_or_else(|| {
            self.storage.push(StorageBinding { binding, read_only, size: 0, parts: Vec::new() });
            self.storage.len() - 1
        });
        let buffer = &mut self.storage[position];
        let start = buffer.size;
        buffer.size = start + size.next_multiple_of(4).max(4);
        buffer.parts.push((start, contents));
        if let Binding::Pooled { start_at, .. } = place {
            self.set_uniform(start_at, &(start as u32).to_le_bytes());
        }
    }
}
