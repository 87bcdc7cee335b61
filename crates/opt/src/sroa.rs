//! Scalar replacement: a slot that is only loaded and stored at fixed offsets becomes one variable for each piece,
//! and those become SSA values. Unlike `mem2reg`, this sees through casts and constant `getelementptr`s.

use crate::mem2reg::{is_lifetime_marker, static_slots};
use crate::{Pass, RemarkKind, Remarks, Run, promote};
use warpglass_analysis::Uses;
use warpglass_ir::*;

pub static SROA: Pass = Pass {
    name: "sroa",
    summary: "Splits variables on the stack into their fields, and turns those into SSA values",
    run: Run::Function(|module, _, body, remarks| Ok(run(module, body, remarks))),
};

#[derive(Clone, Copy)]
struct Piece {
    offset: u64,
    ty: Type,
    access: Inst,
}

/// Everything that is done with one slot.
#[derive(Default)]
struct Usage {
    pieces: Vec<Piece>,
    /// Casts, offsets and lifetime markers, which go with the slot.
    scaffolding: Vec<Inst>,
}

fn run(module: &mut Module, body: &mut Body, remarks: &mut Remarks) -> bool {
    let slots = static_slots(module, body);
    if slots.is_empty() {
        return false;
    }
    let (uses, mut usage) = (Uses::new(body), Usage::default());
    let (mut variables, mut changed) = (Vec::new(), false);
    for (slot, allocated) in slots {
        match usage.survey(module, body, &uses, slot, allocated) {
            Ok(()) => {
                usage.split(module, body, slot, allocated, &mut variables);
                changed = true;
            }
            Err(culprit) => remarks.add(RemarkKind::Missed, "stays-in-memory", body[culprit].span, || {
                let how = body[culprit].op.mnemonic();
                format!("a variable stays in memory: this `{how}` does not just pick one fixed piece of it")
            }),
        }
    }
    promote(module, body, &variables);
    changed
}

/// Whether a value that was stored as one type can be loaded as the other.
fn is_convertible(types: &Types, from: Type, to: Type) -> bool {
    from == to || types.scalar_bits(from).is_some_and(|bits| Some(bits) == types.scalar_bits(to))
}

fn convert(builder: &mut Builder<'_>, value: Value, to: Type) -> Value {
    let [from_space, to_space] = [builder.type_of(value), to].map(|ty| builder.module.types.address_space(ty));
    // On these GPUs a global address and a generic one have the same bits. Clang relies on that for HIP's arguments.
    let is_flat = |space| matches!(space, Some(AddressSpace::GENERIC | AddressSpace::GLOBAL));
    let is_gpu = ["amdg", "nvptx"].iter().any(|prefix| builder.module.triple().starts_with(prefix));
    if from_space != to_space && is_flat(from_space) && is_flat(to_space) && is_gpu {
        return builder.cast(CastOp::AddrSpaceCast, value, to);
    }
    builder.reinterpret(value, to)
}

impl Usage {
    /// Fails with the instruction that stands in the way.
    fn survey(
        &mut self,
        module: &Module,
        body: &Body,
        uses: &Uses,
        slot: Inst,
        allocated: Type,
    ) -> std::result::Result<(), Inst> {
        self.pieces.clear();
        self.scaffolding.clear();
        let types = &module.types;
        let mut work = smallvec::SmallVec::<[(Inst, u64); 8]>::from_slice(&[(slot, 0)]);
        while let Some((pointer, offset)) = work.pop() {
            for &user in uses.users(pointer) {
                let data = &body[user];
                let ty = match data.op {
                    Op::Load(access) if !access.volatile => data.ty,
                    Op::Store(access) if !access.volatile && data.operands[0] != pointer.into() => {
                        module.type_of(body, data.operands[0])
                    }
                    _ => {
                        if !is_lifetime_marker(module, data) {
                            work.push((user, offset.wrapping_add(constant_step(module, data).ok_or(user)?)));
                        }
                        self.scaffolding.push(user);
                        continue;
                    }
                };
                let end = offset.checked_add(types.store_size_of(ty)).filter(|&end| end <= types.size_of(allocated));
                end.filter(|_| types.shape(ty).is_none_or(|shape| !shape.1) || ty == allocated).ok_or(user)?;
                self.pieces.push(Piece { offset, ty, access: user });
            }
        }
        // A piece takes its type from a store, so that what is stored needs no conversion.
        self.pieces.sort_by_key(|piece| (piece.offset, body[piece.access].ty != Type::VOID));
        let clashes = |pair: &&[Piece]| match pair[0].offset == pair[1].offset {
            true => !is_convertible(types, pair[0].ty, pair[1].ty),
            false => pair[0].offset + types.store_size_of(pair[0].ty) > pair[1].offset,
        };
        self.pieces.windows(2).find(clashes).map_or(Ok(()), |pair| Err(pair[1].access))
    }

    fn split(&self, module: &mut Module, body: &mut Body, slot: Inst, allocated: Type, variables: &mut Vec<Inst>) {
        let mut whole = None;
        for accesses in self.pieces.chunk_by(|first, second| first.offset == second.offset) {
            let ty = accesses[0].ty;
            let op = Op::Alloca { allocated: ty, align: None, inalloca: false, swifterror: false };
            let variable = Builder::before(module, body, slot).inst(op, Type::VOID, &[]);
            (body[variable].ty, body[variable].name) = (body[slot].ty, body[slot].name);
            variables.push(variable);
            if module.types.size_of(ty) == module.types.size_of(allocated) {
                whole = Some(variable.into());
            }
            for piece in accesses {
                redirect(&mut Builder::before(module, body, piece.access), *piece, variable.into(), ty);
            }
        }
        // Only debug records can still name these.
        for &inst in self.scaffolding.iter().chain([&slot]) {
            match whole {
                _ if body[inst].ty == Type::VOID => body.remove(inst),
                Some(variable) => body.replace(inst, variable),
                None => body.replace(inst, module.poison(body[inst].ty)),
            }
        }
    }
}

/// How far a cast or `getelementptr` moves a pointer, if that is known.
fn constant_step(module: &Module, data: &InstData) -> Option<u64> {
    module.types.address_space(data.ty)?;
    match data.op {
        Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => Some(0),
        Op::Gep { source } => {
            let terms = module.gep_terms(source, &data.operands[1..]);
            terms.scaled.is_empty().then_some(terms.constant as u64)
        }
        _ => None,
    }
}

fn redirect(builder: &mut Builder<'_>, piece: Piece, variable: Value, ty: Type) {
    let access = piece.access;
    if let Op::Store(_) = builder.body[access].op {
        let stored = builder.body[access].operands[0];
        let stored = convert(builder, stored, ty);
        builder.body[access].operands.copy_from_slice(&[stored, variable]);
    } else if piece.ty == ty {
        builder.body[access].operands[0] = variable;
    } else {
        let loaded = builder.load(ty, variable, Access::default());
        let converted = convert(builder, loaded, piece.ty);
        builder.replace(access, converted);
    }
}
