//! What the program in `tools/train` needs to fit the models. It is no part of the stable API.
//!
//! Tests have it without the feature `training`, to hold the embedded models to the code.

pub use crate::discourse::stance::training as stance;
pub use crate::discourse::training as asides;
pub use crate::query::training as questions;
pub use crate::rank::training as salience;
pub use crate::support::network::{Layers, add_scaled, dot, sigmoid};
pub use crate::support::tensors::{Element, FEATURES_KEY};
pub use crate::text::{WordTable, count_words};

use crate::language::Language;
use crate::text::{normalize, translations};

/// The entry of the table of translations that gives `word` the meaning of `english`.
pub fn translation(word: &str, language: Language, english: &str) -> [u32; 2] {
    let english = normalize(english, Language::ENGLISH).stem.stable_hash();
    [translations::key(normalize(word, language).stem, language), english]
}
