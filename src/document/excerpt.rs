//! Some sections or pages of a document. The text stays whole, so no offset or line moves.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use super::model::{Anchor, Block, BlockKind, Document};
use crate::support::error::{Error, Result};
use crate::support::typography::{fold_spaces, is_unspaced};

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
        let (mut open_level, mut entry_end) = (None, 0);
        let is_inside = |(block, is_named): (&Block, bool)| {
            if let BlockKind::Heading(level) = block.kind {
                match self.entry_ends.get(&block.range.start) {
                    Some(&end) if is_named => entry_end = entry_end.max(end),
                    Some(_) => {}
                    None => {
                        let open = open_level.filter(|&open| open < level);
                        open_level = open.or(is_named.then_some(level));
                    }
                }
            }
            open_level.is_some() || block.range.start < entry_end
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

    pub(crate) fn page_at(&self, offset: usize) -> Option<u32> {
        match self.anchor_at(offset)? {
            Anchor::Page(page) | Anchor::Slide(page) => Some(page),
            Anchor::Time(_) => None,
        }
    }

    /// Keeps some blocks, and the headings that they are under.
    fn keep(mut self, mut is_kept: Vec<bool>) -> Self {
        // Going backwards, a heading is needed if it is above the level of what was last kept.
        let (mut needed_above, mut last_kept) = (0, 0);
        for (block, is_kept) in self.blocks.iter().zip(&mut is_kept).rev() {
            let level = if let BlockKind::Heading(level) = block.kind { level } else { u8::MAX };
            let entry_end = self.entry_ends.get(&block.range.start);
            *is_kept |= level < needed_above && entry_end.is_none_or(|&end| last_kept < end);
            if *is_kept {
                (needed_above, last_kept) = (level, block.range.start);
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.blocks.retain(|_| is_kept.next() == Some(true));
        Self { is_excerpt: true, ..self }
    }

    /// The numbers of the blocks that are headings with `text` in them. As in a citation, it may
    /// first name headings above that one: `Release 1 › Fixes`.
    fn headings_with(&self, text: &str) -> Result<Vec<usize>> {
        let fold = |text: &str| fold_spaces(text.trim().trim_end_matches('…')).to_lowercase();
        let printed =
            |block: usize| self.text.printed(&self.text.read[self.blocks[block].range.clone()]);
        let (mut lineages, mut open) = (Vec::new(), Vec::<(u8, usize)>::new());
        for (number, block) in self.blocks.iter().enumerate() {
            if let BlockKind::Heading(level) = block.kind {
                open.retain(|&(above, _)| above < level);
                open.push((level, number));
                lineages.push(open.iter().map(|&(_, heading)| heading).collect::<Vec<_>>());
            }
        }
        let path: Vec<String> = text.split('›').map(fold).collect();
        let whole = [fold(text)];
        // Each test is looser than the one before, and the first that any heading passes decides.
        let tests: [fn(&str, &str) -> bool; 4] = [
            |heading, wanted| heading.trim_end_matches(['.', ':']) == wanted,
            |heading, wanted| holds(heading, wanted, true) && !continues_number(heading, wanted),
            |heading, wanted| holds(heading, wanted, false) && !continues_number(heading, wanted),
            |heading, wanted| holds(heading, wanted, false),
        ];
        let title = self.sole_title();
        let searches =
            tests.into_iter().skip(usize::from(path.len() == 1)).map(|test| (test, &path[..]));
        for (test, path) in searches.chain([(tests[3], &whole[..])]) {
            let is_named = |lineage: &&Vec<usize>| {
                let (mut headings, mut wanted) = (
                    lineage.iter().rev().map(|&block| printed(block).to_lowercase()),
                    path.iter().rev(),
                );
                headings
                    .next()
                    .zip(wanted.next())
                    .is_some_and(|(heading, wanted)| test(&heading, wanted))
                    && wanted.all(|wanted| headings.any(|heading| test(&heading, wanted)))
            };
            let mut found: Vec<usize> = lineages
                .iter()
                .filter(is_named)
                .filter_map(|lineage| lineage.last().copied())
                .collect();
            // The title's section is the whole document, which no one asks for by name.
            if found.len() > 1 {
                found.retain(|&block| Some(block) != title);
            }
            if !found.is_empty() {
                return Ok(found);
            }
        }
        let all = lineages.iter().filter_map(|lineage| lineage.last().copied());
        Err(no_such_heading(text, &all.map(printed).collect::<Vec<_>>()))
    }
}

/// Whether `heading` has `wanted` from the start of a word and, if it `must_end_word`, to the end of one.
fn holds(heading: &str, wanted: &str, must_end_word: bool) -> bool {
    heading.match_indices(wanted).any(|(at, _)| {
        let (before, after) = (&heading[..at], &heading[at + wanted.len()..]);
        let runs_on = after.starts_with(is_in_word)
            || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_numeric));
        !(before.ends_with(is_in_word) && wanted.starts_with(is_in_word)
            || must_end_word && runs_on)
    })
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
