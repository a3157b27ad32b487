//! Reading every page, and saying which could not be read.

use super::drawing::{self, Layers};
use super::file::{File, page_tree};
use super::font::{Fonts, carrier};
use super::lines::{self, Line};
use crate::support::error::{Error, Result};
use crate::support::parallel;

/// Pages to a task.
const TASK_PAGES: usize = 2;
/// A page lacks much if it has fewer letters than this for each glyph of unknown meaning.
const LEAST_LETTERS_PER_UNKNOWN: usize = 4;
/// Even then, fewer unknown glyphs than this are only ornaments or the brackets of a formula.
const LEAST_LOST_GLYPHS: usize = 20;
/// This many unknown glyphs are reported however many letters the page has.
const MANY_LOST_GLYPHS: usize = 100;
const FULL_TURN: i64 = 360;

pub(super) struct Pages {
    pub lines: Vec<Vec<Line>>,
    /// Which pages lack text, and why.
    pub omissions: Vec<String>,
}

struct Page {
    number: u32,
    lines: Vec<Line>,
    letters: usize,
    unknown_glyphs: usize,
    is_scan: bool,
    fault: Option<Error>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Pages> {
    let file = File::open(bytes)?;
    let catalog = file.catalog()?;
    let tree = page_tree::pages(catalog)?;
    let (fonts, layers, empty_file) = (Fonts::default(), Layers::new(catalog), carrier::empty()?);
    let pages = parallel::tabulate(tree.len(), TASK_PAGES, |index| {
        file.budget.check()?;
        let (page, number) = (&tree[index], index as u32 + 1);
        let rotation = page.rotation.integer().unwrap_or(0).rem_euclid(FULL_TURN) as u16;
        let mut drawing = drawing::draw(page, &fonts, &layers);
        let lines = lines::read(&mut drawing, number, rotation, &empty_file, &file.budget)?;
        let characters = lines.iter().flat_map(|line| line.text.chars());
        let letters = characters.filter(|c| c.is_alphanumeric()).count();
        let drawing::Drawing { unknown_glyphs, is_scan, fault, .. } = drawing;
        Ok(Page { number, lines, letters, unknown_glyphs, is_scan, fault })
    });
    file.budget.check()?;
    let mut pages = pages.into_iter().collect::<Result<Vec<Page>>>()?;
    if pages.iter().all(|page| page.letters == 0 || page.is_garbled()) {
        return Err(refusal(&mut pages));
    }
    let omissions = omissions(&pages);
    let readable = |page: Page| if page.is_garbled() { Vec::new() } else { page.lines };
    Ok(Pages { lines: pages.into_iter().map(readable).collect(), omissions })
}

impl Page {
    /// Whether so much is missing that the rest would not say what the page does.
    fn is_garbled(&self) -> bool {
        self.unknown_glyphs > self.letters
    }

    /// Why some of the page's text is missing, if it is.
    fn loss(&self) -> Option<String> {
        let lacks_much = self.unknown_glyphs * LEAST_LETTERS_PER_UNKNOWN > self.letters;
        let lacks_text = self.is_garbled() && self.letters > 0
            || self.unknown_glyphs >= if lacks_much { LEAST_LOST_GLYPHS } else { MANY_LOST_GLYPHS };
        match &self.fault {
            Some(fault) => Some(fault.to_string()),
            None if lacks_text => {
                Some("text in fonts that do not say which characters they draw".into())
            }
            None => self.is_scan.then(|| "only a picture; if it is a scan, it needs OCR".into()),
        }
    }
}

fn refusal(pages: &mut [Page]) -> Error {
    let cause = if pages.iter().any(Page::is_garbled) {
        "the PDF's text cannot be decoded, as its fonts do not say which characters they draw; run it through OCR"
    } else {
        "the PDF has no text; if it is a scan, run it through OCR first"
    };
    pages.iter_mut().find_map(|page| page.fault.take()).unwrap_or(Error::Unreadable(cause.into()))
}

/// One line for each cause: `pages 2-4, 7: ...`.
fn omissions(pages: &[Page]) -> Vec<String> {
    let mut causes: Vec<(String, Vec<u32>)> = Vec::new();
    for (page, cause) in pages.iter().filter_map(|page| Some((page.number, page.loss()?))) {
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, numbers)) => numbers.push(page),
            None => causes.push((cause, vec![page])),
        }
    }
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let describe = |(cause, numbers): (String, Vec<u32>)| {
        let ranges: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
        let noun = if numbers.len() == 1 { "page" } else { "pages" };
        format!("{noun} {}: {cause}", ranges.join(", "))
    };
    causes.into_iter().map(describe).collect()
}
