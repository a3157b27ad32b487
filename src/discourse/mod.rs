//! What each sentence is to a reader: whether it stands alone, or leans on another.

mod form;
mod roles;

pub(crate) use form::{Form, lists_of};
pub(crate) use roles::Role;

use crate::text::Analysis;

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
