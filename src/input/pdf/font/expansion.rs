//! What `unpdf` will spend on a font's ranges, which it spells out code by code.

use super::unicode_map::code_value;
use crate::input::pdf::file::Node;

const BYTES_PER_CODE: usize = 24;
/// It passes over a longer range.
const LONGEST_RANGE: usize = 1 << 16;

/// For the array under `key`, if that holds the widths of a composite font.
pub(super) fn of_widths(array: Node, key: &str) -> usize {
    let values_per_range = match key {
        "W" => 1,
        "W2" => 3,
        _ => return 0,
    };
    let (mut items, mut codes) = (array.items(), 0);
    while let (Some(first), Some(second)) = (items.next(), items.next()) {
        if let (Some(first), Some(last)) = (first.number(), second.number()) {
            codes += range_length(first as usize, last as usize);
            items.nth(values_per_range - 1);
        }
    }
    codes.saturating_mul(BYTES_PER_CODE)
}

/// For the character map of a TrueType program. Offsets are those of its `cmap` table.
pub(super) fn of_true_type(program: &[u8]) -> usize {
    let field = |at: usize, length| Some(code_value(program.get(at..at + length)?) as usize);
    let cost = |map: usize| -> Option<usize> {
        let range = |first, last| Some(1 + range_length(first?, last?));
        Some(match field(map, 2)? {
            4 => {
                let size = field(map + 6, 2)?;
                let ends = (map + 14..map + 14 + size).step_by(2);
                ends.map_while(|end| range(field(end + size + 2, 2), field(end, 2))).sum()
            }
            12 => {
                let groups = (map + 16..).step_by(12).take(field(map + 12, 4)?);
                groups.map_while(|group| range(field(group, 4), field(group + 4, 4))).sum()
            }
            _ => 0,
        })
    };
    let chosen = || {
        let mut records = (12..).step_by(16).take(field(4, 2)?);
        let record = records.find(|&at| program.get(at..at + 4) == Some(b"cmap"))?;
        let table = field(record + 8, 4)?;
        // It reads the first map of the best platform and encoding that the program has.
        let maps = || (table + 4..).step_by(8).take(field(table + 2, 2).unwrap_or(0));
        let kinds: [fn(usize) -> bool; 4] =
            [|id| id == 0x3_000A, |id| id == 0x3_0001, |id| id == 3 || id == 4, |id| id >> 16 == 0];
        let first =
            |is_kind: fn(usize) -> bool| maps().find(|&at| field(at, 4).is_some_and(is_kind));
        cost(table + field(kinds.into_iter().find_map(first)? + 4, 4)?)
    };
    chosen().unwrap_or(0).saturating_mul(BYTES_PER_CODE)
}

fn range_length(first: usize, last: usize) -> usize {
    last.saturating_sub(first).min(LONGEST_RANGE)
}
