//! The levels of the headings that only their looks mark, from their numbers and their type.

use super::labels::section_number;
use super::lines::Line;
use super::paragraphs::Paragraph;
use crate::document::headings::{is_bare_number, is_numbered};
use crate::document::{Aside, BlockKind};

/// Sizes that differ by a smaller share are the same.
const SIZE_TOLERANCE: f32 = 0.03;
/// This many numbered headings of one size with no text between them are a table of contents.
const FEWEST_CONTENTS_ENTRIES: usize = 6;

fn is_guessed(paragraph: &Paragraph) -> bool {
    paragraph.kind.is_heading() && paragraph.lines[0].kind.is_none()
}

struct Heading<'a> {
    line: &'a Line,
    number: Option<&'a str>,
    level: u8,
    /// The level that its words and type alone suggest.
    guess: u8,
}

impl Heading<'_> {
    fn is_bookmarked(&self) -> bool {
        self.line.kind.is_some()
    }

    /// Whether its section goes on at `next`, after which the first number to come is `coming`.
    fn holds(&self, next: &Self, coming: Option<&str>) -> bool {
        let depth = |number: &str| number.split('.').count();
        let ratio = next.line.size / self.line.size;
        let is_lighter = self.line.is_bold && !next.line.is_bold || self.guess < next.guess;
        let is_lesser = if (ratio - 1.0).abs() < SIZE_TOLERANCE { is_lighter } else { ratio < 1.0 };
        match (self.number, next.number) {
            _ if next.is_bookmarked() => {
                self.level < next.level && (self.is_bookmarked() || self.level == 1)
            }
            _ if self.is_bookmarked() => true,
            (Some(outer), Some(inner)) if depth(inner) > 1 => depth(inner) > depth(outer),
            // A heading between 3.5 and 3.6 is in 3.5, however it is set.
            (Some(outer), None) => {
                let chapter = coming.and_then(|number| Some(number.split_once('.')?.0));
                chapter == outer.split('.').next() || is_lesser
            }
            _ => is_lesser,
        }
    }
}

/// Where bookmarks give the headings, a guessed one stays only if it stands out above some text.
pub(super) fn keep_sure_guesses(paragraphs: &mut [Paragraph], body_size: f32) {
    let front = paragraphs.iter().take_while(|next| {
        next.lines[0].page == 1 && (is_guessed(next) || !next.kind.is_heading())
    });
    let titles = front.enumerate().filter(|(_, next)| next.kind == BlockKind::Heading(1));
    let title = titles
        .min_by(|a, b| b.1.lines[0].size.total_cmp(&a.1.lines[0].size))
        .map(|(index, _)| index);
    for index in (0..paragraphs.len()).filter(|&index| Some(index) != title) {
        let line = paragraphs[index].lines[0];
        let stands_out = line.stands_out(body_size);
        let is_above_text = paragraphs.get(index + 1).is_some_and(Paragraph::is_prose);
        let is_subsection = section_number(&line.text).is_some_and(|number| number.contains('.'));
        if is_guessed(&paragraphs[index]) && !(stands_out && (is_above_text || is_subsection)) {
            paragraphs[index].kind = BlockKind::Data;
        }
    }
}

pub(super) fn set(paragraphs: &mut Vec<Paragraph>) {
    for run in paragraphs
        .chunk_by_mut(|a, b| is_guessed(a) && is_guessed(b) && a.lines[0].size == b.lines[0].size)
    {
        if run.len() >= FEWEST_CONTENTS_ENTRIES
            && run.iter().all(|entry| is_numbered(&entry.lines[0].text))
        {
            run.iter_mut().for_each(|entry| entry.kind = BlockKind::Aside(Aside::Contents));
        }
    }
    // "Chapter 4" and the title below it are one heading.
    paragraphs.dedup_by(|next, last| {
        let is_title = is_guessed(last)
            && is_guessed(next)
            && last.lines.len() == 1
            && is_bare_number(&last.lines[0].text)
            && !is_numbered(&next.lines[0].text)
            && last.lines[0].page == next.lines[0].page;
        last.lines.extend(next.lines.iter().filter(|_| is_title));
        is_title
    });
    let mut headings: Vec<_> =
        paragraphs.iter_mut().filter(|next| next.kind.is_heading()).collect();
    let mut coming = None;
    let numbers = headings.iter().rev().map(|heading| {
        let number = section_number(&heading.lines[0].text);
        let after = coming;
        coming = number.or(after);
        (number, after)
    });
    let numbers: Vec<_> = numbers.collect();
    let mut open: Vec<Heading> = Vec::new();
    for (paragraph, (number, coming)) in headings.iter_mut().zip(numbers.into_iter().rev()) {
        let BlockKind::Heading(level) = paragraph.kind else { continue };
        let mut next = Heading { line: paragraph.lines[0], number, level, guess: level };
        let mut closed = None;
        while let Some(last) = open.pop_if(|last| !last.holds(&next, coming)) {
            closed = Some(last.level);
        }
        if !next.is_bookmarked() {
            let below = open.last().map(|outer| outer.level.saturating_add(1));
            next.level = below.unwrap_or(closed.map_or(level, |closed| closed.min(level)));
        }
        paragraph.kind = BlockKind::Heading(next.level);
        open.push(next);
    }
}
