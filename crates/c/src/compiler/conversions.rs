//! From one type to another.

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conversion {
    Implicit,
    Cast,
}

impl Compiler {
    pub(super) fn converted(&mut self, expr: Expr, to: &Ty) -> Result<Value> {
        let expr = self.convert(expr, to, Conversion::Implicit)?;
        Ok(self.scalar(expr)?.0)
    }

    /// To a reference, it gives the place that is referred to.
    pub(super) fn convert(&mut self, expr: Expr, to: &Ty, how: Conversion) -> Result<Expr> {
        let span = expr.span;
        match (&expr.form, &to.kind) {
            (_, Kind::Void) if how == Conversion::Cast || expr.ty.kind == Kind::Void => return Ok(Expr::nothing(span)),
            (_, Kind::Reference(target)) => return self.bind_reference(expr, target, how),
            (&Form::Braces(at), _) => {
                let value = self.visit(at, |this| this.braced_value(to, "tmp"))?;
                return if to.is_aggregate() { Ok(value) } else { self.rvalue(value) };
            }
            (Form::Functions(_), Kind::Pointer(target)) => {
                let pointer = self.function_pointer(&expr, Some(target))?;
                return self.convert(pointer, to, how);
            }
            (_, Kind::Record(_)) if expr.ty.kind == to.kind => return self.require_complete(to, span).map(|()| expr),
            (_, Kind::Record(_)) if self.has_constructor(to) => return self.construct(to, vec![expr], span),
            (&Form::Truth(value), Kind::Bool) => return Ok(Expr::value(to.plain(), span, value)),
            _ => {}
        }
        let is_scalar = |ty: &Ty| ty.is_arithmetic() || ty.pointee().is_some();
        let expr = self.rvalue(expr)?;
        if !is_scalar(to) || !is_scalar(&expr.ty) {
            return Err(self.mismatch(&expr.ty, to, span));
        }
        let ((value, from), target) = (self.scalar(expr)?, self.value_type(to));
        let is_cast = how == Conversion::Cast;
        let result = match (&from.kind, &to.kind) {
            (Kind::Bool, Kind::Bool) => value,
            (_, Kind::Bool) => self.is_nonzero(value),
            _ if from.is_integer() && to.is_integer() => self.resize("conv", value, target, from.is_signed()),
            (Kind::Float(old), Kind::Float(new)) if old == new => value,
            (Kind::Float(old), Kind::Float(new)) => {
                self.emit_cast("conv", if old < new { CastOp::FpExt } else { CastOp::FpTrunc }, value, target)
            }
            (Kind::Float(_), Kind::Int(int)) => {
                self.emit_cast("conv", if int.is_signed { CastOp::FpToSi } else { CastOp::FpToUi }, value, target)
            }
            (Kind::Int(_) | Kind::Bool, Kind::Float(_)) => {
                self.emit_cast("conv", if from.is_signed() { CastOp::SiToFp } else { CastOp::UiToFp }, value, target)
            }
            (Kind::Pointer(old), Kind::Pointer(new)) => {
                if !is_cast && !points_alike(old, new) {
                    return Err(self.mismatch(&from, to, span).with_help("add a cast if this is meant"));
                } else if !is_cast && old.innermost().is_const && !new.innermost().is_const {
                    let error =
                        mistyped(span, format!("{} loses its `const` as {}", self.describe(&from), self.describe(to)));
                    if self.is_cpp() {
                        return Err(error);
                    }
                    self.warn(error);
                }
                value
            }
            (Kind::Int(_), Kind::Pointer(_)) if self.module.as_int(value) == Some(0) => self.module.zero(Type::PTR),
            (Kind::Int(_) | Kind::Bool, Kind::Pointer(_)) if is_cast => {
                let wide = self.resize("conv", value, Type::I64, from.is_signed());
                self.constant_pointer(wide).unwrap_or_else(|| self.emit_cast("", CastOp::IntToPtr, wide, Type::PTR))
            }
            (Kind::Pointer(_), Kind::Int(_)) if is_cast => {
                let wide = self.address_bits(value);
                self.resize("conv", wide, target, false)
            }
            _ => return Err(self.mismatch(&from, to, span)),
        };
        Ok(Expr::value(to.plain(), span, result))
    }

    pub(super) fn mismatch(&self, from: &Ty, to: &Ty, span: Span) -> Box<Diagnostic> {
        mistyped(span, format!("this is {}, but {} is needed", self.describe(from), self.describe(to)))
    }

    fn is_nonzero(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        let zero = self.module.zero(ty);
        if ty == Type::PTR && value == zero {
            return self.module.bool(false);
        }
        let op = if self.module.types.float_kind(ty).is_some() {
            Op::FCmp(FloatPredicate::Une)
        } else {
            Op::ICmp(IntPredicate::Ne)
        };
        self.emit("tobool", op, Flags::empty(), Type::I1, &[value, zero])
    }

    fn bind_reference(&mut self, expr: Expr, target: &Ty, how: Conversion) -> Result<Expr> {
        let (span, is_const) = (expr.span, target.innermost().is_const);
        let fits = how == Conversion::Cast && !is_const
            || expr.ty.resembles(target) && (how == Conversion::Cast || is_const || !expr.ty.innermost().is_const);
        if let Some(place) = expr.place().filter(|place| fits && place.bits.is_none()) {
            self.frame.unset.remove(&place.address);
            return Ok(Expr::at(target.clone(), span, Place { known: None, ..place }));
        } else if !is_const {
            let message = format!("a reference needs a variable of type {} here", self.describe(target));
            return Err(mistyped(span, message));
        }
        let (value, place) = (self.convert(expr, target, how)?, self.temporary("ref.tmp", target, span)?);
        self.store(place, target, value)?;
        Ok(Expr::at(target.clone(), span, place))
    }

    /// How far an argument is from a parameter's type, for choosing among overloads. `None` if it cannot be converted.
    pub(super) fn distance(&self, argument: &Expr, param: &Ty, is_library: bool) -> Option<u32> {
        let from = &argument.ty.decayed();
        Some(match (&argument.form, &param.kind) {
            (_, Kind::Reference(target)) if target.innermost().is_const && !target.is_aggregate() => {
                self.distance(argument, &target.plain(), is_library)?
            }
            (Form::Braces(_), _) => 8,
            (Form::Place(_), Kind::Reference(target)) if argument.ty.resembles(target) => {
                let (has, wants) = (argument.ty.innermost().is_const, target.innermost().is_const);
                (wants || !has).then_some(0)?
            }
            (_, Kind::Reference(target)) if target.is_const => self.distance(argument, &target.plain(), is_library)?,
            (Form::Functions(_), Kind::Pointer(_)) => 0,
            _ if from.kind == param.kind => 0,
            (_, Kind::Record(_)) if self.has_constructor(param) && (from.is_arithmetic() || from.is_aggregate()) => 32,
            (_, Kind::Pointer(new)) if let Some(old) = from.pointee() => {
                let keeps_const = new.innermost().is_const || !old.innermost().is_const;
                (keeps_const && points_alike(old, new)).then_some(if old.plain() == new.plain() { 1 } else { 8 })?
            }
            (&Form::Value(value), Kind::Pointer(_)) if self.module.as_int(value) == Some(0) => 8,
            (_, Kind::Bool) if from.pointee().is_some() => 9,
            _ if !from.is_arithmetic() || !param.is_arithmetic() => return None,
            _ if param.is_enumeration() => return None,
            _ if from.is_enumeration() && from.resembles(param) && self.size_of(from) < 4 => 3,
            (_, Kind::Float(64)) if from.kind == Kind::Float(32) => 4,
            _ if from.promoted().kind == param.kind => 4,
            // The maths functions take integers as doubles, and halves as floats.
            _ if is_library && from.resembles(param) => 2,
            (_, Kind::Float(32)) if is_library && from.kind == Kind::Float(16) => 4,
            (_, Kind::Float(..64)) if is_library => 16,
            (_, Kind::Int(int)) if is_library => {
                if from.is_float() {
                    12
                } else {
                    5 + u32::from(u64::from(int.bits / 8) != self.size_of(from))
                }
            }
            _ => 8,
        })
    }
}

/// Whether a pointer to the one can stand for a pointer to the other, qualifiers aside.
pub(super) fn points_alike(old: &Ty, new: &Ty) -> bool {
    let differs_in_sign = matches!((&old.kind, &new.kind), (Kind::Int(a), Kind::Int(b)) if a.bits == b.bits);
    old.kind == Kind::Void || new.kind == Kind::Void || differs_in_sign || old.resembles(new)
}
