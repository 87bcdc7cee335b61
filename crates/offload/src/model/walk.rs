//! One walk over a region, which finds when each block runs and what it reads and writes.

use super::conditions::{Branch, MOST_GUARDS, coalesce};
use super::forms::Form;
use super::loops::Iterations;
use super::steps::is_pure_call;
use super::{Array, ArrayId, Attempt, Guard, Home, Place, Refusal, Scop, Site};
use crate::sets::{Polynomial, Var};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

/// What one event takes: a position for each of its guards.
pub const GUARD_POSITIONS: u64 = 2 * MOST_GUARDS as u64;

/// A load, a store, or a phi's side of either.
#[derive(Clone)]
pub struct Event {
    pub site: Site,
    pub guards: Vec<Guard>,
    pub place: Place,
    /// For memory, the bytes from the base. The place's subscripts are made from this.
    pub offset: Polynomial,
}

/// A block's start, or an edge.
#[derive(Clone)]
pub struct Point {
    pub site: Site,
    pub guards: Vec<Guard>,
}

pub struct Modeller<'a, 'm> {
    pub module: &'m Module,
    pub body: &'a Body,
    pub scop: Scop<'a>,
    pub forms: FxHashMap<Value, std::result::Result<Form, Option<Inst>>>,
    /// The sizes of the array types that addresses go through.
    pub row_bytes: BTreeSet<i64>,
    /// These two go by header.
    pub counters: FxHashMap<Block, Var>,
    pub iterations: BTreeMap<Block, Iterations>,
    pub starts: FxHashMap<Block, Point>,
    pub edges: BTreeMap<(Block, Block), Point>,
    pub reads: BTreeMap<Inst, Event>,
    /// Loads that matter only if something uses them.
    pub unreadable: FxHashMap<Inst, Refusal>,
    pub writes: Vec<(Event, Value)>,
    position: u64,
}

impl<'a, 'm> Modeller<'a, 'm> {
    pub fn new(module: &'m Module, scop: Scop<'a>) -> Self {
        let (forms, row_bytes, counters, iterations, starts, edges, reads, unreadable, writes, position) =
            Default::default();
        Modeller {
            module,
            body: scop.body,
            scop,
            forms,
            row_bytes,
            counters,
            iterations,
            starts,
            edges,
            reads,
            unreadable,
            writes,
            position,
        }
    }

    pub fn run(mut self) -> Attempt<Scop<'a>> {
        let (start, mut transfers) = (self.scop.region.start, Vec::new());
        self.enter(start, vec![Guard::default()]);
        self.leave(start)?;
        for block in self.scop.region.blocks.clone() {
            let guards = self.guards_of(block)?;
            self.enter(block, guards);
            for inst in self.body.insts(block).filter(|&inst| !self.body[inst].op.is_terminator()) {
                let point = self.next_point(block, self.starts[&block].guards.clone());
                match self.module.intrinsic(&self.body[inst]) {
                    Some(Intrinsic::MemCpy | Intrinsic::MemSet) => transfers.push((inst, point)),
                    _ => self.visit(inst, point)?,
                }
            }
            self.leave(block)?;
        }
        self.enter(self.scop.region.end, vec![Guard::default()]);
        transfers.into_iter().try_for_each(|(inst, point)| self.add_transfer(inst, point))?;
        self.add_variables()?;
        self.drop_unused()?;
        self.recover_shapes()?;
        self.read_mirrors();
        self.drop_unused()?;
        self.make_statements()?;
        if self.scop.space.is_exhausted() { Err(Refusal::too_complex(self.scop.span())) } else { Ok(self.scop) }
    }

    pub(super) fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    pub(super) fn is_invariant(&self, value: Value) -> bool {
        self.scop.region.is_invariant(self.body, value)
    }

    pub(super) fn counters_around(&self, block: Block) -> Vec<Var> {
        let flow = self.body.flow();
        let mut counters: Vec<_> =
            flow.loops().enclosing(block).map_while(|it| self.counters.get(&it).copied()).collect();
        counters.reverse();
        counters
    }

    /// Leaves positions for each variable that an edge may write.
    fn next_point(&mut self, block: Block, guards: Vec<Guard>) -> Point {
        self.position += GUARD_POSITIONS << 32;
        Point { site: Site { loops: self.counters_around(block), position: self.position }, guards }
    }

    fn enter(&mut self, block: Block, guards: Vec<Guard>) {
        let point = self.next_point(block, guards);
        self.starts.insert(block, point);
    }

    fn guards_of(&mut self, block: Block) -> Attempt<Vec<Guard>> {
        let (flow, span) = (self.body.flow(), self.body[self.body.terminator(block)].span);
        if let Some(finished) = self.iterations.values().find(|it| it.exit == block) {
            return Ok(finished.entered.clone());
        }
        let is_header = flow.loops().is_header(block);
        let above = flow.dominators().parent(block).filter(|_| !is_header);
        if let Some(above) = above.filter(|&above| flow.post_dominators().parent(above) == Some(block)) {
            return Ok(self.starts[&above].guards.clone());
        }
        let ways = self.edges.iter().filter(|edge| edge.0.1 == block);
        let mut guards: Vec<_> = ways.flat_map(|edge| edge.1.guards.clone()).collect();
        coalesce(&mut guards);
        if guards.len() > MOST_GUARDS {
            return Err(Refusal::too_complex(span));
        } else if is_header {
            let iterations = self.iterations(block, guards)?;
            guards = iterations.begun.clone();
            self.iterations.insert(block, iterations);
        }
        Ok(guards)
    }

    fn leave(&mut self, block: Block) -> Attempt<()> {
        let (data, here) = (&self.body[self.body.terminator(block)], self.starts[&block].guards.clone());
        let ways = match (self.iterations.values().find(|it| it.exiting == block), data.fork()) {
            // What the back edge writes is dead once the loop is left, unless that is just what the exit wants.
            (Some(it), Some((_, targets))) => {
                let stays = if block == it.latch { here } else { it.continued.clone() };
                vec![(targets[usize::from(targets[0] == it.exit)], stays), (it.exit, it.left.clone())]
            }
            (_, Some((condition, [then, otherwise]))) => {
                let [no, yes] = self.cases(condition, &here, Branch { span: data.span, ends_loop: false })?;
                vec![
                    (then, self.intersect(&here, &yes, data.span)?),
                    (otherwise, self.intersect(&here, &no, data.span)?),
                ]
            }
            _ if matches!(data.op, Op::Br | Op::CondBr) => {
                Vec::from_iter(data.successors().next().map(|to| (to, here)))
            }
            _ => return Err(Refusal::new("not-affine", data.span, format!("it has a `{}`", data.op.mnemonic()))),
        };
        for (target, guards) in ways {
            let point = self.next_point(block, guards);
            self.edges.insert((block, target), point);
        }
        Ok(())
    }

    fn visit(&mut self, inst: Inst, point: Point) -> Attempt<()> {
        let data = &self.body[inst];
        let is_ignored = |it| matches!(it, Intrinsic::Assume | Intrinsic::NoAliasScope | Intrinsic::DoNothing);
        match data.op {
            _ if data.op.is_pure() || data.op.is_debug() || data.op == Op::Phi || self.is_invariant(inst.into()) => {}
            _ if is_pure_call(self.module, self.body, data) || self.module.intrinsic(data).is_some_and(is_ignored) => {}
            Op::Load(access) if access.is_plain() => match self.access(inst, data.operands[0], data.ty, point) {
                Ok(event) => drop(self.reads.insert(inst, event)),
                Err(refusal) => drop(self.unreadable.insert(inst, refusal)),
            },
            Op::Store(access) if access.is_plain() => {
                let event = self.access(inst, data.operands[1], self.type_of(data.operands[0]), point)?;
                self.writes.push((event, data.operands[0]));
            }
            _ => {
                let reason = match (self.module.callee(data), data.op) {
                    _ if self.module.intrinsic(data) == Some(Intrinsic::LifetimeStart) => {
                        "it has a local array".to_owned()
                    }
                    (Some(callee), _) => format!("it calls `{}`", describe_global(self.module, callee)),
                    (_, Op::Load(_) | Op::Store(_)) => "it has a volatile or atomic access".to_owned(),
                    (_, op) => format!("it has a `{}` with effects of its own", op.mnemonic()),
                };
                return Err(Refusal::new("side-effect", data.span, reason));
            }
        }
        Ok(())
    }

    pub(super) fn access(&mut self, inst: Inst, address: Value, ty: Type, point: Point) -> Attempt<Event> {
        let span = self.body[inst].span;
        self.check_type(ty, span)?;
        let refusal = |cause| Refusal { cause, ..Refusal::new("not-affine", span, "an address is not affine") };
        let form = self.form(address).map_err(refusal)?;
        let (base, offset) = form.base.zip(form.single().cloned()).ok_or_else(|| refusal(None))?;
        self.assume_needs(&point.guards, &form, span)?;
        let known = self.scop.arrays.iter().position(|it| matches!(it.home, Home::Memory(other) if other == base));
        let array = known.unwrap_or_else(|| self.add_array(base, Home::Memory(base)));
        Ok(Event { offset, ..self.event(array, ty, span, point) })
    }

    pub(super) fn add_array(&mut self, named_for: Value, home: Home) -> ArrayId {
        let name =
            self.scop.name_of(self.module, named_for).unwrap_or_else(|| format!("temp{}", self.scop.arrays.len()));
        let unit = if let Home::Variable(ty) = home { self.module.types.size_of(ty) as i64 } else { 1 };
        self.scop.arrays.push(Array { name, home, unit, widest: 1, sizes: Vec::new() });
        self.scop.arrays.len() - 1
    }

    pub(super) fn event(&self, array: ArrayId, ty: Type, span: Span, Point { site, guards }: Point) -> Event {
        let place = Place { array, subscripts: Vec::new(), ty, width: 1, span };
        Event { site, guards, place, offset: Polynomial::default() }
    }
}
