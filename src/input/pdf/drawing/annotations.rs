//! What is put on a page after it is made: filled fields, typed text, stamps and comments.

use super::interpreter::Interpreter;
use super::shapes::Shape;
use super::state::BLACK;
use super::{Drawing, Glyph};
use crate::input::pdf::budget::Allowance;
use crate::input::pdf::file::Node;
use crate::input::pdf::geometry::{Area, Matrix};
use crate::support::error::Result;

/// Bits of an annotation's flags: it is hidden, or is only printed.
const UNSHOWN: usize = 1 << 1 | 1 << 5;
/// Bits of a field's flags.
const MULTILINE: usize = 1 << 12;
const PASSWORD: usize = 1 << 13;
const PUSH_BUTTON: usize = 1 << 16;
const COMB: usize = 1 << 24;
const MOST_ANCESTORS: usize = 16;
const MOST_CHOICES: usize = 64;
const MOST_STRUCK_COORDINATES: usize = 1024;
/// The size of text that has no appearance, in points.
const TYPED_SIZE: f32 = 10.0;
/// How far above or below a value its label may be, by the size of the type.
const MOST_LABEL_SHIFT: f32 = 0.7;
const ANNOTATION_WORK: usize = 64;
const GLYPHS_PER_WORK: usize = 2;

pub(super) fn draw<'a>(
    page: Node<'a>,
    form: Node<'a>,
    painter: &mut Interpreter<'a, '_>,
) -> Result<()> {
    for (annotation, number) in page.get("Annots").items().zip(1..u16::MAX) {
        page.file.budget.work.spend(ANNOTATION_WORK)?;
        let kind = annotation.get("Subtype").name();
        let is_shown = !matches!(kind, b"Link" | b"Popup")
            && annotation.get("F").count().unwrap_or(0) & UNSHOWN == 0
            && !painter.layers.hide(annotation.get("OC"));
        let Some(corners) = is_shown.then(|| annotation.get("Rect").numbers()).flatten() else {
            continue;
        };
        let (area, start) =
            (Area::around(corners, Matrix::IDENTITY), painter.canvas.drawing.glyphs.len());
        let (text, prefers_text) = match kind {
            b"Widget" => value(annotation, form),
            _ => (annotation.get("Contents").decoded_text(), false),
        };
        let looks = annotation.get("AP").get("N");
        let look = if looks.is_stream() { looks } else { looks.get(annotation.get("AS").name()) };
        if kind == b"StrikeOut" {
            struck_areas(annotation, area)
                .for_each(|area| painter.canvas.add_shape(Shape { area, solid: Some(BLACK) }));
        } else if !prefers_text && look.is_stream() && has_telling_look(annotation) {
            painter.run_appearance(look, area, form.get("DR"))?;
        }
        let canvas = &mut painter.canvas;
        let is_drawn = canvas.drawing.glyphs.iter().skip(start).any(|glyph| !glyph.is_blank);
        if !is_drawn && !text.trim().is_empty() {
            canvas.count_text(text.len())?;
            match kind {
                b"Widget" | b"FreeText" if area.intersection(canvas.page).is_empty() => {}
                b"Widget" | b"FreeText" => type_into(area, &text, &mut canvas.drawing),
                _ => canvas.drawing.comments.push(text),
            }
        }
        canvas.drawing.glyphs.iter_mut().skip(start).for_each(|glyph| glyph.annotation = number);
    }
    Ok(())
}

/// Whether its appearance may hold text or cover some. A note's icon and a highlight do neither.
fn has_telling_look(annotation: Node) -> bool {
    match annotation.get("Subtype").name() {
        b"Square" => annotation.get("CA").number().is_none_or(|opacity| opacity >= 1.0),
        kind => matches!(kind, b"Widget" | b"FreeText" | b"Stamp" | b"Watermark"),
    }
}

/// What a field holds, and whether that says it better than the field's appearance does.
fn value(widget: Node, form: Node) -> (String, bool) {
    let inherited = |key| {
        let ancestors = std::iter::successors(Some(widget), |field| Some(field.get("Parent")));
        let mut values = ancestors.take(MOST_ANCESTORS).map(|field| field.get(key));
        values.find(|value| value.exists()).unwrap_or(form.get(key))
    };
    let flags = inherited("Ff").count().unwrap_or(0);
    match inherited("FT").name() {
        b"Btn" if flags & PUSH_BUTTON == 0 => {
            let is_off = matches!(widget.get("AS").or(inherited("V")).name(), b"" | b"Off");
            (if is_off { "☐" } else { "☑" }.into(), true)
        }
        b"Tx" if flags & PASSWORD != 0 => (String::new(), true),
        // The appearance may be out of date, cut off at the field's edge, or spaced out in boxes.
        b"Tx" | b"Ch" => {
            let values = inherited("V").one_or_many().take(MOST_CHOICES).map(Node::decoded_text);
            let text = values.collect::<Vec<_>>().join(", ");
            let is_stale = form.get("NeedAppearances").flag() == Some(true);
            let is_better = !text.is_empty() && (is_stale || flags & (MULTILINE | COMB) != 0);
            (text, is_better)
        }
        _ => (String::new(), false),
    }
}

fn struck_areas(annotation: Node, whole: Area) -> impl Iterator<Item = Area> {
    let numbers =
        annotation.get("QuadPoints").items().take(MOST_STRUCK_COORDINATES).map_while(Node::number);
    let numbers: Vec<f32> = numbers.collect();
    let around =
        |corners: &[[f32; 2]; 4]| corners.iter().fold(Area::EMPTY, |a, &[x, y]| a.with((x, y)));
    let areas: Vec<Area> = numbers.as_chunks().0.as_chunks().0.iter().map(around).collect();
    areas.is_empty().then_some(whole).into_iter().chain(areas)
}

/// Adds `text` as one glyph, on the first line of `area`.
fn type_into(area: Area, text: &str, drawing: &mut Drawing) {
    let (x, y) = (area.left, area.bottom.midpoint(area.top).max(area.top - TYPED_SIZE));
    let width = area.width().min(text.chars().count().max(2) as f32 * TYPED_SIZE / 2.0);
    let (text, y) = (drawing.keep(&format!(" {text} ")), y - TYPED_SIZE / 4.0);
    drawing.glyphs.push(Glyph { text, x, y, width, size: TYPED_SIZE, ..Glyph::default() });
}

/// Annotations are drawn last. This moves each into the nearest line of the page's text that it
/// is level with, in place of the blank that it fills.
pub(super) fn put_beside_labels(drawing: &mut Drawing, work: &Allowance) {
    let Drawing { glyphs, text, .. } = drawing;
    let mut added = glyphs.split_off(glyphs.partition_point(|glyph| glyph.annotation == 0));
    for value in added.chunk_by_mut(|a, b| a.annotation == b.annotation) {
        if work.spend(glyphs.len() / GLYPHS_PER_WORK).is_err() {
            return;
        }
        let first = value[0];
        let end = value.iter().map(|glyph| glyph.x + glyph.width).fold(first.x, f32::max);
        let is_level = |glyph: &Glyph| {
            glyph.angle == 0
                && first.angle == 0
                && (glyph.y - first.y).abs() < MOST_LABEL_SHIFT * glyph.size.max(first.size)
        };
        let distance = |glyph: &Glyph| (first.x - glyph.x - glyph.width).max(glyph.x - end);
        let labels =
            glyphs.iter().enumerate().filter(|(_, glyph)| is_level(glyph) && !glyph.is_blank);
        let nearest = labels.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let place = nearest.map_or(glyphs.len(), |(index, label)| {
            value.iter_mut().for_each(|glyph| glyph.y += label.y - first.y);
            index + usize::from(label.x < first.x)
        });
        glyphs.splice(place..place, value.iter().copied());
        glyphs.retain(|glyph| {
            glyph.annotation > 0
                || !is_level(glyph)
                || distance(glyph) > 0.0
                || glyph.text(text) != "_"
        });
    }
}
