//! Interned types.

use crate::{DataLayout, EntityRef, Layout, Symbol, id, intern::Interner};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::ops::Index;
use strum::{EnumString, IntoStaticStr};

id!(pub struct Type);

/// The named spaces are those that NVPTX and AMDGPU agree on, which the target-neutral form uses too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AddressSpace(pub u32);

impl AddressSpace {
    pub const GENERIC: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
    pub const SHARED: Self = Self(3);
    pub const CONSTANT: Self = Self(4);
    pub const PRIVATE: Self = Self(5);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FloatKind {
    Half,
    BFloat,
    Float,
    Double,
    #[strum(serialize = "x86_fp80")]
    X86Fp80,
    Fp128,
    #[strum(serialize = "ppc_fp128")]
    PpcFp128,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            FloatKind::Half | FloatKind::BFloat => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::X86Fp80 => 80,
            FloatKind::Fp128 | FloatKind::PpcFp128 => 128,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructBody {
    pub fields: Box<[Type]>,
    pub packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Type,
    pub params: Box<[Type]>,
    pub variadic: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeData {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    Int(u32),
    Float(FloatKind),
    Ptr(AddressSpace),
    Vector {
        len: u32,
        scalable: bool,
        element: Type,
    },
    Array {
        len: u64,
        element: Type,
    },
    Struct(StructBody),
    /// A struct known by its name, or by its number. Its body is kept apart, since it may be given later.
    Named {
        name: Symbol,
        numbered: bool,
    },
    Function(Signature),
    Target {
        name: Symbol,
        types: Box<[Type]>,
        integers: Box<[u64]>,
    },
}

macro_rules! well_known {
    ($($index:literal $name:ident = $data:expr;)*) => {
        impl Type {
            $(pub const $name: Type = Type($index);)*
        }
        const WELL_KNOWN: &[TypeData] = &[$($data),*];
    };
}

well_known! {
    0 VOID = TypeData::Void;
    1 LABEL = TypeData::Label;
    2 METADATA = TypeData::Metadata;
    3 TOKEN = TypeData::Token;
    4 I1 = TypeData::Int(1);
    5 I8 = TypeData::Int(8);
    6 I16 = TypeData::Int(16);
    7 I32 = TypeData::Int(32);
    8 I64 = TypeData::Int(64);
    9 F16 = TypeData::Float(FloatKind::Half);
    10 F32 = TypeData::Float(FloatKind::Float);
    11 F64 = TypeData::Float(FloatKind::Double);
    12 PTR = TypeData::Ptr(AddressSpace::GENERIC);
}

#[derive(Clone)]
pub struct Types {
    table: Interner<Type, TypeData>,
    /// In order of definition. `None` is an opaque struct.
    pub(crate) named: IndexMap<Type, Option<StructBody>, FxBuildHasher>,
    pub(crate) data_layout: DataLayout,
    /// One for each type; `None` where it has no size.
    pub(crate) layouts: Vec<Option<Layout>>,
    /// Those of the first address spaces, once they have been asked for.
    pointers: [Option<Type>; 6],
}

impl Default for Types {
    fn default() -> Self {
        let (table, named, data_layout, pointers) = Default::default();
        let mut types = Types { table, named, data_layout, layouts: Vec::new(), pointers };
        for data in WELL_KNOWN {
            types.intern(data.clone());
        }
        types
    }
}

impl Index<Type> for Types {
    type Output = TypeData;

    #[inline]
    fn index(&self, ty: Type) -> &TypeData {
        &self.table[ty]
    }
}

impl Types {
    pub fn intern(&mut self, data: TypeData) -> Type {
        let ty = self.table.intern(data);
        if ty.index() == self.layouts.len() {
            self.layouts.push(self.compute_layout(ty));
        }
        ty
    }

    /// The name must be free.
    pub fn define_struct(&mut self, name: Symbol, body: StructBody) -> Type {
        let ty = self.table.intern(TypeData::Named { name, numbered: false });
        self.named.insert(ty, Some(body));
        self.layouts.push(self.compute_layout(ty));
        ty
    }

    pub(crate) fn find(&self, data: &TypeData) -> Option<Type> {
        self.table.find(data)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Type> + use<> {
        self.table.keys()
    }

    pub fn int(&mut self, bits: u32) -> Type {
        match bits {
            1 => Type::I1,
            8 => Type::I8,
            32 => Type::I32,
            64 => Type::I64,
            _ => self.intern(TypeData::Int(bits)),
        }
    }

    pub fn ptr(&mut self, space: AddressSpace) -> Type {
        let Some(&known) = self.pointers.get(space.0 as usize) else { return self.intern(TypeData::Ptr(space)) };
        let ty = known.unwrap_or_else(|| self.intern(TypeData::Ptr(space)));
        *self.pointers[space.0 as usize].insert(ty)
    }

    pub fn function(&mut self, result: Type, params: &[Type]) -> Type {
        self.intern(TypeData::Function(Signature { result, params: params.into(), variadic: false }))
    }

    pub fn tuple(&mut self, fields: &[Type]) -> Type {
        self.intern(TypeData::Struct(StructBody { fields: fields.into(), packed: false }))
    }

    /// `element`, in as many lanes as `shape` has.
    pub fn in_shape_of(&mut self, shape: Type, element: Type) -> Type {
        match self[shape] {
            TypeData::Vector { len, scalable, .. } => self.intern(TypeData::Vector { len, scalable, element }),
            _ => element,
        }
    }

    /// A vector's element type; any other type is its own.
    #[inline]
    pub fn scalar(&self, ty: Type) -> Type {
        if let TypeData::Vector { element, .. } = self[ty] { element } else { ty }
    }

    /// A vector's length, and whether it is scalable.
    #[inline]
    pub fn shape(&self, ty: Type) -> Option<(u32, bool)> {
        if let TypeData::Vector { len, scalable, .. } = self[ty] { Some((len, scalable)) } else { None }
    }

    #[inline]
    pub fn int_bits(&self, ty: Type) -> Option<u32> {
        if let TypeData::Int(bits) = self[ty] { Some(bits) } else { None }
    }

    #[inline]
    pub fn float_kind(&self, ty: Type) -> Option<FloatKind> {
        if let TypeData::Float(kind) = self[ty] { Some(kind) } else { None }
    }

    #[inline]
    pub fn address_space(&self, ty: Type) -> Option<AddressSpace> {
        if let TypeData::Ptr(space) = self[ty] { Some(space) } else { None }
    }

    /// The width of an integer, a float or a pointer.
    pub fn scalar_bits(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeData::Int(bits) => Some(bits),
            TypeData::Float(kind) => Some(kind.bits()),
            TypeData::Ptr(space) => Some(self.data_layout.pointer_bits(space)),
            _ => None,
        }
    }

    #[inline]
    pub fn signature(&self, ty: Type) -> Option<&Signature> {
        if let TypeData::Function(signature) = &self[ty] { Some(signature) } else { None }
    }

    pub fn struct_body(&self, ty: Type) -> Option<&StructBody> {
        match &self[ty] {
            TypeData::Struct(body) => Some(body),
            TypeData::Named { .. } => self.named.get(&ty)?.as_ref(),
            _ => None,
        }
    }

    /// How many fields, elements or lanes a struct, array or fixed vector has.
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        match self[ty] {
            TypeData::Array { len, .. } => Some(len),
            TypeData::Vector { len, scalable: false, .. } => Some(len.into()),
            _ => self.struct_body(ty).map(|body| body.fields.len() as u64),
        }
    }

    /// Arrays and vectors answer for any index, as they do in a `getelementptr`.
    pub fn member(&self, ty: Type, index: u64) -> Option<Type> {
        match self[ty] {
            TypeData::Array { element, .. } | TypeData::Vector { element, .. } => Some(element),
            _ => self.struct_body(ty)?.fields.get(usize::try_from(index).ok()?).copied(),
        }
    }

    /// The type that an `extractvalue` path leads to.
    pub fn at_path(&self, ty: Type, path: &[u32]) -> Option<Type> {
        path.iter().try_fold(ty, |ty, &index| {
            let in_range = self.shape(ty).is_none() && u64::from(index) < self.member_count(ty)?;
            self.member(ty, index.into()).filter(|_| in_range)
        })
    }

    /// Whether this is a float, or vectors, arrays or a struct of one kind of them.
    pub(crate) fn is_made_of_floats(&self, mut ty: Type) -> bool {
        if let TypeData::Struct(StructBody { fields, .. }) = &self[ty] {
            return fields.first().is_some_and(|&first| {
                self.float_kind(self.scalar(first)).is_some() && fields.iter().all(|&field| field == first)
            });
        }
        while let TypeData::Array { element, .. } = self[ty] {
            ty = element;
        }
        self.float_kind(self.scalar(ty)).is_some()
    }

    /// Whether an instruction can produce a value of this type.
    #[inline]
    pub fn is_first_class(&self, ty: Type) -> bool {
        !matches!(self[ty], TypeData::Void | TypeData::Function(_))
    }
}
