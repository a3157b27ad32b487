//! Roman numerals, as they number chapters, pages and the items of lists.

/// How each decimal digit is written, from the thousands down.
const DIGITS: [&[&str]; 4] = [
    &["", "M", "MM", "MMM"],
    &["", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"],
    &["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"],
    &["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"],
];
/// From `XL` on, a numeral is more often a word, an initial or an acronym.
const LARGEST_SMALL_VALUE: usize = 39;

/// Whether `word` is a numeral, all in capitals or all in lower case. Use this where the context
/// already calls for a number, as after "Chapter".
pub(crate) fn is_numeral(word: &str) -> bool {
    value(word).is_some()
}

/// Whether `word` is a numeral below forty. Use this where it could be any word.
pub(crate) fn is_small(word: &str) -> bool {
    value(word).is_some_and(|value| value <= LARGEST_SMALL_VALUE)
}

/// Whether `word` is a numeral from `i` to `xxxix`, as front pages and list items have.
pub(crate) fn is_small_lowercase(word: &str) -> bool {
    word.starts_with(['i', 'v', 'x']) && is_small(word)
}

/// The numeral for `number` in capitals, if it has one.
#[cfg(feature = "html")]
pub(crate) fn spell(number: usize) -> Option<String> {
    let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
    let spelled = DIGITS.iter().zip(digits).map(|(spellings, digit)| spellings.get(digit).copied());
    spelled.collect::<Option<String>>().filter(|numeral| !numeral.is_empty())
}

/// `D` and `M` are not read: nothing in a document counts so far, and they would make numerals of
/// `MIX`, `CD` and `di`.
pub(crate) fn value(word: &str) -> Option<usize> {
    let is_made_of = |letters: &[u8]| word.bytes().all(|byte| letters.contains(&byte));
    if word.is_empty() || !(is_made_of(b"IVXLC") || is_made_of(b"ivxlc")) {
        return None;
    }
    let (mut value, mut rest) = (0, word);
    for spellings in DIGITS {
        let opens_rest = |spelling: &&str| {
            rest.get(..spelling.len()).is_some_and(|start| start.eq_ignore_ascii_case(spelling))
        };
        // Of the spellings that match, the last is the longest.
        let digit = spellings.iter().rposition(opens_rest)?;
        (value, rest) = (10 * value + digit, &rest[spellings[digit].len()..]);
    }
    rest.is_empty().then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_well_formed_numeral_has_a_value() {
        for (word, expected) in [("I", 1), ("iv", 4), ("XIX", 19), ("xlviii", 48), ("CCXC", 290)] {
            assert_eq!(value(word), Some(expected), "{word}");
        }
        for word in ["", "Xi", "VV", "IXI", "CIVIL", "ill", "MIX", "IV."] {
            assert_eq!(value(word), None, "{word}");
        }
        assert!(is_small("XXXIX") && !is_small("XL") && is_numeral("XL"));
        assert!(is_small_lowercase("xii") && !is_small_lowercase("XII"));
    }
}
