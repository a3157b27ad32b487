//! A hash of the bytes that a reader gave, by which a later run knows them again.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

/// It has a value once its reader has ended. Clones share that.
#[derive(Debug, Clone, Default)]
pub struct Digest(Arc<OnceLock<u64>>);

impl Digest {
    /// The hash of all that `reader` gives.
    pub fn of(reader: impl Read) -> Option<u64> {
        let digest = Self::default();
        io::copy(&mut digest.watch(reader), &mut io::sink()).ok()?;
        digest.value()
    }

    pub fn watch<R: Read>(&self, reader: R) -> impl Read + use<R> {
        Watched { reader, hasher: DefaultHasher::new(), digest: self.clone() }
    }

    pub fn value(&self) -> Option<u64> {
        self.0.get().copied()
    }
}

struct Watched<R> {
    reader: R,
    hasher: DefaultHasher,
    digest: Digest,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.hasher.write(&buffer[..length]);
        if length == 0 && !buffer.is_empty() {
            self.digest.0.get_or_init(|| self.hasher.finish());
        }
        Ok(length)
    }
}
