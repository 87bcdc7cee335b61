//! The constructs whose body other threads run: `parallel`, `teams` and `task`.

use super::cancel::{Open, inside};
use super::emit::*;
use super::outline::{Handover, Region, captures};
use super::*;

#[derive(Clone, Copy, Default)]
pub struct Parallel {
    /// An `i1`.
    pub condition: Option<Value>,
    /// An `i32`.
    pub threads: Option<Value>,
    /// The runtime's number for a `proc_bind`.
    pub binding: Option<u32>,
    pub is_cancellable: bool,
}

/// Every task is tied to the thread that starts it, which is right for one that need not be, too.
#[derive(Clone, Default)]
pub struct Task {
    pub condition: Option<Value>,
    pub is_final: Option<Value>,
    pub is_mergeable: bool,
    pub priority: Option<Value>,
    /// Each one's address, its size as an `i64`, and the runtime's number for its kind.
    pub dependences: Vec<(Value, Value, u8)>,
    /// Allocas of which the task gets a copy, made when it is created.
    pub copied: Vec<Value>,
}

/// The blocks of a region. `entry` has its allocas, and `exit` is the first block after it.
struct Extent {
    before: Block,
    entry: Block,
    exit: Block,
}

/// Both the end of the body and a cancellation lead to `finalize`.
fn region<C: Client>(
    client: &mut C,
    stem: &str,
    (kind, is_cancellable): (Cancellable, bool),
    body: impl FnOnce(&mut C) -> Result<()>,
    finalize: impl FnOnce(&mut C) -> Result<()>,
) -> Result<Extent> {
    note_function(client);
    let (before, [entry, first, last, exit]) =
        (client.builder().block(), blocks(&mut client.builder(), stem, ["entry", "body", "finalize", "exit"]));
    build(client, |builder| [entry, first].into_iter().for_each(|block| go_to(builder, block)));
    let outer = std::mem::replace(client.slots(), entry);
    inside(client, Open { kind, exit: is_cancellable.then_some(last) }, body)?;
    build(client, |builder| go_to(builder, last));
    call_back(client, finalize)?;
    build(client, |builder| go_to(builder, exit));
    *client.slots() = outer;
    Ok(Extent { before, entry, exit })
}

fn defer(client: &mut impl Client, Extent { before, entry, exit }: Extent, start: Option<(GlobalId, Value, Handover)>) {
    let function = client.function();
    if let Some((outlined, (call, handover))) =
        start.and_then(|(outlined, call, handover)| Some((outlined, (call.as_inst()?, handover))))
    {
        client.openmp().regions.push(Region { function, outlined, before, entry, exit, call, handover });
    }
}

/// Gives the new function and its address, unless outlining is left out.
fn declare_outlined(client: &mut impl Client, suffix: &str) -> Option<(GlobalId, Value)> {
    let (parent, is_wanted, builder) = (client.function(), client.openmp().takes(Step::Outline), &mut client.builder());
    is_wanted.then(|| new_function(builder, parent, suffix)).map(|id| (id, builder.module.address_of(id)))
}

/// `privatize` is called once for each value from outside that the body uses, at the start of the region, and gives what
/// to use in its place. `finalize` makes what every thread runs last, even if the region is cancelled.
pub fn parallel<C: Client>(
    client: &mut C,
    clauses: Parallel,
    body: impl FnOnce(&mut C) -> Result<()>,
    mut privatize: impl FnMut(&mut C, Value) -> Result<Value>,
    finalize: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let start = declare_outlined(client, "parallel").map(|(outlined, address)| {
        let (call, handover) =
            if client.is_device() { fork_on_device(client, clauses, address) } else { fork(client, clauses, address) };
        (outlined, call, handover)
    });
    let extent = region(client, "parallel", (Cancellable::Parallel, clauses.is_cancellable), body, finalize)?;
    let body = client.builder().body;
    let (users, first) =
        (body.snapshot(blocks_until(body, extent.entry, extent.exit)), body.successors(extent.entry).next());
    let (captured, outer) = (captures(body, &users), std::mem::replace(client.slots(), extent.entry));
    build(client, |builder| {
        builder.position = Position::End(extent.entry);
        let [copies] = blocks(builder, "parallel", ["private"]);
        canonical::reopen(builder, extent.entry);
        go_to(builder, copies);
    });
    let pairs = captured.into_iter().map(|value| Ok((value, call_back(client, |client| privatize(client, value))?)));
    let own: FxHashMap<_, _> = pairs.collect::<Result<_>>()?;
    let mut builder = client.builder();
    first.into_iter().for_each(|first| _ = builder.br(first));
    users
        .into_iter()
        .for_each(|user| builder.body[user].operands.iter_mut().for_each(|it| *it = *own.get(it).unwrap_or(it)));
    *client.slots() = outer;
    client.move_to(extent.exit);
    defer(client, extent, start);
    Ok(())
}

fn fork(client: &mut impl Client, clauses: Parallel, outlined: Value) -> (Value, Handover) {
    let binding = clauses.binding.map(|binding| client.builder().i32(binding));
    for (name, value) in [("push_num_threads", clauses.threads), ("push_proc_bind", binding)] {
        value
            .into_iter()
            .for_each(|value| _ = site(client, PLAIN).call(&mut client.builder(), name, Type::VOID, &[value]));
    }
    let Some(condition) = clauses.condition else { return fork_by(client, "__kmpc_fork_call", outlined) };
    let (ident, storage, builder) = (ident(client, PLAIN), slot(client, "captures", Type::I8), &mut client.builder());
    let arguments = [ident, builder.i32(1), outlined, resize(builder, condition, Type::I32), storage];
    (runtime(builder, "fork_call_if", Type::VOID, &arguments), Handover::Struct)
}

fn fork_by(client: &mut impl Client, name: &str, outlined: Value) -> (Value, Handover) {
    let (ident, storage, builder) = (ident(client, PLAIN), slot(client, "captures", Type::I8), &mut client.builder());
    let signature = Signature { result: Type::VOID, params: [Type::PTR, Type::I32, Type::PTR].into(), variadic: true };
    let (signature, count) = (builder.module.types.intern(TypeData::Function(signature)), builder.i32(1));
    (call_as(builder, name, signature, &[ident, count, outlined, storage]), Handover::Struct)
}

fn fork_on_device(client: &mut impl Client, clauses: Parallel, outlined: Value) -> (Value, Handover) {
    let (site, storage, parent) = (site(client, PLAIN), slot(client, "captures", Type::PTR), client.function());
    let (is_spmd, builder) = (client.openmp().unshared.contains(&parent), &mut client.builder());
    let wrapper = (!is_spmd).then(|| new_function(builder, parent, "wrapper"));
    let address = wrapper.map(|id| builder.module.address_of(id)).unwrap_or_else(|| builder.module.zero(Type::PTR));
    let condition = clauses.condition.map(|it| resize(builder, it, Type::I32)).unwrap_or_else(|| builder.i32(1));
    let (absent, binding) = (builder.i32(u32::MAX), builder.i32(clauses.binding.unwrap_or(u32::MAX)));
    let rest = [
        condition,
        clauses.threads.unwrap_or(absent),
        binding,
        outlined,
        address,
        storage,
        builder.module.zero(Type::I64),
        builder.i32(0),
    ];
    (site.call(builder, "parallel_60", Type::VOID, &rest), Handover::Slots { wrapper })
}

/// On the host. The limits are `i32`. A kernel's teams are its blocks, and need nothing here.
pub fn teams<C: Client>(
    client: &mut C,
    count: Option<Value>,
    thread_limit: Option<Value>,
    body: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let start = declare_outlined(client, "teams").map(|(outlined, address)| {
        if count.or(thread_limit).is_some() {
            let limits = [count, count, thread_limit].map(|limit| limit.unwrap_or_else(|| client.builder().i32(0)));
            site(client, PLAIN).call(&mut client.builder(), "push_num_teams_51", Type::VOID, &limits);
        }
        let (call, handover) = fork_by(client, "__kmpc_fork_teams", address);
        (outlined, call, handover)
    });
    let extent = region(client, "teams", (Cancellable::Parallel, false), body, |_| Ok(()))?;
    defer(client, extent, start);
    Ok(())
}

pub fn task<C: Client>(client: &mut C, clauses: Task, body: impl FnOnce(&mut C) -> Result<()>) -> Result<()> {
    let start = declare_outlined(client, "task").map(|(outlined, address)| {
        let (call, descriptor) = spawn(client, &clauses, address);
        (outlined, call, Handover::Task { descriptor, copied: clauses.copied })
    });
    let extent = region(client, "task", (Cancellable::Taskgroup, true), body, |_| Ok(()))?;
    defer(client, extent, start);
    Ok(())
}

/// Gives the load of the task's storage, after which that is filled, and the call that allocates it.
fn spawn(client: &mut impl Client, clauses: &Task, entry: Value) -> (Value, Value) {
    let fields = |&(address, size, kind): &(Value, Value, u8)| {
        let builder = &mut client.builder();
        [builder.cast(CastOp::PtrToInt, address, Type::I64), size, builder.module.number(Type::I64, kind.into())]
    };
    let fields: Vec<_> = clauses.dependences.iter().flat_map(fields).collect();
    let (dependences, site) =
        ((!fields.is_empty()).then(|| list(client, "dependences", Type::I64, &fields)), site(client, PLAIN));
    build(client, |builder| {
        let bits = 1 + 4 * u32::from(clauses.is_mergeable) + 32 * u32::from(clauses.priority.is_some());
        let (plain, last) = (builder.i32(bits), builder.i32(bits | 2));
        let flags = clauses.is_final.map_or(plain, |is_final| select(builder, is_final, last, plain));
        let [size, unknown] = [40, 0].map(|bytes| builder.module.number(Type::I64, bytes));
        let descriptor = site.call(builder, "omp_task_alloc", Type::PTR, &[flags, size, unknown, entry]);
        let storage = builder.load(Type::PTR, descriptor, Access::default());
        if let Some(priority) = clauses.priority {
            let field = builder.offset_imm(descriptor, 32);
            builder.store(priority, field, Access::default());
        }
        let waits = dependences.map(|list| {
            [builder.i32(clauses.dependences.len() as u32), list, builder.i32(0), builder.module.zero(Type::PTR)]
        });
        let hand_over = |builder: &mut Builder<'_>| match waits {
            Some(waits) => site.call(builder, "omp_task_with_deps", Type::I32, &[&[descriptor], &waits[..]].concat()),
            None => site.call(builder, "omp_task", Type::I32, &[descriptor]),
        };
        let Some(condition) = clauses.condition else { return (hand_over(builder), (storage, descriptor)).1 };
        let [later, now, end] = blocks(builder, "spawn", ["later", "now", "end"]);
        builder.cond_br(condition, later, now);
        builder.position = Position::End(later);
        hand_over(builder);
        builder.br(end);
        builder.position = Position::End(now);
        waits.iter().for_each(|waits| _ = site.call(builder, "omp_wait_deps", Type::VOID, waits));
        site.call(builder, "omp_task_begin_if0", Type::VOID, &[descriptor]);
        let (name, signature) = (
            builder.module.as_global(entry).map_or("", |id| builder.module.name(id)).to_owned(),
            builder.module.types.function(Type::I32, &[Type::I32, Type::PTR]),
        );
        call_as(builder, &name, signature, &[site.1, descriptor]);
        site.call(builder, "omp_task_complete_if0", Type::VOID, &[descriptor]);
        go_to(builder, end);
        (storage, descriptor)
    })
}
