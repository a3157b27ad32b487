//! One file, URL or stream: its names, and reading it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};

use super::address::Address;
use super::opened::Opened;
use super::records::RecordFormat;
use super::unpack::{inner_name, unpack};
use crate::cli::request::{InputKind, Inputs};
use crate::cli::system::threads;
use crate::{Document, Format, read_bytes};

/// How much of an input tells whether it is text at all.
const HEAD_BYTES: usize = 256;
/// How much of an input tells whether it is JSON.
const JSON_HEAD_BYTES: u64 = 64 * 1024;

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The format of its records, unless it is one document.
    pub records: Option<RecordFormat>,
    /// How many components of the path were given as an argument.
    pub(super) named_parts: usize,
    /// Set where a folder could not be listed. It is reported in its turn.
    fault: Option<String>,
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Source {
    pub fn new(path: PathBuf, inputs: &Inputs) -> Self {
        let records = match inputs.kind {
            Some(InputKind::Records(format)) => Some(format),
            Some(InputKind::Document(_)) => None,
            None => RecordFormat::from_path(inner_name(&path)),
        };
        Self { named_parts: path.components().count(), path, records, fault: None }
    }

    pub(super) fn failed(path: &Path, cause: String) -> Self {
        Self { path: path.into(), records: None, named_parts: 0, fault: Some(cause) }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.url().map_or_else(|| self.path.to_string_lossy(), |url| url.name().into())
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

    pub fn holds_records(&self) -> bool {
        self.records.is_some()
    }

    /// A URL is taken to stay the same, and a pipe never to.
    pub fn is_unchanged_since(&self, time: SystemTime) -> bool {
        let file = self.path.metadata().ok().filter(|own| own.is_file() && !self.is_stdin());
        let changed = file.and_then(|file| file.modified().ok());
        self.url().is_some() || changed.is_some_and(|changed| changed <= time)
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    fn url(&self) -> Option<Address<'_>> {
        Address::new(self.path.to_str()?)
    }

    pub fn open(&self, inputs: &Inputs) -> Result<Opened> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        if let Some(url) = self.url() {
            return download(&url, inputs);
        }
        let hint = Format::from_path(inner_name(&self.path));
        let (reader, size): (Box<dyn Read + Send>, _) = if self.is_stdin() {
            (Box::new(io::stdin()), None)
        } else {
            let file = File::open(&self.path)?;
            let size = file.metadata()?.len();
            (Box::new(file), Some(size))
        };
        Ok(unpack(Opened { reader, size, hint, encoding: None })?)
    }

    /// `is_alone` tells whether all threads are for this one document.
    pub fn read(&self, inputs: &Inputs, is_alone: bool) -> Result<Document> {
        let mut opened = self.open(inputs)?;
        if inputs.kind.is_none() && opened.hint.is_none() {
            opened = refuse_json(opened)?;
        }
        let (bytes, encoding) =
            (read_bytes(opened.reader, opened.size)?, inputs.encoding.or(opened.encoding));
        if is_alone {
            threads::prepare_for_document(inputs.jobs, bytes.len());
        }
        let format = match inputs.kind {
            Some(InputKind::Document(format)) => format,
            _ => Format::detect(&bytes, opened.hint, encoding),
        };
        let head = bytes[..bytes.len().min(HEAD_BYTES)].to_vec();
        Document::from_bytes(bytes, format, encoding)
            .map_err(|error| with_remedy(error, &head, is_alone))
    }
}

/// Records have to be known before anything is read, since they decide the output's format.
fn refuse_json(mut opened: Opened) -> Result<Opened> {
    let mut head = Vec::new();
    let length = opened.reader.by_ref().take(JSON_HEAD_BYTES).read_to_end(&mut head)?;
    let is_cut = length as u64 == JSON_HEAD_BYTES;
    if let Some(format) = RecordFormat::from_head(&head, is_cut) {
        bail!("this is JSON, not prose; add --from {} to read its records", format.name());
    }
    // A terminal that has ended would wait again at another read.
    let rest = if is_cut { opened.reader } else { Box::new(io::empty()) };
    Ok(Opened { reader: Box::new(io::Cursor::new(head).chain(rest)), ..opened })
}

#[cfg(feature = "download")]
fn download(address: &Address, inputs: &Inputs) -> Result<Opened> {
    super::fetch::get(&address.url()?, inputs.timeout)
}

#[cfg(not(feature = "download"))]
fn download(address: &Address, _: &Inputs) -> Result<Opened> {
    address.url()?;
    bail!("this build lacks the cargo feature \"download\"")
}

/// `--encoding` is named only where it can help: it would garble any other input of the run.
fn with_remedy(error: crate::Error, head: &[u8], is_alone: bool) -> anyhow::Error {
    let is_text = !head.iter().any(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A));
    let option = match (&error, head) {
        (crate::Error::Encoding(_), _) if is_text => {
            "name its encoding, as in --encoding windows-1252"
        }
        (crate::Error::Binary, [b'\t'..=0xFF, 0, b'\t'..=0xFF, 0, ..]) => {
            "if it is UTF-16, add --encoding utf-16le"
        }
        (crate::Error::Binary, [0, b'\t'..=0xFF, 0, b'\t'..=0xFF, ..]) => {
            "if it is UTF-16, add --encoding utf-16be"
        }
        _ => return error.into(),
    };
    anyhow!("{error}; {}", if is_alone { option } else { "save it as UTF-8" })
}
