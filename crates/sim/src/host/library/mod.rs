//! The functions that host code can call without defining them.

mod compiler;
mod cuda;
mod numbers;
mod openmp;
mod properties;
mod stdio;
mod stdlib;
mod strings;

pub use stdlib::exit;

use super::calls::Callee;
use super::heap::Role;
use super::machine::{Halting, Machine};
use rustc_hash::FxHashMap;
use warpglass_ir::arith::Scalar;
use warpglass_ir::{FloatKind, Intrinsic, MathFunction};

#[derive(Default)]
pub struct Library {
    stdlib: stdlib::State,
    cuda: cuda::State,
    openmp: openmp::State,
    /// Where `strtok` goes on.
    next_token: u64,
    /// The strings that functions have returned, with their addresses.
    texts: FxHashMap<&'static str, u64>,
}

pub fn find(name: &str) -> Option<Callee> {
    let groups =
        [compiler::routine, stdio::routine, stdlib::routine, strings::routine, numbers::routine, cuda::routine];
    groups.into_iter().chain([openmp::routine as _]).find_map(|group| group(name)).map(Callee::Library).or_else(|| {
        let double = maths(name).map(|function| (function, FloatKind::Double));
        let (function, kind) = double.or_else(|| Some((maths(name.strip_suffix('f')?)?, FloatKind::Float)))?;
        Some(Callee::Maths(function, Scalar::Float(kind)))
    })
}

fn maths(name: &str) -> Option<Intrinsic> {
    match name {
        "sqrt" | "fabs" | "floor" | "ceil" | "trunc" | "rint" | "copysign" | "fma" => {
            Intrinsic::from_name(&format!("llvm.{name}"))
        }
        "fmin" => Some(Intrinsic::MinNum),
        "fmax" => Some(Intrinsic::MaxNum),
        _ => MathFunction::from_stem(name).map(Intrinsic::Math),
    }
}

/// Gives a variable of the C library its memory.
pub fn variable(machine: &mut Machine, name: &str) -> Halting<Option<u64>> {
    let bits = match name {
        "stdout" | "__stdoutp" => stdio::STREAMS[0],
        "stderr" | "__stderrp" => stdio::STREAMS[1],
        "__dso_handle" => 0,
        _ => return Ok(None),
    };
    machine.allocate_filled(name, &bits.to_le_bytes(), Role::Variable).map(Some)
}

impl Machine {
    fn constant_text(&mut self, text: &'static str) -> Halting<u64> {
        if !self.library.texts.contains_key(text) {
            let address = self.allocate_filled(text, &[text.as_bytes(), &[0]].concat(), Role::Constant)?;
            self.library.texts.insert(text, address);
        }
        Ok(self.library.texts[text])
    }

    /// Time passes by one for each step, so that it is the same in every run.
    pub fn nanoseconds(&self) -> u64 {
        self.steps + self.device.steps
    }
}
