//! The built-in variables, and the operations that the library is written in.

use super::*;

const GRID: [(&str, &str); 4] =
    [("threadIdx", "tid"), ("blockIdx", "ctaid"), ("blockDim", "ntid"), ("gridDim", "nctaid")];

impl Compiler {
    /// After a name that nothing declares. `None` if it is not built in either.
    pub(super) fn builtin(&mut self, name: &str, start: Span) -> Result<Option<Expr>> {
        self.frame.span = start;
        if let Some((_, register)) = GRID.iter().find(|row| row.0 == name && self.dialect == Dialect::Cuda) {
            return self.grid_variable(name, register, start).map(Some);
        } else if self.is_cpp() && self.is("<") && name.rsplit(':').next() == Some("numeric_limits") {
            return self.numeric_limit(start).map(Some);
        }
        Ok(Some(match name.strip_prefix("__builtin_").unwrap_or(if name == "nullptr" { "null" } else { "" }) {
            "null" => Expr::value(Ty::from(Kind::Void).pointer(), start, self.module.zero(Type::PTR)),
            "is_device" => self
                .arguments()
                .map(|_| self.integer(Kind::Bool.into(), start, (self.frame.side == Side::Device).into()))?,
            "bit_cast" => self.bracketed("(", Self::bit_cast)?,
            "va_arg" => self.bracketed("(", Self::next_argument)?,
            "offsetof" => self.bracketed("(", Self::offset_of)?,
            operation if self.scopes.is_library && !operation.is_empty() => {
                let arguments = self.arguments()?;
                self.frame.span = start;
                self.operation(operation, arguments, start)?
            }
            _ => return Ok(None),
        }))
    }

    fn grid_variable(&mut self, name: &str, register: &str, start: Span) -> Result<Expr> {
        if self.frame.side == Side::Host && self.frame.is_evaluated {
            let error = Diagnostic::error("wrong-side", start, format!("the host has no `{name}`"));
            return Err(error.with_help("mark the function `__global__` or `__device__`"));
        } else if !self.is(".") || !matches!(self.text_at(self.at + 1), "x" | "y" | "z") {
            return self.call_library(&format!("__whole_{name}"), Vec::new(), start);
        }
        let (_, axis) = (self.next(), self.next());
        self.frame.span = self.since(start);
        let value = self.call_named(&format!("llvm.nvvm.read.ptx.sreg.{register}.{}", axis.text), Type::I32, &[]);
        let name = self.module.symbols.intern(&format!("{name}.{}", axis.text));
        value.as_inst().into_iter().for_each(|call| self.frame.body[call].name = Some(name));
        Ok(Expr::value(Ty::int(32, false), self.frame.span, value))
    }

    /// `<T>::max()` and the like.
    fn numeric_limit(&mut self, start: Span) -> Result<Expr> {
        let arguments = self.template_arguments()?;
        self.expect("::")?;
        let (member, _) = (self.word()?, self.eat("(") && self.eat(")"));
        let (span, ty) = match &arguments[..] {
            [templates::Argument::Type(ty)] => (self.since(start), ty.plain()),
            _ => (self.since(start), Kind::Void.into()),
        };
        let bits = match ty.kind {
            Kind::Int(int) if int.bits <= 64 && !ty.is_enumeration() => {
                let most = u64::MAX >> (64 - int.bits + u32::from(int.is_signed));
                let least = if int.is_signed { most + 1 } else { 0 };
                [("max", most), ("min", least), ("lowest", least), ("epsilon", 0), ("infinity", 0), ("quiet_NaN", 0)]
            }
            Kind::Float(width @ 32..) => {
                let digits = if width == 32 { 23 } else { 52 };
                let (sign, unit) = (1 << (width - 1), 1u64 << digits);
                let (infinity, bias) = (sign - unit, (sign - unit) >> (digits + 1));
                [
                    ("max", infinity - 1),
                    ("min", unit),
                    ("lowest", sign | (infinity - 1)),
                    ("epsilon", (bias - digits) * unit),
                    ("infinity", infinity),
                    ("quiet_NaN", infinity | (unit / 2)),
                ]
            }
            _ => return Err(self.beyond(span, "`numeric_limits` of this type")),
        };
        let row = bits.iter().find(|row| member.is(row.0));
        let row = row.ok_or_else(|| self.beyond(span, format!("`numeric_limits::{}`", member.text)))?;
        Ok(self.integer(ty, span, row.1))
    }

    fn bit_cast(&mut self) -> Result<Expr> {
        let (to, (), operand) = (self.type_name()?, self.expect(",")?, self.assignment()?);
        let (span, (value, from)) = (operand.span, self.scalar(operand)?);
        if [&from, &to].iter().any(|ty| !ty.is_arithmetic() || ty.kind == Kind::Bool)
            || self.size_of(&from) != self.size_of(&to)
        {
            return Err(self.mismatch(&from, &to, span));
        }
        let ir = self.value_type(&to);
        Ok(Expr::value(
            to,
            span,
            if ir == self.type_of(value) { value } else { self.emit_cast("bits", CastOp::Bitcast, value, ir) },
        ))
    }

    fn next_argument(&mut self) -> Result<Expr> {
        let (list, (), ty) = (self.assignment()?, self.expect(",")?, self.type_name()?);
        let (span, is_promoted) =
            (self.since(list.span), matches!(ty.kind, Kind::Int(int) if matches!(int.bits, 32 | 64)));
        if !is_promoted && !matches!(ty.kind, Kind::Pointer(_) | Kind::Float(64)) {
            return Err(mistyped(span, "what comes through `...` is an `int`, a `long`, a `double` or a pointer"));
        }
        let (list, ir) = (self.converted(list, &Ty::from(Kind::Void).pointer())?, self.value_type(&ty));
        Ok(Expr::value(ty.plain(), span, self.emit("argument", Op::VaArg, Flags::empty(), ir, &[list])))
    }

    fn offset_of(&mut self) -> Result<Expr> {
        let (start, mut ty, mut offset) = (self.span(), self.type_name()?, 0u64);
        while self.is(",") || self.is(".") || self.is("[") {
            if let (Kind::Array(element, _), true) = (ty.kind.clone(), self.is("[")) {
                offset = offset.wrapping_add(
                    (self.bracketed("[", Self::constant_integer)? as u64).wrapping_mul(self.size_of(&element)),
                );
                ty = (*element).clone();
                continue;
            }
            let (_, name) = (self.next(), self.word()?);
            for (_, field) in self.member_path(&ty, &name.text).ok_or_else(|| self.no_member(&ty, &name))? {
                (offset, ty) = (offset.wrapping_add(field.offset), field.ty);
            }
        }
        Ok(self.integer(Ty::int(64, false), start, offset))
    }

    fn operation(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let types: Vec<_> = arguments.iter().map(Expr::value_type).collect();
        let unfit = |this: &Self| {
            let listed: Vec<_> = types.iter().map(|ty| ty.describe(&this.records)).collect();
            mistyped(span, format!("no form of `{name}` takes ({})", listed.join(", ")))
        };
        if let ("min" | "max", [left, right]) = (name, &types[..]) {
            let ty = Some(left.common(right))
                .filter(|_| left.is_arithmetic() && right.is_arithmetic())
                .ok_or_else(|| unfit(self))?;
            let values: Vec<_> = arguments.into_iter().map(|it| self.converted(it, &ty)).collect::<Result<_>>()?;
            let (ir, stem) = (self.value_type(&ty), if ty.is_signed() { "s" } else { "u" });
            let mut symbol = if ty.is_float() { format!("llvm.{name}num.") } else { format!("llvm.{stem}{name}.") };
            self.module.mangle(ir, &mut symbol);
            return Ok(Expr::value(ty, span, self.call_named(&symbol, ir, &values)));
        }
        let mut values: Vec<_> =
            arguments.into_iter().map(|it| self.scalar(it).map(|it| it.0)).collect::<Result<_>>()?;
        if let Some(operation) = name.strip_prefix("atomic") {
            let ty = types[0]
                .pointee()
                .filter(|ty| !ty.is_const && self.frame.side == Side::Device)
                .ok_or_else(|| unfit(self))?
                .plain();
            return self
                .atomic(operation, &ty, &values)
                .map(|old| Expr::value(ty, span, old))
                .ok_or_else(|| unfit(self));
        }
        let intrinsic = match name {
            "memcpy" => Intrinsic::MemCpy,
            "memmove" => Intrinsic::MemMove,
            "memset" => Intrinsic::MemSet,
            _ => return Err(Diagnostic::bug(span, format!("the library uses `{name}`"))),
        };
        values.push(self.module.bool(false));
        self.builder().intrinsic(intrinsic, Type::VOID, &values);
        Ok(Expr::nothing(span))
    }

    /// Gives the old value, if CUDA has the operation for the type.
    fn atomic(&mut self, operation: &str, ty: &Ty, operands: &[Value]) -> Option<Value> {
        let (ir, size) = (self.value_type(ty), self.size_of(ty));
        let (operation, scope) = operation.split_once('_').unwrap_or((operation, "device"));
        let scope = (scope != "system").then(|| self.module.symbols.intern(scope));
        let access = Access { ordering: Some(Ordering::Monotonic), scope, ..Access::aligned(Align::dividing(size)) };
        let op = match (operation, &ty.kind, size) {
            ("CAS", Kind::Int(_), 2..=8) => {
                let (pair, op) = (
                    self.module.types.tuple(&[ir, Type::I1]),
                    Op::CmpXchg { access, failure: Ordering::Monotonic, weak: false },
                );
                let outcome = self.emit("pair", op, Flags::empty(), pair, operands);
                return Some(self.builder().extract_value(outcome, 0));
            }
            ("Add", Kind::Float(_), _) => RmwOp::FAdd,
            ("Exch", Kind::Int(_) | Kind::Float(_), 4..=8) => RmwOp::Xchg,
            ("Inc", Kind::Int(_), 4) => RmwOp::UIncWrap,
            ("Dec", Kind::Int(_), 4) => RmwOp::UDecWrap,
            ("Min" | "Max", Kind::Int(_), 4..=8) if !ty.is_signed() => {
                format!("u{operation}").to_lowercase().parse().ok()?
            }
            ("Add" | "Sub" | "Min" | "Max" | "And" | "Or" | "Xor", Kind::Int(_), 4..=8) => {
                operation.to_lowercase().parse().ok()?
            }
            _ => return None,
        };
        Some(self.emit("old", Op::AtomicRmw(op, access), Flags::empty(), ir, operands))
    }
}
