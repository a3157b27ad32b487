//! The line of its file on which a place in a document's text stands.

use foldhash::HashMap;

use super::model::Document;

/// How many words ahead the text and its markup are searched for the place where they agree again,
/// at first, and by what that grows. The further it is, the more words must agree there.
const FIRST_REACH: usize = 4;
const REACH_GROWTH: usize = 8;
const LONGEST_AGREEMENT: usize = 3;

/// For each line that shows, the offset in the text at which it ends, and its number from 1.
#[derive(Clone)]
pub(crate) struct SourceLines(Vec<(usize, usize)>);

impl SourceLines {
    /// There are none unless the text is the file's, or was read from Markdown or the like.
    pub fn of(document: &Document) -> Option<Self> {
        let text = document.text();
        match &document.markup {
            Some(markup) => Some(Self::aligned(text, markup)),
            None => document.is_in_place.then(|| Self(line_ends(text).zip(1..).collect())),
        }
    }

    /// Words that a reader added, such as a list's number, go with the line of what follows.
    pub fn at(&self, offset: usize) -> usize {
        let passed = self.0.partition_point(|&(end, _)| end <= offset);
        self.0.get(passed).or(self.0.last()).map_or(1, |&(_, line)| line)
    }

    /// The text passes through too many steps to carry its lines along, and few callers want them.
    /// So its words are matched with those of the markup afterwards, as `diff` would.
    fn aligned(text: &str, markup: &str) -> Self {
        let (shown, written) = (words(text), words(markup));
        let end_in = |whole: &str, word: &str| {
            word.as_bytes().as_ptr_range().end.addr() - whole.as_ptr().addr()
        };
        let mut lines = line_ends(markup).zip(1..).peekable();
        let (mut ends, mut shown, mut written) = (Vec::new(), &shown[..], &written[..]);
        while let Some((added, hidden)) = agreement(shown, written) {
            while lines.next_if(|&(end, _)| end < end_in(markup, written[hidden])).is_some() {}
            let line = lines.peek().map_or(1, |&(_, line)| line);
            ends.pop_if(|&mut (_, last)| last == line);
            ends.push((end_in(text, shown[added]), line));
            (shown, written) = (&shown[added + 1..], &written[hidden + 1..]);
        }
        Self(ends)
    }
}

/// The offset after each line, as an editor counts them.
fn line_ends(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| at + 1).chain([text.len()])
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// How many words of each to skip, as few as can be, so that they agree.
fn agreement(shown: &[&str], written: &[&str]) -> Option<(usize, usize)> {
    if shown.first()? == written.first()? {
        return Some((0, 0));
    }
    let wider = |&(reach, run): &(usize, usize)| {
        (reach < shown.len().max(written.len()))
            .then(|| (reach * REACH_GROWTH, LONGEST_AGREEMENT.min(run + 1)))
    };
    std::iter::successors(Some((FIRST_REACH, 1)), wider).find_map(|(reach, run)| {
        let run = run.min(shown.len());
        let places: HashMap<_, _> = written.windows(run).take(reach).zip(0..reach).rev().collect();
        let runs = shown.windows(run).take(reach).enumerate();
        let found = runs.filter_map(|(added, words)| Some((added, *places.get(words)?)));
        found.min_by_key(|&(added, hidden)| added + hidden)
    })
}
