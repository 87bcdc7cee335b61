//! The storage buffers that we add to a kernel. In the IR they are variables that the module only declares, which
//! none of the user's can be by then.

use warpglass_ir::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reserved {
    /// See [`crate::pool`].
    Pool,
    /// See [`crate::traps`].
    Trap,
}

impl Reserved {
    pub fn name(self) -> &'static str {
        match self {
            Reserved::Pool => "warpglass.pool",
            Reserved::Trap => "warpglass.trap",
        }
    }

    pub fn of(module: &Module, root: Value) -> Option<Reserved> {
        let id = module.as_global(root)?;
        let is_ours = module[id].is_declaration() && module[id].space == AddressSpace::GLOBAL;
        [Reserved::Pool, Reserved::Trap].into_iter().find(|it| is_ours && module.name(id).starts_with(it.name()))
    }

    /// Declares it, unless another kernel has.
    pub fn address(self, module: &mut Module, span: Span) -> Value {
        let words = module.types.intern(TypeData::Array { len: 0, element: Type::I32 });
        let variable = Global::new(None, words, GlobalKind::Variable(Variable::default()));
        let id = module.own_variable(self.name(), Global { space: AddressSpace::GLOBAL, span, ..variable });
        module.address_of(id)
    }
}
