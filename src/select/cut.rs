//! Cutting a sentence that is longer than the whole budget.

use unicode_segmentation::UnicodeSegmentation;

use crate::support::typography::{fold_spaces, is_unspaced};
use crate::text::for_each_word;

/// The start of `sentence` as it is printed once cut.
pub(crate) fn shortened(start: &str) -> String {
    format!("{}…", fold_spaces(start))
}

/// How many bytes of `sentence` fit, between words if any word does.
pub(crate) fn fitting_bytes(sentence: &str, fits: impl Fn(&str) -> bool) -> usize {
    let fits = |&end: &usize| fits(&shortened(&sentence[..end]));
    let longest = |ends: Vec<usize>| {
        // Doubling first keeps the search from measuring much more than will fit.
        let reach = std::iter::successors(Some(1), |reach| Some(2 * reach))
            .find(|&reach| !ends.get(reach).is_some_and(fits));
        let near = &ends[..ends.len().min(reach.unwrap_or(0))];
        let fitting = &near[..near.partition_point(fits)];
        // Counts of tokens do not quite rise with length, so the answer is checked.
        fitting.iter().copied().rfind(fits)
    };
    let grapheme_ends = || {
        let ends = sentence.grapheme_indices(true).map(|(at, _)| at).skip(1);
        ends.take_while(|&end| !sentence[..end].ends_with(char::is_whitespace)).collect()
    };
    longest(word_ends(sentence)).or_else(|| longest(grapheme_ends())).unwrap_or(0)
}

fn word_ends(sentence: &str) -> Vec<usize> {
    let mut ends = Vec::new();
    for run in sentence.split_whitespace() {
        let start = run.as_ptr().addr() - sentence.as_ptr().addr();
        if run.contains(is_unspaced) {
            for_each_word(sentence, start..start + run.len(), |word| ends.push(word.end));
        } else {
            ends.push(start + run.len());
        }
    }
    ends
}
