//! Edmundson (1969), *New Methods in Automatic Extracting*: the sum of four kinds of evidence,
//! each scaled so that its strongest case in the text counts 1.

use super::luhn::least_significant_count;
use crate::discourse::lists_of;
use crate::language::Lists;
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::{Place, Places, SentenceId};

pub(super) struct Edmundson;

impl Ranker for Edmundson {
    fn score(&self, context: &Context) -> Scores {
        let (corpus, counts) = (context.corpus, context.term_counts());
        let (least, in_headings) =
            (least_significant_count(&counts), corpus.term_counts(corpus.headings()));
        let places = Places::new(corpus);
        let is_telling = |&heading: &SentenceId| {
            lists_of(corpus, heading).intersects(Lists::OPENING | Lists::ENDING)
        };
        let telling_headings: Vec<SentenceId> = corpus.headings().filter(is_telling).collect();
        let evidence: Vec<[f64; 4]> = context.map(|sentence| {
            let on = |list| corpus.words(sentence).filter(move |word| word.is_on(list));
            let cue = on(Lists::BONUS).count() as f64 - on(Lists::STIGMA).count() as f64;
            let term_counts = corpus.terms(sentence).map(|term| counts[term]);
            let key = term_counts.filter(|&count| count >= least).map(f64::from).sum();
            let title = corpus.terms(sentence).filter(|&term| in_headings[term] > 0).count();
            [cue, key, title as f64, location(sentence, places.of(sentence), &telling_headings)]
        });

        let strongest: [f64; 4] = std::array::from_fn(|kind| {
            evidence.iter().map(|four| four[kind].abs()).fold(1.0, f64::max)
        });
        let sum =
            |four: &[f64; 4]| four.iter().zip(strongest).map(|(value, most)| value / most).sum();
        evidence.iter().map(sum).collect::<Vec<f64>>().into()
    }
}

/// A point each for opening or closing a paragraph, for being in a document's first or last
/// paragraph, and for standing under a heading such as "Introduction" or "Conclusions".
fn location(sentence: SentenceId, place: &Place, telling_headings: &[SentenceId]) -> f64 {
    let Place { block, document, heading, .. } = place;
    let is_edge = sentence.0 == block.start || sentence.0 + 1 == block.end;
    let is_outer = block.start == document.start || block.end == document.end;
    let is_telling = |heading| telling_headings.binary_search(&heading).is_ok();
    f64::from(is_edge) + f64::from(is_outer) + f64::from(heading.is_some_and(is_telling))
}
