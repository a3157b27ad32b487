//! Lists that run on within one line: `1) Oil it 2) Clean it`.

use std::ops::Range;

use crate::support::typography::{is_bullet, list_marker, trim};

/// Cuts an item at the next marker of its series, such as the `2)` after `1)`.
pub(super) fn split(text: &str, range: Range<usize>, mut found: impl FnMut(Range<usize>)) {
    let Range { mut start, end } = range;
    while let Some(offset) = next_item(&text[start..end]) {
        found(trim(text, start..start + offset));
        start += offset;
    }
    found(start..end);
}

fn next_item(item: &str) -> Option<usize> {
    let marker = list_marker(item)?;
    let successor = successor(marker)?;
    let opens_item = |&at: &usize| {
        let rest = &item[at + successor.len()..];
        let has_capital =
            rest.starts_with(' ') && rest.trim_start().starts_with(char::is_uppercase);
        at > marker.len() + 1
            && item[..at].ends_with(char::is_whitespace)
            && (has_capital || marker.starts_with(is_bullet))
    };
    item.match_indices(&successor).map(|(at, _)| at).find(opens_item)
}

fn successor(marker: &str) -> Option<String> {
    let label = marker.trim_end_matches(['.', ')']);
    let ending = &marker[label.len()..];
    match (label.parse::<u32>(), label.as_bytes()) {
        (Ok(number), _) => Some(format!("{}{ending}", number + 1)),
        (_, &[letter @ b'a'..=b'y']) => Some(format!("{}{ending}", char::from(letter + 1))),
        _ => marker.starts_with(is_bullet).then(|| marker.to_owned()),
    }
}
