//! Bringing a model into the cache. A file gets its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tempfile::NamedTempFile;

use super::cache::{Cache, contradicts};
use super::hub::{Entry, Hub};
use crate::CrossEncoder;
use crate::cli::output::complain;
use crate::cli::system::RemovedOnInterrupt;

const BLOBS: &str = "blobs";

/// Gives the model's folder.
pub fn model(name: &str, cache: &Cache, timeout: Duration) -> Result<PathBuf> {
    let hub = Hub::new(timeout)?;
    let (mut commit, mut entries) = (String::from("main"), Vec::new());
    // Nothing is fetched unless all files exist, and all are of the first one's commit.
    for file in CrossEncoder::FILES {
        let entry = hub.entry(name, &commit, file).context(file)?;
        commit.clone_from(&entry.commit);
        entries.push((file, entry));
    }
    complain(format_args!("downloading the model {name} to {}", cache.root.display()));
    let snapshot = cache.snapshot(&commit);
    for (file, entry) in entries {
        let blob = cache.root.join(BLOBS).join(&entry.hash);
        if !is_whole(&entry, &blob) {
            write_whole(&blob, |target| transfer(&hub, &entry, file, target)).context(file)?;
        }
        link(&blob, &entry.hash, &snapshot, file).context(file)?;
    }
    write_whole(&cache.main_reference(), |target| Ok(target.write_all(commit.as_bytes())?))?;
    Ok(snapshot)
}

fn transfer(hub: &Hub, entry: &Entry, file: &str, target: &mut NamedTempFile) -> Result<()> {
    const BROKEN: &str = "the download is incomplete or damaged; try again";
    let template = "{msg} {bytes} of {total_bytes}, {eta} left {wide_bar}";
    let bar = ProgressBar::new(entry.size)
        .with_style(ProgressStyle::with_template(template)?)
        .with_message(file.to_owned())
        .with_finish(ProgressFinish::AndClear);
    // One byte more than is stated shows that the server sends something else.
    let content = hub.content(entry)?.take(entry.size.saturating_add(1));
    io::copy(&mut bar.wrap_read(content), target)
        .map_err(|error| hub.describe(error.into()))
        .context(BROKEN)?;
    ensure!(is_whole(entry, target.path()), BROKEN);
    Ok(())
}

fn is_whole(entry: &Entry, path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() == entry.size)
        && contradicts(&entry.hash, path).is_ok_and(|is_damaged| !is_damaged)
}

fn write_whole(path: &Path, fill: impl FnOnce(&mut NamedTempFile) -> Result<()>) -> Result<()> {
    let folder = path.parent().context("the cache has no folder")?;
    let create = || {
        fs::create_dir_all(folder)?;
        // Opened as any file is, it gets the user's usual permissions.
        tempfile::Builder::new()
            .suffix(".incomplete")
            .make_in(folder, |path| File::create_new(path))
    };
    let (mut file, _removal) = RemovedOnInterrupt::create(create)
        .with_context(|| format!("cannot write to {}", folder.display()))?;
    fill(&mut file)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Puts a blob into a snapshot: as a link or, where the system has none, as a copy.
fn link(blob: &Path, hash: &str, snapshot: &Path, file: &str) -> Result<()> {
    fs::create_dir_all(snapshot)?;
    let (path, target) = (snapshot.join(file), Path::new("../..").join(BLOBS).join(hash));
    if fs::symlink_metadata(&path).is_ok() && path.canonicalize().ok() != blob.canonicalize().ok() {
        fs::remove_file(&path)?;
    }
    let linked = cfg_select! {
        unix => std::os::unix::fs::symlink(target, &path),
        _ => fs::hard_link(snapshot.join(target), &path),
    };
    // Another run may have been first.
    if linked.is_ok() || path.is_file() {
        return Ok(());
    }
    write_whole(&path, |copy| Ok(io::copy(&mut File::open(blob)?, copy).map(drop)?))
}
