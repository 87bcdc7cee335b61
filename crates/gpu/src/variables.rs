//! Where a kernel's variables go.

use rustc_hash::FxHashMap;
use warpglass_ir::*;

/// The attribute of a variable that a host program keeps between launches, so that its initialiser says nothing.
pub const RESIDENT: &str = "resident";

/// The variables that a lowered kernel names, in order of first use.
pub fn variables_of(module: &Module, body: &Body) -> Vec<GlobalId> {
    let mut seen = rustc_hash::FxHashSet::default();
    let census = warpglass_analysis::Census::of(module, body);
    let named = census.constants.iter().filter_map(|&constant| module.as_global(constant.into()));
    named.filter(|&id| module[id].variable().is_some() && seen.insert(id)).collect()
}

/// `extern __shared__`: every such variable starts at the one region whose size the launch gives.
pub fn is_dynamic_shared(module: &Module, id: GlobalId) -> bool {
    module[id].space == AddressSpace::SHARED && module[id].is_declaration()
}

pub fn variable_align(module: &Module, id: GlobalId) -> u64 {
    module[id].align.map_or(module.types.align_of(module[id].value_type), Align::bytes)
}

/// Objects laid out one after another in a block's or a thread's memory.
#[derive(Clone, Default)]
pub struct Frame {
    offsets: FxHashMap<Value, u32>,
    pub size: u32,
    pub align: u32,
}

impl Frame {
    /// A thread's stack slots.
    pub fn private(module: &Module, body: &Body, limit: u32) -> Result<Frame> {
        let mut frame = Frame::default();
        for inst in body.insts(body.entry()) {
            let Op::Alloca { allocated, align, .. } = body[inst].op else { continue };
            let count = body[inst].operands.first().and_then(|&count| module.as_int(count)).unwrap_or(1);
            let (size, align) = (
                module.types.size_of(allocated).saturating_mul(count),
                align.map_or(module.types.align_of(allocated), Align::bytes),
            );
            frame
                .add(inst.into(), size, align, limit)
                .ok_or_else(|| Frame::overflow(body[inst].span, "private", limit))?;
        }
        Ok(frame)
    }

    /// A block's shared variables. The dynamic region starts at `size`.
    pub fn shared(module: &Module, body: &Body, limit: u32) -> Result<Frame> {
        let mut frame = Frame::default();
        frame.add_shared(module, variables_of(module, body), limit)?;
        Ok(frame)
    }

    /// Appends those of the variables that are shared and not in the frame yet.
    pub fn add_shared(
        &mut self,
        module: &Module,
        variables: impl IntoIterator<Item = GlobalId>,
        limit: u32,
    ) -> Result<()> {
        let mut variables: Vec<_> =
            variables.into_iter().filter(|&id| module[id].space == AddressSpace::SHARED).collect();
        // The dynamic variables come last, and the first of them aligns the region for all.
        variables.sort_by_key(|&id| (is_dynamic_shared(module, id), std::cmp::Reverse(variable_align(module, id))));
        for id in variables {
            let size = if is_dynamic_shared(module, id) { 0 } else { module.types.size_of(module[id].value_type) };
            let Some(address) = module.known_address_of(id).filter(|&it| self.offset(it).is_none()) else { continue };
            self.add(address, size, variable_align(module, id), limit)
                .ok_or_else(|| Frame::overflow(module[id].span, "shared", limit))?;
        }
        Ok(())
    }

    fn overflow(span: Span, kind: &str, limit: u32) -> Box<Diagnostic> {
        Diagnostic::too_large(
            span,
            format!("with this, the kernel needs more than the target's {limit} bytes of {kind} memory"),
        )
    }

    fn add(&mut self, address: Value, size: u64, align: u64, limit: u32) -> Option<()> {
        let start = u64::from(self.size).next_multiple_of(align);
        self.size = u32::try_from(start.checked_add(size)?).ok().filter(|&end| end <= limit)?;
        self.align = self.align.max(u32::try_from(align).ok().filter(|&align| align <= limit)?);
        self.offsets.insert(address, start as u32);
        Some(())
    }

    /// Where the object with this address starts, if it is in the frame.
    pub fn offset(&self, address: Value) -> Option<u32> {
        self.offsets.get(&address).copied()
    }
}

/// The address of an array of words that the lowering needs, which is added to the module at its first use.
pub(crate) fn own_variable(
    builder: &mut Builder<'_>,
    name: &str,
    space: AddressSpace,
    len: u64,
    contents: ConstKind,
) -> Value {
    let module = &mut *builder.module;
    let ty = module.types.intern(TypeData::Array { len, element: Type::I32 });
    let initializer = Some(module.constant(ty, contents));
    let variable = Variable { initializer, constant: space == AddressSpace::CONSTANT, ..Variable::default() };
    let (global, align) = (Global::new(None, ty, GlobalKind::Variable(variable)), Some(Align::dividing(4)));
    let global = Global { space, linkage: Linkage::Internal, align, span: builder.span, ..global };
    let id = module.own_variable(&format!("warpglass.{name}"), global);
    module.address_of(id)
}
