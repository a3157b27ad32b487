//! The sentence graph as a picture: sentences clockwise from the top, and cosines as chords.

use std::f64::consts::TAU;
use std::fmt::{self, Write};

use summarize::{Graph, Sentence};

use super::excerpt;
use super::page::escape;

const RADIUS: f64 = 172.0;
/// Up to this many sentences have room for their numbers.
const MOST_NUMBERED: usize = 40;

/// Draws the sentences that `is_shown`, each where it stands in the whole graph.
pub fn figure(
    graph: &Graph,
    caption: &str,
    is_shown: impl Fn(&Sentence) -> bool,
    out: &mut String,
) -> fmt::Result {
    let count = graph.nodes.len();
    let point = |node: usize| {
        let (sine, cosine) = (TAU * node as f64 / count as f64).sin_cos();
        (RADIUS * sine, -RADIUS * cosine)
    };
    writeln!(
        out,
        "<figure><svg viewBox=\"-190 -190 380 380\" role=\"img\" aria-label=\"{caption}\">"
    )?;
    for edge in graph
        .edges
        .iter()
        .rev()
        .filter(|edge| edge.ends.iter().all(|&end| is_shown(&graph.nodes[end])))
    {
        let [(x1, y1), (x2, y2)] = edge.ends.map(point);
        let (bend_x, bend_y) = ((x1 + x2) / 4.0, (y1 + y2) / 4.0);
        let (width, opacity) = (
            (0.3 + 5.0 * edge.cosine) * (12.0 / count as f64).sqrt().min(1.0),
            (0.2 + 1.5 * edge.cosine).min(0.8),
        );
        writeln!(
            out,
            "<path d=\"M{x1:.1} {y1:.1}Q{bend_x:.1} {bend_y:.1} {x2:.1} {y2:.1}\" stroke-width=\"{width:.2}\" opacity=\"{opacity:.2}\"/>"
        )?;
    }
    let size = (0.45 * TAU * RADIUS / count as f64).min(13.0);
    for (node, sentence) in
        graph.nodes.iter().enumerate().filter(|(_, sentence)| is_shown(sentence))
    {
        let ((x, y), index) = (point(node), sentence.index);
        let chosen = if sentence.selected { " chosen" } else { "" };
        write!(
            out,
            "<a href=\"#s{index}\" tabindex=\"-1\" class=\"node {}{chosen}\">",
            sentence.status
        )?;
        write!(
            out,
            "<title>{index}: {}</title><circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{size:.1}\"/>",
            escape(&excerpt(&sentence.text, 200))
        )?;
        if count <= MOST_NUMBERED {
            write!(out, "<text x=\"{x:.1}\" y=\"{y:.1}\">{index}</text>")?;
        }
        writeln!(out, "</a>")?;
    }
    writeln!(out, "</svg><figcaption>{caption}</figcaption></figure>")
}
