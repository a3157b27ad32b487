//! Fits the built-in models. The same sets in the same order give the same file.
//!
//!     cargo run --release --features training --example train -- MODEL FILE SET...
//!
//! `FILE` is `data/MODEL.safetensors`. `docs/training.md` has the models, their order and their sets.

mod asides;
mod model_file;
mod network;
mod optimizer;
mod questions;
mod records;
mod salience;
mod stance;
mod translations;

use anyhow::{Result, bail};

const USAGE: &str = "usage: train translations|asides|salience|stance|questions FILE SET...";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, output, sets @ ..] = &arguments[..] else { bail!(USAGE) };
    let fit = match model.as_str() {
        "translations" => translations::fit,
        "asides" => asides::fit,
        "salience" => salience::fit,
        "stance" => stance::fit,
        "questions" => questions::fit,
        _ => bail!(USAGE),
    };
    fit(sets)?.write(output)
}
