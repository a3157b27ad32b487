//! `peer pithy|summary FILE...` prints the top 40% of each file. With no file, it only starts.

use std::io::{self, BufWriter, Write};

fn with_pithy(name: &str, text: String, out: &mut impl Write) -> io::Result<()> {
    // These are the arguments that pithy's own command passes with `--approximate`, its fast mode.
    let mut summariser = pithy::Summariser::new();
    summariser.add_raw_text(name.into(), text, ".", 50, 1500, false);
    let count = usize::max(1, summariser.sentences.len() * 4 / 10);
    let mut top = summariser.approximate_top_sentences(count, 3.0, 0.6);
    top.sort_by_key(|found| found.index);
    top.iter().try_for_each(|found| writeln!(out, "{}.", found.text.trim()))
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let summarizer = std::cell::LazyCell::new(|| summary::Summarizer::new(summary::Language::English));
    let mut out = BufWriter::new(io::stdout().lock());
    for name in arguments.iter().skip(2) {
        let text = std::fs::read_to_string(name)?;
        match arguments[1].as_str() {
            "pithy" => with_pithy(name, text, &mut out)?,
            _ => writeln!(out, "{}", summarizer.summarize_ratio(&text, 0.4).join("\n"))?,
        }
    }
    out.flush()
}
