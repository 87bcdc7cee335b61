//! Whether all threads can run a generic kernel's sequential code.
//!
//! They can if they stay alike: each has the same values, but for the addresses of its own stack, and so takes the same
//! branches. Then all write to their stacks, and one of them makes every other write for all.

use super::pointers::{Pointers, Site, Targets, written};
use super::regions::{Regions, describe_call, is_unknown_call};
use super::scope::{Scope, common_blocks, is_amenable, known_callee, winner_block};
use crate::device::calls::{Entry, body_of, runtime_name, start};
use warpglass_analysis::effects::Behaviour;
use warpglass_ir::*;

/// What an instruction of sequential code needs in SPMD mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Every thread runs it, and no other can tell.
    #[default]
    Private,
    /// Every thread runs it, and it may read what a guarded instruction writes.
    Reads,
    /// As `Private`, but one thread may run it instead, and tell the others.
    Value,
    /// The same for `Reads`.
    Load,
    /// One thread runs it.
    Guarded,
    /// It has a barrier at either end.
    Fork,
    /// Thread 0 writes in it, and no barrier follows.
    Unguarded,
}

pub struct Obstacle {
    pub span: Span,
    pub what: String,
    pub advice: &'static str,
}

const PROMISE: &str =
    "if every thread may make this call, declare the function under `begin assumes ext_spmd_amenable`";
const MOVE: &str = "move it into a parallel region, or out of the target region";
const SEPARATE: &str = "use the local variable by its name, or a pointer that leads only to it";

pub struct Survey<'a> {
    pub module: &'a Module,
    pub pointers: &'a Pointers,
    /// Without any, one thread runs the kernel, and only what we cannot see is an obstacle.
    pub regions: &'a Regions,
}

impl Survey<'_> {
    /// For each sequential function, its instructions' roles.
    pub fn roles(&self, scope: &Scope) -> std::result::Result<Vec<SecondaryMap<Inst, Role>>, Vec<Obstacle>> {
        let (mut all, mut obstacles) = (Vec::new(), Vec::new());
        for &id in &scope.sequential {
            let (body, mut roles) = (body_of(self.module, id), SecondaryMap::new());
            for inst in body.snapshot(common_blocks(self.module, body)) {
                match self.role(body, (id, inst)) {
                    Ok(role) => roles[inst] = role,
                    Err(obstacle) if self.regions.is_empty() && obstacle.advice == SEPARATE => {}
                    Err(obstacle) => obstacles.push(obstacle),
                }
            }
            all.push(roles);
        }
        if obstacles.is_empty() { Ok(all) } else { Err(obstacles) }
    }

    fn is_slot(&self, &(id, inst): &Site) -> bool {
        matches!(body_of(self.module, id)[inst].op, Op::Alloca { .. })
    }

    fn may_be_private(&self, targets: &Targets) -> bool {
        targets.variables.iter().any(|it| self.is_slot(it))
    }

    fn is_private(&self, targets: &Targets) -> bool {
        !targets.is_outside && !targets.variables.is_empty() && targets.variables.iter().all(|it| self.is_slot(it))
    }

    fn role(&self, body: &Body, site: Site) -> std::result::Result<Role, Obstacle> {
        let (module, (id, inst)) = (self.module, site);
        let (data, targets) = (&body[inst], |value: Value| self.pointers.targets(module, id, value));
        let refuse = |what: &str, advice| Err(Obstacle { span: data.span, what: what.into(), advice });
        let gives_private = self.may_be_private(&targets(inst.into()));
        if let Some((place, source)) = written(module, data) {
            let (place, source) = (targets(place), source.map(targets));
            let stored = match &source {
                Some(source) => self.may_be_private(&self.pointers.contents(source)),
                None => data.operands.iter().any(|&it| self.may_be_private(&targets(it))),
            };
            return match () {
                _ if self.is_private(&place) && source.is_none_or(|it| self.is_private(&it)) => Ok(Role::Private),
                _ if self.is_private(&place) => Ok(Role::Reads),
                _ if self.may_be_private(&place) => {
                    refuse("a write that may or may not be to a local variable", SEPARATE)
                }
                _ if stored || gives_private => refuse("a write that shares the address of a local variable", SEPARATE),
                _ => Ok(Role::Guarded),
            };
        }
        match data.op {
            Op::Alloca { .. } => match self.pointers.harmful_escape(module, site) {
                // An unknown call is an obstacle by itself.
                Some((id, inst)) if !self.is_opaque(&body_of(module, id)[inst]) => Err(Obstacle {
                    span: body_of(module, id)[inst].span,
                    what: "a use of a local variable's address that cannot be followed".into(),
                    advice: SEPARATE,
                }),
                _ => Ok(Role::Private),
            },
            Op::Load(_) if self.is_private(&targets(data.operands[0])) => {
                Ok(if gives_private { Role::Private } else { Role::Value })
            }
            Op::Load(access) if access.is_plain() => Ok(if gives_private { Role::Reads } else { Role::Load }),
            Op::Load(_) if gives_private => refuse("an atomic read of a local variable's address", SEPARATE),
            Op::Load(_) => Ok(Role::Guarded),
            op if op.call().is_some() => self.call(body, site),
            op if op.is_pure() && !gives_private => Ok(Role::Value),
            _ => Ok(Role::Private),
        }
    }

    fn is_opaque(&self, data: &InstData) -> bool {
        Entry::of(self.module, data).is_none() && is_unknown_call(self.module, data)
    }

    fn call(&self, body: &Body, (id, inst): Site) -> std::result::Result<Role, Obstacle> {
        let (module, data) = (self.module, &body[inst]);
        let refuse = |advice| Err(Obstacle { span: data.span, what: describe_call(module, data), advice });
        let is_private = |&pointer: &Value| self.is_private(&self.pointers.targets(module, id, pointer));
        let is_common = |argument: &Value| module.space_of(body, *argument).is_some() && !is_private(argument);
        match Entry::of(module, data) {
            Some(Entry::Fork) => Ok(Role::Fork),
            Some(Entry::Alloc | Entry::Free) => Ok(Role::Guarded),
            Some(Entry::StaticInit) if data.operands[start::RESULTS].iter().all(is_private) => Ok(Role::Private),
            Some(Entry::GridReduce) if winner_block(module, body, inst).is_some() => Ok(Role::Unguarded),
            Some(Entry::Init | Entry::Deinit | Entry::Query | Entry::Nothing | Entry::Barrier | Entry::TeamReduce) => {
                Ok(Role::Private)
            }
            Some(_) => refuse(MOVE),
            None if is_amenable(module, data) || known_callee(module, data).is_some() => Ok(Role::Reads),
            None if is_unknown_call(module, data) => refuse(PROMISE),
            None if tells_threads_apart(module, data) => refuse(MOVE),
            None if module.intrinsic(data).is_some() => Ok(Role::Private),
            None if Behaviour::of(module, data).writes && module.arguments(data).iter().any(is_common) => refuse(MOVE),
            None => Ok(Role::Reads),
        }
    }
}

/// Whether a built-in function gives each thread another result, or works across threads.
fn tells_threads_apart(module: &Module, data: &InstData) -> bool {
    if let Some(intrinsic) = module.intrinsic(data) {
        return intrinsic.is_convergent()
            || matches!(intrinsic, Intrinsic::Grid(GridQuery::ThreadId, _) | Intrinsic::LaneId);
    }
    let name = runtime_name(module, data).unwrap_or_default();
    let is_vendors = ["llvm.nvvm.", "llvm.amdgcn.", "__ockl_"].iter().any(|prefix| name.starts_with(prefix));
    let is_own = [".tid.", "lane", "warpid", "workitem", "local_id", "mbcnt", "clock", "time"]
        .iter()
        .any(|it| name.contains(it));
    is_vendors && (is_own || Behaviour::of(module, data).is_convergent) || name.starts_with("llvm.read")
}
