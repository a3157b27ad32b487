//! Some sections or pages of a document. The text stays whole, so no offset or line moves.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use super::model::{Anchor, Block, BlockKind, Document};
use crate::support::error::{Error, Result};
use crate::support::typography::is_unspaced;

/// How many headings an error lists.
const MOST_LISTED: usize = 40;

impl Document {
    /// Keeps the sections whose heading holds one of `texts` from the start of a word, in any case,
    /// with their subsections. Headings that have it as whole words are preferred.
    ///
    /// ```
    /// use summarize::{BlockKind, DocumentBuilder};
    ///
    /// let mut builder = DocumentBuilder::new();
    /// builder.block(BlockKind::Heading(2), "Rent").block(BlockKind::Paragraph, "It is due monthly.");
    /// builder.block(BlockKind::Heading(2), "Pets").block(BlockKind::Paragraph, "Cats may stay.");
    /// assert_eq!(builder.finish().sections(&["pets"])?.excerpt(), "Pets\n\nCats may stay.\n");
    /// # Ok::<(), summarize::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one of `texts` is in no heading. The message lists the headings.
    pub fn sections(self, texts: &[impl AsRef<str>]) -> Result<Self> {
        let mut is_named = vec![false; self.blocks.len()];
        for text in texts {
            self.headings_with(text.as_ref())?.into_iter().for_each(|block| is_named[block] = true);
        }
        let mut open_level = None;
        let is_inside = |(block, is_named): (&Block, bool)| {
            if let BlockKind::Heading(level) = block.kind {
                open_level = open_level.filter(|&open| open < level).or(is_named.then_some(level));
            }
            open_level.is_some()
        };
        let is_kept = self.blocks.iter().zip(is_named).map(is_inside).collect();
        Ok(self.keep(is_kept))
    }

    /// Keeps the sentences that start on `pages`, which count from 1.
    ///
    /// # Errors
    /// If those pages have no text. The message tells which have.
    pub fn pages(self, pages: &[RangeInclusive<u32>]) -> Result<Self> {
        let has_text = |block: &Block| {
            let range = self.page_at(block.range.start).zip(self.page_at(block.range.end - 1));
            range.map(|(first, last)| first..=last)
        };
        let all = self.blocks.iter().filter_map(has_text);
        let Some((first, last)) = all.map(RangeInclusive::into_inner).reduce(|a, b| (a.0, b.1))
        else {
            return Err(Error::NotFound(
                "this document has no pages; only a PDF does, or slides".into(),
            ));
        };
        let is_wanted = |spanned: RangeInclusive<u32>| {
            pages
                .iter()
                .any(|wanted| wanted.start() <= spanned.end() && spanned.start() <= wanted.end())
        };
        let is_kept: Vec<bool> =
            self.blocks.iter().map(|block| has_text(block).is_some_and(is_wanted)).collect();
        if !is_kept.contains(&true) {
            let known = format!("the text runs from page {first} to page {last}");
            return Err(Error::NotFound(format!("no text on those pages; {known}")));
        }
        Ok(Self { wanted_pages: pages.into(), ..self.keep(is_kept) })
    }

    /// The text that is read: the blocks that [`Self::sections`] and [`Self::pages`] kept, or all.
    pub fn excerpt(&self) -> Cow<'_, str> {
        if !self.is_excerpt {
            return self.text().into();
        }
        let passages: Vec<&str> = self.passages().map(|range| &self.text()[range]).collect();
        (passages.join("\n\n") + "\n").into()
    }

    /// The parts of the text that make up [`Self::excerpt`].
    pub(crate) fn passages(&self) -> impl Iterator<Item = Range<usize>> {
        let blocks = self.blocks.iter().filter(|_| self.is_excerpt);
        let whole = (!self.is_excerpt).then(|| 0..self.text().len());
        blocks.map(|block| block.range.clone()).chain(whole)
    }

    /// Whether a sentence is read. A kept paragraph may run on from a page that is not wanted.
    pub(crate) fn reads_sentence_at(&self, offset: usize) -> bool {
        let is_wanted = |page| self.wanted_pages.iter().any(|wanted| wanted.contains(&page));
        self.wanted_pages.is_empty() || self.page_at(offset).is_some_and(is_wanted)
    }

    fn page_at(&self, offset: usize) -> Option<u32> {
        match self.anchor_at(offset)? {
            Anchor::Page(page) | Anchor::Slide(page) => Some(page),
            Anchor::Time(_) => None,
        }
    }

    /// Keeps some blocks, and the headings that they are under.
    fn keep(mut self, mut is_kept: Vec<bool>) -> Self {
        // Going backwards, a heading is needed if it is above the level of what was last kept.
        let mut needed_above = 0;
        for (block, is_kept) in self.blocks.iter().zip(&mut is_kept).rev() {
            let level = if let BlockKind::Heading(level) = block.kind { level } else { u8::MAX };
            *is_kept |= level < needed_above;
            needed_above = if *is_kept { level } else { needed_above };
        }
        let mut is_kept = is_kept.into_iter();
        self.blocks.retain(|_| is_kept.next() == Some(true));
        Self { is_excerpt: true, ..self }
    }

    /// The numbers of the blocks that are headings with `text` in them.
    fn headings_with(&self, text: &str) -> Result<Vec<usize>> {
        let wanted = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let printed =
            |block: usize| self.text.printed(&self.text.read[self.blocks[block].range.clone()]);
        let all = (0..self.blocks.len()).filter(|&block| self.blocks[block].kind.is_heading());
        let holds = |block: usize, is_end: fn(&str) -> bool| {
            let heading = printed(block).to_lowercase();
            heading.match_indices(&wanted).any(|(at, _)| {
                let (before, after) = (&heading[..at], &heading[at + wanted.len()..]);
                !(before.ends_with(is_in_word) && wanted.starts_with(is_in_word)) && is_end(after)
            })
        };
        let mut found: Vec<usize> = all.clone().filter(|&block| holds(block, |_| true)).collect();
        if found.is_empty() {
            return Err(no_such_heading(text, &all.map(printed).collect::<Vec<_>>()));
        }
        let mut prefer = |is_better: &dyn Fn(&usize) -> bool| {
            if found.iter().any(is_better) {
                found.retain(is_better);
            }
        };
        // "Chapter 1" is not "Chapter 12", and "2" is not "1.2".
        prefer(&|&block| holds(block, |after| !after.starts_with(is_in_word)));
        prefer(&|&block| !continues_number(&printed(block).to_lowercase(), &wanted));
        // The title's section is the whole document, which no one asks for by name.
        let title = self.sole_title();
        prefer(&|&block| Some(block) != title);
        Ok(found)
    }
}

/// Scripts without spaces do not show where their words start.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// Whether `heading` holds `text` only as the later part of a number.
fn continues_number(heading: &str, text: &str) -> bool {
    let follows_number =
        |at: usize| heading[..at].trim_end_matches('.').ends_with(char::is_numeric);
    text.starts_with(char::is_numeric)
        && heading.match_indices(text).all(|(at, _)| follows_number(at))
}

fn no_such_heading(text: &str, headings: &[Cow<str>]) -> Error {
    let listed: Vec<_> =
        headings.iter().take(MOST_LISTED).map(|heading| format!("\"{heading}\"")).collect();
    let known = match headings.len() - listed.len() {
        _ if headings.is_empty() => "this document has no headings".into(),
        0 => format!("the headings are {}", listed.join(", ")),
        more => format!("the headings are {} and {more} more", listed.join(", ")),
    };
    Error::NotFound(format!("no heading holds \"{text}\"; {known}"))
}
