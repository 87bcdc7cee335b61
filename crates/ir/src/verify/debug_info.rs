//! Debug information. Scopes that do not fit together are only warnings, since LLVM drops such information and goes on.

use super::require;
use crate::*;
use rustc_hash::FxHashMap;

fn field(module: &Module, node: &MdNode, name: &str) -> Option<MdOperand> {
    node.fields.iter().find(|field| field.name.is_some_and(|it| &module.symbols[it] == name)).map(|field| field.value)
}

pub(super) struct Scopes<'a> {
    module: &'a Module,
    dbg: Option<Symbol>,
    /// Where following a field from a node ends.
    ends: FxHashMap<(Md, bool), Md>,
}

impl<'a> Scopes<'a> {
    pub fn new(module: &'a Module) -> Self {
        Scopes { module, dbg: module.symbols.find("dbg"), ends: FxHashMap::default() }
    }

    fn link(&self, node: Md, name: &str) -> Option<Md> {
        if let MdOperand::Node(next) = field(self.module, &self.module.metadata[node], name)? {
            Some(next)
        } else {
            None
        }
    }

    fn is(&self, node: Md, kind: &str) -> bool {
        self.module.metadata[node].kind.is_some_and(|it| &self.module.symbols[it] == kind)
    }

    fn number(&self, node: Md, name: &str) -> Option<u64> {
        let MdOperand::Word(word) = field(self.module, &self.module.metadata[node], name)? else { return None };
        self.module.symbols[word].parse().ok()
    }

    /// Follows `inlinedAt` to its end, or else `scope` to a subprogram.
    fn follow(&mut self, start: Md, inlined_at: bool) -> Md {
        let (mut path, mut node) = (Vec::new(), start);
        while !self.ends.contains_key(&(node, inlined_at)) {
            self.ends.insert((node, inlined_at), node);
            path.push(node);
            let next = if inlined_at {
                self.link(node, "inlinedAt")
            } else {
                self.link(node, "scope").filter(|_| !self.is(node, "DISubprogram"))
            };
            node = next.unwrap_or(node);
        }
        let end = self.ends[&(node, inlined_at)];
        self.ends.extend(path.into_iter().map(|passed| ((passed, inlined_at), end)));
        end
    }

    fn attached(&self, attachments: Attachments) -> Option<Md> {
        self.module.metadata.attached(attachments, self.dbg?)
    }

    pub fn check(&mut self, function: GlobalId, data: &InstData) -> Result<()> {
        let module = self.module;
        if data.metadata == Attachments::NONE && data.op.call().is_none() && !data.op.is_debug() {
            return Ok(());
        }
        let node = |value: &Value| {
            if let Some(&ConstKind::Metadata(MdOperand::Node(node))) = module.const_kind(*value) {
                Some(node)
            } else {
                None
            }
        };
        let location =
            if data.op.is_debug() { data.operands.last().and_then(node) } else { self.attached(data.metadata) };
        let own = self.attached(module[function].metadata);
        let Some(location) = location else {
            let is_described =
                |callee: GlobalId| module[callee].body().is_some() && self.attached(module[callee].metadata).is_some();
            let is_inlinable = own.is_some() && module.callee(data).is_some_and(is_described);
            return require(
                !is_inlinable,
                "dbg-inlinable-call",
                data.span,
                "a call between functions with debug information needs a `!dbg` location",
            );
        };
        require(self.is(location, "DILocation"), "dbg-location", data.span, "the location must be a `!DILocation`")?;
        let outermost = self.follow(location, true);
        let is_own = own.is_none_or(|own| self.follow(outermost, false) == own);
        require(is_own, "dbg-function-match", data.span, "this location belongs to another function's subprogram")?;
        let Op::Debug { record: DebugRecord::Value | DebugRecord::Declare | DebugRecord::Assign, argument_list } =
            data.op
        else {
            return Ok(());
        };
        let [variable, expression] =
            [0, 1].map(|index| node(&data.operands[argument_list.map_or(1, usize::from) + index]));
        let Some((variable, expression)) =
            variable.zip(expression).filter(|it| self.is(it.0, "DILocalVariable") && self.is(it.1, "DIExpression"))
        else {
            return require(
                false,
                "dbg-operands",
                data.span,
                "the value is followed by a `!DILocalVariable` and a `!DIExpression`",
            );
        };
        let agree = self.follow(variable, false) == self.follow(location, false);
        require(agree, "dbg-scope-match", data.span, "the variable and the location belong to different subprograms")?;
        require(
            self.fragment_fits(variable, expression).unwrap_or(true),
            "dbg-fragment",
            data.span,
            "a fragment is a proper part of its variable",
        )
    }

    fn fragment_fits(&self, variable: Md, expression: Md) -> Option<bool> {
        let word =
            |field: &MdField| if let MdOperand::Word(word) = field.value { &self.module.symbols[word] } else { "" };
        let [operator, offset, size] = self.module.metadata[expression].fields.last_chunk()?.each_ref().map(word);
        let (offset, size): (u64, u64) =
            (offset.parse().ok().filter(|_| operator == "DW_OP_LLVM_fragment")?, size.parse().ok()?);
        let mut types =
            std::iter::successors(self.link(variable, "type"), |&ty| self.link(ty, "baseType")).take(limits::NESTING);
        let whole = types.find_map(|ty| self.number(ty, "size").filter(|&bits| bits > 0))?;
        Some(offset.saturating_add(size) <= whole && size < whole)
    }
}
