//! Making instructions. Each gets the builder's span, so that nothing is ever made without an origin.

use crate::*;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug)]
pub enum Position {
    Before(Inst),
    End(Block),
}

pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    pub position: Position,
    pub span: Span,
}

macro_rules! binary_shorthands {
    ($($name:ident => $op:ident),*) => {$(
        pub fn $name(&mut self, left: Value, right: Value) -> Value {
            self.binary(BinaryOp::$op, left, right)
        }
    )*};
}

impl<'a> Builder<'a> {
    /// Builds ahead of `inst`, with its span.
    pub fn before(module: &'a mut Module, body: &'a mut Body, inst: Inst) -> Self {
        Builder { span: body[inst].span, module, body, position: Position::Before(inst) }
    }

    pub fn at_end(module: &'a mut Module, body: &'a mut Body, block: Block, span: Span) -> Self {
        Builder { module, body, position: Position::End(block), span }
    }

    pub fn block(&self) -> Block {
        match self.position {
            Position::Before(inst) => self.body.block_of(inst),
            Position::End(block) => block,
        }
    }

    /// A new block just after the current one.
    pub fn new_block(&mut self, name: &str) -> Block {
        let name = self.module.symbols.intern(name);
        self.body.add_block(Some(name), self.span, self.body.next_block(self.block()))
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    /// The width of a scalar.
    pub fn bits_of(&self, value: Value) -> u32 {
        self.module.types.scalar_bits(self.type_of(value)).unwrap_or(0)
    }

    #[inline]
    pub fn insert(&mut self, data: InstData) -> Inst {
        let before = if let Position::Before(before) = self.position { Some(before) } else { None };
        self.body.insert(data, self.block(), before)
    }

    pub fn inst(&mut self, op: Op, ty: Type, operands: &[Value]) -> Inst {
        self.insert(InstData::new(op, ty, operands, self.span))
    }

    pub fn value(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.inst(op, ty, operands).into()
    }

    pub fn flagged(&mut self, op: Op, flags: Flags, ty: Type, operands: &[Value]) -> Value {
        self.insert(InstData { flags, ..InstData::new(op, ty, operands, self.span) }).into()
    }

    /// Puts `value` in the place of `inst`, and passes the name on if `value` has none.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        if let Some(heir) = value.as_inst().filter(|&heir| heir > inst && self.body[heir].name.is_none()) {
            self.body[heir].name = self.body[inst].name;
        }
        self.body.replace(inst, value);
    }

    pub fn i32(&mut self, value: u32) -> Value {
        self.module.number(Type::I32, value.into())
    }

    /// A constant of the same type as `model`.
    pub fn like(&mut self, model: Value, bits: u64) -> Value {
        self.module.number(self.type_of(model), bits)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.value(Op::Binary(op), self.type_of(left), &[left, right])
    }

    pub fn binary_imm(&mut self, op: BinaryOp, left: Value, right: u64) -> Value {
        let right = self.like(left, right);
        self.binary(op, left, right)
    }

    binary_shorthands!(add => Add, sub => Sub, mul => Mul, and => And, or => Or, xor => Xor);

    pub fn not(&mut self, value: Value) -> Value {
        self.binary_imm(BinaryOp::Xor, value, u64::MAX)
    }

    pub fn negate(&mut self, value: Value) -> Value {
        let zero = self.like(value, 0);
        self.sub(zero, value)
    }

    pub fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Value {
        self.value(Op::Cast(op), to, &[value])
    }

    /// Extends or truncates an integer, as needed.
    pub fn resize(&mut self, value: Value, to: Type, signed: bool) -> Value {
        match Some(self.bits_of(value)).cmp(&self.module.types.int_bits(to)) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.cast(CastOp::Trunc, value, to),
            std::cmp::Ordering::Less => self.cast(if signed { CastOp::SExt } else { CastOp::ZExt }, value, to),
        }
    }

    /// The same bits as another scalar type of the same width.
    pub fn reinterpret(&mut self, value: Value, to: Type) -> Value {
        let from = self.type_of(value);
        let is_pointer = |ty: Type| self.module.types.address_space(ty).is_some();
        let (from_pointer, to_pointer) = (is_pointer(from), is_pointer(to));
        let integer = self.module.types.int(self.bits_of(value));
        match (from_pointer, to_pointer) {
            _ if from == to => value,
            (false, false) => self.cast(CastOp::Bitcast, value, to),
            (true, _) => {
                let bits = self.cast(CastOp::PtrToInt, value, integer);
                self.reinterpret(bits, to)
            }
            (false, true) => {
                let bits = self.reinterpret(value, integer);
                self.cast(CastOp::IntToPtr, bits, to)
            }
        }
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let ty = self.module.types.in_shape_of(self.type_of(left), Type::I1);
        self.value(Op::ICmp(predicate), ty, &[left, right])
    }

    pub fn icmp_imm(&mut self, predicate: IntPredicate, left: Value, right: u64) -> Value {
        let right = self.like(left, right);
        self.icmp(predicate, left, right)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.value(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// A phi without entries, first in `block`.
    pub fn phi(&mut self, block: Block, ty: Type) -> Inst {
        let phi = self.body.create(InstData::new(Op::Phi, ty, &[], self.span));
        self.body.place(phi, block, self.body.first_inst(block));
        phi
    }

    /// A stack slot, first in the function.
    pub fn alloca(&mut self, allocated: Type, align: Option<Align>, space: AddressSpace) -> Inst {
        let op = Op::Alloca { allocated, align, inalloca: false, swifterror: false };
        let slot = self.body.create(InstData::new(op, self.module.types.ptr(space), &[], self.span));
        self.body.place(slot, self.body.entry(), self.body.first_inst(self.body.entry()));
        slot
    }

    pub fn load(&mut self, ty: Type, pointer: Value, access: Access) -> Value {
        self.value(Op::Load(access), ty, &[pointer])
    }

    pub fn store(&mut self, value: Value, pointer: Value, access: Access) {
        self.inst(Op::Store(access), Type::VOID, &[value, pointer]);
    }

    /// `pointer` plus a number of bytes.
    pub fn offset(&mut self, pointer: Value, bytes: Value) -> Value {
        self.value(Op::Gep { source: Type::I8 }, self.type_of(pointer), &[pointer, bytes])
    }

    pub fn offset_imm(&mut self, pointer: Value, bytes: i64) -> Value {
        let ty = if i32::try_from(bytes).is_ok() { Type::I32 } else { Type::I64 };
        let amount = self.module.number(ty, bytes as u64);
        if bytes == 0 { pointer } else { self.offset(pointer, amount) }
    }

    pub fn extract_value(&mut self, aggregate: Value, index: u32) -> Value {
        let ty = self.module.types.at_path(self.type_of(aggregate), &[index]).expect("the member exists");
        let path = self.module.paths.intern([index].into());
        self.value(Op::ExtractValue(path), ty, &[aggregate])
    }

    /// A struct or array of type `ty` with these members.
    pub fn aggregate(&mut self, ty: Type, members: &[Value]) -> Value {
        let start = self.module.poison(ty);
        members.iter().zip(0..).fold(start, |aggregate, (&member, index)| {
            let path = self.module.paths.intern([index].into());
            self.value(Op::InsertValue(path), ty, &[aggregate, member])
        })
    }

    pub fn call(&mut self, callee: GlobalId, arguments: &[Value]) -> Value {
        let signature = self.module[callee].value_type;
        let result = self.module.types.signature(signature).map_or(Type::VOID, |signature| signature.result);
        let call = self.module.calls.intern(CallInfo {
            signature,
            argument_count: arguments.len(),
            convention: self.module[callee].function().and_then(|function| function.convention),
            tail: None,
            space: None,
            attributes: AttrList::default(),
            bundles: Vec::new(),
        });
        let operands: Operands = std::iter::once(self.module.address_of(callee)).chain(arguments.to_vec()).collect();
        self.value(Op::Call(call), result, &operands)
    }

    pub fn intrinsic(&mut self, intrinsic: Intrinsic, result: Type, arguments: &[Value]) -> Value {
        let params: SmallVec<[Type; 4]> = arguments.iter().map(|&argument| self.type_of(argument)).collect();
        let callee = self.module.declare_intrinsic(intrinsic, result, &params);
        self.call(callee, arguments)
    }

    /// A `memcpy`, with what is known of both pointers' alignment.
    pub fn copy_bytes(&mut self, to: Value, from: Value, size: Value, align: Option<Align>) {
        let volatile = self.module.bool(false);
        let call = self.intrinsic(Intrinsic::MemCpy, Type::VOID, &[to, from, size, volatile]).as_inst();
        if let (Some(align), Some(call)) = (align, call)
            && let Op::Call(info) = self.body[call].op
        {
            let aligned = self.module.edit_attributes(AttrSet::EMPTY, &[], &[("align", AttrValue::Int(align.bytes()))]);
            let attributes = AttrList { params: vec![aligned; 2], ..AttrList::default() };
            let info = CallInfo { attributes, ..self.module.calls[info].clone() };
            self.body[call].op = Op::Call(self.module.calls.intern(info));
        }
    }

    pub fn br(&mut self, target: Block) -> Inst {
        self.inst(Op::Br, Type::VOID, &[target.into()])
    }

    pub fn cond_br(&mut self, condition: Value, if_true: Block, if_false: Block) -> Inst {
        self.inst(Op::CondBr, Type::VOID, &[condition, if_true.into(), if_false.into()])
    }
}
