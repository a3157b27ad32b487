//! What an output format is told beside the report.

/// The settings of [`Summary::render`](crate::Summary::render).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// The name of the input. It heads a page or a graph if the document has no title.
    pub title: String,
    /// In a merge, what a page calls each document. One without a name is called by its number.
    pub document_names: Vec<String>,
    /// The query that the summary answers, to be shown under the heading.
    pub query: Option<String>,
    /// Whether highlighted text is marked by colour, and not by brackets.
    pub colour: bool,
}
