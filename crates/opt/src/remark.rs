//! What passes have to say about their work.

use rustc_hash::FxHashSet;
use std::sync::Arc;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RemarkKind {
    Applied,
    Missed,
    Analysis,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Remark {
    pub pass: &'static str,
    pub id: &'static str,
    pub kind: RemarkKind,
    pub span: Span,
    pub message: String,
}

/// The default collects nothing.
#[derive(Default)]
pub struct Remarks {
    /// Where each line of the source starts; empty when nobody will read the remarks.
    line_starts: Arc<[u32]>,
    collected: Vec<Remark>,
    pass: &'static str,
}

impl Remarks {
    pub fn about(source: &str) -> Remarks {
        Remarks { line_starts: LineIndex::new(source).into_starts().into(), ..Remarks::default() }
    }

    /// For remarks that are made out of turn, until [`append`](Self::append) puts them after these.
    pub fn continuation(&self, pass: &'static str) -> Remarks {
        Remarks { line_starts: self.line_starts.clone(), collected: Vec::new(), pass }
    }

    pub fn append(&mut self, continuation: &mut Remarks) {
        self.collected.append(&mut continuation.collected);
    }

    pub fn are_wanted(&self) -> bool {
        !self.line_starts.is_empty()
    }

    /// Names the pass that the next remarks come from, and says whether it is the first.
    pub fn begin(&mut self, pass: &'static str) -> bool {
        std::mem::replace(&mut self.pass, pass).is_empty()
    }

    pub(crate) fn count(&self) -> usize {
        self.collected.len()
    }

    pub fn add(&mut self, kind: RemarkKind, id: &'static str, span: Span, message: impl FnOnce() -> String) {
        if self.are_wanted() {
            self.collected.push(Remark { pass: self.pass, id, kind, span, message: message() });
        }
    }

    pub fn applied(&mut self, id: &'static str, span: Span, message: impl FnOnce() -> String) {
        self.add(RemarkKind::Applied, id, span, message);
    }

    pub fn missed(&mut self, id: &'static str, span: Span, message: impl FnOnce() -> String) {
        self.add(RemarkKind::Missed, id, span, message);
    }

    /// Words for an instruction in a message, such as "the store on line 14". Empty if remarks are not wanted.
    pub fn cite(&self, module: &Module, data: &InstData) -> String {
        if !self.are_wanted() {
            return String::new();
        }
        let what = match (module.callee(data), data.op.memory_access()) {
            (Some(callee), _) if module.name(callee).contains("barrier") => "barrier".to_owned(),
            (Some(callee), _) => format!("call to `{}`", describe_global(module, callee)),
            (_, Some((_, access))) if access.volatile => format!("volatile {}", data.op.mnemonic()),
            (_, Some((_, access))) if !access.is_plain() => "atomic operation".to_owned(),
            _ if matches!(data.op, Op::Load(_) | Op::Store(_) | Op::Fence(_) | Op::Call(_)) => {
                data.op.mnemonic().to_owned()
            }
            _ => format!("`{}`", data.op.mnemonic()),
        };
        format!("the {what} on line {}", self.line(data.span))
    }

    pub fn line(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    /// The remarks so far, each once, and without what a pass missed in one run and did in a later one.
    pub fn take(&mut self) -> Vec<Remark> {
        let (mut seen, mut done) = (FxHashSet::default(), FxHashSet::default());
        let mut all = std::mem::take(&mut self.collected);
        all.reverse();
        all.retain(|remark| {
            let place = (remark.pass.trim_end_matches("-full"), remark.span);
            done.extend((remark.kind == RemarkKind::Applied).then_some(place));
            !(remark.kind == RemarkKind::Missed && done.contains(&place))
        });
        all.into_iter().rev().filter(|remark| seen.insert(remark.clone())).collect()
    }
}
