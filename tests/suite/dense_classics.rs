//! The methods of Luhn, Edmundson and their successors against plain readings of their papers.

use nalgebra::DMatrix;
use proptest::prelude::*;
use summarize::{Document, Language, Method, Summarizer};

use crate::dense::{Counts, counts, documents};
use crate::harness::{invented_text, random_sentences, seeded};

fn scores_of(text: &str, method: Method) -> Vec<f64> {
    let document = Document::from_text(text);
    let summary = Summarizer::new()
        .with_asides(true)
        .method(method)
        .language(Language::ENGLISH)
        .summarize(&document);
    summary
        .all_sentences()
        .filter(|sentence| sentence.rank.is_some())
        .map(|sentence| sentence.score)
        .collect()
}

fn assert_scores(sentences: &[Vec<usize>], method: Method, expected: &[f64]) {
    let found = scores_of(&invented_text(sentences), method);
    let is_close = |(found, expected): (&f64, &f64)| (found - expected).abs() < 2e-3;
    assert!(found.iter().zip(expected).all(is_close), "{method}: {found:?} {expected:?}");
}

fn order(sentences: &[Vec<usize>], method: Method) -> Vec<usize> {
    let scores = scores_of(&invented_text(sentences), method);
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}

fn totals(sentences: &[Vec<usize>]) -> Counts {
    counts(&[sentences.concat()]).remove(0)
}

fn probabilities(sentences: &[Vec<usize>]) -> Counts {
    let length = sentences.concat().len() as f64;
    totals(sentences).into_iter().map(|(term, count)| (term, count / length)).collect()
}

fn significant(sentences: &[Vec<usize>]) -> Counts {
    let mut totals = totals(sentences);
    let mean = totals.values().sum::<f64>() / totals.len() as f64;
    totals.retain(|_, count| *count >= mean.max(2.0));
    totals
}

fn lsa(sentences: &[Vec<usize>]) -> Vec<f64> {
    let (rows, terms) = (counts(sentences), totals(sentences).into_keys().collect::<Vec<_>>());
    let cell = |row: usize, column: usize| rows[row].get(&terms[column]).copied().unwrap_or(0.0);
    let matrix = DMatrix::from_fn(rows.len(), terms.len(), cell);
    let eigen = (&matrix * matrix.transpose()).symmetric_eigen();
    let mut squares: Vec<f64> = eigen.eigenvalues.iter().copied().collect();
    squares.sort_by(|a, b| b.total_cmp(a));
    let weakest = squares.get(2).unwrap_or(&0.0).max(squares[0] / 4.0) * (1.0 - 1e-6);
    let length = |row: usize| {
        let topics = eigen.eigenvalues.iter().enumerate().filter(|&(_, &square)| square > weakest);
        topics.map(|(k, square)| square * eigen.eigenvectors[(row, k)].powi(2)).sum::<f64>().sqrt()
    };
    (0..rows.len()).map(length).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn lsa_agrees_with_a_full_decomposition(sentences in documents()) {
        assert_scores(&sentences, Method::Lsa, &lsa(&sentences));
    }

    #[test]
    fn sumbasic_takes_a_best_sentence_with_a_likeliest_term(sentences in documents()) {
        let (mut p, order) = (probabilities(&sentences), order(&sentences, Method::Sumbasic));
        for (step, &taken) in order.iter().enumerate() {
            let left = || order[step..].iter().map(|&at| &sentences[at]);
            let mean = |words: &Vec<usize>| words.iter().map(|word| p[word]).sum::<f64>() / words.len() as f64;
            let highest = left().flatten().map(|word| p[word]).fold(0.0, f64::max);
            let is_best_for = |term: &usize| {
                let mut holders = left().filter(|words| words.contains(term));
                p[term] == highest && holders.all(|words| mean(words) <= mean(&sentences[taken]) * (1.0 + 1e-9) + 1e-300)
            };
            prop_assert!(sentences[taken].iter().any(is_best_for));
            p.iter_mut().filter(|(term, _)| sentences[taken].contains(term)).for_each(|(_, p)| *p *= *p);
        }
    }

    #[test]
    fn kl_takes_the_sentence_that_leaves_the_least_divergence(sentences in documents()) {
        let (p, order) = (probabilities(&sentences), order(&sentences, Method::Kl));
        let mut summary = Vec::new();
        for (step, &taken) in order.iter().enumerate() {
            let divergence = |candidate: usize| {
                let words = [&summary[..], &sentences[candidate]].concat();
                let (total, said) = (words.len() as f64 + 0.1 * p.len() as f64, totals(&[words]));
                p.iter().map(|(term, p)| p * (p * total / (said.get(term).unwrap_or(&0.0) + 0.1)).ln()).sum::<f64>()
            };
            let least = divergence(taken);
            prop_assert!(order[step..].iter().all(|&other| least <= divergence(other) + 1e-9));
            summary.extend(&sentences[taken]);
        }
    }

    #[test]
    fn luhn_scores_the_best_cluster(sentences in documents()) {
        let significant = significant(&sentences);
        let score = |words: &Vec<usize>| {
            let places: Vec<usize> = (0..words.len()).filter(|&at| significant.contains_key(&words[at])).collect();
            let clusters = places.chunk_by(|a, b| b - a <= 5);
            clusters.map(|cluster| cluster.len().pow(2) as f64 / (cluster[cluster.len() - 1] - cluster[0] + 1) as f64).fold(0.0, f64::max)
        };
        assert_scores(&sentences, Method::Luhn, &sentences.iter().map(score).collect::<Vec<_>>());
    }

    #[test]
    fn edmundson_adds_key_words_and_location(sentences in documents()) {
        let significant = significant(&sentences);
        let keys: Vec<f64> = sentences.iter().map(|words| words.iter().filter_map(|word| significant.get(word)).sum()).collect();
        let most = keys.iter().copied().fold(1.0, f64::max);
        // Each sentence is a paragraph, so the first and the last have two points and the rest one.
        let location = |at: usize| if at == 0 || at + 1 == keys.len() { 1.0 } else { 0.5 };
        let expected: Vec<f64> = keys.iter().enumerate().map(|(at, key)| key / most + location(at)).collect();
        assert_scores(&sentences, Method::Edmundson, &expected);
    }
}

#[test]
fn lsa_settles_on_a_longer_text() {
    let sentences = random_sentences(150, 9, 120);
    assert_scores(&sentences, Method::Lsa, &lsa(&sentences));
}

#[test]
fn luhn_ends_a_cluster_after_four_other_words() {
    let text = "Otters and owls are on the far otters. Owls are not in the big old otters.";
    assert_eq!(scores_of(text, Method::Luhn), [9.0 / 8.0, 1.0]);
}

#[test]
fn edmundson_counts_cue_and_title_words_and_may_be_negative() {
    let text = "Otters\n\nFog came.\n\nBells ring. Perhaps granite cracks. Otters swim. Rain is important. Owls hunt.\n\nSnow fell.";
    assert_eq!(scores_of(text, Method::Edmundson), [1.0, 0.5, -1.0, 1.0, 1.0, 0.5, 1.0]);
}

#[test]
fn the_stepwise_methods_rank_every_sentence_of_a_long_text() {
    let sentences = random_sentences(700, 6, 400);
    for method in [Method::Kl, Method::Sumbasic] {
        let mut scores = scores_of(&invented_text(&sentences), method);
        scores.sort_by(f64::total_cmp);
        assert!(scores.len() == 700 && scores.is_sorted_by(|a, b| a < b), "{method}");
    }
}
