//! The types and orderings of instructions that address or touch memory.

use super::Typing;
use crate::*;

impl Typing<'_> {
    pub fn memory(&self, operands: &[Type]) -> Result<()> {
        let (types, ty) = (&self.module.types, self.data.ty);
        if let Some(&pointer) = self.data.op.memory_access().and_then(|(index, _)| operands.get(index)) {
            let is_pointer = types.address_space(pointer).is_some();
            self.require(is_pointer, "memory-operand", "{op} needs a pointer as its address, not {0}", &[pointer])?;
        }
        match (self.data.op, operands) {
            (Op::Alloca { allocated, swifterror, .. }, [] | [_]) => {
                let fits = !swifterror || types.address_space(allocated).is_some();
                self.require(fits, "memory-operand", "a `swifterror` slot holds a pointer, not {0}", &[allocated])?;
                self.require_sized(allocated)?;
                let counts = operands.iter().all(|&count| types.int_bits(count).is_some());
                self.require(counts, "memory-operand", "the number of elements must be an integer, not {0}", operands)?;
                let in_place =
                    types.address_space(ty) == Some(AddressSpace::PRIVATE) || !self.module.triple().starts_with("amdg");
                self.require(in_place, "amdgpu-alloca-space", "on AMDGPU an {op} must say `addrspace(5)`", &[])
            }
            (Op::Load(access), [_]) => self.load_or_store(access, ty, Ordering::Release),
            (Op::Store(access), &[value, _]) => self.load_or_store(access, value, Ordering::Acquire),
            (Op::Fence(access), []) => {
                let orders = access.ordering >= Some(Ordering::Acquire);
                self.require(
                    orders,
                    "fence-ordering",
                    "a fence must be `acquire`, `release`, `acq_rel` or `seq_cst`",
                    &[],
                )
            }
            (Op::CmpXchg { access, failure, .. }, &[_, expected, new]) => {
                let fits = expected == new && types.shape(new).is_none() && (self.is_int(new) || self.is_pointer(new));
                self.require(
                    fits,
                    "cmpxchg-operands",
                    "{op} needs two integers or two pointers, not {1} and {2}",
                    operands,
                )?;
                let only_reads = matches!(failure, Ordering::Monotonic | Ordering::Acquire | Ordering::SeqCst);
                self.require(
                    only_reads,
                    "cmpxchg-operands",
                    "the ordering for failure must be one that a load can have",
                    &[],
                )?;
                self.read_modify_write(access, new)
            }
            (Op::AtomicRmw(op, access), &[_, value]) if value == ty => {
                let fits = match op {
                    RmwOp::Xchg => types.scalar_bits(ty).is_some(),
                    _ if op.is_float() => self.is_float(ty) && !matches!(types.shape(ty), Some((_, true))),
                    _ => types.int_bits(ty).is_some(),
                };
                self.require(fits, "atomicrmw-type", "this {op} does not work on {0}", &[ty])?;
                self.read_modify_write(access, ty)
            }
            (Op::Gep { source }, [base, indices @ ..]) => self.gep(source, *base, indices),
            _ => self.require(false, "operand-type", "{op} cannot take these operands", &[]),
        }
    }

    fn require_sized(&self, ty: Type) -> Result<()> {
        self.require(
            self.module.types.layout(ty).is_some(),
            "memory-operand",
            "{op} needs a type with a size, not {0}",
            &[ty],
        )
    }

    fn require_atomic_size(&self, ty: Type) -> Result<()> {
        let types = &self.module.types;
        let lanes = types.shape(ty).map_or(1, |shape| shape.0);
        let bits = u64::from(types.scalar_bits(types.scalar(ty)).unwrap_or(0)) * u64::from(lanes);
        let message = "an atomic access needs a number or pointer of 8, 16, 32 or more bits, not {0}";
        self.require(bits >= 8 && bits.is_power_of_two(), "atomic-size", message, &[ty])
    }

    fn load_or_store(&self, access: Access, ty: Type, forbidden: Ordering) -> Result<()> {
        self.require_sized(ty)?;
        let Some(ordering) = access.ordering else {
            return self.require(
                access.scope.is_none(),
                "syncscope-atomic-only",
                "only an atomic {op} has a scope",
                &[],
            );
        };
        let fits = ordering != forbidden && ordering != Ordering::AcqRel;
        self.require(fits, "atomic-ordering", "a {op} cannot have this ordering", &[])?;
        self.require(access.align.is_some(), "atomic-load-store", "an atomic {op} must state its alignment", &[])?;
        self.require_atomic_size(ty)
    }

    fn read_modify_write(&self, access: Access, ty: Type) -> Result<()> {
        let orders = access.ordering >= Some(Ordering::Monotonic);
        self.require(orders, "atomic-ordering", "{op} must be at least `monotonic`", &[])?;
        self.require_atomic_size(ty)
    }

    fn gep(&self, source: Type, base: Type, indices: &[Type]) -> Result<()> {
        let (types, ty) = (&self.module.types, self.data.ty);
        let gives_base = self.is_pointer(base) && types.scalar(ty) == types.scalar(base);
        self.require(gives_base, "gep-indices", "{op} cannot make {1} from a base of type {0}", &[base, ty])?;
        let mut shapes = indices.iter().chain([&base]).filter_map(|&operand| types.shape(operand)).peekable();
        let lanes_agree =
            shapes.peek().copied() == types.shape(ty) && shapes.all(|shape| Some(shape) == types.shape(ty));
        let fits = lanes_agree && indices.iter().all(|&index| self.is_int(index));
        self.require(fits, "gep-indices", "indices must be integers, and vectors among them of one length", &[])?;
        if !indices.is_empty() {
            self.require_sized(source)?;
        }
        let mut current = source;
        for (&index, &index_type) in self.data.operands[1..].iter().zip(indices).skip(1) {
            let is_struct = types.struct_body(current).is_some();
            let field = match self.module.const_kind(index) {
                _ if !is_struct => Some(0),
                _ if types.scalar(index_type) != Type::I32 => None,
                Some(ConstKind::Zero) => Some(0),
                Some(ConstKind::Splat(lane)) => self.module.as_int((*lane).into()),
                Some(ConstKind::Aggregate(lanes)) if lanes.iter().all(|&lane| lane == lanes[0]) => {
                    self.module.as_int(lanes[0].into())
                }
                _ => self.module.as_int(index),
            };
            let member = field.and_then(|field| types.member(current, field));
            let message = if is_struct {
                "a field of {0} is named by an `i32` constant within range"
            } else {
                "there is nothing to index in {0}"
            };
            self.require(member.is_some(), "gep-indices", message, &[current])?;
            current = member.unwrap_or(current);
        }
        Ok(())
    }
}
