//! Glyphs to spans: stretches of one line in one size and style, with their spaces.

use std::collections::BTreeMap;

use super::drawing::Glyph;
use super::font::Style;
use super::geometry::Area;
use super::right_to_left;
use crate::input::hyphens::is_wide;
use crate::support::error::{Error, Result};

const MOST_SPANS: usize = 100_000;

// Distances are shares of the size of the type.
/// A wider gap is a space.
const WORD_GAP: f32 = 0.12;
/// A wider gap may be one between cells or columns.
pub(super) const CELL_GAP: f32 = 0.8;
const MOST_OVERLAP: f32 = 0.5;
const BASELINE_TOLERANCE: f32 = 0.08;
const SIZE_TOLERANCE: f32 = 0.02;
/// The most that the letters of a word are spaced out.
const MOST_TRACKING: f32 = 0.4;
pub(super) const CAPITAL_HEIGHT: f32 = 0.7;
/// How large an initial is, and how far from its text, by the size of that text.
const LEAST_INITIAL_SIZE: f32 = 1.8;
const WIDEST_INITIAL_GAP: f32 = 1.0;
/// Fewer glyphs at an angle to the page's text are a stamp, a watermark or a chart's labels.
const LEAST_TURNED_GLYPHS: usize = 300;

pub(super) struct Span {
    pub text: String,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    /// Its width without the spaces at its end.
    pub ink_width: f32,
    pub size: f32,
    pub style: Style,
}

/// The glyphs of each direction of writing, turned to run from left to right, and whether they
/// are only a few at an angle. The direction that is `upright` as the page is shown comes first.
pub(super) fn by_direction(glyphs: Vec<Glyph>, upright: u16) -> Vec<(Vec<Glyph>, bool)> {
    if glyphs.iter().all(|glyph| glyph.angle == 0) {
        return vec![(glyphs, false)];
    }
    let mut groups: BTreeMap<_, Vec<Glyph>> = BTreeMap::new();
    for mut glyph in glyphs {
        let (cos, sin) = glyph.direction();
        (glyph.x, glyph.y) = (cos * glyph.x + sin * glyph.y, cos * glyph.y - sin * glyph.x);
        groups.entry((glyph.angle != upright, glyph.angle)).or_default().push(glyph);
    }
    let least = groups.values().map(Vec::len).max().unwrap_or(0).min(LEAST_TURNED_GLYPHS);
    let judged = |((is_turned, _), group): ((bool, u16), Vec<Glyph>)| {
        let is_stray = is_turned && group.len() < least;
        (group, is_stray)
    };
    groups.into_iter().map(judged).collect()
}

/// Whether a gap of this width between the texts stands for a space.
pub(super) fn is_space(before: &str, gap: f32, size: f32, after: &str) -> bool {
    gap > WORD_GAP * size
        && !before.ends_with(' ')
        && !(before.ends_with(is_wide) && after.starts_with(is_wide))
}

pub(super) fn join(glyphs: &[Glyph], text: &str) -> Result<Vec<Span>> {
    let mut spans: Vec<Span> = Vec::new();
    for run in glyphs.chunk_by(is_same_run) {
        let tracking = tracking(run);
        let last_word = run
            .iter()
            .rposition(|glyph| !glyph.is_blank && !glyph.text(text).starts_with(char::is_numeric));
        let (mut pen, mut is_open) = (0.0, false);
        for (index, glyph) in run.iter().enumerate() {
            let (letters, gap) = (&*right_to_left::as_shown(glyph.text(text)), glyph.x - pen);
            pen = glyph.x + glyph.width;
            if glyph.is_blank {
                spans.last_mut().into_iter().for_each(|span| add_blank(span, glyph));
                continue;
            }
            // Spaces usually keep a span together. But a number far from the text may be a line
            // number, which must be a separate span to be found.
            let is_set_off = |span: &Span| {
                glyph.x - span.x - span.ink_width > CELL_GAP * glyph.size
                    && (Some(index) > last_word || span.text.trim_end().parse::<u32>().is_ok())
            };
            match spans.last_mut().filter(|span| is_open && !is_set_off(span)) {
                Some(span) => {
                    if is_space(&span.text, gap - tracking, glyph.size, letters) {
                        span.text.push(' ');
                    }
                    span.text += letters;
                    span.width = span.width.max(pen - span.x);
                    span.ink_width = span.width;
                }
                None => spans.push(start_span(glyph, letters)),
            }
            if spans.len() > MOST_SPANS {
                let limit = format!("{MOST_SPANS} pieces");
                return Err(Error::OverLimit { what: "a page's text", limit });
            }
            is_open = true;
        }
    }
    Ok(spans)
}

fn add_blank(span: &mut Span, blank: &Glyph) {
    if (span.y - blank.y).abs() < MOST_OVERLAP * blank.size && blank.x >= span.x {
        span.text.extend((!span.text.ends_with(' ')).then_some(' '));
        if (blank.x - span.x - span.width).abs() < CELL_GAP * blank.size {
            span.width = span.width.max(blank.x + blank.width - span.x);
        }
    }
}

fn gap(before: &Glyph, after: &Glyph) -> f32 {
    after.x - (before.x + before.width)
}

fn is_same_run(before: &Glyph, after: &Glyph) -> bool {
    let size = before.size;
    // A combining mark steps back over its letter.
    let overlap = MOST_OVERLAP * size + if after.width == 0.0 { before.width } else { 0.0 };
    let steps_back = after.x < before.x && before.width > 0.0 && after.width > 0.0;
    before.style == after.style
        && !steps_back
        && (after.size - size).abs() < SIZE_TOLERANCE * size
        && (after.y - before.y).abs() < BASELINE_TOLERANCE * size
        && (-overlap..CELL_GAP * size).contains(&gap(before, after))
}

/// The extra space after every letter of a run that is  s p a c e d  o u t, or else 0.
fn tracking(run: &[Glyph]) -> f32 {
    let gaps = run.array_windows().map(|[before, after]| gap(before, after));
    let (least, most) =
        gaps.fold((f32::MAX, 0.0_f32), |(least, most), gap| (least.min(gap), most.max(gap)));
    let size = run[0].size;
    // Without wider gaps or blanks, the gaps may be those of "a b c".
    let has_words = most > 2.0 * least || run.iter().any(|glyph| glyph.is_blank);
    let is_word = run.len() > "a + b".len() && most - least < BASELINE_TOLERANCE * size;
    if (has_words || is_word) && least < MOST_TRACKING * size { least.max(0.0) } else { 0.0 }
}

fn start_span(glyph: &Glyph, text: &str) -> Span {
    let Glyph { x, y, width, size, mut style, .. } = *glyph;
    // OCR's font says nothing of the type that it stands for, and Han is of one width in any font.
    style.is_monospace &= !glyph.is_unseen && !text.starts_with(is_wide);
    Span { text: text.into(), x, y, width, ink_width: width, size, style }
}

/// Moves the large first letter of a chapter, which stands beside several lines, to the first.
pub(super) fn attach_initials(spans: &mut Vec<Span>) {
    for index in 0..spans.len() {
        let initial = &spans[index];
        if !initial.text.trim().parse().is_ok_and(char::is_uppercase) {
            continue;
        }
        let is_beside = |&candidate: &usize| {
            let line = &spans[candidate];
            initial.size > LEAST_INITIAL_SIZE * line.size
                && gap_between(initial, line).abs() < WIDEST_INITIAL_GAP * line.size
                && (line.size / 2.0..CAPITAL_HEIGHT * initial.size).contains(&(line.y - initial.y))
                && line.text.starts_with(char::is_alphabetic)
        };
        let first =
            (0..spans.len()).filter(is_beside).max_by(|&a, &b| spans[a].y.total_cmp(&spans[b].y));
        if let Some(first) = first {
            let letter = std::mem::take(&mut spans[index].text);
            spans[first].text.insert_str(0, &letter);
        }
    }
    spans.retain(|span| !span.text.is_empty());
}

pub(super) fn gap_between(before: &Span, after: &Span) -> f32 {
    after.x - (before.x + before.width)
}

/// The box around `spans`, from their baselines to the tops of their capitals.
pub(super) fn bounds(spans: &[Span]) -> Area {
    spans.iter().fold(Area::EMPTY, |area, span| {
        let top = span.y + CAPITAL_HEIGHT * span.size;
        area.with((span.x, span.y)).with((span.x + span.width, top))
    })
}
