//! Scoring summaries and key phrases against references.

mod keyphrases;
mod lcs;
mod porter;
mod references;
mod rouge;
mod score;
mod statistics;

pub use keyphrases::KeyphraseScores;
pub use references::Evaluation;
pub use rouge::Rouge;
pub use score::Score;
pub use statistics::Statistics;
