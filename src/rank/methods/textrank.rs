//! TextRank (Mihalcea and Tarau, 2004): PageRank with the weight
//! `distinct shared terms / (ln Lᵢ + ln Lⱼ)`, where `L` counts a sentence's terms.
//!
//! Sentences of one length that hold one term form a cell. Scores pass between a term's cells,
//! never between pairs of sentences.

use crate::rank::ranker::{Context, Ranker, Scores};
use crate::support::id::id;
use crate::support::parallel;
use crate::support::rows::{Buckets, TASK_ROWS};
use crate::text::TermId;

/// With more shared terms than this, the work is split.
const MANY_TERMS: usize = 2048;
const TASK_TERMS: usize = 256;

id! {
    /// A candidate, by its position.
    Node
}

id! {
    /// The sentences of one length that hold one term.
    Cell
}

id! {
    /// A length, numbered among the distinct lengths.
    Class
}

pub(super) struct Textrank;

impl Ranker for Textrank {
    fn score(&self, context: &Context) -> Scores {
        let cells = Cells::new(context);
        context.pagerank(|shares| cells.weigh(shares)).into()
    }
}

struct Cells {
    of_sentence: Buckets<Cell>,
    /// The cells of the `t`-th shared term are `term_bounds[t]..term_bounds[t + 1]`.
    term_bounds: Vec<usize>,
    classes: Vec<Class>,
    sentence_classes: Vec<Class>,
    /// `1 / (ln Lᵢ + ln Lⱼ)` for each pair of classes.
    factors: Vec<Vec<f64>>,
}

impl Cells {
    fn new(context: &Context) -> Self {
        let (corpus, count) = (context.corpus, context.candidates.len());
        let frequencies = corpus.sentence_frequencies();
        let is_shared = |&term: &TermId| frequencies[term] > 1;
        let bags = context.bags_of_terms();
        let lengths = context.map(|sentence| corpus.terms(sentence).count().max(1));
        let mut by_length: Vec<Node> = Node::range(0..count).collect();
        by_length.sort_unstable_by_key(|&node| lengths[node]);
        let (mut sentence_classes, mut logs) = (vec![Class(0); count], Vec::new());
        for equals in by_length.chunk_by(|&a, &b| lengths[a] == lengths[b]) {
            equals.iter().for_each(|&node| sentence_classes[node] = Class::new(logs.len()));
            logs.push((lengths[equals[0]] as f64).ln());
        }
        let factor = |sum: f64| if sum > 0.0 { sum.recip() } else { 0.0 };
        let factors = logs.iter().map(|a| logs.iter().map(|b| factor(a + b)).collect()).collect();

        let holdings = by_length.iter().flat_map(|&node| {
            let terms = bags[node].iter().map(|&(term, _)| term);
            terms.filter(is_shared).map(move |term| (term, node))
        });
        let postings = Buckets::new(frequencies.len(), holdings);
        let (mut term_bounds, mut classes, mut memberships) = (vec![0], Vec::new(), Vec::new());
        let class_of = |&node: &Node| sentence_classes[node];
        for term in TermId::range(0..frequencies.len()).filter(is_shared) {
            for cell in postings.get(term).chunk_by(|a, b| class_of(a) == class_of(b)) {
                memberships.extend(cell.iter().map(|&node| (node, Cell::new(classes.len()))));
                classes.push(class_of(&cell[0]));
            }
            term_bounds.push(classes.len());
        }
        let of_sentence = Buckets::new(count, memberships.iter().copied());
        Self { of_sentence, term_bounds, classes, sentence_classes, factors }
    }

    fn weigh(&self, shares: &[f64]) -> Vec<f64> {
        let mut sent = vec![0.0; self.classes.len()];
        for (sentence, share) in shares.iter().enumerate() {
            self.of_sentence.get(sentence).iter().for_each(|&cell| sent[cell] += share);
        }
        let terms = self.term_bounds.len() - 1;
        let tasks =
            parallel::ranges(terms, if terms > MANY_TERMS { TASK_TERMS } else { MANY_TERMS });
        let received = parallel::map(tasks, |terms| {
            let mut received =
                Vec::with_capacity(self.term_bounds[terms.end] - self.term_bounds[terms.start]);
            for term in terms {
                let cells = self.term_bounds[term]..self.term_bounds[term + 1];
                self.exchange(&self.classes[cells.clone()], &sent[cells], &mut received);
            }
            received
        })
        .concat();
        parallel::tabulate(shares.len(), TASK_ROWS, |sentence| {
            let class = self.sentence_classes[sentence];
            let from_itself = shares[sentence] * self.factors[class][class];
            self.of_sentence
                .get(sentence)
                .iter()
                .fold(0.0, |sum, &cell| sum + (received[cell] - from_itself))
        })
    }

    /// Appends what each cell of one term receives from all of them.
    fn exchange(&self, classes: &[Class], sent: &[f64], received: &mut Vec<f64>) {
        // Four sums at a time do not wait for one another.
        for receivers in classes.chunks(4) {
            let factors: [&[f64]; 4] =
                std::array::from_fn(|i| &self.factors[receivers[i % receivers.len()]][..]);
            let mut sums = [0.0; 4];
            for (&sender, amount) in classes.iter().zip(sent) {
                (0..4).for_each(|i| sums[i] += factors[i][sender] * amount);
            }
            received.extend_from_slice(&sums[..receivers.len()]);
        }
    }
}
