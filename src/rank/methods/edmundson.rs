//! Edmundson (1969), *New Methods in Automatic Extracting*: the sum of four kinds of evidence,
//! each scaled so that its strongest case in the text counts 1.

use super::luhn::least_significant_count;
use crate::language::Lists;
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::{Corpus, SentenceId};

pub(super) struct Edmundson;

impl Ranker for Edmundson {
    fn score(&self, context: &Context) -> Scores {
        let (corpus, counts) = (context.corpus, context.term_counts());
        let (least, in_headings) =
            (least_significant_count(&counts), corpus.term_counts(corpus.headings()));
        let locations = locations(corpus);
        let evidence: Vec<[f64; 4]> = context.map(|sentence| {
            let on = |list| corpus.words(sentence).filter(move |w| w.traits.lists.contains(list));
            let cue = on(Lists::BONUS).count() as f64 - on(Lists::STIGMA).count() as f64;
            let own_counts = corpus.terms(sentence).map(|term| counts[term]);
            let key = own_counts.filter(|&count| count >= least).map(f64::from).sum();
            let title = corpus.terms(sentence).filter(|&term| in_headings[term] > 0).count();
            [cue, key, title as f64, locations[sentence]]
        });

        let strongest: [f64; 4] = std::array::from_fn(|kind| {
            evidence.iter().map(|four| four[kind].abs()).fold(1.0, f64::max)
        });
        let sum = |four: &[f64; 4]| four.iter().zip(strongest).map(|(own, most)| own / most).sum();
        evidence.iter().map(sum).collect::<Vec<f64>>().into()
    }
}

/// A point each for opening or closing a paragraph, for being in a document's first or last
/// paragraph, and for standing under a heading such as "Introduction" or "Conclusions".
fn locations(corpus: &Corpus) -> Vec<f64> {
    let is_telling = |heading: SentenceId| {
        let mut words = corpus.words(heading);
        words.any(|word| word.traits.lists.intersects(Lists::OPENING | Lists::ENDING))
    };
    let mut points = Vec::with_capacity(corpus.sentence_count);
    for sentences in corpus.sentences_by_document() {
        let end = sentences.end;
        let paragraphs = corpus.spans[sentences].chunk_by(|a, b| a.block == b.block);
        for (number, paragraph) in paragraphs.enumerate() {
            let is_outer = number == 0 || points.len() + paragraph.len() == end;
            let heading = corpus.section(SentenceId::new(points.len()));
            let shared = f64::from(is_outer) + f64::from(heading.is_some_and(is_telling));
            let is_edge = |at: usize| at == 0 || at + 1 == paragraph.len();
            points.extend((0..paragraph.len()).map(|at| shared + f64::from(is_edge(at))));
        }
    }
    points
}
