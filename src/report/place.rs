//! Where a reader finds a sentence, and how that is cited.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::document::{Anchor, Document};
use crate::select::shortened;
use crate::text::{Corpus, SentenceId};

/// A longer heading is cited by its start.
const MOST_HEADING_WORDS: usize = 8;
/// With more sentences than this directly under it, a title does not help to find one.
const MOST_UNDER_TITLE: usize = 10;

pub(super) enum Place<'a> {
    Anchor(Anchor),
    /// A heading, after the one above it if that is needed to tell it from others.
    Section(Option<Cow<'a, str>>, Cow<'a, str>),
    Line(usize),
    Paragraph(usize),
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anchor(Anchor::Page(page)) => write!(f, "p. {page}"),
            Self::Anchor(Anchor::Slide(slide)) => write!(f, "slide {slide}"),
            Self::Anchor(Anchor::Time(time)) => match *time as u64 {
                time @ 3600.. => {
                    write!(f, "{}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60)
                }
                time => write!(f, "{}:{:02}", time / 60, time % 60),
            },
            Self::Section(None, heading) => f.write_str(&abridged(heading)),
            Self::Section(Some(above), heading) => {
                write!(f, "{} › {}", abridged(above), abridged(heading))
            }
            Self::Line(line) => write!(f, "line {line}"),
            Self::Paragraph(number) => write!(f, "para. {number}"),
        }
    }
}

fn abridged(heading: &str) -> Cow<'_, str> {
    match heading.match_indices(' ').nth(MOST_HEADING_WORDS - 1) {
        Some((end, _)) => shortened(&heading[..end]).into(),
        None => heading.trim_end_matches(['.', ':']).into(),
    }
}

/// For each heading whose text recurs in its document, the heading that it is under.
fn qualifiers(corpus: &Corpus) -> HashMap<SentenceId, SentenceId> {
    let key = |heading: SentenceId| (corpus.spans[heading].document, corpus.raw(heading));
    let mut uses: HashMap<_, usize> = HashMap::default();
    corpus.headings().for_each(|heading| *uses.entry(key(heading)).or_default() += 1);
    let parents = corpus.headings().zip(corpus.parent_headings().iter().copied());
    parents
        .filter_map(|(heading, parent)| {
            Some((heading, parent.filter(|_| uses[&key(heading)] > 1)?))
        })
        .collect()
}

/// What is worked out once for a document, and only if it is needed.
#[derive(Default, Clone)]
struct Landmarks {
    line_starts: OnceLock<Vec<usize>>,
    paragraph_starts: OnceLock<Vec<usize>>,
    title: OnceLock<Option<usize>>,
}

pub(crate) struct Locator<'a> {
    corpus: &'a Corpus,
    landmarks: Vec<Landmarks>,
    qualifiers: OnceLock<HashMap<SentenceId, SentenceId>>,
}

impl<'a> Locator<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let landmarks = vec![Landmarks::default(); corpus.documents.len()];
        Self { corpus, landmarks, qualifiers: OnceLock::new() }
    }

    /// The place of a span, after its document's name if that has one or is one of several.
    pub fn citation(&self, span: SentenceId) -> String {
        let number = self.corpus.spans[span].document as usize;
        match (self.corpus.name_of_document(number), self.place(span)) {
            (None, place) => place.to_string(),
            (Some(name), Place::Line(line)) => format!("{name}:{line}"),
            (Some(name), place) => format!("{name}, {place}"),
        }
    }

    pub(super) fn place(&self, span: SentenceId) -> Place<'a> {
        let (document, landmarks, start) = self.find(span);
        let paragraph = || {
            let starts = landmarks.paragraph_starts.get_or_init(|| document.paragraph_starts());
            starts.partition_point(|&offset| offset <= start).max(1)
        };
        let is_telling = |&heading: &SentenceId| {
            let block = self.corpus.spans[heading].block as usize;
            *landmarks.title.get_or_init(|| document.sole_title()) != Some(block)
                || self.corpus.sentences_under(heading).len() <= MOST_UNDER_TITLE
        };
        let section = || self.corpus.section(span).filter(is_telling);
        (document.anchor_at(start).map(Place::Anchor))
            .or_else(|| section().map(|heading| self.section(heading)))
            .or_else(|| self.line(span).map(Place::Line))
            .unwrap_or_else(|| Place::Paragraph(paragraph()))
    }

    pub(super) fn line(&self, span: SentenceId) -> Option<usize> {
        let (document, landmarks, start) = self.find(span);
        document.is_in_place.then(|| {
            let starts = landmarks.line_starts.get_or_init(|| document.line_starts());
            starts.partition_point(|&offset| offset <= start)
        })
    }

    fn section(&self, heading: SentenceId) -> Place<'a> {
        let above = self.qualifiers.get_or_init(|| qualifiers(self.corpus)).get(&heading);
        Place::Section(above.map(|&above| self.corpus.printed(above)), self.corpus.printed(heading))
    }

    fn find(&self, span: SentenceId) -> (&'a Document, &Landmarks, usize) {
        let found = &self.corpus.spans[span];
        (self.corpus.document(span), &self.landmarks[found.document as usize], found.start)
    }
}
