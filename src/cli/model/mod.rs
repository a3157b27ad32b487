//! From the value of `--model` to a loaded model: a folder, or a name on the Hugging Face hub.

mod cache;
#[cfg(feature = "download")]
mod download;
#[cfg(feature = "download")]
mod hub;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::{CrossEncoder, Error};
use cache::Cache;

/// The folder of `model`, after a download if the cache lacks it.
///
/// # Errors
/// [`Error::Model`], whatever the cause.
pub fn locate(model: &Path, timeout: Duration) -> Result<PathBuf, Error> {
    folder(model, timeout).map_err(|cause| failure(model, &cause))
}

/// Loads `model` from the `folder` that [`locate`] gave.
///
/// # Errors
/// [`Error::Model`], whatever the cause.
pub fn open(model: &Path, folder: &Path) -> Result<CrossEncoder, Error> {
    CrossEncoder::open(folder).map_err(|cause| failure(model, &cause.into()))
}

fn failure(model: &Path, cause: &anyhow::Error) -> Error {
    Error::Model(format!("the model {}: {cause:#}", model.display()))
}

fn folder(model: &Path, timeout: Duration) -> Result<PathBuf> {
    if model.is_dir() {
        return Ok(model.into());
    }
    ensure!(!model.exists(), "this is a file; name the model's folder");
    let Some(name) = model.to_str().filter(|name| is_hub_name(name)) else {
        bail!("no such folder; a name on the hub looks like cross-encoder/ms-marco-MiniLM-L6-v2");
    };
    let cache = Cache::of_model(name)?;
    if let Some(folder) = cache.whole_snapshot() {
        return Ok(folder);
    }
    ensure!(
        !is_set("HF_HUB_OFFLINE"),
        "not in the cache or damaged there, and HF_HUB_OFFLINE forbids a download"
    );
    cfg_select! {
        feature = "download" => download::model(name, &cache, timeout),
        _ => {
            let _ = timeout;
            bail!("not in the cache, and this build lacks the cargo feature \"download\"")
        }
    }
}

/// Whether `name` is `owner/model`. Such a name is safe in a URL and in a path.
fn is_hub_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
            && !part.contains("--")
    };
    name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}

/// Whether an environment variable says yes.
fn is_set(name: &str) -> bool {
    let value = std::env::var(name).unwrap_or_default();
    ["1", "on", "yes", "true"].iter().any(|yes| value.eq_ignore_ascii_case(yes))
}

/// An environment variable, unless it is empty.
fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}
