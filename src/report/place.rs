//! Where a reader finds a sentence, and how that is cited.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::document::{Anchor, DEEPEST_LEVEL, Document, SourceLines};
use crate::select::shortened;
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

/// A longer heading above the one that is cited is given by its start.
const MOST_HEADING_WORDS: usize = 8;
/// With more sentences than this directly under it, a title does not help to find one.
const MOST_UNDER_TITLE: usize = 10;

pub(super) enum Place<'a> {
    Anchor(Anchor),
    /// A heading, after as many above it as are needed to tell it from others.
    Section(Vec<Cow<'a, str>>),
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
            Self::Section(path) => path.iter().enumerate().try_for_each(|(at, heading)| {
                if at + 1 < path.len() {
                    write!(f, "{} › ", abridged(heading))
                } else {
                    f.write_str(heading.trim_end_matches(['.', ':']))
                }
            }),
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

/// A heading and those above it, but for the title, which tells none from another.
fn lineage(corpus: &Corpus, heading: SentenceId) -> impl Iterator<Item = SentenceId> {
    [heading]
        .into_iter()
        .chain(corpus.headings_above(heading).filter(|&above| !corpus.is_title(above)))
}

/// For each heading, how much of its lineage tells it from the others of its document.
fn unique_depths(corpus: &Corpus) -> Vec<usize> {
    let mut depths = vec![1; corpus.headings().len()];
    let mut ambiguous: Vec<SentenceId> = corpus.headings().collect();
    for depth in 1..usize::from(DEEPEST_LEVEL) {
        let key = |heading: SentenceId| {
            let path: Vec<&str> =
                lineage(corpus, heading).take(depth).map(|part| corpus.raw(part)).collect();
            (corpus.spans[heading].document, path)
        };
        let mut uses: HashMap<_, usize> = HashMap::default();
        ambiguous.iter().for_each(|&heading| *uses.entry(key(heading)).or_default() += 1);
        ambiguous.retain(|&heading| uses[&key(heading)] > 1);
        ambiguous.iter().for_each(|heading| depths[heading.index() - corpus.first_heading()] += 1);
    }
    depths
}

/// What is worked out once for a document, and only if it is needed.
#[derive(Default, Clone)]
struct Landmarks {
    lines: OnceLock<Option<SourceLines>>,
    paragraph_starts: OnceLock<Vec<usize>>,
}

pub(crate) struct Locator<'a> {
    corpus: &'a Corpus,
    landmarks: Vec<Landmarks>,
    depths: OnceLock<Vec<usize>>,
}

impl<'a> Locator<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let landmarks = vec![Landmarks::default(); corpus.documents.len()];
        Self { corpus, landmarks, depths: OnceLock::new() }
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
            !self.corpus.is_title(heading)
                || self.corpus.sentences_under(heading).len() <= MOST_UNDER_TITLE
        };
        let section = || {
            if self.corpus.is_heading(span) {
                Some(span)
            } else {
                self.corpus.section(span).filter(is_telling)
            }
        };
        (document.anchor_at(start).map(Place::Anchor))
            .or_else(|| section().map(|heading| self.section(heading)))
            .or_else(|| document.is_in_place.then(|| self.line(span))?.map(Place::Line))
            .unwrap_or_else(|| Place::Paragraph(paragraph()))
    }

    pub(super) fn line(&self, span: SentenceId) -> Option<usize> {
        let (document, landmarks, start) = self.find(span);
        let lines = landmarks.lines.get_or_init(|| SourceLines::of(document));
        Some(lines.as_ref()?.at(start))
    }

    fn section(&self, heading: SentenceId) -> Place<'a> {
        let corpus = self.corpus;
        let depths = self.depths.get_or_init(|| unique_depths(corpus));
        let path = lineage(corpus, heading).take(depths[heading.index() - corpus.first_heading()]);
        let mut path: Vec<_> = path.map(|part| corpus.printed(part)).collect();
        path.reverse();
        Place::Section(path)
    }

    fn find(&self, span: SentenceId) -> (&'a Document, &Landmarks, usize) {
        let found = &self.corpus.spans[span];
        (self.corpus.document(span), &self.landmarks[found.document as usize], found.start)
    }
}
