//! `--glob`: which files of a folder to read.

use std::path::Path;
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

#[derive(Debug, Clone)]
pub struct Glob {
    matcher: GlobMatcher,
    leaves_out: bool,
    is_for_folders: bool,
}

impl FromStr for Glob {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let pattern = given.strip_prefix('!').unwrap_or(given).trim_end_matches('/');
        if pattern.is_empty() {
            return Err("expected a pattern, such as '*.pdf' or '!drafts'".into());
        }
        let pattern = if pattern.contains('/') {
            pattern.trim_start_matches("./").trim_start_matches('/').into()
        } else {
            format!("**/{pattern}")
        };
        let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
        Ok(Self {
            matcher: glob.map_err(|error| error.kind().to_string())?.compile_matcher(),
            leaves_out: given.starts_with('!'),
            is_for_folders: given.ends_with('/'),
        })
    }
}

/// Whether `globs` take or leave out `path`, which lies below `folder`, if they decide at all.
pub fn verdict(globs: &[Glob], folder: &Path, path: &Path, is_folder: bool) -> Option<bool> {
    let below = path.strip_prefix(folder).unwrap_or(path);
    let from_here = path.strip_prefix(".").unwrap_or(path);
    let last_match = globs.iter().rfind(|glob| {
        (is_folder || !glob.is_for_folders)
            && (glob.matcher.is_match(below) || glob.matcher.is_match(from_here))
    });
    let names_what_to_read = !is_folder && globs.iter().any(|glob| !glob.leaves_out);
    last_match.map(|glob| !glob.leaves_out).or(names_what_to_read.then_some(false))
}
