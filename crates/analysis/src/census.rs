//! What a body holds, in short. Most lowering passes are about rare types or calls, and the passes over a whole module
//! follow what each body names. This spares each of them a walk.

use std::sync::Arc;
use warpglass_ir::*;

/// Debug records do not count.
#[derive(Default)]
pub struct Census {
    /// The operands that are or may hold a global's address, in order.
    pub constants: Vec<Const>,
    /// Every kind of call, in order.
    pub calls: Vec<Inst>,
    /// The types of results and of constant operands: a bit for each of the module's first types, and a list of the others.
    first_types: u64,
    other_types: Vec<Type>,
}

impl Census {
    pub fn of(module: &Module, body: &Body) -> Arc<Census> {
        body.cached(|| Census::new(module, body))
    }

    fn new(module: &Module, body: &Body) -> Census {
        let mut census = Census { calls: Vec::with_capacity(8), constants: Vec::with_capacity(8), ..Census::default() };
        // Each operand is written, and then counted only if it is a constant, which takes no branch.
        let (mut constants, mut count) = (Vec::new(), 0);
        for block in body.blocks() {
            for (inst, data) in body.insts(block).map(|inst| (inst, &body[inst])) {
                match data.op {
                    Op::Debug { .. } => continue,
                    Op::Call(_) | Op::Invoke(_) | Op::CallBr(_) => census.calls.push(inst),
                    _ => {}
                }
                census.add_type(data.ty);
                if constants.len() < count + data.operands.len() + 1 {
                    constants.resize((2 * (count + data.operands.len())).max(body.inst_count()) + 1, Value::NOTHING);
                }
                data.operands.for_each_padded(|operand| {
                    constants[count] = operand;
                    count += usize::from(operand.as_const().is_some());
                });
            }
        }
        for constant in constants[..count].iter().filter_map(|operand| operand.as_const()) {
            let ConstData { ty, kind } = &module.constants[constant];
            census.add_type(*ty);
            if !matches!(kind, ConstKind::Int(_) | ConstKind::Float(_)) {
                census.constants.push(constant);
            }
        }
        census
    }

    #[inline]
    fn add_type(&mut self, ty: Type) {
        match 1u64.checked_shl(ty.index() as u32) {
            Some(bit) => self.first_types |= bit,
            None => self.add_other_type(ty),
        }
    }

    #[cold]
    fn add_other_type(&mut self, ty: Type) {
        if !self.other_types.iter().rev().take(8).any(|&known| known == ty) {
            self.other_types.push(ty);
        }
    }
}

/// Whether an instruction, a constant operand or a parameter has such a type.
pub fn has_type(module: &Module, body: &Body, is_wanted: impl Fn(Type) -> bool) -> bool {
    let census = Census::of(module, body);
    let bits = std::iter::successors(Some(census.first_types), |bits| Some(bits & bits.wrapping_sub(1)));
    let first = bits.take_while(|&bits| bits != 0).map(|bits| Type::new(bits.trailing_zeros() as usize));
    first.chain(census.other_types.iter().copied()).chain(body.params.iter().map(|param| param.ty)).any(is_wanted)
}

pub fn has_call(module: &Module, body: &Body, is_wanted: impl Fn(&InstData) -> bool) -> bool {
    Census::of(module, body).calls.iter().any(|&call| is_wanted(&body[call]))
}
