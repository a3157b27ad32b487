//! From the arguments to the list of things to read.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use summarize::{Document, Encoding, Format, read_bytes};
use walkdir::WalkDir;

use super::args::{InputArgs, InputFormat};
use super::fetch;

/// One file, URL or stream.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub holds_records: bool,
    /// Set where a folder could not be listed. It is reported in its turn.
    fault: Option<String>,
}

/// A source's bytes, and what is known of them before they are read.
pub struct Opened {
    pub reader: Box<dyn Read + Send>,
    pub size: Option<u64>,
    pub hint: Option<Format>,
    pub encoding: Option<Encoding>,
}

/// The sources in order, and whether any argument was a folder.
pub fn list(args: &InputArgs) -> (Vec<Source>, bool) {
    let stdin = [PathBuf::from("-")];
    let inputs = if args.inputs.is_empty() { &stdin[..] } else { &args.inputs };
    let (mut sources, mut has_folder) = (Vec::with_capacity(inputs.len()), false);
    for path in inputs {
        if !is_stdin(path) && path.is_dir() {
            has_folder = true;
            walk(path, args, &mut sources);
        } else {
            sources.push(Source::new(path.clone(), args));
        }
    }
    (sources, has_folder)
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn has_records_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("jsonl") || extension.eq_ignore_ascii_case("ndjson")
}

fn walk(folder: &Path, args: &InputArgs, sources: &mut Vec<Source>) {
    let is_document = |path: &Path| match args.from {
        Some(InputFormat::Jsonl) => has_records_extension(path),
        _ => Format::from_path(path).is_some(),
    };
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let (before, mut skipped) = (sources.len(), 0);
    let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if is_hidden(&entry) {
                    entries.skip_current_dir();
                }
            }
            // A pipe or a device could block for ever. A link to a file is followed.
            Ok(entry)
                if !is_hidden(&entry)
                    && is_document(entry.path())
                    && (entry.file_type().is_file() || entry.path().is_file()) =>
            {
                sources.push(Source::new(entry.into_path(), args));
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
        let cause =
            format!("no documents in this folder; skipped {skipped} {files} no known extension");
        sources.push(Source::failed(folder, cause));
    }
}

impl Source {
    pub fn new(path: PathBuf, args: &InputArgs) -> Self {
        let holds_records = args
            .from
            .map_or_else(|| has_records_extension(&path), |from| from == InputFormat::Jsonl);
        Self { path, holds_records, fault: None }
    }

    fn failed(path: &Path, cause: String) -> Self {
        Self { path: path.into(), holds_records: false, fault: Some(cause) }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.url().map_or_else(
            || self.path.to_string_lossy(),
            |url| fetch::without_credentials(url).into(),
        )
    }

    /// How a message names this source.
    pub fn label(&self) -> Cow<'_, str> {
        if self.is_stdin() { "standard input".into() } else { self.name() }
    }

    pub fn is_stdin(&self) -> bool {
        is_stdin(&self.path)
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    fn url(&self) -> Option<&str> {
        self.path.to_str().filter(|argument| fetch::is_url(argument))
    }

    pub fn open(&self, args: &InputArgs) -> Result<Opened> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        if let Some(url) = self.url() {
            return fetch::get(url, args.timeout);
        }
        if self.is_stdin() {
            return Ok(Opened {
                reader: Box::new(io::stdin()),
                size: None,
                hint: None,
                encoding: None,
            });
        }
        let file = File::open(&self.path)?;
        let size = Some(file.metadata()?.len());
        Ok(Opened {
            reader: Box::new(file),
            size,
            hint: Format::from_path(&self.path),
            encoding: None,
        })
    }

    pub fn read(&self, args: &InputArgs) -> Result<Document> {
        let opened = self.open(args)?;
        let (bytes, encoding) =
            (read_bytes(opened.reader, opened.size)?, args.encoding.or(opened.encoding));
        let named = args.from.and_then(InputFormat::of_document);
        let format = named.unwrap_or_else(|| Format::detect(&bytes, opened.hint, encoding));
        Document::from_bytes(bytes, format, encoding).map_err(with_remedy)
    }
}

fn with_remedy(error: summarize::Error) -> anyhow::Error {
    match error {
        summarize::Error::Encoding(_) => {
            anyhow!("{error}; name its encoding, as in --encoding windows-1252")
        }
        summarize::Error::Binary => {
            anyhow!("{error}; for UTF-16 without a byte-order mark, add --encoding utf-16le")
        }
        error => error.into(),
    }
}
