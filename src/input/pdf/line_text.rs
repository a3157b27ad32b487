//! The text of a line, with what is raised or lowered spelled so that it means the same.

use icu_normalizer::ComposingNormalizer;

use super::note_marks::{is_mass_number, is_note_mark};
use super::right_to_left;
use super::spans::{Span, bounds, gap_between, is_space};
use crate::document::scripts::Script;
use crate::input::wording::tail;

// Sizes and distances are shares of the size of the line's type.
pub(super) const LARGEST_SCRIPT: f32 = 0.9;
const LEAST_RISE: f32 = 0.15;
const LEAST_DROP: f32 = 0.08;
/// Type of full size is a script only if it is a number and is moved this far.
const LEAST_FULL_SIZE_SHIFT: f32 = 0.24;
/// Spans that are further above each other are two words.
const LEAST_STACKING: f32 = 0.4;
/// A script that is further from its base starts a word.
const WIDEST_SCRIPT_GAP: f32 = 0.2;
/// Small type that is further from its neighbors is separate text, such as a cell.
const FURTHEST_SCRIPT: f32 = 0.8;
/// Still smaller type beside a letter is no script: the letter is a large initial.
pub(super) const SMALLEST_SCRIPT: f32 = 0.48;
/// A span that is wider than this is text, even if it is small and shifted.
pub(super) const LONGEST_SCRIPT: f32 = 5.0;
/// A fraction differs from a pair of scripts in that its halves are centered on each other, and
/// stand apart from the text before them. Both are judged to within this distance.
const FRACTION_TOLERANCE: f32 = 0.06;
/// More words in one span are a separate line.
const MOST_SCRIPT_WORDS: usize = 2;

/// The span that gives a line its size and baseline: the one with the largest area or, if that is
/// a long script, its base.
pub(super) fn main_span(spans: &[Span]) -> Option<&Span> {
    let area = |index: usize| spans[index].width * spans[index].size;
    let index = (0..spans.len()).max_by(|&a, &b| area(a).total_cmp(&area(b)))?;
    let largest = &spans[index];
    let base = spans[..=index].array_windows().rfind(|[base, next]| {
        position(largest, base).is_some()
            && position(next, base).is_some()
            && largest.x - next.x < LONGEST_SCRIPT * base.size
            && largest.width < LONGEST_SCRIPT * base.size
            && largest.size > SMALLEST_SCRIPT * base.size
            && !base.text.ends_with(' ')
            && gap_between(base, next) < FRACTION_TOLERANCE * base.size
            && base.text.ends_with(|c: char| c.is_alphanumeric() || c == ')')
    });
    Some(base.map_or(largest, |[base, _]| base))
}

/// Where a line has marks that point to notes, or that open one. They are not in its text.
#[derive(Clone, Copy, Default)]
pub(super) struct NoteMarks {
    pub at_start: bool,
    pub within: bool,
}

/// `starts_right` if the page is read from the right.
pub(super) fn spell(spans: &[Span], main: &Span, starts_right: bool) -> (String, NoteMarks) {
    let mut marks = NoteMarks::default();
    let size = main.size;
    let (mut text, mut end, mut last) = (String::new(), f32::MAX, main);
    let is_script = |span: &Span| position(span, main).is_some();
    let is_near = |a: &Span, b: &Span| gap_between(a, b) < FURTHEST_SCRIPT * size;
    let mut groups =
        spans.chunk_by(|a, b| is_script(a) && is_script(b) && is_near(a, b)).peekable();
    while let Some(group) = groups.next() {
        let first = &group[0];
        let gap = first.x - end;
        let has_base = !text.is_empty() && gap < FURTHEST_SCRIPT * size
            || groups.peek().is_some_and(|next| {
                !is_script(&next[0]) && is_near(&group[group.len() - 1], &next[0])
            });
        let words = group.iter().map(|span| {
            span.text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count()
        });
        if is_script(first) && has_base && words.max() <= Some(MOST_SCRIPT_WORDS) {
            let after = groups.peek().map_or("", |next| &next[0].text);
            let mark = if text.is_empty() { &mut marks.at_start } else { &mut marks.within };
            *mark |= !push_scripts(&mut text, group, main, gap, last.style.is_italic, after);
        } else {
            // The halves of a fraction and the limits of a sum must not run together.
            let is_stacked = (first.y - last.y).abs() > LEAST_STACKING * size;
            if !text.is_empty() && (is_stacked || is_space(&text, gap, size, &first.text)) {
                text.push(' ');
            }
            text += &first.text;
            for [before, span] in group.array_windows() {
                let gap = gap_between(before, span);
                text.extend(is_space(&text, gap, span.size, &span.text).then_some(' '));
                text += &span.text;
            }
            last = first;
        }
        end = bounds(group).right;
    }
    (mend(&right_to_left::as_read(&text, starts_right)), marks)
}

fn position(span: &Span, main: &Span) -> Option<Script> {
    let shift = (span.y - main.y) / main.size;
    let is_moved_number = shift.abs() > LEAST_FULL_SIZE_SHIFT
        && span.size <= main.size
        && span.text.trim().trim_start_matches(['-', '−']).parse::<u8>().is_ok();
    if span.size >= LARGEST_SCRIPT * main.size && !is_moved_number {
        None
    } else if shift > LEAST_RISE {
        Some(Script::Raised)
    } else {
        (shift < -LEAST_DROP).then_some(Script::Lowered)
    }
}

/// The raised spans of a group, or the lowered ones, as one text.
#[derive(Default)]
struct ScriptText {
    text: String,
    left: f32,
    right: f32,
}

impl ScriptText {
    fn new(group: &[Span], main: &Span, side: Script) -> Self {
        let (mut part, mut base) = (Self::default(), None);
        for span in group.iter().filter(|span| position(span, main) == Some(side)) {
            match base.and_then(|base| position(span, base)) {
                Some(inner) => part.text += &inner.spell("", &span.text),
                None if base.is_none() => {
                    (part.text, part.left, base) = (span.text.clone(), span.x, Some(span));
                }
                None => {
                    if span.x - part.right > WIDEST_SCRIPT_GAP * main.size {
                        part.text.push(' ');
                    }
                    part.text += &span.text;
                }
            }
            part.right = span.x + span.width;
        }
        part
    }

    fn as_operand(&self) -> String {
        let text = self.text.trim();
        if text.chars().all(char::is_alphanumeric) { text.into() } else { format!("({text})") }
    }
}

/// Tells whether the `group` was spelled, which the mark of a note is not.
fn push_scripts(
    text: &mut String,
    group: &[Span],
    main: &Span,
    gap: f32,
    follows_italics: bool,
    after: &str,
) -> bool {
    let [raised, lowered] =
        [Script::Raised, Script::Lowered].map(|side| ScriptText::new(group, main, side));
    let tolerance = FRACTION_TOLERANCE * main.size;
    let is_centered = (raised.left + raised.right - lowered.left - lowered.right).abs() < tolerance;
    if !raised.text.is_empty() && !lowered.text.is_empty() && is_centered && gap.abs() > tolerance {
        *text += &format!(" {}/{}", raised.as_operand(), lowered.as_operand());
        return true;
    }
    let is_apart = gap > WIDEST_SCRIPT_GAP * main.size;
    let before = format!("{}{}", tail(text), if is_apart { " " } else { "" });
    let is_note = lowered.text.is_empty()
        && !is_mass_number(&before, &raised.text, after)
        && is_note_mark(&before, follows_italics, &raised.text);
    if is_note {
        text.extend(raised.text.ends_with(' ').then_some(' '));
        return false;
    }
    text.extend(is_apart.then_some(' '));
    let index = if raised.text.is_empty() { &lowered.text } else { lowered.text.trim_end() };
    *text += &Script::Lowered.spell(&before, index);
    *text += &Script::Raised.spell(&before, &raised.text);
    true
}

/// Spells out ligatures and other forms that only a typesetter needs.
pub(super) fn mend(text: &str) -> String {
    let text = text.trim();
    let mut mended = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{FB00}'..='\u{FDFF}'
            | '\u{FE70}'..='\u{FEFC}'
            | '\u{2F00}'..='\u{2FDF}'
            | '︰'..='﹄' => {
                mended += &ComposingNormalizer::new_nfkc().normalize(c.encode_utf8(&mut [0; 4]));
            }
            // The forms that marks take in vertical text stand for marks of full width.
            '︐'..='︖' => {
                mended.extend("，、。：；！？".chars().nth(c as usize - '︐' as usize))
            }
            c if c.is_control() => mended.push(' '),
            // A soft hyphen counts only at the end of a line.
            '\u{200B}' | '\u{FEFF}' | '\u{AD}' => {}
            // TeX draws this sign as a letter and a ring.
            '◯' if mended.ends_with('c') => mended.replace_range(mended.len() - 1.., "©"),
            '\u{FFFD}' if mended.ends_with(c) => {}
            c => mended.push(c),
        }
    }
    mended.extend(text.ends_with('\u{AD}').then_some('\u{AD}'));
    mended.trim().into()
}
