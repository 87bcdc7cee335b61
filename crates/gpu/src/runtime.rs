//! Output and failed assertions, which need the host's help.

use crate::{Abilities, rewrite_calls};
use warpglass_ir::*;
use warpglass_opt::Remarks;

/// Whether CUDA's driver supplies this function, with the type that it is declared with.
pub fn is_cuda_service(module: &Module, id: GlobalId) -> bool {
    const PTR: Type = Type::PTR;
    let (result, params): (_, &[Type]) = match module.name(id) {
        "vprintf" => (Type::I32, &[PTR, PTR]),
        "__assertfail" => (Type::VOID, &[PTR, PTR, Type::I32, PTR, Type::I64]),
        "malloc" => (PTR, &[Type::I64]),
        "free" => (Type::VOID, &[PTR]),
        _ => return false,
    };
    let signature = module.types.signature(module[id].value_type).filter(|_| module[id].is_declaration());
    signature.is_some_and(|it| it.result == result && *it.params == *params && !it.variadic)
}

#[derive(Clone, Copy)]
enum Service {
    Print,
    Fail,
}

pub(crate) fn lower(module: &mut Module, body: &mut Body, remarks: &mut Remarks, target: &Abilities) -> Result<bool> {
    let service = |module: &Module, data: &InstData| {
        let id = module.callee(data).filter(|&id| module[id].is_declaration() && matches!(data.op, Op::Call(_)))?;
        match module.name(id) {
            "printf" | "_Z6printfPU3AS2Kcz" if (target.cuda || target.print_buffer) && data.ty == Type::I32 => {
                Some(Service::Print)
            }
            "__assertfail" if target.cuda && is_cuda_service(module, id) => None,
            "__assertfail" | "__assert_fail" | "_Z13__assert_failPKcS0_jS0_" | "abort" if data.ty == Type::VOID => {
                Some(Service::Fail)
            }
            _ => None,
        }
    };
    let wanted = |module: &Module, _: &Body, data: &InstData| service(module, data).is_some();
    rewrite_calls(module, body, wanted, |builder, inst, data| {
        if let Some(Service::Print) = service(builder.module, data) {
            return if target.cuda { print(builder, data) } else { crate::print_buffer::print(builder, data) };
        }
        remarks.applied("trap", data.span, || format!("on {} this is a trap, without a message", target.name));
        builder.intrinsic(Intrinsic::Trap, Type::VOID, &[]);
        builder.body.remove(inst);
        Ok(None)
    })
}

/// `vprintf` takes the arguments as a struct.
fn print(builder: &mut Builder<'_>, call: &InstData) -> Result<Option<Value>> {
    let mut arguments = builder.module.arguments(call).to_vec();
    for argument in &mut arguments {
        *argument = match builder.type_of(*argument) {
            Type::I32 | Type::I64 | Type::F64 | Type::PTR => *argument,
            Type::F32 => builder.cast(CastOp::FpExt, *argument, Type::F64),
            ty if builder.module.types.address_space(ty).is_some() => {
                builder.cast(CastOp::AddrSpaceCast, *argument, Type::PTR)
            }
            ty => {
                let what = format!("printing `{}` in PTX", text::describe_type(builder.module, ty));
                return Err(Diagnostic::unsupported(call.span, what));
            }
        };
    }
    let Some((&format, values)) = arguments.split_first().filter(|it| builder.type_of(*it.0) == Type::PTR) else {
        return Ok(None);
    };
    let mut end = 0u64;
    let mut place = |&value: &Value| {
        let size = u64::from(builder.bits_of(value) / 8);
        end = end.next_multiple_of(size) + size;
        (value, end - size, Align::dividing(size))
    };
    let places: Vec<_> = values.iter().map(&mut place).collect();
    let ty = builder.module.types.intern(TypeData::Array { len: end.max(1), element: Type::I8 });
    let buffer = builder.alloca(ty, Some(Align::dividing(8)), AddressSpace::PRIVATE).into();
    for (value, offset, align) in places {
        let pointer = builder.offset_imm(buffer, offset as i64);
        builder.store(value, pointer, Access::aligned(align));
    }
    let signature = builder.module.types.function(Type::I32, &[Type::PTR; 2]);
    let vprintf = builder.module.declare("vprintf", signature, &[]);
    if !is_cuda_service(builder.module, vprintf) {
        return Err(Diagnostic::unsupported(call.span, "`printf` beside a `vprintf` that is not CUDA's"));
    }
    let buffer = builder.cast(CastOp::AddrSpaceCast, buffer, Type::PTR);
    Ok(Some(builder.call(vprintf, &[format, buffer])))
}
