//! `--output-dir`: one file an input, inside that folder, whole or not at all.

use std::cell::LazyCell;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use foldhash::{HashMap, HashSet};
use tempfile::NamedTempFile;

use super::ledger::Ledger;
use crate::cli::input::Source;
use crate::cli::request::Action;
use crate::cli::system::RemovedOnInterrupt;

/// Refuses a run in which two inputs share an output, or an output is an input.
pub fn check(folder: &Path, targets: &[(&Source, PathBuf)], sources: &[Source]) -> Result<()> {
    let inputs = LazyCell::new(|| {
        sources.iter().filter_map(|source| source.path.canonicalize().ok()).collect::<HashSet<_>>()
    });
    let mut owners = HashMap::default();
    for (source, target) in targets {
        let path = folder.join(target);
        // These systems do not tell names apart by letter case.
        let key = if cfg!(any(windows, target_os = "macos")) {
            target.as_os_str().to_ascii_lowercase()
        } else {
            target.into()
        };
        if let Some(other) = owners.insert(key, source) {
            bail!(
                "{} and {} would both be written to {}; name them from a folder that holds both",
                other.name(),
                source.name(),
                path.display()
            );
        }
        if path.exists() && path.canonicalize().is_ok_and(|real| inputs.contains(&real)) {
            bail!(
                "{}: its output {} is an input too; choose another --output-dir",
                source.name(),
                path.display()
            );
        }
    }
    Ok(())
}

/// Tells the files that an earlier run wrote into `folder` from the user's own.
pub fn earlier_outputs(
    folder: &Path,
    ledger: &Ledger,
    sources: &[Source],
) -> impl Fn(&Path) -> bool {
    let folder = folder.canonicalize().ok();
    let inputs =
        LazyCell::new(|| sources.iter().map(Source::relative_path).collect::<HashSet<_>>());
    let is_output = move |path: &Path| {
        let is_noun = |found: &OsStr| Action::NOUNS.iter().any(|noun| found == *noun);
        path.with_extension("").extension().filter(|&found| is_noun(found))?;
        let real = path.canonicalize().ok()?;
        let target = real.strip_prefix(folder.as_ref()?).ok()?;
        // The ledger may be gone, but an output is named after its input.
        let input = target.with_extension("").with_extension("");
        let is_input = inputs.contains(&input)
            || input.is_file()
            || ["merged", "stdin"].iter().any(|name| input.as_os_str() == *name);
        Some(is_input || ledger.has(target))
    };
    move |path| is_output(path) == Some(true)
}

/// A file that takes its name only once it is complete.
pub struct Draft {
    file: BufWriter<NamedTempFile>,
    path: PathBuf,
    /// Whether it holds a result, and not only the errors of records.
    pub has_result: bool,
    pub has_failure: bool,
    _removal: RemovedOnInterrupt,
}

impl Draft {
    pub fn create(folder: &Path, target: &Path) -> io::Result<Self> {
        let mut parent = folder.to_owned();
        if !parent.is_dir() {
            fs::create_dir_all(folder)?;
        }
        for name in target.parent().into_iter().flatten() {
            parent.push(name);
            match fs::symlink_metadata(&parent) {
                Ok(found) if found.is_symlink() => {
                    return Err(io::Error::other(format!(
                        "{} is a link, which could lead out of the folder",
                        parent.display()
                    )));
                }
                Ok(_) => {}
                Err(_) => fs::create_dir(&parent).or_else(|error| {
                    if error.kind() == ErrorKind::AlreadyExists { Ok(()) } else { Err(error) }
                })?,
            }
        }
        // Opened as any file is, it gets the user's usual permissions.
        let mut builder = tempfile::Builder::new();
        let create =
            || builder.prefix(".summarize-").make_in(parent, |path| fs::File::create_new(path));
        let (file, removal) = RemovedOnInterrupt::create(create)?;
        let path = folder.join(target);
        if let Some(replaced) = fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file) {
            file.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Self {
            file: BufWriter::new(file),
            path,
            has_result: false,
            has_failure: false,
            _removal: removal,
        })
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())
    }

    pub fn commit(self) -> io::Result<()> {
        if !self.has_result && self.path.exists() {
            return Err(io::Error::other("left as it was, since every record failed"));
        }
        self.file.into_inner()?.persist(&self.path)?;
        Ok(())
    }
}
