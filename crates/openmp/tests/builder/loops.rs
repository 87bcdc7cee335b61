use crate::Fixture;
use warpglass_ir::*;
use warpglass_openmp::builder::*;

fn simple_loop(fixture: &mut Fixture, count: Value) -> Loop {
    canonical_loop(fixture, count, |fixture, counter| fixture.mark("body", &[counter])).unwrap()
}

fn nest(fixture: &mut Fixture, counts: [Value; 2]) -> [Loop; 2] {
    let mut inner = None;
    let outer = canonical_loop(fixture, counts[0], |fixture, row| {
        fixture.mark("between", &[row])?;
        inner = Some(canonical_loop(fixture, counts[1], |fixture, column| fixture.mark("body", &[row, column]))?);
        Ok(())
    });
    [outer.unwrap(), inner.unwrap()]
}

fn assert_canonical(body: &Body, it: Loop) {
    let targets = |block| body.successors(block).collect::<Vec<_>>();
    assert_eq!(
        [it.preheader, it.header, it.cond, it.latch, it.exit].map(targets),
        [vec![it.header], vec![it.cond], vec![it.body, it.exit], vec![it.header], vec![it.after]]
    );
    let [phi, test, next] = [it.header, it.cond, it.latch].map(|block| &body[body.first_inst(block).unwrap()]);
    assert_eq!(phi.incoming().map(|entry| entry.1).collect::<Vec<_>>(), [it.preheader, it.latch]);
    assert_eq!((test.op, test.operands[0]), (Op::ICmp(IntPredicate::Ult), it.counter(body)));
    assert_eq!((next.op, next.flags, next.operands[0]), (Op::Binary(BinaryOp::Add), Flags::NUW, it.counter(body)));
}

/// The fronts of the loops come from the outside in, and then their backs from the inside out.
fn assert_nested(body: &Body, loops: &[Loop]) {
    let fronts = loops.iter().flat_map(|it| [it.preheader, it.header, it.cond, it.body]);
    let wanted: Vec<_> = fronts.chain(loops.iter().rev().flat_map(|it| [it.latch, it.exit, it.after])).collect();
    assert_eq!(body.blocks().filter(|block| wanted.contains(block)).collect::<Vec<_>>(), wanted);
    loops.iter().for_each(|&it| assert_canonical(body, it));
}

#[test]
fn trip_counts_fold_and_do_not_overflow() {
    let cases = [
        ([0, 0xffff, 0xfffe], false, false, 2),
        ([0xffff, 0, 1], false, false, 0),
        ([0, 0, 0xffff], false, true, 1),
        ([20, 5, -5], true, true, 4),
        ([-32768, 32767, 1], true, false, 65535),
        ([32767, -1, -32768], true, true, 2),
        ([10, 52, 2], true, false, 21),
    ];
    for (numbers, is_signed, is_inclusive, wanted) in cases {
        let mut fixture = Fixture::new();
        let [start, stop, step] = numbers.map(|number: i64| fixture.module.number(Type::I16, number as u64));
        let count = trip_count(&mut fixture.builder(), Range { start, stop, step, is_signed, is_inclusive });
        assert_eq!(fixture.module.as_int(count), Some(wanted), "{numbers:?}");
    }
}

#[test]
fn collapsing_gives_one_loop_over_the_product() {
    let mut fixture = Fixture::new();
    let counts = [3, 5].map(|count| fixture.number(count));
    let loops = nest(&mut fixture, counts);
    assert_nested(&fixture.body, &loops);
    let all = collapse(&mut fixture, &loops);
    assert_nested(&fixture.body, &[all]);
    assert_eq!(all.trip_count(&mut fixture.body), fixture.number(15));
    fixture.finish().assert_in_order(&[
        "urem i32 %collapsed.iv, 5",
        "udiv i32 %collapsed.iv, 5",
        "@between",
        "@body",
        "br label %omp.collapsed.header",
    ]);
}

#[test]
fn tiling_gives_floor_loops_around_tile_loops() {
    let mut fixture = Fixture::new();
    let counts = [u32::MAX, 12].map(|count| fixture.number(count));
    let loops = nest(&mut fixture, counts);
    let tiled = tile(&mut fixture, &loops, &[2, 4]);
    assert_nested(&fixture.body, &tiled);
    let counts = [0, 1, 3].map(|level| fixture.module.as_int(tiled[level].trip_count(&mut fixture.body)));
    assert_eq!(counts, [Some(1 << 31), Some(3), Some(4)]);
    fixture.finish().assert_in_order(&[
        "icmp eq i32 %floor.iv, 2147483647",
        "i32 1, i32 2",
        "mul i32 %floor.iv, 2",
        "@body",
    ]);
}

#[test]
fn unrolling_is_only_metadata_unless_a_loop_is_needed() {
    let cases = [
        (Unroll::Full, "unroll.full", 1),
        (Unroll::Heuristic, "unroll.enable", 1),
        (Unroll::By(3), "count\", i32 3", 1),
        (Unroll::KeepingLoop(3), "count\", i32 3", 2),
    ];
    for (how, property, loops) in cases {
        let mut fixture = Fixture::new();
        let subject = simple_loop(&mut fixture, Value::param(0));
        let left = unroll(&mut fixture, subject, how);
        assert_canonical(&fixture.body, left);
        let done = fixture.finish();
        done.assert_in_order(&["@body", "!llvm.loop", property]);
        assert_eq!(done.text.matches("phi").count(), loops);
    }
}

#[test]
fn simd_marks_accesses_unless_there_is_a_safe_length() {
    for safe_width in [None, Some(4)] {
        let mut fixture = Fixture::new();
        let store = |fixture: &mut Fixture, counter| {
            fixture.builder().store(counter, Value::param(1), Access::default());
            Ok(())
        };
        let subject = canonical_loop(&mut fixture, Value::param(0), store).unwrap();
        let condition = Some(fixture.module.poison(Type::I1));
        simd(&mut fixture, subject, &Simd { width: None, safe_width, aligned: vec![(Value::param(1), 32)], condition });
        let done = fixture.finish();
        done.assert_in_order(&[
            "\"align\"(ptr %p, i64 32)",
            "store",
            "store",
            "vectorize.enable\", i1 true",
            "vectorize.enable\", i1 false",
        ]);
        let found =
            ["!llvm.access.group", "parallel_accesses", "width\", i32 4"].map(|part| done.text.matches(part).count());
        assert_eq!(found, if safe_width.is_none() { [1, 1, 0] } else { [0, 0, 1] });
    }
}

#[test]
fn each_schedule_has_its_number_and_its_bounds() {
    let cases = [
        (Schedule::Static, false, false, "for_static_init_4u", 34),
        (Schedule::Static, true, false, "for_static_init_4u", 33),
        (Schedule::Static, false, true, "dispatch_init_4u", 66),
        (Schedule::Dynamic, true, false, "dispatch_init_4u", 1073741859),
        (Schedule::Guided, false, true, "dispatch_init_4u", 68),
        (Schedule::Runtime, false, false, "dispatch_init_4u", 37 + (1 << 30)),
    ];
    for (schedule, has_chunk, is_ordered, entry, code) in cases {
        let mut fixture = Fixture::new();
        let (count, chunk) = (fixture.module.number(Type::I16, 21), has_chunk.then_some(Value::param(0)));
        let subject = simple_loop(&mut fixture, count);
        let (part, _) = workshare(&mut fixture, subject, Sharing { schedule, chunk, is_ordered, ..Sharing::default() });
        assert_canonical(&fixture.body, part);
        fixture.body.commit_replacements();
        let (body, counter) = (&fixture.body, part.counter(&fixture.body));
        assert_eq!(body.all_insts().filter(|&inst| body[inst].operands.contains(&counter)).count(), 3);
        let done = fixture.finish();
        let numbers: Vec<_> =
            done.only_call(&format!("__kmpc_{entry}")).1[2..5].iter().map(|&it| done.module.as_int(it)).collect();
        if entry.starts_with("for") {
            assert_eq!(numbers[0], Some(code));
            done.assert_in_order(&[
                "store i32 0, ptr %lower",
                "store i32 20, ptr %upper",
                "_init_",
                "@body",
                "for_static_fini",
            ]);
        } else {
            assert_eq!(numbers, [code, 1, 21].map(Some));
            assert_eq!(done.calls("__kmpc_dispatch_fini_4u").len(), usize::from(is_ordered));
        }
    }
}

#[test]
fn sections_are_a_switch_in_a_shared_loop() {
    let (mut fixture, mut names) = (Fixture::new(), vec!["third", "second", "first"]);
    let subject =
        sections(&mut fixture, |fixture| fixture.mark(names.pop().unwrap(), &[]).map(|()| !names.is_empty())).unwrap();
    workshare(&mut fixture, subject, Sharing::default());
    fixture.finish().assert_in_order(&[
        "store i32 2, ptr %upper",
        "switch",
        "@first",
        "@second",
        "@third",
        "for_static_fini",
    ]);
}
