//! What each name stands for within one function.

use super::Name;
use crate::*;
use rustc_hash::FxHashMap;

/// Numbers from here on are hashed, since a text may skip to any.
const DENSE_NUMBERS: u32 = 1 << 16;

/// It is used again for each function, and clearing it costs no more than filling it did.
#[derive(Default)]
pub(super) struct Scope {
    /// Texts have the even places, and numbers the odd ones.
    dense: Vec<Option<Value>>,
    sparse: FxHashMap<Name, Value>,
    names: Vec<Name>,
}

#[inline]
fn place(name: Name) -> Option<usize> {
    match name {
        Name::Text(symbol) => Some(2 * symbol.index()),
        Name::Number(number) => (number < DENSE_NUMBERS).then(|| 2 * number as usize + 1),
    }
}

impl Scope {
    #[inline]
    pub fn get(&self, name: Name) -> Option<Value> {
        place(name).map_or_else(|| self.sparse.get(&name).copied(), |place| *self.dense.get(place)?)
    }

    #[inline]
    pub fn insert(&mut self, name: Name, value: Value) {
        match place(name).and_then(|place| self.dense.get_mut(place)) {
            Some(entry @ None) => {
                *entry = Some(value);
                self.names.push(name);
            }
            _ => self.insert_anywhere(name, value),
        }
    }

    fn insert_anywhere(&mut self, name: Name, value: Value) {
        let old = match place(name) {
            Some(place) => {
                if place >= self.dense.len() {
                    self.dense.resize(2 * place + 64, None);
                }
                self.dense[place].replace(value)
            }
            None => self.sparse.insert(name, value),
        };
        if old.is_none() {
            self.names.push(name);
        }
    }

    pub fn remove(&mut self, name: Name) {
        match place(name) {
            Some(place) => self.dense.get_mut(place).into_iter().for_each(|entry| *entry = None),
            None => _ = self.sparse.remove(&name),
        }
    }

    pub fn clear(&mut self) {
        while let Some(name) = self.names.pop() {
            self.remove(name);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, Value)> + '_ {
        self.names.iter().filter_map(|&name| Some((name, self.get(name)?)))
    }
}
