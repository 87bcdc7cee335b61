//! Decodes the functions that a kernel reaches, with their control flow and calls.

use super::values::{GAP, Slots, element_size};
use crate::memory::Usage;
use crate::simt::{self, Action, Call, CallEdge, Edge, Function, Home, Location, Program, Service, Slot, Step, ZERO};
use crate::{Linked, Memory, Segment, Shape, Space};
use rustc_hash::FxHashMap;
use warpglass_ir::arith::Scalar;
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

pub struct Decoder<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub memory: &'a mut Memory,
    pub shape: Shape,
    pub is_spir: bool,
    /// Then `addresses` is complete from the start.
    pub is_host: bool,
    pub program: Program,
    pub shared: Segment,
    pub dynamic_shared: Option<u64>,
    pub addresses: FxHashMap<GlobalId, u64>,
    /// The variables that have their memory, but not yet their contents.
    pub unfilled: Vec<GlobalId>,
    /// Those that have been mentioned, in that order. Each has its id for its position, so that its address is the same in
    /// every launch.
    pub functions: Vec<GlobalId>,
    /// How many of them have been decoded.
    decoded: usize,
    /// Slots that any function can use: undefined values by their widths, and the ids and sizes of the launch.
    pub undefined: FxHashMap<u32, Slot>,
    pub specials: FxHashMap<Intrinsic, Slot>,
    /// The function at hand, with its slots.
    pub function: Function,
    pub locals: FxHashMap<Value, Slots>,
    pub span: Span,
    calls: Vec<CallEdge>,
}

pub fn kernel(
    module: &Module,
    id: GlobalId,
    shape: Shape,
    arguments: &[Vec<u8>],
    memory: &mut Memory,
) -> Result<Linked> {
    let is_amd = module.triple().starts_with("amdg") || module.convention(id) == "amdgpu_kernel";
    let (program, no_body) = (Program::new(warpglass_gpu::warp_width(module, id) as usize, !is_amd), Body::default());
    let mut decoder = Decoder::new(module, (memory, &no_body), shape, program);
    (decoder.is_spir, decoder.functions) = (warpglass_gpu::is_spir(module, id), vec![id]);
    decoder.shared.skip(GAP);
    while let Some(&next) = decoder.functions.get(decoder.decoded) {
        decoder.decode_function(next, (decoder.decoded == 0).then_some(arguments))?;
        decoder.decoded += 1;
        decoder.fill_variables()?;
    }
    Ok(simt::link(decoder.program, decoder.shared, id.index(), &decoder.calls))
}

impl<'a> Decoder<'a> {
    pub fn new(module: &'a Module, (memory, body): (&'a mut Memory, &'a Body), shape: Shape, program: Program) -> Self {
        let (shared, dynamic_shared, addresses, unfilled, functions, undefined, specials, function, locals, calls) =
            Default::default();
        Decoder {
            module,
            body,
            memory,
            shape,
            is_spir: false,
            is_host: false,
            program,
            shared,
            dynamic_shared,
            addresses,
            unfilled,
            functions,
            decoded: 0,
            undefined,
            specials,
            function,
            locals,
            span: Span::NONE,
            calls,
        }
    }

    pub fn emit(&mut self, action: Action) {
        self.program.steps.push(Step { action, guard: None, counts: false, rank: 0, span: self.span });
    }

    /// Only the kernel has `arguments`.
    fn decode_function(&mut self, id: GlobalId, arguments: Option<&[Vec<u8>]>) -> Result<()> {
        let Some(body) = self.module[id].body() else { return Ok(()) };
        (self.body, self.span, self.locals) = (body, self.module[id].span, FxHashMap::default());
        let starts = (self.program.steps.len(), self.program.initial.len(), self.program.private.size());
        let result_type = self.module.types.signature(self.module[id].value_type).map_or(Type::VOID, |it| it.result);
        let results = self.new_slots(result_type)?;
        self.function = Function {
            is_kernel: arguments.is_some(),
            results: self.locations(&results, result_type)?,
            ..Function::default()
        };
        for (index, param) in body.params.iter().enumerate() {
            let slots = self.slots(Value::param(index))?;
            self.function.parameters.extend(self.locations(&slots, param.ty)?);
            arguments.map_or(Ok(()), |all| self.bind(id, index, &slots, &all[index]))?;
            self.copy_if_by_value(id, index, arguments.is_some())?;
        }
        let mut block_starts = SecondaryMap::<Block, usize>::new();
        for &block in Cfg::new(body).order() {
            block_starts[block] = self.program.steps.len();
            for inst in body.insts(block).filter(|&inst| body[inst].op != Op::Phi && !body[inst].op.is_debug()) {
                let first = self.program.steps.len();
                self.span = body[inst].span;
                if body[inst].op.is_terminator() {
                    self.terminator(inst, &results)?
                } else {
                    self.instruction(inst)?
                }
                if self.program.steps.len() == first {
                    self.emit(Action::Nothing);
                }
                self.program.steps[first].counts = true;
                self.program.check_size(self.span)?;
            }
        }
        // Until now an edge has held its block's index.
        for step in &mut self.program.steps[starts.0..] {
            if let Action::Branch { cases, default, .. } = &mut step.action {
                let edges = cases.iter_mut().map(|case| &mut case.1).chain(default);
                edges.for_each(|edge| edge.step = block_starts[Block::new(edge.step)]);
            }
        }
        self.name_slots(starts.0)?;
        let Program { steps, initial, private, functions, .. } = &mut self.program;
        let (steps, slots, frame) = (starts.0..steps.len(), starts.1..initial.len(), starts.2..private.size());
        let position = self.functions[self.decoded].index();
        functions.resize_with(functions.len().max(position + 1), || None);
        functions[position] = Some(Function { steps, slots, frame, ..std::mem::take(&mut self.function) });
        Ok(())
    }

    fn name_slots(&mut self, step: usize) -> Result<()> {
        for (value, name) in text::describe_locals(self.module, self.body) {
            let Some(slots) = self.locals.get(&value) else { continue };
            for (at, (&slot, (scalar, _))) in slots.iter().zip(self.leaves(self.type_of(value))?).enumerate() {
                let name = if slots.len() == 1 { name.clone() } else { format!("{name}[{at}]") };
                self.program.name((slot, step), name, scalar.bits(), Some(matches!(scalar, Scalar::Float(_))));
            }
        }
        Ok(())
    }

    fn locations(&self, slots: &[Slot], ty: Type) -> Result<Vec<Location>> {
        let locate = |(&slot, (scalar, _)): (&Slot, (Scalar, u64))| Location {
            home: Home::Slot(slot),
            size: scalar.bits().div_ceil(8).into(),
        };
        Ok(slots.iter().zip(self.leaves(ty)?).map(locate).collect())
    }

    /// A stack object's address, in a space that can hold it.
    pub fn allocate(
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
        let slot = match self.space_of(pointer) {
            Some(Space::Private) => self.program.new_slot(address),
            None => self.program.new_slot(Space::Private.window() + address),
            _ => return Err(self.unsupported("a stack object outside private memory")),
        };
        self.function.addresses.push(slot);
        Ok(slot)
    }

    fn copy_if_by_value(&mut self, id: GlobalId, index: usize, is_kernel: bool) -> Result<()> {
        let Some(AttrValue::Type(ty)) = self.module.param_attribute(id, index, "byval") else { return Ok(()) };
        let (param, original) = (&self.body.params[index], Value::param(index));
        let base = self.allocate(param.name, ty, 1, Some(Align::dividing(64)), param.ty)?;
        let (mut from, length) = (self.address(original)?, self.program.constant(self.module.types.size_of(ty)));
        let to = simt::Address { base, ..from };
        if is_kernel {
            (from.target, from.mask) = (simt::Target::Generic, u64::MAX);
        }
        self.emit(Action::Bulk { to, from: Ok(from), length });
        self.locals.insert(original, Slots::from_slice(&[base]));
        Ok(())
    }

    fn bind(&mut self, kernel: GlobalId, index: usize, slots: &[Slot], bytes: &[u8]) -> Result<()> {
        let param = &self.body.params[index];
        let name = param.name.map_or("an argument", |name| &self.module.symbols[name]);
        // OpenCL's `local` parameters get shared memory, for which the launch's buffer gives only the size.
        if let (Some(Space::Shared), Some(&address)) = (self.space_of(param.ty), bytes.first_chunk()) {
            let size = self.memory.contents_from(u64::from_le_bytes(address)).len() as u64;
            self.program.initial[slots[0]] = (self.shared.add(name, size, 1, GAP, param.span)?, 0);
            self.shared.skip(GAP);
            return Ok(());
        } else if self.module.passed_by_value(kernel, index).is_some() {
            self.program.initial[slots[0]] = (self.memory.allocate(name, 1, bytes.to_vec(), Usage::Constant), 0);
            return Ok(());
        }
        for (&slot, (scalar, at)) in slots.iter().zip(self.leaves(param.ty)?) {
            let bits = bytes.iter().skip(at as usize).take(8).rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            self.program.initial[slot] = (arith::truncate(bits, scalar.bits()), 0);
        }
        Ok(())
    }

    pub fn terminator(&mut self, inst: Inst, results: &[Slot]) -> Result<()> {
        let data = &self.body[inst];
        let from = self.body.block_of(inst);
        let mut edges = data.successors().map(|to| self.edge(from, to)).collect::<Result<Vec<_>>>()?.into_iter();
        let action = match data.op {
            Op::Br | Op::CondBr | Op::Switch => {
                let (selector, values) = match data.op {
                    Op::Br => (ZERO, Vec::new()),
                    Op::CondBr => (self.slot(data.operands[0])?, vec![0]),
                    _ => (
                        self.slot(data.operands[0])?,
                        data.cases().filter_map(|case| self.module.as_int(case.0)).collect(),
                    ),
                };
                let (default, mut cases): (_, Vec<_>) = (edges.next(), values.into_iter().zip(edges).collect());
                cases.sort_by_key(|case| case.0);
                Action::Branch { selector, cases, default }
            }
            Op::Ret if self.function.is_kernel => Action::Exit,
            Op::Ret => {
                let value = data.operands.first().map(|&value| self.slots(value)).transpose()?.unwrap_or_default();
                self.copy_all(results, &value);
                Action::Return
            }
            Op::Unreachable => Action::Trap("reaches `unreachable`"),
            op => return Err(self.unsupported(format!("`{}`", op.mnemonic()))),
        };
        self.emit(action);
        Ok(())
    }

    pub fn edge(&mut self, from: Block, to: Block) -> Result<Edge> {
        let mut edge = Edge { copies: Vec::new(), step: to.index() };
        for (phi, value) in self.body.phis(to).filter_map(|phi| Some((phi, self.body[phi].incoming_from(from)?))) {
            edge.copies.extend(self.slots(phi.into())?.into_iter().zip(self.slots(value)?));
        }
        Ok(edge)
    }

    pub fn call(&mut self, data: &InstData, results: &[Slot]) -> Result<()> {
        let (module, arguments, named) =
            (self.module, self.module.arguments(data), self.module.as_global(data.operands[0]));
        if let Some(address) = named.and_then(|id| self.hidden_arguments(id)) {
            let address = self.program.constant(address);
            self.copy_all(results, &[address]);
            return Ok(());
        }
        // HIP's headers define `__assert_fail`, but the line that matters is the call's.
        let service = named.and_then(|id| {
            Service::named(module.name(id)).filter(|it| module[id].is_declaration() || it.0 == Service::AssertFail)
        });
        let mut call =
            Box::new(Call { callee: ZERO, arguments: Vec::new(), results: self.locations(results, data.ty)? });
        for &argument in arguments {
            let (slots, ty) = (self.slots(argument)?, self.type_of(argument));
            let locations = if service.is_some() { self.for_service(&slots, ty)? } else { self.locations(&slots, ty)? };
            call.arguments.extend(locations);
        }
        match (service, named, module.const_kind(data.operands[0])) {
            (Some((service, fewest)), ..) if call.arguments.len() >= fewest => {
                self.emit(Action::Service(service, call))
            }
            (_, Some(id), _) if module[id].body().is_none() => {
                return Err(self.unsupported(format!("calling `{}`", describe_global(module, id))));
            }
            (_, _, Some(ConstKind::InlineAsm(_))) => return Err(self.unsupported("inline assembly")),
            _ if data
                .op
                .call()
                .and_then(|it| module.types.signature(module.calls[it].signature))
                .is_some_and(|it| it.variadic) =>
            {
                return Err(self.unsupported("a call with variable arguments"));
            }
            _ => {
                call.callee = self.slot(data.operands[0])?;
                let direct = named.map(|id| simt::function_position(self.addresses[&id]));
                self.calls
                    .extend(direct.map(|callee| CallEdge { caller: self.functions[self.decoded].index(), callee }));
                self.emit(Action::Call(call));
            }
        }
        Ok(())
    }

    /// Makes pointers generic and floats double.
    fn for_service(&mut self, slots: &[Slot], ty: Type) -> Result<Vec<Location>> {
        let mut locations = self.locations(slots, ty)?;
        for ((location, &slot), (scalar, _)) in locations.iter_mut().zip(slots).zip(self.leaves(ty)?) {
            let operation = match (scalar, self.module.types.address_space(ty)) {
                (Scalar::Float(_), _) => simt::lanewise(move |[bits, ..]| scalar.decode(bits).to_bits()),
                (_, Some(_)) => super::arithmetic::pointer_conversion(self.space_of(ty), None),
                _ => continue,
            };
            *location = Location { home: Home::Slot(self.compute(operation, 64, &[slot])), size: 8 };
        }
        Ok(locations)
    }
}
