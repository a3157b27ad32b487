#![no_main]

use summarize::Format;
use summarize_fuzz::{archive, check};

const CONTAINER: (&str, &str) =
    ("META-INF/container.xml", r#"<container><rootfile full-path="p.opf"/></container>"#);
const PARTS: [&str; 4] = ["p.opf", "c0.xhtml", "c1.xhtml", "style.css"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(&archive(&[CONTAINER], &PARTS, bytes), Format::Epub)
});
