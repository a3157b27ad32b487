//! How the parts of a Word or PowerPoint file name one another.

use foldhash::{HashMap, HashSet};

use crate::input::archive::{Archive, resolve};
use crate::input::xml::{self, Step};
use crate::support::error::Result;

#[derive(Default)]
pub struct Relationships {
    by_id: HashMap<String, String>,
    /// By the last word of the type, which the strict and transitional formats share.
    by_type: HashMap<String, String>,
    taken: HashSet<String>,
}

impl Relationships {
    /// Those of the part at `path`, or of the whole package if that is empty.
    pub fn of(path: &str, archive: &mut Archive) -> Result<Self> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let (list, mut all) = (format!("{folder}_rels/{name}.rels"), Self::default());
        xml::walk(archive.read_optional(&list)?, |step| {
            if let Step::Open("Relationship", entry) = step {
                let target = resolve(path, &entry.text("Target"));
                let kind = entry.text("Type").rsplit('/').next().unwrap_or_default().to_owned();
                all.by_type.entry(kind).or_insert_with(|| target.clone());
                all.by_id.insert(entry.text("Id"), target);
            }
        })?;
        Ok(all)
    }

    pub fn of_type(&self, kind: &str) -> Option<&str> {
        self.by_type.get(kind).map(String::as_str)
    }

    /// The path that `id` names. Each path is given only once, so that no part is read twice. For
    /// an unknown id it is the id itself, which the caller will report as missing.
    pub fn take(&mut self, id: &str) -> Option<String> {
        let path = self.by_id.insert(id.into(), String::new()).unwrap_or_else(|| id.into());
        (!path.is_empty() && self.taken.insert(path.clone())).then_some(path)
    }
}
