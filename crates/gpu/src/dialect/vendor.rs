//! What the vendors' intrinsics and library functions mean.

use warpglass_ir::*;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// Takes the same arguments.
    Same(Intrinsic),
    /// Takes the axis as its argument, and may give 64 bits.
    GridByAxis(GridQuery),
    /// Takes the barrier's number.
    NumberedBarrier,
    Abs,
    Fence(Option<&'static str>),
    /// A load through the read-only cache.
    Load,
}

fn grid_query(name: &str) -> Option<Intrinsic> {
    let (query, letter) = name.rsplit_once('.')?;
    let query = match query {
        "llvm.nvvm.read.ptx.sreg.tid" | "llvm.amdgcn.workitem.id" => GridQuery::ThreadId,
        "llvm.nvvm.read.ptx.sreg.ctaid" | "llvm.amdgcn.workgroup.id" => GridQuery::BlockId,
        "llvm.nvvm.read.ptx.sreg.ntid" => GridQuery::BlockDim,
        "llvm.nvvm.read.ptx.sreg.nctaid" => GridQuery::GridDim,
        _ => return None,
    };
    Some(Intrinsic::Grid(query, Axis::ALL.into_iter().find(|axis| axis.letter() == letter)?))
}

/// Library functions whose results are exact, and so the same as an LLVM intrinsic's.
fn exact_function(name: &str) -> Option<Intrinsic> {
    let from_libdevice = name.strip_prefix("__nv_").map(|name| name.strip_suffix('f').unwrap_or(name));
    Some(match from_libdevice.or_else(|| Some(name.strip_prefix("__ocml_")?.rsplit_once('_')?.0))? {
        "fabs" => Intrinsic::FAbs,
        "copysign" => Intrinsic::CopySign,
        "sqrt" => Intrinsic::Sqrt,
        "fma" => Intrinsic::Fma,
        "fmin" => Intrinsic::MinNum,
        "fmax" => Intrinsic::MaxNum,
        "floor" => Intrinsic::Floor,
        "ceil" => Intrinsic::Ceil,
        "trunc" => Intrinsic::FTrunc,
        "rint" | "nearbyint" => Intrinsic::RoundEven,
        "min" | "llmin" => Intrinsic::SMin,
        "max" | "llmax" => Intrinsic::SMax,
        "umin" | "ullmin" => Intrinsic::UMin,
        "umax" | "ullmax" => Intrinsic::UMax,
        "popc" => Intrinsic::CtPop,
        "brev" => Intrinsic::BitReverse,
        "umulhi" => Intrinsic::MulHigh,
        _ => return None,
    })
}

/// `None` for what we do not know, and for a declaration whose type does not fit its name.
pub(super) fn meaning(module: &Module, id: GlobalId) -> Option<Meaning> {
    let (name, types) = (module.name(id), &module.types);
    let signature = types.signature(module[id].value_type).filter(|_| module[id].is_declaration())?;
    let meaning = match name {
        "llvm.nvvm.barrier0" | "llvm.amdgcn.s.barrier" => Meaning::Same(Intrinsic::Barrier),
        "llvm.nvvm.barrier.cta.sync.aligned.all" | "llvm.nvvm.barrier.cta.sync.all" | "llvm.nvvm.bar.sync" => {
            Meaning::NumberedBarrier
        }
        "llvm.nvvm.mulhi.ui" => Meaning::Same(Intrinsic::MulHigh),
        "llvm.nvvm.membar.cta" => Meaning::Fence(Some("block")),
        "llvm.nvvm.membar.gl" => Meaning::Fence(Some("device")),
        "llvm.nvvm.membar.sys" => Meaning::Fence(None),
        "__ockl_get_local_id" => Meaning::GridByAxis(GridQuery::ThreadId),
        "__ockl_get_group_id" => Meaning::GridByAxis(GridQuery::BlockId),
        "__ockl_get_local_size" => Meaning::GridByAxis(GridQuery::BlockDim),
        "__ockl_get_num_groups" => Meaning::GridByAxis(GridQuery::GridDim),
        "__nv_abs" | "__nv_llabs" => Meaning::Abs,
        _ if name.starts_with("llvm.nvvm.ldg.global.") => Meaning::Load,
        _ => Meaning::Same(grid_query(name).or_else(|| exact_function(name))?),
    };
    let (result, params) = (signature.result, &signature.params[..]);
    let fits = match meaning {
        Meaning::Same(intrinsic) => intrinsic.accepts(types, signature),
        Meaning::GridByAxis(_) => params == [Type::I32] && matches!(result, Type::I32 | Type::I64),
        Meaning::NumberedBarrier => params == [Type::I32] && result == Type::VOID,
        Meaning::Abs => params == [result] && types.int_bits(result).is_some(),
        Meaning::Fence(_) => params.is_empty() && result == Type::VOID,
        Meaning::Load => {
            matches!(*params, [pointer, _] if types.address_space(pointer).is_some()) && types.layout(result).is_some()
        }
    };
    fits.then_some(meaning)
}

impl Meaning {
    /// Builds the neutral form of `call`, and gives its value. Without one, the call is removed here or left alone.
    pub(super) fn build(self, builder: &mut Builder<'_>, call: Inst, data: &InstData) -> Option<Value> {
        let arguments = builder.module.arguments(data);
        let value = match self {
            Meaning::Same(intrinsic) => builder.intrinsic(intrinsic, data.ty, arguments),
            Meaning::GridByAxis(query) => {
                let axis = *Axis::ALL.get(builder.module.as_int(arguments[0])? as usize)?;
                let value = builder.intrinsic(Intrinsic::Grid(query, axis), Type::I32, &[]);
                builder.resize(value, data.ty, false)
            }
            Meaning::NumberedBarrier => {
                builder.module.as_int(arguments[0]).filter(|&number| number == 0)?;
                builder.intrinsic(Intrinsic::Barrier, Type::VOID, &[])
            }
            Meaning::Abs => {
                let is_poison = builder.module.bool(false);
                builder.intrinsic(Intrinsic::Abs, data.ty, &[arguments[0], is_poison])
            }
            Meaning::Fence(scope) => {
                let scope = scope.map(|scope| builder.module.symbols.intern(scope));
                builder.value(
                    Op::Fence(Access { ordering: Some(Ordering::SeqCst), scope, ..Access::default() }),
                    Type::VOID,
                    &[],
                )
            }
            Meaning::Load => {
                let align = builder.module.as_int(arguments[1]).filter(|&bytes| bytes > 0).map(Align::dividing);
                builder.load(data.ty, arguments[0], Access { align, ..Access::default() })
            }
        };
        if data.ty == Type::VOID {
            builder.body.remove(call);
        }
        (data.ty != Type::VOID).then_some(value)
    }
}
