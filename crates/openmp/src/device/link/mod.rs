//! Links the device runtime, whose source is in `runtime/`, into each kernel.
//!
//! A kernel gets copies of the functions that use the runtime, with one more parameter: its thread's state. Each entry
//! point is then inlined where it is called, so that its instructions have that call's line. The host keeps the original
//! functions, and with them its own runtime.

mod combined;
mod facts;
mod grid_stride;
mod import;
mod single_chunks;
mod users;

use super::calls::{Entry, body_of, fork, function_behind, runtime_name};
use super::copies::{ALL_OPERANDS, Copies};
use super::edit::{add_slot, rewrite_call, without_effects};
use super::kernel::{Configuration, Mode, init_call, kernels};
use super::switches::Switch;
use combined::Referrers;
use facts::Facts;
use import::Importer;
use rustc_hash::{FxHashMap, FxHashSet};
use users::{Users, pointer_type};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run, inline_calls};

pub static OPENMP_RUNTIME: Pass =
    Pass { name: "openmp-runtime", summary: "Links the OpenMP device runtime into the kernels", run: Run::Module(run) };

/// The attribute that a linked kernel has, with `spmd` or `generic`.
pub const MODE: &str = "omp-mode";

fn run(module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
    let kernels = kernels(module);
    if kernels.is_empty() {
        return Ok(false);
    }
    let (runtime, mut copies) = (import::runtime()?, Copies::new(module));
    kernels.into_iter().try_for_each(|kernel| link(module, kernel, &runtime, &mut copies, remarks))?;
    let entries = module.globals().iter().filter(|&&id| Entry::named(module.name(id)).is_some());
    entries.filter(|&&id| module[id].is_declaration()).for_each(|&id| copies.may_be_unused(id));
    copies.finish(module);
    Ok(true)
}

fn link(
    module: &mut Module,
    kernel: GlobalId,
    runtime: &Module,
    copies: &mut Copies,
    remarks: &mut Remarks,
) -> Result<()> {
    let mode = Configuration::of(module, kernel)?.mode;
    let Users { members, pointer_types } = Users::of(module, kernel)?;
    let members = copies.separate(module, kernel, &members, ALL_OPERANDS);
    let functions: Vec<_> = members.iter().copied().filter(|&id| module[id].body().is_some()).chain([kernel]).collect();
    let mut stand_ins = FxHashMap::default();
    if mode == Mode::Spmd {
        let referrers = Referrers::of(module, &functions);
        let outermost = referrers.outermost(module, kernel);
        outermost.iter().for_each(|&id| combined::share_team_variables(module, id));
        if Switch::GridStride.is_on(module) {
            stand_ins = grid_stride::fuse(module, &outermost, &referrers, remarks);
        }
    }
    functions.iter().for_each(|&id| module.edit_body(id, single_chunks::shorten));
    let facts = Facts::gather(module, kernel, &members, remarks)?;
    let mut linker = Linker {
        importer: Importer::new(runtime, &facts, module[kernel].span),
        kernel,
        mode,
        old_types: functions.iter().map(|&id| (id, module[id].value_type)).collect(),
        pointer_types,
        stand_ins,
    };
    functions.iter().filter(|&&id| id != kernel).for_each(|&id| add_parameter(module, id));
    functions.iter().try_for_each(|&id| linker.link(module, id))?;
    let name = module.symbols.intern(if mode == Mode::Generic { "generic" } else { "spmd" });
    module.edit_function_attributes(kernel, |module, set| {
        let set = without_effects(module, set);
        module.edit_attributes(set, &[], &[(MODE, AttrValue::String(Some(name)))])
    });
    members.iter().chain(linker.importer.imported.values()).for_each(|&id| copies.may_be_unused(id));
    Ok(())
}

fn with_state(module: &mut Module, signature: Type) -> Type {
    let Some(old) = module.types.signature(signature).cloned() else { return signature };
    module.types.function(old.result, &[&old.params[..], &[Type::PTR]].concat())
}

fn add_parameter(module: &mut Module, id: GlobalId) {
    module[id].value_type = with_state(module, module[id].value_type);
    module.edit_function_attributes(id, without_effects);
    let param = Param { ty: Type::PTR, name: Some(module.symbols.intern("omp.thread")), span: module[id].span };
    module.edit_body(id, |_, body| body.params.push(param));
}

struct Linker<'a> {
    importer: Importer<'a>,
    kernel: GlobalId,
    mode: Mode,
    /// What the functions' types were before they took the state.
    old_types: FxHashMap<GlobalId, Type>,
    pointer_types: FxHashSet<Type>,
    /// The calls that go to another function of the runtime than they name.
    stand_ins: FxHashMap<(GlobalId, Inst), String>,
}

impl Linker<'_> {
    fn link(&mut self, module: &mut Module, id: GlobalId) -> Result<()> {
        let init = (id == self.kernel).then(|| init_call(module, id)).transpose()?;
        let calls = module.edit_body(id, |module, body| {
            let state = match init {
                None => Value::param(body.params.len() - 1),
                Some(init) => {
                    let (ty, name) = (self.importer.thread_type(module), module.symbols.intern("omp.thread"));
                    let (first, span) = (body.first_non_phi(body.entry()), body[init].span);
                    add_slot(&mut Builder { span, ..Builder::before(module, body, first) }, ty, None, Some(name))
                }
            };
            let calls = body.all_insts().filter(|&inst| body[inst].op.call().is_some()).collect::<Vec<_>>();
            let linked =
                calls.into_iter().map(|call| Ok(self.call(module, id, body, call, state)?.map(|it| (call, it))));
            linked.filter_map(Result::transpose).collect::<Result<Vec<_>>>()
        })?;
        inline_calls(module, id, &calls);
        module.edit_body(id, |module, body| {
            for inst in body.snapshot(body.blocks()) {
                if runtime_name(module, &body[inst]) == Some("omp.invoke") {
                    invoke(Builder::before(module, body, inst), inst);
                }
            }
        });
        self.check_callbacks(module, id)
    }

    /// Passes the state on, and gives the function of the runtime that the call now goes to.
    fn call(
        &mut self,
        module: &mut Module,
        id: GlobalId,
        body: &mut Body,
        call: Inst,
        state: Value,
    ) -> Result<Option<GlobalId>> {
        let (mut data, entry) = (body[call].clone(), Entry::of(module, &body[call]));
        let Some(old) = data.op.call().map(|info| module.calls[info].signature) else { return Ok(None) };
        let is_direct = module.as_global(data.operands[0]).and_then(|it| self.old_types.get(&it)) == Some(&old);
        let pointer = pointer_type(module, &data).filter(|_| !is_direct);
        // A state machine's fallback is never reached if there is no region for it.
        let is_fallback =
            id == self.kernel && pointer == Some(module.types.function(Type::VOID, &[Type::I16, Type::I32]));
        if entry == Some(Entry::Nothing) || is_fallback && !self.pointer_types.contains(&old) {
            match data.ty {
                Type::VOID => body.remove(call),
                ty => body.replace(call, module.zero(ty)),
            }
            return Ok(None);
        } else if entry.is_none() && !is_direct && !pointer.is_some_and(|it| self.pointer_types.contains(&it)) {
            return Ok(None);
        }
        if entry == Some(Entry::Fork) && self.mode != Mode::Generic {
            data.operands[fork::WRAPPER] = module.zero(module.type_of(body, data.operands[fork::WRAPPER]));
        }
        let (signature, mut target) = (with_state(module, old), None);
        if let Some(name) = runtime_name(module, &data).filter(|_| entry.is_some()).map(str::to_owned) {
            let is_misplaced = entry == Some(Entry::Init) && id != self.kernel;
            target = self.importer.entry(module, self.stand_ins.get(&(id, call)).unwrap_or(&name), signature)?;
            let function = target.filter(|_| !is_misplaced).ok_or_else(|| {
                Diagnostic::unsupported(data.span, format!("in a target region, this call to `{name}`"))
                    .with_help("the device runtime has no function of this name and type")
            })?;
            data.operands[0] = module.address_of(function);
            for operand in &mut data.operands[1..] {
                let callback =
                    function_behind(module, *operand).filter(|&it| module[it].space == AddressSpace::GENERIC);
                *operand = callback.map_or(*operand, |it| module.address_of(it));
            }
        }
        let arguments = [module.arguments(&data), &[state]].concat();
        rewrite_call(module, &mut data, signature, &arguments);
        body[call] = data;
        Ok(target)
    }

    /// The runtime's calls to a callback are direct now, and have to fit it.
    fn check_callbacks(&self, module: &Module, id: GlobalId) -> Result<()> {
        let body = body_of(module, id);
        let mut calls = body.all_insts().map(|inst| &body[inst]).filter(|it| it.op.call().is_some());
        let misfit = calls.find_map(|data| {
            let callee = module.as_global(data.operands[0]).filter(|it| self.old_types.contains_key(it))?;
            module.callee(data).is_none().then_some((data.span, describe_global(module, callee)))
        });
        misfit.map_or(Ok(()), |(span, name)| {
            Err(Diagnostic::unsupported(span, format!("calling `{name}` with another type than its own")))
        })
    }
}

/// Calls an outlined function with what its slots hold.
fn invoke(mut builder: Builder<'_>, marker: Inst) {
    let data = builder.body[marker].clone();
    let &[_, outlined, gtid, zero, slots, state] = &data.operands[..] else { return };
    let Some(outlined) = function_behind(builder.module, outlined) else { return };
    let params = builder.module.types.signature(builder.module[outlined].value_type).map(|it| it.params.to_vec());
    let mut arguments = vec![gtid, zero];
    for (&ty, offset) in params.iter().flat_map(|all| all.get(2..all.len() - 1)).flatten().zip((0..).step_by(8)) {
        let slot = builder.offset_imm(slots, offset);
        arguments.push(builder.load(ty, slot, Access::aligned(Align::dividing(8))));
    }
    arguments.push(state);
    let call = builder.call(outlined, &arguments).as_inst();
    call.into_iter().for_each(|call| builder.body[call].metadata = data.metadata);
    builder.body.remove(marker);
}
