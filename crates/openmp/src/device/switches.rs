//! Turning one transformation off. A switch is a pass that leaves a note in the module, so it can stand wherever passes
//! are named, and it lasts through `opt`.

use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

const NOTE: &str = "openmp.disabled";

macro_rules! switches {
    ($($switch:ident = $name:literal, $what:literal;)*) => {
        #[derive(Clone, Copy)]
        pub enum Switch { $($switch),* }

        impl Switch {
            fn name(self) -> &'static str {
                match self { $(Switch::$switch => $name),* }
            }
        }

        pub const SWITCHES: &[&Pass] = &[$(&Pass {
            name: concat!("openmp-opt-disable-", $name),
            summary: concat!("Keeps later passes from ", $what),
            run: Run::Module(|module, _| Ok(Switch::$switch.turn_off(module))),
        }),*];
    };
}

switches! {
    Spmdization = "spmdization", "making generic kernels SPMD";
    StateMachine = "state-machine-rewrite", "giving generic kernels a state machine of their own";
    Deglobalization = "deglobalization", "moving globalised variables to the stack or to shared memory";
    Folding = "folding", "answering questions to the OpenMP runtime";
    Deduplication = "deduplication", "merging equal calls to the OpenMP runtime";
    Deletion = "region-deletion", "removing parallel regions that have no effect";
    GridStride = "grid-stride", "making `distribute parallel for` one loop";
    BarrierElimination = "barrier-elimination", "removing barriers from OpenMP kernels";
}

impl Switch {
    pub fn is_on(self, module: &Module) -> bool {
        let mut notes = module.named_metadata(NOTE).flat_map(|node| &node.fields);
        !notes.any(|field| matches!(field.value, MdOperand::String(name) if &module.symbols[name] == self.name()))
    }

    fn turn_off(self, module: &mut Module) -> bool {
        if !self.is_on(module) {
            return false;
        }
        let field = MdField { name: None, value: MdOperand::String(module.symbols.intern(self.name())) };
        let (node, list) = (
            module.metadata.nodes.push(MdNode { fields: vec![field], ..MdNode::default() }),
            module.symbols.intern(NOTE),
        );
        match module.metadata.named.iter_mut().find(|entry| entry.0 == list) {
            Some(entry) => entry.1.push(node),
            None => module.metadata.named.push((list, vec![node])),
        }
        true
    }
}
