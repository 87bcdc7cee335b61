//! What a vendor's function means: the types that it must have, and how to build a call to it in the neutral form.
//!
//! A *form* spells the result, `=`, and the parameters, a letter each:
//!
//! | Letter | Type |
//! |---|---|
//! | `v`, `b`, `w`, `q` | `void`, `i1`, `i32`, `i64` |
//! | `f`, `i`, `t` | the function's own type, which is of floats, of integers, or either. A parameter may be one lane of it. |
//! | `e` | one lane of that type |
//! | `n`, `x` | integers or floats, with as many lanes as that type or with one |
//! | `p`, `*` | a pointer, anything |

use super::call::Call;
use super::{amdgpu, floats, nvvm, opencl};
use warpglass_ir::arith::Scalar;
use warpglass_ir::*;

/// Gives `None` to leave the call alone. What it gives for a `void` function does not matter.
type Recipe = Box<dyn Fn(&mut Call<'_, '_>) -> Option<Value>>;

pub(super) struct Meaning {
    form: &'static str,
    recipe: Recipe,
}

pub(super) fn means(
    form: &'static str,
    recipe: impl Fn(&mut Call<'_, '_>) -> Option<Value> + 'static,
) -> Option<Meaning> {
    Some(Meaning { form, recipe: Box::new(recipe) })
}

/// An intrinsic with the same arguments.
pub(super) fn same(form: &'static str, intrinsic: Intrinsic) -> Option<Meaning> {
    means(form, move |call| Some(call.builder.intrinsic(intrinsic, call.ty, &call.arguments)))
}

pub(super) fn operator(form: &'static str, op: BinaryOp) -> Option<Meaning> {
    means(form, move |call| Some(call.builder.binary(op, call.arguments[0], call.arguments[1])))
}

/// `None` for what we do not know, and for a declaration whose type does not fit its name.
pub(super) fn of(module: &Module, id: GlobalId) -> Option<Meaning> {
    module[id].function().filter(|function| function.body.is_none() && function.intrinsic.is_none())?;
    let (name, signature) = (module.name(id), module.types.signature(module[id].value_type)?);
    let is_float = |ty: Type| module.types.float_kind(module.types.scalar(ty)).is_some();
    let meaning = match ["llvm.nvvm.", "__nv_", "llvm.amdgcn.", "__ockl_", "__ocml_", "llvm.", "_Z"]
        .into_iter()
        .find_map(|prefix| Some((prefix, name.strip_prefix(prefix)?)))
    {
        Some(("llvm.nvvm.", rest)) => nvvm::intrinsic(rest),
        Some(("__nv_", rest)) => nvvm::library(rest),
        Some(("llvm.amdgcn.", rest)) => amdgpu::intrinsic(rest),
        Some(("__ockl_", rest)) => amdgpu::kernel_library(rest),
        Some(("__ocml_", rest)) => amdgpu::maths_library(rest),
        Some(("llvm.", rest)) => floats::llvm(rest.split('.').next()?),
        Some((_, rest)) => opencl::built_in(rest, signature.params.first().is_some_and(|&ty| is_float(ty))),
        None => floats::c_library(name).or_else(|| floats::c_library(name.strip_suffix('f')?)),
    };
    meaning.filter(|meaning| !signature.variadic && meaning.fits(&module.types, signature))
}

impl Meaning {
    fn letters(&self) -> impl Iterator<Item = char> {
        self.form.chars().filter(|&letter| letter != '=')
    }

    fn own_type(&self, types: impl Iterator<Item = Type>) -> Option<Type> {
        self.letters().zip(types).find(|(letter, _)| "fit".contains(*letter)).map(|entry| entry.1)
    }

    fn fits(&self, types: &Types, signature: &Signature) -> bool {
        let all = || std::iter::once(signature.result).chain(signature.params.iter().copied());
        let own = self.own_type(all());
        let kind =
            |ty: Type| Scalar::of(types, types.scalar(ty)).filter(|_| types.address_space(types.scalar(ty)).is_none());
        let fits = |(letter, ty): (char, Type)| {
            let is_own = own.is_some_and(|own| ty == own || ty == types.scalar(own));
            let has_lanes = types.shape(ty).is_none() || types.shape(ty) == own.and_then(|own| types.shape(own));
            let (is_float, is_int) =
                (matches!(kind(ty), Some(Scalar::Float(_))), matches!(kind(ty), Some(Scalar::Int(8..))));
            match letter {
                'v' => ty == Type::VOID,
                'b' => ty == Type::I1,
                'w' => ty == Type::I32,
                'q' => ty == Type::I64,
                'f' => is_own && is_float,
                'i' => is_own && is_int,
                't' => is_own && (is_float || is_int),
                'e' => own.is_some_and(|own| ty == types.scalar(own)),
                'n' => is_int && has_lanes,
                'x' => is_float && has_lanes,
                'p' => types.address_space(ty).is_some(),
                _ => true,
            }
        };
        let is_scalable = all().any(|ty| types.shape(ty).is_some_and(|shape| shape.1));
        self.letters().count() == all().count() && self.letters().zip(all()).all(fits) && !is_scalable
    }

    pub fn build(&self, mut call: Call<'_, '_>) -> Option<Value> {
        let given: Vec<Type> = call.arguments.iter().map(|&argument| call.builder.type_of(argument)).collect();
        let own = self.own_type(std::iter::once(call.ty).chain(given));
        for (position, letter) in self.letters().skip(1).enumerate() {
            if let Some(own) = own.filter(|_| "fitnx".contains(letter)) {
                call.arguments[position] = call.spread(call.arguments[position], own);
            }
        }
        let value = (self.recipe)(&mut call)?;
        (call.ty == Type::VOID || call.builder.type_of(value) == call.ty).then_some(value)
    }

    /// The same with something done to its arguments first, and to its result after.
    pub fn wrapped(self, adjust: fn(&mut Call<'_, '_>, Value) -> Value) -> Option<Meaning> {
        means(self.form, move |call| {
            call.arguments = call.arguments.clone().into_iter().map(|argument| adjust(call, argument)).collect();
            (self.recipe)(call).map(|value| adjust(call, value))
        })
    }
}
