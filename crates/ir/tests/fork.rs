//! A module that was forked and joined is the one that would have come of doing the work in order.

use warpglass_ir::*;

const FUNCTIONS: u32 = 4;

fn empty_functions() -> Module {
    let function = |number| format!("define void @f{number}(ptr %p) {{\nentry:\n  ret void\n}}\n");
    text::parse(&(0..FUNCTIONS).map(function).collect::<String>(), text::Strictness::LikeLlvm).unwrap().module
}

/// Adds something to every table. What that is depends on `kind`, so two forks give the same ids to different things.
fn add_entries(builder: &mut Builder<'_>, kind: u32) {
    let (module, pointer) = (&mut *builder.module, Value::param(0));
    let (integer, name) = (module.types.int(20 + kind), module.symbols.intern(&format!("name{kind}")));
    let array = module.types.intern(TypeData::Array { len: 8, element: integer });
    let (record, lane) = (module.types.tuple(&[array; 8]), module.number(integer, kind.into()));
    let contents = module.constant(array, ConstKind::Aggregate([lane.as_const().unwrap(); 8].into()));
    let variable = GlobalKind::Variable(Variable { initializer: Some(contents), ..Variable::default() });
    let table = module.own_variable("table", Global::new(None, array, variable));
    let operands = [module.address_of(table), module.number(Type::I64, 1)].map(|it| it.as_const().unwrap()).into();
    let expression = ConstExpr { op: Op::Gep { source: integer }, flags: Flags::empty(), operands, in_range: None };
    let element = module.constant(Type::PTR, ConstKind::Expr(expression.into()));
    let signature = module.types.function(Type::VOID, &[array, integer]);
    let callee = module.declare(&format!("callee{kind}"), signature, &[["cold", "hot", "nofree"][kind as usize]]);
    let values = [MdOperand::String(name), MdOperand::Const(contents)];
    let metadata = module.with_loop_property(Attachments::NONE, "llvm.loop.note", &values);

    let slot = builder.alloca(record, None, AddressSpace::GENERIC);
    builder.body[slot].name = Some(name);
    let whole = builder.load(record, slot.into(), Access::default());
    let member = builder.extract_value(whole, kind);
    let loaded = builder.load(integer, element.into(), Access::default());
    let smaller = builder.intrinsic(Intrinsic::UMin, integer, &[loaded, lane]);
    builder.call(callee, &[member, smaller]);
    builder.store(contents.into(), pointer, Access::default());
    let fence = Access { ordering: Some(Ordering::SeqCst), scope: Some(name), ..Access::default() };
    let fence = builder.inst(Op::Fence(fence), Type::VOID, &[]);
    builder.body[fence].metadata = metadata;
    let entry = builder.body.entry();
    builder.body[entry].name = Some(builder.module.symbols.intern(&format!("block{kind}")));
}

fn fill(module: &mut Module, id: GlobalId, kinds: &[u32]) {
    module.edit_body(id, |module, body| {
        let mut builder = Builder::before(module, body, body.terminator(body.entry()));
        kinds.iter().for_each(|&kind| add_entries(&mut builder, kind));
    });
}

#[test]
fn every_table_is_renumbered() {
    let kinds: [&[u32]; FUNCTIONS as usize] = [&[0], &[1, 0], &[], &[2, 1]];
    let (mut in_order, mut joined) = (empty_functions(), empty_functions());
    let functions = in_order.definitions();
    functions.iter().zip(kinds).for_each(|(&id, kinds)| fill(&mut in_order, id, kinds));

    let mut forks: Vec<_> = functions[1..].iter().map(|&id| joined.fork(vec![id])).collect();
    let modules = std::iter::once(&mut joined).chain(forks.iter_mut().map(|fork| &mut fork.module));
    modules.zip(&functions).zip(kinds).for_each(|((module, &id), kinds)| fill(module, id, kinds));
    forks.into_iter().for_each(|fork| joined.join(fork));

    assert_eq!(verify(&joined).iter().find(|fault| fault.severity == Severity::Error), None);
    assert_eq!(text::print(&joined).text, text::print(&in_order).text);
    assert!(joined.find_global("table__").is_some() && joined.find_global("table___").is_none());
}
