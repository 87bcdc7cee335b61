//! Loads, stores and atomics.

use super::emit::are_scalar;
use super::{Selector, Words};
use crate::arch::Arch;
use crate::frame::SCRATCH_REACH;
use crate::isa::{self, *};
use crate::mir::{Bank, Counter, Modifiers, OFF, Operand, STACK_POINTER, ZERO};
use smallvec::SmallVec;
use std::ops::Range;
use warpglass_gpu::{Scope, split_offset};
use warpglass_ir::{Access, AddressSpace, BinaryOp, CastOp, Inst, InstData, Op as IrOp, Ordering, RmwOp, Type, Value};

const GLOBAL_OFFSETS: Range<i64> = -4096..4096;
const LDS_OFFSETS: Range<i64> = 0..1 << 16;
const SCALAR_OFFSETS: Range<i64> = 0..1 << 20;

/// Float sums outside LDS are left to loops: the instructions ignore memory that the host shares, and gfx90a's flushes.
pub fn has_atomic(arch: Arch, op: RmwOp, ty: Type, space: AddressSpace) -> bool {
    match op {
        RmwOp::FAdd => space == AddressSpace::SHARED && (ty == Type::F32 || ty == Type::F64 && !arch.is_rdna()),
        _ => matches!(ty, Type::I32 | Type::I64) && isa::atomic(op).is_some(),
    }
}

/// The operands that go before the data and after it, and the immediate offset.
#[derive(Clone, Copy)]
struct Address {
    before: Operand,
    after: Option<Operand>,
    offset: i32,
}

fn words_in(register: Operand) -> Words {
    [0, 1, 2, 3].map(|at| if at < register.width() { register.part(at, 1) } else { ZERO })
}

impl Selector<'_> {
    /// A stack slot's offset in the frame.
    fn slot_offset(&self, slot: Value) -> Option<i64> {
        Some((self.abi.private_start + self.abi.private.offset(slot)?).into())
    }

    pub(super) fn slot_address(&mut self, slot: Inst) -> Option<Operand> {
        let offset = Operand::Imm(self.slot_offset(slot.into())? as i32);
        Some(if self.abi.is_kernel { offset } else { self.salu(FRAME_ADDRESS, [offset]) })
    }

    /// Joining accesses may have added a second constant to a lowered address.
    fn base_and_offset(&self, pointer: Value) -> (Value, i64) {
        let (nearer, last) = split_offset(self.module, self.body, pointer);
        let (base, first) = split_offset(self.module, self.body, nearer);
        (base, first.wrapping_add(last))
    }

    /// A pointer as a base and as much of a constant as `range` holds.
    fn split(&self, pointer: Value, range: Range<i64>) -> (Value, i64) {
        Some(self.base_and_offset(pointer)).filter(|it| range.contains(&it.1)).unwrap_or((pointer, 0))
    }

    /// The base and the number of bytes of a `getelementptr`.
    fn as_step(&self, pointer: Value) -> Option<[Value; 2]> {
        self.definition(pointer)
            .filter(|data| matches!(data.op, IrOp::Gep { .. }))
            .map(|data| [data.operands[0], data.operands[1]])
    }

    fn global_address(&mut self, pointer: Value) -> Address {
        let (base, offset) = self.split(pointer, GLOBAL_OFFSETS);
        let (whole, step) = (self.pair(base), self.as_step(base).map(|step| step.map(|value| self.pair(value))));
        // A uniform base can stay in scalar registers if what the lanes add to it is an unsigned word.
        let (before, after) = match step {
            _ if are_scalar(&whole) => (self.in_bank(Bank::Vector, ZERO), self.tuple(Bank::Scalar, &whole)),
            Some([start, [bytes, ZERO]]) if are_scalar(&start) => (bytes, self.tuple(Bank::Scalar, &start)),
            _ => (self.tuple(Bank::Vector, &whole), OFF),
        };
        Address { before, after: Some(after), offset: offset as i32 }
    }

    /// A pointer as a register and an offset, with a base that is a constant moved into the offset.
    fn narrow_address(
        &mut self,
        pointer: Value,
        range: Range<i64>,
        is_safe: impl Fn(&Self, Value) -> bool,
    ) -> (Operand, i32) {
        let (base, offset) = self.base_and_offset(pointer);
        let (start, index) = self.as_step(base).map_or((base, None), |[start, index]| (start, Some(index)));
        if let Operand::Imm(start) = self.word(start)
            && range.contains(&offset.saturating_add(start.into()))
            && index.is_none_or(|index| is_safe(self, index))
        {
            return (index.map_or(ZERO, |index| self.word(index)), start + offset as i32);
        }
        let (base, offset) = if range.contains(&offset) && is_safe(self, base) { (base, offset) } else { (pointer, 0) };
        (self.word(base), offset as i32)
    }

    /// Scratch checks the register's part of an address by itself, so that part must not be negative.
    fn scratch_address(&mut self, pointer: Value) -> Address {
        let (range, (base, offset)) = (0..SCRATCH_REACH.into(), self.base_and_offset(pointer));
        if let Some(offset) =
            self.slot_offset(base).map(|start| offset.saturating_add(start)).filter(|it| range.contains(it))
        {
            return Address { before: OFF, after: Some(STACK_POINTER), offset: offset as i32 };
        }
        let is_safe = |this: &Self, part: Value| this.known(part).is_some_and(|known| known.is_non_negative());
        match self.narrow_address(pointer, range, is_safe) {
            (before, offset) if before.is_vector() => Address { before, after: Some(OFF), offset },
            (base, offset) => Address { before: OFF, after: Some(self.in_bank(Bank::Scalar, base)), offset },
        }
    }

    fn address(&mut self, family: Family, pointer: Value, lds_offsets: Range<i64>) -> Address {
        let (before, offset) = match family {
            Family::Global => return self.global_address(pointer),
            Family::Scratch => return self.scratch_address(pointer),
            // A flat address is sorted into its space before an offset would be added.
            Family::Flat => (self.pair(pointer).to_vec(), 0),
            Family::Lds => {
                let (base, offset) = self.narrow_address(pointer, lds_offsets, |_, _| true);
                (vec![base], offset)
            }
        };
        Address { before: self.tuple(Bank::Vector, &before), after: None, offset }
    }

    fn transfer(&mut self, op: Op, result: Option<Operand>, address: Address, data: &[Operand]) -> &mut Modifiers {
        let inputs: SmallVec<[Operand; 4]> =
            [address.before].into_iter().chain(data.iter().copied()).chain(address.after).collect();
        let modifiers = &mut self.emit(op, result.as_slice(), &inputs).modifiers;
        modifiers.offset = address.offset;
        modifiers
    }

    pub(super) fn access(&mut self, inst: Inst, data: &InstData) -> Option<Words> {
        let (index, access) = data.op.memory_access()?;
        let family = match self.module.space_of(self.body, data.operands[index])? {
            AddressSpace::GENERIC => Family::Flat,
            AddressSpace::SHARED => Family::Lds,
            AddressSpace::PRIVATE => Family::Scratch,
            _ => Family::Global,
        };
        let failure = if let IrOp::CmpXchg { failure, .. } = data.op { Some(failure) } else { None };
        match data.op {
            IrOp::Load(_) if access.ordering == Some(Ordering::SeqCst) => self.complete(Scope::of(self.module, access)),
            _ => self.release(access, access.ordering.max(failure.filter(|it| it.releases()))),
        }
        let result = match data.op {
            IrOp::Load(_) => Some(self.load(inst, family, access)?),
            IrOp::Store(_) => self.store(data, family, access).map(|()| None)?,
            _ => self.update(inst, family)?,
        };
        if access.volatile && family != Family::Lds {
            self.drain(&[Counter::VectorMemory, Counter::Stores]);
        }
        self.acquire(access, failure.filter(|it| it.acquires()).or(access.ordering).filter(|_| index == 0));
        Some(result.map_or([ZERO; 4], words_in))
    }

    /// A byte or a half that is only ever sign-extended, which legalisation spells as `zext`, `shl` and `ashr`.
    fn is_signed_load(&self, load: Inst) -> bool {
        let spare = 32 - 8 * self.module.types.store_size_of(self.body[load].ty).min(4);
        let shifts = [BinaryOp::Shl, BinaryOp::AShr].map(IrOp::Binary);
        let only_user = |inst: Inst, op: IrOp| {
            let &[user] = self.uses.users(inst) else { return None };
            let data = &self.body[user];
            let has_amount = data.operands.get(1).is_none_or(|&amount| self.module.as_int(amount) == Some(spare));
            let is_near = self.body.parent(user) == self.body.parent(load);
            (data.op == op && data.ty == Type::I32 && has_amount && is_near).then_some(user)
        };
        spare > 0 && [IrOp::Cast(CastOp::ZExt)].into_iter().chain(shifts).try_fold(load, only_user).is_some()
    }

    /// Whether a `zext` holds such a value with its sign already.
    pub(super) fn is_loaded_with_sign(&self, extension: Value) -> bool {
        let source = self.definition(extension).filter(|data| data.op == IrOp::Cast(CastOp::ZExt));
        let load = source.and_then(|data| data.operands[0].as_inst());
        load.is_some_and(|load| matches!(self.body[load].op, IrOp::Load(_)) && self.is_signed_load(load))
    }

    /// The logarithm of an access's size, and for LDS that is less aligned than that, of the size of its pieces.
    fn sizes(&self, ty: Type, family: Family, access: Access) -> (usize, Option<usize>) {
        let (size, align) = (self.module.types.store_size_of(ty), self.module.align_of_access(access, ty).bytes());
        (size.ilog2() as usize, (family == Family::Lds && align < size).then_some(align.ilog2() as usize))
    }

    fn load(&mut self, inst: Inst, family: Family, access: Access) -> Option<Operand> {
        let (ty, pointer) = (self.body[inst].ty, self.body[inst].operands[0]);
        let (size, piece) = self.sizes(ty, family, access);
        let width = 1 << size.saturating_sub(2);
        let is_scalar = family == Family::Global && size >= 2 && access.is_plain() && self.is_uniform(pointer);
        if is_scalar && self.clobbers.spare(self.module, self.body, pointer) {
            let (base, offset) =
                Some(self.split(pointer, SCALAR_OFFSETS)).filter(|it| it.1 % 4 == 0).unwrap_or((pointer, 0));
            let (base, result) = (self.pair(base), self.code.new_register(Bank::Scalar, width));
            let inputs = [self.tuple(Bank::Scalar, &base), Operand::Imm(offset as i32)];
            self.emit(S_LOAD.get(size - 2)?, &[result], &inputs).clobbers_early = true;
            return Some(result);
        }
        let result = self.code.new_register(Bank::Vector, width);
        if let Some(piece) = piece {
            return self.in_pieces(pointer, result, piece, true).map(|()| result);
        }
        let ops = if self.is_signed_load(inst) { SIGNED_LOADS.get(size) } else { LOADS.get(size) }?;
        let (address, is_rdna) = (self.address(family, pointer, LDS_OFFSETS), self.arch.is_rdna());
        // `glc` passes the first cache by, and `dlc` the last.
        let is_shared = access.ordering.is_some() && (is_rdna || Scope::of(self.module, access) > Scope::Block);
        let modifiers = self.transfer(&ops[family as usize], Some(result), address, &[]);
        if family != Family::Lds {
            (modifiers.glc, modifiers.dlc) = (access.volatile || is_shared, access.volatile && is_rdna);
        }
        Some(result)
    }

    fn store(&mut self, data: &InstData, family: Family, access: Access) -> Option<()> {
        let (value, pointer) = (data.operands[0], data.operands[1]);
        let ((size, piece), words) = (self.sizes(self.type_of(value), family, access), self.words(value));
        let stored = self.tuple(Bank::Vector, words.get(..1 << size.saturating_sub(2))?);
        if let Some(piece) = piece {
            return self.in_pieces(pointer, stored, piece, false);
        }
        let (address, is_rdna) = (self.address(family, pointer, LDS_OFFSETS), self.arch.is_rdna());
        self.transfer(&STORES[size][family as usize], None, address, &[stored]).dlc =
            access.volatile && is_rdna && family != Family::Lds;
        Some(())
    }

    /// LDS has instructions for two elements, each with an offset of eight bits.
    fn in_pieces(&mut self, pointer: Value, register: Operand, piece: usize, is_load: bool) -> Option<()> {
        let (op, words) =
            ((if is_load { DS_LOAD_TWO } else { DS_STORE_TWO }).get(piece.checked_sub(2)?)?, 1 << (piece - 2));
        let mut address = self.address(Family::Lds, pointer, 0..252 << piece);
        if address.offset % (1 << piece) != 0 {
            address = self.address(Family::Lds, pointer, 0..1);
        }
        for at in (0..register.width()).step_by(2 * usize::from(words)) {
            let (offset, halves) = (
                (address.offset >> piece) + i32::from(at / words),
                [at, at + words].map(|it| register.part(it, words)),
            );
            let (result, data) =
                if is_load { (Some(register.part(at, 2 * words)), &[][..]) } else { (None, &halves[..]) };
            self.transfer(op, result, Address { offset, ..address }, data).second_offset = Some(offset as u8 + 1);
        }
        Some(())
    }

    fn update(&mut self, inst: Inst, family: Family) -> Option<Option<Operand>> {
        let data = &self.body[inst];
        let is_wide = self.is_wide(self.type_of(data.operands[1]));
        let [first, last] =
            [1, data.operands.len() - 1].map(|index| self.pair(data.operands[index])[..=is_wide.into()].to_vec());
        let (ops, sent) = match (data.op, family) {
            (_, Family::Scratch) => return None,
            (IrOp::AtomicRmw(op, _), _) => (isa::atomic(op)?, vec![first]),
            (_, Family::Lds) => {
                (COMPARE_EXCHANGE, self.arch.pick(vec![first.clone(), last.clone()], vec![last, first]))
            }
            _ => (COMPARE_EXCHANGE, vec![[last, first].concat()]),
        };
        let sent: Vec<_> = sent.iter().map(|words| self.tuple(Bank::Vector, words)).collect();
        let address = self.address(family, data.operands[0], LDS_OFFSETS);
        let result =
            (!self.uses.users(inst).is_empty()).then(|| self.code.new_register(Bank::Vector, 1 + u8::from(is_wide)));
        let column = if family == Family::Lds && result.is_none() { Family::Scratch } else { family };
        // Here `glc` asks for the old value.
        self.transfer(&ops[usize::from(is_wide)][column as usize], result, address, &sent).glc =
            result.is_some() && family != Family::Lds;
        Some(result)
    }
}
