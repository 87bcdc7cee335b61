//! The integer test and the projections against brute force.

use super::*;
use std::cell::Cell;
use std::rc::Rc;

const REACH: i64 = 4;

fn space_of<const N: usize>(fuel: u64) -> (Space, [Var; N]) {
    let mut space = Space::new(Rc::new(Cell::new(fuel)));
    let vars = [(); N].map(|()| space.var(Meaning::Counter, |_| String::new()));
    (space, vars)
}

/// A random set within a box, and its points.
fn random_set(seed: u64) -> (Space, [Var; 4], Vec<Affine>, Vec<[i64; 4]>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut space, [x, y, z]) = space_of(u64::MAX);
    let (dividend, divisor) = (Affine::new([(x, 1), (y, random.i64(-2..3))], 0), random.i64(2..5));
    let vars = [x, y, z, space.var(Meaning::Quotient(dividend.clone(), divisor), |_| String::new())];
    let mut set: Vec<_> = [x, y, z].iter().flat_map(|&var| [1, -1].map(|it| Affine::new([(var, it)], REACH))).collect();
    let largest = [1, 3, 11][random.usize(..3)];
    for _ in 0..random.usize(1..4) {
        let used = &vars[..random.usize(2..5)];
        let terms: Vec<_> = used.iter().map(|&var| (var, random.i64(-largest..=largest))).collect();
        let constraint = Affine::new(terms, random.i64(-12..12));
        set.extend(random.bool().then(|| -constraint.clone() + random.i64(0..=largest)));
        set.push(constraint);
    }
    let side = || -REACH..=REACH;
    let points = side().flat_map(|x| side().flat_map(move |y| side().map(move |z| [x, y, z, 0])));
    let points = points.map(|[x, y, z, _]| [x, y, z, at(&dividend, [x, y, z, 0]).div_euclid(divisor)]);
    let points = points.filter(|&point| holds(&set, point)).collect();
    (space, vars, set, points)
}

fn at(expression: &Affine, point: [i64; 4]) -> i64 {
    expression.evaluate(&|var| point[var.0 as usize])
}

fn holds(set: &[Affine], point: [i64; 4]) -> bool {
    set.iter().all(|it| at(it, point) >= 0)
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("WARPGLASS_SEEDS").map_or(1500, |count| count.parse().unwrap())
}

#[test]
fn emptiness_is_exact() {
    let (mut empty, mut given_up) = (0, 0);
    for seed in seeds() {
        let (space, _, set, points) = random_set(seed);
        let fuel = space.fuel.get();
        let answer = space.may_hold(&set);
        // A question that is given up spends all of its fuel.
        let is_given_up = fuel - space.fuel.get() >= space::FUEL_PER_QUESTION;
        assert_eq!(answer, is_given_up || !points.is_empty(), "seed {seed}");
        given_up += u64::from(is_given_up);
        empty += u64::from(points.is_empty());
    }
    assert!(given_up < seeds().end / 50, "{given_up}");
    assert!(empty > seeds().end / 20 && empty < seeds().end * 19 / 20);
}

#[test]
fn bounds_hold_every_point_and_no_other_where_they_say_so() {
    for seed in seeds() {
        let (space, [x, y, ..], set, points) = random_set(seed);
        let bounds = space.bounds(&set, &y.into(), &[x]);
        let shadow = [bounds.constraints(&y.into()), bounds.conditions].concat();
        // The quotient stays if it depends on `x` alone.
        assert!(points.iter().all(|&point| holds(&shadow, point)), "seed {seed}");
        if bounds.is_exact && shadow.iter().flat_map(Affine::vars).all(|var| var <= y) {
            for (x, y) in (-9..9).flat_map(|x| (-9..9).map(move |y| (x, y))) {
                assert_eq!(holds(&shadow, [x, y, 0, 0]), points.iter().any(|it| it[..2] == [x, y]), "seed {seed}");
            }
        }
    }
}

#[test]
fn real_solutions_are_not_enough_and_no_fuel_means_maybe() {
    for (fuel, answer) in [(u64::MAX, false), (3, true)] {
        let (space, [x, y]) = space_of(fuel);
        let (first, second) = (Affine::new([(x, 11), (y, 13)], 0), Affine::new([(x, 7), (y, -9)], 0));
        assert_eq!(space.may_hold(&[first.clone() - 27, -first + 45, second.clone() + 10, -second + 4]), answer);
    }
}
