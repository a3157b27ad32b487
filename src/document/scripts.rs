//! Raised and lowered text as plain text that means the same: `10⁶`, `H₂O`, `e^(iπ)`.

use crate::language::cues::{LETTERS_WITH_RAISED_ENDINGS, RAISED_ENDINGS};
use crate::support::roman;

/// Whether text stands above the line or below it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Script {
    Raised,
    Lowered,
}

/// The characters that most fonts have in both forms, and those forms.
const PLAIN: &str = "0123456789+-−–=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

impl Script {
    /// How to write `text` in this position, right after `before`.
    pub fn spell(self, before: &str, text: &str) -> String {
        let bare = text.trim();
        let (forms, mark) = if self == Self::Raised { (RAISED, '^') } else { (LOWERED, '_') };
        let form = |c: char| forms.chars().nth(PLAIN.chars().position(|plain| plain == c)?);
        let letter = &before[before.floor_char_boundary(before.len().saturating_sub(1))..];
        let takes_ending = LETTERS_WITH_RAISED_ENDINGS.has(letter)
            || roman::is_small(letter) && letter.starts_with(char::is_uppercase);
        // After any other lone letter, even `th` is an exponent.
        let follows_variable = letter.starts_with(char::is_alphabetic)
            && !before.chars().nth_back(1).is_some_and(char::is_alphanumeric)
            && !takes_ending;
        let is_ending = self == Self::Raised && RAISED_ENDINGS.has(bare) && !follows_variable;
        let spelled = match bare.chars().map(form).collect::<Option<String>>() {
            Some(spelled) => spelled,
            None if is_ending || !bare.contains(char::is_alphanumeric) => bare.into(),
            None if bare.chars().nth(1).is_none() => format!("{mark}{bare}"),
            None => format!("{mark}({bare})"),
        };
        text.replacen(bare, &spelled, 1)
    }
}

#[cfg(test)]
mod tests {
    use test_case::test_case;

    use super::Script::{self, Lowered, Raised};

    #[test_case("10", Raised, "−6 ", "⁻⁶ "; "a power")]
    #[test_case("H", Lowered, "2", "₂"; "an index")]
    #[test_case("e", Raised, "iπ", "^(iπ)"; "letters")]
    #[test_case("2", Raised, "n", "^n"; "one letter")]
    #[test_case("the 3", Raised, "rd", "rd"; "an ordinal")]
    #[test_case("so x", Raised, "e", "^e"; "a variable")]
    #[test_case("François I", Raised, "er", "er"; "a Roman ordinal")]
    #[test_case("M", Raised, "me", "me"; "a title")]
    #[test_case("Acme", Raised, "®", "®"; "a sign")]
    fn is_spelled(before: &str, script: Script, text: &str, expected: &str) {
        assert_eq!(script.spell(before, text), expected);
    }
}
