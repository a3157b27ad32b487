//! A paragraph of an office document: its text, and the kind of block that it makes.

use crate::document::headings::{self, Setting};
use crate::document::scripts::Script;
use crate::document::{Aside, BlockKind, DocumentBuilder};
use crate::input::raised;
use crate::input::wording::{end_cell, has_clause_length, is_open_clause};
use crate::support::typography::ends_in_stop;

/// A longer text is not a heading, however it ends.
const LONGEST_HEADING_BYTES: usize = 300;

#[derive(Default)]
pub struct Paragraph {
    pub kind: Option<BlockKind>,
    /// The number or the box that a list puts before it.
    pub label: String,
    /// Its level in that list, from 0.
    pub list_depth: usize,
    /// Whether it is in a table or a text box, where it is data unless it is prose.
    pub is_boxed: bool,
    text: String,
    has_regular_weight: bool,
    /// The raised or lowered text that is still open, and where it starts. It is spelled only once
    /// it ends, because Word may cut it into many runs.
    script: Option<(Script, usize)>,
}

impl Paragraph {
    pub fn of_kind(kind: Option<BlockKind>) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_text(&self) -> bool {
        !self.text.trim_start().is_empty()
    }

    pub fn push(&mut self, text: &str, script: Option<Script>, is_bold: bool) {
        if script != self.script.map(|(open, _)| open) {
            self.close_script(text);
            self.script = script.map(|script| (script, self.text.len()));
        }
        self.text.push_str(text);
        self.has_regular_weight |= !is_bold && !text.trim().is_empty();
    }

    fn close_script(&mut self, after: &str) {
        if let Some((script, start)) = self.script.take() {
            let (before, text) = self.text.split_at(start);
            let spelled = raised::set_off(raised::spell(script, before, text), after);
            self.text.replace_range(start.., &spelled);
        }
    }

    pub fn write(mut self, builder: &mut DocumentBuilder) {
        self.close_script("");
        if self.kind == Some(BlockKind::Aside(Aside::Code)) {
            builder.code_lines(&self.text);
            return;
        }
        let is_bold = !self.has_regular_weight && self.has_text();
        builder.list_depth(self.list_depth);
        builder.push_styled(&self.label, is_bold).push(" ").push_styled(&self.text, is_bold);
        let text = builder.open_text();
        match self.kind.unwrap_or(BlockKind::Paragraph) {
            BlockKind::Heading(_) if is_clause(text) => builder.end(BlockKind::Paragraph),
            BlockKind::Paragraph | BlockKind::Item if self.is_boxed || !self.has_text() => {
                end_cell(builder)
            }
            BlockKind::Paragraph => {
                let heading = headings::judge(text, Setting::Plain);
                builder.end(heading.unwrap_or(BlockKind::Paragraph))
            }
            BlockKind::Item if is_bold && self.label.contains(char::is_alphanumeric) => {
                let heading = headings::judge(text, Setting::Bold);
                builder.end(heading.unwrap_or(BlockKind::Item))
            }
            kind => builder.end(kind),
        };
    }
}

/// Whether a heading is really prose. Contracts use the styles of headings to number their clauses.
fn is_clause(text: &str) -> bool {
    let is_statement =
        ends_in_stop(text) && !text.ends_with(['?', '？']) && has_clause_length(text);
    let is_title = headings::is_title_case(text) && text.contains(char::is_lowercase);
    text.len() > LONGEST_HEADING_BYTES || (is_statement || is_open_clause(text)) && !is_title
}
