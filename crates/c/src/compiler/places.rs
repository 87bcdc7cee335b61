//! What expressions give, and reading and writing objects.

use super::*;
use crate::types::{BitField, Field};

#[derive(Clone)]
pub(super) struct Expr {
    pub ty: Ty,
    pub span: Span,
    pub form: Form,
}

#[derive(Clone)]
pub(super) enum Form {
    Value(Value),
    /// An `i1`, whether the type is `bool` or C's `int`.
    Truth(Value),
    /// Structs are always in memory.
    Place(Place),
    Functions(Rc<overloads::Overloads>),
    /// Where the tokens of an argument in braces start. Its type will be the parameter's.
    Braces(usize),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub address: Value,
    pub align: u64,
    pub bits: Option<BitField>,
    /// What a read would give.
    pub known: Option<Value>,
}

impl Place {
    pub fn new(address: Value, align: u64) -> Place {
        Place { address, align, bits: None, known: None }
    }

    pub fn align_at(self, offset: u64) -> u64 {
        Align::dividing(self.align).at_offset(offset).bytes()
    }

    pub fn access(self, ty: &Ty) -> Access {
        Access { volatile: ty.is_volatile, ..Access::aligned(Align::dividing(self.align)) }
    }
}

impl Expr {
    pub fn value(ty: Ty, span: Span, value: Value) -> Expr {
        Expr { ty, span, form: Form::Value(value) }
    }

    pub fn at(ty: Ty, span: Span, place: Place) -> Expr {
        Expr { ty, span, form: Form::Place(place) }
    }

    pub fn nothing(span: Span) -> Expr {
        Expr { ty: Kind::Void.into(), span, form: Form::Nothing }
    }

    pub fn place(&self) -> Option<Place> {
        if let Form::Place(place) = self.form { Some(place) } else { None }
    }

    /// The type that reading it gives. A narrow bit-field reads as an `int`.
    pub fn value_type(&self) -> Ty {
        match self.place().and_then(|place| place.bits) {
            Some(bits) if bits.width < 32 && self.ty.kind != Kind::Bool => Ty::int(32, true),
            Some(bits) if bits.width == 32 => Ty::int(32, self.ty.is_signed()),
            _ => self.ty.decayed(),
        }
    }
}

impl Compiler {
    pub(super) fn integer(&mut self, ty: Ty, span: Span, bits: u64) -> Expr {
        let ir = self.value_type(&ty);
        Expr::value(ty, span, self.module.number(ir, bits))
    }

    pub(super) fn temporary(&mut self, name: &str, ty: &Ty, span: Span) -> Result<Place> {
        self.require_complete(ty, span)?;
        let (ir, align) = (self.memory_type(ty), self.align_of(ty));
        Ok(Place::new(self.slot(name, ir, align), align))
    }

    /// Reads a scalar, and lets an array or function decay. A struct stays where it is.
    pub(super) fn rvalue(&mut self, expr: Expr) -> Result<Expr> {
        let value = match (&expr.form, &expr.ty.kind) {
            (Form::Functions(_), _) => return self.function_pointer(&expr, None),
            (Form::Braces(_), _) => return Err(mistyped(expr.span, "a list in braces needs a type to make")),
            (Form::Place(place), Kind::Array(..) | Kind::Function(_)) => place.address,
            (Form::Place(_), Kind::Void) => return Ok(Expr::nothing(expr.span)),
            (Form::Place(_), Kind::Record(_)) | (Form::Value(_) | Form::Truth(_) | Form::Nothing, _) => {
                return Ok(expr);
            }
            (&Form::Place(place), _) => {
                self.check_set(place, expr.span);
                let outer = std::mem::replace(&mut self.frame.span, expr.span);
                let mut value = place.known.unwrap_or_else(|| self.load(place, &expr.ty));
                if place.bits.is_some() {
                    let promoted = self.value_type(&expr.value_type());
                    value = self.resize("bf.cast", value, promoted, expr.ty.is_signed());
                }
                self.frame.span = outer;
                value
            }
        };
        Ok(Expr::value(expr.value_type(), expr.span, value))
    }

    /// The value of a scalar, and its type.
    pub(super) fn scalar(&mut self, expr: Expr) -> Result<(Value, Ty)> {
        let expr = self.rvalue(expr)?;
        match expr.form {
            Form::Value(value) => Ok((value, expr.ty)),
            Form::Truth(value) => {
                let ir = self.value_type(&expr.ty);
                Ok((self.resize("conv", value, ir, false), expr.ty))
            }
            _ => {
                Err(mistyped(expr.span, format!("a number or pointer is needed here, not {}", self.describe(&expr.ty))))
            }
        }
    }

    fn load(&mut self, place: Place, ty: &Ty) -> Value {
        let stored = place.bits.map_or(self.memory_type(ty), |bits| self.module.types.int(bits.unit_bits()));
        let mut value = self.builder().load(stored, place.address, place.access(ty));
        if let Some(bits) = place.bits {
            let unit = bits.unit_bits();
            value = self.shifted("bf.shl", BinaryOp::Shl, value, unit - bits.shift - bits.width);
            value = self.shifted(
                "bf.shr",
                if ty.is_signed() { BinaryOp::AShr } else { BinaryOp::LShr },
                value,
                unit - bits.width,
            );
        }
        let wanted = self.value_type(ty);
        if ty.is_integer() { self.resize("loaded", value, wanted, ty.is_signed()) } else { value }
    }

    fn shifted(&mut self, name: &str, op: BinaryOp, value: Value, amount: u32) -> Value {
        let by = self.module.number(self.type_of(value), amount.into());
        if amount == 0 { value } else { self.emit_binary(name, op, Flags::empty(), value, by) }
    }

    /// `source` has the place's type already.
    pub(super) fn store(&mut self, place: Place, ty: &Ty, source: Expr) -> Result<Option<Value>> {
        self.frame.unset.remove(&place.address);
        if let (true, Some(from)) = (ty.is_aggregate(), source.place()) {
            let size = self.size_value(ty);
            self.builder().copy_bytes(
                place.address,
                from.address,
                size,
                Some(Align::dividing(place.align.min(from.align))),
            );
            return Ok(None);
        }
        let (value, stored) = (self.scalar(source)?.0, self.memory_type(ty));
        let Some(bits) = place.bits else {
            let widened = if ty.kind == Kind::Bool { self.resize("stored", value, stored, false) } else { value };
            self.builder().store(widened, place.address, place.access(ty));
            return Ok(Some(value));
        };
        let (unit, mask) = (self.module.types.int(bits.unit_bits()), u64::MAX >> (64 - bits.width));
        let [kept, used] = [!(mask << bits.shift), mask].map(|mask| self.module.number(unit, mask));
        let old = self.builder().load(unit, place.address, place.access(ty));
        let others = self.emit_binary("bf.clear", BinaryOp::And, Flags::empty(), old, kept);
        let mut new = self.resize("bf.cast", value, unit, false);
        new = self.emit_binary("bf.value", BinaryOp::And, Flags::empty(), new, used);
        new = self.shifted("bf.shl", BinaryOp::Shl, new, bits.shift);
        new = self.emit_binary("bf.set", BinaryOp::Or, Flags::empty(), others, new);
        self.builder().store(new, place.address, place.access(ty));
        Ok(None)
    }

    pub(super) fn assignable(&self, target: &Expr) -> Result<Place> {
        match (target.place(), &target.ty.kind) {
            (Some(_), Kind::Array(..)) => Err(mistyped(target.span, "an array cannot be assigned; copy its elements")),
            (None, _) | (_, Kind::Function(_) | Kind::Void) => {
                Err(mistyped(target.span, "this is a value, and cannot be changed"))
            }
            _ if target.ty.is_const => Err(mistyped(target.span, "this is `const`, and cannot be changed")),
            (Some(place), _) => self.require_complete(&target.ty, target.span).map(|()| Place { known: None, ..place }),
        }
    }

    /// What a variable's name, or a call that returns a reference, stands for.
    pub(super) fn referent(&mut self, ty: &Ty, span: Span, address: Value) -> Expr {
        Expr::at(ty.clone(), span, Place::new(address, self.align_of(ty)))
    }

    pub(super) fn object(&mut self, object: &Object, span: Span) -> Expr {
        self.frame.span = span;
        match object.ty.referent() {
            Some(target) => {
                let address = self.load(object.place, &target.pointer());
                self.referent(target, span, address)
            }
            None => Expr::at(object.ty.clone(), span, object.place),
        }
    }

    /// `address` plus some bytes.
    pub(super) fn displaced(&mut self, name: &str, address: Value, bytes: u64) -> Value {
        let amount = self.module.number(Type::I64, bytes);
        if bytes == 0 { address } else { self.gep(name, Type::I8, address, &[amount]) }
    }

    pub(super) fn gep(&mut self, name: &str, source: Type, base: Value, indices: &[Value]) -> Value {
        let folded = self.constant_gep(source, base, indices);
        folded.unwrap_or_else(|| {
            self.emit(name, Op::Gep { source }, Flags::INBOUNDS, Type::PTR, &[&[base], indices].concat())
        })
    }

    pub(super) fn field(&mut self, record: &Expr, place: Place, field: &Field) -> Expr {
        let (name, source) = (field.name.as_deref().unwrap_or("anon"), self.memory_type(&record.ty));
        let address = match field.position {
            Some(position) => {
                let indices = [0, position].map(|index| self.module.number(Type::I32, index.into()));
                self.gep(name, source, place.address, &indices)
            }
            None => self.displaced(name, place.address, field.offset),
        };
        let known = field.position.and_then(|position| self.known_member(place, position.into(), &field.ty));
        let ty = field.ty.qualified(record.ty.is_const, record.ty.is_volatile);
        Expr::at(ty, record.span, Place { address, align: place.align_at(field.offset), bits: field.bits, known })
    }

    pub(super) fn known_member(&mut self, whole: Place, index: u64, ty: &Ty) -> Option<Value> {
        let member = self.module.constant_member(whole.known?.as_const()?, index)?;
        Some(if ty.kind == Kind::Bool { self.resize("", member, Type::I1, false) } else { member })
    }
}
