//! Whether a stop ends its sentence.
//!
//! Unicode's rules say what a stop is and which marks stay with it. The rest is what they leave
//! to each language: abbreviations, initials, ordinals and reported speech.

use super::citation::{self, starts_number};
use super::nearby::{
    REACH_BYTES, first_word, has_case, is_acronym, is_dotted, is_function_word, is_in_brackets,
    is_starter, last_run_but_one, near_end, near_start, starts_with_address,
};
use crate::language::{Language, Lists};
use crate::support::roman;
use crate::support::typography::{
    EROTIMATIKO, Trailer, ZERO_WIDTH_SPACE, asks_in_greek, is_alphanumeric, is_quote, is_stop,
    is_unspaced,
};

/// The longest number, such as `10.2.14`, that can label a clause.
const LONGEST_CLAUSE_NUMBER: usize = 8;
const LONGEST_ORDINAL: usize = 3;
/// A word with this many letters is no abbreviation. The first number is for English, and the
/// second for other languages.
const SHORTEST_WHOLE_WORD: [usize; 2] = [4, 7];
/// In Chinese characters.
const LONGEST_SPEECH_TAG: usize = 12;
/// Japanese and Chinese particles that tie a quotation into the sentence around it.
const PARTICLES: [char; 7] = ['と', 'っ', 'の', 'を', 'が', 'に', '的'];

/// A run of stops, in a text that begins with its sentence and ends with its block.
pub(super) struct Candidate<'a> {
    before: &'a str,
    stops: &'a str,
    trailer: Trailer<'a>,
    after: &'a str,
    /// White space, or a zero-width space, follows.
    is_spaced: bool,
    language: Language,
}

impl<'a> Candidate<'a> {
    pub fn new(text: &'a str, stop: usize, language: Language) -> Self {
        let (before, rest) = text.split_at(stop);
        // Most stops are followed by a space or a line's end, and a word.
        if let [b'.' | b'!' | b'?', b' ' | b'\n', b'A'..=b'Z' | b'a'..=b'z', ..]
        | [b'.' | b'!' | b'?', b'\r', b'\n', b'A'..=b'Z' | b'a'..=b'z', ..] = rest.as_bytes()
        {
            let (stops, after) = rest.split_at(1);
            return Self {
                before,
                stops,
                trailer: Trailer::default(),
                after,
                is_spaced: true,
                language,
            };
        }
        let (stops, rest) = rest.split_at(stops_length(rest));
        let is_semicolon = stops == ";" && !asks_in_greek(before);
        let trailer =
            if is_semicolon { Trailer::default() } else { Trailer::new(before, stops, rest) };
        let (marks, after) = rest.split_at(trailer.length);
        let is_spaced = after.starts_with(char::is_whitespace) || marks.ends_with(ZERO_WIDTH_SPACE);
        Self { before, stops, trailer, after, is_spaced, language }
    }

    /// Where the sentence would end.
    pub fn end(&self) -> usize {
        self.before.len() + self.stops.len() + self.trailer.length
    }

    /// `is_edited` tells whether the block looks like the work of someone who minds capitals.
    pub fn ends_sentence(&self, is_edited: impl Fn() -> bool) -> bool {
        let next = near_start(self.after.trim_start());
        if next.starts_with([',', ';', ':', ')', ']', '，', '、', '）'])
            || self.before.is_empty()
            || self.before.ends_with(':')
        {
            return false;
        }
        let opening = next.trim_start_matches(|c: char| !is_alphanumeric(c));
        if opening.is_empty() && self.after.len() < REACH_BYTES {
            // What is left of the block is a smiley or a stray mark.
            return false;
        }
        if self.stops.starts_with([';', EROTIMATIKO]) {
            if self.stops != ";" || asks_in_greek(self.before) {
                return self.is_spaced && !opening.starts_with(char::is_lowercase);
            }
            let ends_entity =
                self.before[..self.before.len() - self.last_word().len()].ends_with(['&', '#']);
            return !ends_entity && self.is_spaced && self.is_starter(opening);
        }
        if !self.stops.starts_with(['.', '!', '?', '…']) {
            let is_decimal = self.stops == "．" && opening.starts_with(char::is_numeric);
            let is_quoted = !self.trailer.closers.is_empty();
            return !(is_decimal
                || is_quoted && (next.starts_with(PARTICLES) || self.is_speech_tag(next)));
        }
        if !self.is_spaced {
            return self.lacks_its_space(opening);
        }
        if starts_with_address(next) {
            return !self
                .language
                .lists(self.last_word())
                .intersects(Lists::TITLE | Lists::ABBREVIATION);
        }
        if !self.trailer.closers.is_empty() && opening.starts_with(char::is_lowercase) {
            return false;
        }
        if self.trailer.has_plain_note {
            self.ends_before_note(opening)
        } else if self.stops == "." {
            self.is_full_stop(next, opening)
        } else if self.stops.contains(['!', '?']) {
            self.ends_exclamation(opening, is_edited)
        } else {
            let is_final = self.stops.matches('.').count() > 3 || !self.before.ends_with(' ');
            let is_omission = self.before.ends_with(['[', '(']);
            opening.starts_with(char::is_uppercase)
                && !is_omission
                && (is_final || first_word(opening) != "I")
        }
    }

    /// Whether `next` opens with a few words such as `他问道。`, which say who spoke the quotation
    /// before them. A colon after such words would lead into another quotation.
    fn is_speech_tag(&self, next: &str) -> bool {
        let clause = first_word(next);
        let last = clause.char_indices().next_back().map_or("", |(at, _)| &clause[at..]);
        clause.chars().count() <= LONGEST_SPEECH_TAG
            && next[clause.len()..].starts_with('。')
            && self.language.lists(last).contains(Lists::SPEECH)
    }

    /// `merchants.12 Its`, but not `No.12 Downing Street` or `release 2024.1 Beta`.
    fn ends_before_note(&self, opening: &str) -> bool {
        let word = self.last_word();
        let is_short_form = self
            .language
            .lists(word)
            .intersects(Lists::TITLE | Lists::ABBREVIATION | Lists::NUMBERED);
        let is_range_or_list = self.trailer.closers.contains(['–', ',']);
        !is_short_form
            && opening.starts_with(char::is_uppercase)
            && (!word.starts_with(char::is_numeric) || is_range_or_list || self.is_starter(opening))
    }

    /// `next` is all that follows the white space, and `opening` starts at its first word.
    fn is_full_stop(&self, next: &str, opening: &str) -> bool {
        let word = self.last_word();
        let lists = self.language.lists(word);
        let is_open = self.trailer.closers.is_empty();
        if self.is_all_of_sentence(word) && is_clause_number(word)
            || lists.contains(Lists::TITLE) && is_open && !is_acronym(word)
        {
            return false;
        }
        let is_initial = word.chars().nth(1).is_none() && word.starts_with(has_case);
        let is_ordinal = self.is_ordinal(word);
        let is_short_form = is_initial || is_dotted(word) || lists.contains(Lists::ABBREVIATION);
        let is_listed = lists.intersects(Lists::CLOSING | Lists::NUMBERED);
        if opening.starts_with(char::is_lowercase) {
            return !is_short_form
                && !is_listed
                && !is_ordinal
                && self.may_precede_lower_case(word, opening);
        }
        if (is_short_form || is_listed) && (starts_number(next) || starts_number(opening))
            || lists.contains(Lists::NUMBERED) && is_number(first_word(opening))
        {
            return false;
        }
        if (is_short_form || is_ordinal)
            && !lists.contains(Lists::CLOSING)
            && !self.trailer.closers.contains(is_quote)
        {
            return !self.is_all_of_sentence(word)
                && (self.is_starter(opening)
                    || (is_initial || is_ordinal) && self.ends_label(opening));
        }
        !(is_open && citation::goes_on(self.before, word, next, self.language))
    }

    fn is_ordinal(&self, word: &str) -> bool {
        self.language.dots_its_ordinals()
            && (roman::is_small(word) && word.starts_with(char::is_uppercase)
                || (1..=LONGEST_ORDINAL).contains(&word.len())
                    && word.bytes().all(|b| b.is_ascii_digit() || b == b'.'))
    }

    /// The letter of `kinase A.` is no initial, and the number of `Abschnitt 7.` no ordinal.
    fn ends_label(&self, opening: &str) -> bool {
        let noun = last_run_but_one(self.before).trim_start_matches(|c: char| !is_alphanumeric(c));
        let next = first_word(opening);
        let is_initial = next.chars().count() == 1 && opening[next.len()..].starts_with('.');
        self.language.lists(noun).intersects(Lists::LABEL | Lists::LETTERED)
            // `Appendix A. Methods` is a title.
            && self.before.split_whitespace().nth(2).is_some()
            && next.starts_with(char::is_uppercase)
            && !is_initial
    }

    /// People who skip capitals still use stops, but so do abbreviations that no list has.
    fn may_precede_lower_case(&self, word: &str, opening: &str) -> bool {
        let skips_capitals = self.before.starts_with(char::is_lowercase);
        let shortest = SHORTEST_WHOLE_WORD[usize::from(self.language != Language::ENGLISH)];
        let is_whole_word =
            word.chars().count() >= shortest && word.chars().all(char::is_alphabetic);
        !is_in_brackets(self.before)
            && (skips_capitals
                || is_whole_word
                || self.language.lists(word).contains(Lists::STOP)
                || self.is_subject(opening))
    }

    fn ends_exclamation(&self, opening: &str, is_edited: impl Fn() -> bool) -> bool {
        if opening.starts_with(char::is_lowercase) {
            // Not after "Yahoo!" or "Alas!", nor where a language goes on with "asked she".
            let is_clause = self.language == Language::ENGLISH
                && (self.stops != "!"
                    || self.is_subject(opening)
                    || self.last_word().starts_with(char::is_lowercase)
                        && is_function_word(opening, self.language))
                && !is_edited();
            let is_bare = self.after.trim_start().starts_with(char::is_alphabetic);
            return is_bare && (is_clause || self.before.starts_with(char::is_lowercase));
        }
        // "Is it open?" Anna asked.
        let names_speaker = || {
            let mut words = opening.split_whitespace().take(3).skip(1);
            let verb = words.find(|word| !word.starts_with(char::is_uppercase));
            verb.is_some_and(|verb| self.language.lists(first_word(verb)).contains(Lists::SPEECH))
        };
        !(self.trailer.closers.contains(is_quote)
            && !self.after.trim_start().starts_with(is_quote)
            && names_speaker())
    }

    /// `overnight.Potters`, but not `example.org`, `Jane.Doe@example.org` or `fmt.Println()`.
    fn lacks_its_space(&self, opening: &str) -> bool {
        let next = first_word(self.after);
        let mut letters = next.chars();
        let Some(first) = letters.next().filter(|c| c.is_alphabetic() && !c.is_lowercase()) else {
            return false;
        };
        let word = self.last_word();
        if !has_case(first) {
            return is_unspaced(first) && self.stops != "."
                || !word.is_ascii() && word.chars().count() > 2 && next.chars().count() > 1;
        }
        let token = near_end(self.before).rsplit(char::is_whitespace).next().unwrap_or_default();
        let rest = near_start(&self.after[next.len()..]);
        let rest = rest.split(char::is_whitespace).next().unwrap_or_default();
        let is_code =
            token.contains(['/', '\\', '@', '_', '=', '`']) || is_dotted(word) || rest.len() > 2;
        let lists = self.language.lists(word);
        if is_code
            || !letters.all(char::is_lowercase)
            || lists.intersects(Lists::TITLE | Lists::NUMBERED)
        {
            return false;
        }
        let is_plain = word.len() > 2 && word.chars().all(char::is_lowercase) && next.len() > 2;
        is_plain && !rest.starts_with('(') && !lists.contains(Lists::ABBREVIATION)
            || word.len() != 1 && rest.is_empty() && self.is_starter(opening)
    }

    fn is_starter(&self, opening: &str) -> bool {
        is_starter(opening, self.language)
    }

    /// Whether `opening` begins with a pronoun that is always a subject.
    fn is_subject(&self, opening: &str) -> bool {
        self.language.lists(first_word(opening)).contains(Lists::SUBJECT)
    }

    /// The word before the stop, with its inner stops.
    fn last_word(&self) -> &'a str {
        let near = near_end(self.before);
        let rest = near.trim_end_matches(|c: char| is_alphanumeric(c) || matches!(c, '.' | '°'));
        // The `s` of `Amsel's.` is no initial.
        let is_suffix =
            rest.strip_suffix(['\'', '’']).is_some_and(|r| r.ends_with(is_alphanumeric));
        if is_suffix && near.len() - rest.len() == 1 {
            ""
        } else {
            near[rest.len()..].trim_start_matches('.')
        }
    }

    fn is_all_of_sentence(&self, word: &str) -> bool {
        self.before.len() <= REACH_BYTES
            && !self.before[..self.before.len() - word.len()].contains(is_alphanumeric)
    }
}

/// Whether the stop is the commonest kind of end, which needs no [`Candidate`]: it stands between
/// an ordinary word in lower case and one with a capital.
#[inline]
pub(super) fn is_plain_end(text: &str, stop: usize, language: Language) -> bool {
    let (before, rest) = text.as_bytes().split_at(stop);
    let spaces = rest[1..].iter().take(2).take_while(|byte| byte.is_ascii_whitespace()).count();
    if spaces == 0 || !rest.get(1 + spaces).is_some_and(u8::is_ascii_uppercase) {
        return false;
    }
    let length = before.iter().rev().take_while(|byte| byte.is_ascii_lowercase()).count();
    let (before, word) = text[..stop].split_at(stop - length);
    let short_forms = Lists::TITLE | Lists::ABBREVIATION | Lists::CLOSING | Lists::NUMBERED;
    (2..REACH_BYTES).contains(&length)
        && matches!(before.as_bytes(), [.., b'a'..=b'z', b' '])
        && !language.word_lists().get(word).intersects(short_forms)
}

/// The length of a run such as `?!`, `...` or `. . .`.
fn stops_length(text: &str) -> usize {
    if text.starts_with(';') {
        return 1;
    }
    let mut rest = text.trim_start_matches(is_stop);
    while let Some(more) = rest.trim_start().strip_prefix('.') {
        if more.starts_with(is_alphanumeric) {
            break;
        }
        rest = more;
    }
    text.len() - rest.len()
}

/// `S1` or `II`, but not the pronoun `I`.
fn is_number(word: &str) -> bool {
    word.contains(char::is_numeric)
        || word.len() > 1 && word.starts_with(char::is_uppercase) && roman::is_small(word)
}

/// `10.2`, `1.E.3` or `iv`.
fn is_clause_number(word: &str) -> bool {
    let is_part = |part: &str| {
        part.len() == 1 || roman::is_small(part) || part.bytes().all(|b| b.is_ascii_digit())
    };
    (1..=LONGEST_CLAUSE_NUMBER).contains(&word.len()) && word.split('.').all(is_part)
}
