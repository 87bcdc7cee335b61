//! A value for each id of some other table.

use crate::EntityRef;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// Every key has the default value until it is written. Passes write in rising order, so it grows by doubling.
#[derive(Clone, Debug)]
pub struct SecondaryMap<K, V> {
    values: Vec<V>,
    default: V,
    key: PhantomData<K>,
}

impl<K, V: Default> Default for SecondaryMap<K, V> {
    fn default() -> Self {
        SecondaryMap { values: Vec::new(), default: V::default(), key: PhantomData }
    }
}

impl<K, V: Clone + Default> SecondaryMap<K, V> {
    pub fn new() -> Self {
        Self::default()
    }

    /// With room for this many keys.
    pub fn with_capacity(keys: usize) -> Self {
        SecondaryMap { values: vec![V::default(); keys], ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.values.clear();
    }
}

impl<K, V: Clone> SecondaryMap<K, V> {
    #[cold]
    fn grow_to(&mut self, index: usize) -> &mut V {
        self.values.resize((index + 1).max(2 * self.values.len()).max(64), self.default.clone());
        &mut self.values[index]
    }
}

impl<K: EntityRef, V> Index<K> for SecondaryMap<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.values.get(key.index()).unwrap_or(&self.default)
    }
}

impl<K: EntityRef, V: Clone> IndexMut<K> for SecondaryMap<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let index = key.index();
        if index < self.values.len() { &mut self.values[index] } else { self.grow_to(index) }
    }
}
