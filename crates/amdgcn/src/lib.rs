//! The AMDGCN back end, for gfx90a (wave64).
//!
//! ```text
//! structured IR ─ select ─▶ machine IR ─ dead code ─ allocate ─ waits ─ hazards ─ print
//! ```

mod abi;
mod allocate;
mod dead_code;
mod hazards;
mod mir;
mod print;
mod select;
mod waits;

use warpglass_gpu::{Abilities, AssemblyNames, EXPAND_DIVISION, EXPAND_WIDE, FUSE, LOWER_ADDRESSES, Target};
use warpglass_ir::*;
use warpglass_opt::{EARLY_CSE, LATE_INSTCOMBINE, Pass, RemarkKind, Remarks, STRUCTURIZE};

pub struct Gfx90a;

impl Target for Gfx90a {
    const ABILITIES: Abilities = Abilities {
        name: "AMDGCN",
        exact_floats: true,
        has_atomic: |op, ty, _| ty == Type::I32 && select::atomic_opcodes(op).is_some(),
        ..Abilities::NONE
    };
}

/// What runs between [`Target::LOWERING`] and [`emit`].
pub const PASSES: &[&Pass] =
    &[&EXPAND_WIDE, &EXPAND_DIVISION, &LOWER_ADDRESSES, &LATE_INSTCOMBINE, &EARLY_CSE, &STRUCTURIZE, &FUSE];

/// A kernel that is ready to print.
struct Kernel {
    id: GlobalId,
    abi: abi::Abi,
    code: mir::Code,
    usage: allocate::Usage,
}

/// Assembly for a module that has been through [`PASSES`].
pub fn emit(module: &Module, remarks: &mut Remarks) -> Result<Listing> {
    remarks.begin("amdgcn");
    let names = AssemblyNames::new(module, print::is_reserved);
    let mut printer = print::Printer::new(module, &names);
    for id in module.definitions() {
        let Some(body) = module[id].body() else { continue };
        printer.kernel(&compile(module, id, body, remarks)?);
    }
    printer.finish()
}

fn compile(module: &Module, id: GlobalId, body: &Body, remarks: &mut Remarks) -> Result<Kernel> {
    let abi = abi::Abi::new(module, id, body)?;
    let attempt = |use_scalar_unit: bool| {
        let mut code = select::kernel(module, body, &abi, use_scalar_unit)?;
        dead_code::remove(&mut code);
        Ok::<_, Box<Diagnostic>>(allocate::allocate(&mut code).map(|usage| (code, usage)))
    };
    // Nothing is spilled. But a uniform value, or a condition, can live in a vector register just as well.
    let allocated = match attempt(true)? {
        Err(shortage) if shortage.bank == mir::Bank::Scalar => {
            remarks.add(RemarkKind::Missed, "scalar-pressure", shortage.span, || {
                "the scalar registers run out here, so this kernel keeps uniform values and conditions in vector registers"
                    .into()
            });
            attempt(false)?
        }
        outcome => outcome,
    };
    let (mut code, usage) = allocated.map_err(|shortage| {
        let (count, bank) =
            (shortage.bank.size(), if shortage.bank == mir::Bank::Scalar { "scalar" } else { "vector" });
        Diagnostic::unsupported(shortage.span.or(module[id].span), "spilling registers")
            .with_help(format!("more values are live here than gfx90a's {count} {bank} registers hold"))
    })?;
    waits::insert(&mut code);
    hazards::insert(&mut code);
    Ok(Kernel { id, abi, code, usage })
}
