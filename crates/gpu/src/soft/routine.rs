//! Long operations as functions of the module, each written once.

use crate::Abilities;
use crate::formula::{Code, Term, write};
use warpglass_ir::*;

/// Calls the function that computes `formula`, from and to 64-bit integers. They travel as pairs of words.
pub(super) fn call<'a, const N: usize>(
    name: &str,
    target: &Abilities,
    arguments: [Term<'a>; N],
    formula: impl for<'b> FnOnce([Term<'b>; N]) -> Term<'b>,
) -> Term<'a> {
    let code = arguments[0].code;
    let words: Vec<_> = arguments.into_iter().flat_map(split).collect();
    let [low, high] = code.with(|builder| {
        let mut name = format!("warpglass.{name}");
        let is_ours = |module: &Module, id| module.string_attribute(id, MARK).is_some();
        while builder.module.find_global(&name).is_some_and(|id| !is_ours(builder.module, id)) {
            name.push('_');
        }
        let known = builder.module.find_global(&name);
        let callee = known.unwrap_or_else(|| define(builder.module, &name, builder.span, target, formula));
        let pair = builder.call(callee, &words);
        [0, 1].map(|index| builder.extract_value(pair, index))
    });
    join(code, low, high)
}

const MARK: &str = "warpglass-routine";

fn split(value: Term<'_>) -> [Value; 2] {
    [value, value >> 32].map(|half| half.resize(Type::I32).value)
}

fn join<'a>(code: &'a Code<'a>, low: Value, high: Value) -> Term<'a> {
    code.term(low).resize(Type::I64) | code.term(high).resize(Type::I64) << 32
}

fn define<const N: usize>(
    module: &mut Module,
    name: &str,
    span: Span,
    target: &Abilities,
    formula: impl for<'b> FnOnce([Term<'b>; N]) -> Term<'b>,
) -> GlobalId {
    let mut body = Body::default();
    for name in ["a", "b", "c"].into_iter().take(N).flat_map(|name| [format!("{name}.low"), format!("{name}.high")]) {
        body.params.push(Param { ty: Type::I32, name: Some(module.symbols.intern(&name)), span });
    }
    let (entry, pair) = (body.add_block(None, span, None), module.types.tuple(&[Type::I32; 2]));
    let exit = Builder::at_end(module, &mut body, entry, span).inst(Op::Ret, Type::VOID, &[]);
    let mut builder = Builder::before(module, &mut body, exit);
    let halves = write(&mut builder, |code| {
        split(formula(std::array::from_fn(|index| join(code, Value::param(2 * index), Value::param(2 * index + 1)))))
    });
    let result = builder.aggregate(pair, &halves);
    body[exit].operands.push(result);
    let signature = module.types.function(pair, &vec![Type::I32; 2 * N]);
    let inlining = if target.routines { "noinline" } else { "alwaysinline" };
    let id = module.declare(name, signature, &[inlining, "nounwind", "readnone", "willreturn"]);
    let mark = AttrValue::String(Some(module.symbols.intern("1")));
    module.edit_function_attributes(id, |module, old| module.edit_attributes(old, &[], &[(MARK, mark)]));
    (module[id].linkage, module[id].span) = (Linkage::Internal, span);
    module.return_body(id, body);
    id
}
