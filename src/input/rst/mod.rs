//! reStructuredText, with Sphinx's additions: its blocks, told line by line.

mod directives;
mod inline;
mod line;
mod tables;

use super::container::Input;
use super::lines::line_ranges;
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::Result;
use directives::{Content, Directive};
use inline::Substitutions;
use line::Line;
use tables::Table;

pub(super) fn read(input: Input) -> Result<Document> {
    let text = input.into_text()?;
    let lines: Vec<Line> =
        line_ranges(&text, 0..text.len()).map(|range| Line::new(&text[range])).collect();
    let mut reader = Reader {
        substitutions: directives::substitutions(&lines),
        rest: &lines,
        builder: DocumentBuilder::new(),
        adornments: Vec::new(),
    };
    reader.proposal_header();
    while let Some(&line) = reader.rest.first() {
        reader.block(line);
    }
    Ok(reader.builder.finish())
}

struct Reader<'a> {
    rest: &'a [Line<'a>],
    builder: DocumentBuilder,
    substitutions: Substitutions,
    /// Each style of title: the character of its rule, and whether that is also above it. A title's
    /// level is its style's place in the order of first use.
    adornments: Vec<(char, bool)>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [Line<'a>] {
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }

    fn take_while(&mut self, test: impl Fn(&Line) -> bool) -> &'a [Line<'a>] {
        self.take(self.rest.iter().take_while(|line| test(line)).count())
    }

    fn take_deeper_than(&mut self, indent: usize) -> &'a [Line<'a>] {
        self.take_while(|line| line.is_blank() || line.indent > indent)
    }

    fn add(&mut self, kind: BlockKind, markup: &str) {
        self.builder.block(kind, &inline::text(markup, &self.substitutions));
    }

    fn add_code(&mut self, lines: &[Line]) {
        self.builder.verbatim(Aside::Code, &line::verbatim(lines));
    }

    /// With `holds_prose`, a cell that reads as prose is a paragraph.
    fn add_table(&mut self, table: &Table, holds_prose: bool) {
        self.builder.open_table();
        for (number, row) in table.rows.iter().enumerate() {
            self.builder.open_row();
            for cell in row {
                self.builder.push(&inline::text(cell.trim(), &self.substitutions));
                if holds_prose {
                    self.builder.end_as_prose_or_data();
                } else {
                    self.builder.end(BlockKind::Data);
                }
                let is_header = number < table.header_rows;
                self.builder.close_cell(CellShape { is_header, ..CellShape::default() });
            }
        }
        self.builder.close_table();
    }

    /// Python's proposals open with fields as mail does. Only the title is kept.
    fn proposal_header(&mut self) {
        if self.rest.first().is_some_and(|line| line.text.starts_with("PEP: ")) {
            let fields = self.take_while(|line| !line.is_blank());
            let title = fields.iter().find_map(|line| line.text.strip_prefix("Title: "));
            self.add(BlockKind::Heading(1), title.unwrap_or_default());
            self.adornments.push((' ', true));
        }
    }

    /// Reads the block that `line` opens, which takes at least that line.
    fn block(&mut self, line: Line<'a>) {
        if line.is_blank() {
            self.take(1);
        } else if line.text == ".." || line.text.starts_with(".. ") || line.text.starts_with("__ ")
        {
            self.explicit_markup(line);
        } else if let Some((title, adornment, lines)) = line::title(self.rest) {
            self.take(lines);
            let known = self.adornments.iter().position(|&used| used == adornment);
            let level = known.unwrap_or(self.adornments.len());
            self.adornments.extend(known.is_none().then_some(adornment));
            self.add(BlockKind::Heading(level as u8 + 1), title);
        } else if line.is_table_border() {
            self.table(line);
        } else if line.text.starts_with(">>>") {
            let lines = self.take_while(|line| !line.is_blank());
            self.add_code(lines);
        } else if line.is_transition() {
            self.take(1);
        } else if let Some(value) = line.field_value() {
            self.take(1);
            let more =
                line::joined(self.take_while(|next| !next.is_blank() && next.indent > line.indent));
            self.builder.push(&inline::text(&format!("{value} {more}"), &self.substitutions));
            self.builder.end_as_prose_or_data();
        } else {
            self.take(1);
            self.paragraph(line);
        }
    }

    fn table(&mut self, border: Line) {
        // A simple table may hold blank lines, and ends with a border above one.
        let ends = |pair: &[Line]| {
            pair[1].is_blank() && (pair[0].is_table_border() || border.text.starts_with('+'))
        };
        let is_outside = |line: &Line| !line.is_blank() && line.indent < border.indent;
        let last = self.rest.windows(2).position(|pair| ends(pair) || is_outside(&pair[1]));
        let lines = self.take(last.map_or(self.rest.len(), |last| last + 1));
        self.add_table(&Table::drawn(lines), false);
    }

    fn paragraph(&mut self, first: Line) {
        let item = first.without_markers();
        let is_item = item.indent > first.indent;
        if is_item && item.text.starts_with(".. ") {
            return self.directive(item);
        }
        let more = self.take_while(|next| {
            let is_next_item =
                is_item && next.without_markers().indent > next.indent && next.indent < item.indent;
            !next.is_blank()
                && !is_next_item
                && if is_item { next.indent > first.indent } else { next.indent == first.indent }
        });
        let is_term = more.is_empty()
            && self.rest.first().is_some_and(|next| !next.is_blank() && next.indent > item.indent);
        let text = format!("{} {}", item.text, line::joined(more));
        if is_term && !is_item && !text.trim_end().ends_with("::") {
            self.builder.push(&inline::text(&text, &self.substitutions)).end_as_prose_or_data();
        } else {
            let indent = more.last().map_or(item.indent, |last| last.indent);
            self.prose(if is_item { BlockKind::Item } else { BlockKind::Paragraph }, &text, indent);
        }
    }

    /// Adds `text`, and the literal block that its `::` announces.
    fn prose(&mut self, kind: BlockKind, text: &str, indent: usize) {
        let text = text.trim();
        let Some(before) = text.strip_suffix("::") else { return self.add(kind, text) };
        let has_colon = !before.is_empty() && !before.ends_with(' ');
        self.add(kind, &text[..before.len() + usize::from(has_colon)]);
        let code = self.take_deeper_than(indent);
        self.add_code(code);
    }

    fn explicit_markup(&mut self, line: Line) {
        self.take(1);
        // An empty comment only ends the block before it.
        if line.text != ".." || self.rest.first().is_some_and(|next| !next.is_blank()) {
            self.directive(line);
        }
    }

    fn directive(&mut self, line: Line) {
        // Comments, targets, footnotes and substitutions are not shown where they stand.
        let Some(Directive { content, argument }) = Directive::parse(line.text) else {
            self.take_deeper_than(line.indent);
            return;
        };
        let is_inside = |next: &Line| !next.is_blank() && next.indent > line.indent;
        let more = self.take_while(|next| is_inside(next) && next.field_value().is_none());
        let argument = format!("{argument} {}", line::joined(more));
        let options = self.take_while(is_inside);
        let option = |name| options.iter().find_map(|option| option.text.strip_prefix(name));
        let header_rows =
            option(":header-rows:").and_then(|count| count.trim().parse().ok()).unwrap_or(0);
        match content {
            Content::Prose => self.prose(
                BlockKind::Paragraph,
                &argument,
                more.last().map_or(line.indent + ".. ".len(), |last| last.indent),
            ),
            Content::Titled => self.add(BlockKind::Data, &argument),
            Content::Nested => {}
            Content::ListTable => {
                self.add(BlockKind::Data, &argument);
                let lines = self.take_deeper_than(line.indent);
                self.add_table(&Table::listed(lines, header_rows), true);
            }
            Content::CsvTable => {
                let lines = self.take_deeper_than(line.indent);
                self.add_table(&Table::separated(option(":header:"), lines, header_rows), false);
            }
            Content::Aside(kind) => match (kind, self.take_deeper_than(line.indent)) {
                (Aside::Code, lines) => self.add_code(lines),
                (kind, lines) => self.add(BlockKind::Aside(kind), &line::joined(lines)),
            },
            Content::Unseen => _ = self.take_deeper_than(line.indent),
            Content::OtherFile => {
                self.builder
                    .omit(format!("included file {:?}: other files are not read", argument.trim()));
            }
        }
    }
}
