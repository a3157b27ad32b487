//! SumBasic (Nenkova and Vanderwende, 2005, *The Impact of Frequency on Summarization*): of the
//! sentences with the likeliest term, take the one whose terms are likeliest on average, square
//! their probabilities, and repeat.

use super::greedy::{self, MOST_STEPS};
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::TermId;

pub(super) struct Sumbasic;

impl Ranker for Sumbasic {
    fn score(&self, context: &Context) -> Scores {
        let bags = context.bags_of_terms();
        let postings = context.postings(&bags);
        let mut probabilities = context.term_probabilities();
        let mean = |candidate: usize, probabilities: &[f64]| {
            let (mut sum, mut length) = (0.0, 0);
            for &(term, count) in bags[candidate] {
                (sum, length) = (sum + f64::from(count) * probabilities[term], length + count);
            }
            sum / f64::from(length.max(1))
        };

        let terms = TermId::range(0..probabilities.len());
        let mut holders_left: Vec<usize> = terms.clone().map(|t| postings.get(t).len()).collect();
        let mut is_picked = vec![false; context.candidates.len()];
        let pick = || {
            let available = terms.clone().filter(|&term| holders_left[term] > 0);
            let likeliest = greedy::best(available.map(|term| (term, probabilities[term])))?;
            let holders = postings.get(likeliest).iter().filter(|&&(holder, _)| !is_picked[holder]);
            let best =
                greedy::best(holders.map(|&(holder, _)| (holder, mean(holder, &probabilities))))?;
            is_picked[best] = true;
            for &(term, _) in bags[best] {
                probabilities[term] *= probabilities[term];
                holders_left[term] -= 1;
            }
            Some(best)
        };
        let picked = std::iter::from_fn(pick).take(MOST_STEPS).collect();
        greedy::scores(picked, is_picked.len(), |candidate| mean(candidate, &probabilities)).into()
    }
}
