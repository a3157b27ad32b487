//! Finding a quotation: exactly, once typography is folded.

use std::ops::Range;

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::{Dash, DefaultIgnorableCodePoint, GraphemeExtend, QuotationMark};
use memchr::memmem::Finder;

use crate::document::Aside;
use crate::support::error::{Error, Result};
use crate::support::typography::is_unspaced;
use crate::text::{Corpus, SentenceId, for_each_word, normalize};

const ELLIPSES: [&str; 5] = ["[...]", "[…]", ". . .", "...", "…"];

/// One place where a quotation stands.
pub(crate) struct Hit {
    /// The sentences, asides and headings that hold it.
    pub spans: Vec<SentenceId>,
    /// Its offsets in their document.
    pub range: Range<usize>,
}

/// How a text is folded. A hyphen at a line's end may part a word or belong to it, and a quotation
/// may leave out the footnote or the running head that interrupts it.
#[derive(Clone, Copy)]
struct Folding {
    keeps_broken_hyphens: bool,
    skips_interruptions: bool,
}

#[derive(Default)]
struct Folded {
    text: String,
    /// For each byte of it, the offset of the character that it came from.
    offsets: Vec<u32>,
    /// Where each span starts in it.
    starts: Vec<(usize, SentenceId)>,
    has_broken_hyphen: bool,
}

/// The places of `quote` in each document, in order.
pub(crate) fn find_quotation(quote: &str, corpus: &Corpus) -> Result<Vec<Hit>> {
    let quote = ELLIPSES.iter().fold(quote.to_owned(), |quote, dots| quote.replace(dots, "\0"));
    let spelled = |keeps_broken_hyphens| -> Vec<String> {
        let fold = |part| {
            let mut folded = Folded::default();
            folded.push(part, 0, keeps_broken_hyphens);
            folded.text.trim().to_owned()
        };
        quote.split('\0').map(fold).filter(|part| !part.is_empty()).collect()
    };
    let mut spellings = vec![spelled(false), spelled(true)];
    spellings.dedup();
    if spellings[0].is_empty() {
        return Err(Error::Setting("the quotation has no text".into()));
    }
    let documents = corpus
        .reading_order()
        .chunk_by(|&a, &b| corpus.spans[a].document == corpus.spans[b].document);
    Ok(documents.flat_map(|spans| find_in_document(&spellings, corpus, spans)).collect())
}

fn find_in_document(spellings: &[Vec<String>], corpus: &Corpus, spans: &[SentenceId]) -> Vec<Hit> {
    let interrupts = |&span: &SentenceId| {
        matches!(corpus.aside(span), Some(Aside::Furniture | Aside::Footnote | Aside::Caption))
    };
    let mut foldings = vec![Folding { keeps_broken_hyphens: false, skips_interruptions: false }];
    foldings.extend(
        spans.iter().any(interrupts).then(|| Folding { skips_interruptions: true, ..foldings[0] }),
    );
    let mut hits = Vec::new();
    while let Some(folding) = foldings.pop() {
        let mut folded = Folded::default();
        for &span in spans.iter().filter(|span| !(folding.skips_interruptions && interrupts(span)))
        {
            folded.push(" ", corpus.spans[span].start, false);
            folded.starts.push((folded.text.len(), span));
            folded.push(corpus.raw(span), corpus.spans[span].start, folding.keeps_broken_hyphens);
        }
        if folded.has_broken_hyphen && !folding.keeps_broken_hyphens {
            foldings.push(Folding { keeps_broken_hyphens: true, ..folding });
        }
        spellings.iter().for_each(|parts| hits.extend(folded.hits(parts, corpus)));
    }
    hits.sort_by_key(|hit| hit.range.start);
    hits.dedup_by(|later, earlier| later.spans == earlier.spans || later.range == earlier.range);
    hits
}

impl Folded {
    /// Adds `text`, which starts at `start` in its document.
    fn push(&mut self, text: &str, start: usize, keeps_broken_hyphens: bool) {
        let mut characters = text.char_indices().peekable();
        while let Some((at, c)) = characters.next() {
            let offset = start + at;
            match c {
                c if c.is_ascii_alphanumeric() => self.push_char(c, offset),
                c if c.is_whitespace() || c == '\u{200B}' => {
                    let is_needed =
                        !self.text.ends_with(|last| last == ' ' || last == '-' || is_wide(last));
                    if is_needed {
                        self.push_char(' ', offset);
                    }
                }
                c if CodePointSetData::new::<Dash>().contains(c) => {
                    let after = &text[at + c.len_utf8()..];
                    let is_break = self.text.ends_with(char::is_alphabetic)
                        && matches!(c, '-' | '‐')
                        && after.starts_with(char::is_whitespace)
                        && after.trim_start().starts_with(char::is_lowercase);
                    self.has_broken_hyphen |= is_break;
                    if is_break && !keeps_broken_hyphens {
                        while characters.next_if(|(_, c)| c.is_whitespace()).is_some() {}
                        continue;
                    }
                    self.drop_space();
                    if !self.text.ends_with('-') {
                        self.push_char('-', offset);
                    }
                }
                c if c == '`'
                    || c == 'ʼ'
                    || CodePointSetData::new::<QuotationMark>().contains(c) =>
                {
                    self.push_char('\'', offset)
                }
                c if c == '\0'
                    || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) => {}
                'ﬀ'..='ﬆ' => DecomposingNormalizerBorrowed::new_nfkd()
                    .normalize_iter([c].into_iter())
                    .for_each(|part| self.push_char(part, offset)),
                c => {
                    if is_wide(c) {
                        self.drop_space();
                    }
                    DecomposingNormalizerBorrowed::new_nfd()
                        .normalize_iter([c].into_iter())
                        .for_each(|part| self.push_char(part, offset));
                }
            }
        }
    }

    fn push_char(&mut self, c: char, offset: usize) {
        self.text.push(c);
        self.offsets.resize(self.text.len(), offset as u32);
    }

    fn drop_space(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.offsets.truncate(self.text.len());
    }

    /// Each place where `parts` stand in turn, with gaps that stay within a paragraph.
    fn hits(&self, parts: &[String], corpus: &Corpus) -> Vec<Hit> {
        let finders: Vec<Finder> = parts.iter().map(Finder::new).collect();
        let place =
            |at: usize| self.starts.partition_point(|&(start, _)| start <= at).saturating_sub(1);
        let block = |at: usize| corpus.spans[self.starts[place(at)].1].block;
        // Where each part stands next. Searches only go forward, which keeps the whole linear.
        let (mut next, mut from, mut hits) = (vec![0..0; parts.len()], 0, Vec::new());
        loop {
            let mut end = from;
            for (finder, found) in finders.iter().zip(&mut next) {
                if Range::is_empty(found) || found.start < end {
                    let Some(later) = self.find_words(finder, end) else { return hits };
                    *found = later;
                }
                end = found.end;
            }
            if !next.windows(2).all(|pair| block(pair[0].end - 1) == block(pair[1].start)) {
                from = next[0].end;
                continue;
            }
            let (start, spans) =
                (next[0].start, &self.starts[place(next[0].start)..=place(end - 1)]);
            let last = self.offsets[end - 1] as usize;
            let range = self.offsets[start] as usize
                ..corpus.document(spans[0].1).text().ceil_char_boundary(last + 1);
            hits.push(Hit { spans: spans.iter().map(|&(_, span)| span).collect(), range });
            from = end;
        }
    }

    /// The first place from `from` on where the words of `finder` stand whole.
    fn find_words(&self, finder: &Finder, from: usize) -> Option<Range<usize>> {
        let starts = finder.find_iter(&self.text.as_bytes()[from..]).map(|at| from + at);
        let mut found = starts.map(|start| start..start + finder.needle().len());
        found.find(|found| !self.is_inside_word(found.start) && !self.is_inside_word(found.end))
    }

    /// "90" is no word of "900" or "90.5", nor "can" of "can't".
    fn is_inside_word(&self, at: usize) -> bool {
        let (before, after) = self.text.split_at(at);
        let is_letter = |c: char| {
            c.is_alphanumeric() && !is_unspaced(c)
                || CodePointSetData::new::<GraphemeExtend>().contains(c)
        };
        let is_digit = |c: char| c.is_ascii_digit();
        before.ends_with(is_letter) && (after.starts_with(is_letter) || after.starts_with("'t"))
            || before.ends_with(is_digit)
                && after.strip_prefix(['.', ',']).is_some_and(|rest| rest.starts_with(is_digit))
            || after.starts_with(is_digit)
                && before.strip_suffix(['.', ',']).is_some_and(|rest| rest.ends_with(is_digit))
    }
}

/// A letter or a mark of a script in which a line may end anywhere, so that spaces mean nothing.
fn is_wide(c: char) -> bool {
    !c.is_ascii() && (is_unspaced(c) || matches!(c, '、' | '。' | '！'..='？'))
}

/// The sentence that has most of the words of `quote`, and the share of them that it has.
pub(crate) fn nearest_sentence(quote: &str, corpus: &Corpus) -> Option<(SentenceId, f64)> {
    let mut asked = Vec::new();
    for_each_word(quote, 0..quote.len(), |word| {
        asked.push(normalize(&quote[word], corpus.language));
    });
    // A stop word only decides among sentences that are otherwise alike.
    let weight = |is_stop: bool| if is_stop { 0.2 } else { 1.0 };
    let mut weights = vec![0.0; corpus.vocabulary.term_count()];
    for word in &asked {
        corpus
            .vocabulary
            .term(word.stem)
            .inspect(|&term| weights[term] = weight(word.traits.is_stop()));
    }
    let total: f64 = asked.iter().map(|word| weight(word.traits.is_stop())).sum();
    let mut last_users = vec![None; weights.len()];
    let shares = SentenceId::range(0..corpus.spans.len()).map(|span| {
        let new =
            corpus.words(span).filter(|word| last_users[word.term].replace(span) != Some(span));
        (span, new.map(|word| weights[word.term]).sum::<f64>() / total)
    });
    let length = |span: SentenceId| corpus.word_ids(span).len();
    shares
        .filter(|&(_, share)| share > 0.0)
        .max_by(|a, b| a.1.total_cmp(&b.1).then(length(b.0).cmp(&length(a.0))))
}
