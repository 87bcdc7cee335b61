//! The directives that declare: `threadprivate`, `declare target` and `assumes`.

use super::*;

#[derive(Default)]
pub(in crate::compiler) struct FileState {
    pub(super) threadprivate: FxHashSet<GlobalId>,
    /// The host's variables of which the device has a copy.
    pub on_device: FxHashSet<GlobalId>,
    /// How many `declare target` regions are open.
    pub target_depth: usize,
    /// The variables that an SPMD kernel only reads, so that its parallel region can take their values.
    pub(super) read_only: Vec<usize>,
    /// For each `assumes` in force, and whether an `end assumes` ends it.
    assumed: Vec<(Vec<String>, bool)>,
}

impl FileState {
    /// As the attribute `llvm.assume` has them.
    pub fn assumptions(&self) -> Option<Name> {
        let mut all: Vec<_> = self.assumed.iter().flat_map(|entry| &entry.0).map(String::as_str).collect();
        all.sort_unstable();
        all.dedup();
        (!all.is_empty()).then(|| all.join(",").into())
    }
}

impl Compiler {
    /// At a `#pragma` outside any function.
    pub(in crate::compiler) fn file_directive(&mut self) -> Result<()> {
        if self.text_at(self.at + 1) != "omp" {
            return Err(syntax(self.span(), "this pragma belongs in a function"));
        }
        let directive = self.read_directive()?;
        let (state, unopened) = (&mut self.directives, || misused(directive.span, "nothing is open for this to end"));
        match directive.leaves[0] {
            "threadprivate" => self.threadprivate(&directive)?,
            "declare target" if directive.argument.is_some() || !directive.clauses.is_empty() => {
                for at in [self.argument_items(&directive), directive.items("to"), directive.items("enter")].concat() {
                    // A function is compiled for the device as soon as that calls it.
                    if !matches!(self.lookup(&self.tokens[at].text.clone()), Some(Binding::Functions(_))) {
                        let variable = self.listed_object(at)?.global;
                        self.directives.on_device.extend(variable);
                    }
                }
            }
            // This only allows vector forms of a function, and nothing here would call one.
            "declare simd" => {}
            "declare target" | "begin declare target" => state.target_depth += 1,
            "end declare target" => state.target_depth = state.target_depth.checked_sub(1).ok_or_else(unopened)?,
            leaf @ ("assumes" | "begin assumes") if state.assumed.len() < crate::NESTING => {
                let spell =
                    |name: &str| name.strip_prefix("ext_").map_or(format!("omp_{name}"), |rest| format!("ompx_{rest}"));
                state
                    .assumed
                    .push((directive.clauses.iter().map(|clause| spell(&clause.name)).collect(), leaf != "assumes"));
            }
            "end assumes" => {
                _ = state.assumed.remove(state.assumed.iter().rposition(|entry| entry.1).ok_or_else(unopened)?)
            }
            leaf => return Err(misused(directive.span, format!("`{leaf}` cannot be used outside a function here"))),
        }
        Ok(())
    }

    fn argument_items(&self, directive: &Directive) -> Vec<usize> {
        directive
            .argument
            .into_iter()
            .flat_map(|open| open + 1..self.after(open) - 1)
            .filter(|&at| self.text_at(at) != ",")
            .collect()
    }

    pub(super) fn threadprivate(&mut self, directive: &Directive) -> Result<()> {
        for at in self.argument_items(directive) {
            let id = self.listed_object(at)?.global.filter(|&id| self.module[id].space == AddressSpace::GENERIC);
            self.directives.threadprivate.insert(id.ok_or_else(|| {
                misused(self.tokens[at].span, "only the host's global and static variables can be `threadprivate`")
            })?);
        }
        directive.argument.map(drop).ok_or_else(|| misused(directive.span, "`threadprivate` takes a list of variables"))
    }

    /// This thread's copy of a global variable, if it has one.
    pub(in crate::compiler) fn own_copy(&mut self, id: GlobalId, object: &Object) -> Option<Object> {
        let has_one = self.directives.threadprivate.contains(&id) && self.frame.id.is_some() && !self.is_device();
        has_one.then(|| Object {
            place: Place::new(omp::threadprivate(self, id), object.place.align.min(16)),
            ..object.clone()
        })
    }
}
