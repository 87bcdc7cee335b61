//! The host's side of a region: check, allocate, copy in, launch, copy out, release.
//!
//! Host memory changes only in the copies at the end, so after any error before them the original loops can still run.

use super::buffers::{Buffer, is_overwritten};
use super::code::{Code, Input, identifier};
use super::kernel::write_kernel;
use super::runtime::{Runtime, TO_DEVICE, TO_HOST};
use super::statement::passed_as;
use crate::mapping::Mapping;
use crate::model::{ArrayId, Home, Outcome};
use crate::plan::Plan;
use crate::schedule::{Kernel, Step, kernels};
use crate::storage::Storage;
use crate::{Options, remarks};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use warpglass_ir::*;
use warpglass_opt::Remark;

/// Blocks along one axis. A reduction has fewer, since each ends with an atomic operation.
const MOST_BLOCKS: i64 = 65535;
const MOST_REDUCING_BLOCKS: i64 = 64;

pub struct Host<'a> {
    pub code: Code<'a>,
    plan: &'a Plan<'a>,
    options: &'a Options,
    function: GlobalId,
    pub original: Block,
    /// What the check has yet to branch on.
    pub conditions: Vec<Value>,
    pub invariants: FxHashMap<Value, Value>,
    pub buffers: BTreeMap<ArrayId, Buffer>,
    pointers: BTreeMap<ArrayId, Value>,
    /// A slot with all the error codes so far.
    status: Value,
    remarks: Vec<Remark>,
}

pub struct Emitted {
    pub body: Body,
    pub remarks: Vec<Remark>,
}

/// A copy of the function with the region offloaded, or `None` if its numbers are too large. The kernels are added to the
/// module in either case.
pub fn emit(module: &mut Module, function: GlobalId, plan: &Plan<'_>, options: &Options) -> Result<Option<Emitted>> {
    let (scop, mut body) = (&plan.scop, plan.scop.body.clone());
    let original =
        body.split_block(body.terminator(scop.region.start), Some(module.symbols.intern("offload.fallback")));
    let mut code = Code::new(Builder::at_end(module, &mut body, scop.region.start, scop.span()), scop, Type::I64);
    let (status, (conditions, invariants, buffers, pointers, remarks)) =
        (code.slot(Type::I32, "status"), Default::default());
    let mut host =
        Host { code, plan, options, function, original, conditions, invariants, buffers, pointers, status, remarks };
    host.require("offload.check");
    let loaded = host.hoist_invariants();
    let limit_tests = host.define_parameters();
    host.require("offload.assumptions");
    host.check_assumptions();
    if options.least_work > 0 {
        host.check_work(options.least_work);
    }
    for array in (0..scop.arrays.len()).filter(|&array| plan.storage[array] == Storage::Device) {
        let buffer = host.measure(array);
        host.buffers.insert(array, buffer);
    }
    host.require("offload.overlap");
    host.check_memory(&loaded);
    host.require("offload.context");
    host.run()?;
    // A power of two is easier to read.
    let Some(limit) = (host.code.limit as i64).checked_ilog2().map(|bits| 1i64 << bits) else { return Ok(None) };
    for (test, limit) in limit_tests.into_iter().flat_map(|(low, high)| [(low, -limit), (high, limit)]) {
        let limit = host.code.number(limit);
        test.as_inst().into_iter().for_each(|test| host.code.builder.body[test].operands[1] = limit);
    }
    let remarks = host.remarks;
    Ok(Some(Emitted { body, remarks }))
}

impl Host<'_> {
    fn call(&mut self, function: Runtime, arguments: &[Value]) {
        let (code, so_far) = (function.call(&mut self.code.builder, arguments), self.code.load(Type::I32, self.status));
        let all = self.code.builder.or(so_far, code);
        self.code.store(all, self.status);
    }

    fn is_well(&mut self) -> Value {
        let status = self.code.load(Type::I32, self.status);
        self.code.builder.icmp_imm(IntPredicate::Eq, status, 0)
    }

    fn run(&mut self) -> Result<()> {
        let (scop, null) = (self.code.scop, self.code.builder.module.zero(Type::PTR));
        // Freeing nothing is how a program asks for its context.
        let status = Runtime::Free.call(&mut self.code.builder, &[null]);
        self.code.store(status, self.status);
        for (array, length) in Vec::from_iter(self.buffers.iter().map(|(&array, buffer)| (array, buffer.length))) {
            let (name, zero) = (&scop.arrays[array].name, self.code.number(0));
            let (slot, bytes) = (self.code.slot(Type::PTR, &format!("{name}.slot")), self.bytes(array, [zero, length]));
            self.code.store(null, slot);
            self.call(Runtime::Malloc, &[slot, bytes]);
            let pointer = self.code.load(Type::PTR, slot);
            self.pointers.insert(array, self.code.named(pointer, &format!("{name}.device")));
        }
        let is_allocated = self.is_well();
        let allocated = self.code.begin_if(is_allocated);
        let (mut copied_in, mut copied_out) = (Vec::new(), Vec::new());
        for (array, touched) in Vec::from_iter(self.buffers.iter().map(|(&array, buffer)| (array, buffer.touched))) {
            if let Home::Memory(base) = scop.arrays[array].home
                && !is_overwritten(scop, array)
            {
                self.copy(array, base, touched, TO_DEVICE);
                copied_in.push(array);
            }
        }
        self.write_steps(&self.plan.steps)?;
        self.code.builder.span = scop.span();
        self.call(Runtime::DeviceSynchronize, &[]);
        self.code.end(allocated);

        let (has_run, mut slots) = (self.is_well(), FxHashMap::default());
        let finished = self.code.begin_if(has_run);
        for (array, touched, written) in
            Vec::from_iter(self.buffers.iter().map(|(&array, it)| (array, it.touched, it.written)))
        {
            match (&scop.arrays[array].home, written) {
                (&Home::Memory(base), Some(written)) => self.copy(array, base, written, TO_HOST),
                (&Home::Variable(ty), _) if scop.is_result(array) => {
                    let slot = self.code.slot(ty, &scop.arrays[array].name);
                    slots.insert(array, slot);
                    self.copy_at(array, slot, touched, TO_HOST);
                }
                _ => continue,
            }
            copied_out.push(array);
        }
        self.code.end(finished);
        for &pointer in self.pointers.values() {
            Runtime::Free.call(&mut self.code.builder, &[pointer]);
        }
        self.conditions.push(has_run);
        self.require("offload.done");
        self.rejoin(&slots);
        self.remarks.push(remarks::on_region(self.plan, &copied_in, &copied_out));
        Ok(())
    }

    fn copy(&mut self, array: ArrayId, base: Value, range: [Value; 2], kind: u32) {
        let start = self.addresses(array, base, range)[0];
        self.copy_at(array, start, range, kind);
    }

    fn copy_at(&mut self, array: ArrayId, host: Value, range: [Value; 2], kind: u32) {
        let (skipped, bytes) = (self.bytes(array, [self.buffers[&array].origin, range[0]]), self.bytes(array, range));
        let is_needed = self.code.builder.icmp_imm(IntPredicate::Ne, bytes, 0);
        let needed = self.code.begin_if(is_needed);
        let device = self.code.builder.offset(self.pointers[&array], skipped);
        let ((to, from), kind) =
            (if kind == TO_DEVICE { (device, host) } else { (host, device) }, self.code.builder.i32(kind));
        self.call(Runtime::Memcpy, &[to, from, bytes, kind]);
        self.code.end(needed);
    }

    /// Branches to the region's end, where phis take the results of either way.
    fn rejoin(&mut self, slots: &FxHashMap<ArrayId, Value>) {
        let (scop, here) = (self.code.scop, self.code.builder.block());
        let (region, flow) = (&scop.region, scop.body.flow());
        for &(inst, outcome) in &scop.results {
            let ty = scop.body[inst].ty;
            let value = match outcome {
                Outcome::Invariant(value) => self.invariant(value),
                Outcome::Variable(array) => self.code.load(ty, slots[&array]),
            };
            let (builder, mut phi) = (&mut self.code.builder, inst);
            if scop.body.block_of(inst) != region.end {
                let later = scop.body.snapshot(scop.body.blocks().filter(|&block| !region.contains(block)));
                phi = builder.phi(region.end, ty);
                flow.cfg
                    .predecessors(region.end)
                    .iter()
                    .for_each(|&from| builder.body[phi].add_incoming(inst.into(), from));
                for user in later {
                    for index in
                        (0..scop.body[user].operands.len()).filter(|&at| scop.body[user].operands[at] == inst.into())
                    {
                        if !region.contains(scop.body.place_of_use(user, index)) {
                            builder.body[user].operands[index] = phi.into();
                        }
                    }
                }
            }
            builder.body[phi].add_incoming(value, here);
        }
        self.code.builder.br(region.end);
    }

    fn write_steps(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps {
            let statements =
                Vec::from_iter(kernels(std::slice::from_ref(step)).iter().flat_map(|it| it.statements.clone()));
            let first = &self.code.scop.statements[statements[0]];
            let guard = self
                .code
                .begin_common(&statements, &self.code.scop.space.project(&first.guard.domain, &self.code.known).0);
            match step {
                Step::Loop { counter, body } => {
                    let range = self.code.range(&statements, *counter);
                    let open = self.code.begin_counting(*counter, range);
                    self.write_steps(body)?;
                    self.code.end(open);
                }
                Step::Launch(kernel) => self.launch(kernel)?,
            }
            self.code.end(guard);
        }
        Ok(())
    }

    fn launch(&mut self, kernel: &Kernel) -> Result<()> {
        let (scop, module) = (self.code.scop, &*self.code.builder.module);
        let stem = identifier(&module.name(self.function).replace('.', "_"));
        let name = (0..)
            .map(|number| format!("{stem}_kernel{number}"))
            .find(|it| module.find_global(it).is_none())
            .unwrap_or_default();
        let own = scop.loops.iter().find(|it| kernel.band.first() == Some(&it.counter));
        self.code.builder.span = own.map_or(scop.statements[kernel.statements[0]].write.span, |it| it.span);
        let mapping = Mapping::new(scop, &self.plan.storage, kernel, self.options);
        let written = write_kernel(&mut self.code, &mapping, &self.plan.dependences.reductions, &name)?;
        self.code.limit = self.code.limit.min(written.limit);
        self.remarks.extend(remarks::on_kernel(&mapping, &name, self.code.builder.span));

        let (one, mut has_work) = (self.code.number(1), Vec::new());
        let (mut grid, mut block) = ([one; 3], [one; 3]);
        for (axis, dimension) in mapping.dimensions.iter().enumerate() {
            let range = self.code.range(&kernel.statements, dimension.counter);
            let (most, builder) = (
                self.code.number(if mapping.total.is_some() { MOST_REDUCING_BLOCKS } else { MOST_BLOCKS }),
                &mut self.code.builder,
            );
            has_work.push(builder.icmp(IntPredicate::Sle, range.low, range.high));
            let apart = builder.sub(range.high, range.low);
            let whole = builder.binary_imm(BinaryOp::UDiv, apart, dimension.tile as u64);
            let tiles = builder.add(whole, one);
            (grid[axis], block[axis]) =
                (self.code.extreme(Intrinsic::UMin, tiles, most), self.code.number(dimension.threads));
        }
        let has_work = self.code.all(has_work);
        let open = self.code.begin_if(has_work);
        let ty = self
            .code
            .builder
            .module
            .types
            .intern(TypeData::Array { len: written.inputs.len() as u64, element: Type::PTR });
        let arguments = self.code.slot(ty, "arguments");
        for (&input, offset) in written.inputs.iter().zip((0..).step_by(8)) {
            let value = self.argument(input);
            let (slot, entry) = (
                self.code.slot(self.code.builder.type_of(value), "argument"),
                self.code.builder.offset_imm(arguments, offset),
            );
            self.code.store(value, slot);
            self.code.store(slot, entry);
        }
        let builder = &mut self.code.builder;
        let [(grid, grid_z), (block, block_z)] = [grid, block].map(|[x, y, z]| {
            let upper = builder.binary_imm(BinaryOp::Shl, y, 32);
            (builder.or(x, upper), builder.resize(z, Type::I32, false))
        });
        let (callee, nothing, stream) =
            (builder.module.address_of(written.id), builder.like(one, 0), builder.module.zero(Type::PTR));
        self.call(Runtime::LaunchKernel, &[callee, grid, grid_z, block, block_z, arguments, nothing, stream]);
        self.code.end(open);
        Ok(())
    }

    fn argument(&mut self, input: Input) -> Value {
        let count = match input {
            Input::Buffer(array) => return self.pointers[&array],
            Input::Invariant(value) => {
                let (value, builder) = (self.invariant(value), &mut self.code.builder);
                let ty = builder.type_of(value);
                return if ty == passed_as(ty) { value } else { builder.resize(value, passed_as(ty), false) };
            }
            Input::Var(var) => self.code.wrapping(&var.into()),
            Input::Origin(array) => self.buffers[&array].origin,
            Input::Length(array) => self.buffers[&array].length,
            Input::Size(array, dimension) => self.buffers[&array].sizes[dimension - 1],
        };
        self.code.builder.resize(count, Type::I32, true)
    }
}
