//! A static control part: a region of a function as statements, each with the integer points at which it runs and the
//! array elements that it touches there.
//!
//! A statement is one write, with all the computation that leads to it. Phis are variables that edges write, and a
//! variable has the counters of the loops that it is private to as its subscripts.

mod assumptions;
mod conditions;
mod forms;
mod forwarding;
mod loops;
mod mirrors;
mod order;
mod phis;
mod region;
mod shapes;
mod steps;
mod transfers;
mod walk;

pub use order::Touch;
pub use region::Region;

use crate::sets::{Affine, Polynomial, Space, Var};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use warpglass_ir::*;

/// The run-time check keeps the magnitude of every parameter within this.
pub const PARAMETER_LIMIT: i64 = 1 << 28;

pub struct Scop<'a> {
    pub body: &'a Body,
    pub region: Region,
    pub space: Space,
    pub loops: Vec<Loop>,
    pub inductions: FxHashMap<Inst, Induction>,
    pub arrays: Vec<Array>,
    /// In the order of the program's text.
    pub statements: Vec<Statement>,
    pub assumptions: Vec<Assumption>,
    /// Parameters whose limit a proof has relied on.
    pub limited: BTreeSet<Var>,
    /// The values that are used after the region, the phis of its end among them.
    pub results: Vec<(Inst, Outcome)>,
}

pub struct Loop {
    pub counter: Var,
    pub span: Span,
}

/// A header's phi, as a function of its loop's counter.
#[derive(Clone)]
pub enum Induction {
    /// The counter or its negation.
    Counter(Affine),
    /// `initial ± step * iteration`.
    Stepping { initial: Value, step: Value, subtracts: bool, iteration: Affine },
}

pub type ArrayId = usize;

pub struct Array {
    pub name: String,
    pub home: Home,
    /// The bytes in one step of the last subscript.
    pub unit: i64,
    /// The most units that one access takes.
    pub widest: i64,
    /// For memory, the size of each dimension but the first.
    pub sizes: Vec<Affine>,
}

pub enum Home {
    Memory(Value),
    Variable(Type),
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Invariant(Value),
    Variable(ArrayId),
}

#[derive(Clone, Debug)]
pub struct Place {
    pub array: ArrayId,
    pub subscripts: Vec<Affine>,
    pub ty: Type,
    /// In the array's units.
    pub width: i64,
    pub span: Span,
}

impl PartialEq for Place {
    fn eq(&self, other: &Place) -> bool {
        (self.array, &self.subscripts, self.ty) == (other.array, &other.subscripts, other.ty)
    }
}

/// Where something stands in the program's order.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// The counters of the loops around it, from the outside in.
    pub loops: Vec<Var>,
    pub position: u64,
}

/// A condition on data, which is computed inside `depth` loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Literal {
    pub value: Value,
    pub holds: bool,
    pub depth: usize,
}

/// When something runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guard {
    pub domain: Vec<Affine>,
    /// To be tested in this order.
    pub literals: Vec<Literal>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub site: Site,
    pub guard: Guard,
    pub write: Place,
    pub value: Value,
    /// The loads and phis that the value and the literals start from.
    pub reads: Vec<(Inst, Place)>,
    /// How many of those, from the first on, the literals need.
    pub tested: usize,
}

/// What the run-time check has to establish.
#[derive(Clone, PartialEq)]
pub enum Assumption {
    /// These constraints on the parameters do not all hold.
    Never(Vec<Affine>),
    /// Each term has one counter at most.
    Within { domain: Vec<Affine>, value: Polynomial, range: [Option<i64>; 2] },
}

/// Why a region is left alone.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub id: &'static str,
    pub span: Span,
    pub reason: String,
    /// An instruction that the refused one depends on.
    pub cause: Option<Inst>,
}

pub type Attempt<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn new(id: &'static str, span: Span, reason: impl Into<String>) -> Refusal {
        Refusal { id, span, reason: reason.into(), cause: None }
    }

    pub fn too_complex(span: Span) -> Refusal {
        Refusal::new("too-complex", span, "it is too large or too intricate to analyse")
    }
}

impl Site {
    /// How many loops are around both.
    pub fn common(&self, other: &Site) -> usize {
        self.loops.iter().zip(&other.loops).take_while(|(mine, theirs)| mine == theirs).count()
    }
}

impl Statement {
    /// The write comes first.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        std::iter::once(&self.write).chain(self.reads.iter().map(|read| &read.1))
    }

    /// The values that it tests, and then the one that it writes.
    pub fn roots(&self) -> Vec<Value> {
        self.guard.literals.iter().map(|literal| literal.value).chain([self.value]).collect()
    }
}

impl<'a> Scop<'a> {
    pub fn new(module: &Module, body: &'a Body, region: Region, space: Space) -> Attempt<Scop<'a>> {
        let (loops, inductions, arrays, statements, assumptions, limited, results) = Default::default();
        let scop = Scop { body, region, space, loops, inductions, arrays, statements, assumptions, limited, results };
        walk::Modeller::new(module, scop).run()
    }

    pub fn is_result(&self, array: ArrayId) -> bool {
        self.results.iter().any(|result| matches!(result.1, Outcome::Variable(it) if it == array))
    }

    /// Whether anything after the region can see it.
    pub fn is_visible(&self, array: ArrayId) -> bool {
        matches!(self.arrays[array].home, Home::Memory(_)) || self.is_result(array)
    }

    pub fn accesses(&self, array: ArrayId) -> impl Iterator<Item = (&Statement, &Place)> {
        let all = self.statements.iter().flat_map(|statement| statement.places().map(move |place| (statement, place)));
        all.filter(move |access| access.1.array == array)
    }

    pub fn parameters(&self) -> BTreeSet<Var> {
        let subscripts = self.statements.iter().flat_map(|it| it.places()).flat_map(|place| &place.subscripts);
        let domains = self.statements.iter().flat_map(|statement| &statement.guard.domain);
        let sizes = self.arrays.iter().flat_map(|array| &array.sizes);
        let mut vars =
            Vec::from_iter(subscripts.chain(domains).chain(sizes).flat_map(Affine::vars).chain(self.limited.clone()));
        for assumption in &self.assumptions {
            match assumption {
                Assumption::Never(case) => vars.extend(case.iter().flat_map(Affine::vars)),
                Assumption::Within { domain, value, .. } => {
                    vars.extend(domain.iter().flat_map(Affine::vars).chain(value.vars()))
                }
            }
        }
        for induction in self.inductions.values() {
            vars.extend(if let Induction::Stepping { iteration, .. } = induction {
                iteration.vars().collect()
            } else {
                Vec::new()
            });
        }
        self.space.parameters(vars)
    }

    /// That of its first loop.
    pub fn span(&self) -> Span {
        self.loops.first().map_or(self.body[self.body.terminator(self.region.start)].span, |first| first.span)
    }

    /// Without the suffixes that compilers add. An unnamed load goes by what it reads.
    pub fn name_of(&self, module: &Module, value: Value) -> Option<String> {
        let own = |value: Value| match value.kind() {
            ValueKind::Inst(inst) => self.body[inst].name,
            ValueKind::Param(index) => self.body.params[index].name,
            _ => module[module.as_global(value)?].name,
        };
        let source = || self.body.definition(value).filter(|it| matches!(it.op, Op::Load(_) | Op::Cast(_)));
        let name = own(value).or_else(|| own(source()?.operands[0]));
        let name = name.and_then(|name| module.symbols[name].split('.').find(|part| !part.is_empty()));
        name.map(str::to_owned).or(if let ValueKind::Param(index) = value.kind() {
            Some(format!("%{index}"))
        } else {
            None
        })
    }

    /// Such as `a[i][j - 1]`.
    pub fn describe(&self, place: &Place) -> String {
        let array = &self.arrays[place.array];
        let shown = place.subscripts.iter().filter(|_| matches!(array.home, Home::Memory(_)));
        shown.fold(array.name.clone(), |text, subscript| format!("{text}[{}]", self.space.describe(subscript)))
    }
}
