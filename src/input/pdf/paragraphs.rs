//! Lines to paragraphs, which go on across columns, pages, figures and footnotes.

use std::collections::BTreeMap;

use super::lines::Line;
use crate::document::BlockKind;
use crate::document::headings::{self, LARGE_SIZE, Setting, Typesetting};
use crate::support::typography::{ends_in_stop, list_marker};

/// How many pieces of a figure or of footnotes may interrupt a sentence.
const LONGEST_INTERRUPTION: usize = 80;

pub(super) struct Paragraph<'a> {
    pub lines: Vec<&'a Line>,
    pub kind: BlockKind,
}

/// What is usual in a document.
struct Norm {
    size: f32,
    /// The distance between baselines, as a multiple of the size.
    leading: f32,
    width: f32,
    is_monospace: bool,
}

/// The size of type that most of the text has.
pub(super) fn body_size<'a>(lines: impl Iterator<Item = &'a Line>) -> f32 {
    most_common(lines.map(|line| (line.size, line.text.len())), 0.25).unwrap_or(10.0)
}

fn most_common(values: impl Iterator<Item = (f32, usize)>, step: f32) -> Option<f32> {
    let mut weights = BTreeMap::new();
    values.for_each(|(value, weight)| {
        *weights.entry((value / step).round() as i32).or_insert(0) += weight
    });
    weights.into_iter().max_by_key(|&(_, weight)| weight).map(|(steps, _)| steps as f32 * step)
}

pub(super) fn group(lines: &[Line]) -> Vec<Paragraph<'_>> {
    let norm = Norm::new(lines);
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    // The paragraph that stopped in the middle of a sentence at the foot of a column.
    let mut unfinished: Option<usize> = None;
    for run in lines.chunk_by(|above, below| norm.is_same_paragraph(above, below)) {
        let next = Paragraph { lines: run.iter().collect(), kind: norm.kind(run) };
        let host = unfinished.filter(|&host| {
            paragraphs.len() - host <= LONGEST_INTERRUPTION
                && norm.resumes(&paragraphs[host], &next, host + 1 == paragraphs.len())
        });
        let index = match host {
            Some(host) => {
                paragraphs[host].lines.extend(next.lines);
                host
            }
            None => {
                paragraphs.push(next);
                paragraphs.len() - 1
            }
        };
        let (paragraph, last) = (&paragraphs[index], &run[run.len() - 1]);
        let is_body = matches!(paragraph.kind, BlockKind::Paragraph | BlockKind::Item)
            && norm.is_body_size(last);
        if is_body && norm.is_full(last) && !ends_in_stop(&last.text) {
            unfinished = Some(index);
        } else if host.is_some() || is_body && run.len() > 2 && ends_in_stop(&last.text) {
            unfinished = None;
        }
    }
    paragraphs
}

impl Norm {
    fn new(lines: &[Line]) -> Self {
        let size = body_size(lines.iter());
        // Only a line that breaks off in a sentence surely has the next one right below it.
        let wrapped = lines.array_windows().filter(|[above, below]| {
            above.page == below.page && above.y > below.y && !ends_in_stop(&above.text)
        });
        let leading = most_common(
            wrapped.map(|[above, below]| ((above.y - below.y) / above.size, above.text.len())),
            0.05,
        );
        let width =
            most_common(lines.iter().map(|line| (line.right - line.left, line.text.len())), 10.0);
        let is_monospace = 2 * lines.iter().filter(|line| line.is_monospace).count() > lines.len();
        Self {
            size,
            leading: leading.unwrap_or(1.2).clamp(1.0, 2.6),
            width: width.unwrap_or(0.0),
            is_monospace,
        }
    }

    fn is_body_size(&self, line: &Line) -> bool {
        (line.size / self.size - 1.0).abs() < 0.13
    }

    fn is_full(&self, line: &Line) -> bool {
        line.right - line.left > 0.7 * self.width
    }

    fn is_same_paragraph(&self, above: &Line, below: &Line) -> bool {
        let (drop, size) = (above.y - below.y, above.size.max(below.size));
        let goes_on = below.text.starts_with(char::is_lowercase) && !ends_in_stop(&above.text);
        let is_next_line = above.page == below.page
            && drop > -0.5 * size
            && drop < 1.25 * self.leading * size
            && below.left < above.right + size
            && above.left < below.right;
        let is_same_type = (above.size / below.size - 1.0).abs() < 0.06
            && above.is_bold == below.is_bold
            && above.is_monospace == below.is_monospace;
        if !(is_next_line && (is_same_type || goes_on && self.is_full(above))) {
            return false;
        }
        let is_closed = ends_in_stop(&above.text) || above.text.ends_with([':', ';']);
        let is_short = above.right - above.left
            < 0.7
                * (below.right - below.left).max(self.width.min(2.0 * (above.right - above.left)));
        if list_marker(&below.text)
            .is_some_and(|marker| is_closed || is_short || !marker.is_ascii())
        {
            return false;
        }
        let is_indented =
            below.left > above.left + 0.7 * size && list_marker(&above.text).is_none();
        let is_title = size > LARGE_SIZE * self.size || above.is_bold;
        goes_on
            || is_title
            || !(is_closed && is_indented || is_short && !above.text.ends_with([',', '-']))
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
        if is_caption(&first.text)
            || first.is_monospace && !self.is_monospace
            || last.text.contains(". . . .")
            || last.text.contains(".....")
        {
            BlockKind::Data
        } else if let Some(heading) = headings::judge(&first.text, Setting::Typeset(setting)) {
            heading
        } else if list_marker(&first.text).is_some() && self.is_body_size(first) {
            BlockKind::Item
        } else {
            BlockKind::Paragraph
        }
    }

    /// Whether `next` holds the rest of the sentence that `host` breaks off.
    fn resumes(&self, host: &Paragraph, next: &Paragraph, is_adjacent: bool) -> bool {
        let (last, first) = (host.lines[host.lines.len() - 1], next.lines[0]);
        let has_moved = first.page != last.page || first.y > last.y;
        let is_prose = self.is_full(first) || next.lines.len() == 1 && ends_in_stop(&first.text);
        let is_lower = first.text.starts_with(char::is_lowercase);
        (first.size / last.size - 1.0).abs() < 0.04
            && next.kind == BlockKind::Paragraph
            && (is_lower && (is_prose || is_adjacent) || has_moved && is_prose)
    }
}

/// `Figure 3.` or `Table 2:`, but not `Figure 3 shows`.
fn is_caption(text: &str) -> bool {
    let mut words = text.split(' ');
    matches!(words.next(), Some("Figure" | "Fig." | "Table" | "FIGURE" | "FIG." | "TABLE"))
        && words.next().is_some_and(|number| {
            number.starts_with(char::is_numeric) && number.ends_with(['.', ':'])
        })
}
