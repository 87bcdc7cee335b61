//! The constructs whose body stays where it is, between two calls, and the directives that have no body.

use super::emit::*;
use super::*;

#[derive(Clone, Copy)]
pub enum Inline<'a> {
    Master,
    /// With the number of the thread that runs it.
    Masked(Value),
    Critical {
        name: &'a str,
        hint: Option<Value>,
    },
    Ordered,
    Taskgroup,
}

pub fn inline_region<C: Client>(
    client: &mut C,
    kind: Inline<'_>,
    body: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let site = site(client, PLAIN);
    let between = |client: &mut C, [enter, leave]: [&str; 2], first: &[Value], last: &[Value], body| {
        site.call(&mut client.builder(), enter, Type::VOID, first);
        call_back(client, body).map(|()| _ = site.call(&mut client.builder(), leave, Type::VOID, last))
    };
    match kind {
        Inline::Master => conditional(client, site, "master", &[], body),
        Inline::Masked(filter) => conditional(client, site, "masked", &[filter], body),
        Inline::Ordered => between(client, ["ordered", "end_ordered"], &[], &[], body),
        Inline::Taskgroup => between(client, ["taskgroup", "end_taskgroup"], &[], &[], body),
        Inline::Critical { name, hint } => {
            let (lock, hint) = (lock(client.builder().module, name), hint.filter(|_| !client.is_device()));
            let names = [if hint.is_some() { "critical_with_hint" } else { "critical" }, "end_critical"];
            let locked = |client: &mut C| between(client, names, &[&[lock], hint.as_slice()].concat(), &[lock], body);
            if client.is_device() { in_turns(client, locked) } else { locked(client) }
        }
    }
}

/// Lanes that run in lockstep cannot wait for each other's lock, so they take turns. The code may go to a machine whose
/// waves hold two of its warps, so there are turns for the widest.
fn in_turns<C: Client>(client: &mut C, body: impl FnOnce(&mut C) -> Result<()>) -> Result<()> {
    let builder = &mut client.builder();
    let lanes = runtime(builder, "warp_active_thread_mask", Type::I64, &[]);
    let thread = runtime(builder, "get_hardware_thread_id_in_block", Type::I32, &[]);
    let width = builder.i32(64);
    let lane = builder.binary(BinaryOp::URem, thread, width);
    let turn = |client: &mut C, turn| {
        let is_mine = client.builder().icmp(IntPredicate::Eq, turn, lane);
        only_if(client, "critical", is_mine, body)
            .map(|()| _ = runtime(&mut client.builder(), "syncwarp", Type::VOID, &[lanes]))
    };
    canonical_loop(client, width, turn).map(drop)
}

fn conditional<C: Client>(
    client: &mut C,
    site: Site,
    name: &str,
    rest: &[Value],
    body: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let answer = site.call(&mut client.builder(), name, Type::I32, rest);
    let is_chosen = client.builder().icmp_imm(IntPredicate::Ne, answer, 0);
    only_if(client, name, is_chosen, |client| {
        call_back(client, body).map(|()| _ = site.call(&mut client.builder(), &format!("end_{name}"), Type::VOID, &[]))
    })
}

/// `broadcast` has the address and size of each variable that the others get from the thread that ran it. If it has
/// any, all threads wait. Otherwise no barrier follows.
pub fn single<C: Client>(
    client: &mut C,
    broadcast: &[(Value, u64)],
    body: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let site = site(client, PLAIN);
    if broadcast.is_empty() {
        return conditional(client, site, "single", &[], body);
    }
    let (flag, parent) = (slot(client, "did_it", Type::I32), client.function());
    let set = |client: &mut C, number| {
        let value = client.builder().i32(number);
        client.builder().store(value, flag, Access::default());
    };
    set(client, 0);
    conditional(client, site, "single", &[], |client| call_back(client, body).map(|()| set(client, 1)))?;
    let data = list(client, "copyprivate", Type::PTR, &broadcast.iter().map(|it| it.0).collect::<Vec<_>>());
    let builder = &mut client.builder();
    let copy = new_function(builder, parent, "copy");
    define(builder.module, copy, Type::VOID, &[("to", Type::PTR), ("from", Type::PTR)], |builder| {
        for (index, &(_, size)) in broadcast.iter().enumerate() {
            let [to, from] = [0, 1].map(|side| list_entry(builder, Value::param(side), index, Type::PTR));
            let size = builder.module.number(Type::I64, size);
            builder.copy_bytes(to, from, size, None);
        }
    });
    let (size, copy) = (builder.module.number(Type::I64, 8 * broadcast.len() as u64), builder.module.address_of(copy));
    let did_it = builder.load(Type::I32, flag, Access::default());
    site.call(builder, "copyprivate", Type::VOID, &[size, data, copy, did_it]);
    Ok(())
}

/// The address of this thread's copy of a variable.
pub fn threadprivate(client: &mut impl Client, variable: GlobalId) -> Value {
    let (site, builder) = (site(client, PLAIN), &mut client.builder());
    let module = &mut *builder.module;
    let (name, size) = (format!("{}.cache", module.name(variable)), module.types.size_of(module[variable].value_type));
    let arguments = [module.address_of(variable), module.number(Type::I64, size), common(module, &name, Type::PTR)];
    site.call(builder, "threadprivate_cached", Type::PTR, &arguments)
}

/// Has all threads but the master run `copy`. The caller adds a barrier after the last.
pub fn copyin<C: Client>(
    client: &mut C,
    masters: Value,
    own: Value,
    copy: impl FnOnce(&mut C) -> Result<()>,
) -> Result<()> {
    let differs = client.builder().icmp(IntPredicate::Ne, masters, own);
    only_if(client, "copyin", differs, copy)
}

pub fn flush(client: &mut impl Client) {
    let ident = ident(client, PLAIN);
    runtime(&mut client.builder(), "flush", Type::VOID, &[ident]);
}

pub fn taskwait(client: &mut impl Client) {
    site(client, PLAIN).call(&mut client.builder(), "omp_taskwait", Type::I32, &[]);
}

pub fn taskyield(client: &mut impl Client) {
    let part = client.builder().i32(0);
    site(client, PLAIN).call(&mut client.builder(), "omp_taskyield", Type::I32, &[part]);
}

/// Goes around a shared loop nest whose iterations wait for each other. The trip counts are `i64`.
pub fn doacross_loop<C: Client, T>(
    client: &mut C,
    trip_counts: &[Value],
    body: impl FnOnce(&mut C) -> Result<T>,
) -> Result<T> {
    let site = site(client, PLAIN);
    let builder = &mut client.builder();
    let bounds =
        |&count: &Value| [builder.like(count, 0), binary_imm(builder, BinaryOp::Sub, count, 1), builder.like(count, 1)];
    let (bounds, rank) =
        (trip_counts.iter().flat_map(bounds).collect::<Vec<_>>(), builder.i32(trip_counts.len() as u32));
    let dimensions = list(client, "dimensions", Type::I64, &bounds);
    site.call(&mut client.builder(), "doacross_init", Type::VOID, &[rank, dimensions]);
    let made = call_back(client, body)?;
    site.call(&mut client.builder(), "doacross_fini", Type::VOID, &[]);
    Ok(made)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependence {
    /// This iteration is done.
    Source,
    /// Waits for one, unless that lies outside the nest.
    Sink,
}

/// `iteration` has an `i64` for each loop, counted from 0.
pub fn doacross(client: &mut impl Client, kind: Dependence, iteration: &[Value]) {
    let vector = list(client, "iteration", Type::I64, iteration);
    let name = if kind == Dependence::Source { "doacross_post" } else { "doacross_wait" };
    site(client, PLAIN).call(&mut client.builder(), name, Type::VOID, &[vector]);
}
