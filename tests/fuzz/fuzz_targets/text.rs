#![no_main]

use summarize::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| summarize_fuzz::check(bytes, Format::Text));
