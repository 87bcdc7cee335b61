//! What the arithmetic, comparison and pointer operators compute.

use super::*;
use conversions::{Conversion, points_alike};

const COMPARISONS: [(&str, IntPredicate, FloatPredicate); 6] = [
    ("==", IntPredicate::Eq, FloatPredicate::Oeq),
    ("!=", IntPredicate::Ne, FloatPredicate::Une),
    ("<", IntPredicate::Slt, FloatPredicate::Olt),
    ("<=", IntPredicate::Sle, FloatPredicate::Ole),
    (">", IntPredicate::Sgt, FloatPredicate::Ogt),
    (">=", IntPredicate::Sge, FloatPredicate::Oge),
];

/// The name of the result, and the operation on signed integers, on unsigned ones and on floats.
fn arithmetic(operator: &str) -> Option<(&'static str, BinaryOp, BinaryOp, Option<BinaryOp>)> {
    use BinaryOp::*;
    Some(match operator {
        "+" => ("add", Add, Add, Some(FAdd)),
        "-" => ("sub", Sub, Sub, Some(FSub)),
        "*" => ("mul", Mul, Mul, Some(FMul)),
        "/" => ("div", SDiv, UDiv, Some(FDiv)),
        "%" => ("rem", SRem, URem, None),
        "&" => ("and", And, And, None),
        "|" => ("or", Or, Or, None),
        "^" => ("xor", Xor, Xor, None),
        "<<" => ("shl", Shl, Shl, None),
        ">>" => ("shr", AShr, LShr, None),
        _ => return None,
    })
}

impl Compiler {
    pub(super) fn truth(&self, span: Span, value: Value) -> Expr {
        Expr { ty: if self.is_cpp() { Kind::Bool.into() } else { Ty::int(32, true) }, span, form: Form::Truth(value) }
    }

    /// As with nvcc and clang, a kernel's multiplications and additions may be fused.
    fn float_flags(&self) -> Flags {
        if self.frame.side == Side::Device && self.dialect == Dialect::Cuda { Flags::CONTRACT } else { Flags::empty() }
    }

    /// `at` is the operator's place.
    pub(super) fn operate(&mut self, operator: &str, at: Span, left: Expr, right: Expr) -> Result<Expr> {
        let span = if right.span.end > left.span.end { left.span.to(right.span) } else { left.span };
        let (left, right) = (self.rvalue(left)?, self.rvalue(right)?);
        self.frame.span = at;
        let types = (left.ty.clone(), right.ty.clone());
        let unfit = |this: &Self| {
            mistyped(
                at,
                format!("`{operator}` does not take {} and {}", this.describe(&types.0), this.describe(&types.1)),
            )
        };
        if types.0.is_aggregate() || types.1.is_aggregate() {
            return self.overloaded_operator(operator, span, vec![left, right])?.ok_or_else(|| unfit(self));
        }
        if let Some(result) = self.enumeration_operator(operator, span, &[&left, &right])? {
            return Ok(result);
        }
        let comparison = COMPARISONS.iter().find(|row| row.0 == operator);
        match (types.0.pointee(), types.1.pointee(), comparison) {
            (None, None, _) if types.0.is_arithmetic() && types.1.is_arithmetic() => {}
            (Some(_), None, None) if matches!(operator, "+" | "-") && types.1.is_integer() => {
                return self.advance("add.ptr", left, right, operator == "-").map(|it| Expr { span, ..it });
            }
            (None, Some(_), None) if operator == "+" && types.0.is_integer() => {
                return self.advance("add.ptr", right, left, false).map(|it| Expr { span, ..it });
            }
            (Some(first), Some(second), None) if operator == "-" && first.resembles(second) => {
                return self.difference(left, right, span);
            }
            (first, second, Some(row))
                if first.or(second).is_some() && first.zip(second).is_none_or(|(a, b)| points_alike(a, b)) =>
            {
                let any = Ty::from(Kind::Void).qualified(true, true).pointer();
                let operands = [self.converted(left, &any)?, self.converted(right, &any)?];
                let value = self.emit("cmp", Op::ICmp(row.1.unsigned()), Flags::empty(), Type::I1, &operands);
                return Ok(self.truth(span, value));
            }
            _ => return Err(unfit(self)),
        }
        let is_shift = matches!(operator, "<<" | ">>");
        let ty = if is_shift && types.1.is_integer() { types.0.promoted() } else { types.0.common(&types.1) };
        let operands = [self.converted(left, &ty)?, self.converted(right, &ty)?];
        if let Some(&(_, int, float)) = comparison {
            let op = if ty.is_float() {
                Op::FCmp(float)
            } else {
                Op::ICmp(if ty.is_signed() { int } else { int.unsigned() })
            };
            let value = self.emit("cmp", op, Flags::empty(), Type::I1, &operands);
            return Ok(self.truth(span, value));
        }
        let (name, signed, unsigned, float) = arithmetic(operator).ok_or_else(|| unfit(self))?;
        let (op, flags) = match ty.is_signed() {
            _ if ty.is_float() => (float.ok_or_else(|| unfit(self))?, self.float_flags()),
            true if matches!(operator, "+" | "-" | "*") => (signed, Flags::NSW),
            true => (signed, Flags::empty()),
            false => (unsigned, Flags::empty()),
        };
        if op.is_int_division() && self.module.as_int(operands[1]) == Some(0) && self.frame.is_evaluated {
            self.warn(Diagnostic::error("division-by-zero", at, "this divides by zero"));
        }
        Ok(Expr::value(ty, span, self.emit_binary(name, op, flags, operands[0], operands[1])))
    }

    /// A pointer, so many elements further on.
    pub(super) fn advance(&mut self, name: &str, pointer: Expr, count: Expr, is_back: bool) -> Result<Expr> {
        let span = pointer.span;
        let ((base, ty), (index, counted)) = (self.scalar(pointer)?, self.scalar(count)?);
        let element = self.stride_type(&ty, span)?;
        let mut index = self.resize("idx.ext", index, Type::I64, counted.is_signed());
        if is_back {
            let zero = self.module.zero(Type::I64);
            index = self.emit_binary("idx.neg", BinaryOp::Sub, Flags::empty(), zero, index);
        }
        let (fixed, rows) = self.variable_count(&element);
        index = rows.map_or(index, |rows| self.emit_binary("idx.row", BinaryOp::Mul, Flags::NSW, index, rows));
        let source = self.memory_type(&fixed);
        Ok(Expr::value(ty, span, self.gep(name, source, base, &[index])))
    }

    /// As in GCC, a `void *` counts bytes.
    fn stride_type(&self, pointer: &Ty, span: Span) -> Result<Ty> {
        let element = pointer.pointee().filter(|it| it.kind != Kind::Void).cloned().unwrap_or_else(Ty::char);
        self.require_complete(&element, span).map(|()| element)
    }

    fn difference(&mut self, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        let element = self.stride_type(&left.ty, span)?;
        let [left, right] = [self.scalar(left)?.0, self.scalar(right)?.0].map(|pointer| self.address_bits(pointer));
        let (bytes, size) =
            (self.emit_binary("sub.ptr", BinaryOp::Sub, Flags::empty(), left, right), self.size_value(&element));
        Ok(Expr::value(
            Ty::int(64, true),
            span,
            self.emit_binary("sub.ptr.div", BinaryOp::SDiv, Flags::EXACT, bytes, size),
        ))
    }

    /// `+`, `-`, `~` or `!`.
    pub(super) fn operate_unary(&mut self, operator: &str, span: Span, operand: Expr) -> Result<Expr> {
        let ty = operand.value_type().promoted();
        self.frame.span = span;
        let unfit = |this: &Self| mistyped(span, format!("`{operator}` does not take {}", this.describe(&ty)));
        if ty.is_aggregate() {
            return self.overloaded_operator(operator, span, vec![operand])?.ok_or_else(|| unfit(self));
        } else if let Some(result) = self.enumeration_operator(operator, span, &[&operand])? {
            return Ok(result);
        } else if operator == "!" {
            let (value, all) = (self.condition_of(operand)?, self.module.bool(true));
            let inverse = self.emit_binary("lnot", BinaryOp::Xor, Flags::empty(), value, all);
            return Ok(self.truth(span, inverse));
        } else if !(ty.is_integer() || ty.is_float() && operator != "~") {
            return Err(unfit(self));
        }
        let (value, ir) = (self.converted(operand, &ty)?, self.value_type(&ty));
        let result = match operator {
            "+" => value,
            "-" if ty.is_float() => self.emit("fneg", Op::FNeg, self.float_flags(), ir, &[value]),
            "-" => {
                let zero = self.module.zero(ir);
                self.emit_binary(
                    "neg",
                    BinaryOp::Sub,
                    if ty.is_signed() { Flags::NSW } else { Flags::empty() },
                    zero,
                    value,
                )
            }
            _ => {
                let minus_one = self.module.number(Type::I32, u64::MAX);
                let ones = self.resize("conv", minus_one, ir, true);
                self.emit_binary("not", BinaryOp::Xor, Flags::empty(), value, ones)
            }
        };
        Ok(Expr::value(ty, span, result))
    }

    /// `operator` is empty for a plain `=`. `source` has been read.
    pub(super) fn assign(&mut self, operator: &str, at: Span, target: Expr, mut source: Expr) -> Result<Expr> {
        let span = self.since(target.span);
        if !operator.is_empty()
            && (target.ty.is_aggregate() || source.ty.is_aggregate() || target.ty.is_enumeration())
            && let Some(result) =
                self.overloaded_operator(&format!("{operator}="), span, vec![target.clone(), source.clone()])?
        {
            return Ok(result);
        }
        let place = self.assignable(&target)?;
        self.check_counter(place, span);
        if !operator.is_empty() {
            source = self.operate(operator, at, Expr::at(target.ty.clone(), target.span, place), source)?;
        }
        self.frame.span = at;
        let value = self.convert(source, &target.ty, Conversion::Implicit)?;
        let known = self.store(place, &target.ty, value)?;
        Ok(Expr::at(target.ty, span, Place { known, ..place }))
    }

    /// `++` or `--`. Gives the old value and the new.
    pub(super) fn step(&mut self, operator: &Token, target: Expr) -> Result<[Expr; 2]> {
        if target.ty.is_enumeration() && self.lookup(&format!("operator{}", operator.text)).is_some() {
            return Err(self.beyond(operator.span, format!("an enumeration's own `{}`", operator.text)));
        }
        let place = self.assignable(&target)?;
        let (old, one) = (
            self.rvalue(Expr { form: Form::Place(place), ..target.clone() })?,
            self.integer(Ty::int(32, true), operator.span, 1),
        );
        let new = self.operate(&operator.text[..1], operator.span, old.clone(), one)?;
        Ok([old, self.assign("", operator.span, target, new)?])
    }

    pub(super) fn dereference(&mut self, pointer: Expr, span: Span) -> Result<Expr> {
        let pointer = self.rvalue(pointer)?;
        let Some(target) = pointer.ty.pointee().cloned() else {
            return Err(mistyped(pointer.span, format!("this is {}, not a pointer", self.describe(&pointer.ty))));
        };
        let address = self.scalar(pointer)?.0;
        Ok(self.referent(&target, span, address))
    }

    pub(super) fn subscript(&mut self, base: Expr, index: Expr, span: Span) -> Result<Expr> {
        let (base, index) = if base.ty.is_integer() { (index, base) } else { (base, index) };
        if base.ty.decayed().pointee().is_none() {
            return Err(mistyped(span, format!("{} is not an array or pointer", self.describe(&base.ty))));
        } else if !index.ty.is_integer() {
            return Err(mistyped(index.span, format!("an index is an integer, not {}", self.describe(&index.ty))));
        }
        let index = self.rvalue(index)?;
        self.frame.span = span;
        let (Kind::Array(element, Len::Fixed(_)), Some(whole), false) =
            (&base.ty.kind, base.place(), base.ty.is_variable())
        else {
            // An array in a packed struct is less aligned than its elements' type.
            let most = base.place().filter(|_| base.ty.is_aggregate()).map_or(u64::MAX, |place| place.align);
            let pointer = self.advance("arrayidx", base, index, false)?;
            let mut element = self.dereference(pointer, span)?;
            if let Form::Place(place) = &mut element.form {
                place.align = place.align.min(most);
            }
            return Ok(element);
        };
        let (index, counted) = self.scalar(index)?;
        let indices = [self.module.zero(Type::I64), self.resize("idxprom", index, Type::I64, counted.is_signed())];
        let source = self.memory_type(&base.ty);
        let address = self.gep("arrayidx", source, whole.address, &indices);
        let known = self.module.as_int(indices[1]).and_then(|index| self.known_member(whole, index, element));
        Ok(Expr::at(
            (**element).clone(),
            span,
            Place { known, ..Place::new(address, whole.align_at(self.size_of(element))) },
        ))
    }

    fn enumeration_operator(&mut self, operator: &str, span: Span, operands: &[&Expr]) -> Result<Option<Expr>> {
        if !operands.iter().any(|operand| operand.ty.is_enumeration()) {
            return Ok(None);
        }
        self.overloaded_operator(operator, span, operands.iter().copied().cloned().collect())
    }
}
