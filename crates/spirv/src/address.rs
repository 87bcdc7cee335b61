//! Made-up addresses, for pointers that become integers or go to memory.
//!
//! The low word of an address is `(array << 20) + bytes`, which is enough for the small arrays that 32-bit pointers
//! reach. The high word is `array`, less one if the low word is negative, so that a pointer may go before its array.

use rustc_hash::FxHashMap;
use warpglass_gpu::{halves, is_narrow, join_halves};
use warpglass_ir::BinaryOp::{Add, LShr, Shl};
use warpglass_ir::*;

const ARRAY_SHIFT: u64 = 20;
/// With more, the low word would turn negative inside a buffer of 1 GiB.
pub const ARRAYS: usize = 1023;

/// Arrays are numbered from 1, since 0 is null's.
#[derive(Clone, Default)]
pub struct Numbers(FxHashMap<Value, u32>);

impl Numbers {
    pub fn of(&mut self, root: Value) -> u32 {
        let next = self.0.len() as u32 + 1;
        *self.0.entry(root).or_insert(next)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// The address, as an `i64`, of a pointer of type `ty`.
pub fn encode(builder: &mut Builder<'_>, [array, bytes]: [Value; 2], ty: Type) -> Value {
    let start = builder.binary_imm(Shl, array, ARRAY_SHIFT);
    let low = builder.add(start, bytes);
    if is_narrow(builder.module, ty) {
        return builder.resize(low, Type::I64, false);
    }
    let borrow = builder.binary_imm(LShr, low, 31);
    let high = builder.sub(array, borrow);
    join_halves(builder, low, high)
}

/// The inverse of [`encode`]. A number that is no array's address survives the round trip too.
pub fn decode(builder: &mut Builder<'_>, address: Value, ty: Type) -> [Value; 2] {
    let wide = builder.resize(address, Type::I64, false);
    let [low, high] = halves(builder, wide);
    let array = if is_narrow(builder.module, ty) {
        let rounded = builder.binary_imm(Add, low, 1 << (ARRAY_SHIFT - 1));
        builder.binary_imm(LShr, rounded, ARRAY_SHIFT)
    } else {
        let borrow = builder.binary_imm(LShr, low, 31);
        builder.add(high, borrow)
    };
    let start = builder.binary_imm(Shl, array, ARRAY_SHIFT);
    [array, builder.sub(low, start)]
}

/// Puts made-up addresses into the variables that start with pointers to others, and gives each such pair.
pub fn link_variables(module: &mut Module, numbers: &mut Numbers) -> Vec<[Value; 2]> {
    let variables: Vec<_> = module.globals().iter().copied().filter(|&id| module[id].variable().is_some()).collect();
    let mut links = Vec::new();
    for holder in variables {
        let initializer = module[holder].variable().and_then(|variable| variable.initializer);
        let kind = initializer.map(|constant| &module.constants[constant].kind);
        if !matches!(kind, Some(ConstKind::Aggregate(_) | ConstKind::Global(_) | ConstKind::Expr(_))) {
            continue;
        }
        let mut targets = Vec::new();
        let contents = module.initial_bytes_with(holder, &mut |constant, bytes| {
            let found = target_of(module, constant).filter(|_| bytes.len() == 8);
            let (target, offset) = found.ok_or_else(|| Diagnostic::unsupported(Span::NONE, "this constant"))?;
            let array = u64::from(numbers.of(target));
            bytes.copy_from_slice(&(array << 32 | array << ARRAY_SHIFT).wrapping_add_signed(offset).to_le_bytes());
            targets.push(target);
            Ok(())
        });
        // What is left as it was is refused later, if a kernel reads it.
        if let Some(contents) = contents.ok().filter(|_| !targets.is_empty()) {
            module.set_initial_bytes(holder, contents);
            let holder = module.address_of(holder);
            links.extend(targets.into_iter().map(|target| [holder, target]));
        }
    }
    links
}

/// The device variable that a constant points into, and how far.
fn target_of(module: &Module, constant: Const) -> Option<(Value, i64)> {
    match &module.constants[constant].kind {
        &ConstKind::Global(id) => {
            let is_defined = module[id].variable().is_some() && !module[id].is_declaration();
            (is_defined && !is_narrow(module, module.constants[constant].ty)).then_some((constant.into(), 0))
        }
        ConstKind::Expr(expr) => {
            let (target, offset) = target_of(module, *expr.operands.first()?)?;
            match expr.op {
                Op::Cast(CastOp::AddrSpaceCast | CastOp::Bitcast | CastOp::PtrToInt) => Some((target, offset)),
                Op::Gep { source } => {
                    let indices: Vec<_> = expr.operands[1..].iter().map(|&index| index.into()).collect();
                    let terms = module.gep_terms(source, &indices);
                    terms.scaled.is_empty().then_some((target, offset.wrapping_add(terms.constant)))
                }
                _ => None,
            }
        }
        _ => None,
    }
}
