//! Goes through the host's functions, and through the regions of each.

use crate::cleanup::{AFTER, clean, prepare};
use crate::emit::{Emitted, emit, name_clash};
use crate::model::Refusal;
use crate::plan::{Plan, Planner};
use crate::{Options, remarks};
use rustc_hash::FxHashSet;
use std::cell::Cell;
use std::rc::Rc;
use warpglass_analysis::reached_globals;
use warpglass_ir::*;
use warpglass_opt::Remarks;

/// For the integer tests of one module, in rows of constraints.
pub const FUEL: u64 = 40_000_000;
/// In one function.
const MOST_ATTEMPTS: usize = 256;

/// A function in which nothing is offloaded stays as it was.
pub fn offload(module: &mut Module, options: &Options, remarks: &mut Remarks) -> Result<bool> {
    let (fuel, mut changed) = (Rc::new(Cell::new(FUEL)), false);
    for function in host_functions(module) {
        if let Some(clash) = name_clash(module) {
            let name = module.name(clash);
            remarks.missed("name-clash", module[clash].span, || {
                format!("nothing is offloaded, since this is not CUDA's `{name}`")
            });
            break;
        }
        let (untouched, known) = (module[function].clone(), module.globals().len());
        prepare(module, function)?;
        if offload_regions(module, function, options, &fuel, remarks)? {
            forget_attributes(module, function);
            clean(module, function, AFTER)?;
            changed = true;
        } else {
            module[function] = untouched;
            drop_globals_from(module, known);
        }
    }
    Ok(changed)
}

/// Those with loops. Code that threads run is left alone, since copying whole ranges back would race.
pub fn host_functions(module: &Module) -> Vec<GlobalId> {
    let layout = module.types.data_layout();
    let is_device = ["amdgcn", "spir"].iter().any(|prefix| module.triple().starts_with(prefix));
    if is_device || layout.big_endian || [0, 1].iter().any(|&space| layout.pointer_bits(AddressSpace(space)) != 64) {
        return Vec::new();
    }
    let mut functions = module.definitions();
    let mut threaded: Vec<_> = functions.iter().copied().filter(|&id| module.is_kernel(id)).collect();
    for body in functions.iter().filter_map(|&id| module[id].body()) {
        let is_external = |data: &&InstData| module.callee(data).is_some_and(|callee| module[callee].is_declaration());
        let calls = body.all_insts().map(|inst| &body[inst]).filter(is_external);
        threaded
            .extend(calls.flat_map(|data| module.arguments(data)).filter_map(|&argument| module.as_global(argument)));
    }
    let annotated = module.named_metadata("nvvm.annotations").filter_map(|node| match node.fields.first()?.value {
        MdOperand::Const(subject) => module.as_global(subject.into()),
        _ => None,
    });
    let threaded = FxHashSet::from_iter(reached_globals(module, threaded.into_iter().chain(annotated)));
    let is_suitable = |body: &Body| body.has_plain_control_flow() && !body.flow().loops().headers().is_empty();
    functions.retain(|id| !threaded.contains(id) && module[*id].body().is_some_and(is_suitable));
    functions
}

fn drop_globals_from(module: &mut Module, known: usize) {
    let added = module.globals()[known..].to_vec();
    if !added.is_empty() {
        module.retain_globals(|id| !added.contains(&id));
    }
}

/// The blocks that regions may start at, outer ones first.
pub struct Search {
    starts: std::vec::IntoIter<Block>,
    settled: FxHashSet<Block>,
    attempts: usize,
}

impl Search {
    pub fn new(body: &Body) -> Search {
        let flow = body.flow();
        let starts = if flow.loops().irreducible_edge.is_none() { flow.cfg.order().to_vec() } else { Vec::new() };
        Search { starts: starts.into_iter(), settled: FxHashSet::default(), attempts: 0 }
    }

    /// The next region that can be modelled. `refused` hears of the nests on the way that cannot, by their headers.
    pub fn next<'a>(
        &mut self,
        module: &Module,
        planner: &Planner<'a>,
        mut refused: impl FnMut(Block, &Refusal),
    ) -> Option<Plan<'a>> {
        let flow = planner.body.flow();
        while let Some(start) = self.starts.next().filter(|_| self.attempts < MOST_ATTEMPTS) {
            // A loop's own test is no way into a region.
            let leaves = |target| flow.loops().innermost(start).is_some_and(|it| !flow.loops().contains(it, target));
            if self.settled.contains(&start) || planner.body.successors(start).any(leaves) {
                continue;
            }
            let nests = planner.nests(start);
            self.attempts += usize::from(!nests.is_empty());
            match (!nests.is_empty()).then(|| planner.plan_from(module, start)) {
                Some(Ok(plan)) => {
                    self.settled.extend(&plan.scop.region.blocks);
                    return Some(plan);
                }
                // If a branch comes first, each nest has a try of its own later.
                Some(Err(refusal)) => {
                    planner.body.successors(start).filter(|it| nests.contains(it)).for_each(|it| refused(it, &refusal))
                }
                None => {}
            }
        }
        None
    }
}

fn offload_regions(
    module: &mut Module,
    function: GlobalId,
    options: &Options,
    fuel: &Rc<Cell<u64>>,
    remarks: &mut Remarks,
) -> Result<bool> {
    let Some(mut body) = module[function].body().cloned() else { return Ok(false) };
    let (mut search, mut changed) = (Search::new(&body), false);
    loop {
        let planner = Planner { body: &body, fuel };
        let refused = |header, refusal: &Refusal| remarks::on_refusal(module, &body, header, refusal, remarks);
        let Some(plan) = search.next(module, &planner, refused) else { break };
        remarks::on_loops(&plan, remarks);
        let known = module.globals().len();
        match (!plan.steps.is_empty()).then(|| emit(module, function, &plan, options)).transpose()? {
            Some(Some(Emitted { body: new, remarks: made })) => {
                made.into_iter().for_each(|remark| remarks.add(remark.kind, remark.id, remark.span, || remark.message));
                (body, changed) = (new, true);
            }
            Some(None) => {
                remarks.missed("too-complex", plan.scop.span(), || {
                    "not offloaded: its bounds are too large for 32 bits".into()
                });
                drop_globals_from(module, known);
            }
            None => {}
        }
    }
    module.return_body(function, body);
    Ok(changed)
}

/// The function now calls the runtime, compares addresses, and reads what it only wrote.
fn forget_attributes(module: &mut Module, function: GlobalId) {
    const EFFECTS: &[&str] =
        &["memory", "nofree", "nosync", "argmemonly", "readnone", "readonly", "writeonly", "speculatable"];
    const OF_POINTERS: &[&str] = &["captures", "nocapture", "readnone", "writeonly", "initializes"];
    let Some(mut attributes) = module[function].function().map(|it| it.attributes.clone()) else { return };
    attributes.function = module.edit_attributes(attributes.function, EFFECTS, &[]);
    attributes.params.iter_mut().for_each(|set| *set = module.edit_attributes(*set, OF_POINTERS, &[]));
    module[function].function_mut().into_iter().for_each(|function| function.attributes = attributes.clone());
}
