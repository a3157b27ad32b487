//! The documents that the server may read, and those that it keeps in memory.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;

use crate::cli::input::Listing;
use crate::cli::request::Inputs;
use crate::support::parallel;
use crate::{Analysis, Decoding, Document, Stream};

/// The text that is kept analysed, beside what was last asked for. An analysis takes about ten times
/// the memory of its text.
const MOST_KEPT_BYTES: usize = 64 << 20;
const MOST_KEPT_PATHS: usize = 256;

pub struct Library {
    /// Without links.
    roots: Vec<PathBuf>,
    /// The last that was used first.
    kept: Mutex<VecDeque<Arc<Shelf>>>,
}

/// What one path stands for.
pub struct Shelf {
    files: Vec<Version>,
    pub is_folder: bool,
    /// A document for each file. One that cannot be read is empty.
    pub analysis: Analysis,
    /// Why, for each file that is read in part or not at all.
    pub faults: Vec<String>,
}

/// A file as it was when it was read.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Version {
    path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
    /// The inode and the time of its last change, which no program can set back.
    identity: [i64; 3],
}

impl Version {
    fn of(path: PathBuf) -> Option<Self> {
        let file = path.metadata().ok().filter(|found| found.is_file())?;
        let identity = cfg_select! {
            unix => {{
                use std::os::unix::fs::MetadataExt;
                [file.ino() as i64, file.ctime(), file.ctime_nsec()]
            }}
            _ => [0; 3],
        };
        Some(Self { path, bytes: file.len(), modified: file.modified().ok(), identity })
    }
}

impl Library {
    pub fn new(folders: &[PathBuf]) -> Result<Self> {
        let real = |folder: &PathBuf| {
            let root = folder.canonicalize().ok().filter(|root| root.is_dir());
            root.with_context(|| format!("{}: no such folder", folder.display()))
        };
        Ok(Self { roots: folders.iter().map(real).collect::<Result<_>>()?, kept: Mutex::default() })
    }

    pub fn folders(&self) -> String {
        self.roots.iter().map(|root| root.display().to_string()).collect::<Vec<_>>().join(", ")
    }

    /// The documents at `path` as they are now. An empty path stands for all the folders.
    pub fn open(&self, path: &str) -> Result<Arc<Shelf>> {
        let paths = if path.is_empty() { self.roots.clone() } else { vec![self.resolve(path)?] };
        let is_folder = paths[0].is_dir();
        let files = if is_folder {
            self.list(paths)
        } else {
            Vec::from_iter(Version::of(paths[0].clone()))
        };
        ensure!(!files.is_empty(), "{path:?} holds no documents");

        let lock = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known: Vec<Arc<Shelf>> = lock().iter().cloned().collect();
        let shelf =
            match known.iter().find(|shelf| shelf.is_folder == is_folder && shelf.files == files) {
                Some(shelf) => Arc::clone(shelf),
                None => Arc::new(self.read(files, is_folder, &known)?),
            };
        let mut kept = lock();
        kept.retain(|other| !Arc::ptr_eq(other, &shelf));
        let mut bytes = 0;
        kept.retain(|other| {
            bytes += Document::total_bytes(other.analysis.documents());
            bytes <= MOST_KEPT_BYTES
        });
        kept.truncate(MOST_KEPT_PATHS - 1);
        kept.push_front(Arc::clone(&shelf));
        Ok(shelf)
    }

    /// The same message serves what is missing and what is outside, so it tells nothing of the rest
    /// of the disk.
    fn resolve(&self, path: &str) -> Result<PathBuf> {
        let found = self.roots.iter().find_map(|root| self.real_path_inside(&root.join(path)));
        found.with_context(|| format!("no file or folder {path:?} below {}", self.folders()))
    }

    /// Hidden files, such as `.env`, count as outside.
    fn real_path_inside(&self, path: &Path) -> Option<PathBuf> {
        let real = path.canonicalize().ok()?;
        let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
        let mut below = self.roots.iter().filter_map(|root| real.strip_prefix(root).ok());
        below.any(|below| !below.components().any(is_hidden)).then_some(real)
    }

    fn list(&self, folders: Vec<PathBuf>) -> Vec<Version> {
        let sources = Listing::new(&Inputs { paths: folders, ..Inputs::default() }, None).sources;
        // The walk follows no link to a folder, so only a file itself can lead outside.
        let is_inside =
            |path: &PathBuf| !path.is_symlink() || self.real_path_inside(path).is_some();
        sources
            .into_iter()
            .map(|source| source.path)
            .filter(is_inside)
            .filter_map(Version::of)
            .collect()
    }

    /// Only the files that are on none of the `known` shelves are read again.
    fn read(&self, files: Vec<Version>, is_folder: bool, known: &[Arc<Shelf>]) -> Result<Shelf> {
        let known =
            known.iter().flat_map(|shelf| shelf.files.iter().zip(shelf.analysis.documents()));
        let known: HashMap<&Version, &Document> =
            known.filter(|(_, document)| !document.blocks().is_empty()).collect();
        let read = |file: &Version| -> Result<Document> {
            let document = match known.get(file) {
                Some(&document) => document.clone(),
                None if Decoding::default().records_in(&file.path).is_some() => {
                    bail!("it holds records, not prose")
                }
                None => Stream::open(&file.path)?.load(Decoding::default())?.parse()?,
            };
            Ok(Document { name: is_folder.then(|| self.name(&file.path)), ..document })
        };
        let (mut documents, mut faults) = (Vec::new(), Vec::new());
        for (file, document) in files.iter().zip(parallel::map(files.iter().collect(), read)) {
            let name = self.name(&file.path);
            let document = match document {
                Err(error) if is_folder => {
                    faults.push(format!("{name}: {error:#}"));
                    Document::default()
                }
                document => document.with_context(|| name.clone())?,
            };
            faults
                .extend(document.omissions().iter().map(|omission| format!("{name}: {omission}")));
            documents.push(document);
        }
        let analysis =
            if is_folder { Analysis::merge(documents) } else { Analysis::new(documents.remove(0)) };
        Ok(Shelf { files, is_folder, analysis, faults })
    }

    /// A name that [`Self::open`] takes for the same file.
    fn name(&self, path: &Path) -> String {
        let below = path.strip_prefix(&self.roots[0]).ok().filter(|_| self.roots.len() == 1);
        below.unwrap_or(path).display().to_string()
    }
}
