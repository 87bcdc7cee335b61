//! The account of what was done, and of why it was legal or was not.

use crate::dependence::{Dependence, distance};
use crate::mapping::Mapping;
use crate::model::{ArrayId, Assumption, Home, Loop, Refusal, Scop};
use crate::plan::Plan;
use crate::sets::Var;
use crate::storage::Storage;
use warpglass_ir::*;
use warpglass_opt::{Remark, RemarkKind, Remarks};

fn remark(kind: RemarkKind, id: &'static str, span: Span, message: String) -> Remark {
    Remark { pass: crate::GPU_OFFLOAD.name, id, kind, span, message }
}

/// Such as "`a`, `b` and `c`".
fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut all: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match all.pop() {
        Some(last) if all.is_empty() => last,
        Some(last) => format!("{} and {last}", all.join(", ")),
        None => "nothing".to_owned(),
    }
}

fn by(sizes: impl IntoIterator<Item = i64>) -> String {
    Vec::from_iter(sizes.into_iter().map(|size| size.to_string())).join("x")
}

pub fn on_refusal(module: &Module, body: &Body, header: Block, refusal: &Refusal, remarks: &mut Remarks) {
    let flow = body.flow();
    let latch =
        flow.cfg.predecessors(header).iter().copied().find(|&from| flow.retreats(from, header)).unwrap_or(header);
    let place =
        if refusal.id == "too-complex" { String::new() } else { format!(" on line {}", remarks.line(refusal.span)) };
    let cause = refusal.cause.map(|cause| format!(": it depends on {}", remarks.cite(module, &body[cause])));
    remarks.missed(refusal.id, body[body.terminator(latch)].span, || {
        format!("this loop is not offloaded, since {}{place}{}", refusal.reason, cause.unwrap_or_default())
    });
}

/// For each loop around both ends: a number, `+` or `-` for its sign, or `*`.
fn describe_distance(scop: &Scop<'_>, dependence: &Dependence) -> String {
    let loops = scop.statements[dependence.statements[0]].site.loops.iter().zip(&dependence.moves);
    let each =
        loops.map(|(&counter, &moves)| match scop.space.constant_range(&dependence.set, &distance(scop, counter)) {
            _ if !moves => "0".to_owned(),
            [Some(least), Some(most)] if least == most => least.to_string(),
            [Some(1..), _] => "+".to_owned(),
            [_, Some(..0)] => "-".to_owned(),
            _ => "*".to_owned(),
        });
    format!("({})", Vec::from_iter(each).join(", "))
}

pub fn on_loops(plan: &Plan<'_>, remarks: &mut Remarks) {
    let scop = &plan.scop;
    for &Loop { counter, span } in scop.loops.iter().filter(|_| remarks.are_wanted()).collect::<Vec<_>>() {
        let carries =
            |it: &&Dependence| it.is_carried() && scop.statements[it.statements[0]].site.loops[it.level] == counter;
        let (name, carried) = (scop.space.name(counter), plan.dependences.all.iter().filter(carries));
        // A flow of values through an array says the most.
        let is_variable = |it: &Dependence| matches!(scop.arrays[it.places[0].array].home, Home::Variable(_));
        let Some(worst) = carried.min_by_key(|it| (it.is_reduction, is_variable(it), it.writes != [true, false]))
        else {
            remarks.add(RemarkKind::Analysis, "parallel", span, || format!("the loop over `{name}` is parallel"));
            continue;
        };
        let ([first, second], apart) =
            ([0, 1].map(|end| scop.describe(&worst.places[end])), describe_distance(scop, worst));
        let [first_line, second_line] = [0, 1].map(|end| remarks.line(worst.places[end].span));
        if worst.is_reduction {
            remarks.add(RemarkKind::Analysis, "reduction", span, || {
                format!("the loop over `{name}` is parallel but for a reduction into `{first}` on line {first_line}")
            });
            continue;
        }
        // A statement's write stands for its read of the same element.
        let rereads = scop.statements[worst.statements[1]].reads.iter().any(|read| read.1 == worst.places[1]);
        let verbs = [
            if worst.writes[0] { "writes" } else { "reads" },
            if rereads && worst.writes[0] || !worst.writes[1] { "reads" } else { "writes" },
        ];
        remarks.add(if plan.steps.is_empty() { RemarkKind::Missed } else { RemarkKind::Analysis }, "dependence", span, || {
            format!(
                "the loop over `{name}` is sequential: line {first_line} {} `{first}`, and in a later iteration line \
                 {second_line} {} that as `{second}`, at distance {apart}",
                verbs[0], verbs[1]
            )
        });
    }
}

pub fn on_kernel(mapping: &Mapping<'_>, name: &str, span: Span) -> Vec<Remark> {
    let (scop, kernel, dimensions) = (mapping.scop, mapping.kernel, &mapping.dimensions);
    let names = |counters: &mut dyn Iterator<Item = Var>| listed(counters.map(|it| scop.space.name(it)));
    let mut written: Vec<_> = mapping
        .statements()
        .filter(|it| mapping.storage[it.write.array] == Storage::Device)
        .map(|it| scop.describe(&it.write))
        .collect();
    written.sort_unstable();
    written.dedup();
    let mut text = format!("`{name}` computes {}", listed(written));
    text += &match dimensions.len() {
        0 => " in one thread, so that the data can stay on the device".to_owned(),
        count => format!(
            " with {} along {}, in tiles of {} for blocks of {} threads",
            names(&mut dimensions.iter().map(|it| it.counter)),
            ["x", "x and y", "x, y and z"][count - 1],
            by(dimensions.iter().map(|it| it.tile)),
            by(dimensions.iter().map(|it| it.threads))
        ),
    };
    if !kernel.outer.is_empty() {
        text += &format!("; the host launches it for each {}", names(&mut kernel.outer.iter().copied()));
    }
    let mut all = vec![remark(RemarkKind::Applied, "kernel", span, text)];
    let mut add = |id, span, message| all.push(remark(RemarkKind::Applied, id, span, message));
    if let Some(&wave) = kernel.outer.last().filter(|_| kernel.derived.is_some()) {
        add(
            "skewed",
            span,
            format!("the nest is skewed: iterations with the same `{}` are independent", scop.space.name(wave)),
        );
    }
    if kernel.reduces {
        let how = if mapping.total.is_some() {
            "each block combines its shares in shared memory, and adds them"
        } else {
            "each iteration adds its share"
        };
        add("reduced", span, format!("the reduction is reordered: {how} atomically"));
    }
    for (stage, tile) in mapping.stages.iter().flat_map(|stage| stage.tiles.iter().map(move |tile| (stage, tile))) {
        let when = stage
            .inner
            .map(|(counter, depth)| format!(" for every {depth} iterations of `{}`", scop.space.name(counter)));
        let (array, extents) = (&scop.arrays[tile.corner.array].name, by(tile.extents.iter().copied()));
        add(
            "shared",
            tile.corner.span,
            format!("{extents} elements of `{array}` are copied to shared memory{}", when.unwrap_or_default()),
        );
    }
    for held in &mapping.held {
        add(
            "register",
            held.place.span,
            format!("`{}` stays in a register while the thread's loops run", scop.describe(&held.place)),
        );
    }
    all
}

pub fn on_region(plan: &Plan<'_>, copied_in: &[ArrayId], copied_out: &[ArrayId]) -> Remark {
    let (scop, names) = (&plan.scop, |arrays: &[ArrayId]| listed(arrays.iter().map(|&it| &plan.scop.arrays[it].name)));
    let mut text = format!("offloaded, with {} copied in and {} copied out", names(copied_in), names(copied_out));
    let variables = |storage: Storage| {
        let is_one = |&it: &ArrayId| plan.storage[it] == storage && !scop.is_visible(it);
        Some(Vec::from_iter((0..scop.arrays.len()).filter(is_one))).filter(|all| !all.is_empty()).map(|all| names(&all))
    };
    text.extend(variables(Storage::Private).map(|names| format!("; each thread has its own {names}")));
    text.extend(variables(Storage::Device).map(|names| format!("; the device keeps {names} between kernels")));
    text += "; the original loops run if arrays overlap or sizes are too large";
    for assumption in &scop.assumptions {
        let Assumption::Never(case) = assumption else { continue };
        let sides = case.iter().map(|it| {
            let rising = crate::sets::Affine::new(it.terms().iter().copied().filter(|term| term.1 > 0), 0);
            match rising.as_constant() {
                None => format!("{} >= {}", scop.space.describe(&rising), scop.space.describe(&(rising.clone() - it))),
                Some(_) => format!("{} <= {}", scop.space.describe(&(-it.clone() + it.constant)), it.constant),
            }
        });
        text += &format!(", or if {}", listed(sides));
    }
    remark(RemarkKind::Applied, "offloaded", scop.span(), text)
}
