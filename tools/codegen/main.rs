//! Keeps start-up short: compiles tables that the program searches in place.

mod cues;
mod lexicon;
#[path = "../../src/support/packed_table.rs"]
#[allow(dead_code, reason = "only the program searches tables")]
mod packed_table;
mod word_lists;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=data/cues");
    write("cues.rs", cues::constants()?)?;
    println!("cargo::rerun-if-changed=data/english/words.txt");
    println!("cargo::rerun-if-changed=data/english/irregular.txt");
    println!("cargo::rerun-if-changed=data/english/endings.txt");
    println!("cargo::rerun-if-changed=data/languages");
    write("lexicon.bin", lexicon::table()?)?;
    write("endings.rs", lexicon::endings()?)?;
    word_lists::write_tables()?;
    write_entities()?;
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

/// The characters of HTML's entities, and where those of each name start.
fn write_entities() -> Result<()> {
    let (mut characters, mut starts) = (String::new(), Vec::new());
    for entity in &entities::ENTITIES {
        starts.push((entity.entity.trim_start_matches('&'), u32::try_from(characters.len())?));
        characters.extend([entity.characters, "\0"]);
    }
    write("entities.bin", packed_table::PackedTable::build(&starts))?;
    write("entities.txt", characters)
}

/// The rank of each token of `o200k_base`.
#[cfg(feature = "tokens")]
fn tokens() -> Result<Vec<u8>> {
    let encoding = tiktoken_rs::o200k_base()?;
    // The special tokens come after a gap in the ranks.
    let ranks = (0..).map_while(|rank| Some((encoding.decode_bytes(&[rank]).ok()?, rank)));
    Ok(packed_table::PackedTable::build(&ranks.collect::<Vec<_>>()))
}
