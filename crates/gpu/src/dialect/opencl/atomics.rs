//! OpenCL 1's atomics are relaxed. OpenCL 2's are as their last arguments say, or else sequentially consistent.

use crate::dialect::call::Call;
use crate::dialect::warps::update_named;
use crate::formula::Term;
use warpglass_ir::*;

/// An order or a scope that is not constant counts as the strongest.
fn ordering(order: Option<&Term<'_>>) -> Ordering {
    match order.and_then(|order| order.as_constant()) {
        Some(0) => Ordering::Monotonic,
        Some(2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    }
}

fn scope(scope: Option<&Term<'_>>) -> &'static str {
    if let Some(0 | 1 | 4) = scope.and_then(|scope| scope.as_constant()) { "block" } else { "device" }
}

/// `operation` lacks its `atomic_`.
pub(super) fn atomic<'a>(operation: &str, is_signed: bool, call: &Call<'a>) -> Option<Term<'a>> {
    let (code, operation) = (call.code, operation.trim_end_matches("_explicit"));
    if operation == "work_item_fence" {
        let [_, order, reach] = call.take("v=www")?;
        return match ordering(Some(&order)) {
            Ordering::Monotonic => call.ignore(),
            ordering => Some(code.fence(ordering, scope(Some(&reach)))),
        };
    }
    let (form, is_old) = match operation {
        "load" => ("t=p", false),
        "store" | "init" => ("v=pt", false),
        "flag_clear" => ("v=p", false),
        "flag_test_and_set" => ("b=p", false),
        "compare_exchange_strong" | "compare_exchange_weak" => ("b=ppt", false),
        "inc" | "dec" => ("i=p", true),
        "cmpxchg" => ("i=pii", true),
        _ => ("t=pt", !operation.starts_with("fetch_") && operation != "exchange"),
    };
    let (inputs, options) = call.arguments.split_at_checked(form.len() - 2)?;
    let [pointer] = call.take(&format!("{form}{}", "w".repeat(options.len())))?;
    let value = *inputs.last().filter(|_| !call.gives_vector() && inputs.iter().all(|it| it.lane_count().is_none()))?;
    let orders = if form == "b=ppt" { 2 } else { 1 };
    let order = if is_old { Ordering::Monotonic } else { ordering(options.first()) };
    let (access, plain) = (code.atomic_access(order, scope(options.get(orders))), Access::default());
    // A load or a store cannot have every ordering.
    let one_way = |ty: Type, forbidden: Ordering| {
        let ordering = Some(if order == forbidden || order == Ordering::AcqRel { Ordering::SeqCst } else { order });
        Access { ordering, align: Some(Align::dividing(code.bytes_of(ty))), ..access }
    };
    match operation {
        "init" => pointer.store(value, plain),
        "store" => pointer.store(value, one_way(value.ty(), Ordering::Acquire)),
        "flag_clear" => pointer.store(call.word(0), one_way(Type::I32, Ordering::Acquire)),
        "load" => return Some(pointer.read(call.ty, one_way(call.ty, Ordering::Release))),
        "flag_test_and_set" => return Some(pointer.update(RmwOp::Xchg, call.word(1), access).ne(0)),
        "inc" => return Some(pointer.update(RmwOp::Add, code.constant(call.ty, 1), access)),
        "dec" => return Some(pointer.update(RmwOp::Sub, code.constant(call.ty, 1), access)),
        "cmpxchg" => return Some(pointer.compare_exchange(inputs[1], value, access)),
        _ if form == "b=ppt" => {
            let (new, expected) = (value.to_integer(), inputs[1].read(value.to_integer().ty(), plain));
            let found = pointer.compare_exchange(expected, new, access);
            code.when(found.ne(expected), || inputs[1].store(found, plain));
            return Some(found.eq(expected));
        }
        _ => {
            let op = match (operation.trim_start_matches("fetch_"), code.is_float_type(call.ty)) {
                ("xchg" | "exchange", _) => RmwOp::Xchg,
                (name @ ("add" | "sub" | "min" | "max"), true) => format!("f{name}").parse().ok()?,
                (_, true) => return None,
                ("sub", _) => RmwOp::Sub,
                (name, _) => update_named(name, is_signed)?,
            };
            return Some(pointer.update(op, value, access));
        }
    }
    call.ignore()
}
