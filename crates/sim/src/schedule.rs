//! Running a launch.

use crate::*;
use warpglass_ir::{Diagnostic, Result};

/// How many instructions a warp issues before the next gets its turn.
const TURN: u64 = 4096;

pub fn run(kernel: &mut dyn Kernel, launch: Launch, limits: Limits) -> Result<Outcome> {
    let (mut memory, shape) = (Memory::default(), launch.shape);
    let buffer_count = launch.arguments.iter().filter(|argument| matches!(argument, Argument::Buffer { .. })).count();
    let arguments = bind(kernel, launch.arguments, &mut memory)?;
    let shared = kernel.prepare(shape, &arguments, &mut memory)?;
    memory.set_shared_layout(shared);
    for (name, bytes) in launch.globals {
        let contents = memory.find(buffer_count, &name).and_then(|contents| contents.get_mut(..bytes.len()));
        let complaint = || {
            format!(
                "the launch fills {} bytes of `{name}`, but the kernel has no such variable, or a smaller one",
                bytes.len()
            )
        };
        contents.ok_or_else(|| Diagnostic::error("launch", kernel.span(), complaint()))?.copy_from_slice(&bytes);
    }
    let mut context = Context { memory: &mut memory, instructions: 0, vote: false };
    let [width, height, depth] = shape.grid;
    let mut blocks = (0..depth).flat_map(|z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])));
    let finding = blocks.try_for_each(|block_id| run_block(kernel, shape, block_id, limits, &mut context)).err();
    let instructions = context.instructions;
    Ok(Outcome {
        buffers: memory.into_contents().take(buffer_count).collect(),
        instructions,
        findings: finding.into_iter().collect(),
    })
}

/// Each argument's bytes, with buffers put in memory.
fn bind(kernel: &dyn Kernel, arguments: Vec<Argument>, memory: &mut Memory) -> Result<Vec<Vec<u8>>> {
    let parameters = kernel.parameters();
    if parameters.len() != arguments.len() {
        let message = format!(
            "the kernel has {} parameters, but the launch gives {} arguments",
            parameters.len(),
            arguments.len()
        );
        return Err(Diagnostic::error("launch", kernel.span(), message));
    }
    let bind_one = |(argument, parameter): (Argument, Parameter)| {
        let bytes = match argument {
            Argument::Value(bytes) => bytes,
            Argument::Buffer { name, element_size, bytes } => {
                memory.allocate(&name, element_size, bytes).to_le_bytes().to_vec()
            }
        };
        let message =
            || format!("this parameter has {} bytes, but the launch gives it {}", parameter.size, bytes.len());
        if bytes.len() as u64 == parameter.size {
            Ok(bytes)
        } else {
            Err(Diagnostic::error("launch", parameter.span, message()))
        }
    };
    arguments.into_iter().zip(parameters).map(bind_one).collect()
}

fn run_block(
    kernel: &dyn Kernel,
    shape: Shape,
    block_id: [u32; 3],
    limits: Limits,
    context: &mut Context<'_>,
) -> std::result::Result<(), Finding> {
    context.memory.clear_shared();
    let (threads, width) = (shape.threads_per_block(), kernel.warp_width());
    let start = |first_thread: u32| {
        let mask = u64::MAX >> (64 - width.min(threads - first_thread));
        (kernel.start(Place { shape, block_id, first_thread, mask }), Pause::Yield)
    };
    let mut warps: Vec<_> = (0..threads).step_by(width as usize).map(start).collect();
    let limit = limits.per_launch.min(context.instructions + limits.per_block);
    while !warps.is_empty() {
        for (warp, pause) in warps.iter_mut().filter(|entry| entry.1 == Pause::Yield) {
            if context.instructions >= limit {
                let message = format!(
                    "stopped after {} instructions, in block {block_id:?}; is this loop endless?",
                    context.instructions
                );
                return Err(Finding { kind: FindingKind::StepLimit, span: warp.span(), message });
            }
            *pause = warp.run(context, context.instructions + TURN)?;
        }
        // A thread that has exited does not hold up a barrier.
        warps.retain(|entry| entry.1 != Pause::Done);
        if warps.iter().all(|entry| entry.1 != Pause::Yield) {
            context.vote = warps.iter().any(|entry| entry.1 == Pause::Barrier { vote: true });
            warps.iter_mut().for_each(|entry| entry.1 = Pause::Yield);
        }
    }
    Ok(())
}
