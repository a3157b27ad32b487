//! Running heads and feet: lines that recur at the edges of the pages of a PDF or a plain text.

use foldhash::{HashMap, HashSet};

/// What the copies of a running head have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// Its letters alone, since its page number and its spacing change from page to page.
    pub text: String,
    /// Its rounded height on the page, or 0 in a format that has none.
    pub height: i32,
}

impl Key {
    pub fn new(line: &str, height: i32) -> Self {
        Self { text: line.replace(|c: char| !c.is_alphabetic(), ""), height }
    }
}

/// The keys that are on at least `fewest_pages`, given the keys at the edges of each page.
pub(super) fn find(pages: impl Iterator<Item = HashSet<Key>>, fewest_pages: usize) -> HashSet<Key> {
    let mut counts: HashMap<Key, usize> = HashMap::default();
    pages.flatten().for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_iter().filter(|&(_, count)| count >= fewest_pages).map(|(key, _)| key).collect()
}
