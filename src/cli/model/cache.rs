//! Where the hub's clients keep a model, so that one download serves them all.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::variable;
use crate::CrossEncoder;

/// One model's part of the cache.
pub struct Cache {
    pub root: PathBuf,
}

impl Cache {
    pub fn of_model(name: &str) -> Result<Self> {
        let folder = |name| variable(name).map(PathBuf::from);
        let caches =
            || folder("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let home = || folder("HF_HOME").or_else(|| Some(caches()?.join("huggingface")));
        let hub = folder("HF_HUB_CACHE").or_else(|| Some(home()?.join("hub")));
        let hub = hub.context("there is no home folder to keep it in; set HF_HOME")?;
        Ok(Self { root: hub.join(format!("models--{}", name.replace('/', "--"))) })
    }

    /// The file that names the commit of the main branch.
    pub fn main_reference(&self) -> PathBuf {
        self.root.join("refs").join("main")
    }

    pub fn snapshot(&self, commit: &str) -> PathBuf {
        self.root.join("snapshots").join(commit)
    }

    /// The folder of the main branch, if it has all of a model's files.
    pub fn whole_snapshot(&self) -> Option<PathBuf> {
        let folder = self.snapshot(std::fs::read_to_string(self.main_reference()).ok()?.trim());
        CrossEncoder::FILES.iter().all(|file| folder.join(file).is_file()).then_some(folder)
    }
}
