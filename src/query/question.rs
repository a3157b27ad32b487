//! A query's terms, and the kind of answer that it wants.

use std::cmp::Reverse;

use super::cues::{Kinds, phrases};
use crate::language::Lists;
use crate::support::key::Key;
use crate::text::{Corpus, TermId, WordVector, for_each_word, is_name, normalize};

/// As many bytes as one SIMD instruction compares. A longer query keeps its rarest.
pub(super) const MOST_TERMS: usize = 16;
/// A query of more words describes what it wants, even if it is no question.
const MOST_TOPIC_WORDS: usize = 5;

/// A value for each term of a question.
pub(super) type PerTerm = [f32; MOST_TERMS];

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub stem: Key,
    /// Its number, if the text has it.
    pub id: Option<TermId>,
    pub vector: Option<WordVector>,
    pub is_number: bool,
    pub is_name: bool,
}

impl Term {
    /// Whether `word` has this term.
    pub fn spells(&self, word: &str, corpus: &Corpus) -> bool {
        normalize(word, corpus.language).stem == self.stem
    }
}

pub(super) struct Question {
    /// Distinct, and in the query's order.
    pub terms: Vec<Term>,
    /// The number of each word that the text has, stop words included.
    pub words: Vec<Option<TermId>>,
    pub wants: Kinds,
    /// Which term names what is asked for, as "river" does in "Which river floods?".
    pub focus: Option<usize>,
    /// Whether it is a few words that ask nothing.
    pub is_topic: bool,
    /// Whether it opens with a verb, and so wants a yes or a no.
    pub is_closed: bool,
    /// The spelling of each term that the text lacks.
    pub lacking: Vec<String>,
    pub text: String,
}

impl Question {
    pub fn new(corpus: &Corpus, query: &str) -> Self {
        let language = corpus.language;
        let mut spellings = Vec::new();
        for_each_word(query, 0..query.len(), |word| spellings.push(&query[word]));
        let stems = |list| -> Vec<Key> {
            phrases(language, list).map(|(word, _)| normalize(word, language).stem).collect()
        };
        let (frames, openers) = (stems("frames"), stems("opens"));

        let (mut terms, mut words) = (Vec::<Term>::new(), Vec::new());
        let (mut lacking, mut is_closed) = (Vec::new(), false);
        let mut asks = query.contains(['?', '？', '؟']);
        for (place, spelling) in spellings.iter().enumerate() {
            let word = normalize(spelling, language);
            let (stem, id) = (word.stem, corpus.vocabulary.term(word.stem));
            let is_frame = frames.contains(&stem);
            asks |= place == 0 && (is_frame || openers.contains(&stem));
            is_closed |= place == 0 && openers.contains(&stem);
            words.push(id);
            if !word.traits.is_stop() && !is_frame && terms.iter().all(|term| term.stem != stem) {
                lacking.extend(id.is_none().then(|| spelling.to_string()));
                terms.push(Term {
                    stem,
                    id,
                    vector: WordVector::of(stem, language),
                    is_number: word.traits.lists.contains(Lists::NUMBER),
                    is_name: is_name(spelling, place == 0),
                });
            }
        }
        keep_rarest(corpus, &mut terms);
        let is_topic = !asks && spellings.len() <= MOST_TOPIC_WORDS;
        let (selectors, all) = (stems("selects"), spellings.iter());
        let all = all.map(|spelling| normalize(spelling, language).stem);
        let mut selected = all.skip_while(|stem| !selectors.contains(stem));
        let focus = selected.find(|stem| !selectors.contains(stem) && !frames.contains(stem));
        let focus = terms.iter().position(|term| Some(term.stem) == focus);
        let wants = wanted_kinds(corpus, query, &spellings);
        Self { terms, words, focus, wants, is_topic, is_closed, lacking, text: query.into() }
    }
}

fn keep_rarest(corpus: &Corpus, terms: &mut Vec<Term>) {
    let frequencies = corpus.sentence_frequencies();
    let mut places: Vec<usize> = (0..terms.len()).collect();
    places.sort_by_key(|&place| Reverse(terms[place].id.map(|id| Reverse(frequencies[id]))));
    places.truncate(MOST_TERMS);
    places.sort_unstable();
    *terms = places.into_iter().map(|place| terms[place]).collect();
}

fn wanted_kinds(corpus: &Corpus, query: &str, spellings: &[&str]) -> Kinds {
    let spaced = format!(" {} ", spellings.join(" ").to_lowercase());
    // In a script without case, a phrase need not stand between spaces.
    let has = |phrase: &str| {
        if phrase.starts_with(char::is_lowercase) {
            spaced.contains(&format!(" {phrase} "))
        } else {
            query.contains(phrase)
        }
    };
    let found = phrases(corpus.language, "asks").filter(|(phrase, _)| has(phrase));
    found.map(|(_, kinds)| kinds).collect()
}
