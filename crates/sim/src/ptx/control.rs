//! Branches, calls and barriers.

use super::instruction::Instruction;
use super::order::CallEdge;
use super::program::{Action, Call, Home, Location, Reduction, WIDTH};
use super::syntax::{Literal, Operand, Symbol};
use super::types::Type;
use super::{collective, invalid};
use warpglass_ir::{Diagnostic, Result};

fn label(it: &Instruction<'_, '_>, name: &str) -> Result<usize> {
    match it.find(name) {
        Some(Symbol::Label(position)) => Ok(it.linker.first_step + position),
        _ => Err(invalid(it.span, format!("`{name}` is not a label"))),
    }
}

pub fn branch(it: &mut Instruction<'_, '_>) -> Result<Action> {
    it.flag("uni");
    match (it.name, it.all_operands()) {
        ("bra", [Operand::Name(target)]) => label(it, target).map(Action::Branch),
        ("brx", [index, Operand::Name(table)]) => {
            it.require(&["idx"])?;
            let Some(Symbol::BranchTargets(names)) = it.find(table) else { return Err(it.bad_operands()) };
            let targets = names.iter().map(|name| label(it, name)).collect::<Result<_>>()?;
            Ok(Action::Switch { index: it.source(index, Type::B32)?, targets })
        }
        _ => Err(it.bad_operands()),
    }
}

pub fn leave(it: &mut Instruction<'_, '_>) -> Result<Action> {
    it.operands::<0>()?;
    Ok(match it.name {
        "trap" => Action::Trap,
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
    let (callee, (arguments, prototype)) = (it.source(target, Type::B64)?, optional_list(rest));
    let module = it.linker.module;
    let function = match (it.find(name), prototype) {
        (Some(Symbol::Function(callee)), []) => {
            it.linker.calls.push(CallEdge { caller: it.linker.function, callee, span: it.span });
            Some(&module.functions[callee])
        }
        (_, [Operand::Name(prototype)]) if it.find(prototype).is_some() => None,
        _ => return Err(it.bad_operands()),
    };
    let parameter_type = |index: usize| Some(module.variables[*function?.parameters.get(index)?].ty);
    let arguments = arguments.iter().enumerate().map(|(index, operand)| location(it, operand, parameter_type(index)));
    let arguments: Vec<_> = arguments.collect::<Result<_>>()?;
    let results: Vec<_> = results.iter().map(|operand| location(it, operand, None)).collect::<Result<_>>()?;
    let fits = |given: &[Location], declared: &[usize]| {
        given.iter().map(|location| location.size as u64).eq(declared.iter().map(|&id| module.variables[id].size))
    };
    if function.is_some_and(|function| !fits(&arguments, &function.parameters) || !fits(&results, &function.results)) {
        return Err(invalid(it.span, format!("this call does not match the parameters and results of `{name}`")));
    }
    Ok(Action::Call(Call { callee, arguments, results }))
}

/// A literal is allowed where its type is known.
fn location<'a>(it: &mut Instruction<'a, '_>, operand: &'a Operand, ty: Option<Type>) -> Result<Location> {
    match (operand, ty) {
        (Operand::Literal(_), Some(ty)) => {
            Ok(Location { home: Home::Slot(it.source(operand, ty)?), size: ty.bytes() as usize })
        }
        (Operand::Name(name), _) => match it.find(name) {
            Some(Symbol::Variable(id, number)) => it.linker.location(id, number),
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
    it.flag("aligned");
    let (operands, reduction) = match (it.require(&["sync", "red"])?, it.all_operands()) {
        ("sync", operands) => (operands, None),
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
    let whole_block = u64::from(it.linker.shape.threads_per_block()).next_multiple_of(WIDTH as u64);
    let id = match operands {
        [id] => id,
        [id, Operand::Literal(Literal::Integer(count))] if *count == whole_block => id,
        [_, _] => return Err(Diagnostic::unsupported(it.span, "a barrier for a part of a block")),
        _ => return Err(it.bad_operands()),
    };
    Ok(Action::Barrier { id: it.source(id, Type::B32)?, reduction })
}
