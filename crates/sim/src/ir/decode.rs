//! Lays out a kernel and its callees, and decodes control flow and calls.
//!
//! Without recursion a function is active at most once in a thread, so its slots and stack objects have fixed places.

use super::step::{Action, Address, Edge, Program, Slot, Step};
use super::values::{GAP, Slots, element_size, target};
use crate::{Memory, Segment, Shape, Space};
use rustc_hash::FxHashMap;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

#[derive(Clone)]
struct Callee {
    entry: u32,
    params: Vec<Slots>,
    result: Slots,
    return_step: Slot,
}

pub struct Decoder<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub memory: &'a mut Memory,
    pub program: Program,
    pub shared: Segment,
    pub dynamic_shared: u64,
    pub addresses: FxHashMap<GlobalId, u64>,
    pub numbers: FxHashMap<u64, Slot>,
    /// The slots of the function at hand.
    pub locals: FxHashMap<Value, Slots>,
    pub span: Span,
    callees: FxHashMap<GlobalId, Callee>,
}

pub fn program(
    module: &Module,
    kernel: GlobalId,
    shape: Shape,
    arguments: &[Vec<u8>],
    memory: &mut Memory,
) -> Result<(Program, Segment)> {
    let (span, mut shared) = (module[kernel].span, Segment::default());
    shared.skip(GAP);
    let dynamic_shared = shared.add("dynamic shared memory", shape.dynamic_shared_bytes.into(), 1, GAP, span)?;
    let (program, addresses, numbers, locals, callees) = Default::default();
    let body = &Body::default();
    let mut decoder =
        Decoder { module, body, memory, program, shared, dynamic_shared, addresses, numbers, locals, span, callees };
    for id in callees_first(module, kernel)? {
        decoder.function(id, id == kernel)?;
    }
    decoder.pass_arguments(kernel, arguments)?;
    Ok((decoder.program, decoder.shared))
}

fn callees_first(module: &Module, kernel: GlobalId) -> Result<Vec<GlobalId>> {
    let calls = |id: GlobalId| {
        let insts = module[id].body().into_iter().flat_map(|body| body.all_insts().map(move |inst| &body[inst]));
        insts.filter_map(|data| {
            Some((module.callee(data).filter(|&callee| module[callee].body().is_some())?, data.span))
        })
    };
    let (mut order, mut is_finished) = (Vec::new(), FxHashMap::from_iter([(kernel, false)]));
    let mut stack = vec![(kernel, calls(kernel))];
    while let Some((caller, rest)) = stack.last_mut() {
        let Some((callee, span)) = rest.next() else {
            is_finished.insert(*caller, true);
            order.extend(stack.pop().map(|entry| entry.0));
            continue;
        };
        match is_finished.get(&callee) {
            Some(true) => {}
            Some(false) => return Err(Diagnostic::unsupported(span, "in the simulator, recursion")),
            None => {
                is_finished.insert(callee, false);
                stack.push((callee, calls(callee)));
            }
        }
    }
    Ok(order)
}

/// Reverse postorder, with each loop's blocks together.
fn block_order(body: &Body) -> Vec<Block> {
    let cfg = Cfg::new(body);
    let loops = Loops::new(&cfg, &Dominators::new(body, &cfg));
    let mut order = cfg.order().to_vec();
    order.sort_by_cached_key(|&block| {
        let mut key: Vec<_> = std::iter::once(block).chain(loops.enclosing(block)).map(|it| cfg.rank(it)).collect();
        key.reverse();
        key
    });
    order
}

impl Decoder<'_> {
    pub(super) fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.body, value)
    }

    pub(super) fn emit(&mut self, action: Action, output: Slot, inputs: &[Slot]) {
        let inputs = [0, 1, 2].map(|index| inputs.get(index).copied().unwrap_or(0));
        self.program.steps.push(Step { action, output, inputs, counts: false, span: self.span });
    }

    /// Emits a step into a new slot.
    pub(super) fn compute(&mut self, action: Action, inputs: &[Slot]) -> Slot {
        let output = self.new_slot(0);
        self.emit(action, output, inputs);
        output
    }

    fn function(&mut self, id: GlobalId, is_kernel: bool) -> Result<()> {
        let Some(body) = self.module[id].body() else { return Ok(()) };
        (self.body, self.span, self.locals) = (body, self.module[id].span, FxHashMap::default());
        let result_type = self.module.types.signature(self.module[id].value_type).map_or(Type::VOID, |it| it.result);
        let (entry, return_step, result) =
            (self.program.steps.len() as u32, self.new_slot(0), self.new_slots(result_type)?);
        let params = (0..body.params.len()).map(|index| self.slots(Value::param(index))).collect::<Result<_>>()?;
        let callee = Callee { entry, params, result, return_step };
        self.copy_by_value_parameters(id)?;
        let mut starts = SecondaryMap::<Block, u32>::new();
        for block in block_order(body) {
            starts[block] = self.program.steps.len() as u32;
            for inst in body.insts(block).filter(|&inst| body[inst].op != Op::Phi && !body[inst].op.is_debug()) {
                let first = self.program.steps.len();
                self.span = body[inst].span;
                match body[inst].op {
                    Op::Ret if is_kernel => self.emit(Action::Exit, 0, &[]),
                    op if op.is_terminator() => self.terminator(inst, &callee)?,
                    _ => self.instruction(inst)?,
                }
                if self.program.steps.len() == first {
                    self.emit(Action::Nothing, 0, &[]);
                }
                self.program.steps[first].counts = true;
            }
        }
        // Until now an edge has held its block's index.
        for step in &mut self.program.steps[entry as usize..] {
            if let Action::Branch { edges, .. } = &mut step.action {
                edges.iter_mut().for_each(|edge| edge.step = starts[Block::new(edge.step as usize)]);
            }
        }
        self.program.entry = entry;
        self.callees.insert(id, callee);
        Ok(())
    }

    /// A stack object's address, in a space that can hold it.
    pub(super) fn allocate(
        &mut self,
        name: Option<Symbol>,
        ty: Type,
        count: u64,
        align: Option<Align>,
        pointer: Type,
    ) -> Result<Slot> {
        let (types, name) = (&self.module.types, name.map_or("a stack object", |name| &self.module.symbols[name]));
        let (size, align) = (types.size_of(ty).saturating_mul(count), align.map_or(types.align_of(ty), Align::bytes));
        self.program.private.skip(16);
        let address = self.program.private.add(name, size, element_size(types, ty), align, self.span)?;
        match target(types.address_space(pointer)) {
            Some(Space::Private) => Ok(self.number(address)),
            None => Ok(self.number(Space::Private.window() + address)),
            _ => Err(self.unsupported("a stack object outside private memory")),
        }
    }

    fn copy_by_value_parameters(&mut self, id: GlobalId) -> Result<()> {
        for (index, param) in self.body.params.iter().enumerate() {
            let Some(AttrValue::Type(ty)) = self.module.param_attribute(id, index, "byval") else { continue };
            let (copy, original) = (
                self.allocate(param.name, ty, 1, Some(Align::dividing(64)), param.ty)?,
                self.slot(Value::param(index))?,
            );
            let [to, from] = [copy, original].map(|slot| Address {
                slot,
                offset: 0,
                target: target(self.module.types.address_space(param.ty)),
                align: 1,
            });
            let size = self.number(self.module.types.size_of(ty));
            self.emit(Action::Bulk { to, from: Some(from) }, 0, &[0, size]);
            self.locals.insert(Value::param(index), Slots::from_slice(&[copy]));
        }
        Ok(())
    }

    fn pass_arguments(&mut self, kernel: GlobalId, arguments: &[Vec<u8>]) -> Result<()> {
        for (index, (slots, bytes)) in self.callees[&kernel].params.clone().into_iter().zip(arguments).enumerate() {
            if self.module.passed_by_value(kernel, index).is_some() {
                self.program.initial[slots[0] as usize] = self.memory.allocate("a by-value argument", 1, bytes.clone());
                continue;
            }
            for (slot, (scalar, at)) in slots.into_iter().zip(self.leaves(self.body.params[index].ty)?) {
                let bits =
                    bytes.iter().skip(at as usize).take(8).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                self.program.initial[slot as usize] = arith::truncate(bits, scalar.bits());
            }
        }
        Ok(())
    }

    fn terminator(&mut self, inst: Inst, function: &Callee) -> Result<()> {
        let data = &self.body[inst];
        let mut targets: Vec<_> = data.successors().collect();
        let (selector, cases) = match data.op {
            Op::Br => (0, Vec::new()),
            Op::CondBr => {
                targets.reverse();
                (self.slot(data.operands[0])?, vec![1])
            }
            Op::Switch => {
                (self.slot(data.operands[0])?, data.cases().filter_map(|case| self.module.as_int(case.0)).collect())
            }
            Op::Ret => {
                let value = data.operands.first().map(|&value| self.slots(value)).transpose()?.unwrap_or_default();
                function.result.iter().zip(value).for_each(|(&to, from)| self.emit(Action::Copy, to, &[from]));
                self.emit(Action::Return, 0, &[function.return_step]);
                return Ok(());
            }
            Op::Unreachable => {
                self.emit(Action::Trap("reaches `unreachable`"), 0, &[]);
                return Ok(());
            }
            op => return Err(self.unsupported(format!("`{}`", op.mnemonic()))),
        };
        let edges = targets.into_iter().map(|to| self.edge(self.body.block_of(inst), to)).collect::<Result<_>>()?;
        self.emit(Action::Branch { cases, edges }, 0, &[selector]);
        Ok(())
    }

    fn edge(&mut self, from: Block, to: Block) -> Result<Edge> {
        let mut edge = Edge { copies: Vec::new(), step: to.index() as u32 };
        for (phi, value) in self.body.phis(to).filter_map(|phi| Some((phi, self.body[phi].incoming_from(from)?))) {
            edge.copies.extend(self.slots(phi.into())?.into_iter().zip(self.slots(value)?));
        }
        Ok(edge)
    }

    pub(super) fn call(&mut self, data: &InstData, results: &[Slot]) -> Result<()> {
        let Some(callee) = self.module.callee(data).and_then(|id| self.callees.get(&id)).cloned() else {
            return Err(match (self.module.as_global(data.operands[0]), self.module.const_kind(data.operands[0])) {
                (Some(id), _) => self.unsupported(format!("calling `{}`", describe_global(self.module, id))),
                (_, Some(ConstKind::InlineAsm(_))) => self.unsupported("inline assembly"),
                _ => self.unsupported("an indirect call"),
            });
        };
        let mut edge = Edge { copies: Vec::new(), step: callee.entry };
        for (param, &argument) in callee.params.into_iter().zip(self.module.arguments(data)) {
            edge.copies.extend(param.into_iter().zip(self.slots(argument)?));
        }
        self.emit(Action::Call(edge), callee.return_step, &[]);
        results.iter().zip(callee.result).for_each(|(&to, from)| self.emit(Action::Copy, to, &[from]));
        Ok(())
    }
}
