//! Turning lines of text into instructions.

mod memory;
mod operands;
mod polling;
mod rdna;
mod scalar;
mod shuffle;
mod vector;

use super::instruction::*;
use super::text::{Descriptor, Listing};
use crate::race::Atomic;
use operands::Line;
use warpglass_ir::{Result, Span};

pub fn decode(
    listing: &Listing<'_>,
    descriptor: &Descriptor,
    is_atomic: Option<&dyn Fn(Span) -> bool>,
) -> Result<Code> {
    let (mut code, mut address) = (Code::default(), CODE_ADDRESS);
    for &text in &listing.instructions {
        let mut line = Line::new(text, &listing.symbols, descriptor, &mut code.relocations, address);
        let (family, name) = line.mnemonic.text.split_once('_').unwrap_or_default();
        let name = &if descriptor.is_rdna { rdna::older_name(family, name) } else { name.to_owned() };
        let mut action = match family {
            "s" => scalar::decode(&mut line, name),
            "v" => vector::decode(&mut line, name),
            "ds" => memory::decode_shared(&mut line, name),
            "global" => memory::decode_flat(&mut line, name, Route::Global),
            "flat" => memory::decode_flat(&mut line, name, Route::Flat),
            "scratch" => memory::decode_flat(&mut line, name, Route::Scratch),
            "buffer" => memory::decode_buffer(&mut line, name),
            _ => Err(line.unknown()),
        }?;
        line.finish()?;
        if let (Action::Access(access), true) = (&mut action, is_atomic.is_some_and(|is_atomic| is_atomic(text.span())))
        {
            access.atomic = access.atomic.or(Some(Atomic::ORDERED));
        }
        code.addresses.push(address);
        address += encoded_size(&action, &line);
        let Line { reads, writes, mnemonic, .. } = line;
        let sets_exec =
            writes.iter().any(|register| register & !1 == EXEC).then(|| !mnemonic.text.starts_with("s_xor"));
        let unallocated = reads.iter().chain(&writes).copied().find(|&register| !is_allocated(register, descriptor));
        code.instructions.push(Instruction { action, span: text.span(), reads, writes, unallocated, sets_exec });
    }
    code.addresses.push(address);
    if is_atomic.is_none() {
        polling::mark_polling_loads(&mut code.instructions);
    }
    Ok(code)
}

/// Sizes matter to the addends of relocations, which count the bytes since an `s_getpc_b64`. A vector instruction
/// that does not name its encoding is taken to have the long one.
fn encoded_size(action: &Action, line: &Line<'_>) -> u64 {
    let is_scalar = line.mnemonic.text.starts_with("s_") && !matches!(action, Action::ScalarLoad { .. });
    if (is_scalar || line.mnemonic.text.ends_with("_e32")) && !line.has_literal { 4 } else { 8 }
}

fn is_allocated(register: Register, descriptor: &Descriptor) -> bool {
    match register & !1 {
        FIRST_AGPR.. => register - FIRST_AGPR < descriptor.agprs,
        FIRST_VGPR.. => register - FIRST_VGPR < descriptor.vgprs,
        VCC => descriptor.has_vcc,
        FLAT_SCRATCH => descriptor.has_flat_scratch,
        FIRST_TTMP.. => true,
        _ => register < descriptor.sgprs,
    }
}
