//! What the analyses say of each function, as plain data. Values and blocks go by the names that the printed IR has.

mod control;
mod values;

pub use control::{BlockFacts, InductionFacts, LoopFacts};
pub use values::{AccessFacts, ValueFacts};

use crate::pipeline::{Pipeline, chosen_passes};
use crate::report::Locator;
use crate::{Failure, Request};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use warpglass_ir::text::{describe_blocks, describe_global, describe_locals, describe_value};
use warpglass_ir::{Body, GlobalId, Module, Span, Value};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionFacts {
    pub name: String,
    pub line: u32,
    /// Those that can be reached, in reverse postorder.
    pub blocks: Vec<BlockFacts>,
    pub loops: Vec<LoopFacts>,
    pub values: Vec<ValueFacts>,
    pub accesses: Vec<AccessFacts>,
}

struct Subject<'a> {
    module: &'a Module,
    id: GlobalId,
    body: &'a Body,
    locator: &'a Locator<'a>,
    names: BTreeMap<Value, String>,
}

impl Subject<'_> {
    fn name(&self, value: impl Into<Value>) -> String {
        let value = value.into();
        self.names.get(&value).cloned().unwrap_or_else(|| describe_value(self.module, &Body::default(), value))
    }

    fn names<T: Into<Value>>(&self, values: impl IntoIterator<Item = T>) -> Vec<String> {
        values.into_iter().map(|value| self.name(value)).collect()
    }

    fn line(&self, span: Span) -> u32 {
        self.locator.line(span)
    }
}

/// Runs the request's passes, by default none, and describes each function that is then defined.
pub fn analyze(request: &Request) -> Result<Vec<FunctionFacts>, Failure> {
    let (passes, mut pipeline) = (chosen_passes(request, &[])?, Pipeline::new(request)?);
    pipeline.apply_all(&passes)?;
    let (module, locator) = (&pipeline.module, &pipeline.locator);
    let describe = |id: GlobalId| {
        let body = module[id].body()?;
        let names = describe_locals(module, body).into_iter().chain(describe_blocks(module, body)).collect();
        let subject = Subject { module, id, body, locator, names };
        Some(FunctionFacts {
            name: describe_global(module, id),
            line: subject.line(module[id].span),
            blocks: subject.blocks(),
            loops: subject.loops(),
            values: subject.values(),
            accesses: subject.accesses(),
        })
    };
    Ok(module.globals().iter().filter_map(|&id| describe(id)).collect())
}
