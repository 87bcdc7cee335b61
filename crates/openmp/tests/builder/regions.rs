use crate::Fixture;
use std::cell::Cell;
use warpglass_ir::*;
use warpglass_openmp::builder::{Reduction, *};

fn shared_region(
    fixture: &mut Fixture,
    clauses: Parallel,
    body: impl FnOnce(&mut Fixture) -> Result<()>,
) -> Result<()> {
    parallel(fixture, clauses, body, |_, value| Ok(value), |fixture| fixture.mark("finalize", &[]))
}

#[test]
fn a_region_is_outlined_and_each_callback_runs_once() {
    let (mut fixture, runs) = (Fixture::new(), [0; 3].map(Cell::new));
    let count = |which: usize| runs[which].set(runs[which].get() + 1);
    let body = |fixture: &mut Fixture| (count(0), fixture.mark("body", &[Value::param(1), Value::param(1)])).1;
    let privatize = |fixture: &mut Fixture, shared| {
        assert_eq!((count(1), shared).1, Value::param(1));
        let slots = *fixture.slots();
        let builder = &mut fixture.builder();
        builder.position = Position::Before(builder.body.terminator(slots));
        let own = builder.value(
            Op::Alloca { allocated: Type::F64, align: None, inalloca: false, swifterror: false },
            Type::PTR,
            &[],
        );
        fixture.mark("copy", &[own, shared]).map(|()| own)
    };
    parallel(&mut fixture, Parallel::default(), body, privatize, |_| {
        count(2);
        Ok(())
    })
    .unwrap();
    assert_eq!(runs.map(Cell::into_inner), [1; 3]);
    let done = fixture.finish();
    let ((parent, fork), (outlined, used)) = (done.only_call("__kmpc_fork_call"), done.only_call("body"));
    assert_eq!(
        (done.module.name(parent), done.module.as_int(fork[1]), done.module.as_global(fork[2])),
        ("f", Some(1), Some(outlined))
    );
    assert_eq!((done.module[outlined].linkage, done.text.matches("@f.omp_parallel").count()), (Linkage::Internal, 2));
    let body = done.module[outlined].body().unwrap();
    assert_eq!((body.block_of(used[0].as_inst().unwrap()), used[1]), (body.entry(), done.only_call("copy").1[0]));
}

#[test]
fn nested_regions_fork_from_their_parent_and_siblings_are_apart() {
    let mut fixture = Fixture::new();
    let both = |fixture: &mut Fixture| {
        shared_region(fixture, Parallel::default(), |fixture| fixture.mark("first", &[Value::param(0)]))?;
        shared_region(fixture, Parallel::default(), |fixture| fixture.mark("second", &[]))?;
        fixture.mark("outer", &[])
    };
    shared_region(&mut fixture, Parallel::default(), both).unwrap();
    let done = fixture.finish();
    let [outer, first, second] = ["outer", "first", "second"].map(|name| done.only_call(name).0);
    let describe = |(from, arguments): (GlobalId, Vec<Value>)| {
        (from, done.module.as_global(arguments[2]).unwrap(), done.module.as_int(arguments[1]).unwrap())
    };
    let forks: Vec<_> = done.calls("__kmpc_fork_call").into_iter().map(describe).collect();
    assert_eq!(forks, [(done.module.find_global("f").unwrap(), outer, 1), (outer, first, 1), (outer, second, 0)]);
}

#[test]
fn clauses_come_before_the_fork() {
    let mut fixture = Fixture::new();
    let clauses = Parallel {
        condition: Some(fixture.module.bool(false)),
        threads: Some(Value::param(0)),
        binding: Some(4),
        is_cancellable: false,
    };
    shared_region(&mut fixture, clauses, |_| Ok(())).unwrap();
    fixture.finish().assert_in_order(&[
        "push_num_threads",
        "i32 %n)",
        "push_proc_bind",
        "i32 4)",
        "fork_call_if",
        "i32 0, ptr null)",
    ]);
}

#[test]
fn every_way_out_of_a_cancelled_region_is_through_its_finalisation() {
    let mut fixture = Fixture::new();
    let body = |fixture: &mut Fixture| {
        cancel(fixture, Cancellable::Parallel, None)?;
        assert!(cancel(fixture, Cancellable::Loop, None).is_err());
        let blocks = fixture.body.blocks().count();
        barrier(fixture, Barrier::Plain);
        assert_eq!(fixture.body.blocks().count(), blocks);
        barrier(fixture, Barrier::Explicit);
        Ok(())
    };
    shared_region(&mut fixture, Parallel { is_cancellable: true, ..Parallel::default() }, body).unwrap();
    let done = fixture.finish();
    done.assert_in_order(&["@__kmpc_cancel(", "i32 1)", "@__kmpc_barrier(", "@__kmpc_cancel_barrier("]);
    let body = done.module[done.only_call("finalize").0].body().unwrap();
    let returns: Vec<_> = body.all_insts().filter(|&inst| body[inst].op == Op::Ret).collect();
    let before = done.module.callee(&body[body.previous_inst(returns[0]).unwrap()]).unwrap();
    assert_eq!((returns.len(), done.module.name(before)), (1, "finalize"));
    assert_eq!(body.flow().cfg.predecessors(body.block_of(returns[0])).len(), 3);
}

#[test]
fn inline_regions_lie_between_two_calls_for_one_thread() {
    let cases = [
        (Inline::Master, "master", "end_master", true),
        (Inline::Masked(Value::param(0)), "masked", "end_masked", true),
        (Inline::Critical { name: "x", hint: Some(Value::param(0)) }, "critical_with_hint", "end_critical", false),
        (Inline::Ordered, "ordered", "end_ordered", false),
        (Inline::Taskgroup, "taskgroup", "end_taskgroup", false),
    ];
    for (kind, enter, leave, is_conditional) in cases {
        let mut fixture = Fixture::new();
        inline_region(&mut fixture, kind, |fixture| fixture.mark("body", &[])).unwrap();
        let (done, [enter, leave]) = (fixture.finish(), [enter, leave].map(|name| format!("__kmpc_{name}")));
        done.assert_in_order(&[&enter, "@body", &leave]);
        assert_eq!(done.only_call(&enter).1[..2], done.only_call(&leave).1[..2]);
        assert_eq!(done.text.contains("br i1"), is_conditional);
        assert_eq!(
            done.text.contains("@.gomp_critical_user_x.var = common global [8 x i32] zeroinitializer"),
            leave.ends_with("critical")
        );
    }
}

#[test]
fn copyprivate_tells_the_runtime_who_ran_the_region() {
    let mut fixture = Fixture::new();
    single(&mut fixture, &[(Value::param(1), 24)], |fixture| fixture.mark("body", &[])).unwrap();
    fixture.finish().assert_in_order(&[
        "store i32 0, ptr %did_it",
        "@body",
        "store i32 1, ptr %did_it",
        "end_single",
        "@__kmpc_copyprivate",
        "memcpy",
        "i64 24",
    ]);
}

#[test]
fn a_reduction_has_a_plain_path_an_atomic_one_and_a_function() {
    let mut fixture = Fixture::new();
    let (count, combine) = (fixture.module.number(Type::I64, 1), |builder: &mut Builder<'_>, left, right| {
        builder.binary(BinaryOp::FMul, left, right)
    });
    let item = Reduction {
        element: Type::F32,
        count,
        shared: Value::param(1),
        private: Value::param(1),
        combine: &combine,
        rmw: None,
    };
    reduce(&mut fixture, &[item], Combine::ByRuntime);
    fixture.finish().assert_in_order(&[
        "i32 0, i32 18,",
        "reduce_nowait",
        "switch",
        "fmul",
        "end_reduce_nowait",
        "phi i32",
        "fmul",
        "cmpxchg",
        "@f.omp_reduce",
        "fmul",
    ]);
}

#[test]
fn atomics_take_floats_as_integers_and_flush_when_they_order() {
    for (ordering, flushes) in [(Ordering::Monotonic, 0), (Ordering::AcqRel, 3)] {
        let mut fixture = Fixture::new();
        let subject = Atomic { address: Value::param(1), ty: Type::F64, ordering };
        let value = atomic_read(&mut fixture, subject);
        atomic_write(&mut fixture, subject, value);
        atomic_rmw(&mut fixture, subject, RmwOp::FAdd, value);
        let done = fixture.finish();
        done.assert_in_order(&["load atomic i64", "bitcast", "store atomic i64", "atomicrmw fadd"]);
        assert_eq!(done.calls("__kmpc_flush").len(), flushes);
    }
}

#[test]
fn a_task_is_filled_before_it_is_handed_over() {
    let mut fixture = Fixture::new();
    let (size, condition) = (fixture.module.number(Type::I64, 4), Some(fixture.module.poison(Type::I1)));
    let clauses =
        Task { condition, is_mergeable: true, dependences: vec![(Value::param(1), size, 3)], ..Task::default() };
    task(&mut fixture, clauses, |fixture| fixture.mark("body", &[Value::param(0), Value::param(1)])).unwrap();
    let parts = [
        "task_alloc",
        "i32 5, i64 40, i64 16",
        "store i32 %n",
        "br i1",
        "task_with_deps",
        "wait_deps",
        "begin_if0",
        "call i32 @f.omp_task",
        "complete_if0",
        "@body",
    ];
    fixture.finish().assert_in_order(&parts);
}
