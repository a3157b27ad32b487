//! A constant for each list in the files of `data/cues`.

use std::fmt::Write;
use std::fs;

use crate::Result;

pub fn constants() -> Result<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir("data/cues")? {
        paths.extend(Some(entry?.path()).filter(|path| path.extension() == Some("txt".as_ref())));
    }
    paths.sort();
    let mut code = String::new();
    for path in paths {
        let mut lists: Vec<(&str, Vec<&str>)> = Vec::new();
        let file = fs::read_to_string(&path)?;
        for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                lists.push((name, Vec::new()));
            } else {
                let unnamed = || format!("{}: no [name] above {line:?}", path.display());
                let (_, cues) = lists.last_mut().ok_or_else(unnamed)?;
                cues.extend(line.split(',').map(str::trim).filter(|cue| !cue.is_empty()));
            }
        }
        for (name, cues) in lists {
            writeln!(code, "pub(crate) const {}: Cues = Cues(&{cues:?});", name.to_uppercase())?;
        }
    }
    Ok(code)
}
