//! Times the library on the given files, in one process and with the text already in memory.
//!
//!     cargo bench --bench library -- FILE...

use std::hint::black_box;
use std::time::{Duration, Instant};

use summarize::{Document, Format, KeywordExtractor, Method, Summarizer};

fn main() -> summarize::Result<()> {
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let bytes = std::fs::read(&path)?;
        let format = Format::detect(&bytes, Format::from_path(path.as_ref()), None);
        let document = Document::from_bytes(bytes.clone(), format, None)?;
        println!("{path}");
        report("reading", || Document::from_bytes(bytes.clone(), format, None));
        for &method in Method::ALL {
            report(method.name(), || Summarizer::new().method(method).summarize(&document));
        }
        report("keywords", || KeywordExtractor::new().extract(&document));
    }
    Ok(())
}

fn report<T>(name: &str, work: impl Fn() -> T) {
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < 3 || start.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(work());
        times.push(start.elapsed());
    }
    times.sort_unstable();
    println!("  {name:18}{:10.3} ms", times[times.len() / 2].as_secs_f64() * 1000.0);
}
