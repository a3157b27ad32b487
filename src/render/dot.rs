//! The sentence graph, for Graphviz.

use std::fmt::{self, Write};

use super::escape::{escape_line, excerpt};
use super::options::RenderOptions;
use crate::rank::Status;
use crate::report::{Graph, Sentence, Summary};
use crate::support::error::Result;

/// The most characters of the graph's title, and of a node's label and tooltip.
const TITLE_LENGTH: usize = 200;
const LABEL_LENGTH: usize = 32;
const TOOLTIP_LENGTH: usize = 1000;
/// In points: the width of an edge whose cosine is 0, and what a cosine of 1 adds.
const THINNEST: f64 = 0.2;
const WIDTH_PER_COSINE: f64 = 5.0;

pub(super) fn render(summary: &Summary, options: &RenderOptions) -> Result<String> {
    Ok(fmt::from_fn(|out| write(summary, options, out)).to_string())
}

fn write(summary: &Summary, options: &RenderOptions, out: &mut impl Write) -> fmt::Result {
    let graph = &summary.drawable_graph();
    writeln!(out, "graph sentences {{")?;
    writeln!(
        out,
        "  graph [label={}, layout=neato, overlap=false, outputorder=edgesfirst];",
        quoted(&caption(summary, graph, options))
    )?;
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontsize=10];")?;
    writeln!(out, "  edge [color=gray60];")?;
    for node in &graph.nodes {
        let style = match node.status {
            _ if node.selected => ", fillcolor=gold",
            Status::Ranked => "",
            _ => ", style=\"rounded,filled,dashed\", fontcolor=gray40",
        };
        let label = quoted(&label(node));
        writeln!(
            out,
            "  s{} [label={label}, tooltip={}, class={}{style}];",
            node.index,
            quoted(&[excerpt(&node.text, TOOLTIP_LENGTH)]),
            node.status
        )?;
    }
    for edge in &graph.edges {
        let [from, to] = edge.ends.map(|end| &graph.nodes[end]);
        let style = if from.status == Status::Ranked && to.status == Status::Ranked {
            ""
        } else {
            ", style=dashed"
        };
        writeln!(
            out,
            "  s{} -- s{} [cosine={:.4}, penwidth={:.2}{style}];",
            from.index,
            to.index,
            edge.cosine,
            THINNEST + WIDTH_PER_COSINE * edge.cosine
        )?;
    }
    writeln!(out, "}}")
}

/// The title and the key. The key is text, so that every node is a sentence.
fn caption(summary: &Summary, graph: &Graph, options: &RenderOptions) -> Vec<String> {
    let mut lines =
        vec![excerpt(summary.title().as_deref().unwrap_or(&options.title), TITLE_LENGTH)];
    lines.extend(
        options.query.iter().map(|query| format!("Query: {}", excerpt(query, TITLE_LENGTH))),
    );
    lines.push("Gold: in the summary. A thicker line is a higher cosine. A number is the sentence's index in JSON.".into());
    for status in [Status::Isolated, Status::Duplicate] {
        let is_drawn = graph.nodes.iter().any(|node| node.status == status);
        let reason = status.reason(summary.tuning()).filter(|_| is_drawn);
        lines.extend(reason.map(|reason| format!("Dashed, {status}: {reason}.")));
    }
    lines
}

fn label(node: &Sentence) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", node.index, excerpt(&node.text, LABEL_LENGTH))];
    match (node.status, node.duplicate_of) {
        (Status::Ranked, _) => {}
        (_, Some(original)) => lines.push(format!("(duplicate of {original})")),
        (status, None) => lines.push(format!("({status})")),
    }
    lines
}

/// Graphviz reads backslashes and HTML entities in a label.
fn quoted(lines: &[String]) -> String {
    let escaped = |line: &String| {
        escape_line(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}
