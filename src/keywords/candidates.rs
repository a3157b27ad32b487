//! The phrases that could be key phrases, each once whatever its inflection.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::language::{Language, Lists};
use crate::support::rows::Rows;
use crate::text::PartOfSpeech::{Adjective, Noun};
use crate::text::{Corpus, Link, PartOfSpeech, SentenceId, TermId, Token, Word, WordId};

/// Some words of a sentence or heading.
#[derive(Debug, Clone)]
pub(super) struct Occurrence {
    pub span: SentenceId,
    pub words: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Candidate {
    /// The occurrence that is shown: the first that neither opens a sentence nor is in a heading,
    /// where capitals mean nothing. Failing that, the first.
    pub shown: Occurrence,
    is_shown_in_running_text: bool,
    /// How many words stand before its first occurrence.
    pub offset: usize,
    pub count: usize,
    /// How often it was written as a name.
    pub name_count: usize,
    /// How often "of" follows it, and how often punctuation does.
    pub before_genitive: usize,
    pub before_break: usize,
}

/// A word's term, and the length of the sign that tells `C`, `C#` and `C++` apart.
pub(super) type Stem = (TermId, u8);

impl Occurrence {
    pub fn tokens<'a>(&self, tokens: &'a Rows<Token>) -> &'a [Token] {
        &tokens.row(self.span)[self.words.clone()]
    }

    pub fn stems(&self, corpus: &Corpus, tokens: &Rows<Token>) -> impl Iterator<Item = Stem> {
        let words = self.words(corpus).zip(self.tokens(tokens));
        words.map(|(word, token)| (word.term, token.sign_length))
    }

    pub fn words<'a>(
        &self,
        corpus: &'a Corpus,
    ) -> impl Iterator<Item = &'a Word> + Clone + use<'a> {
        let numbers = corpus.word_ids(self.span)[self.words.clone()].iter();
        numbers.map(|&number| &corpus.vocabulary.words[number])
    }
}

pub(super) struct Finder<'a> {
    pub corpus: &'a Corpus,
    pub tokens: &'a Rows<Token>,
    pub wanted: &'a [PartOfSpeech],
    pub max_words: usize,
}

impl Finder<'_> {
    /// The candidates of the whole text, without its asides.
    pub fn candidates(&self) -> Vec<Candidate> {
        let spans = self.corpus.reading_order().iter().copied();
        self.candidates_in(spans.filter(|&span| self.corpus.aside(span).is_none()))
    }

    /// The candidates of some spans, in the order of their first occurrence.
    pub fn candidates_in(&self, spans: impl Iterator<Item = SentenceId>) -> Vec<Candidate> {
        let (mut numbers, hasher) = (HashMap::default(), FixedState::default());
        let (mut candidates, mut offset) = (Vec::new(), 0);
        for span in spans {
            let tokens = self.tokens.row(span);
            let phrasing = Phrasing { finder: self, tokens, numbers: self.corpus.word_ids(span) };
            phrasing.for_each_phrase(&mut |words| {
                let shown = Occurrence { span, words: words.clone() };
                let mut stems = hasher.build_hasher();
                shown.stems(self.corpus, self.tokens).for_each(|stem| stem.hash(&mut stems));
                let is_running = !self.corpus.is_heading(span) && words.start > 0;
                let number = *numbers.entry(stems.finish()).or_insert(candidates.len());
                if number == candidates.len() {
                    let offset = offset + words.start;
                    candidates.push(Candidate {
                        shown: shown.clone(),
                        is_shown_in_running_text: is_running,
                        offset,
                        count: 0,
                        name_count: 0,
                        before_genitive: 0,
                        before_break: 0,
                    });
                }
                let candidate = &mut candidates[number];
                candidate.count += 1;
                candidate.name_count += usize::from(tokens[words.end - 1].is_name);
                if tokens.get(words.end).is_none_or(|next| next.link == Link::Break) {
                    candidate.before_break += 1;
                } else if phrasing.is_on(words.end, Lists::GENITIVE) {
                    candidate.before_genitive += 1;
                }
                if is_running && !candidate.is_shown_in_running_text {
                    (candidate.shown, candidate.is_shown_in_running_text) = (shown, true);
                }
            });
            offset += tokens.len();
        }
        candidates
    }
}

/// The search for phrases in one sentence or heading.
struct Phrasing<'a> {
    finder: &'a Finder<'a>,
    tokens: &'a [Token],
    numbers: &'a [WordId],
}

impl Phrasing<'_> {
    fn for_each_phrase(&self, found: &mut impl FnMut(Range<usize>)) {
        let mut start = 0;
        while start < self.tokens.len() {
            let mut end = start + 1;
            if self.can_join(start) {
                end += (end..self.tokens.len()).take_while(|&at| self.continues_run(at)).count();
                self.phrases_of_run(start..end, found);
            } else if self.is_kept(start) && !self.is_on(start, Lists::STOP) {
                found(start..end);
            }
            start = end;
        }
    }

    fn phrases_of_run(&self, run: Range<usize>, found: &mut impl FnMut(Range<usize>)) {
        let is_head = |&at: &usize| {
            self.is(at, Noun) && self.starts_word(at + 1) && !self.tokens[at].is_prefix
        };
        let Some(end) = run.clone().rfind(is_head).map(|head| head + 1) else { return };
        let starts = (run.start..end).rev().filter(|&at| self.starts_word(at));
        if self.finder.corpus.language == Language::ENGLISH {
            let opens = |&at: &usize| !self.is_filler(at) && !self.is_inside_name(at);
            let start = starts.take(self.finder.max_words).filter(opens).last();
            return start.into_iter().for_each(|start| found(start..end));
        }
        // Nothing tells a verb from a noun here, so short runs and single words all compete.
        for start in starts {
            let ends = (start + 1..=end).filter(|&at| self.starts_word(at));
            let ends =
                ends.take(self.finder.max_words).filter(|&end| !self.tokens[end - 1].is_prefix);
            ends.for_each(|end| found(start..end));
        }
    }

    fn continues_run(&self, at: usize) -> bool {
        // An adjective after a noun opens the next phrase, unless one is part of a compound.
        let opens_next = self.is(at, Adjective)
            && self.is(at - 1, Noun)
            && !self.is_inside_name(at)
            && (at - 1..=at + 1).all(|at| self.starts_word(at));
        self.can_join(at) && self.tokens[at].link != Link::Break && !opens_next
    }

    fn can_join(&self, at: usize) -> bool {
        let makes_phrases = self.finder.max_words > 1 && self.finder.wanted.contains(&Noun);
        makes_phrases && self.is_kept(at) && (self.is(at, Noun) || self.is(at, Adjective))
    }

    /// An adjective such as "new", which no key phrase starts with.
    fn is_filler(&self, at: usize) -> bool {
        self.is(at, Adjective)
            && self.is_on(at, Lists::VAGUE)
            && self.starts_word(at + 1)
            && !self.tokens[at].is_name
    }

    fn is_inside_name(&self, at: usize) -> bool {
        self.tokens[at].link == Link::Name
    }

    /// The parts of a hyphenated compound count as one word.
    fn starts_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| token.link != Link::Hyphen)
    }

    fn is_kept(&self, at: usize) -> bool {
        self.tokens[at].part.is_some_and(|part| self.finder.wanted.contains(&part))
    }

    fn is(&self, at: usize, part: PartOfSpeech) -> bool {
        self.tokens[at].part == Some(part)
    }

    fn is_on(&self, at: usize, list: Lists) -> bool {
        self.finder.corpus.vocabulary.words[self.numbers[at]].traits.lists.contains(list)
    }
}

/// The phrases listed so far, which keep near repeats out of the list.
#[derive(Default)]
pub(super) struct PhraseList {
    phrases: Vec<Vec<Stem>>,
    by_stem: HashMap<Stem, Vec<usize>>,
}

impl PhraseList {
    /// Lists a phrase unless its words are all in a listed one, or it only adds a word to one.
    pub fn add_if_new(&mut self, mut stems: Vec<Stem>) -> bool {
        stems.sort_unstable();
        stems.dedup();
        let is_near = |listed: &Vec<Stem>| {
            let shared = stems.iter().filter(|stem| listed.contains(stem)).count();
            shared == stems.len()
                || shared == listed.len() && shared >= 2 && stems.len() == shared + 1
        };
        let mut sharing = stems.iter().filter_map(|stem| self.by_stem.get(stem)).flatten();
        if sharing.any(|&listed| is_near(&self.phrases[listed])) {
            return false;
        }
        stems
            .iter()
            .for_each(|&stem| self.by_stem.entry(stem).or_default().push(self.phrases.len()));
        self.phrases.push(stems);
        true
    }
}
