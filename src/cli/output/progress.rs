//! Progress on standard error: only on a terminal, and only once the work has taken a moment.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// `total` is the number of documents, if that is known.
    pub fn start(total: Option<usize>) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let template = match total {
            Some(2..) => "{spinner} {human_pos} of {human_len} documents, {eta} left {wide_bar}",
            Some(_) => "{spinner} working, {elapsed}",
            None => "{spinner} {human_pos} documents, {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(
            total.map(|total| total as u64),
            ProgressDrawTarget::hidden(),
        );
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        let waiting = bar.downgrade();
        // Without a thread, there is only no progress to see.
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(TICK);
            }
        });
        Self(Some(bar))
    }

    pub fn advance(&self, documents: usize) {
        self.0.iter().for_each(|bar| bar.inc(documents as u64));
    }

    /// Runs `write` with the progress out of its way.
    pub fn hidden<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn finish(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
