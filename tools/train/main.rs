//! Fits the built-in models. The same sets in the same order give the same file.
//!
//!     cargo run --release --features training --example train -- MODEL FILE SET.jsonl...
//!
//! `MODEL` is `asides`, `questions` or `salience`, and `FILE` is `data/MODEL.safetensors`.

mod asides;
mod model_file;
mod network;
mod optimizer;
mod questions;
mod records;
mod salience;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [model, output, sets @ ..] if model == "asides" => asides::fit(sets)?.write(output),
        [model, output, sets @ ..] if model == "salience" => salience::fit(sets)?.write(output),
        [model, output, sets @ ..] if model == "questions" => questions::fit(sets)?.write(output),
        _ => bail!("usage: train asides|questions|salience FILE SET.jsonl..."),
    }
}
