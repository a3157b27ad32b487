//! The text of a line, with what is raised or lowered spelled so that it means the same.

use icu_normalizer::ComposingNormalizer;
use unpdf::parser::{TextSpan, bidi};

use super::note_marks::{is_mass_number, is_note_mark};
use super::spans::{bounds, gap_between, is_space};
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
pub(super) fn main_span(spans: &[TextSpan]) -> Option<&TextSpan> {
    let area = |index: usize| spans[index].width * spans[index].font_size;
    let index = (0..spans.len()).max_by(|&a, &b| area(a).total_cmp(&area(b)))?;
    let largest = &spans[index];
    let base = spans[..=index].array_windows().rfind(|[base, next]| {
        position(largest, base).is_some()
            && position(next, base).is_some()
            && largest.x - next.x < LONGEST_SCRIPT * base.font_size
            && largest.width < LONGEST_SCRIPT * base.font_size
            && largest.font_size > SMALLEST_SCRIPT * base.font_size
            && !base.text.ends_with(' ')
            && gap_between(base, next) < FRACTION_TOLERANCE * base.font_size
            && base.text.ends_with(|c: char| c.is_alphanumeric() || c == ')')
    });
    Some(base.map_or(largest, |[base, _]| base))
}

pub(super) fn spell(spans: &[TextSpan], main: &TextSpan) -> String {
    let size = main.font_size;
    let (mut text, mut end, mut last) = (String::new(), f32::MAX, main);
    let is_script = |span: &TextSpan| position(span, main).is_some();
    let is_near = |a: &TextSpan, b: &TextSpan| gap_between(a, b) < FURTHEST_SCRIPT * size;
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
            push_scripts(&mut text, group, main, gap, last.is_italic, after);
        } else {
            // The halves of a fraction and the limits of a sum must not run together.
            let is_stacked = (first.y - last.y).abs() > LEAST_STACKING * size;
            if !text.is_empty() && (is_stacked || is_space(&text, gap, size, &first.text)) {
                text.push(' ');
            }
            text += &first.text;
            for [before, span] in group.array_windows() {
                let gap = gap_between(before, span);
                text.extend(is_space(&text, gap, span.font_size, &span.text).then_some(' '));
                text += &span.text;
            }
            last = first;
        }
        end = bounds(group).right;
    }
    if !text.is_ascii() && bidi::contains_rtl(&text) {
        text = bidi::reorder_bidi(&text);
    }
    mend(&text)
}

fn position(span: &TextSpan, main: &TextSpan) -> Option<Script> {
    let shift = (span.y - main.y) / main.font_size;
    let is_moved_number = shift.abs() > LEAST_FULL_SIZE_SHIFT
        && span.font_size <= main.font_size
        && span.text.trim().trim_start_matches(['-', '−']).parse::<u8>().is_ok();
    if span.font_size >= LARGEST_SCRIPT * main.font_size && !is_moved_number {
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
    fn new(group: &[TextSpan], main: &TextSpan, side: Script) -> Self {
        let (mut part, mut base) = (Self::default(), None);
        for span in group.iter().filter(|span| position(span, main) == Some(side)) {
            match base.and_then(|base| position(span, base)) {
                Some(inner) => part.text += &inner.spell("", &span.text),
                None if base.is_none() => {
                    (part.text, part.left, base) = (span.text.clone(), span.x, Some(span));
                }
                None => {
                    if span.x - part.right > WIDEST_SCRIPT_GAP * main.font_size {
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

fn push_scripts(
    text: &mut String,
    group: &[TextSpan],
    main: &TextSpan,
    gap: f32,
    follows_italics: bool,
    after: &str,
) {
    let [raised, lowered] =
        [Script::Raised, Script::Lowered].map(|side| ScriptText::new(group, main, side));
    let tolerance = FRACTION_TOLERANCE * main.font_size;
    let is_centered = (raised.left + raised.right - lowered.left - lowered.right).abs() < tolerance;
    if !raised.text.is_empty() && !lowered.text.is_empty() && is_centered && gap.abs() > tolerance {
        *text += &format!(" {}/{}", raised.as_operand(), lowered.as_operand());
        return;
    }
    let is_apart = gap > WIDEST_SCRIPT_GAP * main.font_size;
    let before = format!("{}{}", tail(text), if is_apart { " " } else { "" });
    let is_note = lowered.text.is_empty()
        && !is_mass_number(&before, &raised.text, after)
        && is_note_mark(&before, follows_italics, &raised.text);
    if is_note {
        text.extend(raised.text.ends_with(' ').then_some(' '));
        return;
    }
    text.extend(is_apart.then_some(' '));
    let index = if raised.text.is_empty() { &lowered.text } else { lowered.text.trim_end() };
    *text += &Script::Lowered.spell(&before, index);
    *text += &Script::Raised.spell(&before, &raised.text);
}

/// Spells out ligatures and other forms that only a typesetter needs.
fn mend(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' | '\u{2F00}'..='\u{2FDF}' => {
                mended += &ComposingNormalizer::new_nfkc().normalize(c.encode_utf8(&mut [0; 4]));
            }
            c if c.is_control() => mended.push(' '),
            '\u{200B}' | '\u{FEFF}' => {}
            c => mended.push(c),
        }
    }
    mended.trim().into()
}
