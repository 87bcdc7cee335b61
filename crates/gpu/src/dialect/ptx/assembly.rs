//! Which of a function's inline assemblies are read, and how their operands are bound.
//!
//! Each is first built into a scratch function, so that one with anything unknown is left exactly as it was. If one is
//! left, so are all that it could depend on: those that use the carry flag, start copies, or declare names outside braces.

use super::syntax::{Lasting, Program, parse};
use super::{result, run};
use crate::dialect::call::Place;
use crate::formula::{Code, Term, write};
use crate::rewrite_each;
use rustc_hash::{FxHashMap, FxHashSet};
use warpglass_ir::*;
use warpglass_opt::{Remarks, promote, remove_unreachable_blocks};

struct Assembly {
    text: String,
    has_effects: bool,
    /// The width of each operand, or zero for an immediate.
    widths: Vec<u32>,
    /// For each argument, the result that it is tied to.
    ties: Vec<Option<usize>>,
}

fn as_assembly<'m>(module: &'m Module, data: &InstData) -> Option<&'m InlineAsm> {
    let Op::Call(_) = data.op else { return None };
    if let ConstKind::InlineAsm(asm) = module.const_kind(data.operands[0])? { Some(asm) } else { None }
}

pub(in crate::dialect) fn has_assembly(module: &Module, body: &Body) -> bool {
    warpglass_analysis::has_call(module, body, |data| as_assembly(module, data).is_some())
}

impl Assembly {
    fn of(module: &Module, data: &InstData) -> Option<Assembly> {
        let asm = as_assembly(module, data)?;
        let text = String::from_utf8_lossy(&text::unescape(&module.symbols[asm.text])).trim().to_owned();
        let constraints = &module.symbols[asm.constraints];
        let is_volatile = asm.qualifiers.iter().any(|&it| &module.symbols[it] == "sideeffect");
        let (mut widths, mut ties) = (Vec::new(), Vec::new());
        let constraints: Vec<_> = constraints.split(',').filter(|it| !it.is_empty()).collect();
        let is_result = |constraint: &str| constraint.starts_with('=') && !constraint.contains('*');
        for constraint in constraints.iter().filter(|it| !it.starts_with('~')) {
            let tied = constraint.parse::<usize>().ok();
            let bits = match constraint.trim_start_matches(['=', '&']) {
                _ if tied.is_some() => *widths.get(tied?)?,
                "b" => 1,
                "c" | "h" => 16,
                "r" | "f" => 32,
                "l" | "d" | "N" => 64,
                "n" | "i" | "F" => 0,
                // Without any text, it does not matter where an operand is.
                _ if text.is_empty() => 64,
                _ => return None,
            };
            let results_before = |tied: usize| constraints[..tied].iter().filter(|it| is_result(it)).count();
            ties.extend((!is_result(constraint)).then(|| tied.map(results_before)));
            widths.push(bits);
        }
        Some(Assembly { text, has_effects: is_volatile || constraints.contains(&"~{memory}"), widths, ties })
    }

    /// The registers as the text finds them. `None` if an operand is no number, pointer or short vector.
    fn bind<'a>(
        &self,
        code: &'a Code<'a>,
        program: &Program<'_>,
        ty: Type,
        arguments: &[Value],
    ) -> Option<Vec<Term<'a>>> {
        let mut values: Vec<_> =
            program.registers.iter().map(|it| code.undefined(code.integer_type(it.bits.max(1)))).collect();
        let inputs: Vec<_> = arguments.iter().map(|&argument| code.term(argument)).collect();
        let outputs: Vec<_> = code.fields_of(ty).into_iter().map(|ty| code.undefined(ty)).collect();
        values.iter_mut().zip(&outputs).for_each(|(value, &output)| *value = output);
        for (position, (&input, &tie)) in inputs.iter().zip(&self.ties).enumerate() {
            for register in tie.into_iter().chain([outputs.len() + position]) {
                *values.get_mut(register)? = input;
            }
        }
        let is_plain = |value: &Term<'_>| matches!(value.size_in_bits(), 1..=64);
        let is_idle =
            self.text.is_empty() && values.iter().zip(&outputs).all(|(value, output)| value.ty() == output.ty());
        (is_idle || inputs.iter().chain(&outputs).all(is_plain)).then_some(values)
    }

    /// Fails with what is not known.
    fn rehearse(
        &self,
        module: &mut Module,
        body: &Body,
        data: &InstData,
        place: Place,
        lasting: &mut Lasting,
    ) -> std::result::Result<bool, String> {
        let unknown = || String::from("its syntax or its operands are not known");
        let program = parse(&self.text, &self.widths, lasting).ok_or_else(unknown)?;
        let mut scratch = Body::default();
        let entry = scratch.add_block(None, data.span, None);
        let mut builder = Builder::at_end(module, &mut scratch, entry, data.span);
        builder.position = Position::Before(builder.inst(Op::Unreachable, Type::VOID, &[]));
        let mut arguments = builder.module.arguments(data).to_vec();
        for argument in arguments.iter_mut().filter(|argument| argument.as_const().is_none()) {
            *argument = builder.value(Op::Phi, builder.module.type_of(body, *argument), &[]);
        }
        write(&mut builder, |code| {
            let mut values = self.bind(code, &program, data.ty, &arguments).ok_or_else(unknown)?;
            run(code, place, &program, &mut values)
                .map_err(|opcode| format!("`{opcode:.60}` is not known in this form"))?;
            result(code, data.ty, &values).map(|_| program.is_entangled).ok_or_else(unknown)
        })
    }
}

pub(in crate::dialect) fn read_assembly(
    module: &mut Module,
    body: &mut Body,
    place: Place,
    remarks: &mut Remarks,
) -> Result<bool> {
    let used: FxHashSet<Inst> =
        body.all_insts().flat_map(|it| &body[it].operands).filter_map(|it| it.as_inst()).collect();
    let (mut lasting, mut readable, mut is_all_read, mut changed) = (Lasting::new(), FxHashMap::default(), true, false);
    for inst in body.snapshot(body.blocks()) {
        let Some(data) = as_assembly(module, &body[inst]).map(|_| body[inst].clone()) else { continue };
        let Some(assembly) = Assembly::of(module, &data) else {
            remarks.missed("inline-assembly", data.span, || {
                "this assembly is not read: its constraints are not PTX's".into()
            });
            is_all_read = false;
            continue;
        };
        match assembly.rehearse(module, body, &data, place, &mut lasting) {
            Ok(is_entangled) => _ = readable.insert(inst, (assembly, is_entangled)),
            Err(_) if !assembly.has_effects && data.ty != Type::VOID && !used.contains(&inst) => {
                body.remove(inst);
                changed = true;
            }
            Err(reason) => {
                remarks.missed("inline-assembly", data.span, || format!("this assembly is not read: {reason}"));
                is_all_read = false;
            }
        }
    }
    let mut slots = vec![None; lasting.len()];
    let wanted = |module: &Module, _: &Body, data: &InstData| as_assembly(module, data).is_some();
    changed |= rewrite_each(module, body, wanted, |builder, inst, data| {
        let Some((assembly, _)) = readable.get(&inst).filter(|entry| is_all_read || !entry.1) else { return Ok(None) };
        let arguments = builder.module.arguments(data).to_vec();
        let value = parse(&assembly.text, &assembly.widths, &mut lasting).and_then(|program| {
            write(builder, |code| {
                let mut values = assembly.bind(code, &program, data.ty, &arguments)?;
                let mut homes = Vec::new();
                for (index, register) in program.registers.iter().enumerate() {
                    let (Some(home), ty) = (register.home, values[index].ty()) else { continue };
                    let slot =
                        slots[home].get_or_insert_with(|| code.with(|it| it.alloca(ty, None, AddressSpace::PRIVATE)));
                    let slot = code.term((*slot).into());
                    values[index] = slot.read(ty, Access::default());
                    homes.push((index, slot, ty));
                }
                run(code, place, &program, &mut values).ok()?;
                homes.into_iter().for_each(|(index, slot, ty)| slot.store(values[index].recast(ty), Access::default()));
                Some(result(code, data.ty, &values)?.value)
            })
        });
        let value = value.ok_or_else(|| Diagnostic::bug(data.span, "this assembly could be read only once"))?;
        remarks.applied("inline-assembly", data.span, || match assembly.text.is_empty() {
            true => "this empty assembly is dropped".into(),
            false => "this inline PTX is now IR, and so runs on every target".into(),
        });
        (data.ty == Type::VOID).then(|| builder.body.remove(inst));
        Ok((data.ty != Type::VOID).then_some(value))
    })?;
    remove_unreachable_blocks(module, body);
    let slots: Vec<Inst> = slots.into_iter().flatten().filter(|&slot| body.parent(slot).is_some()).collect();
    promote(module, body, &slots);
    Ok(changed)
}
