//! Where results, messages and progress go.

pub mod folder;
pub mod ledger;
mod progress;
mod sink;

pub use progress::Progress;
pub use sink::{Answer, Outcome, Sink, complain};
