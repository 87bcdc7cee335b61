//! Declaring the functions that passes call, and the variables that they need.

use crate::*;

impl Module {
    /// The function with this name, declared first if need be.
    pub fn declare(&mut self, name: &str, signature: Type, attributes: &[&str]) -> GlobalId {
        self.find_global(name).unwrap_or_else(|| {
            let mut function = Function { intrinsic: Intrinsic::from_name(name), ..Function::default() };
            function.attributes.function = self.flag_attributes(attributes);
            let name = self.symbols.intern(name);
            self.add_global(Global::new(Some(name), signature, GlobalKind::Function(Box::new(function))))
        })
    }

    /// The variable with this name and the type, space and contents of `wanted`, added first if need be. Where the name is
    /// taken by something else, it gets underscores.
    pub fn own_variable(&mut self, name: &str, wanted: Global) -> GlobalId {
        let essence = |it: &Global| (it.space, it.value_type, it.variable().map(|variable| variable.initializer));
        let mut name = name.to_owned();
        while let Some(id) = self.find_global(&name) {
            if essence(&self[id]) == essence(&wanted) {
                return id;
            }
            name.push('_');
        }
        let name = Some(self.symbols.intern(&name));
        self.add_global(Global { name, ..wanted })
    }

    pub fn declare_intrinsic(&mut self, intrinsic: Intrinsic, result: Type, params: &[Type]) -> GlobalId {
        let key = (intrinsic, std::iter::once(result).chain(params.iter().copied()).collect());
        self.intrinsics.get(&key).copied().unwrap_or_else(|| {
            let id = self.declare_by_name(intrinsic, result, params);
            *self.intrinsics.entry(key).or_insert(id)
        })
    }

    fn declare_by_name(&mut self, intrinsic: Intrinsic, result: Type, params: &[Type]) -> GlobalId {
        let mut name = intrinsic.base_name().to_owned();
        for ty in intrinsic.overloaded_types(result, params) {
            name.push('.');
            self.mangle(ty, &mut name);
        }
        // LLVM supplies the attributes of its own intrinsics, but has to be told about ours.
        let attributes: &[&str] = match intrinsic {
            _ if name.starts_with("llvm.") => &[],
            _ if intrinsic.is_convergent() => &["convergent", "nounwind"],
            _ if intrinsic.is_pure() => &["nounwind", "readnone", "speculatable", "willreturn"],
            _ => &[],
        };
        let signature = self.types.function(result, params);
        self.declare(&name, signature, attributes)
    }

    /// Appends a type as the name of an overloaded intrinsic spells it.
    pub fn mangle(&self, ty: Type, name: &mut String) {
        if let Some((len, scalable)) = self.types.shape(ty) {
            name.push_str(&format!("{}v{len}", if scalable { "nx" } else { "" }));
        }
        name.push_str(&match self.types[self.types.scalar(ty)] {
            TypeData::Int(bits) => format!("i{bits}"),
            TypeData::Ptr(space) => format!("p{}", space.0),
            TypeData::Float(FloatKind::BFloat) => "bf16".to_owned(),
            TypeData::Float(kind) => format!("f{}", kind.bits()),
            _ => "any".to_owned(),
        });
    }

    fn flag_attributes(&mut self, keys: &[&str]) -> AttrSet {
        let flags: Vec<_> =
            keys.iter().map(|key| Attribute { key: self.symbols.intern(key), value: AttrValue::Flag }).collect();
        self.attributes.intern(&flags)
    }
}
