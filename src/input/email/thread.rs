//! Decoded messages, written out as a plain thread.

use std::ops::Range;

use crate::document::{Aside, BlockKind, DEEPEST_LEVEL, Document};
use crate::input::plain;
use crate::support::typography::fold_spaces;

#[derive(Default)]
pub(super) struct Thread {
    pub omissions: Vec<String>,
    pub has_body: bool,
    text: String,
    /// The blocks whose kinds are known from HTML, and need not be told by their layout.
    known: Vec<(Range<usize>, BlockKind)>,
}

impl Thread {
    pub fn headers(
        &mut self,
        from: Option<String>,
        to: Option<String>,
        date: Option<String>,
        subject: Option<&str>,
    ) {
        let fields = [
            ("From", from.as_deref()),
            ("To", to.as_deref()),
            ("Date", date.as_deref()),
            ("Subject", subject),
        ];
        let mut fields: Vec<_> =
            fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        // The plain reader knows headers by two kinds of field, so empty ones fill in.
        if from.is_none() || subject.is_none() {
            fields.extend(subject.is_none().then_some(("Subject", "")));
            fields.extend((to.is_none() && date.is_none()).then_some(("To", "")));
        }
        for (name, value) in fields {
            self.text += &format!("{name}: {}\n", fold_spaces(value).replace('\0', ""));
        }
        self.text.push('\n');
    }

    pub fn plain(&mut self, text: &str) {
        self.has_body |= !text.trim().is_empty();
        self.text.push_str(text.trim_start_matches('\n').trim_end());
        self.text.push_str("\n\n");
    }

    pub fn html(&mut self, page: &Document) {
        self.omissions.extend_from_slice(page.omissions());
        for block in page.blocks() {
            let (start, text) = (self.text.len(), &page.text()[block.range.clone()]);
            let kind = match block.kind {
                BlockKind::Aside(Aside::Quote) => {
                    self.plain(&format!("> {text}"));
                    continue;
                }
                // These headers open a quoted history. Unquoted, they would pass for more of the reply.
                BlockKind::Aside(Aside::Header) => {
                    self.plain(&format!("> {text}"));
                    self.known.push((start..self.text.len(), block.kind));
                    continue;
                }
                // The subject is the title.
                BlockKind::Heading(level) => BlockKind::Heading(DEEPEST_LEVEL.min(level + 1)),
                kind => kind,
            };
            self.plain(text);
            self.known.push((start..self.text.len(), kind));
        }
    }

    pub fn finish(mut self) -> Document {
        self.text.pop();
        let mut document = plain::lay_out(self.text);
        let may_change = |kind: BlockKind| matches!(kind.aside(), None | Some(Aside::Quote));
        for block in document.blocks.iter_mut().filter(|block| may_change(block.kind)) {
            let passed = self.known.partition_point(|(range, _)| range.end <= block.range.start);
            if let Some((range, kind)) = self.known.get(passed)
                && range.start <= block.range.start
                && block.range.end <= range.end
                && *kind != BlockKind::Paragraph
            {
                block.kind = *kind;
            }
        }
        Document { is_in_place: false, omissions: self.omissions, ..document }
    }
}
