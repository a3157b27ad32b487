//! The heading without which a sentence would mean something else, and what a long text says of
//! itself.

use std::ops::Range;

use super::form::is_question;
use crate::document::Anchor;
use crate::document::headings::is_bare_number;
use crate::language::Lists;
use crate::language::cues::{
    DECISION_TITLES, RELEASE_LABELS, SELF_REFERENCES, STATUS_LABELS, STATUSES, TENTATIVE_TITLES,
};
use crate::support::typography::list_marker;
use crate::text::{Corpus, SentenceId, is_verdict};

/// A document of this many sentences is a book or a manual.
const LONG_SENTENCES: usize = 1000;
/// It has at least this many main parts, and states its purpose within this many sentences.
const FEWEST_MAIN_PARTS: usize = 3;
const PURPOSE_REACH: usize = 200;
/// A status is among the first of these many sentences, asides and headings, and is short.
const STATUS_REACH: usize = 20;
const MOST_STATUS_WORDS: usize = 12;
/// In a longer heading, a word such as "removed" is part of a statement.
const MOST_LABEL_WORDS: usize = 6;
/// A longer heading would take more of a brief than it gives.
const MOST_PRINTED_WORDS: usize = 16;

pub(crate) fn is_long(sentences: &Range<usize>) -> bool {
    sentences.len() >= LONG_SENTENCES
}

/// Which headings are printed before their sentences.
#[derive(Clone, Copy)]
pub(crate) enum Framing {
    /// Those on which a sentence's meaning hangs.
    Needed,
    /// A long text's main parts too, since its brief draws on all of them.
    WithParts,
}

/// What is printed before `span`, such as `Alternatives` or `Alternatives › A tunnel`.
pub(crate) fn frame(corpus: &Corpus, span: SentenceId, framing: Framing) -> Option<String> {
    let (heading, nearest) = (framing_heading(corpus, span, framing)?, corpus.section(span)?);
    // Below a heading such as "Alternatives", the nearest says which of them is meant.
    let names_option = nearest != heading
        && corpus.word_ids(nearest).len() <= MOST_PRINTED_WORDS
        && is_label(corpus, heading)
        && TENTATIVE_TITLES.is_phrase_of(corpus.raw(heading));
    let name = |heading| corpus.printed(heading).trim_end_matches(['.', ':']).to_owned();
    Some(if names_option {
        format!("{} › {}", name(heading), name(nearest))
    } else {
        name(heading)
    })
}

fn is_label(corpus: &Corpus, heading: SentenceId) -> bool {
    corpus.word_ids(heading).len() <= MOST_LABEL_WORDS
}

fn framing_heading(corpus: &Corpus, span: SentenceId, framing: Framing) -> Option<SentenceId> {
    let is_printable = |&heading: &SentenceId| {
        !corpus.is_title(heading) && corpus.word_ids(heading).len() <= MOST_PRINTED_WORDS
    };
    let nearest = corpus.section(span)?;
    let headings = corpus.headings_above(span).filter(is_printable);
    let is_telling = |&heading: &SentenceId| {
        let text = corpus.raw(heading);
        is_label(corpus, heading) && (TENTATIVE_TITLES.is_phrase_of(text) || names_release(text))
    };
    let is_on_slide =
        matches!(corpus.document(span).anchor_at(corpus.spans[span].start), Some(Anchor::Slide(_)));
    let is_first = corpus.position(span) == corpus.position(nearest) + 1;
    let leans = || {
        let opener = corpus.words(span).next().map_or(Lists::empty(), |word| word.traits.lists);
        opener.intersects(Lists::THING | Lists::REPLY | Lists::VERDICT)
            || is_question(corpus.raw(nearest))
            || names_status(corpus, nearest)
    };
    let is_needed = is_on_slide || corpus.is_term(nearest) || is_first && leans();
    (headings.clone().find(is_telling))
        .or(Some(nearest).filter(|heading| is_needed && is_printable(heading)))
        .or_else(|| {
            matches!(framing, Framing::WithParts)
                .then(|| main_part(corpus, span))?
                .filter(is_printable)
        })
}

/// `Release 2.1`, `v2.1` or `[2.1.0] - 2024-05-02`, but not `2.1 Costs`.
fn names_release(heading: &str) -> bool {
    let is_version = |word: &str| {
        word.contains('.') && word.split('.').take(2).all(|part| part.parse::<u16>().is_ok())
    };
    let mut numbers = heading.split(|c: char| !c.is_ascii_digit() && c != '.');
    let is_alone = !heading.contains(char::is_alphabetic) && heading.matches('.').count() > 1;
    numbers.any(is_version) && (is_alone || RELEASE_LABELS.is_phrase_of(heading))
}

/// In a long text, the heading of the main part that holds `span`, or the title below its number.
fn main_part(corpus: &Corpus, span: SentenceId) -> Option<SentenceId> {
    let level = main_level(corpus, corpus.spans[span].document)?;
    let part = corpus.headings_above(span).find(|&heading| corpus.level(heading) == level)?;
    let title = || corpus.beside(part, 1).filter(|&next| corpus.is_heading(next));
    if is_bare_number(corpus.raw(part)) { title() } else { Some(part) }
}

/// The highest level of headings that divides a long document.
pub(crate) fn main_level(corpus: &Corpus, document: u32) -> Option<u8> {
    is_long(&corpus.sentences_of_document(document)).then_some(())?;
    let counts = corpus.heading_counts(document);
    (1..).zip(counts).find(|&(_, count)| count >= FEWEST_MAIN_PARTS).map(|(level, _)| level)
}

/// The sentences near the start of a long document in which it speaks of itself.
pub(crate) fn purposes(corpus: &Corpus, document: Range<usize>) -> Vec<SentenceId> {
    let reach = if is_long(&document) { PURPOSE_REACH } else { 0 };
    let states_purpose = |&sentence: &SentenceId| {
        let raw = corpus.raw(sentence);
        let is_notice = super::lists_of(corpus, sentence).intersects(Lists::BOILERPLATE);
        !is_notice
            && !raw.contains(['"', '“'])
            && SELF_REFERENCES.is_phrase_of(&corpus.printed(sentence))
    };
    SentenceId::range(document).take(reach).filter(states_purpose).collect()
}

/// The line near a lone document's start that says where it stands: "Status: Rejected", or
/// "Proposed" under the heading "Status". It may be an aside.
pub(crate) fn stated_status(corpus: &Corpus) -> Option<SentenceId> {
    let is_field = |span: SentenceId, (label, value): (&str, &str)| {
        let mut lists = corpus.words(span).map(|word| word.traits.lists);
        STATUS_LABELS.has_in_any_case(label.trim()) && STATUSES.is_phrase_of(value)
            || corpus.is_body(span)
                && is_verdict(lists.clone())
                && lists.next().is_some_and(|first| first.contains(Lists::MATTER))
    };
    let is_label = |above| corpus.is_heading(above) && names_status(corpus, above);
    corpus.reading_order().iter().copied().take(STATUS_REACH).find(|&span| {
        !corpus.is_heading(span)
            && corpus.word_ids(span).len() <= MOST_STATUS_WORDS
            && (corpus.raw(span).split_once([':', '：']).is_some_and(|field| is_field(span, field))
                || corpus.beside(span, -1).is_some_and(is_label))
    })
}

/// The sentences of a lone document's one section that is called "Decision" or the like. Minutes
/// with several such sections have no one decision.
pub(crate) fn stated_decision(corpus: &Corpus) -> Range<usize> {
    let names_decision = |&heading: &SentenceId| {
        let text = corpus.raw(heading);
        let title = text.strip_prefix(list_marker(text).unwrap_or_default()).unwrap_or(text);
        DECISION_TITLES.has_in_any_case(title.trim_end_matches([':', '.']).trim())
            && !corpus.document(heading).has_guessed_headings()
    };
    let mut sections = corpus.headings().filter(names_decision);
    let only = sections.next().filter(|_| sections.next().is_none());
    // Above most of a text, the word names the kind of document.
    let is_part = |section: &Range<usize>| {
        section.end < corpus.sentence_count || section.len() <= section.start
    };
    only.map(|heading| corpus.sentences_under(heading)).filter(is_part).unwrap_or_default()
}

fn names_status(corpus: &Corpus, heading: SentenceId) -> bool {
    STATUS_LABELS.has_in_any_case(corpus.raw(heading).trim_end_matches(':'))
}
