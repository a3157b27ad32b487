//! A word as a fixed-size key, so that tables need neither pointers nor allocation.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::quality::RandomState;

use crate::scan::window;

/// Up to sixteen bytes as they are; anything longer as 120 bits of randomly seeded hash.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Key([u64; 2]);

/// The high bit of each byte.
const NON_ASCII: u128 = u128::from_ne_bytes([0x80; 16]);

impl Key {
    pub fn new(word: &str) -> Self {
        Self::at(word, 0..word.len(), false)
    }

    /// The key of the word at `range`. With `caseless`, ASCII capitals mostly share it.
    #[inline(always)]
    pub fn at(text: &str, range: Range<usize>, caseless: bool) -> Self {
        if range.len() > 16 {
            return Self::hashed(&text[range]);
        }
        let mut bytes = u128::from_le_bytes(window(text.as_bytes(), range.start));
        if caseless {
            bytes |= (!bytes & NON_ASCII) >> 2;
        }
        const MASKS: [u128; 17] = {
            let (mut masks, mut length) = ([0; 17], 1);
            while length <= 16 {
                masks[length] = u128::MAX >> (128 - 8 * length);
                length += 1;
            }
            masks
        };
        bytes &= MASKS[range.len()];
        Self([bytes as u64, (bytes >> 64) as u64])
    }

    fn hashed(word: &str) -> Self {
        static SEEDS: LazyLock<[RandomState; 2]> = LazyLock::new(Default::default);
        // No UTF-8 starts with 0xFF, so this is no short word's key.
        Self([SEEDS[0].hash_one(word) | 0xFF, SEEDS[1].hash_one(word)])
    }
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0[0]);
        hasher.write_u64(self.0[1]);
    }
}

/// Numbers keys from 0, in the order in which they are first seen.
#[derive(Debug, Default)]
pub(crate) struct Numbering(foldhash::HashMap<Key, u32>);

impl Numbering {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(foldhash::HashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    /// The number of `key`; `on_new` is called if it had none.
    #[inline(always)]
    pub fn number(&mut self, key: Key, on_new: impl FnOnce()) -> u32 {
        if let Some(number) = self.get(key) {
            return number;
        }
        on_new();
        let number = self.0.len() as u32;
        self.0.insert(key, number);
        number
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u32> {
        self.0.get(&key).copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
