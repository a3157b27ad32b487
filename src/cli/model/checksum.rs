//! Checking a file against the hash by which the hub knows it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, SHA256};

/// Large files go by their SHA-256, and small ones by Git's SHA-1. A mirror may use a tag of
/// another length, which says nothing of the content.
pub fn contradicts(hash: &str, path: &Path) -> io::Result<bool> {
    let file = File::open(path)?;
    let (algorithm, prefix) = match hash.len() {
        64 => (&SHA256, String::new()),
        40 => (&SHA1_FOR_LEGACY_USE_ONLY, format!("blob {}\0", file.metadata()?.len())),
        _ => return Ok(false),
    };
    let (mut digest, mut file) = (Context::new(algorithm), BufReader::new(file));
    digest.update(prefix.as_bytes());
    while let bytes @ [_, ..] = file.fill_buf()? {
        digest.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    let found: String = digest.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(!found.eq_ignore_ascii_case(hash))
}
