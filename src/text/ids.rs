//! The numbers by which a corpus knows its parts. Each counts from 0 in the order of first
//! use, so one text has the same numbers in every process and on any number of threads.

use crate::support::id::id;

id! {
    /// A sentence or, after the last sentence, a heading.
    SentenceId
}

id! {
    /// A distinct spelling.
    WordId
}

id! {
    /// A distinct stem. Stop words have one too, but no method counts them.
    TermId
}

impl SentenceId {
    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
