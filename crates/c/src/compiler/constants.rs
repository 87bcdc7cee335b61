//! Constant expressions, and the constants that initialisers come to.

use super::*;
use std::collections::BTreeMap;

/// Scalar constants by their offsets in an object. The rest of it is zero.
pub(super) type Image = BTreeMap<u64, Const>;

pub(super) fn not_constant(span: Span) -> Box<Diagnostic> {
    Diagnostic::error("not-constant", span, "this has to be known when compiling")
}

impl Compiler {
    /// Works out as much as can be while compiling.
    pub(super) fn folding<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.frame.wants_constant, true);
        let outcome = read(self);
        self.frame.wants_constant = outer;
        outcome
    }

    /// Only the constant that `read` gives is kept, and none of its code.
    pub(super) fn at_compile_time<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.unevaluated(|this| {
            this.frame.is_evaluated = true;
            this.folding(read)
        })
    }

    pub(super) fn constant_integer(&mut self) -> Result<i64> {
        self.at_compile_time(|this| {
            let condition = this.binary(1)?;
            let expr = if this.is("?") { this.choice(condition)? } else { condition };
            let span = expr.span;
            let value = if expr.ty.is_integer() {
                this.converted(expr, &Ty::int(64, true))?
            } else {
                return Err(this.mismatch(&expr.ty, &Ty::int(32, true), span));
            };
            this.module.as_signed(value).ok_or_else(|| not_constant(span))
        })
    }

    pub(super) fn static_assertion(&mut self) -> Result<()> {
        let keyword = self.next();
        let (holds, reason) = self.bracketed("(", |this| {
            Ok((this.constant_integer()? != 0, if this.eat(",") { this.string_bytes()? } else { Vec::new() }))
        })?;
        if !holds {
            let message = format!("this assertion fails: {}", String::from_utf8_lossy(&reason));
            return Err(Diagnostic::error(
                "static-assert",
                self.since(keyword.span),
                message.trim_end_matches([':', ' ']),
            ));
        }
        self.expect(";")
    }

    pub(super) fn constant_expression(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let operands = operands.iter().map(|operand| operand.as_const()).collect::<Option<_>>()?;
        let expr = ConstExpr { op, flags: Flags::empty(), operands, in_range: None };
        Some(self.module.constant(ty, ConstKind::Expr(Box::new(expr))).into())
    }

    /// A constant address as an object's, or null, and a number of bytes.
    fn split_address(&self, address: Value) -> (Value, i64) {
        match self.module.const_kind(address) {
            Some(ConstKind::Expr(expr)) if matches!(expr.op, Op::Gep { .. }) => {
                (expr.operands[0].into(), self.module.as_signed(expr.operands[1].into()).unwrap_or(0))
            }
            _ => (address, 0),
        }
    }

    pub(super) fn constant_gep(&mut self, source: Type, base: Value, indices: &[Value]) -> Option<Value> {
        base.as_const().filter(|_| self.frame.wants_constant && !self.module.is_undefined(base))?;
        let terms = Some(self.module.gep_terms(source, indices)).filter(|terms| terms.scaled.is_empty())?;
        let (object, earlier) = self.split_address(base);
        let bytes = earlier.wrapping_add(terms.constant);
        let amount = self.module.number(Type::I64, bytes as u64);
        if bytes == 0 {
            Some(object)
        } else {
            self.constant_expression(Op::Gep { source: Type::I8 }, Type::PTR, &[object, amount])
        }
    }

    pub(super) fn constant_pointer(&mut self, bits: Value) -> Option<Value> {
        let null = self.module.zero(Type::PTR);
        self.constant_gep(Type::I8, null, &[bits])
    }

    /// A pointer as an `i64`. That of a member of a null struct is a constant, which is how `offsetof` works.
    pub(super) fn address_bits(&mut self, pointer: Value) -> Value {
        match self.split_address(pointer) {
            (object, bytes) if object == self.module.zero(Type::PTR) => self.module.number(Type::I64, bytes as u64),
            _ => self.emit_cast("", CastOp::PtrToInt, pointer, Type::I64),
        }
    }

    pub(super) fn private_constant(&mut self, name: &str, contents: Const, align: u64, span: Span) -> GlobalId {
        let variable = Variable { initializer: Some(contents), constant: true, ..Variable::default() };
        let global =
            Global::new(Some(self.free_name(name)), self.module.constants[contents].ty, GlobalKind::Variable(variable));
        let unnamed_addr = Some(self.module.symbols.intern("unnamed_addr"));
        self.module.add_global(Global {
            linkage: Linkage::Private,
            unnamed_addr,
            align: Some(Align::dividing(align)),
            span,
            ..global
        })
    }

    /// Adds the scalars of a constant of any type.
    pub(super) fn paint(&mut self, image: &mut Image, offset: u64, constant: Const) {
        let ty = self.module.constants[constant].ty;
        self.erase(image, offset, self.module.types.size_of(ty));
        match (self.module.types.member_count(ty), &self.module.constants[constant].kind) {
            (_, ConstKind::Zero) => {}
            (None, _) => _ = image.insert(offset, constant),
            (Some(count), _) => {
                for index in 0..count {
                    let (at, member) =
                        (self.module.types.member_offset(ty, index), self.module.constant_member(constant, index));
                    member
                        .and_then(Value::as_const)
                        .into_iter()
                        .for_each(|member| self.paint(image, offset + at, member));
                }
            }
        }
    }

    pub(super) fn erase(&self, image: &mut Image, offset: u64, size: u64) {
        let overlaps = |(at, constant): &(&u64, &Const)| {
            **at + self.module.types.size_of(self.module.constants[**constant].ty) > offset
        };
        let covered: Vec<_> = image.range(..offset + size).rev().take_while(overlaps).map(|entry| *entry.0).collect();
        covered.iter().for_each(|at| _ = image.remove(at));
    }

    /// The constant has the type `ty`, unless a union holds something that this type cannot.
    pub(super) fn image_constant(&mut self, image: &Image, ty: Type) -> Const {
        self.typed_constant(image, 0, ty).unwrap_or_else(|| {
            let (mut members, mut end) = (Vec::new(), 0);
            let entries = image.iter().map(|(&offset, &constant)| (offset, Some(constant)));
            for (offset, constant) in entries.chain([(self.module.types.size_of(ty), None)]) {
                if offset > end {
                    let gap = self.module.types.intern(TypeData::Array { len: offset - end, element: Type::I8 });
                    members.push(self.module.constant(gap, ConstKind::Zero));
                }
                members.extend(constant);
                end = offset + constant.map_or(0, |it| self.module.types.size_of(self.module.constants[it].ty));
            }
            let fields = members.iter().map(|&member| self.module.constants[member].ty).collect();
            let ty = self.module.types.intern(TypeData::Struct(StructBody { fields, packed: true }));
            self.module.constant(ty, ConstKind::Aggregate(members.into()))
        })
    }

    fn typed_constant(&mut self, image: &Image, offset: u64, ty: Type) -> Option<Const> {
        let Some((&first, &constant)) = image.range(offset..offset + self.module.types.size_of(ty)).next() else {
            return self.module.zero(ty).as_const();
        };
        let Some(count) = self.module.types.member_count(ty) else {
            return (first == offset && self.module.constants[constant].ty == ty).then_some(constant);
        };
        let member = |index| {
            let (at, member) = (self.module.types.member_offset(ty, index), self.module.types.member(ty, index)?);
            self.typed_constant(image, offset + at, member)
        };
        let members: Box<[Const]> = (0..count).map(member).collect::<Option<_>>()?;
        let kind = match self.module.types[ty] {
            TypeData::Array { element: Type::I8, .. } => ConstKind::Bytes(
                members.iter().map(|&it| Some(self.module.as_int(it.into())? as u8)).collect::<Option<_>>()?,
            ),
            _ => ConstKind::Aggregate(members),
        };
        Some(self.module.constant(ty, kind))
    }

    /// Such as `acos(-1.0)`, which GCC and nvcc take as a variable's initialiser.
    pub(super) fn constant_maths(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Option<Expr>> {
        let (ty, symbol) = (&function.prototype.result, function.symbol.as_deref().unwrap_or_default());
        let (Kind::Float(bits @ 32..), Some(name)) = (&ty.kind, symbol.strip_prefix("__nv_")) else { return Ok(None) };
        let mut numbers = Vec::new();
        for argument in arguments.iter().filter(|it| it.ty.is_arithmetic()) {
            let value = self.converted(argument.clone(), ty)?;
            let number = self.module.as_bits(value);
            numbers.extend(
                number.map(|it| if *bits == 32 { f32::from_bits(it as u32).into() } else { f64::from_bits(it) }),
            );
        }
        let result = match (name.strip_suffix('f').unwrap_or(name), &numbers[..]) {
            ("sqrt", &[x]) => libm::sqrt(x),
            ("fabs", &[x]) => libm::fabs(x),
            ("floor", &[x]) => libm::floor(x),
            ("ceil", &[x]) => libm::ceil(x),
            ("exp", &[x]) => libm::exp(x),
            ("log", &[x]) => libm::log(x),
            ("log2", &[x]) => libm::log2(x),
            ("log10", &[x]) => libm::log10(x),
            ("sin", &[x]) => libm::sin(x),
            ("cos", &[x]) => libm::cos(x),
            ("tan", &[x]) => libm::tan(x),
            ("asin", &[x]) => libm::asin(x),
            ("acos", &[x]) => libm::acos(x),
            ("atan", &[x]) => libm::atan(x),
            ("pow", &[x, y]) => libm::pow(x, y),
            _ => return Ok(None),
        };
        let result = if *bits == 32 { (result as f32).to_bits().into() } else { result.to_bits() };
        Ok(Some(self.integer(ty.clone(), span, result)))
    }
}
