//! Telling a vectoriser that a loop's iterations do not depend on each other.

use super::canonical::reopen;
use super::emit::*;
use super::*;

#[derive(Clone, Default)]
pub struct Simd {
    pub width: Option<u32>,
    /// How far apart iterations may be that depend on each other. `None` if none do.
    pub safe_width: Option<u32>,
    /// Pointers, each with what it is a multiple of.
    pub aligned: Vec<(Value, u64)>,
    /// If this is false, a copy of the loop runs that is not vectorised.
    pub condition: Option<Value>,
}

pub fn simd(client: &mut impl Client, subject: Loop, clauses: &Simd) {
    if !client.openmp().takes(Step::Simd) {
        return;
    }
    let builder = &mut client.builder();
    builder.position = Position::Before(builder.body.terminator(subject.preheader));
    clauses.aligned.iter().for_each(|&(pointer, bytes)| assume_aligned(builder, pointer, bytes));
    let members = blocks_until(builder.body, subject.header, subject.exit);
    let mark = |builder: &mut Builder<'_>, subject: Loop, name: &str, value: Value| {
        subject.add_property(builder, name, value.as_const().map(MdOperand::Const).as_slice());
    };
    let [no, yes] = [false, true].map(|truth| builder.module.bool(truth));
    if let Some(condition) = clauses.condition {
        let scalar = copy(builder, subject, &members);
        reopen(builder, subject.preheader);
        builder.cond_br(condition, subject.header, scalar.header);
        mark(builder, scalar, "llvm.loop.vectorize.enable", no);
    }
    if clauses.safe_width.is_none() {
        let group = builder.module.metadata.nodes.push(MdNode { distinct: true, ..MdNode::default() });
        for inst in builder.body.snapshot(members).into_iter() {
            if matches!(builder.body[inst].op, Op::Load(_) | Op::Store(_))
                && builder.module.attachment(builder.body[inst].metadata, "llvm.access.group").is_none()
            {
                builder.body[inst].metadata =
                    builder.module.with_attachment(builder.body[inst].metadata, "llvm.access.group", Some(group));
            }
        }
        subject.add_property(builder, "llvm.loop.parallel_accesses", &[MdOperand::Node(group)]);
    }
    mark(builder, subject, "llvm.loop.vectorize.enable", yes);
    if let Some(width) = clauses.width.or(clauses.safe_width) {
        let width = builder.i32(width);
        mark(builder, subject, "llvm.loop.vectorize.width", width);
    }
}

fn assume_aligned(builder: &mut Builder<'_>, pointer: Value, bytes: u64) {
    let (holds, bytes) = (builder.module.bool(true), builder.module.number(Type::I64, bytes));
    let call = builder.intrinsic(Intrinsic::Assume, Type::VOID, &[holds]).as_inst();
    if let Some((call, Op::Call(info))) = call.map(|call| (call, builder.body[call].op)) {
        let info = CallInfo {
            bundles: vec![(builder.module.symbols.intern("align"), 2)],
            ..builder.module.calls[info].clone()
        };
        builder.body[call].op = Op::Call(builder.module.calls.intern(info));
        builder.body[call].operands.extend([pointer, bytes]);
    }
}

/// The copy shares the preheader and the exit. Blocks that are still open stay so.
fn copy(builder: &mut Builder<'_>, subject: Loop, members: &[Block]) -> Loop {
    let (body, mut map) = (&mut *builder.body, FxHashMap::<Value, Value>::default());
    let mut copies = Vec::new();
    for &block in members {
        let twin = body.add_block(body[block].name, body[block].span, Some(subject.exit));
        map.insert(block.into(), twin.into());
        for inst in body.snapshot([block]) {
            body.resolve_operands(inst);
            let new = body.create(body[inst].clone());
            body.place(new, twin, None);
            map.insert(inst.into(), new.into());
            copies.push(new);
        }
    }
    copies.into_iter().for_each(|inst| body[inst].operands.iter_mut().for_each(|it| *it = *map.get(it).unwrap_or(it)));
    let twin = |block: Block| map.get(&block.into()).and_then(|it| it.as_block());
    match (twin(subject.header), twin(subject.latch)) {
        (Some(header), Some(latch)) => Loop { header, latch, ..subject },
        _ => subject,
    }
}
