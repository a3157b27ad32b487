//! Tables of words that are asked about many words of a text.

use std::ops::Range;

use foldhash::HashMap;

use super::key::Key;

/// Words with a value each, found whatever the case of their ASCII letters.
pub(crate) struct WordMap<T = ()>(HashMap<Key, T>);

impl<T: Copy> WordMap<T> {
    #[inline]
    pub fn get(&self, word: &str) -> Option<T> {
        self.get_at(word, 0..word.len())
    }

    /// As [`Self::get`], but quicker where the text goes on after the word.
    #[inline]
    pub fn get_at(&self, text: &str, word: Range<usize>) -> Option<T> {
        self.0.get(&Key::at(text, word, true)).copied()
    }

    #[inline]
    pub fn contains(&self, word: &str) -> bool {
        self.get(word).is_some()
    }
}

impl<'a, T> FromIterator<(&'a str, T)> for WordMap<T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(words: I) -> Self {
        let entry = |(word, value): (&str, T)| (Key::at(word, 0..word.len(), true), value);
        Self(words.into_iter().map(entry).collect())
    }
}

impl<'a> FromIterator<&'a str> for WordMap {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Self {
        words.into_iter().map(|word| (word, ())).collect()
    }
}
