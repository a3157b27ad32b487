//! Telling a text's language from a bounded sample.
//!
//! Counting function words settles most texts in microseconds. `whatlang` is asked about the rest.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::words::{for_each_word, is_name};
use crate::document::Document;
use crate::language::cues::{ALSO_ENGLISH, ONLY_ENGLISH};
use crate::language::{Language, Lists, WordLists};
use crate::support::word_map::WordMap;

/// The sample is taken from several places, as a book may open with another language's licence.
const SAMPLED_PLACES: usize = 4;
const PLACE_BYTES: usize = 180;
/// Languages in Latin script that have a stop list.
const VOTERS: [&str; 16] = [
    "en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "no", "fi", "hu", "ro", "tr", "ca", "id",
];

/// A text is plainly English if at least one word in this many is on [`ONLY_ENGLISH`],
const WORDS_PER_ONLY_ENGLISH: usize = 25;
/// and at least one in this many is on that list or on [`ALSO_ENGLISH`].
const WORDS_PER_ENGLISH: usize = 8;
/// Fewer words than this are no evidence of anything.
const FEWEST_WORDS: usize = 4;
/// Without accents, `whatlang` needs this many words to be believed.
const FEWEST_UNACCENTED_WORDS: usize = 20;
/// Longer stop words are too rare to be worth a place in the table of votes.
const LONGEST_VOTING_WORD: usize = 6;

impl Language {
    /// The language of the documents together. In Latin script, it is English when in doubt.
    pub fn detect(documents: &[Document]) -> Self {
        let sample = sample(documents);
        let foreign = |c: &char| *c > '\u{24F}' && !('\u{1E00}'..'\u{2C00}').contains(c);
        let foreign_bytes: usize = if sample.is_ascii() {
            0
        } else {
            sample.chars().filter(foreign).map(char::len_utf8).sum()
        };
        if foreign_bytes * 3 > sample.len() {
            let script: String = sample.chars().filter(|c| foreign(c) || *c == ' ').collect();
            if let Some((language, _)) = ask_whatlang(&script) {
                return language;
            }
        }
        let mut words = Vec::with_capacity(sample.len() / 4);
        for_each_word(&sample, 0..sample.len(), |word| words.push(word));
        words.retain(|word| sample[word.start..].starts_with(char::is_alphabetic));
        if words.len() < FEWEST_WORDS || is_plainly_english(&sample, &words) {
            return Self::ENGLISH;
        }
        latin_language(&sample, &words.into_iter().map(|word| &sample[word]).collect::<Vec<_>>())
    }
}

fn sample(documents: &[Document]) -> String {
    let total = Document::total_bytes(documents);
    if total <= SAMPLED_PLACES * PLACE_BYTES {
        return documents.iter().flat_map(|document| [&document.text.read, " "]).collect();
    }
    let mut sample = String::with_capacity(SAMPLED_PLACES * (PLACE_BYTES + 1));
    for place in 0..SAMPLED_PLACES {
        let mut offset = (total - PLACE_BYTES) / (2 * SAMPLED_PLACES) * (2 * place + 1);
        for text in documents.iter().map(|document| &document.text.read) {
            if offset < text.len() {
                sample += &text[text.floor_char_boundary(offset)
                    ..text.floor_char_boundary(offset + PLACE_BYTES)];
                sample.push(' ');
                break;
            }
            offset -= text.len();
        }
    }
    sample
}

fn is_plainly_english(sample: &str, words: &[Range<usize>]) -> bool {
    static IS_ONLY_ENGLISH: LazyLock<WordMap<bool>> = LazyLock::new(|| {
        let only = ONLY_ENGLISH.iter().map(|word| (word, true));
        only.chain(ALSO_ENGLISH.iter().map(|word| (word, false))).collect()
    });
    let (mut only_english, mut english) = (0, 0);
    words.iter().filter_map(|word| IS_ONLY_ENGLISH.get_at(sample, word.clone())).any(|is_only| {
        (only_english, english) = (only_english + usize::from(is_only), english + 1);
        only_english * WORDS_PER_ONLY_ENGLISH >= words.len()
            && english * WORDS_PER_ENGLISH >= words.len()
    })
}

fn latin_language(sample: &str, words: &[&str]) -> Language {
    // The "Los" of "Los Angeles" is no evidence, but a text in capitals has no other words.
    let may_vote = |word: &&str| !is_name(word, false) || !word.ends_with(char::is_lowercase);
    let plain: Vec<&str> = words.iter().copied().filter(may_vote).collect();
    let votes = votes(&plain);
    let mut order: Vec<usize> = (0..VOTERS.len()).collect();
    order.sort_by_key(|&voter| std::cmp::Reverse(votes[voter]));
    let (best, second, english) = (votes[order[0]], votes[order[1]], votes[0]);
    // The winner has a quarter of the words, and a quarter more votes than the runner-up.
    if best >= FEWEST_WORDS && best * 4 >= words.len() && best * 4 >= second * 5 + 4 {
        return VOTERS[order[0]].parse().unwrap_or(Language::ENGLISH);
    }
    let Some((language, is_reliable)) = ask_whatlang(sample) else { return Language::ENGLISH };
    // Names and jargon mislead `whatlang`, so its answer has to explain the function words.
    let is_confirmed = if !language.word_lists().stop_words.is_empty() {
        let stop_words =
            plain.iter().filter(|word| language.lists(word).contains(Lists::STOP)).count();
        stop_words > english
            && (is_reliable && (stop_words * 12 >= words.len() || !sample.is_ascii())
                || stop_words >= 3 && stop_words * 5 >= words.len())
    } else {
        is_reliable
            && (!sample.is_ascii() || words.len() >= FEWEST_UNACCENTED_WORDS)
            && english * 6 < words.len()
    };
    if is_confirmed { language } else { Language::ENGLISH }
}

/// How many of the words are on each voter's stop list.
fn votes(words: &[&str]) -> [usize; VOTERS.len()] {
    static LISTS: LazyLock<WordMap<u16>> = LazyLock::new(|| {
        let mut lists: HashMap<&str, u16> =
            HashMap::with_capacity_and_hasher(3000, Default::default());
        for (voter, code) in VOTERS.iter().enumerate() {
            for word in WordLists::of(code)
                .stop_words
                .lines()
                .filter(|word| word.len() <= LONGEST_VOTING_WORD)
            {
                *lists.entry(word).or_default() |= 1 << voter;
            }
        }
        lists.into_iter().collect()
    });
    let mut votes = [0; VOTERS.len()];
    for voters in words.iter().filter_map(|word| LISTS.get(word)) {
        votes
            .iter_mut()
            .enumerate()
            .for_each(|(voter, count)| *count += usize::from(voters >> voter & 1));
    }
    votes
}

fn ask_whatlang(sample: &str) -> Option<(Language, bool)> {
    let info = whatlang::detect(sample)?;
    let language =
        Language::all().find(|language| language.profile().detected_as == info.lang())?;
    Some((language, info.is_reliable()))
}
