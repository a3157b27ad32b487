//! Footnotes: the small type at the foot of a column, from the first line that a mark opens.

use super::lines::Line;
use super::order::share_a_column;
use crate::document::{Aside, BlockKind};
use crate::support::typography::is_item_number;

/// A footnote's type has at most this share of the body's size.
const LARGEST_SIZE: f32 = 0.94;
const SIGNS: [char; 4] = ['*', '∗', '†', '‡'];

pub(super) fn mark(pages: &mut [Vec<Line>], body_size: f32) {
    let is_body = |line: &Line| {
        line.kind.is_none()
            && line.size > LARGEST_SIZE * body_size
            && line.text.contains(char::is_alphabetic)
    };
    let mut runs_on = false;
    for lines in pages {
        let has_marks = lines.iter().any(|line| line.marks.within);
        let opens_note = |line: &Line| {
            let digits = line.text.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            line.marks.at_start
                || line.text.starts_with(SIGNS)
                || has_marks && is_item_number(digits.as_bytes()) && line.cell.is_none()
        };
        let (mut at, mut is_continued) = (0, std::mem::take(&mut runs_on));
        while let Some(body) = lines[at..].iter().position(is_body) {
            let start =
                at + body + lines[at + body..].iter().take_while(|line| is_body(line)).count();
            at = start + lines[start..].iter().take_while(|line| !is_body(line)).count();
            let (small, after) = lines[start..].split_at_mut(at - start);
            let is_above_body = small.first().zip(after.first()).is_some_and(|(first, next)| {
                next.y < first.y && share_a_column(first.area(), next.area())
            });
            if is_above_body {
                continue;
            }
            let mut is_note = std::mem::take(&mut is_continued);
            let may_be_note =
                |line: &&mut Line| line.kind.is_none() && line.size <= LARGEST_SIZE * body_size;
            for line in small.iter_mut().filter(may_be_note) {
                let opens = opens_note(line) && !line.is_monospace;
                is_note |= opens;
                // A word processor may set the number right against the first word.
                let word = line.text.trim_start_matches(|c: char| c.is_ascii_digit());
                if opens && word.len() < line.text.len() && word.starts_with(char::is_uppercase) {
                    line.text.insert(line.text.len() - word.len(), ' ');
                }
                if is_note {
                    line.label(BlockKind::Aside(Aside::Footnote), opens);
                    // A link may end a note without a stop.
                    runs_on = line.text.ends_with(|c: char| c.is_lowercase() || ",-".contains(c))
                        && !line.text.contains('/');
                }
            }
        }
    }
}
