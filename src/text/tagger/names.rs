//! Names, which stay whole: `New Zealand`, `Mr. Darcy`, `Bank of England`, `COVID-19`, `R&D`, `C++`.

use super::Link;
use super::reading::{Role, WordInContext};
use crate::language::Lists;

/// The signs that end the name of a language or a note, the longer first.
const SIGNS: [&str; 2] = ["++", "#"];
/// The letters on each side of the ampersand in `R&D` or `AT&T`.
const LONGEST_INITIALS: usize = 2;
/// A longer run with "of" in it is more often two names.
const LONGEST_WITH_GENITIVE: usize = 4;

/// The `++` or `#` at the start of `after`, if it belongs to `word`.
pub(super) fn name_sign(word: &str, after: &str) -> &'static str {
    let ends_word = |sign: &&str| {
        after.strip_prefix(sign).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    let sign = SIGNS.into_iter().find(ends_word);
    sign.filter(|&sign| word.len() == 1 || sign.len() > 1).unwrap_or_default()
}

/// Makes names of `C++`, `R&D` and `COVID-19`.
pub(super) fn join_signs(source: &str, words: &mut [WordInContext]) {
    words.iter_mut().filter(|word| word.token.sign_length > 0).for_each(WordInContext::make_name);
    let are_initials =
        |word: &WordInContext| word.has_capital && word.end - word.start <= LONGEST_INITIALS;
    for_each_pair(words, |last, this| {
        if &source[last.end..this.start] == "&" && are_initials(last) && are_initials(this)
            || this.token.link == Link::Hyphen && !this.has_letter && last.is_content()
        {
            this.token.link = Link::Hyphen;
            last.make_name();
            this.make_name();
        }
    });
}

/// Links the words of each name. `has_telling_capitals` is false in a title.
pub(super) fn join_words(source: &str, words: &mut [WordInContext], has_telling_capitals: bool) {
    for_each_pair(words, |last, this| {
        if !this.has_capital || !this.is_content() && !is_initial(source, this) {
            return;
        }
        let gap = &source[last.end..this.start];
        let follows_stop = gap.strip_prefix('.').is_some_and(|space| space.trim().is_empty());
        let is_spaced = this.token.link == Link::Space;
        let is_title = last.is_on(Lists::TITLE);
        let opens_name = last.is_on(Lists::NAMING) && !this.is_on(Lists::VAGUE);
        let is_in_name = has_telling_capitals && last.token.is_name && last.is_content();
        if follows_stop && (is_title || is_initial(source, last))
            || is_spaced && is_title && !last.is_content()
        {
            last.make_name();
            this.make_name();
            (last.token.is_prefix, this.token.link) = (true, Link::Name);
        } else if is_spaced
            && has_telling_capitals
            && last.token.is_name
            && last.is_on(Lists::NUMBER)
        {
            // "First Nations": elsewhere a number is no part of a phrase.
            last.make_name();
            this.token.link = Link::Name;
        } else if is_spaced && (opens_name || is_in_name) {
            (last.token.is_name, this.token.link) = (true, Link::Name);
        }
    });
    if has_telling_capitals {
        join_genitives(words);
    }
}

/// Visits each word with a capital and the word after it, unless one is debris.
fn for_each_pair(
    words: &mut [WordInContext],
    mut visit: impl FnMut(&mut WordInContext, &mut WordInContext),
) {
    for at in 1..words.len() {
        if let [last, this] = &mut words[at - 1..=at]
            && last.has_capital
            && last.role != Role::Debris
            && this.role != Role::Debris
        {
            visit(last, this);
        }
    }
}

/// `J.`, or the `U.S.` of `U.S. Army`.
fn is_initial(source: &str, word: &WordInContext) -> bool {
    let letter = source[word.start..word.end].rsplit('.').next().unwrap_or_default();
    letter.chars().count() == 1 && source[word.end..].starts_with('.')
}

fn join_genitives(words: &mut [WordInContext]) {
    for at in 1..words.len().saturating_sub(1) {
        let is_name = |at: usize| words[at].token.is_name && words[at].is_content();
        if words[at].is_on(Lists::GENITIVE)
            && is_name(at - 1)
            && is_name(at + 1)
            && words[at..=at + 1].iter().all(|word| word.token.link == Link::Space)
        {
            let is_inner = |word: &&WordInContext| word.token.link == Link::Name;
            let before = words[..at].iter().rev().take_while(is_inner).count();
            let after = words[at + 2..].iter().take_while(is_inner).count();
            if (at - 1 - before..=at + 1 + after).count() <= LONGEST_WITH_GENITIVE {
                words[at].make_name();
                words[at..=at + 1].iter_mut().for_each(|word| word.token.link = Link::Name);
            }
        }
    }
}
