//! What an output format is told beside the report.

use std::path::is_separator;

use foldhash::{HashMap, HashSet};

/// A title lists this many names, and counts the rest.
const MOST_LISTED: usize = 3;

/// The settings of [`Summary::render`](crate::Summary::render).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The name of the input. It heads a page or a graph if the document has no title.
    pub title: String,
    /// In a merge, what a page calls each document. One without a name is called by its number.
    pub document_names: Vec<String>,
    /// The query that the summary answers, to be shown under the heading.
    pub query: Option<String>,
    /// Whether highlighted text is marked by colour, and not by brackets.
    pub colour: bool,
}

impl RenderOptions {
    /// The settings for documents with these `names`, which were read from `paths`.
    ///
    /// A page or a graph is passed on, so it must not tell where files are kept. A name that is one
    /// of the paths, or a line in one, loses all folders but those that tell two files apart.
    pub fn named(names: &[String], paths: &[impl AsRef<str>]) -> Self {
        let paths = paths.iter().map(AsRef::as_ref);
        let files: HashSet<&str> = paths.filter(|path| !path.contains("://")).collect();
        let mut uses: HashMap<&str, usize> = HashMap::default();
        for ending in files.iter().flat_map(|path| endings(path)) {
            *uses.entry(ending).or_default() += 1;
        }
        let short = |name: &str| {
            let of_record = name.rsplit_once(": line ").map(|(path, _)| path);
            let path = [name].into_iter().chain(of_record).find(|&path| files.contains(path))?;
            let ending = endings(path).find(|ending| uses[ending] == 1)?;
            Some(name[path.len() - ending.len()..].to_owned())
        };
        let document_names: Vec<String> =
            names.iter().map(|name| short(name).unwrap_or_else(|| name.clone())).collect();
        Self { title: listed(document_names.clone()), document_names, ..Self::default() }
    }
}

/// The file's name, then that with one folder more each time.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(is_separator).map(|(at, _)| &path[at + 1..]).chain([path])
}

/// A few of `names`, and the count of the rest.
pub(crate) fn listed(mut names: Vec<String>) -> String {
    names.dedup();
    match names.len().saturating_sub(MOST_LISTED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..MOST_LISTED].join(", ")),
    }
}
