//! Moving a region into a function of its own, and handing it the values that it uses.

use super::emit::*;
use super::*;

pub(super) struct Region {
    pub function: GlobalId,
    pub outlined: GlobalId,
    /// The block that jumps to `entry`.
    pub before: Block,
    pub entry: Block,
    pub exit: Block,
    /// The fork, or for a task the load of its storage's address.
    pub call: Inst,
    pub handover: Handover,
}

pub(super) enum Handover {
    /// The fork's last argument is an alloca, which becomes a struct.
    Struct,
    /// On the device each value is an argument. Workers of a generic kernel get theirs through the wrapper.
    Slots { wrapper: Option<GlobalId> },
    /// The runtime allocates the struct, in the call `descriptor`.
    Task { descriptor: Value, copied: Vec<Value> },
}

/// The values that the instructions use and do not define, in the order of first use.
pub(super) fn captures(body: &mut Body, insts: &[Inst]) -> Vec<Value> {
    let mut seen: FxHashSet<Value> = insts.iter().map(|&inst| inst.into()).collect();
    insts.iter().for_each(|&inst| body.resolve_operands(inst));
    let used = insts.iter().flat_map(|&inst| &body[inst].operands).copied();
    used.filter(|&value| matches!(value.kind(), ValueKind::Inst(_) | ValueKind::Param(_)) && seen.insert(value))
        .collect()
}

/// One value that the region gets.
struct Capture {
    value: Value,
    name: Option<Symbol>,
    /// Of the value, or if it is copied of what it points to.
    ty: Type,
    copy: Option<Op>,
}

/// Says whether the region is still there, since it may have been unreachable.
pub(super) fn outline(module: &mut Module, region: &Region) -> bool {
    if !module[region.function].body().is_some_and(|body| body.contains_block(region.entry)) {
        return false;
    }
    let mut parent = module.take_body(region.function);
    let members = blocks_until(&parent, region.entry, region.exit);
    let insts = parent.snapshot(members.iter().copied());
    let captured = captures(&mut parent, &insts);
    let describe = |value: Value| {
        let is_copied = matches!(&region.handover, Handover::Task { copied, .. } if copied.contains(&value));
        let (name, ty) = match value.kind() {
            ValueKind::Param(index) => (parent.params[index].name, parent.params[index].ty),
            _ => (parent.definition(value).and_then(|it| it.name), module.type_of(&parent, value)),
        };
        match parent.definition(value).map(|it| it.op) {
            Some(op @ Op::Alloca { allocated, .. }) if is_copied => {
                Capture { value, name, ty: allocated, copy: Some(op) }
            }
            _ => Capture { value, name, ty, copy: None },
        }
    };
    let captured: Vec<_> = captured.into_iter().map(describe).collect();
    let record = module.types.tuple(&captured.iter().map(|it| it.ty).collect::<Vec<_>>());
    let (result, mut params) = match region.handover {
        Handover::Task { .. } => (Type::I32, vec![("gtid", Type::I32), ("task", Type::PTR)]),
        _ => (Type::VOID, vec![("gtid", Type::PTR), ("bound_tid", Type::PTR)]),
    };
    match region.handover {
        Handover::Struct if !captured.is_empty() => params.push(("captures", Type::PTR)),
        Handover::Slots { .. } => params.extend(captured.iter().map(|_| ("captured", Type::PTR))),
        _ => {}
    }
    define(module, region.outlined, result, &params, |builder| {
        let received = receive(builder, &region.handover, &captured, record);
        move_blocks(builder, &parent, region, &members, captured.iter().map(|it| it.value).zip(received).collect());
    });
    inherit_attributes(module, region);
    members.into_iter().for_each(|block| parent.remove_block(block));
    let mut builder = Builder::before(module, &mut parent, region.call);
    send(&mut builder, region, &captured, record);
    canonical::reopen(&mut builder, region.before);
    match builder.body.contains_block(region.exit) {
        true => builder.br(region.exit),
        false => builder.inst(Op::Unreachable, Type::VOID, &[]),
    };
    module.return_body(region.function, parent);
    true
}

fn inherit_attributes(module: &mut Module, region: &Region) {
    let kept = ["convergent", "nounwind", "llvm.assume"]
        .into_iter()
        .filter_map(|key| Some((key, module.function_attribute(region.function, key)?)));
    let kept: Vec<_> = kept.collect();
    let function = module.edit_attributes(AttrSet::EMPTY, &[], &kept);
    let unaliased = module.edit_attributes(AttrSet::EMPTY, &[], &[("noalias", AttrValue::Flag)]);
    let params = if matches!(region.handover, Handover::Task { .. }) { Vec::new() } else { vec![unaliased; 2] };
    module[region.outlined]
        .function_mut()
        .into_iter()
        .for_each(|it| it.attributes = AttrList { function, result: AttrSet::EMPTY, params: params.clone() });
}

fn field(builder: &mut Builder<'_>, storage: Value, record: Type, index: usize) -> (Value, Align) {
    let indices = [builder.i32(0), builder.i32(index as u32)];
    let align = Align::dividing(8).at_offset(builder.module.types.member_offset(record, index as u64));
    (builder.value(Op::Gep { source: record }, Type::PTR, &[storage, indices[0], indices[1]]), align)
}

fn copy(builder: &mut Builder<'_>, to: Value, from: Value, ty: Type) {
    let size = builder.module.number(Type::I64, builder.module.types.size_of(ty));
    builder.copy_bytes(to, from, size, None);
}

fn receive(builder: &mut Builder<'_>, handover: &Handover, captured: &[Capture], record: Type) -> Vec<Value> {
    let storage = match handover {
        Handover::Task { .. } if !captured.is_empty() => builder.load(Type::PTR, Value::param(1), Access::default()),
        _ => Value::param(2),
    };
    let one = |(index, capture): (usize, &Capture)| {
        let value = match (handover, capture.copy) {
            (Handover::Slots { .. }, _) if capture.ty == Type::PTR => {
                builder.body.params[2 + index].name = capture.name;
                Value::param(2 + index)
            }
            (Handover::Slots { .. }, _) => {
                let bits = builder.module.types.int(builder.module.types.scalar_bits(capture.ty).unwrap_or(64));
                let bits = builder.cast(CastOp::PtrToInt, Value::param(2 + index), bits);
                builder.reinterpret(bits, capture.ty)
            }
            (_, Some(alloca)) => {
                let (own, (source, _)) =
                    (builder.value(alloca, Type::PTR, &[]), field(builder, storage, record, index));
                copy(builder, own, source, capture.ty);
                own
            }
            (_, None) => {
                let (source, align) = field(builder, storage, record, index);
                builder.load(capture.ty, source, Access::aligned(align))
            }
        };
        value.as_inst().into_iter().for_each(|inst| builder.body[inst].name = capture.name);
        value
    };
    captured.iter().enumerate().map(one).collect()
}

/// Leaves the builder in the block that takes the place of the exit.
fn move_blocks(
    builder: &mut Builder<'_>,
    parent: &Body,
    region: &Region,
    members: &[Block],
    mut map: FxHashMap<Value, Value>,
) {
    let (entry, mut moved) = (builder.block(), Vec::new());
    for &block in members {
        let twin = if block == region.entry {
            entry
        } else {
            builder.body.add_block(parent[block].name, parent[block].span, None)
        };
        map.insert(block.into(), twin.into());
        for inst in parent.insts(block) {
            let new = builder.body.create(parent[inst].clone());
            builder.body.place(new, twin, None);
            map.insert(inst.into(), new.into());
            moved.push(new);
        }
    }
    let exit = block_before(builder, "region", "return", None);
    map.insert(region.exit.into(), exit.into());
    moved
        .into_iter()
        .for_each(|inst| builder.body[inst].operands.iter_mut().for_each(|it| *it = *map.get(it).unwrap_or(it)));
    builder.position = Position::End(exit);
}

fn resize_alloca(body: &mut Body, slot: Value, ty: Type) {
    if let Some(Op::Alloca { allocated, .. }) = slot.as_inst().map(|slot| &mut body[slot].op) {
        *allocated = ty;
    }
}

/// The builder is before the region's call.
fn send(builder: &mut Builder<'_>, region: &Region, captured: &[Capture], record: Type) {
    let (call, last) = (region.call, builder.body[region.call].operands.len() - 1);
    let storage = match region.handover {
        Handover::Slots { wrapper } => return send_slots(builder, region, captured, wrapper),
        Handover::Struct if captured.is_empty() => return send_nothing(builder, call),
        Handover::Struct => {
            let storage = builder.body[call].operands[last];
            resize_alloca(builder.body, storage, record);
            storage
        }
        Handover::Task { descriptor, .. } => {
            let size = builder.module.number(Type::I64, builder.module.types.size_of(record));
            descriptor.as_inst().into_iter().for_each(|allocation| builder.body[allocation].operands[5] = size);
            builder.position = builder.body.next_inst(call).map_or(builder.position, Position::Before);
            call.into()
        }
    };
    for (index, capture) in captured.iter().enumerate() {
        let (address, align) = field(builder, storage, record, index);
        match capture.copy {
            Some(_) => copy(builder, address, capture.value, capture.ty),
            None => builder.store(capture.value, address, Access::aligned(align)),
        }
    }
}

fn send_nothing(builder: &mut Builder<'_>, call: Inst) {
    let (zero, null, data) = (builder.i32(0), builder.module.zero(Type::PTR), &mut builder.body[call]);
    let (storage, Op::Call(info)) = (data.operands.pop(), data.op) else { return };
    data.operands[2] = zero;
    if builder.module.types.signature(builder.module.calls[info].signature).is_some_and(|it| it.variadic) {
        let shorter = CallInfo { argument_count: 3, ..builder.module.calls[info].clone() };
        data.op = Op::Call(builder.module.calls.intern(shorter));
    } else {
        data.operands.push(null);
    }
    storage.and_then(Value::as_inst).into_iter().for_each(|storage| builder.body.remove(storage));
}

fn send_slots(builder: &mut Builder<'_>, region: &Region, captured: &[Capture], wrapper: Option<GlobalId>) {
    let (storage, len) = (builder.body[region.call].operands[8], captured.len() as u64);
    let array = builder.module.types.intern(TypeData::Array { len: len.max(1), element: Type::PTR });
    resize_alloca(builder.body, storage, array);
    builder.body[region.call].operands[9] = builder.module.number(Type::I64, len);
    for (capture, index) in captured.iter().zip(0..) {
        let (entry, mut value) = (builder.offset_imm(storage, 8 * index), capture.value);
        if capture.ty != Type::PTR {
            let bits = builder.module.types.int(builder.bits_of(value));
            value = builder.reinterpret(value, bits);
            value = builder.resize(value, Type::I64, false);
        }
        builder.store(value, entry, Access::default());
    }
    let Some(wrapper) = wrapper else { return };
    define(builder.module, wrapper, Type::VOID, &[("level", Type::I16), ("tid", Type::I32)], |builder| {
        let [thread, bound, place] =
            [Type::I32, Type::I32, Type::PTR].map(|ty| Value::from(builder.alloca(ty, None, AddressSpace::GENERIC)));
        let zero = builder.i32(0);
        [(Value::param(1), thread), (zero, bound)]
            .into_iter()
            .for_each(|(value, slot)| builder.store(value, slot, Access::default()));
        runtime(builder, "get_shared_variables", Type::VOID, &[place]);
        let slots = builder.load(Type::PTR, place, Access::default());
        let values: Vec<_> = (0..captured.len()).map(|index| list_entry(builder, slots, index, Type::PTR)).collect();
        builder.call(region.outlined, &[&[thread, bound], &values[..]].concat());
    });
    let function = builder.module.edit_attributes(AttrSet::EMPTY, &[], &[("convergent", AttrValue::Flag)]);
    builder.module[wrapper].function_mut().into_iter().for_each(|it| it.attributes.function = function);
}

/// Our blocks that only one jump leads to were there to be rewired, and now only get in a reader's way.
pub(super) fn join_blocks(module: &mut Module, body: &mut Body) {
    let mut entries = SecondaryMap::<Block, u32>::new();
    body.blocks().flat_map(|block| body.successors(block)).for_each(|target| entries[target] += 1);
    for block in body.blocks().collect::<Vec<_>>() {
        while body.contains_block(block) {
            let jump = body.terminator(block);
            let is_ours = |&next: &Block| body[next].name.is_some_and(|name| module.symbols[name].starts_with("omp."));
            let is_sole = |&next: &Block| {
                body[jump].op == Op::Br && next != block && entries[next] == 1 && body.phis(next).next().is_none()
            };
            let Some(next) = body.successors(block).next().filter(is_ours).filter(is_sole) else { break };
            body.remove(jump);
            body.snapshot([next]).into_iter().for_each(|inst| body.place(inst, block, None));
            body.remove_block(next);
            body.inherit_edges(block, next);
        }
    }
}
