//! The entries that a question names: a setting's, an option's or a defined term's.

use std::ops::Range;

use super::question::Question;
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

/// A longer heading is no name, unless the format says that it is a term.
const MOST_HEADING_WORDS: usize = 8;
/// A name that heads more entries than this is a kind of section, such as "Parameters".
const MOST_ENTRIES: usize = 8;

/// The positions of what stands in the entries that `question` names, if it names any.
pub(super) fn named(corpus: &Corpus, question: &Question) -> Vec<Range<usize>> {
    let asked: Vec<&str> =
        question.text.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect();
    let asked_terms: Vec<_> = question.terms.iter().map(|term| term.id).collect();
    let rarity = |at: usize| question.terms[at].vector.map_or(1.0, |vector| vector.rarity());
    let rarest = (0..asked_terms.len()).max_by(|&a, &b| rarity(a).total_cmp(&rarity(b)));

    // How exactly a heading is named: 0 if it is not.
    let closeness = |heading: SentenceId| -> u8 {
        let is_term = corpus.is_term(heading);
        let is_short = is_term || corpus.word_ids(heading).len() <= MOST_HEADING_WORDS;
        let is_asked = |word: &crate::text::Word| question.words.contains(&Some(word.term));
        if !is_short || corpus.is_title(heading) || !corpus.words(heading).any(is_asked) {
            return 0;
        }
        let spelled = |name: &str, word: &str| match is_identifier(word) {
            true if name == word => 5,
            true if name.strip_suffix(word).is_some_and(|path| path.ends_with(['.', ':'])) => 4,
            true => 3 * u8::from(name.eq_ignore_ascii_case(word)),
            false => {
                let last = name.rsplit(['.', ':']).next().unwrap_or(name);
                let is_rarest = || rarest.is_some_and(|at| question.terms[at].spells(word, corpus));
                if is_term && last.eq_ignore_ascii_case(word) && is_rarest() {
                    1 + u8::from(last == word)
                } else {
                    0
                }
            }
        };
        let by_spelling = names(corpus.raw(heading))
            .flat_map(|name| asked.iter().map(move |word| spelled(name, word)));
        let mut terms = corpus.terms(heading);
        let is_phrase = is_term
            && terms.clone().count() > 1
            && terms.all(|term| asked_terms.contains(&Some(term)));
        by_spelling.max().unwrap_or(0).max(2 * u8::from(is_phrase))
    };
    let mut found: Vec<(u8, SentenceId)> =
        corpus.headings().map(|heading| (closeness(heading), heading)).collect();
    let closest = found.iter().map(|&(closeness, _)| closeness).max().unwrap_or(0).max(1);
    found.retain(|&(closeness, _)| closeness == closest);
    if found.len() > MOST_ENTRIES {
        return Vec::new();
    }
    found.into_iter().map(|(_, heading)| extent(corpus, heading)).collect()
}

/// What a heading may be asked for by: `class Path(root)` by `Path`, and `-r, --retry N` by either.
fn names(heading: &str) -> impl Iterator<Item = &str> {
    let before_arguments = heading.split(['(', '=', '[']).next().unwrap_or_default();
    before_arguments.split([' ', '\n', ',', '|']).map(bare).filter(|name| !name.is_empty())
}

fn bare(word: &str) -> &str {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    word.trim_end_matches(|c| !is_in_name(c)).trim_start_matches(|c| !is_in_name(c) && c != '-')
}

/// `max_size`, `--retry`, `os.path` or `maxSize`, which no one writes by chance.
fn is_identifier(word: &str) -> bool {
    let has_hump =
        word.chars().zip(word.chars().skip(1)).any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    word.contains(char::is_alphabetic)
        && (word.starts_with('-') || word.contains(['_', '.']) && word.len() > 3 || has_hump)
}

/// Several terms in a row share the text below the last.
fn extent(corpus: &Corpus, heading: SentenceId) -> Range<usize> {
    let mut end = heading;
    let later = SentenceId::range(heading.index() + 1..corpus.spans.len());
    for next in
        later.take_while(|&next| corpus.spans[next].document == corpus.spans[heading].document)
    {
        let has_text =
            corpus.position(next) - corpus.position(heading) > next.index() - heading.index();
        if corpus.level(next) <= corpus.level(heading) && has_text {
            return corpus.position(heading)..corpus.position(next);
        }
        end = next;
    }
    let rest = std::iter::successors(Some(end), |&span| corpus.beside(span, 1));
    corpus.position(heading)..rest.last().map_or(0, |last| corpus.position(last) + 1)
}
