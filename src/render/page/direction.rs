//! Which way text runs.

use crate::language::Language;

/// The value of HTML's `dir` for `text` in a document in `language`.
///
/// It is the language's, unless all letters of the text run the other way. `dir="auto"` would go by
/// the first letter, and turn an Arabic sentence round for opening with a Latin name.
pub(super) fn direction(language: Language, text: &str) -> &'static str {
    let usual = matches!(language.code(), "ar" | "fa" | "he" | "ur" | "yi");
    let mut letters = text.chars().filter(|c| c.is_alphabetic()).peekable();
    let is_foreign = letters.peek().is_some() && letters.all(|c| runs_leftward(c) != usual);
    if usual == is_foreign { "ltr" } else { "rtl" }
}

/// Hebrew, Arabic and the scripts between them in Unicode, with their presentation forms.
fn runs_leftward(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}
