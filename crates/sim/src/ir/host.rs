//! Decodes host functions. They differ from kernels in their calls and their stack; all else is decoded alike.

use super::arithmetic;
use super::decode::Decoder;
use super::values::element_size;
use crate::engine::ones;
use crate::host::code::{self, Allocation, Cell, Code, Step};
use crate::simt::{Action, Address, Output, Piece, Program, Slot, Target, Transfer, ZERO};
use crate::{Memory, Shape};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use warpglass_gpu::source_name;
use warpglass_ir::*;

pub struct HostDecoder<'a> {
    decoder: Decoder<'a>,
    pub code: Code,
    names: FxHashMap<Value, String>,
    /// The variable that each value is stored in.
    destinations: FxHashMap<Value, Value>,
    /// What the tables of `llvm.load.relative` point to. Objects lie too far apart for offsets, so they hold positions here.
    pub relatives: Vec<u64>,
}

impl<'a> HostDecoder<'a> {
    /// `addresses` has every global that host code can use, so `unused` stays empty.
    pub fn new(module: &'a Module, addresses: FxHashMap<GlobalId, u64>, unused: (&'a mut Memory, &'a Body)) -> Self {
        let shape = Shape { grid: [1; 3], block: [1; 3], dynamic_shared_bytes: 0 };
        let mut decoder = Decoder::new(module, unused, shape, Program::new(1, false));
        (decoder.addresses, decoder.is_host) = (addresses, true);
        let (code, names, destinations, relatives) = Default::default();
        HostDecoder { decoder, code, names, destinations, relatives }
    }

    pub fn initial_bytes(&mut self, id: GlobalId) -> Result<Vec<u8>> {
        let module = self.decoder.module;
        self.decoder.span = module[id].span;
        module.initial_bytes_with(id, &mut |constant, bytes| {
            let (mut scalars, target) = (Vec::new(), relative_target(module, constant));
            self.decoder.evaluate(target.unwrap_or(constant), &mut scalars)?;
            if let (Some(_), [Some(address)]) = (target, &mut scalars[..]) {
                self.relatives.push(std::mem::replace(address, self.relatives.len() as u64));
            }
            let all = scalars.into_iter().flat_map(|bits| bits.unwrap_or(0).to_le_bytes());
            bytes.iter_mut().zip(all).for_each(|(byte, value)| *byte = value);
            Ok(())
        })
    }

    pub fn function(&mut self, id: GlobalId, body: &'a Body) -> code::Function {
        let (module, entry) = (self.decoder.module, self.code.steps.len());
        let decoder = &mut self.decoder;
        (decoder.body, decoder.span, decoder.program) = (body, module[id].span, Program::new(1, false));
        (decoder.locals, decoder.undefined) = Default::default();
        self.names = text::describe_locals(module, body).into_iter().collect();
        let stores = body.all_insts().map(|inst| &body[inst]).filter(|data| matches!(data.op, Op::Store(_)));
        self.destinations = stores.map(|data| (data.operands[0], data.operands[1])).collect();
        let mut parameters = Vec::new();
        self.attempt(|it| (0..body.params.len()).try_for_each(|index| it.parameter(id, index, &mut parameters)));
        let mut starts = SecondaryMap::<Block, usize>::new();
        for &block in Cfg::new(body).order() {
            starts[block] = self.code.steps.len();
            for inst in body.insts(block).filter(|&inst| body[inst].op != Op::Phi && !body[inst].op.is_debug()) {
                self.decoder.span = body[inst].span;
                self.attempt(|it| it.instruction(inst));
            }
        }
        // Until now an edge has held its block's index.
        for step in &mut self.code.steps[entry..] {
            if let Step::Common(Action::Branch { cases, default, .. }) = step {
                let edges = cases.iter_mut().map(|case| &mut case.1).chain(default);
                edges.for_each(|edge| edge.step = starts[Block::new(edge.step)]);
            }
        }
        let cell = |&(bits, undefined): &(u64, u64)| Cell { bits, undefined, origin: 0 };
        code::Function {
            entry,
            initial: self.decoder.program.initial.iter().map(cell).collect(),
            parameters,
            is_variadic: module.types.signature(module[id].value_type).is_some_and(|it| it.variadic),
            thread_locals: Vec::new(),
        }
    }

    fn attempt(&mut self, decode: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = decode(self) {
            self.decoder.program.steps.clear();
            self.emit(Step::Refuse(error));
        }
        self.take_common_steps();
    }

    fn take_common_steps(&mut self) {
        for step in self.decoder.program.steps.drain(..) {
            self.code.steps.push(Step::Common(step.action));
            self.code.spans.push(step.span);
        }
    }

    fn emit(&mut self, step: Step) {
        self.take_common_steps();
        self.code.steps.push(step);
        self.code.spans.push(self.decoder.span);
    }

    /// Of a local or a global, as the source would have it.
    fn name(&self, value: Value) -> Option<Rc<str>> {
        let module = self.decoder.module;
        let name =
            module.as_global(value).map(|id| source_name(module.name(id))).or(self.names.get(&value).map(|name| {
                name.strip_prefix('%').filter(|it| !it.starts_with(|it: char| it.is_ascii_digit())).unwrap_or(name)
            }));
        name.map(|name| name.trim_end_matches(".addr").into())
    }

    fn allocate(&mut self, value: Value, result: Slot, ty: Type, count: Slot) {
        let (types, name) = (&self.decoder.module.types, self.name(value).unwrap_or_default());
        let (size, element_size) = (types.size_of(ty), element_size(types, ty));
        self.emit(Step::Allocate(Box::new(Allocation { result, name, count, size, element_size })));
    }

    fn parameter(&mut self, id: GlobalId, index: usize, parameters: &mut Vec<Slot>) -> Result<()> {
        let (module, value) = (self.decoder.module, Value::param(index));
        parameters.extend(self.decoder.slots(value)?);
        if let Some(AttrValue::Type(ty)) = module.param_attribute(id, index, "byval") {
            let (from, program) = (self.decoder.address(value)?, &mut self.decoder.program);
            let (base, one, length) =
                (program.new_slot(0), program.constant(1), program.constant(module.types.size_of(ty)));
            self.allocate(value, base, ty, one);
            self.decoder.emit(Action::Bulk { to: Address { base, ..from }, from: Ok(from), length });
            self.decoder.locals.insert(value, [base][..].into());
        }
        Ok(())
    }

    fn instruction(&mut self, inst: Inst) -> Result<()> {
        let (module, body) = (self.decoder.module, self.decoder.body);
        let data = &body[inst];
        match (data.op, module.intrinsic(data)) {
            // As on x86-64, which does not fuse unless it is asked to.
            (_, Some(Intrinsic::FMulAdd)) => {
                let decoder = &mut self.decoder;
                let (scalar, outputs) = (decoder.scalar(inst.into())?, decoder.slots(inst.into())?);
                let [a, b, c] = [1, 2, 3].map(|at| decoder.slots(data.operands[at]));
                for (op, inputs) in [(BinaryOp::FMul, [a?, b?]), (BinaryOp::FAdd, [outputs.clone(), c?])] {
                    decoder.each_lane(&|| arithmetic::binary(op, scalar), scalar.bits(), &outputs, &inputs);
                }
            }
            (_, Some(it)) if it.is_convergent() || it.base_name().starts_with("gpu.") && !is_arithmetic(it) => {
                let message = format!("host code calls `{}`, which only a kernel can", it.base_name());
                return Err(Diagnostic::error("device-only", data.span, message));
            }
            (Op::Call(call), None) => self.call(inst, call)?,
            // Nothing can throw.
            (Op::Invoke(call), _) => {
                self.call(inst, call)?;
                let edges = data.successors().take(1).map(|to| self.decoder.edge(body.block_of(inst), to));
                edges.collect::<Result<Vec<_>>>()?.into_iter().for_each(|edge| self.decoder.emit(Action::jump(edge)));
            }
            (Op::Alloca { allocated, .. }, _) => {
                let count = data.operands.first().map(|&count| self.decoder.slot(count)).transpose()?;
                let (count, result) =
                    (count.unwrap_or(self.decoder.program.constant(1)), self.decoder.slot(inst.into())?);
                self.allocate(inst.into(), result, allocated, count);
            }
            (Op::VaArg, _) => self.next_argument(inst)?,
            (Op::Ret, _) => {
                let value = data.operands.first().map(|&value| self.decoder.slots(value)).transpose()?;
                self.emit(Step::Return(value.unwrap_or_default()));
            }
            (op, _) if op.is_terminator() => self.decoder.terminator(inst, &[])?,
            _ => self.decoder.instruction(inst)?,
        }
        Ok(())
    }

    fn call(&mut self, inst: Inst, call: CallId) -> Result<()> {
        let (module, decoder) = (self.decoder.module, &mut self.decoder);
        let (data, info) = (&decoder.body[inst], &module.calls[call]);
        if let Some(ConstKind::InlineAsm(assembly)) = module.const_kind(data.operands[0]) {
            let is_empty = module.symbols[assembly.text].trim().is_empty() && data.ty == Type::VOID;
            return if is_empty { Ok(()) } else { Err(decoder.unsupported("inline assembly")) };
        }
        let declared = module.types.signature(info.signature).map_or(0, |it| it.params.len());
        let (mut arguments, mut by_value, mut fixed) = (Vec::new(), Vec::new(), 0);
        for (index, &argument) in module.arguments(data).iter().enumerate() {
            let copied = module.attribute(info.attributes.param(index), "byval");
            if let Some(AttrValue::Type(ty)) = copied.filter(|_| index >= declared) {
                by_value.push((arguments.len(), module.types.size_of(ty)));
            }
            arguments.extend(decoder.slots(argument)?);
            fixed = if index < declared { arguments.len() } else { fixed };
        }
        let masks = decoder.leaves(data.ty)?.into_iter().map(|leaf| ones(leaf.0.bits()));
        let results = decoder.slots(inst.into())?.into_iter().zip(masks).collect();
        let callee = decoder.slot(data.operands[0])?;
        let is_variable = |&place: &Value| {
            place.as_const().is_some()
                || decoder.body.definition(place).is_some_and(|it| matches!(it.op, Op::Alloca { .. }))
        };
        let place = self.destinations.get(&inst.into()).copied().filter(is_variable);
        let own = data.name.map(|name| &module.symbols[name]).filter(|name| !name.starts_with("call"));
        let destination = place.and_then(|place| self.name(place)).or(own.map(Rc::from));
        self.emit(Step::Call(Box::new(code::Call { callee, arguments, fixed, by_value, results, destination })));
        Ok(())
    }

    /// All variable arguments lie in the overflow area of x86-64's `va_list`, whose address is at its byte 8.
    fn next_argument(&mut self, inst: Inst) -> Result<()> {
        let decoder = &mut self.decoder;
        let (list, result) = (decoder.slot(decoder.body[inst].operands[0])?, decoder.slot(inst.into())?);
        let (next, bits) = (decoder.program.new_slot(0), decoder.scalar(inst.into())?.bits());
        let transfer = |base: Slot, offset: u64, slot: Slot, bits: u32| {
            let (address, size) = (Address { target: Target::Generic, base, offset, mask: u64::MAX }, bits.div_ceil(8));
            let piece =
                Piece { value: Output { slot, mask: ones(bits) }, offset: 0, size: size.into(), is_signed: false };
            Box::new(Transfer { address, size: size.into(), align: 1, atomic: None, pieces: vec![piece] })
        };
        decoder.emit(Action::Load(transfer(list, 8, next, 64)));
        decoder.emit(Action::Load(transfer(next, 0, result, bits)));
        decoder.compute_into(next, arithmetic::index(64, 0, 8), 64, &[next, ZERO]);
        decoder.emit(Action::Store(transfer(list, 8, next, 64)));
        Ok(())
    }
}

fn is_arithmetic(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::Math(_) | Intrinsic::MulHigh)
}

/// The `target` of `trunc (sub (ptrtoint target, ptrtoint table))`.
fn relative_target(module: &Module, constant: Const) -> Option<Const> {
    let path = [Op::Cast(CastOp::Trunc), Op::Binary(BinaryOp::Sub), Op::Cast(CastOp::PtrToInt)];
    path.into_iter().try_fold(constant, |constant, op| match &module.constants[constant].kind {
        ConstKind::Expr(expr) if expr.op == op => Some(expr.operands[0]),
        _ => None,
    })
}
