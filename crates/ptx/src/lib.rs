//! The PTX back end. PTX has virtual registers and free control flow, so it needs only selection and printing.

mod code;
mod print;
mod select;

use warpglass_gpu::{AssemblyNames, FUSE, LOWER_ADDRESSES, expand_atomics};
use warpglass_ir::*;
use warpglass_opt::{EARLY_CSE, LATE_INSTCOMBINE, Pass, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    Sm80,
    Sm90,
}

/// What runs between [`warpglass_gpu::LEGALIZE`] and [`emit`].
pub const PASSES: &[&Pass] = &[&EXPAND_ATOMICS, &LOWER_ADDRESSES, &LATE_INSTCOMBINE, &EARLY_CSE, &FUSE];

static EXPAND_ATOMICS: Pass = Pass {
    name: "atomic-expand",
    summary: "Turns the atomic operations that PTX lacks into loops",
    run: Run::Function(|module, _, body, _| {
        expand_atomics(module, body, |_, _, op, _| select::atomic_name(op).is_none())
    }),
};

/// `.const` is a small bank that only named variables live in.
const CONSTANT_BANK_BYTES: u64 = 64 << 10;

/// What all of a module's kernels share.
struct Program<'a> {
    module: &'a Module,
    names: AssemblyNames,
    /// Whether the constant address space is `.const`, or else read-only `.global` memory.
    has_constant_bank: bool,
}

impl Program<'_> {
    /// Empty for the generic space.
    fn state_space(&self, space: AddressSpace) -> &'static str {
        match space {
            AddressSpace::GENERIC => "",
            AddressSpace::SHARED => ".shared",
            AddressSpace::PRIVATE => ".local",
            AddressSpace::CONSTANT if self.has_constant_bank => ".const",
            _ => ".global",
        }
    }
}

fn fits_constant_bank(module: &Module) -> bool {
    let is_constant = |ty: Type| module.types.address_space(ty) == Some(AddressSpace::CONSTANT);
    let mut bytes = 0u64;
    for global in module.globals().iter().map(|&id| &module[id]) {
        if let Some(body) = global.body() {
            let is_made = |inst: Inst| matches!(body[inst].op, Op::Cast(_)) && is_constant(body[inst].ty);
            if body.params.iter().any(|param| is_constant(param.ty)) || body.all_insts().any(is_made) {
                return false;
            }
        } else if global.space == AddressSpace::CONSTANT {
            bytes = bytes.saturating_add(module.types.size_of(global.value_type).saturating_add(16));
        }
    }
    bytes <= CONSTANT_BANK_BYTES
}

/// PTX for a module that has been through [`PASSES`].
pub fn emit(module: &Module, arch: Arch) -> Result<Listing> {
    let names = AssemblyNames::new(module, |name| matches!(name, "WARP_SZ" | "function_name" | "inlined_at"));
    let program = Program { module, names, has_constant_bank: fits_constant_bank(module) };
    let mut out = Listing::default();
    print::header(&program, arch, &mut out)?;
    for id in module.definitions() {
        let Some(body) = module[id].body() else { continue };
        print::kernel(&program, id, body, &select::kernel(&program, body)?, &mut out);
    }
    Ok(out)
}
