//! What an output folder remembers of how each of its files was made, for `--resume`.
//!
//! It is a cache of hashes: whatever is missing or damaged in it only has work done again.

use std::fs::{self, File, Metadata};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use foldhash::HashMap;

use crate::cli::input::digest::Digest;

const FILE_NAME: &str = ".summarize-resume";

/// A file of the output folder, and what it is made from.
#[derive(Clone)]
pub struct Target {
    /// From the folder.
    pub path: PathBuf,
    /// A hash of all that decides the output, but for the input's content.
    pub recipe: u64,
    /// That content. A URL's is taken to stay the same, and has no digest.
    pub input: Option<Digest>,
}

/// The default entry matches no output.
#[derive(Clone, Copy, Default)]
struct Entry {
    stamp: u64,
    /// When the output was written, in nanoseconds. A file that is older is another one. A newer
    /// one has the user's corrections, which are kept.
    written: u64,
}

impl Entry {
    fn new(target: &Target, input: Option<u64>, output: &Metadata) -> Option<Self> {
        let written = output.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos() as u64;
        // A power cut can leave a renamed file empty.
        Some(Self { stamp: hash((target.recipe, input, output.len() == 0)), written })
    }

    /// The line end comes first, so that a torn line before it does no harm.
    fn line(self, key: u64) -> String {
        format!("\n{key:x} {:x} {:x}", self.written, self.stamp)
    }

    fn parse(line: &str) -> Option<(u64, Self)> {
        let mut numbers = line.split(' ').map(|number| u64::from_str_radix(number, 16).ok());
        let (key, written, stamp) = (numbers.next()??, numbers.next()??, numbers.next()??);
        Some((key, Self { stamp, written }))
    }
}

/// The same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The last entry of each output, by the hash of its path.
#[derive(Default)]
pub struct Ledger(HashMap<u64, Entry>);

impl Ledger {
    pub fn read(folder: &Path) -> Self {
        let path = folder.join(FILE_NAME);
        let bytes = plain_file(&path).and_then(|_| fs::read(&path).ok()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let ledger = Self(text.lines().filter_map(Entry::parse).collect());
        // Runs only append, so outdated lines are dropped once they are the most.
        if text.lines().count() > 2 * ledger.0.len() + 1 {
            let lines: String = ledger.0.iter().map(|(&key, entry)| entry.line(key)).collect();
            let _ = fs::write(path, lines);
        }
        ledger
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(&hash(path))
    }

    /// Whether the file of `target` was made by its recipe from the input that has this `digest`.
    pub fn is_current(
        &self,
        folder: &Path,
        target: &Target,
        digest: impl FnOnce() -> Option<u64>,
    ) -> bool {
        let compare = || {
            let then = self.0.get(&hash(&target.path))?;
            let output = plain_file(&folder.join(&target.path))?;
            let input = if target.input.is_some() { Some(digest()?) } else { None };
            let now = Entry::new(target, input, &output)?;
            Some(now.stamp == then.stamp && now.written >= then.written)
        };
        compare() == Some(true)
    }
}

/// Adds to a folder's ledger. Each line is one write, so runs side by side do not mix theirs.
#[derive(Default)]
pub(super) struct Recorder(Option<File>);

impl Recorder {
    /// Call it before the file of `target` is replaced, as the run may end right after that.
    pub fn forget(&mut self, folder: &Path, target: &Target) {
        if folder.join(&target.path).exists() && self.add(folder, target, Entry::default()).is_err()
        {
            let _ = fs::remove_file(folder.join(FILE_NAME));
        }
    }

    /// Notes the new file of `target`. Unless it `is_complete`, a later run makes it again.
    pub fn record(&mut self, folder: &Path, target: &Target, is_complete: bool) {
        let input = target.input.as_ref().and_then(Digest::value);
        let output = plain_file(&folder.join(&target.path)).filter(|_| is_complete);
        let entry = output.and_then(|output| Entry::new(target, input, &output));
        let _ = self.add(folder, target, entry.unwrap_or_default());
    }

    fn add(&mut self, folder: &Path, target: &Target, entry: Entry) -> io::Result<()> {
        let path = folder.join(FILE_NAME);
        if self.0.is_none() && (plain_file(&path).is_some() || path.symlink_metadata().is_err()) {
            self.0 = Some(File::options().create(true).append(true).open(path)?);
        }
        let line = entry.line(hash(&target.path));
        self.0.iter().try_for_each(|mut file| file.write_all(line.as_bytes()))
    }
}

/// A link could lead out of the folder, and a pipe could block.
fn plain_file(path: &Path) -> Option<Metadata> {
    path.symlink_metadata().ok().filter(Metadata::is_file)
}
