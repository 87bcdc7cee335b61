//! The `llvm.amdgcn.*` intrinsics that stand for instructions. `prepare` brings them in, and selection knows them.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    /// This and the next two are good to one unit in the last place, and flush `float` denormals.
    Rcp,
    Rsq,
    Sqrt,
    FastDivide,
    Fract,
    FrexpMantissa,
    FrexpExponent,
    MulU24,
    MulI24,
    NonNullCast,
}

const NAMES: [(&str, Native); 10] = [
    ("rcp", Native::Rcp),
    ("rsq", Native::Rsq),
    ("sqrt", Native::Sqrt),
    ("fdiv.fast", Native::FastDivide),
    ("fract", Native::Fract),
    ("frexp.mant", Native::FrexpMantissa),
    ("frexp.exp", Native::FrexpExponent),
    ("mul.u24", Native::MulU24),
    ("mul.i24", Native::MulI24),
    ("addrspacecast.nonnull", Native::NonNullCast),
];

impl Native {
    pub fn of(module: &Module, data: &InstData) -> Option<Native> {
        let name = module.name(module.callee(data)?).strip_prefix("llvm.amdgcn.")?;
        let is_named =
            |stem: &str| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        NAMES.iter().find(|entry| is_named(entry.0)).map(|entry| entry.1)
    }

    pub fn call(self, builder: &mut Builder<'_>, result: Type, arguments: &[Value]) -> Value {
        let params: Vec<Type> = arguments.iter().map(|&argument| builder.type_of(argument)).collect();
        let overloaded = match self {
            Native::FastDivide => &[][..],
            Native::FrexpExponent | Native::NonNullCast => &[result, params[0]],
            _ => &[result],
        };
        call_overloaded(builder, &format!("llvm.amdgcn.{}", NAMES[self as usize].0), overloaded, result, arguments)
    }

    /// For those whose result has the type of their one argument.
    pub fn apply(self, builder: &mut Builder<'_>, argument: Value) -> Value {
        self.call(builder, builder.type_of(argument), &[argument])
    }
}

/// Calls the intrinsic whose name is `stem` and then the `overloaded` types.
pub fn call_overloaded(
    builder: &mut Builder<'_>,
    stem: &str,
    overloaded: &[Type],
    result: Type,
    arguments: &[Value],
) -> Value {
    let mut name = stem.to_owned();
    for &ty in overloaded {
        name.push('.');
        builder.module.mangle(ty, &mut name);
    }
    let params: Vec<Type> = arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    let signature = builder.module.types.function(result, &params);
    let callee = builder.module.declare(&name, signature, &[]);
    builder.call(callee, arguments)
}
