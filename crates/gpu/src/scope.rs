//! Whom an atomic operation or a fence synchronises with, in either vendor's words.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Block,
    Device,
    System,
}

impl Scope {
    /// A scope that we do not have counts as the next wider one.
    pub fn of(module: &Module, access: Access) -> Scope {
        match access.scope.map_or("", |name| &module.symbols[name]).trim_end_matches("-one-as") {
            "singlethread" | "wavefront" | "workgroup" | "block" => Scope::Block,
            "agent" | "device" | "cluster" => Scope::Device,
            _ => Scope::System,
        }
    }
}
