//! Kernels with more buffers than WebGPU promises to bind. Some then lie in one storage buffer, the pool.
//!
//! An access to one of those becomes an access to the pool's variable. What remains of the buffer's own pointer is
//! its `ptrtoint`, which stands for the byte of the pool that it starts at.

use crate::reserved::Reserved;
use crate::resources::{Home, Resources};
use rustc_hash::FxHashMap;
use warpglass_gpu::rewrite_each;
use warpglass_ir::*;
use warpglass_opt::{Pass, Remarks, Run};

/// Pointers must be logical.
pub static POOL_BUFFERS: Pass = Pass {
    name: "pool-buffers",
    summary: "Puts several buffers into one, if there are more than WebGPU binds",
    run: Run::Function(run),
};

/// How many storage buffers every WebGPU device can bind.
const BINDINGS: usize = 8;

fn run(module: &mut Module, id: GlobalId, body: &mut Body, remarks: &mut Remarks) -> Result<bool> {
    let resources = Resources::new(module, body);
    let mut members = resources.roots.clone();
    members.retain(|&root| resources.home(module, id, root) == Home::Storage);
    let count = members.len();
    if count <= BINDINGS {
        return Ok(false);
    }
    // The last ones move. Those are the ones that are only read, since a pool of nothing else is read-only too.
    let is_only_read = |root: Value| resources.of_root(root).is_some_and(|it| !it.is_written);
    members.sort_by_key(|&root| (Reserved::of(module, root).is_none(), is_only_read(root), root));
    let (members, span) = (members.split_off(BINDINGS - 1), module[id].span);
    remarks.applied("pooled-buffers", span, || {
        let pooled = members.len();
        format!(
            "this kernel uses {count} buffers and WebGPU promises to bind {BINDINGS}, so {pooled} of them share one"
        )
    });
    let (pool, first) = (Reserved::Pool.address(module, span), body.first_non_phi(body.entry()));
    let mut builder = Builder { span, ..Builder::before(module, body, first) };
    let first_word = |root: Value| {
        let start = builder.cast(CastOp::PtrToInt, root, Type::I32);
        (root, builder.binary_imm(BinaryOp::LShr, start, 2))
    };
    let starts: FxHashMap<_, _> = members.into_iter().map(first_word).collect();
    let is_wanted = |_: &Module, _: &Body, data: &InstData| {
        matches!(data.op, Op::Gep { .. }) && starts.contains_key(&data.operands[0])
    };
    rewrite_each(module, body, is_wanted, |builder, _, data| {
        let index = builder.add(starts[&data.operands[0]], data.operands[1]);
        Ok(Some(builder.value(data.op, builder.type_of(pool), &[pool, index])))
    })
}
