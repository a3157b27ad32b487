//! gzip and zstd, known by their signatures.

use std::io::{self, Cursor, Read};
use std::path::Path;

#[cfg(feature = "packed")]
use flate2::bufread::GzDecoder;

use crate::support::error::Result;

const EXTENSIONS: [&str; 3] = ["gz", "zst", "zstd"];
const GZIP: &[u8] = b"\x1F\x8B";
const ZSTD: &[u8] = b"\x28\xB5\x2F\xFD";
/// `pzstd` starts with a frame that decoders skip.
const ZSTD_SKIPPED: &[u8] = b"\x50\x2A\x4D\x18";

/// The name that tells a file's format: `a.csv` for `a.csv.gz`.
pub(crate) fn inner_name(path: &Path) -> &Path {
    let extension = path.extension().unwrap_or_default();
    let is_packed = EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    path.file_stem().filter(|_| is_packed).map_or(path, Path::new)
}

/// The bytes that `reader` stands for, and whether it is packed.
pub(super) fn unpacked(
    mut reader: impl Read + Send + 'static,
) -> Result<(Box<dyn Read + Send>, bool)> {
    let head = read_signature(&mut reader)?;
    let whole = Cursor::new(head.clone()).chain(reader);
    let decoder: Box<dyn Read + Send> = match &head[..] {
        #[cfg(feature = "packed")]
        GZIP => {
            let first = GzDecoder::new(io::BufReader::with_capacity(1 << 15, whole));
            Box::new(Unpacking { name: "gzip", decoder: Members(Some(first)) })
        }
        #[cfg(feature = "packed")]
        ZSTD | ZSTD_SKIPPED => {
            let mut decoder = zstd::Decoder::new(whole)?;
            // The widest window of `zstd --long`, which large public dumps use.
            decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
            Box::new(Unpacking { name: "zstd", decoder })
        }
        #[cfg(not(feature = "packed"))]
        GZIP | ZSTD | ZSTD_SKIPPED => Err(crate::Error::missing_feature("packed"))?,
        _ => return Ok((Box::new(whole), false)),
    };
    Ok((decoder, true))
}

/// Reads no further than a signature could go, since a pipe may be waiting for an answer.
fn read_signature(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let could_grow = |head: &[u8]| {
        [GZIP, ZSTD, ZSTD_SKIPPED]
            .iter()
            .any(|full| full.len() > head.len() && full.starts_with(head))
    };
    while could_grow(&head) && reader.take(1).read_to_end(&mut head)? == 1 {}
    Ok(head)
}

/// The members of a gzip file, one after another. As for `gzip` itself, zeros may pad them.
#[cfg(feature = "packed")]
struct Members<R>(Option<GzDecoder<R>>);

#[cfg(feature = "packed")]
impl<R: io::BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            if let length @ 1.. = member.read(buffer)? {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// A decoder whose errors name the packing.
#[cfg(feature = "packed")]
struct Unpacking<R> {
    name: &'static str,
    decoder: R,
}

#[cfg(feature = "packed")]
impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot unpack its {}: {error}", self.name))
        })
    }
}
