//! `--resume`: which outputs need not be made again.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::cli::input::Source;

/// Whether `output` holds all of `source`'s results.
pub fn is_done(source: &Source, output: &Path) -> bool {
    // A power cut can leave a renamed file empty.
    let found = fs::symlink_metadata(output).ok().filter(|file| file.is_file() && file.len() > 0);
    let written = found.and_then(|file| file.modified().ok());
    written.is_some_and(|time| source.is_unchanged_since(time)) && !mark_of(output).exists()
}

/// Notes that some records of `output` failed, which not every format shows.
pub(super) fn mark_failed(output: &Path) -> io::Result<()> {
    match File::create_new(mark_of(output)) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

pub(super) fn unmark(output: &Path) {
    // A mark that stays only has the work done again.
    let _ = fs::remove_file(mark_of(output));
}

fn mark_of(output: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(output.file_name().unwrap_or_default());
    name.push(".failed");
    output.with_file_name(name)
}
