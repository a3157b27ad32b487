//! What each sentence is to a reader: body or aside, and whether it stands alone.

mod asides;
mod form;
mod mentions;
mod needs;
mod roles;
mod speech;

pub use asides::training;
pub(crate) use form::{Form, lists_of};
pub(crate) use needs::Needs;
pub(crate) use roles::Role;

use crate::document::Document;
use crate::text::{Analysis, Language, Offsets};

/// The analysis of `documents` whose sentences are their body, with the rest set aside.
pub(crate) fn analyse(
    documents: &[Document],
    language: Option<Language>,
    offsets: Offsets,
) -> Analysis<'_> {
    set_asides_apart(Analysis::new(documents, language, offsets))
}

pub(crate) fn set_asides_apart(mut analysis: Analysis) -> Analysis {
    let mut asides = asides::find(&analysis);
    speech::discount_chatter(&mut analysis, &mut asides);
    analysis.set_aside(&asides);
    analysis
}

pub(crate) struct Discourse {
    pub forms: Vec<Form>,
    pub roles: Vec<Role>,
}

impl Discourse {
    pub fn new(analysis: &Analysis) -> Self {
        let forms = analysis.map_sentences(|sentence| Form::new(analysis, sentence));
        Self { roles: roles::assign(analysis, &forms), forms }
    }
}
