//! Which types a body has. Most lowering passes are about rare ones, and this spares each of them a walk.

use smallvec::SmallVec;
use warpglass_ir::*;

/// Those of results and of constant operands. A type may be there more than once.
struct Census(SmallVec<[Type; 16]>);

/// Whether an instruction, a constant operand or a parameter has such a type.
pub fn has_type(module: &Module, body: &Body, is_wanted: impl Fn(Type) -> bool) -> bool {
    let census = body.cached(|| {
        let (mut types, mut recent) = (SmallVec::new(), [None; 64]);
        let mut note = |ty: Type| {
            if recent[ty.index() % 64].replace(ty) != Some(ty) {
                types.push(ty);
            }
        };
        for (_, data) in body.unordered() {
            note(data.ty);
            data.operands.iter().filter_map(|it| it.as_const()).for_each(|it| note(module.constants[it].ty));
        }
        Census(types)
    });
    census.0.iter().copied().chain(body.params.iter().map(|param| param.ty)).any(is_wanted)
}
