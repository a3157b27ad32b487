//! From the arguments to the list of things to read.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use summarize::{Document, Encoding, Format, read_bytes};
use walkdir::WalkDir;

use super::args::{InputArgs, InputFormat};
use super::{fetch, threads};

/// One file, URL or stream.
#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub holds_records: bool,
    /// How many components of the path were given as an argument.
    named_parts: usize,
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
pub fn list(args: &InputArgs, skipped_folder: Option<&Path>) -> (Vec<Source>, bool) {
    let stdin = [PathBuf::from("-")];
    let inputs = if args.inputs.is_empty() { &stdin[..] } else { &args.inputs };
    let (mut sources, mut has_folder) = (Vec::with_capacity(inputs.len()), false);
    for path in inputs {
        if !is_stdin(path) && path.is_dir() {
            has_folder = true;
            let first = sources.len();
            walk(
                path,
                args,
                skipped_folder.and_then(|folder| folder.canonicalize().ok()),
                &mut sources,
            );
            sources[first..]
                .iter_mut()
                .for_each(|source| source.named_parts = path.components().count());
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

fn walk(
    folder: &Path,
    args: &InputArgs,
    skipped_folder: Option<PathBuf>,
    sources: &mut Vec<Source>,
) {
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
                let is_skipped = entry.depth() > 0
                    && skipped_folder.is_some()
                    && entry.path().canonicalize().ok() == skipped_folder;
                if is_hidden(&entry) || is_skipped {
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
        Self { named_parts: path.components().count(), path, holds_records, fault: None }
    }

    fn failed(path: &Path, cause: String) -> Self {
        Self { path: path.into(), holds_records: false, named_parts: 0, fault: Some(cause) }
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

    /// The path to mirror in an output folder. It has nothing that could lead out of one.
    pub fn relative_path(&self) -> PathBuf {
        if self.is_stdin() {
            return "stdin".into();
        }
        if self.url().is_some() {
            let name =
                self.name().replace(|c: char| !c.is_alphanumeric() && !"/.-".contains(c), "_");
            return name
                .split('/')
                .skip(1)
                .filter(|part| !matches!(*part, "" | "." | ".."))
                .collect();
        }
        let here = self.path.is_absolute().then(std::env::current_dir).and_then(Result::ok);
        let path = here.and_then(|here| self.path.strip_prefix(here).ok()).unwrap_or(&self.path);
        let is_name = |part: &Component| matches!(part, Component::Normal(_));
        if path.components().all(|part| is_name(&part) || part == Component::CurDir) {
            return path.components().filter(is_name).collect();
        }
        // As with `cp -r`, what lies elsewhere keeps its argument's last name and all below it.
        self.path.components().skip(self.named_parts.saturating_sub(1)).filter(is_name).collect()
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

    /// `is_alone` tells whether all threads are for this one document.
    pub fn read(&self, args: &InputArgs, is_alone: bool) -> Result<Document> {
        let opened = self.open(args)?;
        let (bytes, encoding) =
            (read_bytes(opened.reader, opened.size)?, args.encoding.or(opened.encoding));
        if is_alone {
            threads::prepare_for_document(args.jobs, bytes.len());
        }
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
