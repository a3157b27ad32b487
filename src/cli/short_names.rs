//! Names for a page or a graph. These are passed on, so they must not tell where files are kept.

use std::collections::{HashMap, HashSet};
use std::path::is_separator;

use super::input::Source;

/// A heading lists this many names, and counts the rest.
const MOST_LISTED: usize = 3;

/// `names` without their folders, except those that tell two files apart. A URL or a record's `id`
/// is no path of `sources`, and stays whole.
pub fn shorten(names: &[String], sources: &[Source]) -> Vec<String> {
    let labels = sources.iter().map(Source::label);
    let files: HashSet<_> = labels.filter(|label| !label.contains("://")).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for ending in files.iter().flat_map(|path| endings(path)) {
        *uses.entry(ending).or_default() += 1;
    }
    let short = |name: &String| {
        let of_record = name.rsplit_once(": line ").map(|(path, _)| path);
        let path = [name.as_str()].into_iter().chain(of_record).find(|&own| files.contains(own))?;
        let ending = endings(path).find(|ending| uses[ending] == 1)?;
        Some(name[path.len() - ending.len()..].to_owned())
    };
    names.iter().map(|name| short(name).unwrap_or_else(|| name.clone())).collect()
}

/// The file's name, then that with one folder more each time.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(is_separator).map(|(at, _)| &path[at + 1..]).chain([path])
}

/// Several names as one heading.
pub fn heading(names: &[String]) -> String {
    let mut names = names.to_vec();
    names.dedup();
    match names.len().saturating_sub(MOST_LISTED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..MOST_LISTED].join(", ")),
    }
}
