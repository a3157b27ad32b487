//! Short tables of words that are asked about every line of a text.

use foldhash::HashMap;

use super::key::Key;

/// Words with a value each, found whatever the case of their ASCII letters.
pub(crate) struct WordMap<T = ()>(HashMap<Key, T>);

impl<T: Copy> WordMap<T> {
    #[inline]
    pub fn get(&self, word: &str) -> Option<T> {
        self.0.get(&Key::caseless(word)).copied()
    }

    #[inline]
    pub fn contains(&self, word: &str) -> bool {
        self.get(word).is_some()
    }
}

impl<'a, T> FromIterator<(&'a str, T)> for WordMap<T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(words: I) -> Self {
        Self(words.into_iter().map(|(word, value)| (Key::caseless(word), value)).collect())
    }
}

impl<'a> FromIterator<&'a str> for WordMap {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Self {
        words.into_iter().map(|word| (word, ())).collect()
    }
}
