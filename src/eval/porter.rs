//! Porter's stemmer (1980) in the variant that NLTK, and so `rouge-score`, uses by default.
//!
//! It differs from Snowball's English stemmer, and ROUGE figures are only comparable with it.

const STEP_2: &[(&str, &str)] = &[
    ("ational", "ate"),
    ("tional", "tion"),
    ("enci", "ence"),
    ("anci", "ance"),
    ("izer", "ize"),
    ("bli", "ble"),
    ("entli", "ent"),
    ("eli", "e"),
    ("ousli", "ous"),
    ("ization", "ize"),
    ("ation", "ate"),
    ("ator", "ate"),
    ("alism", "al"),
    ("iveness", "ive"),
    ("fulness", "ful"),
    ("ousness", "ous"),
    ("aliti", "al"),
    ("iviti", "ive"),
    ("biliti", "ble"),
    ("fulli", "ful"),
];
const STEP_3: &[(&str, &str)] = &[
    ("icate", "ic"),
    ("ative", ""),
    ("alize", "al"),
    ("iciti", "ic"),
    ("ical", "ic"),
    ("ful", ""),
    ("ness", ""),
];
const STEP_4: &[&str] = &[
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ion", "ou",
    "ism", "ate", "iti", "ous", "ive", "ize",
];

/// Stems a word in lower case, in place.
pub(super) fn stem(word: &mut String) {
    let fixed = match word.as_str() {
        "sky" | "skies" => "sky",
        "dying" => "die",
        "lying" => "lie",
        "tying" => "tie",
        "inning" | "innings" => "inning",
        "outing" | "outings" => "outing",
        "canning" | "cannings" => "canning",
        "news" | "howe" | "proceed" | "exceed" | "succeed" => return,
        _ if word.len() <= 2 || !word.is_ascii() => return,
        _ => {
            strip_plural(word);
            strip_tense(word);
            return strip_derivations(word);
        }
    };
    fixed.clone_into(word);
}

fn strip_plural(word: &mut String) {
    if word.ends_with("sses") || word.ends_with("ies") && word.len() > 4 {
        word.truncate(word.len() - 2);
    } else if word.ends_with('s') && !word.ends_with("ss") {
        word.pop();
    }
}

fn strip_tense(word: &mut String) {
    if word.ends_with("ied") {
        return word.truncate(if word.len() == 4 { 3 } else { word.len() - 2 });
    }
    if word.ends_with("eed") {
        return replace(word, &[("eed", "ee")]);
    }
    let stem = word.strip_suffix("ed").or_else(|| word.strip_suffix("ing"));
    let Some(stem) = stem.filter(|stem| consonants(stem).any(|is| !is)) else { return };
    word.truncate(stem.len());
    match *word.as_bytes() {
        [.., b'a', b't'] | [.., b'b', b'l'] | [.., b'i', b'z'] => word.push('e'),
        [.., a, b] if a == b && ends_in_consonant(word) => {
            word.truncate(word.len() - usize::from(!b"lsz".contains(&b)))
        }
        _ if measure(word) == 1 && is_short_syllable(word) => word.push('e'),
        _ => {}
    }
}

fn strip_derivations(word: &mut String) {
    if word.strip_suffix('y').is_some_and(|stem| stem.len() > 1 && ends_in_consonant(stem)) {
        word.pop();
        word.push('i');
    }
    replace(word, &[("alli", "al")]);
    replace(word, if word.ends_with("logi") { &[("ogi", "og")] } else { STEP_2 });
    replace(word, STEP_3);
    if let Some(suffix) = STEP_4.iter().find(|suffix| has_suffix(word, suffix)) {
        let stem = &word[..word.len() - suffix.len()];
        if measure(stem) > 1 && (*suffix != "ion" || stem.ends_with(['s', 't'])) {
            word.truncate(stem.len());
        }
    }
    let is_silent = |stem: &str| measure(stem) > usize::from(is_short_syllable(stem));
    if word.strip_suffix('e').is_some_and(is_silent) {
        word.pop();
    }
    if word.ends_with("ll") && measure(word) > 1 {
        word.pop();
    }
}

/// Applies the first rule whose suffix the word has, if that leaves a syllable before it.
fn replace(word: &mut String, rules: &[(&str, &str)]) {
    if let Some((suffix, replacement)) = rules.iter().find(|(suffix, _)| has_suffix(word, suffix)) {
        let length = word.len() - suffix.len();
        if measure(&word[..length]) > 0 {
            word.truncate(length);
            word.push_str(replacement);
        }
    }
}

/// The last letter alone rules out most suffixes.
fn has_suffix(word: &str, suffix: &str) -> bool {
    word.as_bytes().last() == suffix.as_bytes().last() && word.ends_with(suffix)
}

/// Whether each letter is a consonant. `y` is one unless it follows one.
fn consonants(word: &str) -> impl Iterator<Item = bool> {
    word.bytes().scan(false, |last, letter| {
        *last = if letter == b'y' {
            !*last
        } else {
            !matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
        };
        Some(*last)
    })
}

fn ends_in_consonant(word: &str) -> bool {
    consonants(word).last() == Some(true)
}

/// How often a consonant follows a vowel.
fn measure(word: &str) -> usize {
    consonants(word).fold((0, true), |(count, last), is| (count + usize::from(is && !last), is)).0
}

fn is_short_syllable(word: &str) -> bool {
    let last_three = consonants(word).fold(0, |bits, is| (bits << 1 | u8::from(is)) & 0b111);
    last_three == 0b101 && !word.ends_with(['w', 'x', 'y']) || word.len() == 2 && last_three == 0b01
}

#[cfg(test)]
mod tests {
    #[test]
    fn stems_are_those_of_nltk() {
        let pairs = "caresses caress ponies poni dies die died die agreed agre hopping hop filing file \
            happy happi enjoy enjoy generalization gener geology geolog radically radic skies sky \
            controlling control using use fairly fairli adoption adopt";
        for pair in pairs.split_whitespace().collect::<Vec<_>>().chunks(2) {
            let mut word = pair[0].to_owned();
            super::stem(&mut word);
            assert_eq!(word, pair[1]);
        }
    }
}
