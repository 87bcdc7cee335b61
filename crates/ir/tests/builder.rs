//! The builder, and the verifier's rules that only a faulty pass could break.

use warpglass_ir::*;

/// A function with one block, which adds its parameter to itself and returns that.
fn doubling() -> (Module, GlobalId) {
    let module =
        text::parse("define i32 @f(i32 %x) {\n  %sum = add i32 %x, %x\n  ret i32 %sum\n}", text::Strictness::LikeLlvm)
            .unwrap()
            .module;
    let id = module.find_global("f").unwrap();
    (module, id)
}

/// The rules that are broken after `edit`, which gets a builder before the `ret`, and the `add`.
fn broken_rules(edit: impl FnOnce(&mut Builder<'_>, Inst)) -> Vec<&'static str> {
    let (mut module, id) = doubling();
    module.edit_body(id, |module, body| {
        let (sum, end) = (body.first_non_phi(body.entry()), body.terminator(body.entry()));
        edit(&mut Builder::before(module, body, end), sum);
    });
    verify(&module).into_iter().map(|fault| fault.rule).collect()
}

#[test]
fn a_replacement_keeps_the_name_and_the_origin() {
    let (mut module, id) = doubling();
    let span = module.edit_body(id, |module, body| {
        let sum = body.first_non_phi(body.entry());
        let mut builder = Builder::before(module, body, sum);
        let shifted = builder.binary_imm(BinaryOp::Shl, Value::param(0), 1);
        builder.replace(sum, shifted);
        builder.span
    });
    let listing = text::print(&module);
    assert_eq!(listing.text, "define i32 @f(i32 %x) {\n  %sum = shl i32 %x, 1\n  ret i32 %sum\n}\n");
    assert_eq!((listing.origins[1], verify(&module)), (span, vec![]));
}

#[test]
fn a_removed_instruction_may_not_be_used() {
    assert_eq!(broken_rules(|builder, sum| builder.body.remove(sum)), ["operand-present"]);
}

#[test]
fn a_terminator_comes_last_and_only_last() {
    assert_eq!(broken_rules(|builder, _| _ = builder.inst(Op::Unreachable, Type::VOID, &[])), ["terminator-position"]);
    assert_eq!(broken_rules(|builder, _| _ = builder.new_block("empty")), ["block-terminator"]);
}

#[test]
fn operands_must_agree_with_the_result() {
    assert_eq!(
        broken_rules(|builder, sum| _ = builder.inst(Op::Binary(BinaryOp::Add), Type::I64, &[sum.into(); 2])),
        ["binop-types"]
    );
}

#[test]
fn a_use_may_not_be_moved_before_its_definition() {
    let hoist = |builder: &mut Builder<'_>, sum: Inst| {
        builder.position = Position::Before(sum);
        builder.negate(sum.into());
    };
    assert_eq!(broken_rules(hoist), ["dominance"]);
}

#[test]
fn a_dropped_global_may_not_be_used() {
    let use_dropped = |builder: &mut Builder<'_>, _| {
        let signature = builder.module.types.function(Type::VOID, &[]);
        let dropped = builder.module.declare("dropped", signature, &[]);
        let address = builder.module.address_of(dropped);
        builder.inst(Op::Freeze, Type::PTR, &[address]);
        builder.module.retain_globals(|id| id != dropped);
    };
    assert_eq!(broken_rules(use_dropped), ["cross-module-ref"]);
}

#[test]
fn only_an_atomic_access_has_a_scope() {
    let load = |builder: &mut Builder<'_>, _| {
        let access = Access { scope: Some(builder.module.symbols.intern("agent")), ..Access::default() };
        let pointer = builder.module.zero(Type::PTR);
        builder.inst(Op::Load(access), Type::I32, &[pointer]);
    };
    assert_eq!(broken_rules(load), ["syncscope-atomic-only"]);
}
