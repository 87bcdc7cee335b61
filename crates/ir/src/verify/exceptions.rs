//! Exception handling. `catchswitch`, `catchpad` and `cleanuppad` form a tree by their `within` operands, and an
//! unwind edge may leave many of its nodes but enters exactly one.

use super::{Within, require};
use crate::*;
use rustc_hash::FxHashMap;

struct Checker<'a> {
    within: &'a Within<'a>,
    body: &'a Body,
    cfg: &'a Cfg,
    landing_type: Option<Type>,
    /// For each pad that some edge leaves, where that edge goes (`None` is the caller), and the edge's place.
    exits: FxHashMap<Inst, (Option<Inst>, Span)>,
}

fn is_pad(op: Op) -> bool {
    matches!(op, Op::LandingPad { .. } | Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad)
}

pub(super) fn check(within: &Within<'_>, cfg: &Cfg) -> Result<()> {
    let body = within.body;
    let is_involved = |&inst: &Inst| {
        is_pad(body[inst].op) || matches!(body[inst].op, Op::Invoke(_) | Op::Resume | Op::CatchRet | Op::CleanupRet)
    };
    if !body.unordered().any(|(inst, _)| is_involved(&inst)) {
        return Ok(());
    }
    let involved: Vec<_> = body.all_insts().filter(is_involved).collect();
    let mut checker = Checker { within, body, cfg, landing_type: None, exits: FxHashMap::default() };
    involved.iter().try_for_each(|&inst| checker.instruction(inst))?;
    involved.iter().try_for_each(|&inst| checker.unwind_edge(inst))?;
    checker.token_uses().and_then(|()| checker.sibling_cycles(&involved))
}

impl Checker<'_> {
    /// The pad that a block starts with.
    fn pad_of(&self, block: Block) -> Option<Inst> {
        let first =
            self.body.insts(block).find(|&inst| self.body[inst].op != Op::Phi && !self.body[inst].op.is_debug());
        first.filter(|&inst| is_pad(self.body[inst].op))
    }

    fn parent(&self, pad: Inst) -> Option<Inst> {
        self.body[pad].operands.first()?.as_inst()
    }

    fn op_of(&self, value: Value) -> Option<Op> {
        self.body.definition(value).map(|data| data.op)
    }

    /// The block that a terminator unwinds to.
    fn unwind_target(&self, data: &InstData) -> Option<Block> {
        let unwinds = matches!(data.op, Op::Invoke(_) | Op::CleanupRet | Op::CatchSwitch { unwinds_to_caller: false });
        data.successors().next_back().filter(|_| unwinds)
    }

    fn instruction(&mut self, inst: Inst) -> Result<()> {
        let (module, data) = (self.within.module, &self.body[inst]);
        let check = |holds: bool, rule: &'static str, message: &str| require(holds, rule, data.span, message);
        if is_pad(data.op) || data.op == Op::Resume {
            let mut operands = module[self.within.id].function().into_iter().flat_map(|function| &function.operands);
            check(
                operands.any(|it| &module.symbols[it.0] == "personality"),
                "eh-personality",
                "this needs a function with a `personality`",
            )?;
        }
        if is_pad(data.op) {
            let block = self.body.block_of(inst);
            let is_first = self.pad_of(block) == Some(inst) && block != self.body.entry();
            check(is_first, "eh-pad-first", "a pad comes directly after the phis of a block other than the entry")?;
            self.ways_in(inst, block)?;
        }
        let parent = data.operands.first().and_then(|&parent| self.op_of(parent));
        match data.op {
            Op::LandingPad { .. } | Op::Resume => {
                let is_clause = |&clause: &Value| {
                    matches!(module.types[self.within.type_of(clause)], TypeData::Ptr(_) | TypeData::Array { .. })
                };
                let has_purpose = data.op == Op::LandingPad { cleanup: true } || !data.operands.is_empty();
                let has_clauses = data.op == Op::Resume || (has_purpose && data.operands.iter().all(is_clause));
                check(
                    has_clauses,
                    "landingpad-clauses",
                    "a landing pad is a `cleanup`, catches a pointer, or filters by an array",
                )?;
                let ty = if data.op == Op::Resume { self.within.type_of(data.operands[0]) } else { data.ty };
                check(
                    *self.landing_type.get_or_insert(ty) == ty,
                    "landingpad-type",
                    "a function's landing pads and `resume`s all have one type",
                )
            }
            Op::CatchPad => check(
                matches!(parent, Some(Op::CatchSwitch { .. })),
                "catchpad-parent",
                "a `catchpad` lies within a `catchswitch`",
            ),
            Op::CleanupPad | Op::CatchSwitch { .. } => {
                let is_root = module.const_kind(data.operands[0]) == Some(&ConstKind::Zero);
                check(
                    is_root || matches!(parent, Some(Op::CatchPad | Op::CleanupPad)),
                    "pad-parent",
                    "this lies within `none`, a `catchpad` or a `cleanuppad`",
                )?;
                let count = data.successors().count() - usize::from(self.unwind_target(data).is_some());
                let catches =
                    |handler: Block| self.pad_of(handler).is_some_and(|pad| self.body[pad].op == Op::CatchPad);
                let has_handlers =
                    data.op == Op::CleanupPad || (count > 0 && data.successors().take(count).all(catches));
                check(
                    has_handlers,
                    "catchswitch-handlers",
                    "a `catchswitch` has handlers, each of which starts with a `catchpad`",
                )
            }
            Op::CatchRet => {
                check(parent == Some(Op::CatchPad), "funclet-return", "a `catchret` returns from a `catchpad`")
            }
            Op::CleanupRet => {
                check(parent == Some(Op::CleanupPad), "funclet-return", "a `cleanupret` returns from a `cleanuppad`")
            }
            _ => Ok(()),
        }
    }

    fn ways_in(&self, pad: Inst, block: Block) -> Result<()> {
        for end in self.cfg.predecessors(block).iter().map(|&from| self.body.terminator(from)) {
            let data = &self.body[end];
            let only_unwinds = self.unwind_target(data) == Some(block)
                && data.successors().filter(|&target| target == block).count() == 1;
            let (fits, rule, message) = match self.body[pad].op {
                Op::LandingPad { .. } => (
                    only_unwinds && data.op.call().is_some(),
                    "landingpad-predecessors",
                    "only an `invoke` can unwind to a landing pad",
                ),
                Op::CatchPad => {
                    let is_handler = self.parent(pad) == Some(end) && self.unwind_target(data) != Some(block);
                    (is_handler, "catchpad-parent", "a `catchpad` is reached only as a handler of its `catchswitch`")
                }
                _ => (only_unwinds, "pad-predecessors", "a pad is reached only by unwinding"),
            };
            require(fits, rule, data.span, message)
                .map_err(|error| error.with_label(self.body[pad].span, "the pad is here"))?;
        }
        Ok(())
    }

    fn unwind_edge(&mut self, inst: Inst) -> Result<()> {
        let data = &self.body[inst];
        let mut inside = match data.op {
            Op::Invoke(_) => self.within.bundles(data, "funclet").next().and_then(|bundle| bundle.first()?.as_inst()),
            Op::CleanupRet => self.parent(inst),
            Op::CatchSwitch { .. } => Some(inst),
            _ => return Ok(()),
        };
        let rule = if data.op.call().is_some() { "invoke-unwind-dest" } else { "funclet-unwind-dest" };
        let find_pad = |block: Block| {
            self.pad_of(block).ok_or_else(|| {
                Diagnostic::error(rule, data.span, "the block that this unwinds to does not start with a pad")
            })
        };
        let target = self.unwind_target(data).map(find_pad).transpose()?;
        if target.is_some_and(|pad| matches!(self.body[pad].op, Op::LandingPad { .. })) {
            return Ok(());
        }
        let stop = target.and_then(|pad| self.parent(pad));
        require(
            data.op != Op::CleanupRet || inside != stop,
            "unwind-nesting",
            data.span,
            "a `cleanupret` must leave its own pad",
        )?;
        for _ in 0..=limits::NESTING {
            let Some(pad) = inside.filter(|_| inside != stop) else {
                return require(inside == stop, "unwind-nesting", data.span, "an unwind edge enters exactly one pad");
            };
            require(Some(pad) != target, "unwind-nesting", data.span, "a pad cannot handle what is thrown inside it")?;
            let (first, first_span) = *self.exits.entry(pad).or_insert((target, data.span));
            let agreed = require(
                first == target,
                "funclet-unwind-agreement",
                data.span,
                "all edges that leave a pad go to one place",
            );
            agreed.map_err(|error| error.with_label(first_span, "this one goes elsewhere"))?;
            // A `catchswitch` has no way to say that it never unwinds, so going to the caller binds only itself.
            inside = self.parent(pad).filter(|_| target.is_some() || data.op == Op::CleanupRet);
        }
        require(false, "pad-parent", data.span, "this pad lies within itself, or nests too deeply")
    }

    fn token_uses(&self) -> Result<()> {
        for data in self.body.all_insts().map(|inst| &self.body[inst]) {
            let is_token = |&&operand: &&Value| matches!(self.op_of(operand), Some(Op::CatchPad | Op::CleanupPad));
            let is_allowed = is_pad(data.op)
                || data.op.call().is_some()
                || data.op.is_debug()
                || matches!(data.op, Op::CatchRet | Op::CleanupRet);
            let fits = is_allowed || data.operands.iter().find(is_token).is_none();
            require(
                fits,
                "funclet-token-use",
                data.span,
                "a pad's token serves only the pads, calls and returns inside it",
            )?;
        }
        Ok(())
    }

    fn sibling_cycles(&self, pads: &[Inst]) -> Result<()> {
        let mut walks = FxHashMap::default();
        for &start in pads {
            let mut pad = start;
            while let (None, Some(&(Some(next), span))) = (walks.get(&pad), self.exits.get(&pad)) {
                walks.insert(pad, start);
                require(
                    walks.get(&next) != Some(&start),
                    "sibling-unwind-cycle",
                    span,
                    "these pads unwind to each other in a cycle",
                )?;
                pad = next;
            }
        }
        Ok(())
    }
}
