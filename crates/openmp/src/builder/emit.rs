//! What every construct needs: runtime calls, blocks, and arithmetic that folds.

use super::*;

/// The flags of an `ident`, which tell the runtime and tools what a call is for.
pub(super) const PLAIN: u32 = 0x02;

/// The `ident` and the thread's number, which most runtime calls start with.
#[derive(Clone, Copy)]
pub(super) struct Site(pub Value, pub Value);

/// Lends out a builder, and moves the client to where that ends.
pub(super) fn build<T>(client: &mut impl Client, make: impl FnOnce(&mut Builder<'_>) -> T) -> T {
    let mut builder = client.builder();
    let (made, block) = (make(&mut builder), builder.block());
    client.move_to(block);
    made
}

pub(super) fn note_function(client: &mut impl Client) {
    let function = client.function();
    client.openmp().functions.push(function);
}

pub(super) fn ident(client: &mut impl Client, flags: u32) -> Value {
    note_function(client);
    let known = client.openmp().idents.get(&flags).copied();
    let module = client.builder().module;
    let id = known.unwrap_or_else(|| {
        const PLACE: &[u8] = b";unknown;unknown;0;0;;\0";
        let text = module.find_global("omp.place").unwrap_or_else(|| {
            let ty = module.types.intern(TypeData::Array { len: PLACE.len() as u64, element: Type::I8 });
            let text = module.constant(ty, ConstKind::Bytes(PLACE.into()));
            private_constant(module, "omp.place", text)
        });
        let numbers = [0, flags | PLAIN, 0, PLACE.len() as u32 - 1].map(|it| module.number(Type::I32, it.into()));
        let members = [&numbers[..], &[module.address_of(text)]].concat();
        let contents = constant_struct(module, &members);
        private_constant(module, "omp.ident", contents)
    });
    let address = module.address_of(id);
    client.openmp().idents.insert(flags, id);
    address
}

pub(super) fn site(client: &mut impl Client, flags: u32) -> Site {
    let ident = ident(client, flags);
    let thread = runtime(&mut client.builder(), "global_thread_num", Type::I32, &[ident]);
    Site(ident, named(&mut client.builder(), "gtid", thread))
}

impl Site {
    pub fn call(self, builder: &mut Builder<'_>, name: &str, result: Type, rest: &[Value]) -> Value {
        runtime(builder, name, result, &[&[self.0, self.1], rest].concat())
    }
}

/// `name` is without its `__kmpc_`.
pub(super) fn runtime(builder: &mut Builder<'_>, name: &str, result: Type, arguments: &[Value]) -> Value {
    external(builder, &format!("__kmpc_{name}"), result, arguments)
}

pub(super) fn external(builder: &mut Builder<'_>, name: &str, result: Type, arguments: &[Value]) -> Value {
    let params: Vec<_> = arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    let signature = builder.module.types.function(result, &params);
    call_as(builder, name, signature, arguments)
}

/// The call has this type even if the module declares the function with another.
pub(super) fn call_as(builder: &mut Builder<'_>, name: &str, signature: Type, arguments: &[Value]) -> Value {
    let callee = builder.module.declare(
        name,
        signature,
        if name.starts_with("llvm.") { &[] } else { &["convergent", "nounwind"] },
    );
    let declared = std::mem::replace(&mut builder.module[callee].value_type, signature);
    let call = builder.call(callee, arguments);
    builder.module[callee].value_type = declared;
    call
}

pub(super) fn named(builder: &mut Builder<'_>, name: &str, value: Value) -> Value {
    if let Some(inst) = value.as_inst().filter(|&inst| builder.body[inst].name.is_none()) {
        builder.body[inst].name = Some(builder.module.symbols.intern(name));
    }
    value
}

pub(super) fn fold(builder: &mut Builder<'_>, op: Op, ty: Type, operands: &[Value]) -> Value {
    let data = InstData::new(op, ty, operands, builder.span);
    let known = |position: usize| operands.get(position).and_then(|&it| builder.module.as_int(it));
    match (op, known(0), known(1)) {
        (Op::Binary(BinaryOp::Add | BinaryOp::Sub), _, Some(0))
        | (Op::Binary(BinaryOp::Mul | BinaryOp::UDiv), _, Some(1)) => operands[0],
        (Op::Select, Some(truth), _) => operands[2 - truth as usize],
        _ => match warpglass_analysis::evaluate(builder.module, builder.body, &data, |it| builder.module.as_bits(it)) {
            Some(bits) => builder.module.number(ty, bits),
            None => builder.insert(data).into(),
        },
    }
}

pub(super) fn binary(builder: &mut Builder<'_>, op: BinaryOp, left: Value, right: Value) -> Value {
    fold(builder, Op::Binary(op), builder.type_of(left), &[left, right])
}

pub(super) fn binary_imm(builder: &mut Builder<'_>, op: BinaryOp, left: Value, right: u64) -> Value {
    let right = builder.like(left, right);
    binary(builder, op, left, right)
}

pub(super) fn compare(builder: &mut Builder<'_>, predicate: IntPredicate, left: Value, right: Value) -> Value {
    fold(builder, Op::ICmp(predicate), Type::I1, &[left, right])
}

pub(super) fn select(builder: &mut Builder<'_>, condition: Value, if_true: Value, if_false: Value) -> Value {
    fold(builder, Op::Select, builder.type_of(if_true), &[condition, if_true, if_false])
}

/// Takes the integer as unsigned.
pub(super) fn resize(builder: &mut Builder<'_>, value: Value, to: Type) -> Value {
    match builder.module.as_int(value) {
        Some(bits) => builder.module.number(to, bits),
        None => builder.resize(value, to, false),
    }
}

pub(super) fn slot(client: &mut impl Client, name: &str, allocated: Type) -> Value {
    let block = *client.slots();
    let mut builder = client.builder();
    builder.position = Position::Before(builder.body.terminator(block));
    let align = Some(Align::dividing(builder.module.types.align_of(allocated).max(8)));
    let slot = builder.value(Op::Alloca { allocated, align, inalloca: false, swifterror: false }, Type::PTR, &[]);
    named(&mut builder, name, slot)
}

/// A slot that holds these values, each in eight bytes. They may be none.
pub(super) fn list(client: &mut impl Client, name: &str, element: Type, values: &[Value]) -> Value {
    let ty = client.builder().module.types.intern(TypeData::Array { len: values.len().max(1) as u64, element });
    let list = slot(client, name, ty);
    let mut builder = client.builder();
    for (&value, index) in values.iter().zip(0..) {
        let entry = builder.offset_imm(list, 8 * index);
        builder.store(value, entry, Access::default());
    }
    list
}

pub(super) fn list_entry(builder: &mut Builder<'_>, list: Value, index: usize, ty: Type) -> Value {
    let entry = builder.offset_imm(list, 8 * index as i64);
    builder.load(ty, entry, Access::default())
}

/// New blocks after the current one, in this order.
pub(super) fn blocks<const N: usize>(builder: &mut Builder<'_>, stem: &str, names: [&str; N]) -> [Block; N] {
    let before = builder.body.next_block(builder.block());
    names.map(|name| block_before(builder, stem, name, before))
}

pub(super) fn block_before(builder: &mut Builder<'_>, stem: &str, name: &str, before: Option<Block>) -> Block {
    builder.body.add_block(Some(builder.module.symbols.intern(&format!("omp.{stem}.{name}"))), builder.span, before)
}

pub(super) fn go_to(builder: &mut Builder<'_>, block: Block) {
    builder.br(block);
    builder.position = Position::End(block);
}

/// Runs a callback, which may leave the client with another span, and gives back the one before.
pub(super) fn call_back<C: Client, T>(client: &mut C, callback: impl FnOnce(&mut C) -> Result<T>) -> Result<T> {
    let span = client.builder().span;
    let outcome = callback(client);
    client.set_span(span);
    outcome
}

pub(super) fn only_if<C: Client>(
    client: &mut C,
    stem: &str,
    condition: Value,
    body: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let [then, end] = blocks(&mut client.builder(), stem, ["body", "end"]);
    client.builder().cond_br(condition, then, end);
    client.move_to(then);
    call_back(client, body)?;
    build(client, |builder| go_to(builder, end));
    Ok(())
}

/// Runs `body` for the address of each of `count` elements in each of the arrays.
pub fn for_each<const N: usize>(
    builder: &mut Builder<'_>,
    element: Type,
    count: Value,
    arrays: [Value; N],
    body: impl FnOnce(&mut Builder<'_>, [Value; N]),
) {
    if builder.module.as_int(count) == Some(1) {
        return body(builder, arrays);
    }
    let (each, index) = canonical::open(builder, "each", count);
    let addresses = arrays.map(|array| builder.value(Op::Gep { source: element }, Type::PTR, &[array, index]));
    body(builder, addresses);
    each.close(builder);
}

pub(super) fn constant_struct(module: &mut Module, members: &[Value]) -> Const {
    let members: Box<[Const]> = members.iter().filter_map(|member| member.as_const()).collect();
    let ty = module.types.tuple(&members.iter().map(|&member| module.constants[member].ty).collect::<Vec<_>>());
    module.constant(ty, ConstKind::Aggregate(members))
}

pub(super) fn variable(module: &mut Module, name: &str, contents: Const, linkage: Linkage, constant: bool) -> GlobalId {
    let kind = GlobalKind::Variable(Variable { initializer: Some(contents), constant, ..Variable::default() });
    let global = Global::new(Some(module.free_name(name)), module.constants[contents].ty, kind);
    module.add_global(Global { linkage, align: Some(Align::dividing(8)), ..global })
}

pub(super) fn private_constant(module: &mut Module, name: &str, contents: Const) -> GlobalId {
    variable(module, name, contents, Linkage::Private, true)
}

/// The zeroed variable with this name, which all modules share.
pub(super) fn common(module: &mut Module, name: &str, ty: Type) -> Value {
    let id = module.find_global(name).unwrap_or_else(|| {
        let zero = module.constant(ty, ConstKind::Zero);
        variable(module, name, zero, Linkage::Common, false)
    });
    module.address_of(id)
}

pub(super) fn lock(module: &mut Module, name: &str) -> Value {
    let ty = module.types.intern(TypeData::Array { len: 8, element: Type::I32 });
    common(module, &format!(".gomp_critical_user_{name}.var"), ty)
}

/// A function without a body yet, named after `parent`.
pub(super) fn new_function(builder: &mut Builder<'_>, parent: GlobalId, suffix: &str) -> GlobalId {
    let module = &mut *builder.module;
    let (name, signature) = (format!("{}.omp_{suffix}", module.name(parent)), module.types.function(Type::VOID, &[]));
    let global = Global::new(Some(module.free_name(&name)), signature, GlobalKind::Function(Box::default()));
    module.add_global(Global { span: builder.span, ..global })
}

pub(super) fn define(
    module: &mut Module,
    id: GlobalId,
    result: Type,
    params: &[(&str, Type)],
    make: impl FnOnce(&mut Builder<'_>),
) {
    let (mut body, span) = (Body::default(), module[id].span);
    body.params =
        params.iter().map(|&(name, ty)| Param { ty, name: Some(module.symbols.intern(name)), span }).collect();
    let entry = body.add_block(Some(module.symbols.intern("entry")), span, None);
    let mut builder = Builder::at_end(module, &mut body, entry, span);
    make(&mut builder);
    let zero = (result != Type::VOID).then(|| builder.module.zero(result));
    builder.inst(Op::Ret, Type::VOID, zero.as_slice());
    module[id].value_type = module.types.function(result, &params.iter().map(|param| param.1).collect::<Vec<_>>());
    module[id].linkage = Linkage::Internal;
    module.return_body(id, body);
}

/// The blocks that `first` leads to, short of `end`, in the order of the function.
pub(super) fn blocks_until(body: &Body, first: Block, end: Block) -> Vec<Block> {
    let (mut seen, mut work) = (FxHashSet::from_iter([first]), vec![first]);
    while let Some(block) = work.pop() {
        let targets = body.last_inst(block).into_iter().flat_map(|last| body[last].successors());
        work.extend(targets.filter(|&target| target != end && body.contains_block(target) && seen.insert(target)));
    }
    let later = std::iter::successors(Some(first), |&block| body.next_block(block));
    later
        .chain(body.blocks().take_while(|&block| block != first))
        .filter(|block| seen.contains(block))
        .take(seen.len())
        .collect()
}
