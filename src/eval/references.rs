//! One summary against its references.

use serde::Serialize;

use super::Rouge;
use crate::document::Document;
use crate::language::Language;
use crate::support::error::{Error, Result};

/// A summary's scores. Serialized, it is what `summarize eval --reference` prints as JSON.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The mean over the references.
    #[serde(flatten)]
    pub rouge: Rouge,
    /// How many there are.
    pub references: usize,
    /// The language that all were read in.
    pub language: Language,
}

impl Evaluation {
    /// Scores `summary`, in `language` or else in that of the `references`.
    ///
    /// # Errors
    /// If there is no reference, or one is blank. The message then starts with its name, if any.
    pub fn new(
        summary: &Document,
        references: &[Document],
        language: Option<Language>,
    ) -> Result<Self> {
        if references.is_empty() {
            return Err(Error::Unreadable("there is no reference".into()));
        }
        if let Some(blank) = references.iter().find(|reference| reference.blocks().is_empty()) {
            let name = blank.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            return Err(Error::Unreadable(format!("{name}the reference is blank")));
        }
        let language = language.unwrap_or_else(|| Language::detect(references));
        let texts: Vec<&str> = references.iter().map(Document::text).collect();
        Ok(Self {
            rouge: Rouge::new(summary.text(), &texts, language),
            references: texts.len(),
            language,
        })
    }
}
