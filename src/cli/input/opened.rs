//! An input that is ready to be read.

use std::io::Read;

use crate::{Encoding, Format};

/// A source's bytes, and what is known of them before they are read.
pub struct Opened {
    pub reader: Box<dyn Read + Send>,
    pub size: Option<u64>,
    pub hint: Option<Format>,
    pub encoding: Option<Encoding>,
}

impl Opened {
    /// Bytes of which nothing is known.
    pub fn stream(reader: impl Read + Send + 'static) -> Self {
        Self { reader: Box::new(reader), size: None, hint: None, encoding: None }
    }
}
