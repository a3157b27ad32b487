//! What opens with two dots: directives, footnotes, and what is not shown.

use super::directives::{Content, Directive};
use super::line::{self, Line};
use super::tables::Table;
use super::{Group, Reader};
use crate::document::{Aside, BlockKind};
use crate::support::typography::{capitalized, ends_in_stop};

const MARK: &str = ".. ";

impl<'a> Reader<'a> {
    pub(super) fn explicit_markup(&mut self, line: Line) {
        if let Some((label, text)) =
            line.text.strip_prefix(".. [").and_then(|rest| rest.split_once(']'))
        {
            let is_citation = label.starts_with(char::is_alphabetic);
            let kind = if is_citation { Aside::Reference } else { Aside::Footnote };
            self.open.push((line.indent, Group::Aside(self.builder.block_count(), kind)));
            let text = self.take_with_continuation(line, text);
            return self.prose(BlockKind::Paragraph, &text, line.indent + MARK.len());
        }
        self.take(1);
        // An empty comment only ends the block before it.
        if line.text != ".." || self.rest.first().is_some_and(|next| !next.is_blank()) {
            self.directive(line);
        }
    }

    pub(super) fn directive(&mut self, line: Line) {
        // Comments, targets and substitutions are not shown where they stand.
        let Some(Directive { name, content, argument }) = Directive::parse(line.text) else {
            self.take_deeper_than(line.indent);
            return;
        };
        let is_inside = |next: &Line| !next.is_blank() && next.indent > line.indent;
        let more = self.take_while(|next| is_inside(next) && next.field().is_none());
        let options = self.take_while(is_inside);
        let option = |name| options.iter().find_map(|option| option.text.strip_prefix(name));
        let header_rows =
            option(":header-rows:").and_then(|count| count.trim().parse().ok()).unwrap_or(0);
        let (first, text) = (argument.trim(), format!("{argument} {}", line::joined(more)));
        let text = text.trim();
        let indent = more.last().map_or(line.indent + MARK.len(), |last| last.indent);
        if let Some(file) =
            option(":file:").or(matches!(content, Content::OtherFile).then_some(text))
        {
            self.builder.omit(format!("included file {:?}: other files are not read", file.trim()));
        }
        if !matches!(content, Content::Unseen) {
            self.add(BlockKind::Aside(Aside::Caption), option(":caption:").unwrap_or_default());
        }
        match content {
            Content::Admonition => {
                self.add_label(&capitalized(&name.replace("seealso", "see also")));
                self.prose(BlockKind::Paragraph, text, indent);
            }
            Content::Prose => self.prose(BlockKind::Paragraph, text, indent),
            Content::VersionNote(words) => self.version_note(&name, words, text, indent),
            Content::Description => self.signatures(first, more, line.indent),
            Content::Titled => self.add_label(text),
            Content::Unknown if !text.is_empty() => {
                self.add_label(&format!("{}: {text}", capitalized(&name)));
            }
            Content::ListTable | Content::CsvTable => {
                self.add(BlockKind::Aside(Aside::Caption), text);
                let lines = self.take_deeper_than(line.indent);
                match content {
                    Content::ListTable => self.add_table(&Table::listed(lines, header_rows), true),
                    _ => self.add_table(
                        &Table::separated(option(":header:"), lines, header_rows),
                        false,
                    ),
                }
            }
            Content::Code | Content::Formula => {
                if matches!(content, Content::Formula) {
                    self.builder.verbatim(Aside::Code, first);
                }
                let lines = [more, self.take_deeper_than(line.indent)].concat();
                self.add_code(&lines);
            }
            Content::Figure => {
                self.open
                    .push((line.indent, Group::Aside(self.builder.block_count(), Aside::Caption)));
            }
            #[cfg(feature = "html")]
            Content::Raw if first == "html" => {
                let markup = line::verbatim(self.take_deeper_than(line.indent));
                if let Err(error) = crate::input::html::read_fragment(&markup, &mut self.builder) {
                    self.builder.omit(format!("raw HTML: {error}"));
                }
            }
            Content::Raw | Content::Unseen => _ = self.take_deeper_than(line.indent),
            Content::Nested | Content::Unknown | Content::OtherFile => {}
        }
    }

    /// `text` is the version, and then what the note says.
    fn version_note(&mut self, name: &str, words: &str, text: &str, indent: usize) {
        let (version, mut said) = text.split_once(' ').unwrap_or((text, ""));
        let mut opening = format!("{words} {version}");
        if name.ends_with("-removed") && name.starts_with("deprecated") {
            let removal;
            (removal, said) = said.split_once(' ').unwrap_or((said, ""));
            opening += &format!(", to be removed in version {removal}");
        }
        if said.is_empty() {
            self.builder.block(BlockKind::Data, &opening);
        } else {
            self.prose(BlockKind::Paragraph, &format!("{opening}: {said}"), indent);
        }
    }

    /// Each line is a signature, unless a backslash joins it to the next. They hold no markup.
    fn signatures(&mut self, first: &str, more: &[Line], indent: usize) {
        let first_block = self.builder.block_count();
        let mut lines = [first].into_iter().chain(more.iter().map(|line| line.text));
        // Authors leave out the blank line above the description.
        let is_prose = |line: &&str| {
            ends_in_stop(line) && line.starts_with(char::is_uppercase) && !line.contains('(')
        };
        let count = lines.clone().skip(1).take_while(|line| !is_prose(line)).count();
        for line in lines.by_ref().take(1 + count) {
            self.builder.push(&line.replace('\\', "")).push(" ");
            if !line.ends_with('\\') {
                self.builder.end(BlockKind::Data);
            }
        }
        self.builder.end(BlockKind::Data);
        self.open_entry(first_block, indent);
        self.add(BlockKind::Paragraph, &lines.collect::<Vec<_>>().join(" "));
    }
}
