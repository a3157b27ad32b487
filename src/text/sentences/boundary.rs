//! Whether a stop ends its sentence.
//!
//! Unicode's rules say what a stop is and which marks stay with it. The rest is what they leave
//! to each language: abbreviations, initials, ordinals and reported speech.

use crate::support::typography::{is_closer, is_quote, is_stop, is_unspaced};
use crate::text::language::Language;
use crate::text::word_lists::Lists;

/// No rule looks further than this from a stop, which keeps the whole scan linear.
const REACH: usize = 64;

/// The longest number, such as `10.2.14`, that can label a clause.
const LONGEST_CLAUSE_NUMBER: usize = 8;
const LONGEST_ORDINAL: usize = 3;
/// From this many letters a word is no abbreviation: in English, and in other languages.
const SHORTEST_WHOLE_WORD: [usize; 2] = [4, 7];

/// A run of stops, in a text that begins with its sentence and ends with its block.
pub(super) struct Candidate<'a> {
    before: &'a str,
    stops: &'a str,
    closers: &'a str,
    after: &'a str,
    language: Language,
}

impl<'a> Candidate<'a> {
    pub fn new(text: &'a str, stop: usize, language: Language) -> Self {
        let (before, rest) = text.split_at(stop);
        // Most stops are followed by a space and a word.
        if let [b'.' | b'!' | b'?', b' ', b'A'..=b'Z' | b'a'..=b'z', ..] = rest.as_bytes() {
            return Self { before, stops: &rest[..1], closers: "", after: &rest[1..], language };
        }
        let (stops, rest) = rest.split_at(stops_length(rest));
        let (closers, after) =
            rest.split_at(if stops == ";" { 0 } else { closers_length(rest, stops.is_ascii()) });
        Self { before, stops, closers, after, language }
    }

    /// Where the sentence would end.
    pub fn end(&self) -> usize {
        self.before.len() + self.stops.len() + self.closers.len()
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
        let opening = next.trim_start_matches(|c: char| !c.is_alphanumeric());
        if opening.is_empty() && self.after.len() < REACH {
            // What is left of the block is a smiley or a stray mark.
            return false;
        }
        if self.stops.starts_with(';') {
            let ends_entity =
                self.before[..self.before.len() - self.last_word().len()].ends_with(['&', '#']);
            return !ends_entity
                && self.after.starts_with(char::is_whitespace)
                && self.is_starter(opening);
        }
        if !self.stops.starts_with(['.', '!', '?', '…']) {
            // A Japanese particle after a quotation goes on with the sentence around it.
            let is_decimal = self.stops == "．" && opening.starts_with(char::is_numeric);
            return !is_decimal && (self.closers.is_empty() || !next.starts_with(['と', 'っ']));
        }
        if !self.after.starts_with(char::is_whitespace) {
            return self.lacks_its_space(opening);
        }
        if next.starts_with("http://") || next.starts_with("https://") {
            return !self
                .language
                .lists(self.last_word())
                .intersects(Lists::TITLE | Lists::ABBREVIATION);
        }
        if !self.closers.is_empty() && opening.starts_with(char::is_lowercase) {
            return false;
        }
        if self.stops == "." {
            self.is_full_stop(opening)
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

    fn is_full_stop(&self, opening: &str) -> bool {
        let word = self.last_word();
        let lists = self.language.lists(word);
        let is_number = !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit() || b == b'.');
        if is_number && word.len() <= LONGEST_CLAUSE_NUMBER && self.is_all_of_sentence(word) {
            return false;
        }
        if lists.contains(Lists::TITLE) && self.closers.is_empty() && !is_acronym(word) {
            return false;
        }
        let is_initial = word.chars().nth(1).is_none() && word.starts_with(has_case);
        let is_short_form = is_initial || is_dotted(word) || lists.contains(Lists::ABBREVIATION);
        let is_listed = lists.intersects(Lists::CLOSING | Lists::NUMBERED);
        if opening.starts_with(char::is_lowercase) {
            return !is_short_form && !is_listed && self.may_precede_lower_case(word, opening);
        }
        if opening.starts_with(char::is_numeric) && (is_short_form || is_listed) {
            return false;
        }
        let is_ordinal =
            is_number && word.len() <= LONGEST_ORDINAL && self.language.dots_its_ordinals();
        if (is_short_form || is_ordinal)
            && !lists.contains(Lists::CLOSING)
            && !self.closers.contains(is_quote)
        {
            return !self.is_all_of_sentence(word) && self.is_starter(opening);
        }
        true
    }

    /// People who skip capitals still use stops, but so do abbreviations that no list has.
    fn may_precede_lower_case(&self, word: &str, opening: &str) -> bool {
        let skips_capitals = self.before.starts_with(char::is_lowercase);
        let shortest = SHORTEST_WHOLE_WORD[usize::from(self.language != Language::ENGLISH)];
        let is_whole_word =
            word.chars().count() >= shortest && word.chars().all(char::is_alphabetic);
        let is_in_brackets =
            near_end(self.before).rsplit_once('(').is_some_and(|(_, inside)| !inside.contains(')'));
        !is_in_brackets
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
                        && self.is_function_word(opening))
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
        !(self.closers.contains(is_quote)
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

    /// Whether `opening` begins with a word that has its capital only because it opens a sentence.
    fn is_starter(&self, opening: &str) -> bool {
        let word = first_word(opening);
        let is_initial =
            word.chars().count() == 1 && opening[word.len()..].starts_with(['.', '-', '&']);
        word.starts_with(char::is_uppercase)
            && !is_initial
            && !is_acronym(word)
            && self.is_function_word(opening)
    }

    fn is_function_word(&self, opening: &str) -> bool {
        self.language.lists(first_word(opening)).intersects(Lists::STOP | Lists::STARTER)
    }

    /// Whether `opening` begins with a pronoun that is always a subject.
    fn is_subject(&self, opening: &str) -> bool {
        self.language.lists(first_word(opening)).contains(Lists::SUBJECT)
    }

    /// The word before the stop, with its inner stops.
    fn last_word(&self) -> &'a str {
        let near = near_end(self.before);
        let rest = near.trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '.' | '°'));
        // The `s` of `Amsel's.` is no initial.
        let is_suffix =
            rest.strip_suffix(['\'', '’']).is_some_and(|r| r.ends_with(char::is_alphanumeric));
        if is_suffix && near.len() - rest.len() == 1 {
            ""
        } else {
            near[rest.len()..].trim_start_matches('.')
        }
    }

    fn is_all_of_sentence(&self, word: &str) -> bool {
        self.before.len() <= REACH
            && !self.before[..self.before.len() - word.len()].contains(char::is_alphanumeric)
    }
}

/// The length of a run such as `?!`, `...` or `. . .`.
fn stops_length(text: &str) -> usize {
    if text.starts_with(';') {
        return 1;
    }
    let mut rest = text.trim_start_matches(is_stop);
    while let Some(more) = rest.trim_start().strip_prefix('.') {
        if more.starts_with(char::is_alphanumeric) {
            break;
        }
        rest = more;
    }
    text.len() - rest.len()
}

/// The length of the closing quotation marks, brackets and citations such as `[12]`.
fn closers_length(text: &str, is_spaced_script: bool) -> usize {
    let opens = |c: char| matches!(c, '「' | '『') || !is_spaced_script && matches!(c, '“' | '‘');
    let mut rest = text.trim_start_matches(|c| is_closer(c) && !opens(c));
    // French sets its closing mark off with a space.
    if let Some(more) = rest.trim_start().strip_prefix('»')
        && !more.starts_with(char::is_alphanumeric)
    {
        rest = more;
    }
    while let Some((number, more)) =
        rest.strip_prefix('[').and_then(|r| near_start(r).split_once(']'))
    {
        if !number.bytes().all(|byte| byte.is_ascii_digit())
            || more.starts_with(char::is_alphanumeric)
        {
            break;
        }
        rest = &rest[number.len() + 2..];
    }
    text.len() - rest.len()
}

fn near_start(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH)]
}

fn near_end(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(REACH))..]
}

fn first_word(text: &str) -> &str {
    let near = near_start(text);
    &near[..near.find(|c: char| !c.is_alphanumeric()).unwrap_or(near.len())]
}

fn has_case(c: char) -> bool {
    c.is_uppercase() || c.is_lowercase()
}

/// `MS` is not `Ms`, nor `IT` `It`.
fn is_acronym(word: &str) -> bool {
    word.len() == 2
        && word.bytes().all(|byte| byte.is_ascii_uppercase())
        && !matches!(word, "MR" | "DR")
}

/// `U.S`, `a.m`, `z.B`: short groups of letters between stops.
fn is_dotted(word: &str) -> bool {
    let is_short = |part: &str| part.chars().count() <= 2 && part.chars().all(char::is_alphabetic);
    word.contains('.') && word.split('.').all(is_short)
}
