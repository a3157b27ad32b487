//! A hash table that the build script fills and the program searches in place.
//!
//! A slot is eight bytes: 46 bits of its key's hash above a value of 18 bits, or zero if it is
//! free. Keys are not kept, so one search in 10¹³ finds the value of another.

const VALUE: u64 = (1 << 18) - 1;

#[derive(Clone, Copy)]
pub struct PackedTable<'a>(pub &'a [u8]);

impl PackedTable<'_> {
    pub const EMPTY: Self = Self(&[0; 8]);

    #[allow(dead_code, reason = "only the build script makes tables")]
    pub fn build<K: AsRef<[u8]>>(entries: &[(K, u32)]) -> Vec<u8> {
        // A third of the slots stay free, so that a search soon ends.
        let mut table = vec![0; 8 * (entries.len() * 3 / 2 + 1)];
        for (key, value) in entries {
            let (slot, fingerprint, found) = PackedTable(&table).find(key.as_ref());
            assert!(found.is_none() && u64::from(*value) <= VALUE);
            table.as_chunks_mut().0[slot] = (fingerprint | u64::from(*value)).to_le_bytes();
        }
        table
    }

    #[inline]
    pub fn get(self, key: &[u8]) -> Option<u32> {
        self.find(key).2
    }

    /// The slot of `key`, its fingerprint, and its value if it has one.
    #[inline]
    fn find(self, key: &[u8]) -> (usize, u64, Option<u32>) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, byte: &u8| {
            (hash.rotate_left(23) ^ u64::from(*byte)).wrapping_mul(GOLDEN_RATIO)
        };
        let (hash, slots) = (key.iter().fold(GOLDEN_RATIO, mix), self.0.as_chunks().0);
        let fingerprint = hash & !VALUE;
        let mut slot = (((mix(hash, &0) >> 32) * slots.len() as u64) >> 32) as usize;
        loop {
            match u64::from_le_bytes(slots[slot]) {
                0 => return (slot, fingerprint, None),
                entry if entry & !VALUE == fingerprint => {
                    return (slot, fingerprint, Some((entry & VALUE) as u32));
                }
                _ => slot = if slot + 1 < slots.len() { slot + 1 } else { 0 },
            }
        }
    }
}
