//! One page that shows a summary and why its sentences were chosen.

use std::fmt::{self, Write};

use foldhash::HashSet;
use summarize::{BlockKind, KeywordExtractor, Sentence, Status, Summary};

use super::page::{self, escape};
use super::{drawable_graph, svg};

const SCRIPT: &str = include_str!("assets/slider.js");
/// The browser lays out only the groups of blocks that are near the screen.
const GROUP_BLOCKS: usize = 40;

pub fn render(summary: &Summary, title: &str) -> Result<String, fmt::Error> {
    let units: Vec<Sentence> = summary.all_sentences().collect();
    let places = places(&units);
    let (language, count) = (summary.language().code(), summary.sentence_count());
    let (chosen, most) =
        (units.iter().filter(|unit| unit.selected).count(), places.iter().flatten().count());

    let mut out = String::new();
    writeln!(
        out,
        "<p class=\"note\">{}, ranked by {}</p>",
        summary.language().name(),
        summary.method()
    )?;
    writeln!(out, "<div class=\"control\"><label for=\"length\">Length</label>")?;
    writeln!(
        out,
        "<input id=\"length\" type=\"range\" min=\"{}\" max=\"{most}\" value=\"{chosen}\" autocomplete=\"off\">",
        most.min(1)
    )?;
    writeln!(
        out,
        "<output for=\"length\"><span id=\"count\">{chosen}</span> of {count} sentences</output></div>"
    )?;
    writeln!(
        out,
        "<h2>Summary</h2>\n<ul id=\"summary\" lang=\"{language}\" dir=\"auto\" tabindex=\"0\" aria-label=\"Summary\">"
    )?;
    for unit in units.iter().filter(|unit| unit.selected) {
        writeln!(out, "<li>{}</li>", escape(&unit.text))?;
    }
    writeln!(out, "</ul>\n<h2>Key phrases</h2>\n<ul class=\"phrases\" lang=\"{language}\">")?;
    for phrase in summary.keywords(&KeywordExtractor::new()).phrases {
        writeln!(out, "<li>{}</li>", escape(&phrase.text))?;
    }
    writeln!(out, "</ul>")?;
    graphs(summary, &mut out)?;
    writeln!(out, "<h2>Full text</h2>")?;
    legend(summary, &units, &mut out)?;
    writeln!(out, "<div id=\"text\" lang=\"{language}\">")?;
    full_text(summary, &units, &places, &mut out)?;
    writeln!(out, "</div>\n<script>\n{SCRIPT}</script>")?;
    Ok(page::wrap(title, &out))
}

/// The length at which each sentence joins the summary. The chosen ones come first, so that the
/// slider starts from what a budget gave.
fn places(units: &[Sentence]) -> Vec<Option<usize>> {
    let mut ranked: Vec<&Sentence> = units.iter().filter(|unit| unit.rank.is_some()).collect();
    ranked.sort_by_key(|unit| (!unit.selected, unit.rank));
    let (mut places, mut texts) = (vec![None; units.len()], HashSet::default());
    for (place, unit) in (1..).zip(ranked.into_iter().filter(|unit| texts.insert(&unit.text))) {
        places[unit.index] = Some(place);
    }
    places
}

fn graphs(summary: &Summary, out: &mut String) -> fmt::Result {
    let graph = drawable_graph(summary);
    let sample = if graph.nodes.len() < summary.sentence_count() {
        " Only the best, and a few pruned ones, are drawn."
    } else {
        ""
    };
    writeln!(out, "<h2>Sentence graph</h2>")?;
    writeln!(
        out,
        "<p class=\"note\">Sentences run clockwise from the top. A thicker line is a higher cosine.{sample}</p>"
    )?;
    writeln!(out, "<div class=\"figures\">")?;
    svg::figure(&graph, "Before pruning", |_| true, out)?;
    svg::figure(&graph, "After pruning", |sentence| sentence.status == Status::Ranked, out)?;
    writeln!(out, "</div>")
}

fn legend(summary: &Summary, units: &[Sentence], out: &mut String) -> fmt::Result {
    let (tuning, has) = (summary.tuning(), |status| units.iter().any(|unit| unit.status == status));
    writeln!(
        out,
        "<ul class=\"legend note\"><li><span class=\"chosen\">Chosen</span> for the summary. Point at a sentence for its rank.</li>"
    )?;
    if has(Status::Isolated) {
        writeln!(
            out,
            "<li><span class=\"isolated\">Isolated</span>: no cosine with another sentence is above {}. It is taken last.</li>",
            tuning.min_similarity
        )?;
    }
    if has(Status::Duplicate) {
        writeln!(
            out,
            "<li><span class=\"duplicate\">Duplicate</span>: its cosine with an earlier sentence is {} or more. It is never taken.</li>",
            tuning.max_similarity
        )?;
    }
    writeln!(out, "</ul>")
}

fn full_text(
    summary: &Summary,
    units: &[Sentence],
    places: &[Option<usize>],
    out: &mut String,
) -> fmt::Result {
    let mut units = units.iter().peekable();
    for (number, document) in summary.documents().iter().enumerate() {
        out.extend((number > 0).then_some("<hr>\n"));
        for group in document.blocks().chunks(GROUP_BLOCKS) {
            writeln!(out, "<section>")?;
            for block in group {
                let (tag, class) = match block.kind {
                    BlockKind::Heading(_) => ("h3", ""),
                    BlockKind::Item => ("p", " class=\"item\""),
                    BlockKind::Data => ("p", " class=\"note\""),
                    _ => ("p", ""),
                };
                write!(out, "<{tag}{class} dir=\"auto\">")?;
                let mut done = block.range.start;
                while let Some(unit) = units.next_if(|unit| {
                    unit.document.unwrap_or(0) == number && unit.start < block.range.end
                }) {
                    push_between(&document.text()[done..unit.start], out);
                    sentence(unit, places[unit.index], out)?;
                    done = unit.end;
                }
                push_between(&document.text()[done..block.range.end], out);
                writeln!(out, "</{tag}>")?;
            }
            writeln!(out, "</section>")?;
        }
    }
    Ok(())
}

/// White space between sentences, or text that is in none.
fn push_between(text: &str, out: &mut String) {
    *out += &escape(&text.replace(char::is_whitespace, " "));
}

fn sentence(unit: &Sentence, place: Option<usize>, out: &mut String) -> fmt::Result {
    let (index, text) = (unit.index, escape(&unit.text));
    let (chosen, status) = (if unit.selected { " chosen" } else { "" }, unit.status);
    write!(out, "<span id=\"s{index}\" class=\"{status}{chosen}\"")?;
    if let Some(rank) = unit.rank {
        write!(
            out,
            " title=\"Sentence {index}: {status}, rank {rank}, score {:.3e}\"",
            unit.score
        )?;
    }
    if let Some(place) = place {
        write!(out, " data-place=\"{place}\"")?;
    }
    write!(out, ">{text}</span>")?;
    match unit.duplicate_of {
        Some(original) => {
            write!(out, " <a class=\"note\" href=\"#s{original}\">repeats sentence {original}</a>")
        }
        None => Ok(()),
    }
}
