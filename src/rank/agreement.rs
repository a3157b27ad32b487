//! Whether two sentences with much the same terms say the same thing.
//!
//! A cosine cannot see who does what to whom, or what a number is a number of.

use foldhash::HashMap;
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use crate::language::Lists;
use crate::text::{Corpus, SentenceId, TermId};

/// How many words after a number may be its unit, as in "40 mg per day".
const UNIT_REACH: usize = 3;
/// In a unit up to this many bytes, letter case has meaning: `mW` and `MW`.
const LONGEST_UNIT_SYMBOL: usize = 3;

#[derive(Clone, Copy)]
struct Word<'a> {
    term: TermId,
    is_stop: bool,
    /// It is a name, a number, or next to a number.
    is_particular: bool,
    /// Its spelling, if it may be the symbol of a unit.
    unit_symbol: Option<&'a str>,
}

pub(super) fn say_the_same(corpus: &Corpus, left: SentenceId, right: SentenceId) -> bool {
    let (left_text, right_text) = (corpus.raw(left), corpus.raw(right));
    if left_text == right_text {
        return true;
    }
    let (left, right) = (words(corpus, left), words(corpus, right));
    symbols(left_text).eq(symbols(right_text))
        && !(has_extra_particular(&left, &right) && has_extra_particular(&right, &left))
        && keep_their_order(&left, &right)
}

/// Currencies, percentages, degrees and mathematical signs.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    use GeneralCategory::{CurrencySymbol, MathSymbol};
    text.chars().filter(|&c| {
        matches!(c, '%' | '％' | '‰' | '°' | '℃' | '℉' | '′' | '″')
            || matches!(CodePointMapData::new().get(c), CurrencySymbol | MathSymbol)
    })
}

fn words(corpus: &Corpus, sentence: SentenceId) -> Vec<Word<'_>> {
    let (mut words, mut last_number) = (Vec::<Word>::new(), None);
    for word in corpus.written_words(sentence) {
        let spelling = word.spelling;
        let is_number = word.is_on(Lists::NUMBER);
        // Stop lists have single letters, which here are metres or seconds.
        let is_stop = word.traits.is_stop() && (spelling.len() > 1 || last_number.is_none());
        let distance = last_number.map(|number| words.len() - number);
        let is_unit = !is_stop && distance.is_some_and(|distance| distance <= UNIT_REACH);
        let letters = spelling.trim_start_matches(|c: char| !c.is_alphabetic());
        let is_symbol = (is_number || is_unit && distance == Some(1))
            && (1..=LONGEST_UNIT_SYMBOL).contains(&letters.len())
            && (is_unit || letters != spelling);
        last_number = is_number.then_some(words.len()).or(last_number);
        words.push(Word {
            term: word.term,
            is_stop,
            is_particular: is_number || is_unit || word.is_name(),
            unit_symbol: is_symbol.then_some(letters),
        });
    }
    words
}

/// Whether `words` has a name or a unit that `compared` lacks.
fn has_extra_particular(words: &[Word], compared: &[Word]) -> bool {
    let spellings: HashMap<_, _> =
        compared.iter().map(|word| (word.term, word.unit_symbol)).collect();
    words.iter().filter(|word| word.is_particular).any(|word| match spellings.get(&word.term) {
        None => true,
        Some(theirs) => theirs.zip(word.unit_symbol).is_some_and(|(a, b)| a != b),
    })
}

fn keep_their_order(left: &[Word], right: &[Word]) -> bool {
    let mut places: HashMap<TermId, Vec<usize>> = HashMap::default();
    for (place, word) in right.iter().enumerate().rev() {
        places.entry(word.term).or_default().push(place);
    }
    // Each word of the left with the place of the same occurrence of it on the right.
    let matched = left.iter().filter_map(|word| Some((word, places.get_mut(&word.term)?.pop()?)));
    let matched: Vec<(&Word, usize)> = matched.collect();

    // A name that opens one sentence shows its capital in the other.
    let particulars =
        matched.iter().filter(|&&(word, place)| word.is_particular || right[place].is_particular);
    let stop_words = |words: &[Word]| -> Vec<TermId> {
        words.iter().filter(|word| word.is_stop).map(|word| word.term).collect()
    };
    // A passive exchanges two words too, but changes the little words around them.
    particulars.map(|&(_, place)| place).is_sorted()
        && !(stop_words(left) == stop_words(right)
            && has_exchange(matched.iter().map(|&(_, place)| place)))
}

/// Whether some three of `places` are in falling order, as when two words change sides of a third.
/// A phrase that moves as a whole never gives three.
fn has_exchange(mut places: impl Iterator<Item = usize>) -> bool {
    let (mut highest, mut highest_fallen) = (0, 0);
    places.any(|place| {
        let is_third = place < highest_fallen;
        *if place < highest { &mut highest_fallen } else { &mut highest } = place;
        is_third
    })
}
