//! The model that was loaded last. A program that embeds the command may resolve many sets of
//! flags, and they share one copy.

use std::ffi::{OsStr, OsString};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use crate::{CrossEncoder, Error};

pub fn load(name: &OsStr, timeout: Duration, jobs: Option<usize>) -> Result<CrossEncoder> {
    static LAST: Mutex<Option<(OsString, CrossEncoder)>> = Mutex::new(None);
    // The lock is not held while loading, or a fork meanwhile would leave it locked for good.
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, model)) = last().as_ref().filter(|(known, _)| known == name) {
        return Ok(model.clone());
    }
    let model = crate::cli::model::load(name.as_ref(), timeout, jobs);
    let model = model.map_err(|error| Error::Model(format!("{error:#}")))?;
    *last() = Some((name.into(), model.clone()));
    Ok(model)
}
