//! Where the hub's clients keep a model and a token, so that one download or login serves them all.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::variable;
use crate::CrossEncoder;

/// One model's part of the cache.
pub struct Cache {
    pub root: PathBuf,
}

impl Cache {
    pub fn of_model(name: &str) -> Result<Self> {
        let named = ["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"].into_iter().find_map(path_variable);
        let hub = named.or_else(|| Some(home()?.join("hub")));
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

    /// The folder of the main branch, if it has all of a model's files and none is damaged.
    pub fn whole_snapshot(&self) -> Option<PathBuf> {
        let folder = self.snapshot(std::fs::read_to_string(self.main_reference()).ok()?.trim());
        CrossEncoder::FILES.iter().all(|file| is_whole(&folder.join(file))).then_some(folder)
    }
}

/// A snapshot's file is a link to a blob, whose name is its hash.
fn is_whole(file: &Path) -> bool {
    #[cfg(feature = "download")]
    if let Some(hash) = file.read_link().ok().as_deref().and_then(Path::file_name) {
        return contradicts(&hash.to_string_lossy(), file).is_ok_and(|is_damaged| !is_damaged);
    }
    file.is_file()
}

/// Whether the file at `path` is not the one that has `hash`. Large files go by their SHA-256, and
/// small ones by Git's SHA-1. A mirror's tag of another length says nothing of the content.
#[cfg(feature = "download")]
pub fn contradicts(hash: &str, path: &Path) -> std::io::Result<bool> {
    use std::io::{BufRead, BufReader};

    use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, SHA256};

    let file = std::fs::File::open(path)?;
    let (algorithm, prefix) = match hash.len() {
        64 => (&SHA256, String::new()),
        40 => (&SHA1_FOR_LEGACY_USE_ONLY, format!("blob {}\0", file.metadata()?.len())),
        _ => return Ok(false),
    };
    let (mut digest, mut file) = (Context::new(algorithm), BufReader::with_capacity(1 << 16, file));
    digest.update(prefix.as_bytes());
    while let bytes @ [_, ..] = file.fill_buf()? {
        digest.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    let found: String = digest.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(!found.eq_ignore_ascii_case(hash))
}

/// The token that is set, or else the one that `hf auth login` saved.
#[cfg(feature = "download")]
pub fn token() -> Option<String> {
    let set = ["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"].into_iter().find_map(variable);
    let file = path_variable("HF_TOKEN_PATH").or_else(|| Some(home()?.join("token")));
    let token = set.map(|token| token.to_string_lossy().into_owned());
    let token = token.or_else(|| std::fs::read_to_string(file?).ok())?.trim().to_owned();
    (!token.is_empty() && !super::is_set("HF_HUB_DISABLE_IMPLICIT_TOKEN")).then_some(token)
}

fn home() -> Option<PathBuf> {
    let caches =
        path_variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
    path_variable("HF_HOME").or_else(|| Some(caches?.join("huggingface")))
}

/// A path from the environment, in which no shell may have expanded `~`.
fn path_variable(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(variable(name)?);
    let expanded = std::env::home_dir().zip(path.strip_prefix("~").ok());
    Some(expanded.map(|(home, rest)| home.join(rest)).unwrap_or(path))
}
