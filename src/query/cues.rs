//! The words by which a question asks for a kind of answer, and a sentence shows one.

use crate::language::Language;
use bitflags::bitflags;

const FILE: &str = include_str!("../../data/questions.txt");

bitflags! {
    /// Kinds of answer.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Kinds: u16 {
        const AMOUNT = 1;
        const DATE = 1 << 1;
        const DURATION = 1 << 2;
        const NAME = 1 << 3;
        const PLACE = 1 << 4;
        const REASON = 1 << 5;
        const MANNER = 1 << 6;
        const SEQUEL = 1 << 7;
        const FEELING = 1 << 8;
        const OUTCOME = 1 << 9;
    }
}

/// The phrases on a language's lists called `list`, each with the kind that its line names.
pub(super) fn phrases(
    language: Language,
    list: &'static str,
) -> impl Iterator<Item = (&'static str, Kinds)> {
    let lines = FILE.lines().filter_map(move |line| {
        let rest = line.strip_prefix(language.code())?.strip_prefix(' ')?.strip_prefix(list)?;
        rest.split_once(": ")
    });
    lines.flat_map(|(kind, phrases)| {
        let kinds = Kinds::from_name(&kind.trim().to_ascii_uppercase()).unwrap_or_default();
        phrases.split(", ").map(move |phrase| (phrase, kinds))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_of_the_file_is_on_a_known_list() {
        let mut read = 0;
        for language in Language::all() {
            read += ["frames", "opens", "selects"]
                .map(|list| phrases(language, list).count())
                .iter()
                .sum::<usize>();
            let with_kinds = phrases(language, "asks").chain(phrases(language, "shows"));
            read += with_kinds.filter(|(_, kinds)| !kinds.is_empty()).count();
        }
        assert_eq!(read, FILE.lines().map(|line| line.split(", ").count()).sum::<usize>());
    }
}
