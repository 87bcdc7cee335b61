//! OpenCL's built-ins, which come with mangled names. IR types have no sign, so that is read from the name.

mod atomics;
mod conversions;
mod geometry;
mod groups;
mod work_items;

pub(super) use groups::{group_function, is_event};
pub(super) use work_items::work_item;

use super::call::Call;
use super::terms::vector;
use super::{floats, integers};
use crate::formula::Term;
use crate::mangling::component;
use warpglass_ir::*;

/// What a mangled parameter is made of, behind any pointer and qualifiers.
struct Parameter<'t> {
    lanes: u64,
    /// The mangled type of a lane, and all that follows it.
    lane: &'t str,
}

impl<'t> Parameter<'t> {
    fn first(mut text: &'t str) -> Parameter<'t> {
        let mut lanes = 1;
        loop {
            text = match text.split_at_checked(1) {
                Some(("P" | "V" | "K" | "r", rest)) => rest,
                Some(("U", rest)) => component(rest).map_or("", |parts| parts.1),
                Some(("D", rest)) if rest.starts_with('v') => {
                    let (count, rest) = rest[1..].split_once('_').unwrap_or_default();
                    lanes = count.parse().unwrap_or(0);
                    rest
                }
                _ => return Parameter { lanes, lane: text },
            };
        }
    }

    fn is_signed(&self) -> bool {
        !self.lane.starts_with(['h', 't', 'j', 'm', 'y'])
    }

    /// Three lanes take the room of four.
    fn bytes(&self) -> Option<u64> {
        let position =
            ["cah", "stD", "ijf", "lmdxy"].iter().position(|it| self.lane.starts_with(|letter| it.contains(letter)))?;
        (1..=16).contains(&self.lanes).then(|| self.lanes.next_power_of_two() << position)
    }
}

/// `mangled` lacks its `_Z`.
pub(super) fn built_in<'a>(mangled: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let (name, parameters) = component(mangled)?;
    let (code, first) = (call.code, Parameter::first(parameters));
    let (is_signed, takes_floats) =
        (first.is_signed(), call.arguments.first().is_some_and(|it| code.is_float_type(it.ty())));
    let relation = |predicate| call.each("n=ff", |[a, b]| floats::truth(call, a.compare(Op::FCmp(predicate), b)));
    let float_function =
        |name, call: &Call<'a>| geometry::function(name, call).or_else(|| floats::gpu_library(name, call));
    match name.split_once('_').unwrap_or((name, "")) {
        ("get", _) => work_item(name, call),
        ("barrier", "") | ("work", "group_barrier") => call.ignore().map(|_| code.barrier()),
        ("work" | "sub" | "intel", rest) if rest.contains("group_") => group_function(name, is_signed, call),
        ("async", _) => groups::copy(name, first.bytes()?, call),
        ("wait", "group_events") => call.ignore().map(|_| code.barrier()),
        ("prefetch", "") => call.ignore(),
        ("mem", "fence") | ("read" | "write", "mem_fence") => {
            call.take::<0>("v=w").map(|_| code.fence(Ordering::SeqCst, "device"))
        }
        ("atomic" | "atom", operation) => atomics::atomic(operation, is_signed, call),
        ("convert", to) => conversions::convert(to, is_signed, call),
        _ if name.starts_with("vload") || name.starts_with("vstore") => conversions::vector_access(name, call),
        ("native" | "half" | "fast", stem) => float_function(stem, &call.approximately()),
        ("select", "") => call.each("t=ttn", |[if_false, if_true, mask]| {
            if call.gives_vector() { mask.signed_lt(0) } else { mask.ne(0) }.select(if_true, if_false)
        }),
        ("bitselect", "") => call.each("t=ttt", |inputs: [_; 3]| {
            let [if_clear, if_set, mask] = inputs.map(Term::to_integer);
            integers::select_bits(mask, if_set, if_clear).recast(call.lane_type())
        }),
        ("any" | "all", "") => {
            let lanes = call.take::<1>("w=i")?[0].lanes().into_iter();
            Some(lanes.reduce(|a, b| if name == "any" { a | b } else { a & b })?.signed_lt(0).resize(Type::I32))
        }
        ("shuffle" | "shuffle2", "") => {
            call.take::<0>(if name == "shuffle" { "*=tn" } else { "*=ttn" })?;
            let (mask, sources) = call.arguments.split_last()?;
            let all = vector(&sources.iter().flat_map(|source| source.lanes()).collect::<Vec<_>>());
            let last = all
                .lane_count()
                .filter(|count| count.is_power_of_two() && sources[0].ty() == sources[sources.len() - 1].ty())?
                - 1;
            Some(vector(
                &mask.lanes().into_iter().map(|index| all.lane(index.resize(Type::I32) & last)).collect::<Vec<_>>(),
            ))
        }
        ("isequal", "") => relation(FloatPredicate::Oeq),
        ("isnotequal", "") => relation(FloatPredicate::Une),
        ("isgreater", "") => relation(FloatPredicate::Ogt),
        ("isgreaterequal", "") => relation(FloatPredicate::Oge),
        ("isless", "") => relation(FloatPredicate::Olt),
        ("islessequal", "") => relation(FloatPredicate::Ole),
        ("islessgreater", "") => relation(FloatPredicate::One),
        ("isordered", "") => relation(FloatPredicate::Ord),
        ("isunordered", "") => relation(FloatPredicate::Uno),
        ("ilogb", "") => floats::exponent(call, i32::MAX),
        ("nan", "") => call.each("f=n", |[_]| code.constant(call.lane_type(), f64::NAN)),
        // These are names in the vendors' libraries, but here they are some program's own.
        ("add" | "sub" | "mul" | "div" | "divide" | "rcp" | "recip" | "saturate", "") => None,
        _ if takes_floats => float_function(name, call),
        ("dot", rest) => {
            // `S_` repeats the first type.
            let second = first.lane.get(1..).map(Parameter::first).filter(|it| !it.lane.starts_with('S'));
            dot(rest, [is_signed, second.map_or(is_signed, |it| it.is_signed())], call)
        }
        _ => integers::library(name, is_signed, call),
    }
}

/// The dot products of integers. The packed forms spell their signs, as in `4x8packed_su_int`.
fn dot<'a>(rest: &str, mut signs: [bool; 2], call: &Call<'a>) -> Option<Term<'a>> {
    let saturates = rest.starts_with("acc_sat");
    let [a, b] = call.take(if saturates { "w=nnw" } else { "w=nn" })?;
    if let Some((_, letters)) = rest.split_once("4x8packed_") {
        signs = [letters.starts_with('s'), letters.get(1..)?.starts_with('s')];
    }
    let inputs = [a, b, if saturates { call.arguments[2] } else { call.word(0) }];
    let is_words =
        inputs.iter().all(|input| input.size_in_bits() == 32 && input.lane_count().is_none_or(|lanes| lanes == 4));
    is_words.then(|| integers::packed_dot(inputs.map(Term::to_integer), 4, signs, saturates))
}

/// `__to_global` and its kin, which give null for a pointer to other memory.
pub(super) fn to_space<'a>(name: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let ([pointer], wanted) = (call.take("p=p")?, call.code.undefined(call.ty).space()?);
    let mut origin = pointer;
    for _ in 0..32 {
        match origin.definition() {
            Some((Op::Gep { .. } | Op::Cast(CastOp::AddrSpaceCast), inputs)) if origin.ty() == pointer.ty() => {
                origin = inputs[0]
            }
            _ => break,
        }
    }
    let is_private = |space: AddressSpace| matches!(space.0, 0 | 5);
    let known =
        origin.space().filter(|_| origin.ty() != pointer.ty() && matches!(name, "global" | "local" | "private"))?;
    let is_there = known == wanted || is_private(known) && is_private(wanted);
    Some(if is_there { pointer.in_space(wanted) } else { call.code.build(|builder| builder.module.zero(call.ty)) })
}
