//! A kernel: the loops over a block's tiles, and inside them each thread's part of the original nest.

use super::code::{Code, Input, Reach, identifier};
use crate::cleanup::{AFTER, clean};
use crate::mapping::Mapping;
use crate::model::ArrayId;
use crate::sets::{Var, equal};
use crate::storage::Storage;
use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// One of the iterations that a thread takes from a tile.
#[derive(Default)]
pub struct Point {
    counters: Vec<(Var, Value, Reach)>,
    /// Its variables, and the elements that it holds.
    pub slots: FxHashMap<ArrayId, Value>,
}

/// A tile in shared memory.
pub struct Staged {
    pub storage: Value,
    pub corner: Vec<Value>,
}

pub struct Writer<'a> {
    pub code: Code<'a>,
    pub mapping: &'a Mapping<'a>,
    pub name: &'a str,
    pub reductions: &'a [Option<RmwOp>],
    inputs: Vec<Input>,
    /// For each dimension, the first iteration of the tile.
    pub origins: Vec<(Var, Value, Reach)>,
    /// By stage and tile.
    pub staged: FxHashMap<(usize, usize), Staged>,
    pub slots: FxHashMap<ArrayId, Value>,
}

pub struct Written {
    pub id: GlobalId,
    pub inputs: Vec<Input>,
    pub limit: f64,
}

/// `host` is at the launch.
pub fn write_kernel(
    host: &mut Code<'_>,
    mapping: &Mapping<'_>,
    reductions: &[Option<RmwOp>],
    name: &str,
) -> Result<Written> {
    let (span, mut body) = (host.builder.span, Body::default());
    let entry = body.add_block(Some(host.builder.module.symbols.intern("entry")), span, None);
    let code = Code::new(Builder::at_end(host.builder.module, &mut body, entry, span), mapping.scop, Type::I32);
    let (inputs, origins, staged, slots) = Default::default();
    let mut writer = Writer { code, mapping, name, reductions, inputs, origins, staged, slots };
    for var in mapping.scop.parameters().into_iter().chain(mapping.kernel.outer.iter().copied()) {
        let value = writer.input(Input::Var(var), Type::I32);
        writer.code.bind(var, value, host.values.get(&var).map_or(Reach::PARAMETER, |it| it.1));
    }
    writer.code.facts = host.facts.clone();
    writer.write();
    let (inputs, limit, module) = (writer.inputs, writer.code.limit, &mut *host.builder.module);

    let shape = Vec::from_iter((0..3).map(|axis| mapping.dimensions.get(axis).map_or(1, |it| it.threads).to_string()));
    let shape = AttrValue::String(Some(module.symbols.intern(&shape.join(","))));
    let mut function =
        Function { convention: Some(module.symbols.intern("ptx_kernel")), body: Some(body), ..Function::default() };
    function.attributes.function =
        module.edit_attributes(AttrSet::EMPTY, &[], &[("nounwind", AttrValue::Flag), ("nvvm.reqntid", shape)]);
    let global = Global::new(Some(module.symbols.intern(name)), Type::VOID, GlobalKind::Function(Box::new(function)));
    let id = module.add_global(Global { span, ..global });
    let inputs = settle_parameters(module, id, mapping, &inputs);
    clean(module, id, AFTER)?;
    Ok(Written { id, inputs: settle_parameters(module, id, mapping, &inputs), limit })
}

/// Drops the unused parameters, sorts the others, and gives the kernel its type.
fn settle_parameters(module: &mut Module, id: GlobalId, mapping: &Mapping<'_>, inputs: &[Input]) -> Vec<Input> {
    let mut body = module.take_body(id);
    let position = |value: &Value| if let ValueKind::Param(index) = value.kind() { Some(index) } else { None };
    let mut used: Vec<_> = body.all_insts().flat_map(|inst| body[inst].operands.iter().filter_map(position)).collect();
    used.sort_by_key(|&index| inputs[index]);
    used.dedup();
    for inst in body.snapshot(body.blocks()) {
        for operand in &mut body[inst].operands {
            *operand = used.iter().position(|&old| Some(old) == position(operand)).map_or(*operand, Value::param);
        }
    }
    body.params = used.iter().map(|&index| body.params[index].clone()).collect();
    let attributes = |&index: &usize| {
        let Input::Buffer(array) = inputs[index] else { return AttrSet::EMPTY };
        let is_written = mapping.statements().any(|it| it.write.array == array);
        let flags = [("noalias", AttrValue::Flag), ("readonly", AttrValue::Flag)];
        module.edit_attributes(AttrSet::EMPTY, &[], &flags[..2 - usize::from(is_written)])
    };
    let params = used.iter().map(attributes).collect();
    module[id]
        .function_mut()
        .into_iter()
        .zip([params])
        .for_each(|(function, params)| function.attributes.params = params);
    module[id].value_type = module.types.function(Type::VOID, &Vec::from_iter(body.params.iter().map(|it| it.ty)));
    module.return_body(id, body);
    used.into_iter().map(|index| inputs[index]).collect()
}

impl Writer<'_> {
    pub fn input(&mut self, input: Input, ty: Type) -> Value {
        let (scop, builder) = (self.code.scop, &mut self.code.builder);
        Value::param(self.inputs.iter().position(|&it| it == input).unwrap_or_else(|| {
            let name = match input {
                Input::Buffer(array) => scop.arrays[array].name.clone(),
                Input::Var(var) => scop.space.name(var).to_owned(),
                Input::Invariant(value) => scop.name_of(builder.module, value).unwrap_or("value".to_owned()),
                Input::Origin(array) => format!("{}.origin", scop.arrays[array].name),
                Input::Length(array) => format!("{}.length", scop.arrays[array].name),
                Input::Size(array, _) => format!("{}.size", scop.arrays[array].name),
            };
            builder.body.params.push(Param {
                ty,
                name: Some(builder.module.symbols.intern(&identifier(&name))),
                span: builder.span,
            });
            self.inputs.push(input);
            self.inputs.len() - 1
        }))
    }

    pub fn grid(&mut self, query: GridQuery, axis: usize) -> Value {
        self.code.builder.intrinsic(Intrinsic::Grid(query, Axis::ALL[axis]), Type::I32, &[])
    }

    fn write(&mut self) {
        let (mapping, all) = (self.mapping, &self.mapping.kernel.statements[..]);
        let total = self.begin_total();
        let ranges: Vec<_> = mapping.dimensions.iter().map(|it| self.code.range(all, it.counter)).collect();
        let mut opens = Vec::new();
        // A block takes every tile that is a whole grid beyond its first, so any grid will do.
        for (axis, (dimension, range)) in mapping.dimensions.iter().zip(ranges).enumerate().rev() {
            let [skipped, step] = [GridQuery::BlockId, GridQuery::GridDim].map(|query| {
                let blocks = self.grid(query, axis);
                self.code.builder.binary_imm(BinaryOp::Mul, blocks, dimension.tile as u64)
            });
            let name = format!("{}.tile", identifier(self.code.scop.space.name(dimension.counter)));
            let first = self.code.builder.add(skipped, range.low);
            let (origin, open) = self.code.begin_loop(&name, [first, range.high, step]);
            self.origins.insert(0, (dimension.counter, origin, range.reach.widened(dimension.tile)));
            self.code.facts.extend(range.facts[0].iter().cloned());
            opens.push(open);
        }
        let points = self.points(total);
        self.write_tile(&points);
        opens.into_iter().rev().for_each(|open| self.code.end(open));
        total.into_iter().for_each(|slot| self.finish_total(slot));
        self.code.builder.inst(Op::Ret, Type::VOID, &[]);
    }

    fn points(&mut self, total: Option<Value>) -> Vec<Point> {
        let (mapping, mut all) = (self.mapping, vec![Vec::new()]);
        for (axis, (dimension, (counter, origin, reach))) in
            mapping.dimensions.iter().zip(self.origins.clone()).enumerate()
        {
            let thread = self.grid(GridQuery::ThreadId, axis);
            let mut add = |left, right| {
                self.code.builder.flagged(Op::Binary(BinaryOp::Add), Flags::NSW, Type::I32, &[left, right])
            };
            let mut values = vec![add(origin, thread)];
            for further in (1..dimension.tile / dimension.threads).map(|turn| turn * dimension.threads) {
                let further = self.code.number(further);
                values.push(self.code.builder.flagged(
                    Op::Binary(BinaryOp::Add),
                    Flags::NSW,
                    Type::I32,
                    &[values[0], further],
                ));
            }
            all = values
                .into_iter()
                .flat_map(|value| all.iter().map(move |it| [&it[..], &[(counter, value, reach)]].concat()))
                .collect();
        }
        let private =
            mapping.statements().flat_map(|it| it.places()).filter(|it| mapping.storage[it.array] == Storage::Private);
        let own: Vec<_> = private.chain(mapping.held.iter().map(|held| &held.place)).collect();
        let point = |counters| {
            let mut slots = FxHashMap::from_iter(mapping.total.map(|place| place.array).zip(total));
            for place in &own {
                slots.entry(place.array).or_insert_with(|| {
                    // Nothing lasts from one tile to the next.
                    let slot = self.code.slot(place.ty, &mapping.scop.arrays[place.array].name);
                    let nothing = self.code.builder.module.undef(place.ty);
                    self.code.store(nothing, slot);
                    slot
                });
            }
            Point { counters, slots }
        };
        all.into_iter().map(point).collect()
    }

    /// Runs `write` for each point at which the kernel has anything to do.
    pub fn for_points(&mut self, points: &[Point], mut write: impl FnMut(&mut Self)) {
        for point in points {
            let (known, facts) = (self.code.known.len(), self.code.facts.len());
            point.counters.iter().for_each(|&(counter, value, reach)| self.code.bind(counter, value, reach));
            if let Some((counter, formula)) = &self.mapping.kernel.derived {
                let (value, reach) = self.code.exact(formula);
                self.code.bind(*counter, value, reach);
                self.code.facts.extend(equal(*counter, formula));
            }
            self.slots.clone_from(&point.slots);
            let open = self.code.begin_common(&self.mapping.kernel.statements, &[]);
            write(self);
            self.code.end(open);
            self.code.known.truncate(known);
            self.code.facts.truncate(facts);
        }
    }

    /// Runs of statements, each with the next loop that is around them.
    fn runs<'s>(&self, statements: &'s [usize], known: &[Var]) -> Vec<(Option<Var>, &'s [usize])> {
        let next =
            |index: usize| self.code.scop.statements[index].site.loops.iter().copied().find(|it| !known.contains(it));
        let runs = statements.chunk_by(|&first, &second| next(first).is_some() && next(first) == next(second));
        runs.map(|run| (next(run[0]), run)).collect()
    }

    /// Barriers have to stand outside every guard, so a loop with tiles of its own cuts a thread's work in parts.
    fn write_tile(&mut self, points: &[Point]) {
        let mapping = self.mapping;
        let stage_of =
            |counter: Option<Var>| mapping.stages.iter().position(|it| it.inner.map(|inner| inner.0) == counter);
        stage_of(None).into_iter().for_each(|stage| self.fill(stage));
        let (mut plain, mut is_first) = (Vec::new(), true);
        for run in self.runs(&mapping.kernel.statements, &mapping.given()).into_iter().map(Some).chain([None]) {
            let staged = run.and_then(|(counter, statements)| Some((stage_of(Some(counter?))?, statements)));
            if let (Some((_, statements)), None) = (run, staged) {
                plain.extend(statements);
                continue;
            }
            self.for_points(points, |writer| {
                if is_first {
                    writer.move_held(true);
                }
                writer.write_statements(&plain);
                if run.is_none() {
                    writer.move_held(false);
                }
            });
            (plain, is_first) = (Vec::new(), false);
            staged.into_iter().for_each(|(stage, statements)| self.write_staged_loop(stage, statements, points));
        }
        stage_of(None).into_iter().for_each(|_| self.barrier());
    }

    fn move_held(&mut self, is_start: bool) {
        for held in self.mapping.held.iter().filter(|held| held.is_loaded || !is_start) {
            self.code.builder.span = held.place.span;
            let open = self.code.begin_where(&held.guard);
            let (element, slot) = (self.element(&held.place), self.slots[&held.place.array]);
            let (from, to) = if is_start { (element, slot) } else { (slot, element) };
            let value = self.code.load(held.place.ty, from);
            self.code.store(value, to);
            self.code.end(open);
        }
    }

    pub fn write_statements(&mut self, statements: &[usize]) {
        for (counter, run) in self.runs(statements, &self.code.known) {
            match counter {
                Some(counter) => self.write_loop(counter, run, None),
                None => {
                    self.code.builder.span = self.code.scop.statements[run[0]].write.span;
                    let open = self.code.begin_where(&self.code.scop.statements[run[0]].guard.domain);
                    self.write_statement(run[0]);
                    self.code.end(open);
                }
            }
        }
    }

    /// With a `window`, only the iterations within it.
    pub fn write_loop(&mut self, counter: Var, statements: &[usize], window: Option<[Value; 2]>) {
        let guard = self.code.begin_common(statements, &[]);
        let mut range = self.code.range(statements, counter);
        if let Some([first, last]) = window {
            range.low = self.code.extreme(Intrinsic::SMax, range.low, first);
            range.high = self.code.extreme(Intrinsic::SMin, range.high, last);
        }
        let open = self.code.begin_counting(counter, range);
        self.write_statements(statements);
        self.code.end(open);
        self.code.end(guard);
    }
}
