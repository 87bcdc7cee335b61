//! Where the variables go, now that the schedule is known.

use crate::model::{ArrayId, Home, Scop};
use crate::schedule::{Step, kernels};
use crate::sets::{Affine, Var};

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Unused,
    /// Each thread has its own.
    Private,
    /// A buffer. That of a variable has an element for each iteration that is under way at the same time.
    Device,
}

/// One for each array. A variable in a buffer loses the subscripts of the host's loops around all its uses.
pub fn assign_storage(scop: &mut Scop<'_>, steps: &[Step]) -> Vec<Storage> {
    (0..scop.arrays.len()).map(|array| storage_of(scop, steps, array)).collect()
}

fn storage_of(scop: &mut Scop<'_>, mut steps: &[Step], array: ArrayId) -> Storage {
    let Some(scope) = scop.accesses(array).next().map(|access| access.1.subscripts.clone()) else {
        return if scop.is_result(array) { Storage::Device } else { Storage::Unused };
    };
    if let Home::Memory(_) = scop.arrays[array].home {
        return Storage::Device;
    }
    let is_private_to = |counter: &Var| scope.contains(&Affine::from(*counter));
    let touches = |&index: &usize| scop.statements[index].places().any(|place| place.array == array);
    let uses = |step: &&Step| kernels(std::slice::from_ref(step)).iter().any(|it| it.statements.iter().any(touches));
    let mut finished = 0;
    while let [only] = Vec::from_iter(steps.iter().filter(uses))[..] {
        match only {
            Step::Loop { counter, body } => {
                finished += usize::from(scope.get(finished) == Some(&Affine::from(*counter)));
                steps = body;
            }
            Step::Launch(kernel) => {
                let hosts = kernel.outer.iter().take(kernel.outer.len() - usize::from(kernel.derived.is_some()));
                let mut apart = hosts.chain(&kernel.band).chain(kernel.derived.iter().map(|it| &it.0));
                if apart.all(is_private_to) && !scop.is_result(array) {
                    return Storage::Private;
                }
                break;
            }
        }
    }
    for statement in &mut scop.statements {
        let places = statement.reads.iter_mut().map(|read| &mut read.1).chain([&mut statement.write]);
        places.filter(|place| place.array == array).for_each(|place| drop(place.subscripts.drain(..finished)));
    }
    Storage::Device
}
