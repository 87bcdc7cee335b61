//! PTX instructions as IR. Inline assembly is read with this, and so are the NVVM intrinsics that stand for one
//! instruction.
//!
//! A register holds the last value that was written to it, in that value's own type, so that pointers and floats pass
//! through unchanged. A label has a phi for each register that the text may write.

mod assembly;
mod collective;
mod compare;
mod float;
mod integer;
mod memory;
mod step;
mod syntax;
mod video;

pub(super) use assembly::{has_assembly, read_assembly};
pub(super) use collective::shuffle;
pub(super) use step::special_register;

use super::call::{Call, Place};
use crate::formula::{Code, Term};
use step::{Kind, Step};
use syntax::{Instruction, Operand, Program, Statement};
use warpglass_ir::*;

/// A call as one instruction, with the results and then the arguments as its operands `$0`, `$1` and so on. If the text
/// is only an opcode, they come in that order.
pub(super) fn instruction<'a>(text: &str, call: &Call<'a>) -> Option<Term<'a>> {
    let results = call.code.fields_of(call.ty);
    let mut values: Vec<_> = results.iter().map(|&ty| call.code.undefined(ty)).collect();
    values.extend(&call.arguments);
    let widths: Vec<_> = values.iter().map(|value| value.size_in_bits()).collect();
    widths.iter().all(|bits| matches!(bits, 1 | 16 | 32 | 64)).then_some(())?;
    let in_order = (0..values.len()).map(|index| format!("${index}")).collect::<Vec<_>>().join(",");
    let text = format!("{text} {};", if text.contains(' ') { "" } else { &in_order });
    run(call.code, call.place, &syntax::parse(&text, &widths, &mut Vec::new())?, &mut values).ok()?;
    result(call.code, call.ty, &values)
}

/// The first registers, as a value of a call's type.
fn result<'a>(code: &'a Code<'a>, ty: Type, values: &[Term<'a>]) -> Option<Term<'a>> {
    let members: Vec<_> = code.fields_of(ty).into_iter().zip(values).map(|(ty, value)| value.recast(ty)).collect();
    match members[..] {
        [] => Some(code.constant(Type::I32, 0)),
        [only] => Some(only),
        _ => code.structure(ty, &members),
    }
}

/// Builds the program, and leaves its registers in `values`. Fails with the opcode that it does not know.
fn run<'a, 't>(
    code: &'a Code<'a>,
    place: Place,
    program: &Program<'t>,
    values: &mut [Term<'a>],
) -> std::result::Result<(), &'t str> {
    let mut reader = Reader { code, place, program, values, labels: Vec::new() };
    reader.prepare_labels();
    program.statements.iter().try_for_each(|statement| match statement {
        Statement::Label(label) => {
            reader.enter(*label);
            Ok(())
        }
        Statement::Instruction(instruction) => reader.instruction(instruction).ok_or(instruction.opcode),
    })
}

struct Label {
    block: Block,
    /// Each with its register.
    phis: Vec<(usize, Inst)>,
}

struct Reader<'a, 's> {
    code: &'a Code<'a>,
    place: Place,
    program: &'s Program<'s>,
    values: &'s mut [Term<'a>],
    labels: Vec<Label>,
}

impl<'a> Reader<'a, '_> {
    fn instruction(&mut self, instruction: &Instruction<'_>) -> Option<()> {
        let (code, registers) = (self.code, &self.program.registers);
        let mut step = Step::new(self.place, code, self.program, self.values, instruction);
        let guard = instruction.guard.as_ref().map(|guard| step.read(guard, Kind::PREDICATE));
        let guard = if guard.is_some() { Some(guard??) } else { None };
        match (instruction.opcode, &instruction.operands[..]) {
            ("bra" | "bra.uni", [Operand::Name(name)]) => {
                self.leave(guard, Some(self.program.labels.iter().position(|label| label == name)?));
                return Some(());
            }
            ("exit", []) if self.place.is_kernel => {
                self.leave(guard, None);
                return Some(());
            }
            _ => {}
        }
        let (translate, is_pure) = family(&step)?;
        let fork = guard.filter(|_| !is_pure).map(|guard| code.with(|it| crate::control::Fork::open(it, guard.value)));
        translate(&mut step).filter(|_| step.modifiers.is_empty())?;
        // Under a guard the old and the new value need one type, which after a narrow load is the register's.
        let widen = |&(index, new): &(usize, Term<'a>)| match registers[index].bits {
            bits if guard.is_some() && new.size_in_bits() != bits => (index, new.recast(code.integer_type(bits))),
            _ => (index, new),
        };
        let writes: Vec<_> = step.writes.iter().map(widen).collect();
        fork.iter().for_each(|fork| code.with(|builder| fork.turn(builder)));
        let olds: Vec<_> =
            writes.iter().map(|&(index, new)| guard.map(|_| self.values[index].recast(new.ty()))).collect();
        fork.iter().for_each(|fork| code.with(|builder| fork.close(builder)));
        for ((index, new), old) in writes.into_iter().zip(olds) {
            self.values[index] = match (&fork, guard.zip(old)) {
                (Some(fork), Some((_, old))) => code.build(|builder| fork.join(builder, new.value, old.value)),
                (_, Some((guard, old))) => guard.select(new, old),
                _ => new,
            };
        }
        Some(())
    }

    fn prepare_labels(&mut self) {
        let mut is_written = vec![false; self.values.len()];
        for statement in &self.program.statements {
            let Statement::Instruction(Instruction { operands, .. }) = statement else { continue };
            let destinations = match operands.first() {
                Some(Operand::List(parts) | Operand::Pair(parts)) => parts,
                _ => &operands[..operands.len().min(1)],
            };
            for destination in destinations {
                if let &Operand::Register(index) = destination {
                    is_written[index] = self.program.registers[index].bits > 0;
                }
            }
        }
        self.program.carry.iter().for_each(|&carry| is_written[carry] = true);
        let label = |builder: &mut Builder<'_>| {
            let block = builder.body.add_block(Some(builder.module.symbols.intern("label")), builder.span, None);
            let phi = |index: usize| {
                let ty = builder.module.types.int(self.program.registers[index].bits);
                (index, builder.phi(block, ty))
            };
            Label { block, phis: (0..is_written.len()).filter(|&index| is_written[index]).map(phi).collect() }
        };
        self.labels = self.program.labels.iter().map(|_| self.code.with(label)).collect();
    }

    /// Ends the block with a jump to a label, or else with a return. Gives the block where the code goes on.
    fn leave(&mut self, guard: Option<Term<'a>>, label: Option<usize>) -> Block {
        let label = label.map(|label| &self.labels[label]);
        for &(index, phi) in label.iter().flat_map(|label| &label.phis) {
            let value = self.values[index].recast(self.code.term(phi.into()).ty()).value;
            self.code.with(|builder| {
                let from = builder.block();
                builder.body[phi].add_incoming(value, from);
            });
        }
        self.code.with(|builder| {
            let (head, resume @ Position::Before(call)) = (builder.block(), builder.position) else {
                unreachable!("an instruction is built ahead of its call")
            };
            let rest = builder.body.split_block(call, Some(builder.module.symbols.intern("next")));
            builder.position = Position::End(head);
            let target = label.map_or_else(|| builder.new_block("exit"), |label| label.block);
            match guard {
                Some(guard) => builder.cond_br(guard.value, target, rest),
                None => builder.br(target),
            };
            if label.is_none() {
                builder.position = Position::End(target);
                builder.inst(Op::Ret, Type::VOID, &[]);
            }
            builder.position = resume;
            rest
        })
    }

    fn enter(&mut self, label: usize) {
        let rest = self.leave(None, Some(label));
        let Label { block, phis } = &self.labels[label];
        self.code.with(|builder| Builder::at_end(builder.module, builder.body, *block, builder.span).br(rest));
        phis.iter().for_each(|&(index, phi)| self.values[index] = self.code.term(phi.into()));
    }
}

type Translate = fn(&mut Step<'_, '_>) -> Option<()>;

/// What reads an instruction, and whether it is harmless to compute where its guard is false.
fn family(step: &Step<'_, '_>) -> Option<(Translate, bool)> {
    let is_float = step.modifiers.iter().any(|it| ["f16", "bf16", "f32", "f64"].contains(&it.trim_end_matches("x2")));
    Some(match step.name {
        "ld" | "ldu" => (memory::load, false),
        "st" => (memory::store, false),
        "atom" | "red" => (memory::atomic, false),
        "cp" => (memory::copy, false),
        "membar" | "fence" => (memory::fence, false),
        "prefetch" | "prefetchu" | "nanosleep" | "createpolicy" => (memory::hint, true),
        "cvta" | "isspacep" => (memory::address_space, true),
        "bar" | "barrier" => (collective::barrier, false),
        "shfl" | "vote" | "match" | "redux" | "activemask" | "elect" => (collective::exchange, false),
        "trap" | "brkpt" => (collective::trap, false),
        "set" | "setp" => (compare::compare, true),
        "selp" | "slct" => (compare::select, true),
        "testp" => (compare::classify, true),
        "mov" => (integer::move_bits, true),
        "cvt" => (float::convert, true),
        name if name.starts_with('v') => (video::video, true),

        _ if is_float => (float::arithmetic, true),
        "add" | "sub" | "mul" | "mad" | "addc" | "subc" | "madc" | "mul24" | "mad24" => (integer::sum, true),
        "div" | "rem" => (integer::bits, false),
        _ => (integer::bits, true),
    })
}
