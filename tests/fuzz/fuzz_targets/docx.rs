#![no_main]

use summarize::Format;
use summarize_fuzz::{archive, check};

const PARTS: [&str; 7] = [
    "word/document.xml",
    "word/styles.xml",
    "word/_rels/document.xml.rels",
    "word/chunk.html",
    "word/numbering.xml",
    "word/footnotes.xml",
    "graphic.xml",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(&archive(&[], &PARTS, bytes), Format::Docx));
