//! What passes have to say about their work.

use warpglass_ir::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    Applied,
    Missed,
    Analysis,
}

#[derive(Clone, Debug)]
pub struct Remark {
    pub pass: &'static str,
    pub id: &'static str,
    pub kind: RemarkKind,
    pub span: Span,
    pub message: String,
}

#[derive(Default)]
pub struct Remarks {
    /// `None` when nobody will read them.
    collected: Option<Vec<Remark>>,
    pass: &'static str,
}

impl Remarks {
    pub fn new(wanted: bool) -> Remarks {
        Remarks { collected: wanted.then(Vec::new), pass: "" }
    }

    /// Names the pass that the next remarks come from.
    pub fn begin(&mut self, pass: &'static str) {
        self.pass = pass;
    }

    pub fn add(&mut self, kind: RemarkKind, id: &'static str, span: Span, message: impl FnOnce() -> String) {
        if let Some(collected) = &mut self.collected {
            collected.push(Remark { pass: self.pass, id, kind, span, message: message() });
        }
    }

    pub fn take(&mut self) -> Vec<Remark> {
        self.collected.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
