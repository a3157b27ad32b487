//! gzip and zstd, known by their signatures.

use std::io::{self, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::opened::Opened;

const EXTENSIONS: [&str; 3] = ["gz", "zst", "zstd"];
const GZIP: &[u8] = b"\x1F\x8B";
const ZSTD: &[u8] = b"\x28\xB5\x2F\xFD";
/// `pzstd` starts with a frame that decoders skip.
const ZSTD_SKIPPED: &[u8] = b"\x50\x2A\x4D\x18";
/// The widest window of `zstd --long`, which large public dumps use.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

/// The name that tells a file's format: `a.csv` for `a.csv.gz`.
pub fn inner_name(path: &Path) -> &Path {
    let extension = path.extension().unwrap_or_default();
    let is_packed = EXTENSIONS.iter().any(|own| extension.eq_ignore_ascii_case(own));
    path.file_stem().filter(|_| is_packed).map_or(path, Path::new)
}

pub fn unpack(mut opened: Opened) -> io::Result<Opened> {
    let head = read_signature(&mut opened.reader)?;
    let whole = Cursor::new(head.clone()).chain(opened.reader);
    let reader: Box<dyn Read + Send> = match &head[..] {
        GZIP => Box::new(Unpacking { name: "gzip", decoder: MultiGzDecoder::new(whole) }),
        ZSTD | ZSTD_SKIPPED => {
            let mut decoder = zstd::Decoder::new(whole)?;
            decoder.window_log_max(ZSTD_WINDOW_LOG)?;
            Box::new(Unpacking { name: "zstd", decoder })
        }
        _ => return Ok(Opened { reader: Box::new(whole), ..opened }),
    };
    Ok(Opened { reader, size: None, ..opened })
}

/// Reads no further than a signature could go, since a pipe may be waiting for an answer.
fn read_signature(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let could_grow = |head: &[u8]| {
        [GZIP, ZSTD, ZSTD_SKIPPED].iter().any(|own| own.len() > head.len() && own.starts_with(head))
    };
    while could_grow(&head) && reader.take(1).read_to_end(&mut head)? == 1 {}
    Ok(head)
}

/// A decoder whose errors name the packing.
struct Unpacking<R> {
    name: &'static str,
    decoder: R,
}

impl<R: Read> Read for Unpacking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot unpack its {}: {error}", self.name))
        })
    }
}
