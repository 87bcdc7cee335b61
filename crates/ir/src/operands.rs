//! An instruction's operands.
//!
//! A processor cannot predict how many operands the next instruction has, so a loop over them is slow. Nearly all have
//! at most four, and those are padded with [`Value::NOTHING`]: the commonest sweeps treat all four alike, without a branch.

use crate::Value;
use std::ops::{Deref, DerefMut};

const FEW: usize = 4;

pub struct Operands(Store);

enum Store {
    Few(Count, [Value; FEW]),
    #[expect(clippy::box_collection, reason = "a vector in place would make every instruction larger")]
    Many(Box<Vec<Value>>),
}

/// Unlike a number, it needs no check before it is used as a length.
#[derive(Clone, Copy)]
enum Count {
    Zero,
    One,
    Two,
    Three,
    Four,
}

const COUNTS: [Count; FEW + 1] = [Count::Zero, Count::One, Count::Two, Count::Three, Count::Four];

#[inline]
fn pad(values: &[Value]) -> [Value; FEW] {
    std::array::from_fn(|index| values.get(index).copied().unwrap_or(Value::NOTHING))
}

#[cold]
fn many(values: &[Value]) -> Store {
    Store::Many(values.to_vec().into())
}

impl Operands {
    #[inline]
    pub const fn new() -> Operands {
        Operands(Store::Few(Count::Zero, [Value::NOTHING; FEW]))
    }

    #[inline]
    pub fn from_slice(values: &[Value]) -> Operands {
        Operands(if values.len() <= FEW { Store::Few(COUNTS[values.len()], pad(values)) } else { many(values) })
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        match &mut self.0 {
            Store::Few(count, values) if (*count as usize) < FEW => {
                values[*count as usize] = value;
                *count = COUNTS[*count as usize + 1];
            }
            Store::Few(_, values) => {
                let mut all = Vec::with_capacity(2 * FEW);
                all.extend(values.iter().chain([&value]));
                self.0 = Store::Many(all.into());
            }
            Store::Many(values) => values.push(value),
        }
    }

    pub fn pop(&mut self) -> Option<Value> {
        let last = *self.last()?;
        self.truncate(self.len() - 1);
        Some(last)
    }

    pub fn truncate(&mut self, count: usize) {
        self.remove(count.min(self.len())..self.len());
    }

    pub fn remove(&mut self, range: std::ops::Range<usize>) {
        match &mut self.0 {
            Store::Many(values) => drop(values.drain(range)),
            Store::Few(..) => *self = self[..range.start].iter().chain(&self[range.end..]).copied().collect(),
        }
    }

    /// All of them, if they are few enough to be padded.
    #[inline]
    fn padded(&self) -> Option<[Value; FEW]> {
        if let Store::Few(_, values) = self.0 { Some(values) } else { None }
    }

    /// `visit` may get [`Value::NOTHING`] too.
    #[inline(always)]
    pub fn for_each_padded(&self, mut visit: impl FnMut(Value)) {
        match &self.0 {
            &Store::Few(_, [a, b, c, d]) => _ = (visit(a), visit(b), visit(c), visit(d)),
            Store::Many(values) => {
                std::hint::cold_path();
                values.iter().for_each(|&value| visit(value));
            }
        }
    }

    /// `map` has to leave [`Value::NOTHING`] as it is.
    #[inline(always)]
    pub fn map_padded(&mut self, map: impl Fn(Value) -> Value) {
        match &mut self.0 {
            Store::Few(_, values) => *values = [map(values[0]), map(values[1]), map(values[2]), map(values[3])],
            Store::Many(values) => {
                std::hint::cold_path();
                values.iter_mut().for_each(|value| *value = map(*value));
            }
        }
    }
}

impl Clone for Operands {
    #[inline(always)]
    fn clone(&self) -> Self {
        Operands(match &self.0 {
            &Store::Few(count, values) => Store::Few(count, values),
            Store::Many(values) => many(values),
        })
    }
}

impl Default for Operands {
    #[inline]
    fn default() -> Self {
        Operands::new()
    }
}

impl Deref for Operands {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        match &self.0 {
            Store::Few(count, values) => &values[..*count as usize],
            Store::Many(values) => {
                std::hint::cold_path();
                values
            }
        }
    }
}

impl DerefMut for Operands {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Value] {
        match &mut self.0 {
            Store::Few(count, values) => &mut values[..*count as usize],
            Store::Many(values) => {
                std::hint::cold_path();
                values
            }
        }
    }
}

impl PartialEq for Operands {
    fn eq(&self, other: &Operands) -> bool {
        self.padded().zip(other.padded()).map_or_else(|| self[..] == other[..], |(own, others)| own == others)
    }
}

impl std::fmt::Debug for Operands {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self[..].fmt(formatter)
    }
}

impl From<&[Value]> for Operands {
    fn from(values: &[Value]) -> Self {
        Operands::from_slice(values)
    }
}

impl Extend<Value> for Operands {
    fn extend<I: IntoIterator<Item = Value>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl FromIterator<Value> for Operands {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut operands = Operands::new();
        operands.extend(values);
        operands
    }
}

impl<'a> IntoIterator for &'a Operands {
    type Item = &'a Value;
    type IntoIter = std::slice::Iter<'a, Value>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut Operands {
    type Item = &'a mut Value;
    type IntoIter = std::slice::IterMut<'a, Value>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_holds(operands: &Operands, expected: &[Value]) {
        assert_eq!(&operands[..], expected);
        assert_eq!(*operands, Operands::from_slice(expected));
        let mut visited = Vec::new();
        operands.for_each_padded(|value| visited.extend((value != Value::NOTHING).then_some(value)));
        assert_eq!(visited, expected);
    }

    #[test]
    fn every_edit_leaves_the_padding_clean() {
        for count in 0..=2 * FEW {
            let values: Vec<_> = (0..count).map(Value::param).collect();
            for range in (0..=count).flat_map(|end| (0..=end).map(move |start| start..end)) {
                let (mut operands, mut expected) = (values.iter().copied().collect::<Operands>(), values.clone());
                operands.remove(range.clone());
                expected.drain(range);
                assert_holds(&operands, &expected);
                assert_eq!(operands.pop(), expected.pop());
                assert_holds(&operands.clone(), &expected);
                operands.extend(values.iter().copied());
                expected.extend(&values);
                assert_holds(&operands, &expected);
            }
        }
    }
}
