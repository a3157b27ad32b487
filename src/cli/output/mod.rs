//! Where results, messages and progress go.

pub mod folder;
mod messages;
mod progress;
pub mod resume;
mod sink;

pub use messages::complain;
pub use progress::Progress;
pub use sink::{Answer, Outcome, Sink};
