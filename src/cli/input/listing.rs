//! From the arguments to the list of things to read.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::glob::Filter;
use super::source::{Source, is_stdin};
use crate::cli::request::Inputs;
use crate::support::typography::counted;
use crate::{Format, InputKind, RecordFormat};

/// Word keeps a `~$` file beside each document that is open.
const HIDDEN_PREFIXES: [&[u8]; 2] = [b".", b"~$"];
const MOST_LISTED_EXTENSIONS: usize = 5;
const NO_MATCH: &str = "no documents in this folder match --glob";

#[derive(Default)]
pub struct Listing {
    pub sources: Vec<Source>,
    /// Whether any argument was a folder.
    pub has_folder: bool,
    /// The files in folders that were passed over for their format.
    pub unread: Vec<PathBuf>,
}

impl Listing {
    /// The documents in `skipped_folder` are not inputs.
    pub fn new(inputs: &Inputs, skipped_folder: Option<&Path>) -> Self {
        let stdin = [PathBuf::from("-")];
        let paths = if inputs.paths.is_empty() { &stdin[..] } else { &inputs.paths };
        let skipped_folder = skipped_folder.and_then(|folder| folder.canonicalize().ok());
        let mut listing = Self::default();
        for path in paths {
            if is_stdin(path) || !path.is_dir() {
                listing.sources.push(Source::new(path.clone(), inputs));
                continue;
            }
            listing.has_folder = true;
            let filter = Filter::new(&inputs.globs, path);
            // A shell's `notes/*` names the very folder that a pattern is to leave out.
            if paths.len() == 1 || !filter.excludes_folder(Path::new("")) {
                listing.walk(path, &filter, inputs, skipped_folder.as_deref());
            }
        }
        if listing.sources.is_empty() {
            listing.sources.push(Source::failed(&paths[0], NO_MATCH.into()));
        }
        listing
    }

    fn walk(&mut self, folder: &Path, filter: &Filter, inputs: &Inputs, skipped: Option<&Path>) {
        let is_document = |path: &Path| match inputs.decoding.from {
            Some(InputKind::Records(format)) => RecordFormat::from_path(path) == Some(format),
            _ => Format::from_path(path).is_some(),
        };
        let below = |entry: &DirEntry| {
            entry.path().strip_prefix(folder).map(Path::to_owned).unwrap_or_default()
        };
        let is_entered = |entry: &DirEntry| {
            let is_skipped =
                || skipped.is_some() && entry.path().canonicalize().ok().as_deref() == skipped;
            !filter.excludes_folder(&below(entry))
                && (entry.depth() == 0 || !is_hidden(entry) && !is_skipped())
        };
        let (first, first_unread, mut hidden) = (self.sources.len(), self.unread.len(), 0);
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !entry.file_type().is_dir() || is_entered(entry))
        {
            match entry {
                // A pipe or a device could block for ever. A link to a file is followed.
                Ok(entry) if !entry.file_type().is_file() && !entry.path().is_file() => {}
                Ok(entry) if is_hidden(&entry) => hidden += 1,
                Ok(entry) => match filter.verdict(&below(&entry)) {
                    None if !is_document(entry.path()) => self.unread.push(entry.into_path()),
                    None | Some(true) => {
                        self.sources.push(Source::in_folder(entry.into_path(), folder, inputs))
                    }
                    Some(false) => {}
                },
                Err(error) => {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), io::Error::to_string);
                    self.sources.push(Source::failed(error.path().unwrap_or(folder), cause));
                }
            }
        }
        if self.sources.len() == first {
            let skipped = hidden + self.unread.drain(first_unread..).count();
            let cause = if inputs.globs.is_empty() { why_empty(skipped) } else { NO_MATCH.into() };
            self.sources.push(Source::failed(folder, cause));
        }
    }

    /// One line on the files that no reader takes, if there are any.
    pub fn notice(&self) -> Option<String> {
        let extension = |path: &PathBuf| Some(format!(".{}", path.extension()?.display()));
        let extensions: BTreeSet<String> = self.unread.iter().filter_map(extension).collect();
        let mut listed: Vec<&str> =
            extensions.iter().take(MOST_LISTED_EXTENSIONS).map(String::as_str).collect();
        listed.extend((extensions.len() > listed.len()).then_some("…"));
        let kinds =
            if listed.is_empty() { String::new() } else { format!(" ({})", listed.join(", ")) };
        let files = counted(self.unread.len(), "file");
        (!self.unread.is_empty())
            .then(|| format!("skipped {files} of other formats{kinds}; --glob names files to read"))
    }
}

fn is_hidden(entry: &DirEntry) -> bool {
    HIDDEN_PREFIXES.iter().any(|prefix| entry.file_name().as_encoded_bytes().starts_with(prefix))
}

fn why_empty(skipped: usize) -> String {
    let files =
        if skipped == 1 { "file that is hidden or has" } else { "files that are hidden or have" };
    let remedy = if skipped == 0 { "" } else { "; --glob names others to read" };
    format!("no documents in this folder; skipped {skipped} {files} no known extension{remedy}")
}
