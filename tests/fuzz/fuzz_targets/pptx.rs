#![no_main]

use summarize::Format;
use summarize_fuzz::{archive, check};

const FIXED: [(&str, &str); 1] =
    [("ppt/presentation.xml", "<presentation><sldId r:id='slide.xml'/></presentation>")];
const PARTS: [&str; 5] =
    ["slide.xml", "_rels/slide.xml.rels", "notes.xml", "graphic.xml", "layout.xml"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(&archive(&FIXED, &PARTS, bytes), Format::Pptx));
