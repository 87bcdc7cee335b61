//! Constants, the addresses of globals, and the contents of variables.

use super::arithmetic::convert_pointer;
use super::decode::Decoder;
use super::values::{GAP, element_size};
use crate::memory::Usage;
use crate::simt::function_address;
use crate::{NEVER_CALLED, hsa};
use warpglass_gpu::has_old_code_object;
use warpglass_gpu::wide_bits;
use warpglass_ir::arith::{self, Scalar};
use warpglass_ir::text::describe_global;
use warpglass_ir::*;

impl Decoder<'_> {
    /// Adds the bits of each scalar, or `None` where it is undefined.
    pub fn evaluate(&mut self, constant: Const, scalars: &mut Vec<Option<u64>>) -> Result<()> {
        let module = self.module;
        let ConstData { ty, kind } = &module.constants[constant];
        let leaves = self.leaves(*ty)?;
        match kind {
            ConstKind::Int(bits) | ConstKind::Float(bits) => scalars.push(Some(*bits)),
            ConstKind::Wide(text) => {
                let bits = wide_bits(&module.symbols[*text]).ok_or_else(|| self.unsupported("this constant"))?;
                scalars.extend([bits as u64, arith::truncate((bits >> 64) as u64, leaves[1].0.bits())].map(Some));
            }
            ConstKind::Zero => scalars.extend(leaves.iter().map(|_| Some(0))),
            ConstKind::Undef | ConstKind::Poison => scalars.extend(leaves.iter().map(|_| None)),
            ConstKind::Bytes(bytes) => scalars.extend(bytes.iter().map(|&byte| Some(u64::from(byte)))),
            ConstKind::Aggregate(members) => members.iter().try_for_each(|&member| self.evaluate(member, scalars))?,
            ConstKind::Splat(lane) => leaves.iter().try_for_each(|_| self.evaluate(*lane, scalars))?,
            ConstKind::Global(id) => scalars.push(Some(self.address_of(*id)?)),
            ConstKind::Expr(expr) => {
                let mut inputs = Vec::new();
                expr.operands.iter().try_for_each(|&operand| self.evaluate(operand, &mut inputs))?;
                let bits: Vec<u64> = inputs.iter().map(|input| input.unwrap_or(0)).collect();
                let result = (inputs.len() == expr.operands.len()).then(|| self.expression(expr, *ty, &bits)).flatten();
                let result = result.ok_or_else(|| self.unsupported("this constant expression"))?;
                scalars.push(Some(result).filter(|_| inputs.iter().all(Option::is_some)));
            }
            _ => return Err(self.unsupported("this constant")),
        }
        Ok(())
    }

    fn expression(&self, expr: &ConstExpr, ty: Type, inputs: &[u64]) -> Option<u64> {
        let (types, from) = (&self.module.types, self.module.constants[expr.operands[0]].ty);
        let to = Scalar::of(types, ty)?;
        Some(match expr.op {
            Op::Cast(CastOp::AddrSpaceCast) => convert_pointer(inputs[0], self.space_of(from), self.space_of(ty)),
            Op::Cast(op) => arith::cast(op, Scalar::of(types, from)?, to, inputs[0]),
            Op::Binary(op) => arith::binary(op, to, inputs[0], inputs[1])?,
            Op::Gep { source } => {
                let indices: Vec<_> = expr.operands[1..].iter().map(|&index| index.into()).collect();
                let terms = Some(self.module.gep_terms(source, &indices)).filter(|terms| terms.scaled.is_empty())?;
                arith::truncate(inputs[0].wrapping_add(terms.constant as u64), to.bits())
            }
            _ => return None,
        })
    }

    /// Gives a variable its memory, or a function its place, at its first mention.
    fn address_of(&mut self, id: GlobalId) -> Result<u64> {
        if let Some(&address) = self.addresses.get(&id) {
            return Ok(address);
        }
        let (module, global, name) = (self.module, &self.module[id], self.module.name(id));
        let (size, element) = (module.types.size_of(global.value_type), element_size(&module.types, global.value_type));
        let align = global.align.map_or(module.types.align_of(global.value_type), Align::bytes);
        let address = match (global.variable(), global.space, global.is_declaration()) {
            _ if self.is_host => {
                return Err(self.unsupported(format!("using `{}` in host code", describe_global(module, id))));
            }
            (None, ..) if global.body().is_some() => {
                self.functions.push(id);
                function_address(id.index())
            }
            (Some(_), AddressSpace::SHARED, true) if self.dynamic_shared.is_some() => self.dynamic_shared.unwrap_or(0),
            (Some(_), AddressSpace::SHARED, is_dynamic) => {
                let (size, align) =
                    if is_dynamic { (self.shape.dynamic_shared_bytes.into(), GAP) } else { (size, align) };
                let address = self.shared.add(name, size, element, align, global.span)?;
                self.shared.skip(GAP);
                self.dynamic_shared = self.dynamic_shared.or(is_dynamic.then_some(address));
                address
            }
            (Some(variable), space, false) if space != AddressSpace::PRIVATE => {
                let is_constant = variable.constant || space == AddressSpace::CONSTANT;
                self.unfilled.push(id);
                let usage = if is_constant { Usage::Constant } else { Usage::Data };
                self.memory.allocate(name, element, module.zeroed_bytes(id)?, usage)
            }
            // CUDA's `threadIdx` and its like are empty, and unoptimised code passes their addresses about.
            (Some(_), _, true) if global.linkage == Linkage::ExternWeak => 0,
            _ if NEVER_CALLED.contains(&name) => 0,
            _ => return Err(self.unsupported(format!("the address of `{}`", describe_global(module, id)))),
        };
        self.addresses.insert(id, address);
        Ok(address)
    }

    /// What AMDGPU's intrinsics for the launch's shape point to. `gpu-dialect` leaves them where it cannot follow the pointer.
    pub fn hidden_arguments(&mut self, intrinsic: GlobalId) -> Option<u64> {
        let (name, bytes) = match self.module.name(intrinsic) {
            "llvm.amdgcn.implicitarg.ptr" if !has_old_code_object(self.module) => {
                ("implicit arguments", hsa::implicit_arguments(self.shape))
            }
            "llvm.amdgcn.dispatch.ptr" => {
                ("dispatch packet", hsa::packet(self.shape, [0, self.shape.dynamic_shared_bytes], 0))
            }
            _ => return None,
        };
        Some(*self.addresses.entry(intrinsic).or_insert_with(|| self.memory.allocate(name, 1, bytes, Usage::Constant)))
    }

    /// Variables can hold each other's addresses, so they get their contents apart from their places.
    pub fn fill_variables(&mut self) -> Result<()> {
        while let Some(id) = self.unfilled.pop() {
            let (module, start) = (self.module, self.addresses[&id]);
            self.span = module[id].span;
            let bytes = module.initial_bytes_with(id, &mut |constant, bytes| {
                let mut scalars = Vec::new();
                self.evaluate(constant, &mut scalars)?;
                let all = scalars.into_iter().flat_map(|bits| bits.unwrap_or(0).to_le_bytes());
                bytes.iter_mut().zip(all).for_each(|(byte, value)| *byte = value);
                Ok(())
            })?;
            self.memory.contents_from(start)[..bytes.len()].copy_from_slice(&bytes);
        }
        Ok(())
    }
}
