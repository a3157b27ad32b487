//! Reading every page, and saying which could not be read.

use super::drawing::{self, Layers};
use super::file::{Node, page_tree};
use super::font::Fonts;
use super::line_text::mend;
use super::lines::{self, Line};
use crate::support::error::{Error, Result};
use crate::support::parallel;

/// Pages to a task.
const TASK_PAGES: usize = 2;
const UNKNOWN: &str = "\u{FFFD}";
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

pub(super) fn read<'a>(catalog: Node<'a>, tree: &[page_tree::Page<'a>]) -> Result<Pages> {
    let (fonts, layers, budget) = (Fonts::default(), Layers::new(catalog), catalog.file.budget);
    let pages = parallel::tabulate(tree.len(), TASK_PAGES, |index| {
        budget.check()?;
        let (page, number) = (&tree[index], index as u32 + 1);
        let rotation = page.rotation.integer().unwrap_or(0).rem_euclid(FULL_TURN) as u16;
        let mut drawing = drawing::draw(page, catalog, &fonts, &layers);
        let unknown = drawing
            .glyphs
            .iter()
            .filter(|glyph| !glyph.is_blank && glyph.text(&drawing.text) == UNKNOWN);
        let unknown_glyphs = if drawing.text.contains(UNKNOWN) { unknown.count() } else { 0 };
        let mut lines = lines::read(&mut drawing, number, rotation, budget)?;
        lines.retain(|line| {
            line.text.contains(|c: char| !c.is_whitespace() && !UNKNOWN.contains(c))
        });
        let characters = lines.iter().flat_map(|line| line.text.chars());
        let letters = characters.filter(|c| c.is_alphanumeric()).count();
        let drawing::Drawing { is_scan, fault, .. } = drawing;
        Ok(Page { number, lines, letters, unknown_glyphs, is_scan, fault })
    });
    budget.check()?;
    let mut pages = pages.into_iter().collect::<Result<Vec<Page>>>()?;
    if pages.iter().all(|page| page.letters == 0 || page.is_garbled()) {
        return Err(refusal(&mut pages));
    }
    let omissions = omissions(&pages).into_iter().chain(beyond_pages(catalog)).collect();
    Ok(Pages { lines: pages.into_iter().map(|page| page.lines).collect(), omissions })
}

impl Page {
    /// Whether so much is missing that the rest would not say what the page does.
    fn is_garbled(&self) -> bool {
        self.unknown_glyphs > self.letters
    }

    /// Why some of the page's text is missing, if it is.
    fn loss(&self) -> Option<String> {
        match &self.fault {
            Some(fault) => Some(fault.to_string()),
            None if self.is_scan => Some("only a picture; if it is a scan, it needs OCR".into()),
            None => (self.unknown_glyphs > 0)
                .then(|| "text in fonts that do not say which characters they draw".into()),
        }
    }
}

/// What a viewer shows of the file besides its pages.
fn beyond_pages(catalog: Node) -> impl Iterator<Item = String> {
    let attachment = |(_, file): (_, Node)| {
        format!("attachment {}: not read", mend(&file.get("UF").or(file.get("F")).decoded_text()))
    };
    let is_drawn_by_viewer = catalog.get("NeedsRendering").flag() == Some(true);
    let form = is_drawn_by_viewer.then(|| "the XFA form: print it to a PDF first".into());
    catalog.get("Names").get("EmbeddedFiles").named_leaves().into_iter().map(attachment).chain(form)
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
