//! Searching bytes sixteen at a time, for the loops that touch every byte of a text.

use std::ops::Range;

use wide::u8x16;

/// The `N` bytes from `at`, padded with zeros at the end of `bytes`.
#[inline(always)]
pub(crate) fn window<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let rest = &bytes[at..];
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; N];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    })
}

/// The first position in `range` whose lane `wanted` sets, or the end of the range.
#[inline(always)]
pub(crate) fn find(bytes: &[u8], range: Range<usize>, wanted: impl Fn(u8x16) -> u8x16) -> usize {
    let mut at = range.start;
    while at < range.end {
        let hits = wanted(u8x16::from_array(window(bytes, at))).to_bitmask();
        if hits != 0 {
            return range.end.min(at + hits.trailing_zeros() as usize);
        }
        at += 16;
    }
    range.end
}

/// One bit for each of 64 bytes, set where `wanted` sets its lane.
#[inline(always)]
pub(crate) fn bits(window: &[u8; 64], wanted: impl Fn(u8x16) -> u8x16) -> u64 {
    let quarter = |index: usize| {
        let lanes = u8x16::from_array(window.as_chunks().0[index]);
        u64::from(wanted(lanes).to_bitmask()) << (16 * index)
    };
    quarter(0) | quarter(1) | quarter(2) | quarter(3)
}

/// The bits below position `count`.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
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
