//! Convergence control tokens.

use super::cycles::Cycles;
use super::intrinsics::Declarations;
use super::{Within, require};
use crate::*;

/// `entry`, `anchor` or `loop`, for a call that makes a token.
fn token_kind<'a>(within: &'a Within<'_>, data: &InstData) -> Option<&'a str> {
    within.callee_name(data).strip_prefix("llvm.experimental.convergence.")
}

fn is_convergent(within: &Within<'_>, declarations: &Declarations, data: &InstData) -> bool {
    let module = within.module;
    let on_call =
        data.op.call().and_then(|call| module.attribute(module.calls[call].attributes.function, "convergent"));
    let on_callee = |callee| {
        declarations.is_convergent(callee).unwrap_or_else(|| module.function_attribute(callee, "convergent").is_some())
    };
    on_call.is_some() || module.callee(data).is_some_and(on_callee)
}

/// The token that controls a call.
fn controller(within: &Within<'_>, data: &InstData) -> Result<Option<Inst>> {
    let Some(bundle) = within.bundles(data, "convergencectrl").next() else { return Ok(None) };
    let token = bundle
        .first()
        .and_then(|token| token.as_inst())
        .filter(|&it| bundle.len() == 1 && token_kind(within, &within.body[it]).is_some());
    require(
        token.is_some(),
        "convergence-bundle",
        data.span,
        "this bundle holds one token, made by a convergence intrinsic",
    )
    .map(|()| token)
}

pub(super) fn check(within: &Within<'_>, cfg: &Cfg, declarations: &Declarations) -> Result<()> {
    let body = within.body;
    let is_controlled = |data: &InstData| {
        token_kind(within, data).is_some() || within.bundles(data, "convergencectrl").next().is_some()
    };
    let Some(first) = body.all_insts().find(|&inst| body[inst].op.call().is_some() && is_controlled(&body[inst]))
    else {
        return Ok(());
    };
    let cycles = Cycles::new(body, cfg);
    // The tokens that are live at the end of each block, oldest first.
    let mut stacks = SecondaryMap::<Block, Option<Vec<Inst>>>::new();
    for block in cfg.order().iter().copied().chain(body.blocks().filter(|&block| !cfg.is_reachable(block))) {
        let mut earlier = cfg.predecessors(block).iter().filter_map(|&from| stacks[from].as_ref());
        let mut live = earlier.next().cloned().unwrap_or_default();
        earlier.for_each(|other| live.retain(|token| other.contains(token)));
        let mut follows_convergent = false;
        for inst in body
            .insts(block)
            .filter(|&inst| is_controlled(&body[inst]) || is_convergent(within, declarations, &body[inst]))
        {
            let (data, kind, token) = (&body[inst], token_kind(within, &body[inst]), controller(within, &body[inst])?);
            let check = |holds: bool, rule: &'static str, message: &str| require(holds, rule, data.span, message);
            let unmixed = check(
                is_controlled(data),
                "convergence-no-mixing",
                "this convergent call has no token, though others in the function have",
            );
            unmixed.map_err(|error| error.with_label(body[first].span, "tokens are in use here"))?;
            let may_enter = block == body.entry()
                && !follows_convergent
                && within.module.function_attribute(within.id, "convergent").is_some();
            check(
                kind != Some("entry") || may_enter,
                "convergence-entry",
                "`entry` is the first convergent call in the entry block of a convergent function",
            )?;
            let fits =
                kind.is_none_or(
                    |kind| if kind == "loop" { token.is_some() && !follows_convergent } else { token.is_none() },
                );
            check(
                fits,
                "convergence-operand",
                "`entry` and `anchor` take no token; `loop` takes one, and is its block's first convergent call",
            )?;
            follows_convergent = true;
            if let Some(token) = token.filter(|_| cfg.is_reachable(block)) {
                let position = live.iter().position(|&it| it == token);
                check(position.is_some(), "convergence-nesting", "this token's life ended when an older one was used")?;
                live.truncate(position.map_or(0, |position| position + 1));
                // Only a block's first convergent call can be `loop`, so no cycle gets two.
                let entered = cycles.entered_since(body.block_of(token), block);
                check(
                    entered == 0 || (entered == 1 && kind == Some("loop") && cycles.is_sole_entry(block)),
                    "convergence-cycle",
                    "a cycle uses a token from outside only through `loop`, in a block that is its only way in",
                )
                .map_err(|error| error.with_label(body[token].span, "the token is made here, outside the cycle"))?;
            }
            live.extend(kind.map(|_| inst));
            // Unused tokens pile up. Only a function that nests beyond all reason could miss the oldest.
            live.drain(..live.len().saturating_sub(16 * limits::NESTING));
        }
        stacks[block] = Some(live);
    }
    Ok(())
}
