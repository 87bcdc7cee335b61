//! A host program's launches as jobs for WebGPU. Device memory stays with the program, and travels with each job.

use crate::launch::{Argument, Launch, Passing};
use crate::pipeline::Pipeline;
use crate::webgpu::{GpuJob, Shader};
use crate::{Buffer, ElementType, Failure, RunResult};
use std::collections::BTreeMap;
use warpglass_analysis::reached_globals;
use warpglass_ir::{Diagnostic, GlobalId, Module};
use warpglass_sim::host::{Host, KernelCall};
use warpglass_sim::{self as sim, ParameterKind};

/// All that a shader depends on: the kernel, its block, its shared bytes, and for each pointer the first parameter with
/// the same buffer, and its own offset there.
type Variant = (GlobalId, [u32; 3], u32, Vec<Option<(usize, u64)>>);

#[derive(Default)]
pub(crate) struct GpuLaunches {
    /// `None` for those that WebGPU cannot run.
    shaders: BTreeMap<Variant, Option<Shader>>,
    /// Where the buffers of the job under way came from.
    sources: Vec<u64>,
    pub milliseconds: Option<f64>,
}

fn argument(passing: Passing, bytes: &[u8]) -> Argument {
    Argument { passing, contents: Buffer { name: String::new(), element_type: ElementType::U8, bytes: bytes.to_vec() } }
}

fn launch_of(call: &KernelCall, arguments: Vec<Argument>) -> Launch {
    Launch { kernel: None, function: None, shape: call.shape, arguments, globals: Vec::new() }
}

/// Each shader makes up its own addresses, so those that one leaves in a variable would mislead the next.
fn refuse_lasting_addresses(module: &Module, kernel: GlobalId) -> warpglass_ir::Result<()> {
    let may_change = |id: GlobalId| module[id].variable().is_some_and(|variable| variable.externally_initialized);
    match reached_globals(module, [kernel]).into_iter().find(|&id| may_change(id) && module.holds_addresses(id)) {
        Some(id) => Err(Diagnostic::unsupported(module[id].span, "on WebGPU, an address that lasts between launches")),
        None => Ok(()),
    }
}

impl GpuLaunches {
    /// `None` leaves the launch to the simulator, which also says what is wrong with a pointer that is not the device's.
    /// The first time that WebGPU cannot run a kernel, the error says why.
    pub fn job(
        &mut self,
        (pipeline, whole): (&mut Pipeline<'_>, &Module),
        host: &Host,
        call: &KernelCall,
    ) -> Result<Option<GpuJob>, Failure> {
        let (mut arguments, mut pointers, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        self.sources.clear();
        for (parameter, bytes) in sim::ir::parameters(whole, call.kernel).iter().zip(&call.arguments) {
            let address = bytes
                .first_chunk()
                .filter(|_| parameter.kind == ParameterKind::Buffer)
                .copied()
                .map(u64::from_le_bytes);
            let block =
                address.map(|address| if address == 0 { Some((0, &[][..])) } else { host.device_memory(address) });
            let (start, contents) = match block {
                Some(None) => return Ok(None),
                block => block.flatten().unzip(),
            };
            starts.push(start);
            let first = starts.iter().position(|&other| other == start).unwrap_or(0);
            pointers.push(address.zip(start).map(|(address, start)| (first, address.wrapping_sub(start))));
            arguments.push(match contents {
                None => argument(Passing::Bytes, bytes),
                Some(_) if first < arguments.len() => argument(Passing::Alias { of: first, offset: 0 }, &[]),
                Some(contents) => {
                    self.sources.extend(start);
                    argument(Passing::Buffer, contents)
                }
            });
        }
        let variant = (call.kernel, call.shape.block, call.shape.dynamic_shared_bytes, pointers);
        if !self.shaders.contains_key(&variant) {
            self.shaders.insert(variant.clone(), None);
            pipeline.locate(refuse_lasting_addresses(whole, call.kernel))?;
            self.shaders.insert(variant.clone(), Some(compile((pipeline, whole), call, &variant.3)?));
        }
        let Some(shader) = &self.shaders[&variant] else { return Ok(None) };
        let mut resident = |name: &str| {
            let (id, address) = host.resident(name)?;
            let (start, contents) = host.device_memory(address).filter(|_| !whole.holds_addresses(id))?;
            self.sources.push(start);
            Some(argument(Passing::Buffer, contents).contents)
        };
        Ok(Some(GpuJob::new(shader, &launch_of(call, arguments), &mut resident)))
    }

    /// Takes back what the job has left in its buffers.
    pub fn complete(&mut self, host: &mut Host, result: &RunResult) {
        self.sources
            .iter()
            .zip(&result.buffers)
            .for_each(|(&start, buffer)| host.set_device_memory(start, &buffer.bytes));
        self.milliseconds =
            result.gpu_milliseconds.map(|time| time + self.milliseconds.unwrap_or(0.0)).or(self.milliseconds);
    }
}

/// The shader gets whole buffers, and adds each pointer's offset itself.
fn compile(
    (pipeline, whole): (&mut Pipeline<'_>, &Module),
    call: &KernelCall,
    pointers: &[Option<(usize, u64)>],
) -> Result<Shader, Failure> {
    // A shader's offsets have no sign.
    if pointers.iter().flatten().any(|pointer| pointer.1 >> 31 != 0) {
        let what = "on WebGPU, a pointer to before the start of its buffer";
        return pipeline.locate(Err(Diagnostic::unsupported(call.span, what)));
    }
    pipeline.module = whole.clone();
    warpglass_gpu::keep_only(&mut pipeline.module, &[call.kernel]);
    let passing = |(index, &pointer): (usize, &Option<(usize, u64)>)| match pointer {
        Some((of, offset)) if (of, offset) != (index, 0) => argument(Passing::Alias { of, offset }, &[]),
        _ => argument(Passing::Bytes, &[]),
    };
    let launch = launch_of(call, pointers.iter().enumerate().map(passing).collect());
    launch.merge_aliases(&mut pipeline.module, call.kernel, &mut Default::default());
    Shader::new(pipeline, &launch)
}
