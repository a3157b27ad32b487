//! The running heads and feet of a text that is set in pages, as an RFC or a printed report is.

use std::ops::Range;

use foldhash::HashMap;
use memchr::memmem;

use super::region::Region;
use crate::document::{Aside, BlockKind, MendedText};
use crate::support::typography::{ends_in_stop, trim};

const FORM_FEED: u8 = 0x0C;
const LONGEST_FURNITURE: usize = 130;

/// The lines at the edges of pages that recur. Those that break into a sentence are blanked out.
pub(super) fn furniture(text: &mut MendedText) -> Vec<Region> {
    let edges: Vec<[Range<usize>; 2]> =
        page_ends(&text.read).map(|at| around(&text.read, at)).collect();
    let letters =
        |line: &Range<usize>| text.read[line.clone()].replace(|c: char| !c.is_alphabetic(), "");
    let mut counts: HashMap<String, usize> = HashMap::default();
    edges.iter().flatten().for_each(|line| *counts.entry(letters(line)).or_default() += 1);
    let recurs = |line: &Range<usize>| !line.is_empty() && counts[&letters(line)] > 1;
    let gaps: Vec<Range<usize>> = (edges.iter().filter(|lines| lines.iter().any(recurs)))
        .map(|[foot, head]| {
            (if recurs(foot) { foot.start } else { foot.end })..(if recurs(head) {
                head.end
            } else {
                head.start
            })
        })
        .collect();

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

/// The offsets of form feeds or, where those were lost, of the ends of feet such as `[Page 7]`.
fn page_ends(text: &str) -> impl Iterator<Item = usize> {
    let mut ends: Vec<usize> = memchr::memchr_iter(FORM_FEED, text.as_bytes()).collect();
    if ends.is_empty() {
        let end_of_foot = |start: usize| {
            let rest = text[start..]
                .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "[ ".contains(c));
            rest.strip_prefix(']')
                .filter(|rest| rest.starts_with(['\n', '\r']))
                .map(|rest| text.len() - rest.len())
        };
        ends.extend(memmem::find_iter(text.as_bytes(), "  [Page ").filter_map(end_of_foot));
    }
    ends.dedup_by(|next, last| text[*last..*next].trim().is_empty());
    ends.into_iter()
}

/// The last line before `at` and the first after it; a long one is no furniture, and is left empty.
fn around(text: &str, at: usize) -> [Range<usize>; 2] {
    let (end, start) = (text[..at].trim_end().len(), text.len() - text[at..].trim_start().len());
    let is_line_end = |c: char| matches!(c, '\n'..='\r');
    let near_start = text.floor_char_boundary(end.saturating_sub(LONGEST_FURNITURE));
    let near_end = text.floor_char_boundary(start + LONGEST_FURNITURE);
    let foot = text[near_start..end].rfind(is_line_end).map_or(end, |found| near_start + found);
    let head = text[start..near_end].find(is_line_end).map_or(start, |found| start + found);
    [trim(text, foot..end), trim(text, start..head)]
}
