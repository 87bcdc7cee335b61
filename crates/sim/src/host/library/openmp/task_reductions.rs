//! Reductions over a group of tasks. Each thread has a copy of the variable, and the group's end combines them.

use super::tasks::{Group, begin_group};
use crate::FindingKind;
use crate::host::calls::{Arguments, DONE, Routine, Served, call_back, value};
use crate::host::heap::{Role, Side};
use crate::host::machine::Machine;
use std::cell::RefCell;
use std::rc::Rc;

/// Of the compiler's description of one variable.
const INPUT_BYTES: u64 = 56;

pub struct Reduction {
    /// The variable that gets the result, and the one that the source names.
    target: u64,
    original: u64,
    bytes: u64,
    initialise: u64,
    destroy: u64,
    combine: u64,
    /// Each with its thread.
    copies: RefCell<Vec<(usize, u64)>>,
}

fn register(machine: &mut Machine, count: i32, inputs: u64) -> Served {
    let Some(group) = machine.running().group().cloned() else {
        return Err(machine.fault(FindingKind::InvalidCall, "begins a reduction outside any task group"));
    };
    for input in (0..count.max(0) as u64).map(|at| inputs.wrapping_add(INPUT_BYTES * at)) {
        let [target, original, bytes, initialise, destroy, combine] =
            std::array::from_fn(|at| machine.load(input.wrapping_add(8 * at as u64), 8));
        let (target, original, bytes, initialise, destroy, combine) =
            (target?, original?, bytes?, initialise?, destroy?, combine?);
        let copies = RefCell::default();
        group.reductions.borrow_mut().push(Rc::new(Reduction {
            target,
            original,
            bytes,
            initialise,
            destroy,
            combine,
            copies,
        }));
        machine.steps += 100;
        super::require_room(machine, group.reductions.borrow().len())?;
    }
    // Programs only hand this back.
    value(inputs)
}

fn own_copy(machine: &mut Machine, arguments: &Arguments) -> Served {
    let (address, thread) = (arguments[2], machine.current);
    let is_meant = |it: &&Rc<Reduction>| {
        [it.target, it.original].contains(&address) || it.copies.borrow().iter().any(|copy| copy.1 == address)
    };
    let found = machine.running().group().and_then(|group| group.reductions.borrow().iter().rfind(is_meant).cloned());
    let action = "takes part in a reduction that no task group around it has";
    let reduction = found.ok_or_else(|| machine.fault(FindingKind::InvalidCall, action))?;
    if let Some(copy) = reduction.copies.borrow().iter().find(|copy| copy.0 == thread) {
        return value(copy.1);
    }
    let name = machine.heap.nearest(reduction.target).map(|block| block.name.clone()).unwrap_or_default();
    let copy = machine.allocate(name, reduction.bytes, 0, Side::Host, Role::Variable)?;
    reduction.copies.borrow_mut().push((thread, copy));
    call_back(reduction.initialise, &[copy, reduction.original], move |_, _| value(copy))
}

/// Once all of the group's tasks are done.
pub fn finish(machine: &mut Machine, group: &Rc<Group>) -> Served {
    let with_copy = |it: &Rc<Reduction>| Some((it.clone(), it.copies.borrow_mut().pop()?.1));
    let Some((reduction, copy)) = group.reductions.borrow()[group.inherited..].iter().find_map(with_copy) else {
        return DONE;
    };
    let (group, destroy) = (group.clone(), reduction.destroy);
    let next = move |machine: &mut Machine, _| {
        machine.free(copy);
        finish(machine, &group)
    };
    machine.steps += 100;
    call_back(reduction.combine, &[reduction.target, copy], move |machine, _| match destroy {
        0 => next(machine, 0),
        _ => call_back(destroy, &[copy], next),
    })
}

pub fn routine(name: &str) -> Option<Routine> {
    Some(match name.strip_prefix("__kmpc_")? {
        "taskred_init" => |it, a| register(it, a.int(1), a[2]),
        "taskred_modifier_init" => |it, a| {
            begin_group(it)?;
            register(it, a.int(3), a[4])
        },
        "task_reduction_get_th_data" => own_copy,
        _ => return None,
    })
}
