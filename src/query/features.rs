//! What the model is told of a sentence that may answer a question.

use super::cues::{Kinds, phrases};
use super::likeness::Likeness;
use super::search::Search;
use super::vectors::{DIMENSIONS, Meaning};
use crate::support::features::{FeatureSink, rough_ln_1p, write_values};
use crate::support::network::dot;
use crate::text::{Lists, SentenceId, TermId, normalize};

/// How many inputs the model has.
pub const FEATURES: usize = 55;
/// The inputs for one sentence.
pub type Features = [f32; FEATURES];

/// How far a paragraph or a stretch of text is followed on each side.
const REACH: isize = 6;
/// The words in which terms count as standing together.
const WINDOW_WORDS: usize = 8;
/// More words than this are not looked at one by one.
const MOST_WORDS: usize = 200;
const YEARS: std::ops::RangeInclusive<u32> = 1000..=2100;

type Sum = [f32; DIMENSIONS];

pub(super) struct Describer<'a> {
    search: &'a Search<'a>,
    /// The text's terms that show a kind of answer.
    cues: Vec<(TermId, Kinds)>,
    /// The weighted sum of the question's vectors.
    gist: Sum,
    /// The highest cover by one of the candidates, and by one in its place.
    best_covers: (f32, f32),
    has_vectors: bool,
}

impl<'a> Describer<'a> {
    pub fn new(search: &'a Search, candidates: &[usize]) -> Self {
        let (language, vocabulary) = (search.analysis.language, &search.analysis.vocabulary);
        let cues = phrases(language, "shows").filter_map(|(word, kinds)| {
            Some((vocabulary.term(normalize(word, language).stem)?, kinds))
        });
        let mut gist = [0.0; DIMENSIONS];
        for (term, weight) in search.question.terms.iter().zip(search.weights) {
            term.meaning.inspect(|&meaning| add(&mut gist, meaning, weight));
        }
        let best = |cover: &dyn Fn(usize) -> f32| {
            candidates.iter().map(|&place| cover(place)).fold(f32::MIN_POSITIVE, f32::max)
        };
        let best_covers = (
            best(&|place| search.cover(search.units[place].own)),
            best(&|place| search.cover_in_place(place)),
        );
        let has_vectors = search.likenesses.meanings.iter().any(Option::is_some);
        Self { search, cues: cues.collect(), gist, best_covers, has_vectors }
    }

    pub fn features(&self, place: usize) -> Features {
        let mut features = [0.0; FEATURES];
        self.describe(place, write_values(&mut features));
        features
    }

    pub fn describe(&self, place: usize, mut sink: impl FeatureSink) {
        self.own_match(place, &mut sink);
        self.surroundings(place, &mut sink);
        self.kinds(self.search.units[place].span, &mut sink);
        self.form(place, &mut sink);
    }

    fn own_match(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, unit) = (self.search, self.search.units[place]);
        let words = search.analysis.word_ids(unit.span);
        let words = words.iter().take(MOST_WORDS).map(|&word| search.likenesses.of_words[word]);
        let words: Vec<Likeness> = words.collect();
        let together = words.windows(WINDOW_WORDS.min(words.len()).max(1)).map(|window| {
            search.cover(window.iter().fold(Likeness::default(), |best, &own| best.or(own)))
        });
        let weighed = unit.own.sharp().into_iter().zip(search.weights);
        let (pairs, term_pairs) = self.shared_pairs(unit.span);
        sink(
            "own",
            &[
                ("cover", search.cover(unit.own)),
                ("cover_of_best", search.cover(unit.own) / self.best_covers.0),
                ("exact", dot(&unit.own.exact(), &search.exact_weights)),
                ("loose", dot(&unit.own.plain(), &search.weights)),
                ("general", dot(&unit.own.sharp(), &search.general_weights)),
                ("exact_count", rough_ln_1p(unit.own.exact().iter().sum())),
                ("best_term", weighed.map(|(own, weight)| own * weight).fold(0.0, f32::max)),
                ("together", together.fold(0.0, f32::max)),
                ("pairs", pairs),
                ("term_pairs", term_pairs),
                ("cosine", self.cosine(place, [0])),
            ],
        );
    }

    fn surroundings(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, unit) = (self.search, self.search.units[place]);
        let at = |distance| search.around(place, [distance]);
        let gain = |other: Likeness| search.cover(unit.own.or(other)) - search.cover(unit.own);
        let paragraph = (-REACH..=REACH).filter(|&distance| self.shares_block(place, distance));
        let paragraph = search.around(place, paragraph);
        sink(
            "around",
            &[
                ("previous", search.cover(at(-1))),
                ("previous_gain", gain(at(-1))),
                ("second_previous", search.cover(at(-2))),
                ("earlier_gain", gain(search.around(place, -3..0))),
                ("next", search.cover(at(1))),
                ("next_gain", gain(at(1))),
                ("later_gain", gain(search.around(place, 1..=3))),
                ("paragraph", search.cover(paragraph)),
                ("exact_paragraph", dot(&paragraph.exact(), &search.exact_weights)),
                // The training texts have too few headings to give them weights of their own.
                ("stretch", search.cover(search.around(place, -REACH..=REACH).or(unit.headings))),
                ("cover_of_best", search.cover_in_place(place) / self.best_covers.1),
                ("previous_cosine", self.cosine(place, [-1])),
                ("cosine", self.cosine(place, -2..=2)),
            ],
        );
    }

    /// Whether it has a number and a unit of the kind that the question asks for.
    pub fn has_wanted_measure(&self, span: SentenceId) -> bool {
        let (shows, has_number) = self.shown(span);
        has_number
            && (self.search.question.wants & shows).intersects(Kinds::AMOUNT | Kinds::DURATION)
    }

    /// The kinds of answer that it shows, and whether it has a number that the question lacks.
    fn shown(&self, span: SentenceId) -> (Kinds, bool) {
        let (search, analysis) = (self.search, self.search.analysis);
        let (mut shows, mut has_number) = (Kinds::empty(), false);
        for word in analysis.words(span).take(MOST_WORDS) {
            if !search.question.words.contains(&Some(word.term)) {
                shows.extend(self.cues.iter().filter(|cue| cue.0 == word.term).map(|cue| cue.1));
                has_number |= word.traits.lists.contains(Lists::NUMBER);
            }
        }
        let raw = analysis.raw(span);
        let mut numbers = raw.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        shows.set(Kinds::DATE, shows.contains(Kinds::DATE) || numbers.any(|n| YEARS.contains(&n)));
        shows.set(
            Kinds::AMOUNT,
            shows.contains(Kinds::AMOUNT) || raw.contains(['%', '$', '€', '£']),
        );
        (shows, has_number)
    }

    fn kinds(&self, span: SentenceId, sink: &mut impl FeatureSink) {
        let (wants, (shows, has_number)) = (self.search.question.wants, self.shown(span));
        let names = rough_ln_1p(self.new_names(span) as f32);
        let wanted = |kinds: Kinds| f32::from(wants.intersects(kinds));
        let met = |kinds: Kinds| f32::from((wants & shows).intersects(kinds));
        let number = f32::from(has_number);
        sink(
            "kind",
            &[
                ("number", number),
                ("names", names),
                ("wants_number", wanted(Kinds::AMOUNT | Kinds::DURATION | Kinds::DATE)),
                ("wants_name", wanted(Kinds::NAME | Kinds::PLACE)),
                ("wants_reason", wanted(Kinds::REASON)),
                ("wants_manner", wanted(Kinds::MANNER)),
                ("wants_sequel", wanted(Kinds::SEQUEL)),
                ("wants_feeling", wanted(Kinds::FEELING)),
                ("amount_number", wanted(Kinds::AMOUNT | Kinds::DURATION) * number),
                ("date_number", wanted(Kinds::DATE) * number),
                ("name_names", wanted(Kinds::NAME) * names),
                ("place_names", wanted(Kinds::PLACE) * names),
                ("measure", f32::from(self.has_wanted_measure(span))),
                ("date", met(Kinds::DATE)),
                ("name_or_place", met(Kinds::NAME | Kinds::PLACE)),
                ("reason", met(Kinds::REASON)),
                ("manner", met(Kinds::MANNER)),
                ("feeling", met(Kinds::FEELING)),
            ],
        );
    }

    fn form(&self, place: usize, sink: &mut impl FeatureSink) {
        let (search, span) = (self.search, self.search.units[place].span);
        let analysis = search.analysis;
        let opens_with = |lists: Lists| {
            f32::from(analysis.words(span).take(2).any(|word| word.traits.lists.intersects(lists)))
        };
        let previous_ends_with = |marks: [char; 2]| {
            let previous = search.neighbour(place, -1);
            f32::from(previous.is_some_and(|unit| analysis.raw(unit.span).ends_with(marks)))
        };
        let is_new = |term: &TermId| !search.question.words.contains(&Some(*term));
        let new_terms = analysis.terms(span).take(MOST_WORDS).filter(is_new).count();
        let pronoun = opens_with(Lists::PRONOUN);
        sink(
            "form",
            &[
                ("words", rough_ln_1p(analysis.word_ids(span).len() as f32)),
                ("new_terms", rough_ln_1p(new_terms as f32)),
                ("opens_block", f32::from(!self.shares_block(place, -1))),
                ("closes_block", f32::from(!self.shares_block(place, 1))),
                ("pronoun", pronoun),
                ("pronoun_after_match", pronoun * search.cover(search.around(place, [-1]))),
                ("connective", opens_with(Lists::CONNECTIVE)),
                ("asks", f32::from(analysis.raw(span).contains(['?', '？']))),
                ("replies", previous_ends_with(['?', '？']).max(previous_ends_with([':', '：']))),
            ],
        );
        sink(
            "question",
            &[
                ("terms", rough_ln_1p(search.question.terms.len() as f32)),
                ("best_cover", self.best_covers.0),
                ("best_cover_in_place", self.best_covers.1),
                ("has_vectors", f32::from(self.has_vectors)),
            ],
        );
    }

    fn shares_block(&self, place: usize, distance: isize) -> bool {
        let block = |span: SentenceId| self.search.analysis.spans[span].block;
        let other = self.search.neighbour(place, distance);
        other.is_some_and(|other| block(other.span) == block(self.search.units[place].span))
    }

    /// The shares of the question's pairs of words, and of terms, that `span` has too.
    fn shared_pairs(&self, span: SentenceId) -> (f32, f32) {
        let (analysis, question) = (self.search.analysis, self.search.question);
        let share = |asked: &[Option<TermId>], own: Vec<Option<TermId>>| {
            let pairs = asked.windows(2).take(MOST_WORDS);
            let count = pairs.len().max(1);
            let shared = pairs.filter(|&pair| own.windows(2).any(|own| own == pair));
            shared.count() as f32 / count as f32
        };
        let asked_terms: Vec<_> = question.terms.iter().map(|term| term.id).collect();
        let words = analysis.words(span).take(MOST_WORDS).map(|word| Some(word.term));
        let terms = analysis.terms(span).take(MOST_WORDS).map(Some);
        (share(&question.words, words.collect()), share(&asked_terms, terms.collect()))
    }

    /// The cosine of the question with the units at some distances.
    fn cosine(&self, place: usize, distances: impl IntoIterator<Item = isize>) -> f32 {
        let (search, analysis) = (self.search, self.search.analysis);
        let (frequencies, count) = (analysis.sentence_frequencies(), analysis.sentence_count);
        let mut sum = [0.0; DIMENSIONS];
        let units = distances.into_iter().filter_map(|distance| search.neighbour(place, distance));
        for term in units.flat_map(|unit| analysis.terms(unit.span).take(MOST_WORDS)) {
            if let Some(meaning) = search.likenesses.meanings[term] {
                add(&mut sum, meaning, rough_ln_1p(count as f32 / frequencies[term].max(1) as f32));
            }
        }
        let lengths = (dot(&sum, &sum) * dot(&self.gist, &self.gist)).sqrt();
        dot(&sum, &self.gist) / lengths.max(f32::MIN_POSITIVE)
    }

    /// How many capitalized words a sentence has, after its first, that the question lacks.
    fn new_names(&self, span: SentenceId) -> usize {
        let Search { analysis, question, .. } = self.search;
        let language = analysis.language;
        let words = analysis.raw(span).split_whitespace().take(MOST_WORDS).skip(1);
        let capitalized = words.filter(|word| word.starts_with(char::is_uppercase));
        let is_new = |word: &&str| {
            let word = normalize(word.trim_end_matches(|c: char| !c.is_alphanumeric()), language);
            !word.traits.is_stop() && question.terms.iter().all(|term| term.stem != word.stem)
        };
        capitalized.filter(is_new).count()
    }
}

fn add(sum: &mut Sum, meaning: Meaning, weight: f32) {
    sum.iter_mut().zip(meaning.vector()).for_each(|(sum, &own)| *sum += weight * f32::from(own));
}
