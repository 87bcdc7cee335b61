//! Tiling, collapsing and unrolling. Each takes the place of the loops that it is given.

use super::canonical::{first, open, reopen};
use super::emit::*;
use super::*;
use BinaryOp::*;

/// Puts new loops around the code of a nest, whose own loops go. `make` opens the new ones, outermost first, and gives
/// them with a value for each old counter.
fn regenerate(
    builder: &mut Builder<'_>,
    nest: &[Loop],
    make: impl FnOnce(&mut Builder<'_>, &[Value]) -> (Vec<Loop>, Vec<Value>),
) -> Vec<Loop> {
    let (outer, counts) = (nest[0], nest.iter().map(|old| old.trip_count(builder.body)).collect::<Vec<_>>());
    reopen(builder, outer.preheader);
    let (loops, counters) = make(builder, &counts);
    builder.br(outer.body);
    for (old, counter) in nest.iter().zip(counters) {
        builder.body.replace(first(builder.body, old.header), counter);
        builder.body.remove(first(builder.body, old.latch));
        [old.header, old.cond].into_iter().for_each(|block| builder.body.remove_block(block));
        reopen(builder, old.latch);
        if *old != outer {
            builder.br(old.exit);
            reopen(builder, old.preheader);
            builder.br(old.body);
        }
    }
    builder.position = Position::End(outer.latch);
    for new in loops.iter().rev() {
        new.close(builder);
        [new.latch, new.exit, new.after]
            .into_iter()
            .for_each(|block| builder.body.place_block(block, Some(outer.exit)));
    }
    builder.br(outer.exit);
    loops
}

/// One loop over all iterations of a nest, outermost first, whose trip counts have one type and are known before it.
pub fn collapse(client: &mut impl Client, nest: &[Loop]) -> Loop {
    if nest.len() == 1 || !client.openmp().takes(Step::Collapse) {
        return nest[0];
    }
    regenerate(&mut client.builder(), nest, |builder, counts| {
        let total = counts[1..].iter().fold(counts[0], |total, &count| binary(builder, Mul, total, count));
        let (all, mut rest) = open(builder, "collapsed", total);
        let mut counters = counts.to_vec();
        for level in (1..counts.len()).rev() {
            (counters[level], rest) =
                (binary(builder, URem, rest, counts[level]), binary(builder, UDiv, rest, counts[level]));
        }
        counters[0] = rest;
        (vec![all], counters)
    })[0]
}

/// Gives the loops over the tiles, and then those within a tile. The trip counts are known before the nest.
pub fn tile(client: &mut impl Client, nest: &[Loop], sizes: &[u64]) -> Vec<Loop> {
    if client.openmp().takes(Step::Tile) { tiled(&mut client.builder(), nest, sizes) } else { nest.to_vec() }
}

fn tiled(builder: &mut Builder<'_>, nest: &[Loop], sizes: &[u64]) -> Vec<Loop> {
    regenerate(builder, nest, |builder, counts| {
        // Rounding up by adding to the count could overflow.
        let floor_count = |(&count, &size): (&Value, &u64)| {
            let (whole, rest, zero) = (
                binary_imm(builder, UDiv, count, size),
                binary_imm(builder, URem, count, size),
                builder.like(count, 0),
            );
            let has_rest = compare(builder, IntPredicate::Ne, rest, zero);
            let extra = resize(builder, has_rest, builder.type_of(count));
            (binary(builder, Add, whole, extra), whole, rest)
        };
        let shapes: Vec<_> = counts.iter().zip(sizes).map(floor_count).collect();
        let floors: Vec<_> = shapes.iter().map(|shape| open(builder, "floor", shape.0)).collect();
        let tile_count = |level: usize| {
            let ((_, whole, rest), size) = (shapes[level], builder.like(counts[level], sizes[level]));
            let is_partial = if builder.module.as_int(rest) == Some(0) {
                return size;
            } else {
                compare(builder, IntPredicate::Eq, floors[level].1, whole)
            };
            select(builder, is_partial, rest, size)
        };
        let tile_counts: Vec<_> = (0..counts.len()).map(tile_count).collect();
        let tiles: Vec<_> = tile_counts.into_iter().map(|count| open(builder, "tile", count)).collect();
        let counter = |level: usize| {
            let start = binary_imm(builder, Mul, floors[level].1, sizes[level]);
            binary(builder, Add, start, tiles[level].1)
        };
        (floors.iter().chain(&tiles).map(|it| it.0).collect(), (0..counts.len()).map(counter).collect())
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    Full,
    Heuristic,
    By(u32),
    /// The same, where another construct needs the loop that is left.
    KeepingLoop(u32),
}

/// Asks `loop-unroll` to do it.
pub fn unroll(client: &mut impl Client, subject: Loop, how: Unroll) -> Loop {
    if !client.openmp().takes(Step::Unroll) {
        return subject;
    }
    let builder = &mut client.builder();
    let loops = if let Unroll::KeepingLoop(factor) = how {
        tiled(builder, &[subject], &[factor.into()])
    } else {
        vec![subject; 2]
    };
    loops[1].add_property(builder, "llvm.loop.unroll.enable", &[]);
    match how {
        Unroll::Full => loops[1].add_property(builder, "llvm.loop.unroll.full", &[]),
        Unroll::Heuristic => {}
        Unroll::By(factor) | Unroll::KeepingLoop(factor) => {
            let factor = builder.i32(factor).as_const().map(MdOperand::Const);
            loops[1].add_property(builder, "llvm.loop.unroll.count", factor.as_slice());
        }
    }
    loops[0]
}
