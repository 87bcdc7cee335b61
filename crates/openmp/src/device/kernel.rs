//! A target region's kernel, and its mode, which clang has kept in a constant since version 18 and in arguments before.

use super::calls::{Entry, body_of, calls_to, global_behind};
use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Generic = 1,
    Spmd = 2,
    /// SPMD with guards, made from a generic kernel.
    Guarded = 3,
}

#[derive(Clone, Copy)]
pub struct Configuration {
    pub mode: Mode,
    /// Whether the workers wait in the runtime's loop.
    pub needs_worker_loop: bool,
}

/// The kernels that start the device runtime.
pub fn kernels(module: &mut Module) -> Vec<GlobalId> {
    if module.find_global("__kmpc_target_init").is_none_or(|id| !module[id].is_declaration()) {
        return Vec::new();
    }
    let mut all = warpglass_gpu::kernels(module).unwrap_or_default();
    all.retain(|&kernel| !warpglass_gpu::is_spir(module, kernel) && bring_in_start(module, kernel));
    all
}

/// With debug information, clang's kernel only calls the function that holds the region.
fn bring_in_start(module: &mut Module, kernel: GlobalId) -> bool {
    let starts = |body: &Body| !calls_to(module, body, Entry::Init).is_empty();
    let body = body_of(module, kernel);
    if starts(body) {
        return true;
    }
    let holder = body.all_insts().filter(|&inst| matches!(body[inst].op, Op::Call(_))).find_map(|inst| {
        let callee = module.callee(&body[inst]).filter(|&callee| module[callee].body().is_some_and(starts))?;
        warpglass_opt::can_inline(module, callee).then_some((inst, callee))
    });
    holder.map(|(call, callee)| warpglass_opt::inline_calls(module, kernel, &[(call, callee)])).is_some()
}

pub fn init_call(module: &Module, kernel: GlobalId) -> Result<Inst> {
    let body = body_of(module, kernel);
    match calls_to(module, body, Entry::Init)[..] {
        [only] if body[only].ty == Type::I32 => Ok(only),
        ref all => {
            let span = all.last().map_or(module[kernel].span, |&last| body[last].span);
            Err(Diagnostic::error(
                "openmp",
                span,
                "a kernel has one call to `__kmpc_target_init`, which gives an `i32`",
            ))
        }
    }
}

/// The kernel environment, and the first of its members.
fn environment(module: &Module, init: &InstData) -> Option<(GlobalId, Const, Const)> {
    let &[address, _] = module.arguments(init) else { return None };
    let id = global_behind(module, address)?;
    let whole = module[id].variable()?.initializer?;
    let ConstKind::Aggregate(members) = &module.constants[whole].kind else { return None };
    Some((id, whole, *members.first()?))
}

impl Configuration {
    pub fn of(module: &Module, kernel: GlobalId) -> Result<Configuration> {
        let init = &body_of(module, kernel)[init_call(module, kernel)?];
        let fields = match (environment(module, init), module.arguments(init)) {
            (Some((.., settings)), _) => match module.constants[settings].kind.operands() {
                &[needs_loop, _, mode, ..] => Some((mode.into(), needs_loop.into())),
                _ => None,
            },
            (None, &[_, mode, needs_loop, ..]) => Some((mode, needs_loop)),
            _ => None,
        };
        let is_byte = |value: &Value| value.as_const().is_some_and(|it| module.constants[it].ty == Type::I8);
        let read = fields.filter(|it| is_byte(&it.0)).and_then(|(mode, needs_loop)| {
            let mode = *[Mode::Generic, Mode::Spmd, Mode::Guarded].get(module.as_int(mode)?.checked_sub(1)? as usize)?;
            Some(Configuration { mode, needs_worker_loop: module.as_int(needs_loop)? != 0 })
        });
        read.ok_or_else(|| {
            Diagnostic::unsupported(init.span, "a call to `__kmpc_target_init` that does not give the kernel's mode")
                .with_help("it takes a constant kernel environment, or an `i8` of 1, 2 or 3, as in clang 14 to 22")
        })
    }

    /// The kernel must have a configuration already.
    pub fn store(self, module: &mut Module, kernel: GlobalId) -> Result<()> {
        let (init, mode) = (init_call(module, kernel)?, module.constant(Type::I8, ConstKind::Int(self.mode as u64)));
        let flag = |module: &mut Module, old: Const| {
            module.constant(module.constants[old].ty, ConstKind::Int(self.needs_worker_loop.into()))
        };
        let (variable, contents) = match environment(module, &body_of(module, kernel)[init]) {
            Some((id, whole, settings)) => {
                let needs_loop = flag(module, module.constants[settings].kind.operands()[0]);
                let settings = with_members(module, settings, &[(0, needs_loop), (2, mode)]);
                (Some(id), with_members(module, whole, &[(0, settings)]))
            }
            None => {
                module.edit_body(kernel, |module, body| {
                    let old = body[init].operands[3];
                    body[init].operands[3] = old.as_const().map_or(old, |old| flag(module, old).into());
                    for call in [init].into_iter().chain(calls_to(module, body, Entry::Deinit)) {
                        if body[call].operands.get(2).is_some_and(|&it| module.type_of(body, it) == Type::I8) {
                            body[call].operands[2] = mode.into();
                        }
                    }
                });
                let id = module.find_global(&format!("{}_exec_mode", module.name(kernel)));
                (id.filter(|&id| module[id].value_type == Type::I8), mode)
            }
        };
        if let Some(GlobalKind::Variable(variable)) = variable.map(|id| &mut module[id].kind) {
            variable.initializer = Some(contents);
        }
        Ok(())
    }
}

fn with_members(module: &mut Module, aggregate: Const, changes: &[(usize, Const)]) -> Const {
    let ConstData { ty, mut kind } = module.constants[aggregate].clone();
    changes.iter().for_each(|&(index, member)| kind.operands_mut()[index] = member);
    module.constant(ty, kind)
}
