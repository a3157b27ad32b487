//! Searching bytes sixteen at a time, for the loops that touch every byte of a text.

use std::ops::Range;

use wide::u8x16;

/// The sixteen bytes from `at`, padded with zeros at the end of `bytes`.
#[inline(always)]
pub(crate) fn sixteen_from(bytes: &[u8], at: usize) -> [u8; 16] {
    let rest = &bytes[at..];
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    })
}

/// The first position in `range` whose lane `wanted` sets, or the end of the range.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], range: Range<usize>, wanted: impl Fn(u8x16) -> u8x16) -> usize {
    let mut at = range.start;
    while at < range.end {
        let hits = wanted(u8x16::from_array(sixteen_from(bytes, at))).to_bitmask();
        if hits != 0 {
            return range.end.min(at + hits.trailing_zeros() as usize);
        }
        at += 16;
    }
    range.end
}

/// Sets the lanes that hold `byte`.
#[inline(always)]
pub(crate) fn is(lanes: u8x16, byte: u8) -> u8x16 {
    lanes.simd_eq(u8x16::splat(byte))
}

/// Sets the lanes from `low` to `high`, both included.
#[inline(always)]
pub(crate) fn within(lanes: u8x16, low: u8, high: u8) -> u8x16 {
    (lanes - u8x16::splat(low)).simd_le(u8x16::splat(high - low))
}
