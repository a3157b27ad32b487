//! What the model of asides knows of a sentence: its form and place, and then how its
//! neighbours fare.

use std::ops::Range;

use wide::u32x4;

use super::signs::is_verdict_line;
use crate::discourse::form::Form;
use crate::document::{Aside, BlockKind};
use crate::language::{Language, Lists};
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::support::scan::{self, is, within};
use crate::support::typography::ends_in_stop;
use crate::text::{Corpus, Places, SentenceId, Word};

/// How many features a sentence has by itself. A test holds the counts to the names.
pub const SENTENCE_FEATURES: usize = 39;
/// And how many from its neighbours.
pub const CONTEXT_FEATURES: usize = 14;
/// How many sentences on each side count as near, and as around.
const NEAR_SENTENCES: u32 = 3;
const AROUND_SENTENCES: u32 = 12;
/// At this many sentences from an end, nearness to it is a half.
const EDGE_SENTENCES: f32 = 15.0;
/// A document's length is capped at this.
const MOST_SENTENCES: f32 = 1000.0;
/// The number of sentences that hold a term is capped at this.
const COMMON_TERM_SENTENCES: u32 = 8;
/// A document with more sentences than this is a book.
const BOOK_SENTENCES: u32 = 1500;
/// Its front and back matter lie within this many sentences of its ends.
const OUTER_SENTENCES: u32 = 250;

pub(super) struct Evidence<'a> {
    pub corpus: &'a Corpus,
    /// The asides that are known without the model.
    pub known: &'a [Option<Aside>],
    pub places: Places,
    /// For each word: 1 if it is a term, how common that is, and 1 if it is a word of notices.
    of_words: Vec<u32x4>,
    mean_words: f32,
}

impl<'a> Evidence<'a> {
    pub fn new(corpus: &'a Corpus, known: &'a [Option<Aside>]) -> Self {
        let (mean_words, frequencies) = (corpus.mean_words(), corpus.sentence_frequencies());
        let of_word = |word: &Word| {
            let is_term = u32::from(!word.traits.is_stop());
            let commonness = frequencies[word.term].clamp(1, COMMON_TERM_SENTENCES) - 1;
            let is_notice = word.is_on(Lists::NOTICE | Lists::BOILERPLATE);
            u32x4::from_array([is_term, is_term * commonness, is_notice.into(), 0])
        };
        let of_words = corpus.vocabulary.words.iter().map(of_word).collect();
        Self { corpus, known, places: Places::new(corpus), of_words, mean_words }
    }

    /// Whether the model is asked about a sentence. A line that the user made a unit is not.
    pub fn needs_model(&self, sentence: SentenceId) -> bool {
        self.known[sentence].is_none()
            && self.corpus.block(sentence).kind != BlockKind::Line
            && !self.is_prose_deep_in_a_book(sentence)
            && !is_verdict_line(self.corpus, sentence)
    }

    /// Such a sentence is hardly ever an aside, and asking would take a third of a book's time.
    fn is_prose_deep_in_a_book(&self, sentence: SentenceId) -> bool {
        let (document, raw) = (&self.places.of(sentence).document, self.corpus.raw(sentence));
        let is_address_or_digit = |lanes| within(lanes, b'/', b'9') | is(lanes, b'@');
        document.end - document.start > BOOK_SENTENCES
            && (document.start + OUTER_SENTENCES..document.end - OUTER_SENTENCES)
                .contains(&sentence.0)
            && ends_in_stop(raw)
            && scan::find(raw.as_bytes(), 0..raw.len(), is_address_or_digit) == raw.len()
            && self.corpus.speaker(sentence).is_none()
    }

    #[inline(always)]
    pub fn describe(&self, sentence: SentenceId, add: &mut impl FeatureSink) {
        let (corpus, place) = (self.corpus, self.places.of(sentence));
        let form = Form::without_lists(corpus, sentence);
        let (words, counts, raw) = (form.words as f32, form.counts, corpus.raw(sentence));
        let per_word = |count: u32| (count as f32 / (words + 1.0)).min(1.0);
        let sums = corpus
            .word_ids(sentence)
            .iter()
            .fold(u32x4::ZERO, |sum, &word| sum + self.of_words[word]);
        let [terms, commonness, notices, _] = sums.to_array();
        let form_features = [
            ("length", rough_ln_1p(words)),
            ("shortness", 1.0 / (1.0 + words)),
            ("relative_length", rough_ln_1p(words / (self.mean_words + 1.0))),
            ("letters", form.letter_share()),
            ("digits", per_word(counts.digits)),
            ("has_digits", (counts.digits > 0).into()),
            ("commas", per_word(counts.commas)),
            ("colons", per_word(counts.colons)),
            ("brackets", per_word(counts.opening_brackets)),
            ("has_quotes", (counts.quotes > 0).into()),
            ("address_marks", per_word(counts.address_marks)),
            ("has_address_marks", (counts.address_marks > 1).into()),
            ("ends_in_address", (counts.address_marks > 0 && ends_in_address(raw)).into()),
            (
                "is_bracketed",
                (raw.starts_with(['(', '[']) && raw.trim_end_matches('.').ends_with([')', ']']))
                    .into(),
            ),
            ("ends_in_stop", form.ends_in_stop.into()),
            ("opens_in_lower_case", form.opens_in_lower_case.into()),
            ("opens_with_sign", (!raw.starts_with(char::is_alphanumeric)).into()),
            ("is_question", form.is_question.into()),
            ("is_lead_in", form.is_lead_in.into()),
            ("commonness", commonness as f32 / ((terms + 1) * COMMON_TERM_SENTENCES) as f32),
        ];
        add("form", &form_features);

        let (before, after) =
            (sentence.0 - place.document.start, place.document.end - 1 - sentence.0);
        let nearness = |distance: u32, half: f32| half / (half + distance as f32);
        let place_features = [
            ("is_first", nearness(before, 1.0)),
            ("is_last", nearness(after, 1.0)),
            ("is_early", nearness(before, EDGE_SENTENCES)),
            ("is_late", nearness(after, EDGE_SENTENCES)),
            ("share_before", before as f32 / (before + after + 1) as f32),
            ("document_length", rough_ln_1p(((before + after) as f32).min(MOST_SENTENCES))),
            ("is_alone", nearness(place.block.end - place.block.start - 1, 1.0)),
            ("opens_block", (sentence.0 == place.block.start).into()),
            ("is_item", (corpus.block(sentence).kind == BlockKind::Item).into()),
            ("has_heading", place.heading.is_some().into()),
            ("is_in_last_section", (place.section.end == place.document.end).into()),
            ("is_spoken", corpus.speaker(sentence).is_some().into()),
        ];
        add("place", &place_features);

        // Other languages have other habits of capitals, and may have no stop list.
        let english = f32::from(corpus.language == Language::ENGLISH);
        let english_features = [
            ("is_english", english),
            ("has_words", (!corpus.english_hashes().is_empty()).into()),
            ("capitals", english * per_word(counts.capitals)),
            ("terms", english * per_word(terms)),
            ("notice_words", per_word(notices)),
            ("has_notice_words", (notices > 1).into()),
            ("few_terms", english / (1 + terms) as f32),
        ];
        add("english", &english_features);
    }

    /// `sums` are the running totals of the first pass's probabilities that sentences are asides.
    pub fn describe_context(&self, sentence: SentenceId, sums: &[f64], add: &mut impl FeatureSink) {
        let (at, place) = (sentence.0, self.places.of(sentence));
        let document = &place.document;
        let mean = |range: Range<u32>| {
            let (start, end) = (range.start.max(document.start), range.end.min(document.end));
            ((sums[end as usize] - sums[start as usize]) / f64::from((end - start).max(1))) as f32
        };
        let is_known = |at: u32| document.contains(&at) && self.known[at as usize].is_some();
        let features = [
            ("sentence", mean(at..at + 1)),
            ("previous", mean(at.saturating_sub(1)..at)),
            ("next", mean(at + 1..at + 2)),
            ("near_before", mean(at.saturating_sub(NEAR_SENTENCES)..at)),
            ("near_after", mean(at + 1..at + 1 + NEAR_SENTENCES)),
            ("around_before", mean(at.saturating_sub(AROUND_SENTENCES)..at)),
            ("around_after", mean(at + 1..at + 1 + AROUND_SENTENCES)),
            ("block", mean(place.block.clone())),
            ("section", mean(place.section.clone())),
            ("document", mean(document.clone())),
            ("all_before", mean(document.start..at)),
            ("all_after", mean(at + 1..document.end)),
            ("follows_known", is_known(at.wrapping_sub(1)).into()),
            ("precedes_known", is_known(at + 1).into()),
        ];
        add("context", &features);
    }
}

fn ends_in_address(text: &str) -> bool {
    text.rsplit(char::is_whitespace)
        .next()
        .is_some_and(|last| last.contains("://") || last.contains('@'))
}
