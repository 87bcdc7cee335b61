//! Gives a module's variables their memory and its functions their addresses.

use super::calls::Callee;
use super::device::{KernelFacts, Resident};
use super::heap::{Role, Side};
use super::library;
use super::machine::{Halting, Machine};
use crate::ir::{HostDecoder, element_size};
use crate::simt::function_address;
use crate::{Memory, NEVER_CALLED};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_analysis::reached_globals;
use warpglass_gpu::source_name;
use warpglass_ir::*;

/// Gives the addresses of the functions to call in turn: the constructors, and `entry`.
pub fn link(machine: &mut Machine, mut module: Module, entry: GlobalId) -> Halting<Vec<u64>> {
    let first = [constructors(&module), vec![entry]].concat();
    let kernels = warpglass_gpu::kernels(&module).unwrap_or_default();
    let is_host_function = |module: &Module, id: GlobalId| module[id].body().is_some() && !kernels.contains(&id);
    for id in reached_globals(&module, first.iter().copied()) {
        if is_host_function(&module, id) {
            warpglass_gpu::lower_library_calls(&mut module, id)?;
        }
    }
    let (module, mut addresses) = (&module, FxHashMap::default());
    let reached = reached_globals(module, first.iter().copied());
    let functions: Vec<_> = reached.iter().copied().filter(|&id| module[id].function().is_some()).collect();
    addresses.extend(functions.iter().enumerate().map(|(position, &id)| (id, function_address(position))));
    for &id in reached.iter().filter(|&&id| module[id].variable().is_some()) {
        addresses.extend(place_variable(machine, module, id)?.map(|address| (id, address)));
    }
    for &id in reached.iter().rev() {
        let GlobalKind::Alias(target) = module[id].kind else { continue };
        addresses.extend(module.as_global(target.into()).and_then(|target| Some((id, *addresses.get(&target)?))));
    }
    for id in reached_globals(module, reached.iter().copied().filter(|id| kernels.contains(id))) {
        make_resident(machine, module, id, addresses.get(&id).copied())?;
    }
    let (mut unused, no_body) = (Memory::default(), Body::default());
    let mut decoder = HostDecoder::new(module, addresses.clone(), (&mut unused, &no_body));
    for &id in reached.iter().filter(|&&id| module[id].variable().is_some_and(|it| it.initializer.is_some())) {
        addresses.get(&id).map_or(Ok(()), |&address| fill_variable(machine, &mut decoder, (module, id), address))?;
    }
    let mut callees = Vec::new();
    for id in functions {
        let name = module.name(id);
        callees.push(match module[id].body() {
            Some(body) if is_host_function(module, id) => {
                let mut function = decoder.function(id, body);
                let is_local =
                    |bits: u64| machine.heap.live(bits).is_some_and(|it| machine.thread_locals.contains_key(&it.start));
                function.thread_locals =
                    (0..function.initial.len()).filter(|&slot| is_local(function.initial[slot].bits)).collect();
                Callee::Defined(function)
            }
            Some(_) => {
                machine.device.kernels.insert(addresses[&id], Rc::new(KernelFacts::of(module, id)));
                Callee::Kernel(source_name(name).to_owned())
            }
            None => library::find(name).unwrap_or_else(|| Callee::Missing(name.to_owned())),
        });
    }
    (machine.code, machine.callees, machine.relatives) = (Rc::new(decoder.code), Rc::new(callees), decoder.relatives);
    Ok(first.iter().map(|id| addresses[id]).collect())
}

fn constructors(module: &Module) -> Vec<GlobalId> {
    let list = module.find_global("llvm.global_ctors").and_then(|id| module[id].variable()?.initializer);
    let entries = list.map_or(&[][..], |list| module.constants[list].kind.operands());
    let read = |&entry: &Const| match *module.constants[entry].kind.operands() {
        [priority, function, ..] => Some((module.as_int(priority.into())?, module.as_global(function.into())?)),
        _ => None,
    };
    let mut all: Vec<_> = entries.iter().filter_map(read).filter(|entry| module[entry.1].body().is_some()).collect();
    all.sort_by_key(|entry| entry.0);
    all.into_iter().map(|entry| entry.1).collect()
}

fn allocate(machine: &mut Machine, module: &Module, id: GlobalId, side: Side, role: Role) -> Halting<u64> {
    let (types, ty, name) = (&module.types, module[id].value_type, source_name(module.name(id)));
    let address = machine.heap.allocate(name.into(), types.size_of(ty), element_size(types, ty), side, role);
    let message = format!("`{name}` is larger than the memory that the simulator has left");
    address.ok_or_else(|| Diagnostic::too_large(module[id].span, message).into())
}

/// `None` if host code cannot use it.
fn place_variable(machine: &mut Machine, module: &Module, id: GlobalId) -> Halting<Option<u64>> {
    let (global, name) = (&module[id], module.name(id));
    let Some(variable) = global.variable().filter(|_| !global.is_declaration()) else {
        let is_null = global.linkage == Linkage::ExternWeak || NEVER_CALLED.contains(&name);
        return if is_null { Ok(Some(0)) } else { library::variable(machine, name) };
    };
    let side = match global.space {
        AddressSpace::GENERIC => Side::Host,
        // Only a launch can work out the device's addresses in an initialiser.
        AddressSpace::GLOBAL | AddressSpace::CONSTANT if !module.holds_addresses(id) => {
            if module.attribute(variable.attributes, "managed").is_some() { Side::Managed } else { Side::Device }
        }
        _ => return Ok(None),
    };
    allocate(machine, module, id, side, role_of(variable)).map(Some)
}

fn role_of(variable: &Variable) -> Role {
    if variable.constant && !variable.externally_initialized { Role::Constant } else { Role::Variable }
}

/// Of a variable that a kernel uses, so that its address, and what one launch leaves in it, are there for the next.
fn make_resident(machine: &mut Machine, module: &Module, id: GlobalId, address: Option<u64>) -> Halting<()> {
    let is_lasting = matches!(module[id].space, AddressSpace::GENERIC | AddressSpace::GLOBAL | AddressSpace::CONSTANT);
    let Some(variable) = module[id].variable().filter(|it| it.initializer.is_some() && is_lasting) else {
        return Ok(());
    };
    let (role, side) = (role_of(variable), address.and_then(|it| machine.heap.live(it)).map(|block| block.side));
    let (address, is_filled) = match address.filter(|_| side != Some(Side::Host)) {
        Some(address) => (address, true),
        None => {
            let (own, bytes) = (allocate(machine, module, id, Side::Device, role)?, module.initial_bytes(id).ok());
            let is_filled = bytes.is_some();
            machine
                .heap
                .fill(own, &bytes.unwrap_or_else(|| vec![0; module.types.size_of(module[id].value_type) as usize]));
            machine
                .device
                .twins
                .extend(address.filter(|_| is_filled && role == Role::Variable).map(|host| (host, own)));
            (own, is_filled)
        }
    };
    let name = format!("resident_variable_{}", id.index());
    machine.device.residents.push(Resident { id, name, address, is_filled });
    Ok(())
}

fn fill_variable(
    machine: &mut Machine,
    decoder: &mut HostDecoder<'_>,
    (module, id): (&Module, GlobalId),
    address: u64,
) -> Halting<()> {
    let initializer = module[id].variable().and_then(|variable| variable.initializer);
    let bytes = match initializer.map(|it| &module.constants[it].kind) {
        Some(ConstKind::Zero) => vec![0; module.types.size_of(module[id].value_type) as usize],
        _ => decoder.initial_bytes(id)?,
    };
    machine.heap.fill(address, &bytes);
    if module[id].qualifiers.iter().any(|&word| module.symbols[word].starts_with("thread_local")) {
        machine.thread_locals.insert(address, bytes);
    }
    Ok(())
}
