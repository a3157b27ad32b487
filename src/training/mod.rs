//! What the program in `tools/train` needs to fit the models. It is no part of the stable API.
//!
//! Tests have it without the feature `training`, to hold the embedded models to the code.

pub use crate::discourse::training as asides;
pub use crate::query::training as questions;
pub use crate::rank::training as salience;
pub use crate::support::network::{Layers, add_scaled, dot, sigmoid};
pub use crate::support::tensors::{Element, FEATURES_KEY};
pub use crate::text::WordTable;
