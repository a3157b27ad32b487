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
        // Where the notes' numbers are not raised, a line might start with any other number.
        let has_plain_numbers = lines.iter().any(|line| line.marks.within)
            && !lines.iter().any(|line| line.marks.at_start);
        let opens_note = |line: &Line| {
            let is_numbered = number_length(line)
                .is_some_and(|length| has_plain_numbers || touches_word(line, length));
            line.marks.at_start
                || line.text.starts_with(SIGNS)
                || is_numbered && line.cell.is_none()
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
                if let Some(length) =
                    number_length(line).filter(|&at| opens && touches_word(line, at))
                {
                    line.text.insert(length, ' ');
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

/// The length of the number that `line` starts with, if it could be a note's.
fn number_length(line: &Line) -> Option<usize> {
    let digits = line.text.split(|c: char| !c.is_ascii_digit()).next()?;
    is_item_number(digits.as_bytes()).then_some(digits.len())
}

/// Whether a sentence starts right against the number of this `length`, as in "3There", not "3D".
fn touches_word(line: &Line, length: usize) -> bool {
    let mut rest = line.text[length..].chars();
    rest.next().is_some_and(char::is_uppercase) && rest.next().is_some_and(char::is_lowercase)
}
