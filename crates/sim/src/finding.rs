//! Faults of the program that is being run.

use rustc_hash::FxHashMap;
use warpglass_ir::Span;

/// Findings at further places are dropped.
const MOST_FINDINGS: usize = 100;
/// The caveats that a host program and its launches share.
pub const FINDINGS_CUT: &str = "only the first 100 findings are listed";
pub const RACE_CHECK_SPENT: &str = "the race check ran out of its 1 GiB, and left some memory unchecked";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKind {
    OutOfBounds,
    Misaligned,
    DivisionByZero,
    Race,
    Uninitialized,
    BarrierDivergence,
    Deadlock,
    Assertion,
    /// The program trapped, or reached code that it had marked unreachable.
    Trap,
    /// An AMDGCN rule about wait counts, wait states or register counts is broken.
    Hazard,
    StepLimit,
    UseAfterFree,
    /// A host pointer is used on the device, or the reverse.
    WrongMemory,
    /// A function of the C library or of a runtime is called against its rules.
    InvalidCall,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::OutOfBounds => "out-of-bounds",
            FindingKind::Misaligned => "misaligned",
            FindingKind::DivisionByZero => "division-by-zero",
            FindingKind::Race => "race",
            FindingKind::Uninitialized => "uninitialized",
            FindingKind::BarrierDivergence => "barrier-divergence",
            FindingKind::Deadlock => "deadlock",
            FindingKind::Assertion => "assertion",
            FindingKind::Trap => "trap",
            FindingKind::Hazard => "hazard",
            FindingKind::StepLimit => "step-limit",
            FindingKind::UseAfterFree => "use-after-free",
            FindingKind::WrongMemory => "wrong-memory",
            FindingKind::InvalidCall => "invalid-call",
        }
    }

    /// Whether the run goes on with a zero that the program never computed.
    fn makes_up_a_value(self) -> bool {
        use FindingKind::*;
        matches!(self, OutOfBounds | Misaligned | DivisionByZero | UseAfterFree | WrongMemory)
    }

    /// Whether the launch that has it stops there.
    pub(crate) fn ends_a_launch(self) -> bool {
        use FindingKind::*;
        matches!(self, Deadlock | Assertion | Trap | Hazard | StepLimit)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub span: Span,
    /// About the first occurrence. If there is an `other` place, it is worded for " on line N" to follow.
    pub message: String,
    /// A race's earlier access, the load of an undefined value, or another barrier.
    pub other: Option<Span>,
    /// How often it happened.
    pub count: u64,
}

/// The findings of a run, with repeats folded.
#[derive(Default)]
pub struct Findings {
    pub all: Vec<Finding>,
    pub is_cut_short: bool,
    positions: FxHashMap<(FindingKind, u32, u32), usize>,
    /// The kind of the first finding that made up a value. From then on, other kinds could be its echoes.
    derailed_by: Option<FindingKind>,
}

impl Findings {
    /// Counts an occurrence, and says whether it is the first, which the caller then has to [`add`](Self::add).
    pub fn is_new(&mut self, kind: FindingKind, span: Span, other: Option<Span>) -> bool {
        if self.is_echo(kind) {
            return false;
        }
        let other = other.unwrap_or(span);
        let key = (kind, span.start.min(other.start), span.start.max(other.start));
        if let Some(&position) = self.positions.get(&key) {
            self.all[position].count += 1;
            return false;
        }
        self.is_cut_short |= self.all.len() == MOST_FINDINGS;
        !self.is_cut_short && self.positions.insert(key, self.all.len()).is_none()
    }

    pub fn add(&mut self, finding: Finding) {
        if !self.is_echo(finding.kind) {
            self.derailed_by = self.derailed_by.or(Some(finding.kind).filter(|kind| kind.makes_up_a_value()));
            self.all.push(finding);
        }
    }

    /// Takes over a finding of a launch, with its count.
    pub fn merge(&mut self, finding: Finding) {
        let (kind, span, other) = (finding.kind, finding.span, finding.other);
        if self.is_new(kind, span, other) {
            self.add(finding);
        } else if let Some(same) = self.all.iter_mut().find(|it| (it.kind, it.span, it.other) == (kind, span, other)) {
            same.count += finding.count - 1;
        }
    }

    fn is_echo(&self, kind: FindingKind) -> bool {
        self.derailed_by.is_some_and(|first| first != kind)
    }
}
