//! From SPIR's address spaces to the neutral ones.
//!
//! | Memory | SPIR | Neutral |
//! |---|---|---|
//! | private | 0 | 0, as in NVVM: `gpu-dialect` has put the slots in 5, and inference finds them |
//! | global, local | 1, 3 | 1, 3 |
//! | constant | 2 | 4 |
//! | generic | 4 | 0 |

use crate::{is_spir, kernels};
use rustc_hash::FxHashMap;
use warpglass_ir::*;
use warpglass_opt::{Pass, Run};

pub(crate) static SPIR_SPACES: Pass = Pass {
    name: "spir-address-spaces",
    summary: "Renumbers OpenCL's address spaces as the other flavours have them",
    run: Run::Module(|module, _| run(module)),
};

const RENUMBERED: [(AddressSpace, AddressSpace); 2] =
    [(AddressSpace(2), AddressSpace::CONSTANT), (AddressSpace(4), AddressSpace::GENERIC)];

fn neutral(space: AddressSpace) -> AddressSpace {
    RENUMBERED.iter().find(|pair| pair.0 == space).map_or(space, |pair| pair.1)
}

fn run(module: &mut Module) -> Result<bool> {
    let kernels = kernels(module)?;
    if !kernels.iter().any(|&kernel| is_spir(module, kernel)) {
        return Ok(false);
    }
    if !kernels.iter().all(|&kernel| is_spir(module, kernel)) {
        return Err(Diagnostic::unsupported(module[kernels[0]].span, "a module with both SPIR and other kernels"));
    }
    for (old, new) in RENUMBERED {
        let [old, new] = [old, new].map(|space| module.types.ptr(space));
        if module.types.layout(old) != module.types.layout(new) {
            return Err(Diagnostic::unsupported(module.target_span, "SPIR whose pointers differ in size or alignment"));
        }
    }
    let (types, constants, intrinsics) = Default::default();
    let mut renumbering = Renumbering { module, types, constants, intrinsics };
    renumbering.redeclare_intrinsics();
    renumbering.module.globals().to_vec().into_iter().for_each(|id| renumbering.global(id));
    // Without its triple and its convention, the module is no longer taken for SPIR.
    let convention = module.symbols.intern("ptx_kernel");
    for kernel in kernels {
        module[kernel].function_mut().into_iter().for_each(|function| function.convention = Some(convention));
    }
    if module.triple.take().is_some() && module.data_layout.is_none() {
        module.data_layout = Some(module.symbols.intern(DataLayout::USUAL));
    }
    Ok(true)
}

struct Renumbering<'a> {
    module: &'a mut Module,
    types: FxHashMap<Type, Type>,
    constants: FxHashMap<Const, Const>,
    /// The heirs of the intrinsics whose names spell a renumbered space.
    intrinsics: FxHashMap<GlobalId, GlobalId>,
}

impl Renumbering<'_> {
    fn ty(&mut self, old: Type) -> Type {
        if let Some(&new) = self.types.get(&old) {
            return new;
        }
        // A named struct whose fields change becomes a literal one.
        let body = self.module.types.struct_body(old).cloned();
        let before = body.map_or_else(|| self.module.types[old].clone(), TypeData::Struct);
        let mut after = before.clone();
        match &mut after {
            TypeData::Ptr(space) => *space = neutral(*space),
            TypeData::Vector { element, .. } | TypeData::Array { element, .. } => *element = self.ty(*element),
            TypeData::Struct(body) => body.fields.iter_mut().for_each(|field| *field = self.ty(*field)),
            TypeData::Function(Signature { result, params, .. }) => {
                params.iter_mut().chain([result]).for_each(|ty| *ty = self.ty(*ty))
            }
            _ => {}
        }
        let new = if after == before { old } else { self.module.types.intern(after) };
        self.types.insert(old, new);
        new
    }

    fn constant(&mut self, old: Const) -> Const {
        if let Some(&new) = self.constants.get(&old) {
            return new;
        }
        let ConstData { ty, mut kind } = self.module.constants[old].clone();
        let ty = self.ty(ty);
        kind.operands_mut().iter_mut().for_each(|operand| *operand = self.constant(*operand));
        match &mut kind {
            ConstKind::Global(id) => *id = self.intrinsics.get(id).copied().unwrap_or(*id),
            ConstKind::Expr(expr) => expr.op = self.op(expr.op),
            _ => {}
        }
        let is_idle = |expr: &ConstExpr| {
            expr.op == Op::Cast(CastOp::AddrSpaceCast) && self.module.constants[expr.operands[0]].ty == ty
        };
        let new = match kind {
            ConstKind::Expr(expr) if is_idle(&expr) => expr.operands[0],
            kind => self.module.constant(ty, kind),
        };
        self.constants.insert(old, new);
        new
    }

    fn attributes(&mut self, list: &mut AttrList) {
        for set in &mut list.params {
            let mut all = self.module.attributes[*set].to_vec();
            for attribute in &mut all {
                if let AttrValue::Type(ty) = &mut attribute.value {
                    *ty = self.ty(*ty);
                }
            }
            *set = self.module.attributes.intern(&all);
        }
    }

    fn op(&mut self, mut op: Op) -> Op {
        match &mut op {
            Op::Alloca { allocated: ty, .. } | Op::Gep { source: ty } => *ty = self.ty(*ty),
            Op::Call(call) | Op::Invoke(call) | Op::CallBr(call) => {
                let mut info = self.module.calls[*call].clone();
                (info.signature, info.space) = (self.ty(info.signature), info.space.map(neutral));
                self.attributes(&mut info.attributes);
                *call = self.module.calls.intern(info);
            }
            _ => {}
        }
        op
    }

    /// All the old names go first, since `llvm.memcpy.p0.p2` takes the one that `llvm.memcpy.p0.p4` had.
    fn redeclare_intrinsics(&mut self) {
        let mut renamed = Vec::new();
        for id in self.module.globals().to_vec() {
            let (old, intrinsic) = (self.module[id].value_type, self.module[id].function().and_then(|it| it.intrinsic));
            let new = self.ty(old);
            let signature = self.module.types.signature(new).filter(|_| new != old).cloned();
            renamed.extend(intrinsic.zip(signature).map(|(intrinsic, signature)| (id, intrinsic, signature)));
        }
        self.intrinsics = renamed.iter().map(|entry| (entry.0, entry.0)).collect();
        self.module.retain_globals(|id| !self.intrinsics.contains_key(&id));
        for (id, intrinsic, signature) in renamed {
            let heir = self.module.declare_intrinsic(intrinsic, signature.result, &signature.params);
            self.intrinsics.insert(id, heir);
        }
    }

    fn global(&mut self, id: GlobalId) {
        if self.module[id].function().is_some_and(|function| function.intrinsic.is_some()) {
            return;
        }
        let mut kind = std::mem::replace(&mut self.module[id].kind, GlobalKind::Variable(Variable::default()));
        match &mut kind {
            GlobalKind::Variable(variable) => variable.initializer = variable.initializer.map(|it| self.constant(it)),
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => *target = self.constant(*target),
            GlobalKind::Function(function) => {
                self.attributes(&mut function.attributes);
                function.operands.iter_mut().for_each(|pair| pair.1 = self.constant(pair.1));
                function.body.iter_mut().for_each(|body| self.body(body));
            }
        }
        let value_type = self.ty(self.module[id].value_type);
        let global = &mut self.module[id];
        (global.kind, global.value_type, global.space) = (kind, value_type, neutral(global.space));
    }

    fn body(&mut self, body: &mut Body) {
        body.params.iter_mut().for_each(|param| param.ty = self.ty(param.ty));
        let all = body.snapshot(body.blocks());
        for &inst in &all {
            let data = &mut body[inst];
            (data.op, data.ty) = (self.op(data.op), self.ty(data.ty));
            for operand in &mut data.operands {
                *operand = operand.as_const().map_or(*operand, |constant| self.constant(constant).into());
            }
        }
        // Private and generic pointers now have one type.
        for inst in all {
            let data = &body[inst];
            if data.op == Op::Cast(CastOp::AddrSpaceCast) && self.module.type_of(body, data.operands[0]) == data.ty {
                body.replace(inst, data.operands[0]);
            }
        }
        body.commit_replacements();
    }
}
