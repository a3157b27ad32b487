//! The sentence graph, for Graphviz.

use std::fmt::{self, Write};

use summarize::{Status, Summary};

use super::{drawable_graph, excerpt};
use crate::cli::terminal::escape_line;

pub fn render(summary: &Summary, title: &str) -> Result<String, fmt::Error> {
    let (graph, mut out) = (drawable_graph(summary), String::new());
    writeln!(out, "graph sentences {{")?;
    writeln!(
        out,
        "  graph [label={}, layout=neato, overlap=false, outputorder=edgesfirst];",
        quoted(&excerpt(title, 200))
    )?;
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontsize=10];")?;
    writeln!(out, "  edge [color=gray60];")?;
    for node in &graph.nodes {
        let style = match node.status {
            _ if node.selected => ", fillcolor=gold",
            Status::Ranked => "",
            _ => ", style=\"rounded,filled,dashed\", fontcolor=gray40",
        };
        let label = quoted(&format!("{}: {}", node.index, excerpt(&node.text, 32)));
        writeln!(
            out,
            "  s{} [label={label}, tooltip={}, class={}{style}];",
            node.index,
            quoted(&excerpt(&node.text, 1000)),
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
            0.2 + 5.0 * edge.cosine
        )?;
    }
    Ok(out + "}\n")
}

/// Graphviz reads backslashes and HTML entities in a label.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        escape_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}
