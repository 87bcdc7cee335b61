//! C's types, with 64-bit pointers and `long`.

use crate::lexer::Name;
use std::rc::Rc;
use warpglass_ir::{Span, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub bits: u32,
    pub is_signed: bool,
    /// Tells `long long` from `long`, and `char` from `signed char`.
    pub is_twin: bool,
    /// In C++, the record that has the name of the enumeration that it is.
    pub enumeration: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Len {
    Unknown,
    Fixed(u64),
    /// The address of the `i64` that holds it.
    Variable(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Void,
    Bool,
    Int(Int),
    Float(u32),
    Pointer(Rc<Ty>),
    Reference(Rc<Ty>),
    Array(Rc<Ty>, Len),
    Record(usize),
    Function(Rc<Prototype>),
    /// To be deduced: `auto`, or a template's parameter, by position.
    Unknown(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Prototype {
    pub result: Ty,
    pub params: Vec<Ty>,
    pub is_variadic: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ty {
    pub kind: Kind,
    pub is_const: bool,
    pub is_volatile: bool,
}

/// The position of `auto` among the unknown types.
pub const AUTO: usize = usize::MAX;

impl From<Kind> for Ty {
    fn from(kind: Kind) -> Ty {
        Ty { kind, is_const: false, is_volatile: false }
    }
}

impl Ty {
    pub fn int(bits: u32, is_signed: bool) -> Ty {
        Kind::Int(Int { bits, is_signed, is_twin: false, enumeration: None }).into()
    }

    pub fn char() -> Ty {
        Kind::Int(Int { bits: 8, is_signed: true, is_twin: true, enumeration: None }).into()
    }

    pub fn pointer(&self) -> Ty {
        Kind::Pointer(Rc::new(self.clone())).into()
    }

    pub fn plain(&self) -> Ty {
        self.kind.clone().into()
    }

    /// An array's qualifiers are those of its elements.
    pub fn qualified(&self, is_const: bool, is_volatile: bool) -> Ty {
        match &self.kind {
            Kind::Array(element, len) => Kind::Array(Rc::new(element.qualified(is_const, is_volatile)), *len).into(),
            Kind::Reference(_) => self.clone(),
            kind => Ty {
                kind: kind.clone(),
                is_const: self.is_const | is_const,
                is_volatile: self.is_volatile | is_volatile,
            },
        }
    }

    /// The type of the value that an object of this type gives.
    pub fn decayed(&self) -> Ty {
        match &self.kind {
            Kind::Array(element, _) => Kind::Pointer(element.clone()).into(),
            Kind::Function(_) => self.pointer(),
            _ => self.plain(),
        }
    }

    pub fn pointee(&self) -> Option<&Ty> {
        if let Kind::Pointer(target) = &self.kind { Some(target) } else { None }
    }

    pub fn referent(&self) -> Option<&Ty> {
        if let Kind::Reference(target) = &self.kind { Some(target) } else { None }
    }

    /// What an array of any rank holds, or else this type.
    pub fn innermost(&self) -> &Ty {
        if let Kind::Array(element, _) = &self.kind { element.innermost() } else { self }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Bool | Kind::Int(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self.kind, Kind::Float(_))
    }

    pub fn is_arithmetic(&self) -> bool {
        self.is_integer() || self.is_float()
    }

    pub fn is_signed(&self) -> bool {
        matches!(self.kind, Kind::Int(int) if int.is_signed)
    }

    pub fn is_enumeration(&self) -> bool {
        matches!(self.kind, Kind::Int(int) if int.enumeration.is_some())
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self.kind, Kind::Array(..) | Kind::Record(_))
    }

    pub fn promoted(&self) -> Ty {
        match self.kind {
            Kind::Bool | Kind::Int(Int { bits: ..32, .. }) => Ty::int(32, true),
            Kind::Int(int) => Kind::Int(Int { enumeration: None, ..int }).into(),
            _ => self.plain(),
        }
    }

    /// What the usual arithmetic conversions give.
    pub fn common(&self, other: &Ty) -> Ty {
        let (left, right) = (self.promoted(), other.promoted());
        match (&left.kind, &right.kind) {
            (&Kind::Float(a), &Kind::Float(b)) => Kind::Float(a.max(b)).into(),
            (&Kind::Int(a), &Kind::Int(b)) if a.bits == b.bits => {
                Kind::Int(Int { is_signed: a.is_signed & b.is_signed, is_twin: a.is_twin | b.is_twin, ..a }).into()
            }
            (Kind::Int(a), Kind::Int(b)) if a.bits > b.bits => left,
            (Kind::Float(_), _) => left,
            _ => right,
        }
    }

    /// The same but for qualifiers and twins, at every level.
    pub fn resembles(&self, other: &Ty) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Int(a), Kind::Int(b)) => (a.bits, a.is_signed) == (b.bits, b.is_signed),
            (Kind::Pointer(a), Kind::Pointer(b)) => a.resembles(b),
            (Kind::Array(_, Len::Fixed(first)), Kind::Array(_, Len::Fixed(second))) if first != second => false,
            (Kind::Array(a, _), Kind::Array(b, _)) => a.resembles(b),
            (Kind::Function(a), Kind::Function(b)) => {
                let same_shape = (a.params.len(), a.is_variadic) == (b.params.len(), b.is_variadic);
                same_shape
                    && a.result.resembles(&b.result)
                    && a.params.iter().zip(&b.params).all(|(a, b)| a.resembles(b))
            }
            (a, b) => a == b,
        }
    }

    /// What it is derived from, one step down.
    pub fn inner(&self) -> Option<&Ty> {
        if let Kind::Pointer(inner) | Kind::Reference(inner) | Kind::Array(inner, _) = &self.kind {
            Some(inner)
        } else {
            None
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &Ty> {
        std::iter::successors(Some(self), |ty| ty.inner())
    }

    /// Whether it is, or points to, an array whose length is known only at run time.
    pub fn is_variable(&self) -> bool {
        self.levels().any(|ty| matches!(ty.kind, Kind::Array(_, Len::Variable(_))))
    }

    pub fn has_variable_size(&self) -> bool {
        self.levels()
            .map_while(|ty| if let Kind::Array(_, len) = ty.kind { Some(len) } else { None })
            .any(|len| matches!(len, Len::Variable(_)))
    }

    pub fn has_unknown(&self) -> bool {
        self.levels().any(|ty| matches!(ty.kind, Kind::Unknown(_)))
    }

    /// With `found` in the place of its unknown type.
    pub fn with_unknown(&self, found: &Ty) -> Ty {
        let kind = match &self.kind {
            Kind::Unknown(_) => return found.qualified(self.is_const, self.is_volatile),
            Kind::Pointer(inner) => Kind::Pointer(Rc::new(inner.with_unknown(found))),
            Kind::Reference(inner) => Kind::Reference(Rc::new(inner.with_unknown(found))),
            Kind::Array(inner, len) => Kind::Array(Rc::new(inner.with_unknown(found)), *len),
            other => other.clone(),
        };
        Ty { kind, ..*self }
    }

    pub fn depth(&self, records: &[Record]) -> usize {
        1 + match &self.kind {
            Kind::Pointer(inner) | Kind::Reference(inner) if matches!(inner.kind, Kind::Record(_)) => 1,
            Kind::Function(it) => {
                it.params.iter().chain([&it.result]).map(|part| part.depth(records)).max().unwrap_or(0)
            }
            Kind::Record(index) => records[*index].layout.as_ref().map_or(0, |layout| layout.depth),
            _ => self.inner().map_or(0, |inner| inner.depth(records)),
        }
    }

    /// The number of its parts, which bounds every walk over it.
    pub fn weight(&self, records: &[Record]) -> usize {
        1 + match &self.kind {
            Kind::Pointer(inner) | Kind::Reference(inner) if matches!(inner.kind, Kind::Record(_)) => 1,
            Kind::Pointer(inner) | Kind::Reference(inner) | Kind::Array(inner, _) => inner.weight(records),
            Kind::Function(it) => it.params.iter().chain([&it.result]).map(|part| part.weight(records)).sum(),
            Kind::Record(index) => records[*index].layout.as_ref().map_or(0, |layout| layout.weight),
            _ => 0,
        }
    }

    pub fn describe(&self, records: &[Record]) -> String {
        let name = match &self.kind {
            Kind::Void => "void".to_owned(),
            Kind::Bool => "bool".to_owned(),
            Kind::Int(Int { enumeration: Some(index), .. }) => records[*index as usize].name.to_string(),
            Kind::Int(Int { bits: 8, is_signed: true, is_twin: false, .. }) => "signed char".to_owned(),
            Kind::Int(Int { bits, is_signed, is_twin, .. }) => {
                let name = ["char", "short", "int", if *is_twin { "long long" } else { "long" }, "__int128"];
                format!("{}{}", if *is_signed { "" } else { "unsigned " }, name[bits.ilog2() as usize - 3])
            }
            Kind::Float(bits) => ["half", "float", "double"][bits.ilog2() as usize - 4].to_owned(),
            Kind::Pointer(target) => return format!("{} *", target.describe(records)).replace("* *", "**"),
            Kind::Reference(target) => format!("{} &", target.describe(records)),
            Kind::Array(..) => {
                let lens =
                    self.levels().map_while(|ty| if let Kind::Array(_, len) = ty.kind { Some(len) } else { None });
                let spell = |len| if let Len::Fixed(len) = len { format!("[{len}]") } else { "[]".to_owned() };
                self.innermost().describe(records) + &lens.map(spell).collect::<String>()
            }
            Kind::Record(index) => records[*index].name.to_string(),
            Kind::Function(it) => {
                let params: Vec<_> = it.params.iter().map(|param| param.describe(records)).collect();
                format!("{}({})", it.result.describe(records), params.join(", "))
            }
            Kind::Unknown(_) => "auto".to_owned(),
        };
        format!(
            "{}{}{name}",
            if self.is_const { "const " } else { "" },
            if self.is_volatile { "volatile " } else { "" }
        )
    }
}

#[derive(Clone)]
pub struct Field {
    /// `None` for a struct or union whose members count as its parent's.
    pub name: Option<Name>,
    pub ty: Ty,
    pub offset: u64,
    pub bits: Option<BitField>,
    /// In the IR's struct, which has fields for padding too. `None` in a union, and for a bit-field.
    pub position: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct BitField {
    /// Within its first byte.
    pub shift: u32,
    pub width: u32,
}

impl BitField {
    /// Of the bytes that it lies in. No others are touched, since another thread may own them.
    pub fn unit_bits(self) -> u32 {
        (self.shift + self.width).next_multiple_of(8)
    }
}

pub struct RecordLayout {
    pub fields: Vec<Field>,
    pub size: u64,
    pub align: u64,
    pub ir: Type,
    pub weight: usize,
    pub depth: usize,
}

pub struct Record {
    pub name: Name,
    pub span: Span,
    pub is_union: bool,
    pub is_library: bool,
    /// `None` until it is defined.
    pub layout: Option<Rc<RecordLayout>>,
}
