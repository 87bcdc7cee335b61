//! What a sub-group or a work-group does together.

use super::work_items::{as_ballot, present_lanes, sub_group_count, sub_group_id, sub_group_size};
use crate::dialect::call::Call;
use crate::dialect::terms::pack;
use crate::dialect::warps::{Combination, Lanes};
use crate::formula::Term;
use crate::variables::own_variable;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

pub(in crate::dialect) fn group_function<'a>(name: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    match name.trim_start_matches("intel_").split_once("_group_")? {
        ("work", name) => work_group(name, is_signed, call),
        // The two functions of Intel's that take two values are not the ones of the same name.
        ("sub", _) if name.starts_with("intel_") && call.arguments.len() > 2 => None,
        ("sub", name) => sub_group(name, is_signed, call),
        _ => None,
    }
}

/// All the lanes that there are.
fn whole_warp<'a>(call: &Call<'a>) -> Lanes<'a> {
    Lanes(call.code.constant(Type::I64, u64::MAX >> (64 - call.place.warp_width)))
}

/// Splits such as `scan_inclusive_add`, and gives the first argument, which the logical forms take as 0 or 1.
fn combining<'a, 'n>(name: &'n str, is_signed: bool, call: &Call<'a>) -> Option<(&'n str, Combination<'a>, Term<'a>)> {
    let (shape, operation) = name.rsplit_once('_')?;
    let [value] =
        call.take(if shape.starts_with("clustered") { "t=tw" } else { "t=t" }).filter(|_| !call.gives_vector())?;
    let mut how = Combination::named(operation, value, is_signed)?;
    let Some(shape) = shape.strip_suffix("_logical") else { return Some((shape, how, value)) };
    how.identity = value.like(how.identity.as_constant()? & 1);
    Some((shape, how, value.ne(0).resize(value.ty())))
}

/// The inclusive and the exclusive scan of a whole warp, in steps that double.
fn scans<'a>(call: &Call<'a>, how: Combination<'a>, value: Term<'a>) -> [Term<'a>; 2] {
    let (members, lane) = (whole_warp(call), call.code.lane_id());
    let earlier = |value: Term<'a>, by: u32| members.shuffle(value, (lane - by).unless(lane.lt(by), lane));
    let step = |sum: Term<'a>, by: u32| sum.unless(lane.ge(by), how.apply(earlier(sum, by), sum));
    let inclusive = (0..call.place.warp_width.ilog2()).map(|power| 1 << power).fold(value, step);
    [inclusive, earlier(inclusive, 1).unless(lane.eq(0), how.identity)]
}

fn sub_group<'a>(name: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    let (code, width, lane) = (call.code, call.place.warp_width, call.code.lane_id());
    let is_uniform = ["barrier", "all", "any", "broadcast"].contains(&name)
        || name.starts_with("reduce")
        || name.starts_with("scan");
    let members = || if is_uniform { whole_warp(call) } else { code.active_lanes() };
    let from = |source: &dyn Fn(Term<'a>) -> Term<'a>| {
        call.each("t=tw", |[value, by]| members().shuffle(value, source(by) & (width - 1)))
    };
    let mask = |form| {
        let [words] = call.take(form).filter(|[words]| words.lane_count() == Some(4))?;
        Some(pack(&words.lanes()[..2]).resize(Type::I64) & present_lanes(code, width))
    };
    let count = |relation| Some((mask("w=n")? & code.lane_mask(relation, Type::I64)?).call(CtPop, &[]));
    let word = match name.trim_start_matches("non_uniform_") {
        "barrier" => return call.ignore().map(|_| members().sync()),
        "broadcast" | "shuffle" => return from(&|source| source),
        "shuffle_xor" => return from(&|by| lane ^ by),
        "shuffle_up" => return from(&|by| lane - by),
        "shuffle_down" | "rotate" => return from(&|by| lane + by),
        "clustered_rotate" => {
            return call
                .each("t=tww", |[value, by, size]| members().shuffle(value, lane & -size | (lane + by) & (size - 1)));
        }
        "broadcast_first" => return call.each("t=t", |[value]| members().shuffle(value, members().first())),
        "ballot" => return call.take("n=w").map(|[vote]| as_ballot(members().ballot(vote.ne(0)))),
        "any" => members().any(call.take::<1>("w=w")?[0].ne(0)),
        "all" => members().all(call.take::<1>("w=w")?[0].ne(0)),
        "all_equal" => {
            let [value] = call.take("w=t").filter(|[value]| value.lane_count().is_none())?;
            members().all(value.eq(members().shuffle(value, members().first())))
        }
        "elect" => call.take::<0>("w=").map(|_| members().first().eq(lane))?,
        "inverse_ballot" => Lanes(mask("w=n")?).contains(lane),
        "ballot_bit_extract" => Lanes(mask("w=nw")?).contains(call.arguments[1] & 63),
        "ballot_bit_count" => mask("w=n")?.call(CtPop, &[]),
        "ballot_inclusive_scan" => count("le")?,
        "ballot_exclusive_scan" => count("lt")?,
        "ballot_find_lsb" => Lanes(mask("w=n")?).first(),
        "ballot_find_msb" => mask("w=n")?.call(Ctlz, &[]) ^ 63,
        name => {
            let (shape, how, value) = combining(name, is_signed, call)?;
            return Some(match shape {
                "reduce" if is_uniform => {
                    members().shuffle(scans(call, how, value)[0], sub_group_size(code, width) - 1)
                }
                "scan_inclusive" if is_uniform => scans(call, how, value)[0],
                "scan_exclusive" if is_uniform => scans(call, how, value)[1],
                "reduce" => members().reduce(how, value),
                "scan_inclusive" => members().fold(how, value, &|other| other.le(lane)),
                "scan_exclusive" => members().fold(how, value, &|other| other.lt(lane)),
                "clustered_reduce" => members().fold(how, value, &|other| (other ^ lane).lt(call.arguments[1])),
                _ => return None,
            });
        }
    };
    Some(word.resize(Type::I32))
}

/// Values go from warp to warp through shared memory, which has room for a number of 64 bits from each.
fn work_group<'a>(name: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    let (code, width, plain) = (call.code, call.place.warp_width, Access::default());
    let slot = |index: Term<'a>| {
        let slots =
            code.build(|builder| own_variable(builder, "work_group", AddressSpace::SHARED, 64, ConstKind::Undef));
        slots.plus_bytes(index * 8)
    };
    let access = |value: Term<'a>| Access { align: Some(Align::dividing(u64::from(value.width() / 8) | 4)), ..plain };
    // Those for whom `gives` holds store, and then everyone reads.
    let share = |gives: Term<'a>, index: Term<'a>, value: Term<'a>, read: &dyn Fn() -> Term<'a>| {
        code.when(gives, || slot(index).store(value, access(value)));
        code.barrier();
        let result = read();
        code.barrier();
        result
    };
    if let "any" | "all" = name {
        let [vote] = call.take("w=w")?;
        return Some(code.vote_at_barrier(if name == "any" { "or" } else { "and" }, vote.ne(0))?.resize(Type::I32));
    } else if name == "broadcast" {
        let [value] = call
            .take("t=tqqq".get(..2 + call.arguments.len())?)
            .filter(|_| call.arguments.len() > 1 && !call.gives_vector())?;
        let is_along = |axis: Axis| {
            let wanted = call.arguments.get(1 + axis as usize).map_or(call.word(0), |id| id.resize(Type::I32));
            code.grid(GridQuery::ThreadId, axis).eq(wanted)
        };
        let is_source = is_along(Axis::X) & is_along(Axis::Y) & is_along(Axis::Z);
        return Some(share(is_source, call.word(0), value, &|| slot(call.word(0)).read(call.ty, access(value))));
    }
    let (shape, how, value) = combining(name, is_signed, call)?;
    let ([inclusive, exclusive], warp) = (scans(call, how, value), sub_group_id(code, width));
    let (end, own) = match shape {
        "reduce" => (sub_group_count(code, width), None),
        "scan_inclusive" => (warp, Some(inclusive)),
        "scan_exclusive" => (warp, Some(exclusive)),
        _ => return None,
    };
    let before = share((code.lane_id() + 1).eq(sub_group_size(code, width)), warp, inclusive, &|| {
        let [_, total] = code.repeat("warp", [call.word(0), how.identity], |[index, total]| {
            let total = total.unless(index.lt(end), how.apply(total, slot(index).read(call.ty, access(value))));
            ([index + 1, total], (index + 1).lt(end))
        });
        total
    });
    Some(own.map_or(before, |own| how.apply(before, own)))
}

/// Copies are done by the time that they are waited for, so their events hold nothing.
pub(in crate::dialect) fn is_event(module: &Module, ty: Type) -> bool {
    matches!(module.types[ty], TypeData::Target { name, .. } if &module.symbols[name] == "spirv.Event")
}

/// The work-items share out the elements of an asynchronous copy, and copy them at once. A stride is in global memory.
pub(super) fn copy<'a>(name: &str, bytes: u64, call: &Call<'a>) -> Option<Term<'a>> {
    let (code, is_strided) = (call.code, name == "async_work_group_strided_copy");
    let [to, from, count] = call
        .take(if is_strided { "*=ppqq*" } else { "*=ppq*" })
        .filter(|_| is_strided || name == "async_work_group_copy")?;
    let ty =
        if bytes < 8 { code.integer_type(8 * bytes as u32) } else { code.vector_type(Type::I32, bytes as u32 / 4) };
    let (first, access) = (code.thread_in_block().resize(Type::I64), Access::aligned(Align::dividing(bytes)));
    code.when(first.lt(count), || {
        code.repeat("copy", [first], |[index]| {
            let [to, from] = [to, from].map(|base| {
                let is_spread = is_strided && base.space() != Some(AddressSpace::SHARED);
                base.plus_bytes(if is_spread { index * call.arguments[3] } else { index } * bytes)
            });
            to.store(from.read(ty, access), access);
            let next = index + code.block_size().resize(Type::I64);
            ([next], next.lt(count))
        });
    });
    call.arguments.last().copied()
}
