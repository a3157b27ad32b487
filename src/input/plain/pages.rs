//! The running heads and feet of a text that is set in pages, as an RFC or a printed report is.

use std::ops::Range;

use foldhash::HashSet;

use super::region::Region;
use crate::document::{Aside, BlockKind, MendedText};
use crate::input::running_heads::{self, Key};
use crate::input::wording::{dangles, has_clause_length, tail};
use crate::support::typography::{ends_in_stop, trim};

const FORM_FEED: u8 = 0x0C;
const LONGEST_HEAD_BYTES: usize = 130;
/// On how many pages a running head stands.
const FEWEST_PAGES: usize = 2;
const PAGE_NUMBER: &str = "[Page ";
const COLUMN_GAP: &str = "     ";

/// The running heads and feet, as asides. Those that interrupt a sentence are blanked out instead.
pub(super) fn furniture(text: &mut MendedText) -> Vec<Region> {
    let mut breaks: Vec<usize> = memchr::memchr_iter(FORM_FEED, text.read.as_bytes()).collect();
    breaks.extend(numbered_feet(&text.read));
    breaks.sort_unstable();
    breaks.dedup_by(|next, last| text.read[*last..*next].trim().is_empty());
    let edges: Vec<_> = breaks.into_iter().map(|at| lines_around(&text.read, at)).collect();
    let key = |line: &Range<usize>| Key::new(&text.read[line.clone()], 0);
    let keys = edges.iter().flatten().map(|line| HashSet::from_iter([key(line)]));
    let recurring = running_heads::find(keys, FEWEST_PAGES);
    // Sentences that differ only in their numbers have the same key, and are no running heads.
    let is_sentence =
        |line: &str| ends_in_stop(line) && has_clause_length(line) && !line.contains(COLUMN_GAP);
    let recurs = |line: &Range<usize>| {
        !line.is_empty() && recurring.contains(&key(line)) && !is_sentence(&text.read[line.clone()])
    };
    let gap_between = |[foot, head]: &[Range<usize>; 2]| {
        let is_numbered = is_numbered_foot(&text.read[foot.clone()]);
        let has_columns = text.read[head.clone()].contains(COLUMN_GAP);
        match (is_numbered || recurs(foot), is_numbered && has_columns || recurs(head)) {
            (true, true) => Some(foot.start..head.end),
            (true, false) => Some(foot.start..foot.end),
            (false, true) => Some(foot.end..head.end),
            (false, false) => None,
        }
    };
    let gaps: Vec<Range<usize>> = edges.iter().filter_map(gap_between).collect();

    let mut regions = Vec::new();
    for gap in gaps {
        let (before, after) =
            (text.read[..gap.start].trim_end(), text.read[gap.end..].trim_start());
        let is_inside_sentence = !ends_in_stop(before)
            && after.starts_with(char::is_alphanumeric)
            && (after.starts_with(char::is_lowercase) || dangles(tail(before)));
        if is_inside_sentence {
            let (start, end) = (before.len(), text.read.len() - after.len());
            // One line end stays, so that the lines keep their widths.
            let line_start =
                text.read[..end].rfind('\n').filter(|&at| at >= gap.end).unwrap_or(end);
            text.blank(start..line_start);
        } else {
            regions.push(Region { range: gap, kind: Some(BlockKind::Aside(Aside::Furniture)) });
        }
    }
    regions
}

/// The end of each line that closes a page with its number, as in an RFC without its form feeds.
fn numbered_feet(text: &str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(text.as_bytes(), PAGE_NUMBER).filter_map(|at| {
        let end =
            at + text[at..].bytes().take(2 * PAGE_NUMBER.len()).position(|byte| byte == b']')? + 1;
        let [foot, _] = lines_around(text, end);
        let ends_line =
            text[end..].trim_start_matches(' ').chars().next().is_none_or(char::is_control);
        (ends_line && is_numbered_foot(&text[foot])).then_some(end)
    })
}

/// `[Page 7]`, alone or set apart from what is left of it.
fn is_numbered_foot(line: &str) -> bool {
    line.strip_suffix(']').and_then(|rest| rest.rsplit_once(PAGE_NUMBER)).is_some_and(
        |(before, number)| {
            (before.is_empty() || before.ends_with("  "))
                && number.chars().all(|c| c.is_ascii_digit() || "ivx".contains(c))
        },
    )
}

/// The last line before `at` and the first after it. One too long for a running head is empty.
fn lines_around(text: &str, at: usize) -> [Range<usize>; 2] {
    let (end, start) = (text[..at].trim_end().len(), text.len() - text[at..].trim_start().len());
    let is_line_end = |c: char| matches!(c, '\n'..='\r');
    let near_start = text.floor_char_boundary(end.saturating_sub(LONGEST_HEAD_BYTES));
    let near_end = text.floor_char_boundary(start + LONGEST_HEAD_BYTES);
    let foot = text[near_start..end].rfind(is_line_end).map_or(end, |found| near_start + found);
    let head = text[start..near_end].find(is_line_end).map_or(start, |found| start + found);
    [trim(text, foot..end), trim(text, start..head)]
}
