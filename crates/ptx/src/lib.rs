//! The PTX back end. PTX has virtual registers and free control flow, so it needs little beyond selection and printing.

mod branches;
mod coalesce;
mod code;
mod print;
mod select;

use warpglass_gpu::{Abilities, AssemblyNames, FUSE, LOWER_ADDRESSES, Target};
use warpglass_ir::*;
use warpglass_opt::{EARLY_CSE, LATE_INSTCOMBINE, LOAD_STORE_VECTORIZER, Pass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    Sm80,
    Sm90,
}

pub struct Ptx;

impl Target for Ptx {
    const ABILITIES: Abilities = Abilities {
        name: "PTX",
        half: true,
        double: true,
        exact_floats: true,
        has_instruction: select::has_instruction,
        wide_atomics: true,
        has_atomic: |op, ty, _| select::atomic_name(op, ty).is_some(),
        warp_widths: &[32],
        block_votes: true,
        named_barriers: true,
        calls: true,
        cuda: true,
        ..Abilities::NONE
    };
}

/// What runs between [`Target::LOWERING`] and [`emit`].
pub const PASSES: &[&Pass] = &[&LOWER_ADDRESSES, &LATE_INSTCOMBINE, &EARLY_CSE, &FUSE, &LOAD_STORE_VECTORIZER];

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
    for (id, global) in module.globals().iter().map(|&id| (id, &module[id])) {
        if let Some(body) = global.body() {
            let is_made = |data: &InstData| matches!(data.op, Op::Cast(_)) && is_constant(data.ty);
            let is_given =
                |index: usize| is_constant(body.params[index].ty) && module.passed_by_value(id, index).is_none();
            if module.is_kernel(id) && (0..body.params.len()).any(is_given)
                || warpglass_analysis::has_type(module, body, is_constant) && body.has_any(is_made)
            {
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
    let mut out = Listing::for_lines(2 * module.inst_count());
    print::header(&program, arch, &mut out)?;
    let shares = threads::shares(module.definitions(), |&id| 2 * module.size_of(id), 0);
    // The first share goes on from the header, and so need not be copied.
    let listings = std::iter::once(out).chain(std::iter::repeat_with(Listing::default));
    let parts =
        threads::map(shares.iter().zip(listings).collect(), |(share, out)| emit_functions(&program, share, out));
    Ok(parts.into_iter().collect::<Result<Vec<_>>>()?.into_iter().reduce(Listing::followed_by).unwrap_or_default())
}

fn emit_functions(program: &Program<'_>, functions: &[GlobalId], mut out: Listing) -> Result<Listing> {
    // One buffer serves all functions, and so stays in the cache.
    let mut buffer = Vec::new();
    for (id, body) in functions.iter().filter_map(|&id| Some((id, program.module[id].body()?))) {
        let mut function = select::function(program, id, body, &mut buffer)?;
        body.forget_analyses();
        coalesce::coalesce(&mut function.instructions, function.register_count);
        branches::tidy(&mut function.instructions, &function.opcodes);
        print::function(program, id, body, &function, &mut out);
    }
    Ok(out)
}
