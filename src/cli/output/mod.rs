//! Where results, messages and progress go.

pub mod folder;
mod progress;
pub mod resume;
mod sink;

pub use progress::Progress;
pub use sink::{Answer, Outcome, Sink, complain};
