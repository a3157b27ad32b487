//! What the words of a label show about whether it names a speaker.

use std::sync::LazyLock;

use crate::language::{Language, Lists, cues};
use crate::support::word_map::WordMap;

const MOST_NAME_WORDS: usize = 5;

/// Its words, without the role or the party that may follow in brackets.
fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    name.split(['(', '[']).next().unwrap_or(name).split_whitespace()
}

/// Whether it has the form of a name, and not of a phrase such as "Next steps".
pub(super) fn has_form_of_name(name: &str) -> bool {
    let count = words(name).count();
    let is_part = |word: &str| {
        word.chars().all(|c| c.is_alphanumeric() || ".'’-_@#,".contains(c))
            && (count == 1
                || !word.starts_with(char::is_lowercase)
                || cues::NAME_PARTICLES.has(word))
    };
    (1..=MOST_NAME_WORDS).contains(&count)
        && name.starts_with(|c: char| c.is_alphabetic() || c == '@')
        && words(name).all(is_part)
        // More than one number make a date.
        && words(name).filter(|word| word.starts_with(char::is_numeric)).nth(1).is_none()
}

/// Whether `word` may open the name of a speaker in a hearing.
pub(super) fn opens_name(word: &str) -> bool {
    static KNOWN: LazyLock<WordMap> = LazyLock::new(|| {
        cues::SPEAKER_TITLES.iter().chain(cues::OTHER_NAME_OPENERS.iter()).collect()
    });
    KNOWN.contains(word)
}

/// Whether it has a given name or a title, or is a handle.
pub(in crate::input) fn is_person(name: &str) -> bool {
    static GIVEN: LazyLock<WordMap> = LazyLock::new(|| cues::GIVEN_NAMES.iter().collect());
    let given = name.split_once(", ").map_or(name, |(_, given)| given);
    let title = name.split_once([' ', '_']).map(|(title, _)| title);
    name.starts_with('@')
        || title.is_some_and(|title| cues::SPEAKER_TITLES.has_in_any_case(title))
        || [name, given]
            .into_iter()
            .filter_map(|name| words(name).next())
            .any(|word| GIVEN.contains(word))
}

pub(super) fn is_role(name: &str) -> bool {
    let mut letters = words(name).filter(|word| word.contains(char::is_alphabetic));
    letters.next_back().is_some_and(|word| cues::SPEAKER_ROLES.has_in_any_case(word))
}

/// Whether it has several words of letters, as a person's whole name does.
pub(in crate::input) fn is_full(name: &str) -> bool {
    words(name)
        .filter(|word| word.chars().filter(|c| c.is_alphabetic()).nth(1).is_some())
        .nth(1)
        .is_some()
}

/// Whether it is known to say what its line is, as "Error" and "Don't" do.
pub(in crate::input) fn is_caption(name: &str) -> bool {
    static KNOWN: LazyLock<WordMap> = LazyLock::new(|| {
        cues::NOT_SPEAKERS.iter().map(|word| word.trim_end_matches('s')).collect()
    });
    let is_known = |word: &str| KNOWN.contains(word.trim_end_matches(['s', 'S']));
    let is_stop_word = |word: &str| {
        let are_initials = word.len() <= 2 && !word.contains(char::is_lowercase);
        let word = word.to_lowercase().replace('’', "'");
        word.ends_with("n't")
            || !are_initials && Language::ENGLISH.word_lists().get(&word).contains(Lists::STOP)
    };
    !is_person(name)
        && !is_role(name)
        && (words(name).next().into_iter().chain(words(name).next_back()).any(is_known)
            || words(name).all(is_stop_word))
}
