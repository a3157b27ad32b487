//! `--glob`: which files of a folder to read.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

#[derive(Debug, Clone)]
pub struct Glob {
    matcher: GlobMatcher,
    /// For a pattern such as `drafts/**`, the folders whose whole content it matches.
    whole_folders: Option<GlobMatcher>,
    leaves_out: bool,
    is_for_folders: bool,
    is_absolute: bool,
}

impl FromStr for Glob {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let bare = given.strip_prefix('!').unwrap_or(given).trim_end_matches('/');
        if bare.is_empty() {
            return Err("expected a pattern, such as '*.pdf' or '!drafts'".into());
        }
        let pattern = if bare.contains('/') {
            bare.trim_start_matches("./").trim_start_matches('/').into()
        } else {
            format!("**/{bare}")
        };
        let compile = |pattern: &str| {
            let glob = GlobBuilder::new(pattern).literal_separator(true).build();
            glob.map(|glob| glob.compile_matcher()).map_err(|error| error.kind().to_string())
        };
        let folders = ["/**/*", "/**", "/*"].iter().find_map(|end| pattern.strip_suffix(end));
        Ok(Self {
            matcher: compile(&pattern)?,
            whole_folders: folders.filter(|&start| start != "**").map(compile).transpose()?,
            leaves_out: given.starts_with('!'),
            is_for_folders: given.ends_with('/'),
            is_absolute: bare.starts_with('/'),
        })
    }
}

/// Patterns, applied below one folder. They must not depend on how its argument was spelled.
pub(super) struct Filter<'a> {
    globs: &'a [Glob],
    /// The paths by which a pattern may name the folder. The first is empty.
    spellings: Vec<PathBuf>,
    /// The same for a pattern that starts at the root.
    absolute_spellings: Vec<PathBuf>,
}

impl<'a> Filter<'a> {
    pub fn new(globs: &'a [Glob], folder: &Path) -> Self {
        let here = std::env::current_dir().unwrap_or_default();
        let mut spellings = vec![PathBuf::new()];
        spellings.push(folder.strip_prefix(".").unwrap_or(folder).components().collect());
        spellings.retain(|spelling| !spelling.has_root());
        let mut absolute_spellings = Vec::new();
        for whole in [std::path::absolute(folder), folder.canonicalize()].into_iter().flatten() {
            let from_here = here.ancestors().enumerate().find_map(|(steps, above)| {
                Some(
                    std::iter::repeat_n("..", steps)
                        .collect::<PathBuf>()
                        .join(whole.strip_prefix(above).ok()?),
                )
            });
            spellings.extend(from_here);
            spellings.extend(whole.file_name().map(PathBuf::from));
            absolute_spellings.push(whole.components().skip(1).collect());
        }
        Self { globs, spellings, absolute_spellings }
    }

    /// Whether any pattern leaves out the folder at `path`, which starts at the filter's folder. No
    /// later pattern brings it back.
    pub fn excludes_folder(&self, path: &Path) -> bool {
        self.globs.iter().filter(|glob| glob.leaves_out).any(|glob| {
            let mut matchers = glob.whole_folders.iter().chain([&glob.matcher]);
            matchers.any(|matcher| self.matches(glob, matcher, path))
        })
    }

    /// Whether the patterns take or leave out the file at `path`, if they decide at all.
    pub fn verdict(&self, path: &Path) -> Option<bool> {
        let is_match =
            |glob: &&Glob| !glob.is_for_folders && self.matches(glob, &glob.matcher, path);
        let names_what_to_read = self.globs.iter().any(|glob| !glob.leaves_out);
        let last_match = self.globs.iter().rfind(is_match);
        last_match.map(|glob| !glob.leaves_out).or(names_what_to_read.then_some(false))
    }

    fn matches(&self, glob: &Glob, matcher: &GlobMatcher, path: &Path) -> bool {
        let absolute = self.absolute_spellings.iter().filter(|_| glob.is_absolute);
        let spelled = self.spellings.iter().chain(absolute);
        // Joining an empty path would add a separator.
        let mut whole = spelled.map(|start| start.iter().chain(path).collect::<PathBuf>());
        whole.any(|whole| !whole.as_os_str().is_empty() && matcher.is_match(whole))
    }
}
