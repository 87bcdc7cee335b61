//! Where a work-item is. A sub-group is a warp.

use crate::dialect::call::Call;
use crate::dialect::terms::vector;
use crate::formula::{Code, Term};
use warpglass_ir::GridQuery::*;
use warpglass_ir::*;

pub(in crate::dialect) fn work_item<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (name, code, width) =
        (name.strip_prefix("get_")?.trim_start_matches("enqueued_"), call.code, call.place.warp_width);
    let global_size = |axis| code.grid(GridDim, axis) * code.grid(BlockDim, axis);
    let global_id = |axis| code.grid(BlockId, axis) * code.grid(BlockDim, axis) + code.grid(ThreadId, axis);
    // Beyond the third axis, ids are 0 and sizes 1.
    let on_axis = |beyond: u32, query: &dyn Fn(Axis) -> Term<'a>| {
        let [chosen] = call.take("n=w")?;
        Some(match chosen.as_constant() {
            Some(chosen) => Axis::ALL.get(chosen as usize).map_or(call.word(beyond), |&axis| query(axis)),
            None => Axis::ALL
                .into_iter()
                .fold(call.word(beyond), |value, axis| value.unless(chosen.eq(axis as u32), query(axis))),
        })
    };
    let value = match name {
        "local_id" => on_axis(0, &|axis| code.grid(ThreadId, axis))?,
        "group_id" => on_axis(0, &|axis| code.grid(BlockId, axis))?,
        "local_size" => on_axis(1, &|axis| code.grid(BlockDim, axis))?,
        "num_groups" => on_axis(1, &|axis| code.grid(GridDim, axis))?,
        "global_size" => on_axis(1, &global_size)?,
        "global_id" => on_axis(0, &global_id)?,
        "global_offset" => on_axis(0, &|_| call.word(0))?,
        _ if call.take::<0>("n=").is_none() => return None,
        "local_linear_id" => code.thread_in_block(),
        "global_linear_id" => {
            code.linear(&|axis| global_id(axis).resize(Type::I64), &|axis| global_size(axis).resize(Type::I64))
        }
        // A launch does not say how many axes it has, so those of size one at the end do not count.
        "work_dim" => call.word(1).unless(global_size(Axis::Y).gt(1), 2).unless(global_size(Axis::Z).gt(1), 3),
        "sub_group_local_id" => code.lane_id(),
        "sub_group_id" => sub_group_id(code, width),
        "sub_group_size" => sub_group_size(code, width),
        "max_sub_group_size" => call.word(width),
        "num_sub_groups" => sub_group_count(code, width),
        _ => {
            let mask = code.lane_mask(name.strip_prefix("sub_group_")?.strip_suffix("_mask")?, Type::I64)?;
            return Some(as_ballot(mask & present_lanes(code, width)));
        }
    };
    Some(value.resize(call.lane_type()))
}

pub(super) fn sub_group_id<'a>(code: &'a Code<'a>, width: u32) -> Term<'a> {
    code.thread_in_block() >> width.ilog2()
}

pub(super) fn sub_group_count<'a>(code: &'a Code<'a>, width: u32) -> Term<'a> {
    (code.block_size() + (width - 1)) >> width.ilog2()
}

/// The last one may be short.
pub(super) fn sub_group_size<'a>(code: &'a Code<'a>, width: u32) -> Term<'a> {
    (code.block_size() - (code.thread_in_block() & !(width - 1))).min(width)
}

pub(super) fn present_lanes<'a>(code: &'a Code<'a>, width: u32) -> Term<'a> {
    code.constant(Type::I64, u64::MAX) >> (code.constant(Type::I32, 64) - sub_group_size(code, width))
}

/// OpenCL's masks are four words.
pub(super) fn as_ballot(mask: Term<'_>) -> Term<'_> {
    let zero = mask.code.constant(Type::I32, 0);
    vector(&[mask.part(Type::I32, 0), mask.part(Type::I32, 1), zero, zero])
}
