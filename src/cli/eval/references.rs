//! One summary against its references.

use std::fmt::Display;

use anyhow::{Result, bail};
use serde::Serialize;

use crate::{Document, Language, Rouge};

/// Documents of which none is blank.
pub struct References<'a>(&'a [Document]);

#[derive(Serialize)]
pub struct Scores {
    #[serde(flatten)]
    pub rouge: Rouge,
    pub references: usize,
    language: Language,
}

impl<'a> References<'a> {
    /// `name` tells how a message calls the document at a position.
    pub fn new<N: Display>(documents: &'a [Document], name: impl Fn(usize) -> N) -> Result<Self> {
        if let Some(blank) = documents.iter().position(|own| own.blocks().is_empty()) {
            bail!("{}: the reference is blank", name(blank));
        }
        Ok(Self(documents))
    }

    pub fn score(&self, summary: &Document, language: Option<Language>) -> Scores {
        let language = language.unwrap_or_else(|| Language::detect(self.0));
        let texts: Vec<&str> = self.0.iter().map(Document::text).collect();
        let rouge = Rouge::new(summary.text(), &texts, language);
        Scores { rouge, references: texts.len(), language }
    }
}
