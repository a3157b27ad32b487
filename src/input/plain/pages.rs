//! The running heads and feet of a text that is set in pages, as an RFC or a printed report is.

use std::ops::Range;

use foldhash::HashSet;

use super::region::Region;
use crate::document::{Aside, BlockKind, MendedText};
use crate::input::running_heads::{self, Key};
use crate::support::typography::{ends_in_stop, trim};

const FORM_FEED: u8 = 0x0C;
const LONGEST_HEAD_BYTES: usize = 130;
/// On how many pages a running head stands.
const FEWEST_PAGES: usize = 2;

/// The running heads and feet, as asides. Those that interrupt a sentence are blanked out instead.
pub(super) fn furniture(text: &mut MendedText) -> Vec<Region> {
    let mut breaks: Vec<usize> = memchr::memchr_iter(FORM_FEED, text.read.as_bytes()).collect();
    breaks.dedup_by(|next, last| text.read[*last..*next].trim().is_empty());
    let edges: Vec<_> = breaks.into_iter().map(|at| lines_around(&text.read, at)).collect();
    let key = |line: &Range<usize>| Key::new(&text.read[line.clone()], 0);
    let keys = edges.iter().flatten().map(|line| HashSet::from_iter([key(line)]));
    let recurring = running_heads::find(keys, FEWEST_PAGES);
    let recurs = |line: &Range<usize>| !line.is_empty() && recurring.contains(&key(line));
    let gap_between = |[foot, head]: &[Range<usize>; 2]| match (recurs(foot), recurs(head)) {
        (true, true) => Some(foot.start..head.end),
        (true, false) => Some(foot.start..head.start),
        (false, true) => Some(foot.end..head.end),
        (false, false) => None,
    };
    let gaps: Vec<Range<usize>> = edges.iter().filter_map(gap_between).collect();

    let mut regions = Vec::new();
    for gap in gaps {
        let (before, after) =
            (text.read[..gap.start].trim_end(), text.read[gap.end..].trim_start());
        let is_inside_sentence = !ends_in_stop(before)
            && after.starts_with(char::is_alphabetic)
            && (after.starts_with(char::is_lowercase) || before.ends_with(','));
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
