//! Whether linear constraints have an integer solution, after Pugh, "The Omega test" (1991). Equalities are removed by
//! Euclid's algorithm on the columns, in place of the paper's symmetric remainder.
//!
//! `None` means that a number overflowed or the fuel ran out.

use super::gcd;
use smallvec::SmallVec;

/// The coefficients, and then the constant.
pub type Row = SmallVec<[i64; 16]>;

/// Every row has to be at least zero.
pub fn is_satisfiable(rows: Vec<Row>, fuel: &mut u64) -> Option<bool> {
    solve(rows, Vec::new(), fuel)
}

fn coefficients(row: &Row) -> &[i64] {
    &row[..row.len() - 1]
}

fn constant(row: &Row) -> i64 {
    row[row.len() - 1]
}

fn common_divisor(row: &Row) -> i64 {
    coefficients(row).iter().fold(0, |divisor, &it| if divisor == 1 { 1 } else { gcd(divisor, it) })
}

/// `a * x + b * y`, which can always be negated.
fn mix(a: i64, x: i64, b: i64, y: i64) -> Option<i64> {
    a.checked_mul(x)?.checked_add(b.checked_mul(y)?).filter(|&sum| sum != i64::MIN)
}

fn mix_rows(a: i64, first: &Row, b: i64, second: &Row) -> Option<Row> {
    first.iter().zip(second).map(|(&x, &y)| mix(a, x, b, y)).collect()
}

fn solve(mut rows: Vec<Row>, mut equalities: Vec<Row>, fuel: &mut u64) -> Option<bool> {
    loop {
        *fuel = fuel.checked_sub(1 + rows.len() as u64)?;
        while let Some(equality) = equalities.pop() {
            if !substitute(equality, &mut rows, &mut equalities)? {
                return Some(false);
            }
        }
        if !tidy(&mut rows, &mut equalities) {
            return Some(false);
        } else if !equalities.is_empty() {
            continue;
        }
        let Some((column, is_exact)) = easiest_column(&rows) else { return Some(true) };
        if is_exact {
            rows = shadow(&rows, column, false, fuel)?;
        } else if !solve(shadow(&rows, column, false, fuel)?, Vec::new(), fuel)? {
            return Some(false);
        } else {
            return Some(
                solve(shadow(&rows, column, true, fuel)?, Vec::new(), fuel)? || splinter(&rows, column, fuel)?,
            );
        }
    }
}

/// Removes a variable by an equality, and says whether that has a solution.
fn substitute(mut equality: Row, rows: &mut [Row], others: &mut [Row]) -> Option<bool> {
    let divisor = common_divisor(&equality);
    if divisor == 0 || constant(&equality) % divisor != 0 {
        return Some(constant(&equality) == 0);
    }
    equality.iter_mut().for_each(|it| *it /= divisor);
    let columns = 0..equality.len() - 1;
    loop {
        let pivot = columns.clone().filter(|&at| equality[at] != 0).min_by_key(|&at| equality[at].abs())?;
        if equality[pivot].abs() == 1 {
            for row in rows.iter_mut().chain(others).filter(|row| row[pivot] != 0) {
                *row = mix_rows(1, row, -row[pivot] * equality[pivot], &equality)?;
            }
            return Some(true);
        }
        for column in columns.clone().filter(|&column| column != pivot) {
            let times = equality[column] / equality[pivot];
            for row in rows.iter_mut().chain(others.iter_mut()).chain([&mut equality]) {
                row[column] = mix(1, row[column], -times, row[pivot])?;
            }
        }
    }
}

/// Tightens the rows, keeps the strongest of parallel ones, and finds the equalities among opposite ones. False on a
/// contradiction.
fn tidy(rows: &mut Vec<Row>, equalities: &mut Vec<Row>) -> bool {
    for row in rows.iter_mut() {
        match common_divisor(row) {
            0 if constant(row) < 0 => return false,
            0 | 1 => {}
            divisor => row.iter_mut().for_each(|it| *it = it.div_euclid(divisor)),
        }
    }
    rows.retain(|row| coefficients(row).iter().any(|&it| it != 0));
    rows.sort_unstable();
    rows.dedup_by(|later, earlier| coefficients(later) == coefficients(earlier));
    for (index, row) in rows.iter().enumerate() {
        let opposite = || coefficients(row).iter().map(|it| -it);
        let Ok(found) = rows[..index].binary_search_by(|it| coefficients(it).iter().copied().cmp(opposite())) else {
            continue;
        };
        match constant(row).saturating_add(constant(&rows[found])) {
            ..0 => return false,
            0 => equalities.push(row.clone()),
            _ => {}
        }
    }
    true
}

/// The variable to eliminate, and whether its real shadow is exact.
fn easiest_column(rows: &[Row]) -> Option<(usize, bool)> {
    let cost = |column: usize| {
        let side = |sign: i64| {
            let sizes = rows.iter().map(|row| row[column] * sign).filter(|&it| it > 0);
            sizes.fold((0usize, 1), |(count, largest), it| (count + 1, largest.max(it)))
        };
        let ((lower, largest_lower), (upper, largest_upper)) = (side(1), side(-1));
        (lower + upper > 0).then_some((largest_lower.min(largest_upper), lower * upper, column))
    };
    let (coarseness, _, column) = (0..rows.first()?.len() - 1).filter_map(cost).min()?;
    Some((column, coarseness == 1))
}

/// The real shadow holds wherever a rational value lies between the bounds, the dark one only where an integer must.
fn shadow(rows: &[Row], column: usize, is_dark: bool, fuel: &mut u64) -> Option<Vec<Row>> {
    let mut result: Vec<_> = rows.iter().filter(|row| row[column] == 0).cloned().collect();
    for lower in rows.iter().filter(|row| row[column] > 0) {
        for upper in rows.iter().filter(|row| row[column] < 0) {
            *fuel = fuel.checked_sub(1)?;
            let (a, b) = (-upper[column], lower[column]);
            let mut row = mix_rows(a, lower, b, upper)?;
            if is_dark {
                *row.last_mut()? = mix(1, constant(&row), 1 - a, b - 1)?;
            }
            result.push(row);
        }
    }
    Some(result)
}

/// A solution outside the dark shadow lies close to one of the lower bounds.
fn splinter(rows: &[Row], column: usize, fuel: &mut u64) -> Option<bool> {
    let largest = rows.iter().map(|row| -row[column]).max()?;
    for lower in rows.iter().filter(|row| row[column] > 0) {
        for gap in 0..=mix(largest, lower[column] - 1, -1, lower[column])?.div_euclid(largest) {
            let mut equality = lower.clone();
            *equality.last_mut()? = mix(1, constant(lower), -1, gap)?;
            if solve(rows.to_vec(), vec![equality], fuel)? {
                return Some(true);
            }
        }
    }
    Some(false)
}
