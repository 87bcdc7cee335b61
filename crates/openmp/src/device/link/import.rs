//! Brings the runtime's functions into a module, cut to fit one kernel.

use super::facts::Facts;
use crate::device::calls::body_of;
use crate::device::edit::{add_slot, add_variable, tidy};
use rustc_hash::FxHashMap;
use warpglass_ir::text::Strictness;
use warpglass_ir::*;
use warpglass_opt::{LATE_INSTCOMBINE, SIMPLIFYCFG, inline_calls};

const SOURCES: [&str; 8] = [
    include_str!("../runtime/team.ll"),
    include_str!("../runtime/fork.ll"),
    include_str!("../runtime/stack.ll"),
    include_str!("../runtime/queries.ll"),
    include_str!("../runtime/locks.ll"),
    include_str!("../runtime/tickets.ll"),
    include_str!("../runtime/reductions.ll"),
    include_str!("../runtime/older.ll"),
];

const LOOPS: &str = include_str!("../runtime/loops.ll");

pub fn runtime() -> Result<Module> {
    let counters = [("_4", "i32", "sgt"), ("_4u", "i32", "ugt"), ("_8", "i64", "sgt"), ("_8u", "i64", "ugt")];
    let loops =
        counters.map(|(suffix, ty, greater)| LOOPS.replace("_X", suffix).replace("iN", ty).replace("gtN", greater));
    let parsed = text::parse(&(SOURCES.concat() + &loops.concat()), Strictness::LikeLlvm);
    parsed.map(|it| it.module).map_err(|errors| Diagnostic::bug(Span::NONE, &errors[0].message))
}

pub struct Importer<'a> {
    runtime: &'a Module,
    facts: &'a Facts,
    /// For the variables.
    span: Span,
    pub imported: FxHashMap<GlobalId, GlobalId>,
}

impl<'a> Importer<'a> {
    pub fn new(runtime: &'a Module, facts: &'a Facts, span: Span) -> Self {
        Importer { runtime, facts, span, imported: FxHashMap::default() }
    }

    /// The version of an entry point that has this type, with all that it calls inlined. Its instructions have no spans.
    pub fn entry(&mut self, module: &mut Module, name: &str, signature: Type) -> Result<Option<GlobalId>> {
        let runtime = self.runtime;
        let mut versions = ["", ".17", ".15"].iter().filter_map(|last| runtime.find_global(&format!("{name}{last}")));
        let found = versions.find(|&id| self.ty(module, runtime[id].value_type, "") == signature);
        found.map(|id| self.global(module, id)).transpose()
    }

    pub fn thread_type(&self, module: &mut Module) -> Type {
        let model = self.runtime.find_global("thread").expect("the runtime has the variable");
        self.ty(module, self.runtime[model].value_type, "")
    }

    /// An array of length 0 gets the length that the facts have for `owner`.
    fn ty(&self, module: &mut Module, ty: Type, owner: &str) -> Type {
        let types = &self.runtime.types;
        let mut all = |list: &[Type]| list.iter().map(|&ty| self.ty(module, ty, "")).collect::<Vec<_>>();
        match (&types[ty], types.struct_body(ty)) {
            (_, Some(body)) => {
                let fields = all(&body.fields);
                module.types.tuple(&fields)
            }
            (TypeData::Function(signature), _) => {
                let (params, result) = (all(&signature.params), all(&[signature.result])[0]);
                module.types.function(result, &params)
            }
            (&TypeData::Array { element, .. }, _) => {
                let element = all(&[element])[0];
                module.types.intern(TypeData::Array { len: self.facts.length(owner).max(1), element })
            }
            (simple, _) => module.types.intern(simple.clone()),
        }
    }

    fn constant(&mut self, module: &mut Module, constant: Const, owner: &str) -> Result<Const> {
        let ConstData { ty, mut kind } = self.runtime.constants[constant].clone();
        if let ConstKind::Global(id) = &mut kind {
            *id = self.global(module, *id)?;
        }
        for operand in kind.operands_mut() {
            *operand = self.constant(module, *operand, "")?;
        }
        let ty = self.ty(module, ty, owner);
        Ok(module.constant(ty, kind))
    }

    fn global(&mut self, module: &mut Module, id: GlobalId) -> Result<GlobalId> {
        if let Some(&known) = self.imported.get(&id) {
            return Ok(known);
        }
        let (source, name) = (&self.runtime[id], self.runtime.name(id));
        let (ty, own_name) = (self.ty(module, source.value_type, name), format!("omp.{name}"));
        let intrinsic = source.function().and_then(|it| it.intrinsic).zip(module.types.signature(ty).cloned());
        let new = match (source.variable().and_then(|it| it.initializer), source.body(), intrinsic) {
            (Some(contents), ..) => {
                let contents = self.constant(module, contents, name)?;
                let variable = add_variable(module, &own_name, contents, source.space, self.span);
                module[variable].align = source.align;
                variable
            }
            (_, Some(body), _) => self.function(module, &own_name, ty, body)?,
            (.., Some((intrinsic, signature))) => {
                module.declare_intrinsic(intrinsic, signature.result, &signature.params)
            }
            _ if name.starts_with("machine.") => {
                module.declare(&own_name, ty, &["nounwind", "readnone", "speculatable", "willreturn"])
            }
            _ => module.declare(if name == "invoke" { &own_name } else { name }, ty, &[]),
        };
        self.imported.insert(id, new);
        Ok(new)
    }

    fn function(&mut self, module: &mut Module, name: &str, ty: Type, source: &Body) -> Result<GlobalId> {
        let runtime = self.runtime;
        let symbol = |module: &mut Module, it: Option<Symbol>| it.map(|it| module.symbols.intern(&runtime.symbols[it]));
        let mut body = source.clone();
        for param in &mut body.params {
            *param = Param { ty: self.ty(module, param.ty, ""), name: None, span: Span::NONE };
        }
        for block in source.blocks() {
            (body[block].name, body[block].span) = (symbol(module, source[block].name), Span::NONE);
        }
        let (mut slots, mut facts) = (Vec::new(), Vec::new());
        for inst in source.all_insts() {
            let mut data =
                InstData { span: Span::NONE, name: symbol(module, source[inst].name), ..source[inst].clone() };
            data.ty = self.ty(module, data.ty, "");
            let fact = runtime.callee(&source[inst]).and_then(|id| runtime.name(id).strip_prefix("kernel."));
            if let Some(fact) = fact {
                facts.push((inst, module.number(data.ty, self.facts.value(fact))));
                continue;
            }
            for operand in &mut data.operands {
                if let Some(constant) = operand.as_const() {
                    *operand = self.constant(module, constant, "")?.into();
                }
            }
            match &mut data.op {
                Op::Alloca { allocated, align, .. } => {
                    let owner = source[inst].name.map_or("", |name| &runtime.symbols[name]);
                    slots.push((inst, self.ty(module, *allocated, owner), *align));
                }
                Op::Gep { source } => *source = self.ty(module, *source, ""),
                Op::ExtractValue(path) => *path = module.paths.intern(runtime.paths[*path].clone()),
                Op::Call(call) => *call = self.call(module, &runtime.calls[*call]),
                Op::Load(access)
                | Op::Store(access)
                | Op::Fence(access)
                | Op::AtomicRmw(_, access)
                | Op::CmpXchg { access, .. } => access.scope = symbol(module, access.scope),
                _ => {}
            }
            body[inst] = data;
        }
        facts.into_iter().for_each(|(inst, value)| body.replace(inst, value));
        for (inst, ty, align) in slots {
            let name = body[inst].name;
            let slot = add_slot(&mut Builder::before(module, &mut body, inst), ty, align, name);
            body.replace(inst, slot);
        }
        body.commit_replacements();
        let function = GlobalKind::Function(Box::new(Function { body: Some(body), ..Function::default() }));
        let global = Global::new(Some(module.free_name(name)), ty, function);
        let id = module.add_global(Global { linkage: Linkage::Internal, ..global });
        let body = body_of(module, id);
        let call = |inst: Inst| Some((inst, module.callee(&body[inst]).filter(|&it| module[it].body().is_some())?));
        let calls: Vec<_> = body.all_insts().filter_map(call).collect();
        inline_calls(module, id, &calls);
        tidy(module, id, &[&LATE_INSTCOMBINE, &SIMPLIFYCFG, &LATE_INSTCOMBINE, &SIMPLIFYCFG])?;
        Ok(id)
    }

    /// Of the attributes, only alignment is used.
    fn call(&self, module: &mut Module, info: &CallInfo) -> CallId {
        let aligned = |module: &mut Module, &set: &AttrSet| match self.runtime.attribute(set, "align") {
            Some(bytes) => module.edit_attributes(AttrSet::EMPTY, &[], &[("align", bytes)]),
            None => AttrSet::EMPTY,
        };
        let params = info.attributes.params.iter().map(|set| aligned(module, set)).collect();
        let (signature, attributes) = (self.ty(module, info.signature, ""), AttrList { params, ..AttrList::default() });
        module.calls.intern(CallInfo { signature, attributes, ..info.clone() })
    }
}
