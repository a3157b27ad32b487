//! Each page's lines of text, in reading order.

use icu_normalizer::ComposingNormalizer;
use unpdf::parser::backend::{PdfBackend, RawBackend};
use unpdf::parser::{LayoutAnalyzer, TextLine, TextSpan};

use super::{guard, order};
use crate::support::error::{Error, Result};
use crate::support::parallel;

/// Pages to a task.
const TASK_PAGES: usize = 2;
/// In points. The largest page has 14,400.
const FAR_OFF_THE_PAGE: f32 = 50_000.0;

#[derive(Debug)]
pub(super) struct Line {
    pub text: String,
    pub page: u32,
    pub left: f32,
    pub right: f32,
    /// The baseline, which falls down the page.
    pub y: f32,
    pub size: f32,
    pub is_bold: bool,
    pub is_monospace: bool,
}

struct Page {
    lines: Vec<Line>,
    /// Roughly how many characters its fonts give no meaning for.
    undecoded: usize,
}

pub(super) fn pages(bytes: &[u8]) -> Result<Vec<Vec<Line>>> {
    let backend = open(bytes)?;
    let numbers: Vec<u32> = backend.pages().into_keys().collect();
    let pages =
        parallel::tabulate(numbers.len(), TASK_PAGES, |index| page(&backend, numbers[index]));
    let pages = pages.into_iter().collect::<Result<Vec<Page>>>()?;

    let characters =
        || pages.iter().flat_map(|page| &page.lines).flat_map(|line| line.text.chars());
    let is_garbled = |c: &char| matches!(c, '\u{FFFD}' | '\u{E000}'..='\u{F8FF}');
    let undecoded = pages.iter().map(|page| page.undecoded).sum::<usize>()
        + characters().filter(is_garbled).count();
    let readable = characters().filter(|c| c.is_alphanumeric()).count();
    if undecoded * 4 > readable {
        Err(Error::Unreadable("the PDF's text cannot be decoded, as its fonts do not say which characters they draw; run it through OCR".into()))
    } else if readable == 0 {
        Err(Error::Unreadable(
            "the PDF has no text; if it is a scan, run it through OCR first".into(),
        ))
    } else {
        Ok(pages.into_iter().map(|page| page.lines).collect())
    }
}

fn open(bytes: &[u8]) -> Result<RawBackend> {
    guard::check(bytes)?;
    let backend = RawBackend::load_bytes_with_password(bytes, None).map_err(failure)?;
    if backend.integrity().pages_incomplete() {
        return Err(Error::damaged("some of the PDF's pages are missing"));
    }
    Ok(backend)
}

fn failure(error: unpdf::Error) -> Error {
    match error {
        unpdf::Error::Encrypted | unpdf::Error::InvalidPassword => {
            Error::Encrypted("the PDF is encrypted; save a copy without its password".into())
        }
        error => Error::damaged(error),
    }
}

fn page(backend: &RawBackend, number: u32) -> Result<Page> {
    let analyzer = LayoutAnalyzer::new(backend);
    let mut spans = analyzer.extract_page_spans(number).map_err(failure)?;
    if analyzer.undecodable_content_streams() > 0 {
        return Err(Error::damaged(format!("page {number} cannot be unpacked")));
    }
    // The search for columns takes memory by the width of the text.
    spans.retain(|span| {
        [span.x, span.y, span.width, span.font_size]
            .iter()
            .all(|length| length.abs() < FAR_OFF_THE_PAGE)
    });
    // Stamps and notes up the margin are turned; so is all of a landscape page.
    let turned = spans.iter().filter(|span| span.is_rotated()).count();
    if turned * 2 < spans.len() {
        spans.retain(|span| !span.is_rotated());
    }
    let lines =
        order::as_drawn(spans).unwrap_or_else(|spans| analyzer.group_spans_into_lines_pub(spans));
    let lines = lines.into_iter().filter_map(|found| line(found, number)).collect();
    let undecoded =
        analyzer.page_facts().undecoded_text_codes as usize + 10 * analyzer.suppressed_text_runs();
    Ok(Page { lines, undecoded })
}

fn line(mut line: TextLine, page: u32) -> Option<Line> {
    let main = line.spans.iter().max_by_key(|span| span.text.len())?;
    let (y, size) = (main.y, main.font_size);
    let is_note_mark = |span: &TextSpan| {
        span.font_size < 0.8 * size
            && span.y > y + 0.15 * size
            && span.text.trim().parse::<u16>().is_ok()
    };
    // A raised number after a word or a stop points to a note. After a digit or a letter, it is a power.
    let mut follows_word = true;
    line.spans.retain(|span| {
        let is_kept = !(follows_word && is_note_mark(span));
        follows_word = span.text.trim_end().rsplit(' ').next().is_some_and(|word| {
            word.len() > 3 && !word.ends_with(char::is_numeric)
                || word.ends_with(['.', ',', '’', '”'])
        });
        is_kept
    });
    let visible = || line.spans.iter().filter(|span| !span.text.trim().is_empty());
    Some(Line {
        text: Some(mend(&line.text())).filter(|text| !text.is_empty())?,
        page,
        left: visible().map(|span| span.x).reduce(f32::min)?,
        right: visible().map(|span| span.x + span.width).reduce(f32::max)?,
        y,
        size,
        is_bold: visible().all(|span| span.is_bold),
        is_monospace: visible().all(|span| span.is_monospace),
    })
}

/// Spells out ligatures and other forms that only a typesetter needs.
fn mend(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' | '\u{2F00}'..='\u{2FDF}' => {
                mended += &ComposingNormalizer::new_nfkc().normalize(c.encode_utf8(&mut [0; 4]));
            }
            '\u{F0B7}' | '\u{F0A7}' => mended.push('•'),
            c if c.is_control() => mended.push(' '),
            '\u{200B}' | '\u{FEFF}' => {}
            c => mended.push(c),
        }
    }
    mended.trim().into()
}
