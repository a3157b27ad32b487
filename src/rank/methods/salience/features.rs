//! A sentence's features, each found in time linear in the text.

use super::place::{Place, places};
use super::repetition::Repetition;
use crate::discourse::{Form, Role, lists_of};
use crate::document::BlockKind;
use crate::language::{Language, Lists};
use crate::rank::matrix::{Matrix, Totals};
use crate::rank::ranker::Context;
use crate::support::features::{FeatureSink, rough_ln_1p, write_values};
use crate::support::id::Id;
use crate::support::parallel;
use crate::support::rows::PAGE_ROWS;
use crate::support::typography::is_quote;
use crate::text::{Corpus, SentenceId};

/// How many features a sentence has. A test holds this to their names.
pub const FEATURES: usize = 120;
/// The group of features that only English has words for. Elsewhere they are 0.
pub const ENGLISH_GROUP: &str = "english";
/// The group of features that every language with known words has.
pub const TIES_GROUP: &str = "ties";
/// Only so many terms of a heading are looked for in a sentence.
const MOST_HEADING_TERMS: usize = 8;

/// What the network is told of a sentence, besides its words.
pub type Features = [f32; FEATURES];

/// What is worked out once for a whole text.
pub(super) struct Evidence<'a> {
    corpus: &'a Corpus,
    matrix: &'a Matrix,
    forms: &'a [Form],
    roles: &'a [Role],
    pub places: Vec<Place>,
    pub terms: Repetition,
    pub pairs: Repetition,
    /// Each sentence's summed cosine with the earlier ones.
    earlier: Vec<f32>,
    /// And with all others.
    centralities: Vec<f32>,
    mean_centrality: f32,
    has_words: bool,
    /// How often each term is in a title, and in any heading.
    in_titles: Vec<u32>,
    in_headings: Vec<u32>,
}

impl<'a> Evidence<'a> {
    pub fn new(context: &'a Context) -> Self {
        let (corpus, matrix) = (context.corpus, context.matrix());
        let places = places(corpus);
        let (pairs, (terms, (earlier, column_totals))) = parallel::join(
            corpus.sentence_count > PAGE_ROWS,
            || Repetition::of_pairs(corpus, &places),
            || (Repetition::of_terms(corpus, &places), running_cosines(corpus, matrix)),
        );
        let titles = corpus.headings().filter(|&heading| corpus.spans[heading].block == 0);
        Self {
            corpus,
            matrix,
            forms: context.discourse.forms(),
            roles: context.discourse.roles(),
            mean_centrality: 2.0 * earlier.iter().sum::<f32>() / earlier.len().max(1) as f32,
            has_words: !corpus.english_hashes().is_empty(),
            places,
            terms,
            pairs,
            earlier,
            centralities: corpus
                .map_sentences(|sentence| matrix.received(sentence, 1.0, &column_totals) as f32),
            in_titles: corpus.term_counts(titles),
            in_headings: corpus.term_counts(corpus.headings()),
        }
    }

    pub fn features(&self, sentence: SentenceId) -> Features {
        let mut features = [0.0; FEATURES];
        self.describe(sentence, &mut write_values(&mut features));
        features
    }

    #[inline(always)]
    pub fn describe(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let (place, documents) = (&self.places[sentence], self.corpus.documents.len());
        place.describe(add);
        self.describe_form(sentence, add);
        add("terms", &self.terms.features(sentence, place, documents));
        add("pairs", &self.pairs.features(sentence, place, documents));
        self.describe_cosines(sentence, add);
        self.describe_structure(sentence, add);
        self.describe_role(sentence, add);
        self.describe_neighbours(sentence, add);
        self.describe_ties(sentence, add);
        if self.corpus.language == Language::ENGLISH {
            self.describe_cues(sentence, add);
        }
    }

    fn relative_centrality(&self, sentence: SentenceId) -> f32 {
        rough_ln_1p(self.centralities[sentence].max(0.0) / self.mean_centrality.max(f32::EPSILON))
    }

    fn describe_form(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let (form, raw) = (&self.forms[sentence], self.corpus.raw(sentence));
        let per_word = |count: u32| count as f32 / (form.words as f32 + 1.0);
        let up_to_two = |count: u32| count.min(2) as f32;
        let features = [
            ("length", rough_ln_1p(form.words as f32)),
            ("terms", per_word(self.corpus.terms(sentence).count() as u32)),
            ("letters", form.letter_share()),
            ("capitals", per_word(form.counts.capitals).min(1.0)),
            ("digits", per_word(form.counts.digits).min(1.0)),
            ("commas", per_word(form.counts.commas).min(1.0)),
            ("colons", up_to_two(form.counts.colons)),
            ("brackets", up_to_two(form.counts.opening_brackets)),
            ("quotes", up_to_two(form.counts.quotes)),
            ("ends_in_stop", form.ends_in_stop.into()),
            ("opens_in_lower_case", form.opens_in_lower_case.into()),
            ("is_unbalanced", form.is_unbalanced().into()),
            ("opens_with_quote", raw.starts_with(is_quote).into()),
            ("asks_or_exclaims", raw.ends_with(['?', '!']).into()),
            ("is_lead_in", form.is_lead_in.into()),
            ("shortness", per_word(1)),
            ("address_marks", up_to_two(form.counts.address_marks)),
            ("amounts", up_to_two(memchr::memchr2_iter(b'$', b'%', raw.as_bytes()).count() as u32)),
        ];
        add("form", &features);
    }

    fn describe_cosines(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let count = self.corpus.sentence_count;
        let (all, earlier) = (self.centralities[sentence], self.earlier[sentence]);
        let with = |other: SentenceId| {
            if other.index() < count && other != sentence {
                self.matrix.cosine(sentence, other)
            } else {
                0.0
            }
        };
        let mean =
            |sum: f32, others: usize| rough_ln_1p(100.0 * sum.max(0.0) / (others + 1) as f32);
        let features = [
            ("all", mean(all, count)),
            ("beside_mean", self.relative_centrality(sentence)),
            ("earlier", mean(earlier, sentence.index())),
            ("later", mean(all - earlier, count - sentence.index())),
            ("previous", sentence.previous().map_or(0.0, with) as f32),
            ("next", with(sentence.next()) as f32),
            (
                "first",
                with(SentenceId(sentence.0 - self.places[sentence].in_document.index)) as f32,
            ),
        ];
        add("cosine", &features);
    }

    fn describe_structure(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let share = |counts: &[u32]| {
            let shared = self.corpus.terms(sentence).filter(|&term| counts[term] > 0);
            shared.count() as f32 / (self.forms[sentence].words + 1) as f32
        };
        let features = [
            ("title_terms", share(&self.in_titles)),
            ("heading_terms", share(&self.in_headings)),
            ("is_item", (self.corpus.block(sentence).kind == BlockKind::Item).into()),
            ("is_merged", (self.corpus.documents.len() > 1).into()),
        ];
        add("structure", &features);
    }

    fn describe_role(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let (role, place) = (self.roles[sentence], &self.places[sentence]);
        let opens = role == Role::Whole && place.in_document.index == 0 && !place.is_in_book();
        let repeated = place.heading.map_or(0.0, |heading| self.share_repeated(heading, sentence));
        let features = [
            ("is_follower", (role == Role::Follower).into()),
            ("is_incomplete", (role == Role::Incomplete).into()),
            ("opens", opens.into()),
            ("repeats_heading", repeated),
            ("defines_title", if opens { repeated } else { 0.0 }),
            ("has_heading", place.heading.is_some().into()),
        ];
        add("role", &features);
    }

    /// The share of a heading's terms that a sentence has.
    fn share_repeated(&self, heading: SentenceId, sentence: SentenceId) -> f32 {
        let words = self.corpus.words(heading).take(2 * MOST_HEADING_TERMS);
        let (mut all, mut repeated) = (0_u8, 0_u8);
        for word in words.filter(|word| !word.traits.is_stop()).take(MOST_HEADING_TERMS) {
            all += 1;
            repeated += u8::from(self.corpus.words(sentence).any(|used| used.term == word.term));
        }
        f32::from(repeated) / f32::from(all.max(1))
    }

    fn describe_neighbours(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let next = Some(sentence.next()).filter(|&next| self.corpus.is_body(next));
        let speaker = self.corpus.speaker(sentence);
        for (group, neighbour) in [("previous", sentence.previous()), ("next", next)] {
            let of = |value: &dyn Fn(SentenceId) -> f32| neighbour.map_or(0.0, value);
            let distance = |neighbour| {
                self.corpus.position(neighbour).abs_diff(self.corpus.position(sentence))
            };
            let features = [
                ("length", of(&|neighbour| rough_ln_1p(self.forms[neighbour].words as f32))),
                ("centrality", of(&|neighbour| self.relative_centrality(neighbour))),
                (
                    "same_speaker",
                    of(&|neighbour| {
                        (speaker.is_some() && self.corpus.speaker(neighbour) == speaker).into()
                    }),
                ),
                ("is_whole", of(&|neighbour| (self.roles[neighbour] == Role::Whole).into())),
                ("is_question", of(&|neighbour| self.forms[neighbour].is_question.into())),
                ("is_lead_in", of(&|neighbour| self.forms[neighbour].is_lead_in.into())),
                // Headings and asides lie between.
                ("gap", of(&|neighbour| rough_ln_1p((distance(neighbour) - 1) as f32))),
            ];
            add(group, &features);
        }
    }

    /// The cues that ten languages have lists for.
    fn describe_ties(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let Form { lists, opener, .. } = self.forms[sentence];
        let next = self.forms.get(sentence.index() + 1).map_or(Lists::empty(), |next| next.opener);
        let features = [
            ("has_words", self.has_words),
            ("verdict", lists.contains(Lists::VERDICT)),
            ("matter", lists.contains(Lists::MATTER)),
            ("negation", lists.contains(Lists::NEGATION)),
            ("contrast", lists.contains(Lists::CONTRAST)),
            ("opens_with_contrast", opener.contains(Lists::CONTRAST)),
            ("opens_with_demonstrative", opener.contains(Lists::DEMONSTRATIVE)),
            ("before_contrast", next.contains(Lists::CONTRAST)),
        ];
        add(TIES_GROUP, &features.map(|(name, holds)| (name, f32::from(holds))));
    }

    fn describe_cues(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let Form { lists, opener, .. } = self.forms[sentence];
        let heading = self.places[sentence].heading;
        let heading = heading.map_or(Lists::empty(), |span| lists_of(self.corpus, span));
        let has = |lists: Lists, cue: Lists| f32::from(lists.intersects(cue));
        let features = [
            ("author", has(lists, Lists::AUTHOR)),
            ("work", has(lists, Lists::WORK)),
            ("claim", has(lists, Lists::CLAIM)),
            ("finding", has(lists, Lists::FINDING)),
            ("pointer", has(lists, Lists::POINTER)),
            ("duty", has(lists, Lists::DUTY)),
            ("boilerplate", has(lists, Lists::BOILERPLATE)),
            ("notice", has(lists, Lists::NOTICE)),
            ("filler", has(lists, Lists::FILLER)),
            ("decision", has(lists, Lists::DECISION)),
            ("speech", has(lists, Lists::SPEECH)),
            ("subject", has(lists, Lists::SUBJECT)),
            ("opens_with_pronoun", has(opener, Lists::PRONOUN)),
            ("opens_with_connective", has(opener, Lists::CONNECTIVE)),
            ("under_opening", has(heading, Lists::OPENING)),
            ("under_ending", has(heading, Lists::ENDING)),
            ("under_aside", has(heading, Lists::ASIDE)),
            ("is_english", 1.0),
        ];
        add(ENGLISH_GROUP, &features);
    }
}

/// Each sentence's summed cosine with the earlier ones, and the sum of all rows.
fn running_cosines(corpus: &Corpus, matrix: &Matrix) -> (Vec<f32>, Totals) {
    let mut totals = matrix.column_totals(&[], &[]);
    let with_earlier = |sentence: SentenceId| {
        let sum = matrix.received(sentence, 0.0, &totals);
        matrix.add(sentence, &mut totals);
        sum as f32
    };
    (corpus.sentences().map(with_earlier).collect(), totals)
}
