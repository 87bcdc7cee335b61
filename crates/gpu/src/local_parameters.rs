//! OpenCL's `local` pointer parameters, for which the host gives only a size. Each becomes a shared variable, and its
//! place among the parameters is kept by a pointer that nothing reads.

use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run};

pub(crate) static LOCAL_PARAMETERS: Pass = Pass {
    name: "local-parameters",
    summary: "Turns OpenCL's `local` parameters into shared variables",
    run: Run::Module(|module, remarks| {
        module.definitions().into_iter().try_fold(false, |changed, id| {
            Ok(changed | module.edit_body(id, |module, body| run(module, id, body, remarks))?)
        })
    }),
};

const SIZE: &str = "warpglass-local-bytes";

/// Records how many bytes a launch gives a `local` parameter.
pub fn size_local_parameter(module: &mut Module, kernel: GlobalId, index: usize, bytes: usize) {
    let size = AttrValue::String(Some(module.symbols.intern(&bytes.to_string())));
    let old = module[kernel].function().map_or(AttrSet::EMPTY, |function| function.attributes.param(index));
    let new = module.edit_attributes(old, &[], &[(SIZE, size)]);
    if let Some(AttrList { params, .. }) = module[kernel].function_mut().map(|function| &mut function.attributes) {
        params.resize(params.len().max(index + 1), AttrSet::EMPTY);
        params[index] = new;
    }
}

fn size(module: &Module, kernel: GlobalId, index: usize) -> Option<u64> {
    let AttrValue::String(text) = module.param_attribute(kernel, index, SIZE)? else { return None };
    module.symbols[text?].parse().ok()
}

fn run(module: &mut Module, kernel: GlobalId, body: &mut Body, remarks: &mut Remarks) -> Result<bool> {
    let is_local = |&index: &usize| module.types.address_space(body.params[index].ty) == Some(AddressSpace::SHARED);
    let locals: Vec<_> = (0..body.params.len()).filter(is_local).collect();
    if locals.is_empty() || !module.is_kernel(kernel) {
        return Ok(false);
    }
    let mut addresses = vec![None; body.params.len()];
    for &index in &locals {
        let (span, size) = (body.params[index].span, size(module, kernel, index));
        if size.is_none() && locals.len() > 1 {
            return Err(Diagnostic::unsupported(span, "having several `local` parameters of unknown size")
                .with_help("give a launch: the length of each argument's buffer is the size"));
        }
        remarks.applied("local-parameter", span, || {
            let what = size.map_or("the dynamic shared memory".into(), |it| format!("a shared variable of {it} bytes"));
            format!("this parameter is now {what}, and its argument is ignored")
        });
        let variable = add_variable(module, kernel, index, size, span);
        addresses[index] = Some(module.address_of(variable));
        body.params[index].ty = module.types.ptr(AddressSpace::GLOBAL);
    }
    for inst in body.snapshot(body.blocks()) {
        for operand in &mut body[inst].operands {
            if let ValueKind::Param(index) = operand.kind() {
                *operand = addresses[index].unwrap_or(*operand);
            }
        }
    }
    if let Some(signature) = module.types.signature(module[kernel].value_type) {
        let signature = Signature { params: body.params.iter().map(|param| param.ty).collect(), ..*signature };
        module[kernel].value_type = module.types.intern(TypeData::Function(signature));
    }
    Ok(true)
}

/// Without a size, it is the dynamic shared memory.
fn add_variable(module: &mut Module, kernel: GlobalId, index: usize, size: Option<u64>, span: Span) -> GlobalId {
    let mut name = format!("{}.local{index}", module.name(kernel));
    while module.find_global(&name).is_some() {
        name.push('_');
    }
    let ty = module.types.intern(TypeData::Array { len: size.unwrap_or(0), element: Type::I8 });
    let variable = Variable { initializer: size.and(module.undef(ty).as_const()), ..Variable::default() };
    // A kernel may read the memory through any vector type, whatever the parameter's own.
    let stated =
        if let Some(AttrValue::Int(bytes)) = module.param_attribute(kernel, index, "align") { bytes } else { 1 };
    let global = Global::new(Some(module.symbols.intern(&name)), ty, GlobalKind::Variable(variable));
    let align = Some(Align::dividing(stated.max(16)));
    let linkage = if size.is_some() { Linkage::Internal } else { global.linkage };
    module.add_global(Global { space: AddressSpace::SHARED, linkage, align, span, ..global })
}
