//! Asides that their format states, or that a sure sign of form and place shows.

use std::ops::Range;

use crate::discourse::form::Form;
use crate::document::headings::{is_caption, is_contents_entry, names_references};
use crate::document::{Aside, BlockKind, Document};
use crate::language::Lists;
use crate::language::cues::{GUTENBERG_ENDS, GUTENBERG_STARTS};
use crate::support::rows::TASK_ROWS;
use crate::support::{parallel, scan};
use crate::text::{Corpus, SentenceId, Word, count_words, is_verdict};

const LONGEST_COPYRIGHT_LINE: usize = 200;
/// Citations are dense in initials and numbers: at least this many such characters a word.
const CITATION_DENSITY: f32 = 0.55;
/// A text with this many sentences, of this many words on average, is written in sentences.
const FEWEST_FULL_SENTENCES: usize = 12;
const FULL_SENTENCE_WORDS: f32 = 7.0;
const MOST_FRAGMENT_WORDS: usize = 2;
const MOST_VERDICT_WORDS: usize = 8;
const MOST_CALL_WORDS: usize = 12;
const FEWEST_CALL_TERMS: usize = 3;
const MOST_LABEL_WORDS: usize = 4;
/// A longer sentence has more than filler in it.
const MOST_FILLER_WORDS: usize = 30;

pub(super) fn find(corpus: &Corpus) -> Vec<Option<Aside>> {
    let has_full_sentences = corpus.sentence_count >= FEWEST_FULL_SENTENCES
        && corpus.mean_words() >= FULL_SENTENCE_WORDS;
    let (mut asides, frames) = parallel::join(
        corpus.sentence_count > TASK_ROWS,
        || corpus.map_sentences(|sentence| of_sentence(corpus, sentence, has_full_sentences)),
        || corpus.documents.iter().map(book_frames).collect::<Vec<_>>(),
    );
    asides.resize(corpus.spans.len(), None);
    mark_references(corpus, &mut asides);
    for (document, frames) in (0..).zip(frames) {
        let framed = frames.into_iter().flat_map(|frame| corpus.spans_within(document, frame));
        framed.for_each(|span| asides[span] = Some(Aside::Notice));
    }
    asides
}

fn of_sentence(corpus: &Corpus, sentence: SentenceId, has_full_sentences: bool) -> Option<Aside> {
    let block = corpus.block(sentence);
    let whole = &corpus.document(sentence).text.read[block.range.clone()];
    let words = corpus.word_ids(sentence).len();
    if is_verdict_line(corpus, sentence) {
        None
    } else if block.kind.aside().is_some() || block.kind == BlockKind::Line {
        block.kind.aside()
    } else if is_contents_entry(whole) {
        Some(Aside::Contents)
    } else if is_caption(whole) {
        Some(Aside::Caption)
    } else if is_copyright_line(whole)
        || words <= MOST_CALL_WORDS && is_call_to_action(corpus, sentence)
    {
        Some(Aside::Notice)
    } else if words <= MOST_FILLER_WORDS && is_filler(corpus, sentence) {
        Some(Aside::Filler)
    } else {
        let raw = corpus.raw(sentence);
        // A label and an address, such as "Read more: https://example.org".
        let is_short = || {
            let is_address =
                |part: &str| part.contains("://") || part.contains('@') && part.contains('.');
            !has_many_spaces(raw)
                && memchr::memchr2(b'/', b'@', raw.as_bytes()).is_some()
                && raw.split_ascii_whitespace().nth(MOST_LABEL_WORDS + 1).is_none()
                && (count_words(raw) <= MOST_FRAGMENT_WORDS
                    || raw
                        .split_once(": ")
                        .is_some_and(|(_, rest)| is_address(rest) && !rest.trim().contains(' ')))
        };
        (has_full_sentences && (words <= MOST_FRAGMENT_WORDS || is_short()))
            .then_some(Aside::Fragment)
    }
}

/// "AFFIRMED." or "Status: Rejected". In a header or a table, it must name what was decided.
#[inline]
pub(super) fn is_verdict_line(corpus: &Corpus, sentence: SentenceId) -> bool {
    let lists = corpus.words(sentence).map(|word| word.traits.lists);
    corpus.word_ids(sentence).len() <= MOST_VERDICT_WORDS
        && is_verdict(lists.clone())
        && match corpus.block(sentence).kind.aside() {
            Some(Aside::Header | Aside::Table | Aside::Other) => {
                lists.take(1).any(|first| first.contains(Lists::MATTER))
            }
            kind => kind.is_none(),
        }
}

/// Whether the first 64 bytes already show more runs than a label and an address have.
fn has_many_spaces(text: &str) -> bool {
    let spaces = scan::bits(&scan::window(text.as_bytes(), 0), |lanes| scan::is(lanes, b' '));
    (spaces & !(spaces << 1)).count_ones() as usize > MOST_LABEL_WORDS
}

/// `© 2021`, `Copyright (c) Ana Ek` or `Copyright 2021`, but not `Copyright lasts`.
fn is_copyright_line(block: &str) -> bool {
    const WORD: &str = "copyright";
    let after_word =
        block.split_at_checked(WORD.len()).filter(|(word, _)| word.eq_ignore_ascii_case(WORD));
    let is_dated = |(_, rest): (&str, &str)| {
        let rest = rest.trim_start_matches([' ', ':']);
        ["©", "(c)", "(C)", "19", "20"].iter().any(|start| rest.starts_with(start))
    };
    block.len() <= LONGEST_COPYRIGHT_LINE
        && (block.starts_with('©') || after_word.is_some_and(is_dated))
}

/// "Click here to subscribe": it opens as a notice does, and has no term of any other kind.
fn is_call_to_action(corpus: &Corpus, sentence: SentenceId) -> bool {
    let is_notice = |word: &Word| word.is_on(Lists::NOTICE);
    let mut terms = corpus.words(sentence).filter(|word| !word.traits.is_stop());
    corpus.words(sentence).next().is_some_and(|first| first.is_on(Lists::BOILERPLATE))
        && terms.clone().count() >= FEWEST_CALL_TERMS
        && terms.all(is_notice)
}

/// It has a sound such as "um", and nothing else but such sounds and stop words that deny nothing.
fn is_filler(corpus: &Corpus, sentence: SentenceId) -> bool {
    let mut lists = corpus.words(sentence).map(|word| word.traits.lists);
    let is_assent = || {
        corpus.word_ids(sentence).len() == 1
            && corpus.speaker(sentence).is_some()
            && corpus.words(sentence).all(|word| !word.is_on(Lists::REVERSAL))
    };
    lists.clone().all(|lists| {
        lists.intersects(Lists::STOP | Lists::ASSENT) && !lists.contains(Lists::NEGATION)
    }) && (lists.any(|lists| lists.intersects(Lists::FILLER | Lists::ASSENT)) || is_assent())
}

/// Marks each section that is called "References" and looks like a list of them.
fn mark_references(corpus: &Corpus, asides: &mut [Option<Aside>]) {
    for heading in corpus.headings().filter(|&heading| names_references(corpus.raw(heading))) {
        let section = SentenceId::range(corpus.sentences_under(heading));
        let forms = section.clone().map(|sentence| Form::without_lists(corpus, sentence));
        let (marks, words) = forms.fold((0, 0), |(marks, words), form| {
            (marks + form.counts.capitals + form.counts.digits, words + form.words)
        });
        if marks as f32 >= CITATION_DENSITY * words as f32 {
            section.for_each(|sentence| asides[sentence] = Some(Aside::Reference));
        }
    }
}

/// The offsets before a book's start line and after its end line.
fn book_frames(document: &Document) -> Vec<Range<usize>> {
    let (mut frames, mut start) = (Vec::new(), Some(0));
    let mut has_ended = false;
    for block in &document.blocks {
        let text = document.text.read[block.range.clone()].trim_start_matches(['*', ' ']);
        let opens_with = |line: &str| {
            let (text, line) = (text.as_bytes(), line.as_bytes());
            // The last letter rules out nearly every paragraph, and without a call.
            text.get(line.len() - 1).map(u8::to_ascii_lowercase) == line.last().copied()
                && text[..line.len()].eq_ignore_ascii_case(line)
        };
        if GUTENBERG_STARTS.iter().any(opens_with) {
            frames.push(start.take().unwrap_or(block.range.start)..block.range.end);
            has_ended = false;
        } else if !has_ended && GUTENBERG_ENDS.iter().any(opens_with) {
            (start, has_ended) = (Some(block.range.start), true);
        }
    }
    frames.extend(start.filter(|_| has_ended).map(|start| start..usize::MAX));
    frames
}
