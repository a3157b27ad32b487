#![no_main]

use summarize::Format;
use summarize_fuzz::{archive, check};

const PARTS: [&str; 3] = ["content.xml", "styles.xml", "Object 1/content.xml"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(&archive(&[], &PARTS, bytes), Format::Odt));
