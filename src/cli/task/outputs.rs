//! A run's files in the output folder: their names, and which of them are current.

use std::path::Path;

use super::Run;
use crate::OutputFormat;
use crate::cli::batch::Batch;
use crate::cli::input::digest::Digest;
use crate::cli::input::{Listing, Source};
use crate::cli::output::folder::earlier_outputs;
use crate::cli::output::ledger::{Ledger, Target, hash};
use crate::cli::request::Task;
use crate::support::parallel;
use crate::support::typography::counted;

/// Drops the earlier outputs from `listing`, and has the rest hashed as they are read.
pub(super) fn prepare(listing: &mut Listing, folder: &Path, ledger: &Ledger) {
    let Listing { sources, unread, .. } = listing;
    let is_output = earlier_outputs(folder, ledger, sources);
    unread.retain(|path| !is_output(path));
    let is_kept = |source: &Source| !(source.is_from_folder() && is_output(&source.path));
    let are_kept: Vec<bool> = sources.iter().map(is_kept).collect();
    drop(is_output);
    keep(sources, are_kept);
    for source in sources.iter_mut().filter(|source| !source.is_url()) {
        source.digest = Some(Digest::default());
    }
}

pub(super) fn recipe(task: &Task, batch: &Batch) -> u64 {
    if task.folder.is_none() {
        return 0;
    }
    let options = serde_json::to_string(&(&task.options, batch.inputs.decoding)).ok();
    let fields = (&batch.inputs.text_field, &task.query_field, &task.kept_fields);
    let names = (task.names, task.options.cite && batch.has_several);
    hash((env!("CARGO_PKG_VERSION"), options, &task.model, &task.llm, &task.quote, fields, names))
}

impl Run<'_> {
    /// The file for a source's results in the output folder, if there is one.
    pub(super) fn target(&self, source: &Source) -> Option<Target> {
        self.task.folder.as_ref()?;
        let has_lines =
            self.format == OutputFormat::Json && source.holds_records() && !self.task.merges;
        let extension = if has_lines { "jsonl" } else { self.format.extension() };
        let mut name = if self.task.merges {
            "merged".into()
        } else {
            source.relative_path().into_os_string()
        };
        name.push(format!(".{}.{extension}", self.task.action.noun()));
        // A result may name its input as the argument spelled it.
        let recipe = hash((self.recipe, source.name(), self.task.merges));
        Some(Target { path: name.into(), recipe, input: source.digest.clone() })
    }

    /// Leaves out the sources whose outputs are current, and gives the notice of that.
    pub(super) fn skip_current(&mut self, folder: &Path, ledger: &Ledger) -> String {
        let is_current = |source: &Source| {
            let digest = || source.current_digest();
            self.target(source).is_some_and(|target| ledger.is_current(folder, &target, digest))
        };
        let sources = self.batch.sources.iter().collect();
        let are_stale = parallel::map(sources, |source| !is_current(source));
        let count = are_stale.len();
        keep(&mut self.batch.sources, are_stale);
        let skipped = count - self.batch.sources.len();
        format!("skipped {skipped} of {} as up to date", counted(count, "input"))
    }
}

fn keep(sources: &mut Vec<Source>, are_kept: Vec<bool>) {
    let mut are_kept = are_kept.into_iter();
    sources.retain(|_| are_kept.next() == Some(true));
}
