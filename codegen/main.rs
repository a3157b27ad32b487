//! Keeps start-up short: compiles tables that the program searches in place.

mod lexicon;
#[path = "../src/support/packed_table.rs"]
#[allow(dead_code, reason = "only the program searches tables")]
mod packed_table;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data/english/words.txt");
    println!("cargo::rerun-if-changed=data/english/irregular.txt");
    println!("cargo::rerun-if-changed=data/english/endings.txt");
    write("lexicon.bin", lexicon::table()?)?;
    write("endings.rs", lexicon::endings()?)?;
    write("stop_words.rs", stop_words())?;
    #[cfg(feature = "tokens")]
    {
        write("tokens.bin", tokens()?)?;
        write("tokens.regex", tiktoken_rs::O200K_BASE_PAT_STR)?;
    }
    Ok(())
}

fn write(name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(name), contents)?)
}

/// Each language's list as one string. A pointer to each word would be relocated at every start.
fn stop_words() -> String {
    let list = |&code| (code, stop_words::get(code).join("\n"));
    format!("{:?}", stop_words::available_languages().iter().map(list).collect::<Vec<_>>())
}

/// The rank of each token of `o200k_base`.
#[cfg(feature = "tokens")]
fn tokens() -> Result<Vec<u8>> {
    let encoding = tiktoken_rs::o200k_base()?;
    // The special tokens come after a gap in the ranks.
    let ranks = (0..).map_while(|rank| Some((encoding.decode_bytes(&[rank]).ok()?, rank)));
    Ok(packed_table::PackedTable::build(&ranks.collect::<Vec<_>>()))
}
