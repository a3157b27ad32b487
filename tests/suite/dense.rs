//! The methods against a literal reading of their definitions, on the full cosine matrix.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use summarize::{Document, Language, Method, Status, Summarizer, Tuning};

use crate::harness::{invented_text, random_sentences, seeded};

pub type Counts = BTreeMap<usize, f64>;

pub fn counts(sentences: &[Vec<usize>]) -> Vec<Counts> {
    let count = |words: &Vec<usize>| {
        let mut counts = Counts::new();
        words.iter().for_each(|&word| *counts.entry(word).or_default() += 1.0);
        counts
    };
    sentences.iter().map(count).collect()
}

fn cosines(counts: &[Counts]) -> Vec<Vec<f64>> {
    let mut frequencies = Counts::new();
    counts
        .iter()
        .flat_map(Counts::keys)
        .for_each(|&term| *frequencies.entry(term).or_default() += 1.0);
    let unit = |row: &Counts| {
        let weigh = |(term, count): (&usize, &f64)| {
            (*term, count * (counts.len() as f64 / frequencies[term]).ln())
        };
        let weights: Vec<_> = row.iter().map(weigh).collect();
        let length = weights.iter().map(|(_, w)| w * w).sum::<f64>().sqrt().max(1e-300);
        weights.into_iter().map(|(term, w)| (term, w / length)).collect::<Vec<_>>()
    };
    let rows: Vec<_> = counts.iter().map(unit).collect();
    let against_all = |(i, row): (usize, &Vec<(usize, f64)>)| {
        let mut dense = vec![0.0; frequencies.keys().max().unwrap() + 1];
        row.iter().for_each(|&(term, w)| dense[term] = w);
        let mut cosines: Vec<f64> =
            rows.iter().map(|other| other.iter().map(|&(term, w)| w * dense[term]).sum()).collect();
        cosines[i] = 0.0;
        cosines
    };
    rows.iter().enumerate().map(against_all).collect()
}

fn fixed_point(count: usize, damping: f64, transfer: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut scores = vec![0.0; count];
    loop {
        let score = |i| {
            (1.0 - damping) / count as f64
                + damping * (0..count).map(|j| transfer(i, j) * scores[j]).sum::<f64>()
        };
        let next: Vec<f64> = (0..count).map(score).collect();
        if next.iter().zip(&scores).all(|(new, old)| (new - old).abs() < 1e-8 * new) {
            return next;
        }
        scores = next;
    }
}

fn improved_pagerank(sentences: &[Vec<usize>], tuning: Tuning) -> Vec<(Status, f64)> {
    let (counts, n) = (counts(sentences), sentences.len());
    let cosines = cosines(&counts);
    let mut kept: Vec<usize> = Vec::new();
    for i in 0..n {
        if !kept
            .iter()
            .any(|&j| cosines[i][j] >= tuning.max_similarity - 1e-12 || counts[i] == counts[j])
        {
            kept.push(i);
        }
    }
    let mut result = vec![(Status::Duplicate, 0.0); n];
    for &i in &kept {
        let sum: f64 = kept.iter().map(|&j| cosines[i][j]).sum();
        result[i] = (Status::Isolated, (1.0 - tuning.damping) / (n * n) as f64 * sum);
    }
    let is_linked =
        |&i: &usize| kept.iter().any(|&j| cosines[i][j] > tuning.min_similarity + 1e-12);
    let ranked: Vec<usize> = kept.iter().copied().filter(is_linked).collect();
    let scores = fixed_point(ranked.len(), tuning.damping, |i, j| {
        cosines[ranked[i]][ranked[j]] / (ranked.len() - 1) as f64
    });
    ranked.iter().zip(scores).for_each(|(&i, score)| result[i] = (Status::Ranked, score));
    result
}

fn pagerank(weights: &[Vec<f64>]) -> Vec<f64> {
    let totals: Vec<f64> = weights.iter().map(|row| row.iter().sum()).collect();
    let transfer = |i: usize, j: usize| {
        if totals[j] > 0.0 { weights[j][i] / totals[j] } else { 1.0 / weights.len() as f64 }
    };
    fixed_point(weights.len(), 0.85, transfer)
}

fn overlaps(counts: &[Counts]) -> Vec<Vec<f64>> {
    let log_length = |i: usize| counts[i].values().sum::<f64>().ln();
    let weight = |i: usize, j: usize| {
        let (shared, divisor) = (
            counts[i].keys().filter(|term| counts[j].contains_key(term)).count(),
            log_length(i) + log_length(j),
        );
        if i == j || divisor == 0.0 { 0.0 } else { shared as f64 / divisor }
    };
    (0..counts.len()).map(|i| (0..counts.len()).map(|j| weight(i, j)).collect()).collect()
}

fn assert_agrees(
    sentences: &[Vec<usize>],
    method: Method,
    tuning: Tuning,
    expected: &[(Status, f64)],
) {
    let document = Document::from_text(invented_text(sentences));
    let summarizer = Summarizer::new()
        .with_asides(true)
        .method(method)
        .language(Language::ENGLISH)
        .tuning(tuning)
        .unwrap();
    let found: Vec<_> = summarizer.summarize(&document).all_sentences().collect();
    assert_eq!(found.len(), expected.len());
    for (found, &(status, score)) in found.iter().zip(expected) {
        assert!(
            found.status == status && (found.score - score).abs() <= 2e-4 * score,
            "{method} {found:?} {status:?} {score}"
        );
    }
}

fn assert_default_agrees(
    sentences: &[Vec<usize>],
    min_similarity: f64,
    max_similarity: f64,
    damping: f64,
) {
    // With their words in one order, no two sentences differ in who does what to whom.
    let mut sentences = sentences.to_vec();
    sentences.iter_mut().for_each(|words| words.sort_unstable());
    let sentences = &sentences;
    let tuning = Tuning { min_similarity, max_similarity, damping };
    assert_agrees(
        sentences,
        Method::ImprovedPagerank,
        tuning,
        &improved_pagerank(sentences, tuning),
    );
}

pub fn documents() -> impl Strategy<Value = Vec<Vec<usize>>> {
    prop_oneof![Just(4_usize), Just(20), Just(200)]
        .prop_flat_map(|words| vec(vec(0..words, 1..9), 1..40))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_default_method_is_exact(
        sentences in documents(),
        min in prop_oneof![Just(0.0), Just(0.15), 0.0..0.5],
        max in prop_oneof![Just(0.9), Just(1.0), 0.5..1.0],
        damping in prop_oneof![Just(0.85), Just(0.99), 0.01..0.99],
    ) {
        assert_default_agrees(&sentences, min, max, damping);
    }

    #[test]
    fn the_baselines_are_exact(sentences in documents()) {
        let (counts, n) = (counts(&sentences), sentences.len());
        let cosines = cosines(&counts);
        let in_text = |word: &usize| sentences.iter().flatten().filter(|&other| other == word).count() as f64;
        let baselines = [
            (Method::ModifiedPagerank, fixed_point(n, 0.85, |i, j| cosines[i][j] / (n.max(2) - 1) as f64)),
            (Method::Lexrank, pagerank(&cosines)),
            (Method::Textrank, pagerank(&overlaps(&counts))),
            (Method::Frequency, sentences.iter().map(|words| words.iter().map(in_text).sum()).collect()),
        ];
        for (method, scores) in baselines {
            let expected: Vec<_> = scores.into_iter().map(|score| (Status::Ranked, score)).collect();
            assert_agrees(&sentences, method, Tuning::DEFAULT, &expected);
        }
    }
}

#[test]
fn crowded_groups_and_many_undecided_sentences_are_exact() {
    assert_default_agrees(&random_sentences(1100, 8, 24), 0.75, 0.9, 0.85);
    assert_default_agrees(&random_sentences(700, 12, 40), 0.15, 0.73, 0.85);
    assert_default_agrees(&random_sentences(1100, 10, 900), 0.3, 0.4, 0.5);
}
