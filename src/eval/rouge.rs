//! ROUGE (Lin, 2004), as Google's `rouge-score` computes it with stemming.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};
use serde::Serialize;

use super::lcs::Lcs;
use super::{Score, porter};
use crate::language::Language;
use crate::support::key::Key;
use crate::support::numbering::Numbering;
use crate::text::for_each_word;

/// A first guess at the distinct words of a summary, from its size.
const BYTES_PER_WORD: usize = 4;
const MOST_EXPECTED_WORDS: usize = 4096;
/// `rouge-score` leaves shorter words as they are.
const SHORTEST_STEMMED: usize = 4;

/// The ROUGE scores of one summary.
///
/// ```
/// use summarize::{Language, Rouge};
///
/// let reference = "cats chase mice\ndogs guard homes";
/// let rouge = Rouge::new("dogs guard homes\ncats chase mice", &[reference], Language::ENGLISH);
/// assert_eq!(rouge.named().map(|(_, score)| score.recall), [1.0, 0.8, 0.5, 1.0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rouge {
    /// Shared tokens.
    pub rouge1: Score,
    /// Shared pairs of tokens.
    pub rouge2: Score,
    /// The longest common subsequence of the whole texts.
    pub rouge_l: Score,
    /// The union of the longest common subsequences of their lines.
    pub rouge_lsum: Score,
}

impl Rouge {
    /// Scores `summary` against each reference, and averages the results.
    ///
    /// English has the tokens and stems of `rouge-score`. Other languages have Unicode words.
    pub fn new(summary: &str, references: &[impl AsRef<str>], language: Language) -> Self {
        let mut tokenizer = Tokenizer::new(language, summary.len());
        let summary = tokenizer.read(summary);
        let scores: Vec<[Score; 4]> = references
            .iter()
            .map(|reference| {
                compare(&summary, &tokenizer.read(reference.as_ref()), tokenizer.stems.len())
            })
            .collect();
        let [rouge1, rouge2, rouge_l, rouge_lsum] =
            [0, 1, 2, 3].map(|i| Score::mean(scores.iter().map(|four| four[i])));
        Self { rouge1, rouge2, rouge_l, rouge_lsum }
    }

    /// The four scores, with their names in JSON.
    pub fn named(&self) -> [(&'static str, Score); 4] {
        [
            ("rouge1", self.rouge1),
            ("rouge2", self.rouge2),
            ("rougeL", self.rouge_l),
            ("rougeLsum", self.rouge_lsum),
        ]
    }
}

/// A text's tokens, line by line.
struct Lines(Vec<Vec<u32>>);

struct Tokenizer {
    language: Language,
    spellings: HashMap<Key, u32>,
    stems: Numbering,
}

impl Tokenizer {
    fn new(language: Language, bytes: usize) -> Self {
        let expected = (bytes / BYTES_PER_WORD).min(MOST_EXPECTED_WORDS);
        Self {
            language,
            spellings: HashMap::with_capacity(expected),
            stems: Numbering::with_capacity(expected),
        }
    }

    fn read(&mut self, text: &str) -> Lines {
        let lines = text.split('\n').map(|line| {
            if self.language == Language::ENGLISH { self.english(line) } else { self.words(line) }
        });
        Lines(lines.filter(|tokens| !tokens.is_empty()).collect())
    }

    fn english(&mut self, line: &str) -> Vec<u32> {
        let (line, mut stem) = (line.to_lowercase(), String::new());
        let words =
            line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let number = |word: &str| {
            *self.spellings.entry(Key::new(word)).or_insert_with(|| {
                word.clone_into(&mut stem);
                if word.len() >= SHORTEST_STEMMED {
                    porter::stem(&mut stem);
                }
                self.stems.number(Key::new(&stem), || ())
            })
        };
        words.map(number).collect()
    }

    fn words(&mut self, line: &str) -> Vec<u32> {
        let mut tokens = Vec::new();
        for_each_word(line, 0..line.len(), |word| {
            tokens.push(self.stems.number(Key::new(&self.language.fold(&line[word])), || ()));
        });
        tokens
    }
}

fn compare(summary: &Lines, reference: &Lines, tokens: usize) -> [Score; 4] {
    let (ours, theirs) = (summary.0.concat(), reference.0.concat());
    let mut lcs = Lcs::new(tokens);
    let mut in_union = Vec::new();
    for line in &reference.0 {
        let mut marks = vec![false; line.len()];
        summary.0.iter().for_each(|summary_line| lcs.mark(line, summary_line, &mut marks));
        in_union.extend(line.iter().zip(marks).filter(|&(_, mark)| mark).map(|(token, _)| token));
    }
    let of_tokens = |hits: usize| Score::new(hits, ours.len(), theirs.len());
    let (our_pairs, their_pairs) = (ours.array_windows::<2>(), theirs.array_windows::<2>());
    [
        of_tokens(overlap(ours.iter(), theirs.iter())),
        Score::new(
            overlap(our_pairs.clone(), their_pairs.clone()),
            our_pairs.len(),
            their_pairs.len(),
        ),
        of_tokens(lcs.length(&theirs, &ours)),
        of_tokens(overlap(ours.iter(), in_union.into_iter())),
    ]
}

/// The size of the intersection of two multisets.
fn overlap<T: Hash + Eq>(
    left: impl ExactSizeIterator<Item = T>,
    right: impl Iterator<Item = T>,
) -> usize {
    let mut counts: HashMap<T, usize> = HashMap::with_capacity(left.len());
    left.for_each(|item| *counts.entry(item).or_default() += 1);
    right
        .filter_map(|item| {
            counts.get_mut(&item).filter(|count| **count > 0).map(|count| *count -= 1)
        })
        .count()
}
