//! Loads, stores and atomics, with the waits and cache control that gfx90a's memory model asks for.

use super::{Pair, Selector, ZERO};
use crate::mir::{Bank, Instruction, Modifiers, Operand, Unit};
use warpglass_gpu::{Scope, split_offset};
use warpglass_ir::*;

/// The kinds of memory instruction, in the order of [`Opcodes`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Global,
    Flat,
    Scratch,
    Lds,
}

/// An operation in each family, and last the LDS form that returns nothing.
type Opcodes = [&'static str; 5];

macro_rules! opcodes {
    ($name:literal, $lds:literal) => {
        opcodes!($name, $lds, $lds)
    };
    ($name:literal, $lds:literal, $silent:literal) => {
        [
            concat!("global_", $name),
            concat!("flat_", $name),
            concat!("buffer_", $name),
            concat!("ds_", $lds),
            concat!("ds_", $silent),
        ]
    };
}

pub fn atomic_opcodes(op: RmwOp) -> Option<Opcodes> {
    Some(match op {
        RmwOp::Xchg => opcodes!("atomic_swap", "wrxchg_rtn_b32", "write_b32"),
        RmwOp::Add => opcodes!("atomic_add", "add_rtn_u32", "add_u32"),
        RmwOp::Sub => opcodes!("atomic_sub", "sub_rtn_u32", "sub_u32"),
        RmwOp::And => opcodes!("atomic_and", "and_rtn_b32", "and_b32"),
        RmwOp::Or => opcodes!("atomic_or", "or_rtn_b32", "or_b32"),
        RmwOp::Xor => opcodes!("atomic_xor", "xor_rtn_b32", "xor_b32"),
        RmwOp::Max => opcodes!("atomic_smax", "max_rtn_i32", "max_i32"),
        RmwOp::Min => opcodes!("atomic_smin", "min_rtn_i32", "min_i32"),
        RmwOp::UMax => opcodes!("atomic_umax", "max_rtn_u32", "max_u32"),
        RmwOp::UMin => opcodes!("atomic_umin", "min_rtn_u32", "min_u32"),
        RmwOp::UIncWrap => opcodes!("atomic_inc", "inc_rtn_u32", "inc_u32"),
        RmwOp::UDecWrap => opcodes!("atomic_dec", "dec_rtn_u32", "dec_u32"),
        _ => return None,
    })
}

fn transfer_opcodes(is_load: bool, ty: Type) -> Opcodes {
    match (is_load, ty) {
        (true, Type::I8) => opcodes!("load_ubyte", "read_u8"),
        (true, Type::I16) => opcodes!("load_ushort", "read_u16"),
        (true, Type::I64) => opcodes!("load_dwordx2", "read_b64"),
        (true, _) => opcodes!("load_dword", "read_b32"),
        (false, Type::I8) => opcodes!("store_byte", "write_b8"),
        (false, Type::I16) => opcodes!("store_short", "write_b16"),
        (false, Type::I64) => opcodes!("store_dwordx2", "write_b64"),
        (false, _) => opcodes!("store_dword", "write_b32"),
    }
}

/// The operands that go before the data and after it, and the immediate offset.
struct Address {
    before: Operand,
    after: Option<Operand>,
    offset: i32,
}

impl Selector<'_> {
    pub(super) fn address_of(&mut self, variable: GlobalId) -> Pair {
        let register = self.new_register(Bank::Scalar, 2);
        let [low, high] = register.halves();
        // The three stay together, since the distances count on their lengths.
        self.emit(Unit::Scalar, "s_getpc_b64", &[register], &[]).is_pure = false;
        self.emit(Unit::Scalar, "s_add_u32", &[low], &[low, Operand::Relative { variable, high: false }]).is_pure =
            false;
        self.emit(Unit::Scalar, "s_addc_u32", &[high], &[high, Operand::Relative { variable, high: true }]).is_pure =
            false;
        [low, high]
    }

    fn address(&mut self, family: Family, pointer: Value) -> Address {
        // Scratch checks the register's part of an address by itself, and that part alone may be negative.
        // A flat address is sorted into its space before the offset is added.
        let range = [-4096..4096, 0..0, 0..0, 0..65536][family as usize].clone();
        let (base, offset) = Some(split_offset(self.module, self.body, pointer))
            .filter(|it| range.contains(&it.1))
            .unwrap_or((pointer, 0));
        let offset = offset as i32;
        let base = self.pair(base);
        let (before, after) = match family {
            Family::Global if !base.iter().any(|half| half.is_vector()) => {
                (self.in_bank(Bank::Vector, ZERO), Some(self.tuple(Bank::Scalar, base)))
            }
            Family::Global => (self.tuple(Bank::Vector, base), Some(Operand::Named("off"))),
            Family::Flat => (self.tuple(Bank::Vector, base), None),
            Family::Scratch => (self.in_bank(Bank::Vector, base[0]), self.inputs.scratch),
            Family::Lds => (self.in_bank(Bank::Vector, base[0]), None),
        };
        Address { before, after, offset }
    }

    /// The operation, and the registers that it sends to memory.
    fn request(&mut self, data: &InstData, family: Family) -> Option<(Opcodes, Vec<Operand>)> {
        let mut register = |value: Value| match (self.type_of(value), self.pair(value)) {
            (Type::I64, pair) => self.tuple(Bank::Vector, pair),
            (_, pair) => self.in_bank(Bank::Vector, pair[0]),
        };
        Some(match (data.op, &data.operands[..]) {
            (Op::Load(_), _) => (transfer_opcodes(true, data.ty), Vec::new()),
            (Op::Store(_), &[value, _]) => {
                let stored = register(value);
                (transfer_opcodes(false, self.type_of(value)), vec![stored])
            }
            (Op::AtomicRmw(op, _), &[_, value]) => (atomic_opcodes(op)?, vec![register(value)]),
            (Op::CmpXchg { .. }, &[_, expected, new]) => {
                let (expected, new) = (register(expected), register(new));
                let sent = if family == Family::Lds {
                    vec![expected, new]
                } else {
                    vec![self.tuple(Bank::Vector, [new, expected])]
                };
                (opcodes!("atomic_cmpswap", "cmpst_rtn_b32", "cmpst_b32"), sent)
            }
            _ => return None,
        })
    }

    pub(super) fn access(&mut self, inst: Inst, data: &InstData) -> Option<Pair> {
        let (index, access) = data.op.memory_access()?;
        let (family, unit) = match self.module.space_of(self.body, data.operands[index])? {
            AddressSpace::GENERIC => (Family::Flat, Unit::Flat),
            AddressSpace::SHARED => (Family::Lds, Unit::Lds),
            AddressSpace::PRIVATE => (Family::Scratch, Unit::VectorMemory),
            _ => (Family::Global, Unit::VectorMemory),
        };
        let (address, (opcodes, sent)) = (self.address(family, data.operands[index]), self.request(data, family)?);
        let is_load = matches!(data.op, Op::Load(_));
        let returns = is_load || !self.uses.users(inst).is_empty();
        let result = returns.then(|| self.new_register(Bank::Vector, 1 + u8::from(data.ty == Type::I64)));
        let failure = if let Op::CmpXchg { failure, .. } = data.op { Some(failure) } else { None };
        self.release(access, access.ordering.max(failure.filter(|it| it.releases())));

        if family == Family::Scratch {
            self.scratch_access(result.or(sent.first().copied())?, is_load, opcodes[family as usize], &address)?;
        } else {
            let opcode = opcodes[family as usize + usize::from(family == Family::Lds && !returns)];
            let inputs = [&[address.before], &sent[..], address.after.as_slice()].concat();
            // On a load `glc` passes the first cache by; on an atomic it asks for the old value.
            let must_be_fresh =
                access.volatile || (access.ordering.is_some() && Scope::of(self.module, access) > Scope::Block);
            let glc = family != Family::Lds && if is_load { must_be_fresh } else { returns };
            self.emit(unit, opcode, result.as_slice(), &inputs).modifiers =
                Modifiers { offset: address.offset, glc, ..Modifiers::default() };
        }
        if access.volatile && family != Family::Lds {
            self.wait_for_memory();
        }
        self.acquire(access, failure.filter(|it| it.acquires()).or(access.ordering).filter(|_| index == 0));
        Some(result.map_or([ZERO; 2], |result| if data.ty == Type::I64 { result.halves() } else { [result, ZERO] }))
    }

    /// The lanes' scratch is interleaved word by word, so 64 bits take two accesses.
    fn scratch_access(
        &mut self,
        register: Operand,
        is_load: bool,
        opcode: &'static str,
        address: &Address,
    ) -> Option<()> {
        for word in 0..register.slice()?.width {
            let operands = [register.part(word, 1), address.before, address.after?, ZERO];
            let (results, inputs) = operands.split_at(is_load.into());
            let modifiers = Modifiers { offen: true, offset: 4 * i32::from(word), ..Modifiers::default() };
            self.emit(Unit::VectorMemory, opcode.trim_end_matches("x2"), results, inputs).modifiers = modifiers;
        }
        Some(())
    }

    pub(super) fn wait_for_memory(&mut self) {
        self.push(Instruction::wait([Some(0); 2], self.span));
    }

    /// Makes earlier writes visible throughout the scope.
    pub(super) fn release(&mut self, access: Access, ordering: Option<Ordering>) {
        if ordering.is_some_and(Ordering::releases) {
            if Scope::of(self.module, access) == Scope::System {
                self.control("buffer_wbl2", &[]);
            }
            self.wait_for_memory();
        }
    }

    /// Keeps later reads from seeing what the caches held before.
    pub(super) fn acquire(&mut self, access: Access, ordering: Option<Ordering>) {
        if ordering.is_some_and(Ordering::acquires) {
            self.wait_for_memory();
            let invalidations = ["buffer_invl2", "buffer_wbinvl1_vol"];
            let needed = &invalidations[2 - Scope::of(self.module, access) as usize..];
            needed.iter().for_each(|opcode| self.control(opcode, &[]));
        }
    }
}
