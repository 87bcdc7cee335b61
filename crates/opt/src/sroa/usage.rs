//! Everything that is done with one slot.

use crate::mem2reg::is_lifetime_marker;
use warpglass_analysis::Uses;
use warpglass_ir::*;

/// The instruction that keeps a slot in memory, and what it does.
pub(super) type Refusal = (Inst, &'static str);

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub offset: u64,
    pub size: u64,
    /// `void` for a copy or a fill.
    pub ty: Type,
    pub access: Inst,
}

#[derive(Default)]
pub(super) struct Usage {
    /// By offset, and among equals stores first.
    pub pieces: Vec<Piece>,
    /// Casts, offsets and lifetime markers, which go with the slot.
    pub scaffolding: Vec<Inst>,
}

impl Usage {
    pub fn survey(
        &mut self,
        module: &Module,
        body: &Body,
        uses: &Uses,
        slot: Inst,
        allocated: Type,
    ) -> std::result::Result<(), Refusal> {
        self.pieces.clear();
        self.scaffolding.clear();
        let types = &module.types;
        let mut work = smallvec::SmallVec::<[(Inst, u64); 8]>::from_slice(&[(slot, 0)]);
        while let Some((pointer, offset)) = work.pop() {
            for &user in uses.users(pointer) {
                let data = &body[user];
                let sized = |ty: Type| (ty, types.store_size_of(ty));
                let (ty, size) = match (data.op, module.intrinsic(data)) {
                    (Op::Load(access) | Op::Store(access), _) if access.volatile => {
                        return Err((user, "has to access it"));
                    }
                    (Op::Load(_), _) => sized(data.ty),
                    (Op::Store(_), _) if data.operands[0] != pointer.into() && data.operands[1] == pointer.into() => {
                        sized(module.type_of(body, data.operands[0]))
                    }
                    (_, Some(Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet)) => {
                        let is_plain = module.arguments(data).last().and_then(|&it| module.as_int(it)) == Some(0);
                        let length = module.as_int(data.operands[3]).filter(|_| is_plain);
                        (Type::VOID, length.ok_or((user, "is volatile, or of a length that is not constant"))?)
                    }
                    _ => {
                        if !is_lifetime_marker(module, data) {
                            work.push((
                                user,
                                offset.wrapping_add(constant_step(module, data).map_err(|why| (user, why))?),
                            ));
                        }
                        self.scaffolding.push(user);
                        continue;
                    }
                };
                let is_inside = offset.checked_add(size).is_some_and(|end| end <= types.size_of(allocated));
                if !is_inside || (types.is_scalable(ty) || types.is_scalable(allocated)) && ty != allocated {
                    return Err((user, "may go beyond it"));
                }
                self.pieces.push(Piece { offset, size, ty, access: user });
            }
        }
        self.pieces.sort_by_key(|piece| (piece.offset, body[piece.access].ty != Type::VOID));
        Ok(())
    }

    /// The pieces in groups that overlap.
    pub fn clusters(&self) -> impl Iterator<Item = &[Piece]> {
        let mut end = 0;
        self.pieces.chunk_by(move |last, next| {
            end = end.max(last.offset + last.size);
            next.offset < end
        })
    }
}

/// How far a cast or `getelementptr` moves a pointer.
fn constant_step(module: &Module, data: &InstData) -> std::result::Result<u64, &'static str> {
    match data.op {
        _ if module.types.address_space(data.ty).is_none() => Err("takes its address"),
        Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => Ok(0),
        Op::Gep { source } if !module.types.is_scalable(source) => {
            let terms = module.gep_terms(source, &data.operands[1..]);
            terms.scaled.is_empty().then_some(terms.constant as u64).ok_or("has an index that is not constant")
        }
        _ => Err("takes its address"),
    }
}
