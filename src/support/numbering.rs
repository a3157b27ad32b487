//! Dense numbers for keys, such as the distinct words of a text.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use foldhash::fast::RandomState;

use super::key::Key;

/// Marks a free slot. It is past the end of any list of keys.
const FREE: u32 = u32::MAX;
/// With so few slots in use, a search seldom needs a second look.
const SLOTS_PER_KEY: usize = 2;

/// Numbers keys from 0, in the order in which they are first seen.
///
/// The slots hold only the numbers, so they are small, and the commonest keys lie together. Every
/// word of a text is sought here, in half the steps that a general hash table takes.
#[derive(Debug)]
pub(crate) struct Numbering<K = Key> {
    /// Their count is a power of two.
    slots: Vec<u32>,
    keys: Vec<K>,
    hasher: RandomState,
}

impl<K: Copy + Eq + Hash> Default for Numbering<K> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<K: Copy + Eq + Hash> Numbering<K> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            slots: vec![FREE; (SLOTS_PER_KEY * capacity).next_power_of_two()],
            keys: Vec::with_capacity(capacity),
            hasher: RandomState::default(),
        }
    }

    /// The number of `key`; `on_new` is called if it had none.
    #[inline(always)]
    pub fn number(&mut self, key: K, on_new: impl FnOnce()) -> u32 {
        self.find(key).unwrap_or_else(
            #[inline(always)]
            |slot| {
                on_new();
                let number = self.keys.len() as u32;
                self.slots[slot] = number;
                self.keys.push(key);
                if SLOTS_PER_KEY * self.keys.len() > self.slots.len() {
                    self.grow();
                }
                number
            },
        )
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> Option<u32> {
        self.find(key).ok()
    }

    /// The number of each key that is in the first slot tried, as most are. With no branch to
    /// mispredict, the searches wait for memory side by side.
    pub fn quick_numbers(&self, keys: &[K]) -> Vec<Option<u32>> {
        let Some(last) = self.keys.len().checked_sub(1) else { return vec![None; keys.len()] };
        let number = |key: &K| {
            let number = self.slots[self.hasher.hash_one(key) as usize & (self.slots.len() - 1)];
            let number = number.min(last as u32);
            select_unpredictable(self.keys[number as usize] == *key, Some(number), None)
        };
        keys.iter().map(number).collect()
    }

    /// The number of `key`, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, key: K) -> Result<u32, usize> {
        let mut slot = self.hasher.hash_one(key) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let number = self.slots[slot];
            match self.keys.get(number as usize) {
                Some(&known) if known == key => return Ok(number),
                Some(_) => slot += 1,
                None => return Err(slot),
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![FREE; 2 * self.slots.len()];
        for (number, &key) in (0..).zip(&self.keys) {
            if let Err(slot) = self.find(key) {
                self.slots[slot] = number;
            }
        }
    }

    pub fn keys(&self) -> &[K] {
        &self.keys
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_keeps_its_number_as_the_table_grows() {
        let mut numbering = Numbering::default();
        assert_eq!(numbering.get(7), None);
        for key in (0..1000_u32).chain(0..1000) {
            assert_eq!(numbering.number(7 * key, || ()), key);
        }
        assert_eq!((numbering.len(), numbering.get(8)), (1000, None));
    }
}
