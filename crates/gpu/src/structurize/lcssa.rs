//! Makes values leave single-exit loops through phis, where a back end can see that threads left at different times.

use rustc_hash::FxHashMap;
use warpglass_ir::*;

pub(super) fn close_loops(module: &mut Module, body: &mut Body) {
    let cfg = Cfg::new(body);
    let loops = Loops::new(&cfg, &Dominators::new(body, &cfg));
    let mut phis = FxHashMap::<(Value, Block), Value>::default();
    for user in body.snapshot(body.blocks()) {
        for index in 0..body[user].operands.len() {
            let mut value = body[user].operands[index];
            let Some(definition) = value.as_inst() else { continue };
            let edge = body[user]
                .operands
                .get(index + 1)
                .and_then(|next| next.as_block())
                .filter(|_| body[user].op == Op::Phi);
            let place = edge.unwrap_or(body.block_of(user));
            for header in
                loops.enclosing(body.block_of(definition)).take_while(|&header| !loops.contains(header, place))
            {
                value = *phis.entry((value, header)).or_insert_with(|| {
                    let latch =
                        cfg.predecessors(header).iter().copied().max_by_key(|&from| cfg.rank(from)).unwrap_or(header);
                    let exit = body.successors(latch).find(|&target| target != header).unwrap_or(header);
                    let InstData { ty, name, span, .. } = body[definition];
                    let phi = Builder::at_end(module, body, exit, span).phi(exit, ty);
                    body[phi].name = name;
                    body[phi].add_incoming(value, latch);
                    phi.into()
                });
            }
            body[user].operands[index] = value;
        }
    }
}
