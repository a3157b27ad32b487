//! From the arguments to the list of things to read.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::glob;
use super::source::{Source, is_stdin};
use crate::cli::request::{Action, Inputs};
use crate::{Format, InputKind, RecordFormat};

/// Word keeps a `~$` file beside each document that is open.
const HIDDEN_PREFIXES: [&[u8]; 2] = [b".", b"~$"];

/// The sources in order, and whether any argument was a folder.
pub fn list(inputs: &Inputs, skipped_folder: Option<&Path>) -> (Vec<Source>, bool) {
    let stdin = [PathBuf::from("-")];
    let paths = if inputs.paths.is_empty() { &stdin[..] } else { &inputs.paths };
    let (mut sources, mut has_folder) = (Vec::with_capacity(paths.len()), false);
    for path in paths {
        if !is_stdin(path) && path.is_dir() {
            has_folder = true;
            let first = sources.len();
            walk(
                path,
                inputs,
                skipped_folder.and_then(|folder| folder.canonicalize().ok()),
                &mut sources,
            );
            sources[first..]
                .iter_mut()
                .for_each(|source| source.named_parts = path.components().count());
        } else {
            sources.push(Source::new(path.clone(), inputs));
        }
    }
    (sources, has_folder)
}

fn walk(
    folder: &Path,
    inputs: &Inputs,
    skipped_folder: Option<PathBuf>,
    sources: &mut Vec<Source>,
) {
    let verdict = |path: &Path, is_folder| glob::verdict(&inputs.globs, folder, path, is_folder);
    let is_document = |path: &Path| match inputs.decoding.from {
        Some(InputKind::Records(format)) => RecordFormat::from_path(path) == Some(format),
        _ => Format::from_path(path).is_some(),
    };
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0
            && HIDDEN_PREFIXES
                .iter()
                .any(|prefix| entry.file_name().as_encoded_bytes().starts_with(prefix))
    };
    let is_earlier_output = |path: &Path| {
        let is_below =
            |folder: &PathBuf| path.canonicalize().is_ok_and(|real| real.starts_with(folder));
        has_output_name(path) && skipped_folder.as_ref().is_some_and(is_below)
    };
    let (before, mut skipped) = (sources.len(), 0);
    let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                let is_skipped = entry.depth() > 0
                    && skipped_folder.is_some()
                    && entry.path().canonicalize().ok() == skipped_folder;
                let is_left_out = entry.depth() > 0 && verdict(entry.path(), true) == Some(false);
                if is_hidden(&entry) || is_skipped || is_left_out {
                    entries.skip_current_dir();
                }
            }
            // A pipe or a device could block for ever. A link to a file is followed.
            Ok(entry)
                if !is_hidden(&entry)
                    && verdict(entry.path(), false)
                        .unwrap_or_else(|| is_document(entry.path()))
                    && !is_earlier_output(entry.path())
                    && (entry.file_type().is_file() || entry.path().is_file()) =>
            {
                sources.push(Source::new(entry.into_path(), inputs));
            }
            Ok(entry) => skipped += usize::from(entry.depth() > 0),
            Err(error) => {
                let cause =
                    error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
                sources.push(Source::failed(error.path().unwrap_or(folder), cause));
            }
        }
    }
    if sources.len() == before {
        let files = if skipped == 1 {
            "file that is hidden or has"
        } else {
            "files that are hidden or have"
        };
        let cause = if inputs.globs.is_empty() {
            let remedy = if skipped == 0 { "" } else { "; --glob names others to read" };
            format!(
                "no documents in this folder; skipped {skipped} {files} no known extension{remedy}"
            )
        } else {
            "no documents in this folder match --glob".into()
        };
        sources.push(Source::failed(folder, cause));
    }
}

/// Whether a name is such as `a.pdf.summary.txt`, and not just `board.summary.txt`.
fn has_output_name(path: &Path) -> bool {
    let without_extension = path.with_extension("");
    let input = without_extension.with_extension("");
    let is_input =
        input.extension().is_some() || input.ends_with("merged") || input.ends_with("stdin");
    is_input
        && without_extension
            .extension()
            .is_some_and(|found| Action::NOUNS.iter().any(|noun| found == *noun))
}
