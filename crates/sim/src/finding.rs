//! Faults of the program that is being run.

use warpglass_ir::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    OutOfBounds,
    Misaligned,
    DivisionByZero,
    /// The program trapped, or reached code that it had marked unreachable.
    Trap,
    /// An AMDGCN rule about wait counts, wait states or register counts is broken.
    Hazard,
    StepLimit,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::OutOfBounds => "out-of-bounds",
            FindingKind::Misaligned => "misaligned",
            FindingKind::DivisionByZero => "division-by-zero",
            FindingKind::Trap => "trap",
            FindingKind::Hazard => "hazard",
            FindingKind::StepLimit => "step-limit",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: FindingKind,
    pub span: Span,
    pub message: String,
}
