//! A span's words as they are written: their spellings, and what stands between them.

use std::ops::{Deref, Range};

use super::{Corpus, SentenceId};
use crate::text::vocabulary::{Word, WordId};
use crate::text::words::{for_each_word, is_name};

/// One use of a word.
pub(crate) struct WrittenWord<'a> {
    pub id: WordId,
    word: &'a Word,
    pub spelling: &'a str,
    /// Its offset in [`Corpus::raw`].
    pub start: usize,
    /// What stands between it and the word before.
    pub gap: &'a str,
    pub is_first: bool,
}

impl WrittenWord<'_> {
    pub fn is_name(&self) -> bool {
        !self.traits.is_stop() && is_name(self.spelling, self.is_first)
    }
}

impl Deref for WrittenWord<'_> {
    type Target = Word;

    fn deref(&self) -> &Word {
        self.word
    }
}

impl Corpus {
    /// Visits a span's words with their spellings. They are found anew, since their offsets would
    /// take twice the memory of the words themselves.
    #[inline]
    pub fn for_each_written_word<'a>(
        &'a self,
        span: SentenceId,
        mut visit: impl FnMut(WrittenWord<'a>),
    ) {
        // The text beyond the span lets the scanner read whole windows without padding them.
        let (text, Range { start, end }) = self.spans[span].passage(&self.documents);
        let (mut ids, mut last_end) = (self.word_ids(span).iter(), start);
        for_each_word(text, start..end, |range| {
            let Some(&id) = ids.next() else { return };
            visit(WrittenWord {
                id,
                word: &self.vocabulary.words[id],
                start: range.start - start,
                is_first: last_end == start,
                gap: &text[std::mem::replace(&mut last_end, range.end)..range.start],
                spelling: &text[range],
            });
        });
    }

    pub fn written_words(&self, span: SentenceId) -> Vec<WrittenWord<'_>> {
        let mut words = Vec::with_capacity(self.word_ids(span).len());
        self.for_each_written_word(span, |word| words.push(word));
        words
    }
}
