//! One spelling for all ways to write a word, shared with the build script.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;

/// Whether `I` is the capital of a dotless `ı`, not of `i`, in the language with this code.
pub(crate) fn has_dotless_i(code: &str) -> bool {
    matches!(code, "tr" | "az")
}

/// Folds case, Unicode form and apostrophes, and drops marks that are not spelling.
pub(crate) fn fold(word: &str, has_dotless_i: bool) -> Cow<'_, str> {
    if word.is_ascii() {
        if !word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return Cow::Borrowed(word);
        } else if !has_dotless_i {
            return Cow::Owned(word.to_ascii_lowercase());
        }
    }
    if !has_dotless_i && word.split('’').all(str::is_ascii) {
        return Cow::Owned(word.replace('’', "'").to_ascii_lowercase());
    }
    let is_folded = |c| matches!(c, 'a'..='z' | 'à'..='ÿ' | 'а'..='я' | 'ا'..='غ' | 'ف'..='ي');
    if word.chars().all(is_folded) {
        return Cow::Borrowed(word);
    }
    let normal = ComposingNormalizer::new_nfkc().normalize(word);
    let folded = if has_dotless_i {
        CaseMapper::new().fold_turkic_string(&normal)
    } else {
        CaseMapper::new().fold_string(&normal)
    };
    let spelling = folded.chars().filter_map(|c| match c {
        '’' | '‘' | 'ʼ' => Some('\''),
        'ё' => Some('е'),
        // Romanian is typed with a comma or a cedilla below.
        'ș' => Some('ş'),
        'ț' => Some('ţ'),
        c if is_invisible(c) => None,
        // Arabic's optional vowels and stretching.
        '\u{640}' | '\u{64B}'..='\u{652}' => None,
        c => Some(c),
    });
    Cow::Owned(spelling.collect())
}

/// Whether `c` takes no room: a zero-width space, a soft hyphen, a joiner or a direction mark.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}
