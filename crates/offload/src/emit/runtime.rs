//! The functions of the CUDA runtime that host code calls. Each gives an error code.

use warpglass_ir::*;

#[derive(Clone, Copy)]
pub enum Runtime {
    Malloc,
    Free,
    Memcpy,
    LaunchKernel,
    DeviceSynchronize,
    HostRegister,
    HostUnregister,
}

const FUNCTIONS: [(&str, &[Type]); 7] = {
    use Type as T;
    [
        ("cudaMalloc", &[T::PTR, T::I64]),
        ("cudaFree", &[T::PTR]),
        ("cudaMemcpy", &[T::PTR, T::PTR, T::I64, T::I32]),
        ("cudaLaunchKernel", &[T::PTR, T::I64, T::I32, T::I64, T::I32, T::PTR, T::I64, T::PTR]),
        ("cudaDeviceSynchronize", &[]),
        ("cudaHostRegister", &[T::PTR, T::I64, T::I32]),
        ("cudaHostUnregister", &[T::PTR]),
    ]
};

pub const TO_DEVICE: u32 = 1;
pub const TO_HOST: u32 = 2;

impl Runtime {
    pub fn call(self, builder: &mut Builder<'_>, arguments: &[Value]) -> Value {
        let (name, params) = FUNCTIONS[self as usize];
        let signature = builder.module.types.function(Type::I32, params);
        let callee = builder.module.declare(name, signature, &["nounwind"]);
        builder.call(callee, arguments)
    }
}

/// A global that has the name of one of these, but is something else.
pub fn name_clash(module: &Module) -> Option<GlobalId> {
    FUNCTIONS.iter().find_map(|&(name, params)| {
        let fits = |it: &Signature| it.result == Type::I32 && *it.params == *params && !it.variadic;
        module.find_global(name).filter(|&id| !module.types.signature(module[id].value_type).is_some_and(fits))
    })
}
