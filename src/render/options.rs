//! What an output format is told beside the report.

/// The settings of [`Summary::render`](crate::Summary::render).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// What a page or a graph is headed with.
    pub title: String,
    /// Whether highlighted text is marked by colour, and not by brackets.
    pub colour: bool,
}
