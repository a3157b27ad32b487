//! Lines to paragraphs, which go on across columns, pages, figures and footnotes.

use std::collections::BTreeMap;

use super::labels::item_marker;
use super::lines::Line;
use crate::document::headings::{self, LARGE_SIZE, Setting, Typesetting};
use crate::document::{Aside, BlockKind};
use crate::support::typography::{ends_in_stop, is_unspaced};

/// The width of a typewriter's character, by its size.
pub(super) const MONOSPACE_WIDTH: f32 = 0.6;
/// How many pieces of a figure or of footnotes may interrupt a sentence.
const LONGEST_INTERRUPTION: usize = 80;

/// Sizes and widths are in points, and are rounded to a step to find the most common one.
const USUAL_SIZE: f32 = 10.0;
const SIZE_STEP: f32 = 0.25;
const WIDTH_STEP: f32 = 10.0;
/// Leading is the distance between baselines, as a multiple of the size.
const LEADING_STEP: f32 = 0.05;
const USUAL_LEADING: f32 = 1.2;
const WIDEST_LEADING: f32 = 2.6;
/// By what share sizes may differ: from the body's, within a paragraph, and across a break.
const BODY_SIZE_TOLERANCE: f32 = 0.13;
const LINE_SIZE_TOLERANCE: f32 = 0.06;
const RESUMED_SIZE_TOLERANCE: f32 = 0.04;
/// A line of this share of the column's width is full.
const FULL_WIDTH: f32 = 0.7;
/// How far below a line the next may be, as a multiple of the usual leading.
const LONGEST_DROP: f32 = 1.25;
/// These three are multiples of the size of the type.
const MOST_RISE: f32 = 0.5;
const LEAST_INDENT: f32 = 0.7;
const LEAST_PICTURE_HEIGHT: f32 = 5.0;
/// The words that a text without a stop needs to be prose, with a clause's mark and without.
const LEAST_CLAUSE_WORDS: usize = 4;
const LEAST_UNMARKED_WORDS: usize = 12;
const CLAUSE_MARKS: [char; 5] = [';', ':', ',', '；', '：'];
/// Signs that a formula has and a heading does not.
const FORMULA_SIGNS: &str = "=≠≈≡≤≥∑∏∫√∈∀∃∂^";

pub(super) struct Paragraph<'a> {
    pub lines: Vec<&'a Line>,
    pub kind: BlockKind,
}

impl Paragraph<'_> {
    pub fn is_prose(&self) -> bool {
        let is_closed = || ends_in_stop(&self.lines[self.lines.len() - 1].text);
        self.kind == BlockKind::Item
            || self.kind == BlockKind::Paragraph && (is_closed() || self.is_open_prose())
    }

    /// Whether it is prose though it has no stop: a clause, a lead-in, or a sentence that a
    /// picture or a formula breaks off.
    pub fn is_open_prose(&self) -> bool {
        let last = &self.lines[self.lines.len() - 1].text;
        if ends_in_stop(last) || self.lines.iter().any(|line| line.is_tabular) {
            return false;
        }
        let words = || self.lines.iter().flat_map(|line| line.text.split(' '));
        let is_plain = |word: &&str| {
            word.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
                && word.chars().nth(1).is_some_and(char::is_alphabetic)
        };
        let plain = words().filter(is_plain).count();
        let unspaced = self.lines.iter().map(|line| line.text.matches(is_unspaced).count());
        // A clause in a list may end in "; and".
        let is_clause = last.ends_with(CLAUSE_MARKS)
            || last.rsplit(' ').nth(1).is_some_and(|word| word.ends_with(';'));
        let least = if is_clause { LEAST_CLAUSE_WORDS } else { LEAST_UNMARKED_WORDS };
        let count = words().count();
        !is_formula(last)
            && (count >= least && 2 * plain >= count || unspaced.sum::<usize>() >= 2 * least)
            || is_clause && plain >= LEAST_UNMARKED_WORDS
    }
}

/// The usual size, spacing and width of a document's body text.
struct BodyStyle {
    size: f32,
    leading: f32,
    width: f32,
    is_monospace: bool,
}

/// The size of type that most of the text has.
pub(super) fn body_size<'a>(lines: impl Iterator<Item = &'a Line>) -> f32 {
    most_common(lines.map(|line| (line.size, line.text.len())), SIZE_STEP).unwrap_or(USUAL_SIZE)
}

fn most_common(values: impl Iterator<Item = (f32, usize)>, step: f32) -> Option<f32> {
    let mut weights = BTreeMap::new();
    for (value, weight) in values {
        *weights.entry((value / step).round() as i32).or_insert(0) += weight;
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map(|(steps, _)| steps as f32 * step)
}

/// A table is one paragraph, of the kind `Data`.
pub(super) fn group(lines: &[Line], body_size: f32) -> Vec<Paragraph<'_>> {
    let body = BodyStyle::new(lines, body_size);
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    // The paragraph that stopped in the middle of a sentence at the foot of a column.
    let mut unfinished: Option<usize> = None;
    for run in lines.chunk_by(|above, below| body.is_same_paragraph(above, below)) {
        let next = Paragraph { lines: run.iter().collect(), kind: body.kind(run) };
        // Code right below its lead-in is part of the sentence, which must not be read without it.
        unfinished.take_if(|&mut earlier| {
            let last = paragraphs[earlier].lines.last();
            next.kind == BlockKind::Aside(Aside::Code)
                && earlier + 1 == paragraphs.len()
                && last.is_some_and(|last| last.page == run[0].page && last.y > run[0].y)
        });
        let earlier = unfinished.filter(|&earlier| {
            paragraphs.len() - earlier <= LONGEST_INTERRUPTION
                && body.resumes(&paragraphs[earlier], &next, earlier + 1 == paragraphs.len())
        });
        let index = match earlier {
            Some(earlier) => {
                paragraphs[earlier].lines.extend(next.lines);
                earlier
            }
            None => {
                paragraphs.push(next);
                paragraphs.len() - 1
            }
        };
        let (paragraph, last) = (&paragraphs[index], &run[run.len() - 1]);
        let is_body = matches!(paragraph.kind, BlockKind::Paragraph | BlockKind::Item)
            && body.is_body_size(last);
        // Lines beside a picture are short.
        let is_wrapped = body.is_full(last)
            || run.len() > 1
                && !last.text.ends_with([':', ';'])
                && last.width() > FULL_WIDTH * run[0].width()
                && !last.is_tabular;
        if paragraph.kind.is_heading() && last.kind.is_some() {
            unfinished = None;
        } else if is_body && is_wrapped && !ends_in_stop(&last.text) {
            unfinished = Some(index);
        } else if earlier.is_some()
            || is_body && paragraph.kind == BlockKind::Item
            || is_body && run.len() > 2 && ends_in_stop(&last.text)
        {
            unfinished = None;
        }
    }
    paragraphs
}

impl BodyStyle {
    fn new(lines: &[Line], size: f32) -> Self {
        // Only a line that breaks off in a sentence surely has the next one right below it.
        let wrapped = lines.array_windows().filter(|[above, below]| {
            above.page == below.page && above.y > below.y && !ends_in_stop(&above.text)
        });
        let leadings =
            wrapped.map(|[above, below]| ((above.y - below.y) / above.size, above.text.len()));
        let leading = most_common(leadings, LEADING_STEP).unwrap_or(USUAL_LEADING);
        let widths = lines.iter().map(|line| (line.width(), line.text.len()));
        let width = most_common(widths, WIDTH_STEP).unwrap_or(0.0);
        let is_monospace =
            2 * lines.iter().filter(|line| line.is_monospace || line.is_typewritten).count()
                > lines.len();
        Self { size, leading: leading.clamp(1.0, WIDEST_LEADING), width, is_monospace }
    }

    fn is_body_size(&self, line: &Line) -> bool {
        (line.size / self.size - 1.0).abs() < BODY_SIZE_TOLERANCE
    }

    fn is_full(&self, line: &Line) -> bool {
        line.width() > FULL_WIDTH * self.width
    }

    fn is_same_paragraph(&self, above: &Line, below: &Line) -> bool {
        if above.cell.or(below.cell).is_some() {
            let table = |line: &Line| (line.page, line.cell.map(|cell| cell.table));
            return table(above) == table(below);
        }
        if above.kind.or(below.kind).is_some() {
            return above.kind == below.kind && !below.opens_block;
        }
        let (drop, size) = (above.y - below.y, above.size.max(below.size));
        let is_broken =
            above.text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
        let goes_on = below.text.starts_with(char::is_lowercase) && !ends_in_stop(&above.text)
            || is_broken && self.is_full(above) && below.size <= above.size;
        let is_next_line = above.page == below.page
            && drop > -MOST_RISE * size
            && drop < LONGEST_DROP * self.leading * size
            && below.left < above.right + size
            && above.left < below.right;
        let is_caption_start = headings::is_caption(&above.text) && above.size == below.size;
        let is_same_type = (above.size / below.size - 1.0).abs() < LINE_SIZE_TOLERANCE
            && above.is_bold == below.is_bold
            && above.is_monospace == below.is_monospace;
        let leaves_code = above.is_monospace && above.left - below.left > LEAST_INDENT * size;
        let runs_on = (goes_on || is_caption_start) && self.is_full(above) && !leaves_code;
        if !(is_next_line && (is_same_type || runs_on)) {
            return false;
        }
        let is_closed = ends_in_stop(&above.text) || above.text.ends_with([':', ';']);
        let is_short =
            above.width() < FULL_WIDTH * below.width().max(self.width.min(2.0 * above.width()));
        let indent = (below.left - above.left) / size;
        let follows_item =
            indent < -LEAST_INDENT || indent < LEAST_INDENT && item_marker(&above.text).is_some();
        if item_marker(&below.text)
            .is_some_and(|marker| is_closed || is_short || follows_item || !marker.is_ascii())
        {
            return false;
        }
        // Without capitals, nothing else shows where a paragraph with a hanging indent starts.
        let is_indented = indent > LEAST_INDENT && item_marker(&above.text).is_none()
            || indent < -LEAST_INDENT && below.text.starts_with(is_unspaced);
        let is_title = size > LARGE_SIZE * self.size || above.is_bold;
        goes_on
            || is_title
            || !(is_closed && is_indented
                || is_short && !above.text.ends_with([',', '-', '，', '、']))
    }

    fn kind(&self, lines: &[Line]) -> BlockKind {
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let setting = Typesetting {
            lines: lines.len(),
            last_line: &last.text,
            size: first.size,
            body_size: self.size,
            is_bold: first.is_bold,
            fills_column: self.is_full(first),
        };
        if let Some(kind) = first.kind.or(first.cell.map(|_| BlockKind::Data)) {
            kind
        } else if headings::is_caption(&first.text) {
            BlockKind::Aside(Aside::Caption)
        } else if first.is_monospace && !self.is_monospace {
            BlockKind::Aside(Aside::Code)
        } else if has_leader(&last.text) {
            BlockKind::Aside(Aside::Contents)
        } else if !lines.iter().any(|line| line.is_tabular || is_formula(&line.text))
            && let Some(heading) = headings::judge(&first.text, Setting::Typeset(setting))
        {
            heading
        } else if item_marker(&first.text).is_some() && self.is_body_size(first) {
            BlockKind::Item
        } else {
            BlockKind::Paragraph
        }
    }

    /// Whether `next` holds the rest of the sentence that `earlier` breaks off.
    fn resumes(&self, earlier: &Paragraph, next: &Paragraph, is_adjacent: bool) -> bool {
        let (last, first) = (earlier.lines[earlier.lines.len() - 1], next.lines[0]);
        let is_past_picture = is_adjacent
            && last.y - first.y > LEAST_PICTURE_HEIGHT * last.size
            && last.text.ends_with(|c: char| c.is_lowercase() || c == ',');
        let has_moved =
            self.is_full(last) && (first.page != last.page || first.y > last.y || is_past_picture);
        let is_prose = self.is_full(first) && !first.is_tabular
            || next.lines.len() == 1 && ends_in_stop(&first.text);
        let is_lower = first.text.starts_with(char::is_lowercase);
        (first.size / last.size - 1.0).abs() < RESUMED_SIZE_TOLERANCE
            && next.kind == BlockKind::Paragraph
            && (is_lower && (is_prose || is_adjacent) || has_moved && is_prose)
    }
}

/// Whether `text` has the row of dots that leads to a page's number.
pub(super) fn has_leader(text: &str) -> bool {
    text.contains(". . . .") || text.contains(".....")
}

fn is_formula(text: &str) -> bool {
    text.contains(|c| FORMULA_SIGNS.contains(c))
}
