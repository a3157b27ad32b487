//! The words that a language treats specially, as the build script compiled them.

use super::lists::Lists;
use crate::support::packed_table::PackedTable;

/// Each set of lists that some word is on.
static SETS: &[u64] = &include!(concat!(env!("OUT_DIR"), "/list_sets.rs"));
static LANGUAGES: &[WordLists] = &include!(concat!(env!("OUT_DIR"), "/word_lists.rs"));

#[derive(Clone, Copy)]
pub(crate) struct WordLists {
    code: &'static str,
    /// NLTK's list, a word a line. A pointer to each word would be relocated at every start.
    pub stop_words: &'static str,
    /// For each folded word, its place in [`SETS`].
    table: PackedTable<'static>,
}

impl WordLists {
    /// Those of a language that has none are empty.
    pub const fn of(code: &'static str) -> Self {
        let mut rest = LANGUAGES;
        while let [own, after @ ..] = rest {
            if own.code.eq_ignore_ascii_case(code) {
                return *own;
            }
            rest = after;
        }
        Self { code, stop_words: "", table: PackedTable::EMPTY }
    }

    /// The lists of a word whose case is already folded.
    #[inline]
    pub fn get(&self, word: &str) -> Lists {
        let bits = self.table.get(word.as_bytes()).map_or(0, |set| SETS[set as usize]);
        Lists::from_bits_retain(bits)
    }
}
