//! What is left of a module once a viewer has filtered out its metadata, attributes and declarations.
//!
//! Metadata and attributes only add promises, so a module means the same without them. A function without a
//! declaration has the type that it is called with.

use super::{Parser, in_order};
use crate::*;

impl Parser<'_> {
    pub(super) fn finish_metadata(&mut self) {
        let missing: Vec<_> = in_order(&self.pending_metadata).map(|entry| entry.1).collect();
        match missing.first() {
            Some(&first) if self.is_lenient && !self.passes_missing_metadata() => {
                self.warn(
                    "filtered-metadata",
                    first,
                    "some metadata is missing, as if a viewer had filtered it out; all is ignored",
                );
                self.drop_metadata();
            }
            _ => missing.into_iter().for_each(|span| self.report_undefined("metadata node", span, |_, error| error)),
        }
    }

    /// As a call's argument a node is more than a promise.
    fn passes_missing_metadata(&self) -> bool {
        let module = &self.module;
        let is_missing = |&value: &Value| matches!(module.const_kind(value), Some(ConstKind::Metadata(MdOperand::Node(node))) if self.pending_metadata.contains_key(node));
        let bodies = module.globals().iter().filter_map(|&id| module[id].body());
        let mut insts = bodies.flat_map(|body| body.all_insts().map(move |inst| &body[inst]));
        insts.any(|data| {
            !module.intrinsic(data).is_some_and(Intrinsic::is_hint) && module.arguments(data).iter().any(is_missing)
        })
    }

    /// Keeps only the annotations that mark kernels.
    pub(super) fn drop_metadata(&mut self) {
        self.use_orders.clear();
        let module = &mut self.module;
        module.metadata.named.retain(|entry| &module.symbols[entry.0] == "nvvm.annotations");
        module
            .metadata
            .named
            .iter_mut()
            .for_each(|entry| entry.1.retain(|node| !self.pending_metadata.contains_key(node)));
        for id in module.globals().to_vec() {
            module[id].metadata = Attachments::NONE;
        }
        for id in module.definitions() {
            module.edit_body(id, |module, body| {
                for inst in body.snapshot(body.blocks()) {
                    body[inst].metadata = Attachments::NONE;
                    if body[inst].op.is_debug() || module.intrinsic(&body[inst]) == Some(Intrinsic::NoAliasScope) {
                        body.remove(inst);
                    }
                }
            });
        }
    }

    pub(super) fn finish_comdats(&mut self) {
        let defined: rustc_hash::FxHashSet<_> = self.module.comdats.iter().map(|comdat| comdat.name).collect();
        for id in self.module.globals().to_vec() {
            let span = self.module[id].span;
            if self.module[id].comdat.take_if(|name| !defined.contains(name)).is_none() {
                continue;
            }
            if self.is_lenient {
                self.warn(
                    "filtered-comdat",
                    span,
                    "a comdat is missing, as if a viewer had filtered it out; it is ignored",
                );
            } else if self.recovery.errors.is_empty() {
                self.report(Diagnostic::error("undefined-name", span, "this global's comdat is not defined"));
            }
        }
    }
}
