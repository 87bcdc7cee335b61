//! Writes down what each function cannot do, callees first, so that other passes need not fear its calls.

use crate::{Pass, Remarks, Run};
use warpglass_analysis::effects::Behaviour;
use warpglass_analysis::{Aliasing, Loop, ObjectKind, callees_first};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

pub static FUNCTION_ATTRS: Pass = Pass {
    name: "function-attrs",
    summary: "Marks functions and parameters with the effects that they cannot have",
    run: Run::Module(|module, remarks| {
        Ok(callees_first(module).into_iter().filter(|&id| annotate(module, id, remarks)).count() > 0)
    }),
};

const OLD_MEMORY_ATTRIBUTES: [&str; 6] =
    ["readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly"];

/// What a call to the function may do, and the first instruction that makes it convergent.
fn summarise(module: &Module, id: GlobalId, body: &Body) -> (Behaviour, Option<Inst>) {
    let (flow, aliasing) = (body.flow(), Aliasing::of(id, body));
    let (mut total, mut convergent) = (Behaviour::default(), None);
    for inst in flow.cfg.order().iter().flat_map(|&block| body.insts(block)) {
        let (data, may) = (&body[inst], Behaviour::of(module, &body[inst]));
        convergent = convergent.or(may.is_convergent.then_some(inst));
        total.synchronises |= may.synchronises;
        total.unwinds |= may.unwinds;
        total.never_returns |= may.never_returns;
        if !may.touches_memory() {
            continue;
        }
        if total.reads && total.writes && total.reaches_further {
            continue;
        }
        let pointers = data.op.memory_access().map_or(module.arguments(data), |it| &data.operands[it.0..=it.0]);
        let is_pointer =
            |&&it: &&Value| module.types.address_space(module.types.scalar(module.type_of(body, it))).is_some();
        let kinds = pointers
            .iter()
            .filter(is_pointer)
            .map(|&it| aliasing.object(aliasing.address(module, body, it).family).kind);
        let further = (may.reaches_further || may.synchronises).then_some(ObjectKind::Unknown);
        for kind in kinds.chain(further).filter(|&kind| kind != ObjectKind::Slot) {
            total.reads |= may.reads || may.synchronises;
            total.writes |= may.changes_memory();
            total.reaches_further |= !matches!(kind, ObjectKind::Parameter | ObjectKind::OwnParameter);
        }
    }
    let ends = |&header: &Block| Loop::new(&flow, header).is_some_and(|it| it.is_finite(module, id, body));
    let headers = flow.loops().headers();
    total.never_returns |= flow.loops().irreducible_edge.is_some()
        || !headers.is_empty() && (total.synchronises || !headers.iter().all(ends));
    body.forget::<Aliasing>();
    (total, convergent)
}

/// For each parameter, whether something is stored through it, and whether it goes anywhere but into accesses.
fn parameter_uses(module: &Module, body: &Body) -> Vec<[bool; 2]> {
    let derives = |op: Op| matches!(op, Op::Gep { .. } | Op::Phi | Op::Select | Op::Cast(CastOp::AddrSpaceCast));
    let (mut of_params, mut of_insts) = (vec![[false; 2]; body.params.len()], SecondaryMap::<Inst, [bool; 2]>::new());
    let mut work = Vec::new();
    let is_arithmetic = |op: Op| matches!(op, Op::Binary(_) | Op::Br | Op::CondBr);
    for (_, data) in body.unordered().filter(|(_, it)| !derives(it.op) && !it.op.is_debug() && !is_arithmetic(it.op)) {
        for (index, &operand) in data
            .operands
            .iter()
            .enumerate()
            .filter(|it| module.types.address_space(module.types.scalar(module.type_of(body, *it.1))).is_some())
        {
            let is_accessed = data.op.memory_access().is_some_and(|it| it.0 == index && !it.1.volatile);
            let is_read = is_accessed && matches!(data.op, Op::Load(_));
            work.extend([(operand, 0, !is_read), (operand, 1, !is_accessed)].into_iter().filter(|it| it.2));
        }
    }
    while let Some((pointer, kind, _)) = work.pop() {
        match pointer.kind() {
            ValueKind::Param(index) => of_params[index][kind] = true,
            ValueKind::Inst(inst) if derives(body[inst].op) && !std::mem::replace(&mut of_insts[inst][kind], true) => {
                work.extend(body[inst].operands.iter().map(|&source| (source, kind, true)));
            }
            _ => {}
        }
    }
    of_params
}

fn annotate(module: &mut Module, id: GlobalId, remarks: &mut Remarks) -> bool {
    let (global, has) = (&module[id], |key: &str| module.function_attribute(id, key).is_some());
    let Some((function, body)) = global.function().zip(global.body()) else { return false };
    if !matches!(global.linkage, Linkage::External | Linkage::Internal | Linkage::Private) || has("naked") {
        remarks.missed("not-inferred", global.span, || {
            format!("nothing is inferred for `{}`: the linker may pick another definition", describe_global(module, id))
        });
        return false;
    }
    let ((may, convergent), mut attributes) = (summarise(module, id, body), function.attributes.clone());
    let on_any_param = |key: &str| (0..body.params.len()).any(|index| module.param_attribute(id, index, key).is_some());
    let access = [["none", "write"], ["read", "readwrite"]][usize::from(may.reads)][usize::from(may.writes)];
    let memory = match (access, may.reaches_further) {
        _ if has("memory") || OLD_MEMORY_ATTRIBUTES.into_iter().any(has) || on_any_param("writable") => None,
        ("readwrite", true) => None,
        ("none", _) | (_, true) => Some(access.to_owned()),
        _ => Some(format!("argmem: {access}")),
    };
    let flags =
        [("nosync", may.synchronises), ("nounwind", may.unwinds), ("willreturn", may.never_returns || has("noreturn"))];
    let flags: Vec<_> = flags.into_iter().filter(|&(key, may)| !may && !has(key)).map(|flag| flag.0).collect();
    let stays_convergent = convergent.filter(|_| has("convergent"));
    if let Some(who) = stays_convergent.map(|inst| remarks.cite(module, &body[inst])) {
        remarks.missed("convergent", module[id].span, || format!("it stays `convergent` because of {who}"));
    }
    let dropped: &[&str] = if has("convergent") && convergent.is_none() { &["convergent"] } else { &[] };
    let pointers: Vec<_> = (parameter_uses(module, body).into_iter().enumerate())
        .filter(|entry| module.types.address_space(body.params[entry.0].ty).is_some())
        .collect();

    let mut added: Vec<_> = flags.iter().map(|&key| (key, AttrValue::Flag)).collect();
    added.extend(memory.iter().map(|text| ("memory", AttrValue::Arguments(module.symbols.intern(text)))));
    if !added.is_empty() || !dropped.is_empty() {
        attributes.function = module.edit_attributes(attributes.function, dropped, &added);
        remarks.add(crate::RemarkKind::Analysis, "inferred", module[id].span, || {
            let words =
                flags.iter().map(|key| format!("`{key}`")).chain(memory.map(|text| format!("`memory({text})`")));
            let words: Vec<_> = words.chain(dropped.iter().map(|key| format!("not `{key}`"))).collect();
            format!("`{}` is {}", describe_global(module, id), words.join(", "))
        });
    }
    for (index, [is_written, is_captured]) in pointers {
        let lacks = |keys: &[&str]| keys.iter().all(|key| module.attribute(attributes.param(index), key).is_none());
        let is_read_only =
            !is_written && lacks(&["readonly", "readnone", "writeonly", "writable", "inalloca", "initializes"]);
        let is_kept = !is_captured && lacks(&["captures", "nocapture"]);
        let nowhere = AttrValue::Arguments(module.symbols.intern("none"));
        let added = [is_read_only.then_some(("readonly", AttrValue::Flag)), is_kept.then_some(("captures", nowhere))];
        if is_read_only || is_kept {
            attributes.params.resize(attributes.params.len().max(index + 1), AttrSet::EMPTY);
            let added: Vec<_> = added.into_iter().flatten().collect();
            attributes.params[index] = module.edit_attributes(attributes.params[index], &[], &added);
        }
    }
    module[id].function_mut().is_some_and(|it| std::mem::replace(&mut it.attributes, attributes) != it.attributes)
}
