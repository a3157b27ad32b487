//! What each sentence is to a reader: body or aside, and whether it stands alone.

mod asides;
mod corrections;
mod form;
mod framing;
mod mentions;
mod needs;
mod roles;
mod speech;
pub(crate) mod stance;

#[cfg(any(test, feature = "training"))]
pub use asides::training;
pub(crate) use corrections::{likely_correction, plain_correction};
pub(crate) use form::{Form, is_question, lists_of};
pub(crate) use framing::{
    Framing, frame, is_long, main_level, purposes, stated_decision, stated_status,
};
pub(crate) use needs::Needs;
pub(crate) use roles::Role;

use std::sync::Arc;

use crate::document::Document;
use crate::language::Language;
use crate::support::cache::Cached;
use crate::text::{Corpus, SentenceId};
use mentions::{Mentions, WordUse};

/// The corpus of `documents` whose sentences are their body, with the rest set aside.
pub(crate) fn analyse(documents: Arc<[Document]>, language: Option<Language>) -> Corpus {
    set_asides_apart(Corpus::new(documents, language))
}

pub(crate) fn set_asides_apart(mut corpus: Corpus) -> Corpus {
    let mut asides = asides::find(&corpus);
    speech::discount_chatter(&mut corpus, &mut asides);
    corpus.set_aside(&asides);
    corpus
}

/// What the sentences of a corpus are to a reader. Each part is worked out at its first use.
#[derive(Debug)]
pub(crate) struct Discourse {
    pub corpus: Arc<Corpus>,
    forms: Cached<Vec<Form>>,
    roles: Cached<Vec<Role>>,
    word_uses: Cached<Vec<WordUse>>,
    outcomes: Cached<Vec<(SentenceId, f64)>>,
}

impl Discourse {
    pub fn new(corpus: Corpus) -> Self {
        let (forms, roles, word_uses, outcomes) = Default::default();
        Self { corpus: Arc::new(corpus), forms, roles, word_uses, outcomes }
    }

    /// The form of each sentence of the body.
    pub fn forms(&self) -> &[Form] {
        let corpus = &*self.corpus;
        self.forms.get_or_init(|| corpus.map_sentences(|sentence| Form::new(corpus, sentence)))
    }

    /// How well each sentence of the body stands alone.
    pub fn roles(&self) -> &[Role] {
        self.roles.get_or_init(|| roles::assign(&self.corpus, self.forms()))
    }

    /// The sentences that may say how the matter ended, the likeliest first, with their
    /// probabilities. A merge has no one matter.
    pub fn outcomes(&self) -> &[(SentenceId, f64)] {
        let corpus = &*self.corpus;
        let find =
            || if corpus.documents.len() == 1 { stance::outcomes(corpus) } else { Vec::new() };
        self.outcomes.get_or_init(find)
    }

    pub fn needs(&self) -> Needs<'_> {
        let uses = self.word_uses.get_or_init(|| WordUse::of_all(&self.corpus));
        Needs::new(Mentions { corpus: &self.corpus, uses })
    }
}
