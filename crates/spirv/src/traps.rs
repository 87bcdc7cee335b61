//! SPIR-V cannot stop a launch. A thread that traps leaves the trap's number in a word that the host reads, and returns.

use crate::reserved::Reserved;
use crate::resources::root_and_index;
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run, remove_unreachable_blocks};

pub static REPORT_TRAPS: Pass = Pass {
    name: "report-traps",
    summary: "Has a thread that traps tell the host, and return",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let first_in = |block| body.insts(block).find(|&inst| module.intrinsic(&body[inst]) == Some(Intrinsic::Trap));
    let traps: Vec<_> = body.blocks().filter_map(first_in).collect();
    for (&trap, number) in traps.iter().zip(1..) {
        let (block, span) = (body.block_of(trap), body[trap].span);
        remarks.applied("reported-trap", span, || {
            "SPIR-V cannot stop a launch, so a thread that traps tells the host and returns, and the others go on"
                .into()
        });
        body.split_block(trap, None);
        let word = Reserved::Trap.address(module, span);
        let mut builder = Builder::at_end(module, body, block, span);
        // The highest number wins, whichever thread comes first.
        let access = Access { ordering: Some(Ordering::Monotonic), ..Access::aligned(Align::dividing(4)) };
        let number = builder.i32(number);
        builder.inst(Op::AtomicRmw(RmwOp::UMax, access), Type::I32, &[word, number]);
        builder.inst(Op::Ret, Type::VOID, &[]);
    }
    !traps.is_empty() && remove_unreachable_blocks(module, body)
}

/// Where each trap is, from number 1 on. One that has proved unreachable is nowhere.
pub fn places(module: &Module, body: &Body) -> Vec<Span> {
    let mut places = Vec::new();
    for data in body.all_insts().map(|inst| &body[inst]).filter(|data| matches!(data.op, Op::AtomicRmw(..))) {
        let is_report = Reserved::of(module, root_and_index(body, data.operands[0]).0) == Some(Reserved::Trap);
        if let Some(number) = module.as_int(data.operands[1]).filter(|_| is_report) {
            places.resize(places.len().max(number as usize), Span::NONE);
            places[number as usize - 1] = data.span;
        }
    }
    places
}
