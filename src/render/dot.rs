//! The sentence graph, for Graphviz.

use std::fmt::{self, Write};

use super::escape::{escape_line, excerpt};
use super::options::RenderOptions;
use crate::rank::Status;
use crate::report::{Graph, Report};
use crate::support::error::Result;

/// The most characters of the graph's title, and of a node's label and tooltip.
const TITLE_LENGTH: usize = 200;
const LABEL_LENGTH: usize = 32;
const TOOLTIP_LENGTH: usize = 1000;
/// In points: the width of an edge whose cosine is 0, and what a cosine of 1 adds.
const THINNEST: f64 = 0.2;
const WIDTH_PER_COSINE: f64 = 5.0;

pub(super) fn render(report: &Report, options: &RenderOptions) -> Result<String> {
    Ok(fmt::from_fn(|out| write(&report.graph, &options.title, out)).to_string())
}

fn write(graph: &Graph, title: &str, out: &mut impl Write) -> fmt::Result {
    writeln!(out, "graph sentences {{")?;
    writeln!(
        out,
        "  graph [label={}, layout=neato, overlap=false, outputorder=edgesfirst];",
        quoted(&excerpt(title, TITLE_LENGTH))
    )?;
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontsize=10];")?;
    writeln!(out, "  edge [color=gray60];")?;
    for node in &graph.nodes {
        let style = match node.status {
            _ if node.selected => ", fillcolor=gold",
            Status::Ranked => "",
            _ => ", style=\"rounded,filled,dashed\", fontcolor=gray40",
        };
        let label = quoted(&format!("{}: {}", node.index, excerpt(&node.text, LABEL_LENGTH)));
        writeln!(
            out,
            "  s{} [label={label}, tooltip={}, class={}{style}];",
            node.index,
            quoted(&excerpt(&node.text, TOOLTIP_LENGTH)),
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

/// Graphviz reads backslashes and HTML entities in a label.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        escape_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}
