//! The phrases that could be key phrases, each once whatever its inflection.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::RandomState;

use crate::rows::Rows;
use crate::text::PartOfSpeech::{Adjective, Noun};
use crate::text::{Language, Link, Lists, PartOfSpeech, Text, Token, Word};

/// Some words of a sentence or heading.
#[derive(Debug, Clone)]
pub(super) struct Occurrence {
    pub span: usize,
    pub words: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Candidate {
    /// The occurrence that is shown: the first whose capitals are its own, if there is one.
    pub shown: Occurrence,
    is_shown_in_running_text: bool,
    /// How many words stand before its first occurrence.
    pub offset: usize,
    pub count: usize,
    /// How often it was written as a name.
    pub name_count: usize,
}

impl Occurrence {
    pub fn words<'a>(&self, text: &'a Text) -> impl Iterator<Item = &'a Word> + Clone + use<'a> {
        let numbers = text.words.row(self.span)[self.words.clone()].iter();
        numbers.map(|&number| &text.vocabulary.words[number as usize])
    }
}

pub(super) struct Finder<'a> {
    pub text: &'a Text<'a>,
    pub tokens: &'a Rows<Token>,
    pub wanted: &'a [PartOfSpeech],
    pub max_words: usize,
}

impl Finder<'_> {
    /// The candidates in the order of their first occurrence.
    pub fn candidates(&self) -> Vec<Candidate> {
        let (mut numbers, hasher) = (HashMap::default(), RandomState::default());
        let (mut candidates, mut offset) = (Vec::new(), 0);
        for span in self.text.reading_order() {
            let tokens = self.tokens.row(span);
            self.for_each_phrase(span, &mut |words| {
                let shown = Occurrence { span, words: words.clone() };
                let mut stems = hasher.build_hasher();
                shown.words(self.text).for_each(|word| stems.write_u32(word.stem));
                let is_running = span < self.text.sentence_count && words.start > 0;
                let number = *numbers.entry(stems.finish()).or_insert(candidates.len());
                if number == candidates.len() {
                    let offset = offset + words.start;
                    candidates.push(Candidate {
                        shown: shown.clone(),
                        is_shown_in_running_text: is_running,
                        offset,
                        count: 0,
                        name_count: 0,
                    });
                }
                let candidate = &mut candidates[number];
                candidate.count += 1;
                candidate.name_count += usize::from(tokens[words.end - 1].is_name);
                if is_running && !candidate.is_shown_in_running_text {
                    (candidate.shown, candidate.is_shown_in_running_text) = (shown, true);
                }
            });
            offset += tokens.len();
        }
        candidates
    }

    fn for_each_phrase(&self, span: usize, found: &mut impl FnMut(Range<usize>)) {
        let (tokens, numbers) = (self.tokens.row(span), self.text.words.row(span));
        let lists = |at: usize| self.text.vocabulary.words[numbers[at] as usize].traits.lists;
        let is_kept = |at: usize| tokens[at].part.is_some_and(|part| self.wanted.contains(&part));
        let makes_phrases = self.max_words > 1 && self.wanted.contains(&Noun);
        let joins = |at: usize| {
            makes_phrases && is_kept(at) && matches!(tokens[at].part, Some(Noun | Adjective))
        };
        let mut start = 0;
        while start < tokens.len() {
            let mut end = start + 1;
            if joins(start) {
                let goes_on = |at: usize| {
                    // An adjective after a noun opens the next phrase.
                    let opens = tokens[at].link == Link::Space
                        && tokens[at].part == Some(Adjective)
                        && tokens[at - 1].part == Some(Noun)
                        && tokens[at - 1].link != Link::Hyphen
                        && tokens.get(at + 1).is_none_or(|next| next.link != Link::Hyphen);
                    joins(at) && tokens[at].link != Link::Break && !opens
                };
                end = (end..tokens.len()).find(|&at| !goes_on(at)).unwrap_or(tokens.len());
                self.phrases_of_run(tokens, start..end, &lists, found);
            } else if is_kept(start) && !lists(start).contains(Lists::STOP) {
                found(start..end);
            }
            start = end;
        }
    }

    fn phrases_of_run(
        &self,
        tokens: &[Token],
        run: Range<usize>,
        lists: &impl Fn(usize) -> Lists,
        found: &mut impl FnMut(Range<usize>),
    ) {
        let starts_word = |at: usize| tokens.get(at).is_none_or(|token| token.link != Link::Hyphen);
        let is_head = |&at: &usize| tokens[at].part == Some(Noun) && starts_word(at + 1);
        let Some(head) = run.clone().rfind(is_head) else { return };
        let mut starts = (run.start..=head).rev().filter(|&at| starts_word(at));
        if self.text.language != Language::ENGLISH {
            // Nothing tells a verb from a noun here, so short runs and single words all compete.
            let mut end = head + 1;
            for start in starts.clone() {
                let ends = (end..=head + 1).filter(|&at| starts_word(at));
                ends.take(self.max_words).for_each(|end| found(start..end));
                end = start;
            }
            return;
        }
        let is_filler = |at: usize| {
            tokens[at].part == Some(Adjective)
                && lists(at).contains(Lists::VAGUE)
                && starts_word(at + 1)
                && !tokens[at].is_name
        };
        if let Some(start) =
            starts.by_ref().take(self.max_words).filter(|&at| !is_filler(at)).last()
        {
            found(start..head + 1);
        }
    }
}
