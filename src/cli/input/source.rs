//! One file, URL or stream: its names, and reading it.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::address::Address;
use super::digest::Digest;
use crate::cli::request::Inputs;
use crate::cli::system::threads;
use crate::{Document, Error, RecordFormat, Stream};

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The format of its records, unless it is one document.
    pub records: Option<RecordFormat>,
    /// If set, it gets the hash of what is read.
    pub digest: Option<Digest>,
    /// How many components of the path were given as an argument.
    named_parts: usize,
    /// Set where a folder could not be listed. It is reported in its turn.
    fault: Option<String>,
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Source {
    pub fn new(path: PathBuf, inputs: &Inputs) -> Self {
        let records = inputs.decoding.records_in(&path);
        Self { named_parts: path.components().count(), path, records, digest: None, fault: None }
    }

    pub(super) fn in_folder(path: PathBuf, folder: &Path, inputs: &Inputs) -> Self {
        Self { named_parts: folder.components().count(), ..Self::new(path, inputs) }
    }

    pub(super) fn failed(path: &Path, cause: String) -> Self {
        Self { path: path.into(), records: None, digest: None, named_parts: 0, fault: Some(cause) }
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

    /// Whether a folder was named, and not this file.
    pub fn is_from_folder(&self) -> bool {
        !self.has_fault() && self.named_parts < self.path.components().count()
    }

    pub fn is_url(&self) -> bool {
        self.url().is_some()
    }

    /// The hash of a file's content as it is now. A pipe could not be read again, and has none.
    pub fn current_digest(&self) -> Option<u64> {
        let is_file = !self.is_stdin() && self.path.is_file();
        Digest::of(is_file.then(|| Stream::open(&self.path))?.ok()?.reader)
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    fn url(&self) -> Option<Address<'_>> {
        Address::new(self.path.to_str()?)
    }

    pub fn open(&self, inputs: &Inputs) -> Result<Stream> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        if let Some(url) = self.url() {
            return download(&url, inputs);
        }
        let mut stream = if self.is_stdin() {
            Stream::new(io::stdin(), None)
        } else {
            Stream::open(&self.path)
        }?;
        if let Some(digest) = &self.digest {
            stream.reader = Box::new(digest.watch(stream.reader));
        }
        Ok(stream)
    }

    /// `is_alone` tells whether this is the run's only document.
    pub fn read(&self, inputs: &Inputs, is_alone: bool) -> Result<Document> {
        let content = self.open(inputs)?.load(inputs.decoding)?;
        if is_alone {
            threads::prepare_for_document(inputs.jobs, content.bytes.len());
        }
        Ok(content.parse().map_err(|error| match error {
            // `--encoding` would garble the other inputs of the run.
            Error::OtherEncoding { cause, .. } if !is_alone => {
                Error::OtherEncoding { cause, remedy: "save it as UTF-8" }
            }
            error => error,
        })?)
    }
}

#[cfg(feature = "download")]
fn download(address: &Address, inputs: &Inputs) -> Result<Stream> {
    super::fetch::get(&address.url()?, inputs.timeout)
}

#[cfg(not(feature = "download"))]
fn download(address: &Address, _: &Inputs) -> Result<Stream> {
    address.url()?;
    bail!("this build lacks the cargo feature \"download\"")
}
