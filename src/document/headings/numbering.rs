//! How headings are numbered and worded: `Part II`, `4.2 Costs`, `7. Governing Law.`

/// Words of more than three letters that a title may leave in lower case.
const MINOR_WORDS: [&str; 5] = ["from", "into", "with", "upon", "under"];
/// The words that label each size of division.
const LABELS: [(Division, &[&str]); 3] = [
    (Division::Part, &["book", "part", "volume", "act", "title", "livre", "teil", "часть"]),
    (
        Division::Chapter,
        &[
            "chapter",
            "article",
            "appendix",
            "schedule",
            "annex",
            "exhibit",
            "scene",
            "chapitre",
            "kapitel",
            "capítulo",
            "capitolo",
            "hoofdstuk",
            "глава",
        ],
    ),
    (Division::Section, &["section", "sec.", "clause", "§"]),
];
const SPELLED_NUMBERS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const DEEPEST_CLAUSE: usize = 5;
const LONGEST_LABEL: usize = 16;
const MOST_CLAUSE_TITLE_WORDS: usize = 8;
const LONGEST_CLAUSE_TITLE: usize = 90;

/// A labelled division, the largest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Division {
    Part,
    Chapter,
    Section,
}

impl Division {
    /// The division that `text` opens with a label and a number.
    pub fn of(text: &str) -> Option<Self> {
        let mut words = text.split_ascii_whitespace();
        let label = words.next().filter(|label| label.len() <= LONGEST_LABEL)?;
        let is_label = |known: &&str| {
            known.len() == label.len()
                && (known.eq_ignore_ascii_case(label)
                    || !label.is_ascii() && label.to_lowercase() == *known)
        };
        let (division, _) = LABELS.iter().find(|(_, labels)| labels.iter().any(is_label))?;
        let number = words.next()?.trim_end_matches(['.', ':']);
        let is_number = number.len() == 1 && number.starts_with(char::is_uppercase)
            || !number.is_empty()
                && number.chars().all(|c| c.is_ascii_digit() || "IVXLC.".contains(c))
            || SPELLED_NUMBERS.iter().any(|spelled| spelled.eq_ignore_ascii_case(number));
        is_number.then_some(*division)
    }
}

/// How many parts the number has that opens `text`: 2 for `4.2 Costs`.
pub(super) fn clause_depth(text: &str) -> Option<u8> {
    let (number, _) = text
        .starts_with(|c: char| c.is_ascii_digit())
        .then(|| text.split_once(char::is_whitespace))??;
    let is_part =
        |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit());
    let parts = number.trim_end_matches('.').split('.');
    parts.clone().all(is_part).then(|| parts.take(DEEPEST_CLAUSE).count() as u8)
}

/// The `7. Governing Law.` that opens a clause.
pub(super) fn clause_title(text: &str) -> Option<&str> {
    let number_words =
        if clause_depth(text).is_some() { 1 } else { Division::of(text).map(|_| 2)? };
    let skip_word = |rest: &'_ str| {
        rest.len() - rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start().len()
    };
    let start = (0..number_words).fold(0, |at, _| at + skip_word(&text[at..]));
    let rest = &text[start..text.floor_char_boundary(start + LONGEST_CLAUSE_TITLE)];
    let title = &rest[..rest.find('.')?];
    let end = start + title.len() + 1;
    // The last word rules out an initial or a short form such as "Mr."
    let is_whole_word = |word: &str| {
        word.len() > 3 || word.len() == 3 && word.chars().skip(1).any(|c| "aeiouAEIOU".contains(c))
    };
    let is_title = title.starts_with(char::is_uppercase)
        && title.split_whitespace().count() <= MOST_CLAUSE_TITLE_WORDS
        && title
            .split_whitespace()
            .next_back()
            .is_some_and(|word| is_whole_word(word) && word.starts_with(char::is_uppercase))
        && is_title_case(title)
        && !text[end..].starts_with(|c: char| !c.is_whitespace())
        && !text[end..].trim_start().starts_with(char::is_lowercase);
    is_title.then(|| &text[..end])
}

/// Whether every word but the little ones opens with a capital.
pub(crate) fn is_title_case(text: &str) -> bool {
    let is_little = |word: &str| word.len() <= 3 || MINOR_WORDS.contains(&word);
    text.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
        && text
            .split_whitespace()
            .all(|word| !word.starts_with(char::is_lowercase) || is_little(word))
}
