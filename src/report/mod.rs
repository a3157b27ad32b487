//! The result: a [`Summary`] that borrows its documents, and a [`Report`] that owns all it says.

mod extract;
mod graph;
mod owned;
mod place;
mod provenance;
mod quotations;
mod sentence;
mod summary;

pub use extract::Extract;
pub use graph::{Edge, Graph};
pub use owned::{Report, Section};
pub(crate) use place::Locator;
pub use provenance::Provenance;
pub(crate) use provenance::json_line;
pub use quotations::{Quotation, Quotations};
pub use sentence::Sentence;
pub use summary::Summary;
