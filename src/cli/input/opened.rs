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
