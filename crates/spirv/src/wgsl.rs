//! WGSL from our SPIR-V, through naga 31, with some repairs to what naga makes of it.

use crate::Spirv;
use crate::emit::VOTE;
use naga::{Expression, Handle, Statement};
use rspirv::binary::Assemble;
use rustc_hash::FxHashMap;
use warpglass_ir::{Diagnostic, Listing, Result, Span};

pub fn to_wgsl(spirv: &Spirv) -> Result<Listing> {
    if let Some(refusal) = &spirv.not_for_webgpu {
        return Err(refusal.clone());
    }
    let failed =
        |error: &dyn std::fmt::Debug| Diagnostic::bug(Span::NONE, format!("naga refused our SPIR-V: {error:?}"));
    let frontend = naga::front::spv::Frontend::new(spirv.words().into_iter(), &Default::default());
    let mut module = frontend.parse().map_err(|error| failed(&error))?;
    // In WGSL a barrier is enough, and browsers do not know naga's `@coherent`.
    module.global_variables.iter_mut().for_each(|(_, it)| it.memory_decorations = naga::MemoryDecorations::empty());
    pass_builtins_as_arguments(&mut module);
    let origins = name_values(&mut module, spirv);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
    let info = validator.validate(&module).map_err(|error| failed(&error))?;
    let text = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty())
        .map_err(|error| failed(&error))?;

    let (mut out, mut origin) = (Listing::default(), Span::NONE);
    for line in text.lines() {
        let number =
            line.trim_start().strip_prefix("let v").and_then(|rest| rest.split_once('_')?.0.parse::<usize>().ok());
        origin = number.and_then(|number| origins.get(number).copied()).unwrap_or(if line.starts_with(' ') {
            origin
        } else {
            Span::NONE
        });
        match repair_exchange(line).or_else(|| repair_vote(line)) {
            Some(repaired) => repaired.lines().for_each(|line| out.line(origin, line)),
            None => out.line(origin, line),
        }
    }
    Ok(out)
}

/// naga copies built-in values to private variables, which WGSL never takes for uniform. So the entry point passes
/// them to the kernel's function instead.
fn pass_builtins_as_arguments(module: &mut naga::Module) {
    for entry in module.entry_points.iter_mut().map(|entry| &mut entry.function) {
        let (mut variables, mut values, mut callee) = (Vec::new(), Vec::new(), None);
        for statement in entry.body.iter() {
            match *statement {
                Statement::Store { pointer, value } => {
                    variables.push(entry.expressions[pointer].clone());
                    values.push(value);
                }
                Statement::Call { function, .. } => callee = Some(function),
                _ => {}
            }
        }
        let Some(function) = callee else { continue };
        entry.body = naga::Block::from_vec(vec![Statement::Call { function, arguments: values, result: None }]);
        let callee = &mut module.functions[function];
        callee.arguments =
            entry.arguments.iter().map(|it| naga::FunctionArgument { binding: None, ..it.clone() }).collect();
        let mut replaced = Vec::new();
        for (handle, expression) in callee.expressions.iter_mut() {
            match (variables.iter().position(|variable| variable == expression), &*expression) {
                (Some(index), _) => {
                    *expression = Expression::FunctionArgument(index as u32);
                    replaced.push(handle);
                }
                (_, &Expression::Load { pointer }) if replaced.contains(&pointer) => {
                    *expression = Expression::As { expr: pointer, target: naga::Scalar::U32 };
                }
                _ => {}
            }
        }
    }
}

/// naga nests a chain of values that are each used once into one expression, which can be too deep for it or for the
/// browser. Naming each makes it a `let`. The names are `v0`, `v1` and so on, and this gives their origins.
fn name_values(module: &mut naga::Module, spirv: &Spirv) -> Vec<Span> {
    let mut end = 4 * spirv.words().len();
    let instructions: Vec<_> = spirv.module.all_inst_iter().collect();
    let by_offset = instructions.iter().rev().zip(spirv.origins.iter().rev()).map(|(instruction, &origin)| {
        end -= 4 * instruction.assemble().len();
        (end, origin)
    });
    let (by_offset, mut origins): (FxHashMap<_, _>, _) = (by_offset.collect(), Vec::new());
    for (_, function) in module.functions.iter_mut() {
        let is_named = |(_, expression): &(Handle<Expression>, &Expression)| {
            use Expression::*;
            matches!(
                expression,
                Binary { .. } | Unary { .. } | Math { .. } | Select { .. } | As { .. } | Bitcast { .. } | Load { .. }
            )
        };
        for (handle, _) in function.expressions.iter().filter(is_named) {
            let offset = function.expressions.get_span(handle).to_range().map(|range| range.start);
            function.named_expressions.insert(handle, format!("v{}", origins.len()));
            origins.push(offset.and_then(|offset| by_offset.get(&offset).copied()).unwrap_or_default());
        }
    }
    origins
}

/// WGSL's compare-exchange may fail for no reason, and naga drops the flag that says so. This tries again.
fn repair_exchange(line: &str) -> Option<String> {
    let (declaration, call) =
        line.split_once(" = ").filter(|parts| parts.1.starts_with("atomicCompareExchangeWeak("))?;
    let (indent, name) = declaration.split_once("let ")?;
    // Every value has a name, so the last two commas are those between the arguments.
    let expected = call.rsplit(", ").nth(1)?;
    Some(format!(
        "{indent}var {name} = {call}\n{indent}while !{name}.exchanged && {name}.old_value == {expected} {{ {name} = {call} }}"
    ))
}

/// Only this function tells WGSL that all threads read the same from workgroup memory. SPIR-V cannot say it.
fn repair_vote(line: &str) -> Option<String> {
    let (declaration, source) = line.strip_suffix(';')?.split_once(" = ")?;
    let is_vote =
        source.strip_prefix(VOTE).is_some_and(|suffix| suffix.chars().all(|it| it == '_' || it.is_ascii_digit()));
    (is_vote && declaration.trim_start().starts_with("let "))
        .then(|| format!("{declaration} = workgroupUniformLoad(&{source});"))
}
