//! What a host has to bind for a kernel. `docs/spirv.md` gives the rules.

use warpglass_ir::Span;

/// How a parameter or a variable reaches the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// A buffer that the kernel never touches.
    Unused,
    /// A number or an aggregate, in the uniform buffer at binding 0.
    Uniform {
        offset: u32,
        size: u32,
    },
    Storage {
        binding: u32,
        read_only: bool,
    },
    /// A part of a storage buffer that others share. The uniform buffer has the byte that it starts at, at `start_at`.
    Pooled {
        binding: u32,
        read_only: bool,
        start_at: u32,
    },
}

#[derive(Clone, Debug)]
pub struct ParameterLayout {
    pub name: String,
    pub binding: Binding,
}

/// A device variable that the host has to provide.
#[derive(Clone, Debug)]
pub struct VariableLayout {
    pub name: String,
    pub binding: Binding,
    pub contents: Vec<u8>,
}

/// A word that starts as zero, and then holds the number of a trap if a thread has reached one.
#[derive(Clone, Debug)]
pub struct TrapLayout {
    pub binding: u32,
    /// Of each trap, from number 1 on.
    pub places: Vec<Span>,
}

#[derive(Clone, Debug, Default)]
pub struct KernelLayout {
    pub name: String,
    pub workgroup_size: [u32; 3],
    /// As WebGPU counts them, with each variable rounded up to 16.
    pub workgroup_bytes: u32,
    /// Zero if the kernel has nothing at binding 0.
    pub uniform_bytes: u32,
    pub parameters: Vec<ParameterLayout>,
    pub variables: Vec<VariableLayout>,
    pub trap: Option<TrapLayout>,
}
