//! Calls through pointers, as choices among direct calls.
//!
//! The module is the whole program, so a pointer can only lead to a function whose address the module takes. Each of
//! those gets a number for an address, and an indirect call becomes a `switch` over the ones that have its type.

use rustc_hash::FxHashMap;
use warpglass_analysis::{Census, has_call};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run};

pub static INDIRECT_CALLS: Pass = Pass {
    name: "lower-indirect-calls",
    summary: "Turns each call through a pointer into a choice among direct calls",
    run: Run::Module(run),
};

/// How many direct calls all the choices may have together.
const MOST_CALLS: usize = 4096;
/// The distance between addresses. C++ tells a pointer to a virtual member by its lowest bit, so they must be even.
const SPACING: u64 = 16;

fn run(module: &mut Module, remarks: &mut Remarks) -> Result<bool> {
    if has_call_in_assembly(module) {
        return Ok(false);
    }
    let (constants, addresses, by_type) = Default::default();
    let mut numbering = Numbering { constants, addresses, by_type };
    module.globals().to_vec().into_iter().for_each(|id| numbering.global(module, id));
    let mut budget = MOST_CALLS;
    let has_indirect_call = |body: &Body| has_call(module, body, |data| !names_its_callee(module, data));
    let mut callers = module.definitions();
    callers.retain(|&id| module[id].body().is_some_and(has_indirect_call));
    for id in callers {
        module.edit_body(id, |module, body| lower_calls(module, body, &numbering, &mut budget, remarks))?;
    }
    Ok(!numbering.addresses.is_empty())
}

/// Such a call would need a true address.
fn has_call_in_assembly(module: &Module) -> bool {
    let calls = |data: &InstData| {
        let callee = data.op.call().and_then(|_| module.const_kind(data.operands[0]));
        let Some(ConstKind::InlineAsm(asm)) = callee else { return false };
        text::unescape(&module.symbols[asm.text]).split(|it| !it.is_ascii_alphanumeric()).any(|word| word == b"call")
    };
    let mut bodies = module.globals().iter().filter_map(|&id| module[id].body());
    bodies.any(|body| has_call(module, body, calls))
}

fn names_its_callee(module: &Module, data: &InstData) -> bool {
    data.op.call().is_some()
        && matches!(module.const_kind(data.operands[0]), Some(ConstKind::Global(_) | ConstKind::InlineAsm(_)))
}

/// Whether a body names functions more often than it calls them by name.
fn may_take_addresses(module: &Module, body: &Body) -> bool {
    fn names_function(module: &Module, constant: Const) -> bool {
        match &module.constants[constant].kind {
            ConstKind::Global(id) => module[*id].function().is_some(),
            other => other.operands().iter().any(|&operand| names_function(module, operand)),
        }
    }
    let census = Census::of(module, body);
    let callees = census.calls.iter().filter_map(|&call| module.as_global(body[call].operands[0]));
    census.constants.iter().filter(|&&it| names_function(module, it)).count()
        > callees.filter(|&id| module[id].function().is_some()).count()
}

struct Numbering {
    constants: FxHashMap<Const, Const>,
    addresses: FxHashMap<GlobalId, u64>,
    by_type: FxHashMap<Type, Vec<GlobalId>>,
}

impl Numbering {
    fn global(&mut self, module: &mut Module, id: GlobalId) {
        let initializer = module[id].variable().and_then(|it| it.initializer).map(|it| self.constant(module, it));
        if let GlobalKind::Variable(variable) = &mut module[id].kind {
            variable.initializer = initializer;
        }
        if !module[id].body().is_some_and(|body| may_take_addresses(module, body)) {
            return;
        }
        module.edit_body(id, |module, body| {
            for inst in body.snapshot(body.blocks()) {
                let first = usize::from(names_its_callee(module, &body[inst]));
                for index in first..body[inst].operands.len() {
                    let Some(old) = body[inst].operands[index].as_const() else { continue };
                    let new = if body[inst].op.is_debug() { old } else { self.constant(module, old) };
                    if new != old {
                        body[inst].operands[index] = new.into();
                    }
                }
            }
        });
    }

    /// `None` for what is no function, cannot be called, or may be null.
    fn address(&mut self, module: &Module, id: GlobalId) -> Option<u64> {
        module[id].function().filter(|_| !module.convention(id).ends_with("_kernel"))?;
        let next = SPACING * (self.addresses.len() as u64 + 1);
        (module[id].linkage != Linkage::ExternWeak).then(|| {
            *self.addresses.entry(id).or_insert_with(|| {
                self.by_type.entry(module[id].value_type).or_default().push(id);
                next
            })
        })
    }

    /// The number of the function that a constant is the address of. AMDGPU's vtables cast theirs to the global space.
    fn number(&mut self, module: &Module, constant: Const) -> Option<u64> {
        let ConstData { ty, kind } = &module.constants[constant];
        match kind {
            ConstKind::Global(id) => self.address(module, *id),
            ConstKind::Expr(expr) => {
                let keeps_bits = match expr.op {
                    Op::Cast(CastOp::AddrSpaceCast) => module.types.address_space(*ty) == Some(AddressSpace::GLOBAL),
                    op => op == Op::Cast(CastOp::PtrToInt) && *ty == Type::I64,
                };
                keeps_bits.then(|| self.number(module, expr.operands[0]))?
            }
            _ => None,
        }
    }

    fn constant(&mut self, module: &mut Module, old: Const) -> Const {
        let ConstData { ty, ref kind } = module.constants[old];
        if kind.operands().is_empty() && !matches!(kind, ConstKind::Global(_))
            || matches!(kind, ConstKind::Qualified(..) | ConstKind::Metadata(_))
        {
            return old;
        }
        if let Some(&new) = self.constants.get(&old) {
            return new;
        }
        let mut kind = kind.clone();
        match self.number(module, old) {
            Some(number) if ty == Type::I64 => kind = ConstKind::Int(number),
            Some(number) => {
                let (op, operands) = (Op::Cast(CastOp::IntToPtr), [module.constant(Type::I64, ConstKind::Int(number))]);
                let expr = ConstExpr { op, flags: Flags::empty(), operands: operands.into(), in_range: None };
                kind = ConstKind::Expr(Box::new(expr));
            }
            None => kind.operands_mut().iter_mut().for_each(|operand| *operand = self.constant(module, *operand)),
        }
        let new = module.constant(ty, kind);
        self.constants.insert(old, new);
        new
    }
}

fn lower_calls(
    module: &mut Module,
    body: &mut Body,
    numbering: &Numbering,
    budget: &mut usize,
    remarks: &mut Remarks,
) -> Result<()> {
    // Last call first, so that splitting blocks moves nothing twice.
    for inst in body.snapshot(body.blocks()).into_iter().rev() {
        let (Op::Call(call), false) = (body[inst].op, names_its_callee(module, &body[inst])) else { continue };
        // With no function to choose, the pointer comes from outside, and `gpu-check` refuses the call.
        let Some(callees) = numbering.by_type.get(&module.calls[call].signature) else { continue };
        let span = body[inst].span;
        *budget = budget.checked_sub(callees.len()).ok_or_else(|| {
            let message = format!("with this one, the indirect calls have over {MOST_CALLS} possible callees in all");
            Diagnostic::too_large(span, message)
        })?;
        remarks.applied("indirect-call", span, || {
            let names: Vec<_> =
                callees.iter().take(4).map(|&id| format!("`{}`", describe_global(module, id))).collect();
            let rest = if callees.len() > 4 { format!(" and {} more", callees.len() - 4) } else { String::new() };
            format!("this indirect call is now a choice among direct calls: {}{rest}", names.join(", "))
        });
        choose(
            Builder::before(module, body, inst),
            inst,
            call,
            callees.iter().map(|id| (*id, numbering.addresses[id])),
        );
    }
    Ok(())
}

fn choose(mut builder: Builder<'_>, inst: Inst, call: CallId, callees: impl Iterator<Item = (GlobalId, u64)>) {
    let (data, head, name) = (builder.body[inst].clone(), builder.block(), builder.module.symbols.intern("called"));
    let address = builder.cast(CastOp::PtrToInt, data.operands[0], Type::I32);
    let join = builder.body.split_block(inst, Some(name));
    builder.position = Position::End(head);
    let stray = builder.new_block("no.callee");
    let (mut cases, mut results) = (vec![address, stray.into()], Operands::new());
    for (callee, number) in callees {
        let block = builder.new_block("call");
        builder.position = Position::End(block);
        let convention = builder.module[callee].function().and_then(|function| function.convention);
        let space =
            Some(builder.module[callee].space).filter(|&it| it != builder.module.types.data_layout().program_space);
        let info = CallInfo { convention, space, tail: None, ..builder.module.calls[call].clone() };
        let mut direct = InstData { op: Op::Call(builder.module.calls.intern(info)), ..data.clone() };
        direct.operands[0] = builder.module.address_of(callee);
        results.extend([builder.insert(direct).into(), block.into()]);
        builder.br(join);
        cases.extend([builder.i32(number as u32), block.into()]);
    }
    builder.position = Position::End(stray);
    builder.inst(Op::Unreachable, Type::VOID, &[]);
    builder.position = Position::End(head);
    builder.inst(Op::Switch, Type::VOID, &cases);
    if data.ty == Type::VOID {
        return builder.body.remove(inst);
    }
    let phi = builder.phi(join, data.ty);
    builder.body[phi].operands = results;
    builder.replace(inst, phi.into());
}
