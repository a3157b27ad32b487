//! Key phrases: TextRank over a word graph, then phrases scored from their words.

mod candidates;
mod graph;
mod labels;
mod prior;

use serde::Serialize;

pub(crate) use graph::word_scores;
pub(crate) use labels::phrases_of_parts;

use crate::discourse::analyse;
use crate::document::Document;
use crate::language::Language;
use crate::support::error::{Error, Result};
use crate::support::pagerank::DEFAULT_DAMPING;
use crate::support::parallel;
use crate::support::rounding::{descending, round_score};
use crate::support::rows::PAGE_ROWS;
use crate::support::typography::fold_spaces;
use crate::text::{Corpus, PartOfSpeech, Token};
use candidates::{Candidate, Finder, Occurrence, PhraseList};
use prior::prior;

/// How many kept words share a window, unless set otherwise.
pub const DEFAULT_WINDOW: usize = 4;
pub(crate) const DEFAULT_COUNT: usize = 10;
pub(crate) const DEFAULT_MAX_WORDS: usize = 4;
const WIDEST_WINDOW: usize = 100;
/// The soft hyphen and the word joiner, which a word may hold but does not show.
const LINE_BREAK_MARKS: [char; 2] = ['\u{AD}', '\u{2060}'];

/// A key phrase.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Keyword {
    /// The phrase as the text spells it.
    pub text: String,
    /// Its score; for single words, their PageRank.
    pub score: f64,
    /// How often it occurs as a phrase of its own, in any inflection.
    pub count: usize,
}

/// The key phrases of a text. Serialized, it is what `summarize keywords --format json` prints
/// after the fields that name the input.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Keywords {
    /// The language that the text was read in.
    pub language: Language,
    /// The phrases, the best first.
    #[serde(rename = "keywords")]
    pub phrases: Vec<Keyword>,
}

/// The settings of a search for key phrases.
///
/// ```
/// use summarize::{Document, KeywordExtractor};
///
/// let document = Document::from_text("Solar panels cut bills. We clean the solar panel.");
/// let found = KeywordExtractor::new().count(1).extract(&document);
/// assert_eq!((found.phrases[0].text.as_str(), found.phrases[0].count), ("solar panel", 2));
/// ```
#[derive(Debug, Clone)]
pub struct KeywordExtractor {
    count: usize,
    window: usize,
    parts: Vec<PartOfSpeech>,
    max_words: usize,
    language: Option<Language>,
}

impl Default for KeywordExtractor {
    fn default() -> Self {
        let parts = vec![PartOfSpeech::Noun, PartOfSpeech::Adjective];
        Self {
            count: DEFAULT_COUNT,
            window: DEFAULT_WINDOW,
            parts,
            max_words: DEFAULT_MAX_WORDS,
            language: None,
        }
    }
}

impl KeywordExtractor {
    /// Ten phrases of up to four nouns and adjectives.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most phrases to list.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Sets how many kept words share a window.
    ///
    /// # Errors
    /// Unless it is from 2 to 100.
    pub fn window(self, window: usize) -> Result<Self> {
        if !(2..=WIDEST_WINDOW).contains(&window) {
            return Err(Error::Setting(format!(
                "a window holds from 2 to {WIDEST_WINDOW} words, not {window}"
            )));
        }
        Ok(Self { window, ..self })
    }

    /// Sets the parts of speech to keep. Only English tells them apart; elsewhere all are kept.
    #[must_use]
    pub fn parts_of_speech(self, parts: &[PartOfSpeech]) -> Self {
        Self { parts: parts.into(), ..self }
    }

    /// Sets the most words in a phrase. With 1, words are listed by their PageRank alone.
    #[must_use]
    pub fn max_words(self, max_words: usize) -> Self {
        Self { max_words, ..self }
    }

    /// Sets the language; with `None` it is detected.
    #[must_use]
    pub fn language(self, language: impl Into<Option<Language>>) -> Self {
        Self { language: language.into(), ..self }
    }

    /// Finds the key phrases of one document.
    pub fn extract(&self, document: &Document) -> Keywords {
        self.extract_merged(std::slice::from_ref(document))
    }

    /// Finds the key phrases of several documents together.
    pub fn extract_merged(&self, documents: &[Document]) -> Keywords {
        parallel::in_pool_if_long(Document::total_bytes(documents), || {
            self.keywords(&analyse(documents.into(), self.language))
        })
    }

    /// The key phrases of a text that is already analysed, unless in another language than is set.
    pub(crate) fn keywords(&self, corpus: &Corpus) -> Keywords {
        if self.language.is_some_and(|language| language != corpus.language) {
            return self.extract_merged(&corpus.documents);
        }
        Keywords { language: corpus.language, phrases: self.phrases(corpus) }
    }

    fn phrases(&self, corpus: &Corpus) -> Vec<Keyword> {
        let tokens = corpus.tags();
        let untagged = [PartOfSpeech::Noun, PartOfSpeech::Adjective];
        let wanted = if corpus.language == Language::ENGLISH { &self.parts[..] } else { &untagged };
        let finder = Finder { corpus, tokens, wanted, max_words: self.max_words };
        let (word_scores, candidates) = parallel::join(
            corpus.spans.len() > PAGE_ROWS,
            || word_scores(corpus, tokens, wanted, self.window, DEFAULT_DAMPING),
            || finder.candidates(),
        );

        let score = |candidate: &Candidate| {
            let sum = candidate.shown.words(corpus).map(|word| word_scores[word.term]).sum();
            let tokens = candidate.shown.tokens(tokens);
            if self.max_words > 1 { f64::sqrt(sum) * prior(corpus, candidate, tokens) } else { sum }
        };
        let mut scored: Vec<_> =
            candidates.iter().map(|candidate| (round_score(score(candidate)), candidate)).collect();
        scored.sort_by_key(|&(score, _)| descending(score));

        let mut listed = PhraseList::default();
        let distinct = scored.into_iter().filter(|(score, candidate)| {
            *score > 0.0 && listed.add_if_new(candidate.shown.stems(corpus, tokens).collect())
        });
        let keyword = |(score, candidate): (f64, &Candidate)| Keyword {
            text: spelling(corpus, &candidate.shown, candidate.shown.tokens(tokens)),
            score,
            count: candidate.count,
        };
        distinct.take(self.count).map(keyword).collect()
    }
}

fn spelling(corpus: &Corpus, phrase: &Occurrence, tokens: &[Token]) -> String {
    let (sentence, words) = (corpus.raw(phrase.span), corpus.written_words(phrase.span));
    let (first, last) = (&words[phrase.words.start], &words[phrase.words.end - 1]);
    let last = last.start..last.start + last.spelling.len();
    // The last stop of "U.S." is no part of the word, but it is part of the spelling.
    let has_stop = sentence[last.clone()].rsplit_once('.').is_some_and(|(_, end)| end.len() == 1)
        && sentence[last.end..].starts_with('.');
    let sign_length = tokens.last().map_or(0, |token| usize::from(token.sign_length));
    let written =
        sentence[first.start..last.end + sign_length + usize::from(has_stop)].trim_matches('_');
    fold_spaces(corpus.language.without_clitics(written)).replace(LINE_BREAK_MARKS, "")
}
