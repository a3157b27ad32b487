//! The large first letter of a chapter, which stands beside several lines and belongs to the first.

use unpdf::parser::TextSpan;

/// How many times larger than the text an initial is, at least.
const LEAST_ENLARGEMENT: f32 = 1.8;
/// How far the text may be from it, by the text's size.
const WIDEST_GAP: f32 = 1.0;
/// How far above its baseline the first line's may be, by its own size.
const HIGHEST_LINE: f32 = 0.7;

pub(super) fn attach(spans: &mut Vec<TextSpan>) {
    for index in 0..spans.len() {
        let initial = &spans[index];
        if !initial.text.trim().parse().is_ok_and(char::is_uppercase) {
            continue;
        }
        let is_beside = |&other: &usize| {
            let line = &spans[other];
            initial.font_size > LEAST_ENLARGEMENT * line.font_size
                && (line.x - initial.x - initial.width).abs() < WIDEST_GAP * line.font_size
                && (line.font_size / 2.0..HIGHEST_LINE * initial.font_size)
                    .contains(&(line.y - initial.y))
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
