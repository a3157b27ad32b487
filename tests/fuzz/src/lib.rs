//! What every fuzz target checks.

use std::io::{Cursor, Write};

use summarize::{Document, Format, KeywordExtractor, Layout, Length, Method, Summarizer};
use zip::write::{SimpleFileOptions, ZipWriter};

const BUDGET: usize = 80;

/// Reads `bytes`, and holds whatever comes of them to the promises of the output.
pub fn check(bytes: &[u8], format: Format) {
    let Ok(document) = Document::from_bytes(bytes.into(), format, None) else { return };
    let method = Method::ALL[bytes.len() % Method::ALL.len()];
    let summarizer = Summarizer::new().method(method).layout(Layout::Markdown);
    let summary = summarizer.length(Length::Chars(BUDGET)).unwrap().summarize(&document);
    assert!(summary.as_str().chars().count() <= BUDGET);
    let mut end = 0;
    for sentence in summary.all_sentences() {
        assert!(end <= sentence.start && sentence.score.is_finite());
        assert!(document.text().get(sentence.start..sentence.end).is_some());
        end = sentence.end;
    }
    summary.keywords(&KeywordExtractor::new());
}

/// An archive of the `fixed` members, and of `names` filled with the parts of `bytes` between NULs.
pub fn archive(fixed: &[(&str, &str)], names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let fixed = fixed.iter().map(|(name, text)| (name, text.as_bytes()));
    for (name, content) in fixed.chain(names.iter().zip(bytes.split(|&byte| byte == 0))) {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
