//! reStructuredText, with Sphinx's additions: its blocks, told line by line.

mod directives;
mod explicit;
mod inline;
mod line;
mod tables;

use std::ops::Range;

use super::container::Input;
use super::lines::line_ranges;
use crate::document::table::CellShape;
use crate::document::{Aside, BlockKind, Clause, Document, DocumentBuilder};
use crate::support::error::Result;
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
        open: Vec::new(),
    };
    reader.proposal_header();
    while let Some(&line) = reader.rest.first() {
        reader.block(line);
    }
    reader.close_before(Line::new(""));
    let document = reader.builder.finish();
    Ok(Document { markup: Some(text.into()), ..document })
}

/// What lasts while the lines are indented below its first.
enum Group {
    /// The definition of the terms in these blocks.
    Entry(Range<usize>),
    /// The items so far, and the number of the last.
    Numbered(Vec<Clause>, usize),
    /// Asides from this block on.
    Aside(usize, Aside),
}

struct Reader<'a> {
    rest: &'a [Line<'a>],
    builder: DocumentBuilder,
    substitutions: Substitutions,
    /// Each style of title: the character of its rule, and whether that is also above it. A title's
    /// level is its style's place in the order of first use.
    adornments: Vec<(char, bool)>,
    /// Each with the indent of its first line.
    open: Vec<(usize, Group)>,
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

    /// Takes `line`, and gives its `text` with that of the lines that hang below it.
    fn take_with_continuation(&mut self, line: Line, text: &str) -> String {
        self.take(1);
        let more = self.take_while(|next| !next.is_blank() && next.indent > line.indent);
        format!("{text} {}", line::joined(more))
    }

    fn add(&mut self, kind: BlockKind, markup: &str) {
        self.builder.block(kind, &inline::text(markup, &self.substitutions));
    }

    /// Adds a block that is a paragraph only if it is prose.
    fn add_label(&mut self, markup: &str) {
        self.builder.push(&inline::text(markup, &self.substitutions)).end_as_prose_or_data();
    }

    /// Closes the groups that `line` is outside of.
    fn close_before(&mut self, line: Line) {
        let is_over = |(indent, group): &mut (usize, Group)| {
            let is_next_item = matches!(group, Group::Numbered(..)) && line.enumerator().is_some();
            line.indent < *indent || line.indent == *indent && !is_next_item
        };
        while let Some((_, group)) = self.open.pop_if(is_over) {
            match group {
                Group::Entry(terms) => self.builder.close_entry(terms),
                Group::Numbered(clauses, _) => self.builder.close_numbered_list(&clauses),
                Group::Aside(first, kind) => self.builder.set_aside(first, kind),
            }
        }
    }

    /// Opens the definition of the terms from block `first` on.
    fn open_entry(&mut self, first: usize, indent: usize) {
        self.open.push((indent, Group::Entry(first..self.builder.block_count())));
    }

    /// Notes an item of an enumerated list, and gives its marker as it is shown.
    fn number(&mut self, line: Line, enumerator: &str, text: &str) -> String {
        let is_open = matches!(self.open.last(), Some((indent, Group::Numbered(..))) if *indent == line.indent);
        self.open.extend((!is_open).then(|| (line.indent, Group::Numbered(Vec::new(), 0))));
        let Some((_, Group::Numbered(clauses, number))) = self.open.last_mut() else {
            return String::new();
        };
        *number = enumerator.trim_matches(['(', ')', '.']).parse().unwrap_or(*number + 1);
        let marker = format!("{} ", enumerator.replace('#', &number.to_string()));
        let bold = text.strip_prefix("**").and_then(|rest| rest.find("**"));
        let bold_bytes = bold.map_or(0, |length| marker.len() + length);
        clauses.push(Clause { first_block: self.builder.block_count(), bold_bytes });
        marker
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

    /// Python's proposals open with fields as mail does. The title is one of them.
    fn proposal_header(&mut self) {
        if self.rest.first().is_some_and(|line| line.text.starts_with("PEP: ")) {
            let fields = self.take_while(|line| !line.is_blank());
            let title = fields.iter().find_map(|line| line.text.strip_prefix("Title: "));
            self.add(BlockKind::Heading(1), title.unwrap_or_default());
            self.builder.verbatim(Aside::Header, &line::verbatim(fields));
            self.adornments.push((' ', true));
        }
    }

    /// Reads the block that `line` opens, which takes at least that line.
    fn block(&mut self, line: Line<'a>) {
        if line.is_blank() {
            self.take(1);
            return;
        }
        self.close_before(line);
        if line.text == ".." || line.text.starts_with(".. ") || line.text.starts_with("__ ") {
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
        } else if let Some((name, value)) = line.field() {
            let text = self.take_with_continuation(line, value);
            // Above the text, a field without a value is a setting, such as `:orphan:`.
            if !text.trim().is_empty() || self.builder.block_count() > 0 {
                let name = name.strip_prefix("param ").unwrap_or(name);
                self.add_label(&format!("{name}: {text}"));
            }
        } else if let Some((options, text)) = line.options() {
            let (first, text) =
                (self.builder.block_count(), self.take_with_continuation(line, text));
            self.builder.block(BlockKind::Data, options);
            self.open_entry(first, line.indent);
            self.prose(BlockKind::Item, &text, line.indent + options.len());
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
        let text = format!("{} {}", item.text, line::joined(more));
        // A glossary may give several terms for one definition.
        let are_terms = !is_item
            && (more.is_empty() || more.iter().chain([&first]).all(Line::may_be_term))
            && !text.trim_end().ends_with("::")
            && self.rest.first().is_some_and(|next| !next.is_blank() && next.indent > item.indent);
        if are_terms {
            let first_block = self.builder.block_count();
            [first].iter().chain(more).for_each(|term| self.add_label(term.text));
            return self.open_entry(first_block, first.indent);
        }
        let marker = first.enumerator().map(|enumerator| self.number(first, enumerator, &text));
        self.builder.list_depth(first.indent).push(&marker.unwrap_or_default());
        let indent = more.last().map_or(item.indent, |last| last.indent);
        self.prose(if is_item { BlockKind::Item } else { BlockKind::Paragraph }, &text, indent);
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
}
