//! Branches, calls and barriers.

use super::instruction::Instruction;
use super::syntax::{Operand, Symbol};
use super::types::Type;
use super::{collective, invalid};
use crate::simt::{Action, Barrier, Call, CallEdge, Edge, Home, Location, Reduction, Service, ZERO};
use warpglass_ir::Result;

fn label(it: &Instruction<'_, '_>, name: &str) -> Result<Edge> {
    match it.find(name) {
        Some(Symbol::Label(position)) => Ok(Edge { copies: Vec::new(), step: it.linker.first_step + position }),
        _ => Err(invalid(it.span, format!("`{name}` is not a label"))),
    }
}

pub fn branch(it: &mut Instruction<'_, '_>) -> Result<Action> {
    it.flag("uni");
    match (it.name, it.all_operands()) {
        ("bra", [Operand::Name(target)]) => label(it, target).map(Action::jump),
        ("brx", [index, Operand::Name(table)]) => {
            it.require(&["idx"])?;
            let Some(Symbol::BranchTargets(names)) = it.find(table) else { return Err(it.bad_operands()) };
            let cases = (0..).zip(&names).map(|(case, name)| Ok((case, label(it, name)?))).collect::<Result<_>>()?;
            Ok(Action::Branch { selector: it.source(index, Type::B32)?, cases, default: None })
        }
        _ => Err(it.bad_operands()),
    }
}

pub fn leave(it: &mut Instruction<'_, '_>) -> Result<Action> {
    it.operands::<0>()?;
    Ok(match it.name {
        "trap" => Action::Trap("traps"),
        "exit" => Action::Exit,
        _ => {
            it.flag("uni");
            if it.linker.module.functions[it.linker.function].is_kernel { Action::Exit } else { Action::Return }
        }
    })
}

/// A parenthesised list, which may be left out, and what follows it.
fn optional_list(operands: &[Operand]) -> (&[Operand], &[Operand]) {
    match operands {
        [Operand::List(list), rest @ ..] => (list, rest),
        _ => (&[], operands),
    }
}

pub fn call(it: &mut Instruction<'_, '_>) -> Result<Action> {
    it.flag("uni");
    let (results, [target @ Operand::Name(name), rest @ ..]) = optional_list(it.all_operands()) else {
        return Err(it.bad_operands());
    };
    let ((arguments, prototype), module) = (optional_list(rest), it.linker.module);
    let service = Service::named(name).filter(|_| matches!(it.find(name), Some(Symbol::External)));
    let callee = if service.is_some() { ZERO } else { it.source(target, Type::B64)? };
    let function = match (it.find(name), prototype) {
        (Some(Symbol::Function(callee)), []) => {
            it.linker.calls.push(CallEdge { caller: it.linker.function, callee });
            Some(&module.functions[callee])
        }
        (_, [Operand::Name(prototype)]) if it.find(prototype).is_some() => None,
        (_, []) if service.is_some_and(|(_, fewest)| arguments.len() >= fewest) => None,
        _ => return Err(it.bad_operands()),
    };
    let parameter_type = |index: usize| Some(module.variables[*function?.parameters.get(index)?].ty);
    let arguments = arguments.iter().enumerate().map(|(index, operand)| locations(it, operand, parameter_type(index)));
    let arguments: Vec<_> = arguments.collect::<Result<_>>()?;
    let results: Vec<_> = results.iter().map(|operand| locations(it, operand, None)).collect::<Result<_>>()?;
    let fits = |given: &[Vec<Location>], declared: &[usize]| {
        let sizes = given.iter().map(|pieces| pieces.iter().map(|piece| piece.size).sum::<u64>());
        sizes.eq(declared.iter().map(|&id| module.variables[id].size))
    };
    let is_misfit = function.is_some_and(|it| !fits(&arguments, &it.parameters) || !fits(&results, &it.results));
    if is_misfit || service.is_some() && arguments.iter().any(|pieces| pieces.len() != 1) {
        return Err(invalid(it.span, format!("this call does not match the parameters and results of `{name}`")));
    }
    let call = Box::new(Call { callee, arguments: arguments.concat(), results: results.concat() });
    Ok(if let Some((service, _)) = service { Action::Service(service, call) } else { Action::Call(call) })
}

/// A literal is allowed where its type is known.
fn locations<'a>(it: &mut Instruction<'a, '_>, operand: &'a Operand, ty: Option<Type>) -> Result<Vec<Location>> {
    match (operand, ty) {
        (Operand::Literal(_), Some(ty)) => {
            Ok(vec![Location { home: Home::Slot(it.source(operand, ty)?), size: ty.bytes() }])
        }
        (Operand::Name(name), _) => match it.find(name) {
            Some(Symbol::Variable(id, number)) => it.linker.locations(id, number),
            _ => Err(it.bad_operands()),
        },
        _ => Err(it.bad_operands()),
    }
}

pub fn barrier(it: &mut Instruction<'_, '_>) -> Result<Action> {
    if it.name == "bar" && it.flag("warp") {
        return collective::synchronise(it);
    }
    it.flag("cta");
    let (is_aligned, operation) = (it.flag("aligned") || it.name == "bar", it.require(&["sync", "arrive", "red"])?);
    let (operands, reduction) = match (operation, it.all_operands()) {
        ("sync" | "arrive", operands) => (operands, None),
        (_, [destination, operands @ .., condition]) => {
            let (reduction, ty) = match it.require(&["popc", "and", "or"])? {
                "popc" => (Reduction::Count, it.ty(|ty| ty.is_integer() && ty.bits == 32)?),
                "and" => (Reduction::All, it.ty(|ty| ty == Type::PRED)?),
                _ => (Reduction::Any, it.ty(|ty| ty == Type::PRED)?),
            };
            (operands, Some((reduction, it.condition(condition)?, it.output(destination, ty)?)))
        }
        _ => return Err(it.bad_operands()),
    };
    let (id, count) = match operands {
        [id] if operation != "arrive" => (it.source(id, Type::B32)?, ZERO),
        [id, count] => (it.source(id, Type::B32)?, it.source(count, Type::B32)?),
        _ => return Err(it.bad_operands()),
    };
    Ok(Action::Barrier(Box::new(Barrier { id, count, waits: operation != "arrive", is_aligned, reduction })))
}
