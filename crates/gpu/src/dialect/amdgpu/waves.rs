//! A wave's operations, which are among the lanes that are active. A wave has rows of four banks of four lanes.

use crate::dialect::call::Call;
use crate::dialect::warps::Combination;
use crate::formula::Term;
use warpglass_ir::Intrinsic::*;
use warpglass_ir::*;

pub(super) fn intrinsic<'a>(parts: &[&str], call: &Call<'a>) -> Option<Term<'a>> {
    let (code, last_lane) = (call.code, call.place.warp_width - 1);
    // The arguments, of which the first has the result's type and can be moved between lanes.
    let moving = |form: &str| {
        call.take::<0>(form)?;
        Some(&call.arguments).filter(|all| all[0].ty() == call.ty && matches!(all[0].size_in_bits(), 1..=1024))
    };
    let ballot = |vote: Term<'a>| Some(code.active_lanes().ballot(vote).resize(call.lane_type()));
    match *parts {
        ["wavefrontsize"] => call.take::<0>("w=").map(|_| call.word(last_lane + 1)),
        ["wave", "id"] => call.take::<0>("w=").map(|_| code.thread_in_block() >> last_lane.count_ones()),
        ["wave", "barrier"] => call.take::<0>("v=").map(|_| code.active_lanes().sync()),
        ["ballot", _] => ballot(call.take::<1>("n=b")?[0]),
        ["inverse", "ballot", ..] => call.each("b=n", |[mask]| (mask >> code.lane_id()).resize(Type::I1)),
        [name @ ("icmp" | "fcmp"), ..] => {
            let [a, b, predicate] = call.take(if name == "icmp" { "n=**w" } else { "n=ffw" })?;
            let is_fit = a.ty() == b.ty() && a.width() > 0 && code.is_float_type(a.ty()) == (name == "fcmp");
            let names = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true";
            let op = match predicate.as_constant().filter(|_| is_fit)? as usize {
                number if name == "fcmp" => Op::FCmp(names.split(' ').nth(number)?.parse().ok()?),
                number => Op::ICmp(
                    "eq ne ugt uge ult ule sgt sge slt sle".split(' ').nth(number.checked_sub(32)?)?.parse().ok()?,
                ),
            };
            ballot(a.compare(op, b))
        }
        ["mbcnt", half @ ("lo" | "hi")] => {
            let [bits, sum] = call.take("w=ww")?;
            Some(
                (code.lane_mask("lt", Type::I64)?.part(Type::I32, u32::from(half == "hi")) & bits).call(CtPop, &[])
                    + sum,
            )
        }
        ["readlane", ..] | ["wave", "shuffle", ..] => {
            moving("*=*w").map(|all| code.active_lanes().shuffle(all[0], all[1] & last_lane))
        }
        ["readfirstlane", ..] => moving("*=*").map(|all| {
            let lanes = code.active_lanes();
            lanes.shuffle(all[0], lanes.first())
        }),
        ["writelane", ..] => moving("*=*w*")
            .filter(|all| all[2].ty() == call.ty)
            .map(|all| code.lane_id().eq(all[1] & last_lane).select(all[0], all[2])),
        ["wave", "reduce", name, ..] => {
            let [value, _] = call.take("e=tw").filter(|it| it[0].ty() == call.ty)?;
            let how = Combination::named(name.trim_start_matches(['u', 'f']), value, !name.starts_with('u'))?;
            Some(code.active_lanes().reduce(how, value))
        }
        ["ds", "bpermute"] => {
            call.each("w=ww", |[address, value]| fetch(value, address >> 2 & last_lane, value.like(0)))
        }
        // Of the lanes that send to this one, the highest wins.
        ["ds", "permute"] => call.each("w=ww", |[address, value]| {
            let (members, lane) = (code.active_lanes(), code.lane_id());
            let senders = (0..last_lane.count_ones()).fold(members.0, |senders, bit| {
                let set = members.ballot(address.has_bit(bit + 2));
                senders & lane.has_bit(bit).select(set, !set)
            });
            let sender = (senders | 1).call(Ctlz, &[]).resize(Type::I32) ^ 63;
            members.shuffle(value, sender).unless(senders.eq(0), 0)
        }),
        ["ds", "swizzle"] => {
            let ([value, rule], lane) = (call.take("w=ww")?, code.lane_id());
            let source = match rule.as_constant()? {
                rule @ 0x8000..0xc000 => in_groups(lane, 2, rule),
                rule @ ..0x8000 => (lane & (rule | 32) | rule >> 5 & 31) ^ (rule >> 10),
                _ => return None,
            };
            Some(fetch(value, source, value.like(0)))
        }
        ["update", "dpp", ..] => moving("*=**wwwb")
            .filter(|all| all[1].ty() == call.ty)
            .and_then(|all| data_parallel(all[0], &all[1..], last_lane)),
        ["mov", "dpp", ..] => data_parallel(code.undefined(call.ty), moving("*=*wwwb")?, last_lane),
        ["mov", "dpp8", ..] => {
            let all = moving("*=*w")?;
            Some(fetch(all[0], in_groups(code.lane_id(), 3, all[1].as_constant()?), zero(all[0])))
        }
        ["permlane64", ..] => {
            moving("*=*").map(|all| code.active_lanes().shuffle(all[0], code.lane_id() ^ (last_lane & 32)))
        }
        [name @ ("permlane16" | "permlanex16"), ref rest @ ..] if !rest.contains(&"swap") => {
            let (is_variable, lane) = (rest.contains(&"var"), code.lane_id());
            let all = moving(if is_variable { "*=**wbb" } else { "*=**wwbb" }).filter(|all| all[1].ty() == call.ty)?;
            let selector =
                if is_variable { all[2] } else { lane.has_bit(3).select(all[3], all[2]) >> ((lane & 7) << 2) };
            let source = (lane & !15 ^ if name == "permlane16" { 0 } else { 16 }) | selector & 15;
            let [reads_inactive, gives_zero] = [2, 1].map(|back| all[all.len() - back]);
            let otherwise = gives_zero.select(zero(all[0]), all[0]);
            Some(fetch(all[1], source, reads_inactive.select(code.undefined(call.ty), otherwise)))
        }
        _ => None,
    }
}

fn zero(model: Term<'_>) -> Term<'_> {
    model.code.build(|builder| builder.module.zero(builder.type_of(model.value)))
}

/// Another lane's value, if that lane is active.
fn fetch<'a>(value: Term<'a>, lane: Term<'a>, otherwise: Term<'a>) -> Term<'a> {
    let members = value.code.active_lanes();
    members.contains(lane).select(members.shuffle(value, lane), otherwise)
}

/// Each lane of a group of `1 << bits` has a field in `choices`, which names a lane of the group.
fn in_groups(lane: Term<'_>, bits: u32, choices: u64) -> Term<'_> {
    let last = (1u32 << bits) - 1;
    lane & !last | lane.like(choices) >> ((lane & last) * bits) & last
}

/// DPP. The arguments are the value, the pattern, the masks of rows and of banks, and whether a missing source is zero.
fn data_parallel<'a>(old: Term<'a>, arguments: &[Term<'a>], last_lane: u32) -> Option<Term<'a>> {
    let [pattern, rows, banks] =
        [arguments[1].as_constant()?, arguments[2].as_constant()?, arguments[3].as_constant()?];
    let (lane, by) = (old.code.lane_id(), pattern & 15);
    let (row, column) = (lane & !15, lane & 15);
    let (source, exists) = match pattern {
        ..=0xff => (in_groups(lane, 2, pattern), None),
        0x101..=0x10f => (lane + by, Some(column.lt(16 - by))),
        0x111..=0x11f => (lane - by, Some(column.ge(by))),
        0x121..=0x12f => (row | (lane - by) & 15, None),
        0x130 => (lane + 1, Some(lane.ne(last_lane))),
        0x134 => (lane + 1, None),
        0x138 => (lane - 1, Some(lane.ne(0))),
        0x13c => (lane - 1, None),
        0x140 => (lane ^ 15, None),
        0x141 => (lane ^ 7, None),
        0x142 => (row - 1, Some(lane.ge(16))),
        0x143 => (lane.like(31), Some(lane.ge(32))),
        0x150..=0x15f => (row | by, None),
        0x160..=0x16f => (lane ^ by, None),
        _ => return None,
    };
    let missing = if arguments[4].as_constant()? == 1 { zero(old) } else { old };
    let fetched = fetch(arguments[0], source & last_lane, missing);
    let value = exists.map_or(fetched, |exists| exists.select(fetched, missing));
    let enabled: u64 = (0..64).map(|lane| (rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1) << lane).sum();
    let is_enabled = || (old.code.constant(Type::I64, enabled) >> lane).resize(Type::I1);
    Some(if enabled == u64::MAX { value } else { is_enabled().select(value, old) })
}

/// OCKL's functions, without their type suffix.
pub(super) fn library<'a>(name: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    let code = call.code;
    match name.split_once('_').unwrap_or((name, "")) {
        ("lane", "") => call.take::<0>("w=").map(|_| code.lane_id()),
        ("activelane", "") => {
            call.take::<0>("w=")?;
            Some((code.active_lanes().0 & code.lane_mask("lt", Type::I64)?).call(CtPop, &[]).resize(Type::I32))
        }
        ("wfany", "") => call.each("w=w", |[vote]| code.active_lanes().any(vote.ne(0)).resize(Type::I32)),
        ("wfall", "") => call.each("w=w", |[vote]| code.active_lanes().all(vote.ne(0)).resize(Type::I32)),
        ("wfsame", "") => call.each("w=w", |[vote]| {
            let members = code.active_lanes();
            (members.all(vote.ne(0)) | members.all(vote.eq(0))).resize(Type::I32)
        }),
        ("wfbcast", "") => call.each("t=tw", |[value, lane]| code.active_lanes().shuffle(value, lane)),
        ("wfred", operation) => {
            let [value] = call.take("t=t").filter(|_| !call.gives_vector())?;
            Some(code.active_lanes().reduce(Combination::named(operation, value, is_signed)?, value))
        }
        ("wfscan", operation) => {
            let [value, is_inclusive] = call.take("t=tb").filter(|_| !call.gives_vector())?;
            let (how, end) =
                (Combination::named(operation, value, is_signed)?, code.lane_id() + is_inclusive.resize(Type::I32));
            Some(code.active_lanes().fold(how, value, &|lane| lane.lt(end)))
        }
        _ => None,
    }
}
