//! Formats that are recognized but not read, and how to convert each.

use memchr::memmem;

use crate::support::error::{Error, Result};

/// How the files of Office before 2007 start, and its encrypted newer ones.
pub(super) const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

const AS_DOCX: &str = "convert it with: soffice --headless --convert-to docx FILE";
const AS_PPTX: &str = "convert it with: soffice --headless --convert-to pptx FILE";
/// The numbers ask for commas, quotes and UTF-8. Without them, the encoding may be a Western one.
const AS_CSV: &str = "convert it with: soffice --headless --convert-to \
    'csv:Text - txt - csv (StarCalc):44,34,76' FILE";
const AS_EML: &str = "convert it to .eml with: msgconvert FILE";
const AS_JSONL: &str = "convert it with: duckdb -c \"COPY (FROM 'FILE') TO 'records.jsonl'\"";
const BY_OCR: &str = "recognize its text with: tesseract FILE - | summarize";
const FROM_LATEX: &str = "convert it with: pandoc --from latex FILE -o paper.docx";

/// The commands that a LaTeX document, or a chapter of one, opens with.
#[rustfmt::skip]
const LATEX_OPENINGS: [&str; 9] = [
    "documentclass", "documentstyle", "usepackage", "begin", "input", "part", "chapter", "section",
    "subsection",
];
/// A licence in comments may come before the first command.
const LATEX_HEAD_BYTES: usize = 16 * 1024;

enum Mark {
    /// It is binary, and has these bytes at this offset.
    At(usize, &'static [u8]),
    /// It is a compound file with a stream of this name.
    Stream(&'static str),
}

/// A mark, what it shows, and the remedy. A format comes before those that it may embed.
#[rustfmt::skip]
const FOREIGN: [(Mark, &str, &str); 15] = [
    (Mark::Stream("__substg1.0_"), "an Outlook message (.msg)", AS_EML),
    (Mark::Stream("EncryptedPackage"), "an encrypted Office file", "save it without a password"),
    (Mark::Stream("PowerPoint Document"), "PowerPoint's old format (.ppt)", AS_PPTX),
    (Mark::Stream("WordDocument"), "Word's old format (.doc)", AS_DOCX),
    (Mark::Stream("Workbook"), "an Excel workbook (.xls)", AS_CSV),
    (Mark::At(38, b"application/vnd.oasis.opendocument.spreadsheet"), "an OpenDocument spreadsheet (.ods)", AS_CSV),
    (Mark::At(38, b"application/vnd.oasis.opendocument.presentation"), "an OpenDocument presentation (.odp)", AS_PPTX),
    (Mark::At(0, b"PAR1"), "a Parquet file", AS_JSONL),
    (Mark::At(0, b"\x89PNG"), "a PNG image", BY_OCR),
    (Mark::At(0, b"\xFF\xD8\xFF"), "a JPEG image", BY_OCR),
    (Mark::At(0, b"GIF87a"), "a GIF image", BY_OCR),
    (Mark::At(0, b"GIF89a"), "a GIF image", BY_OCR),
    (Mark::At(0, b"II*\0"), "a TIFF image", BY_OCR),
    (Mark::At(0, b"MM\0*"), "a TIFF image", BY_OCR),
    (Mark::At(8, b"WEBPVP8"), "a WebP image", BY_OCR),
];

impl Mark {
    fn is_in(&self, bytes: &[u8]) -> bool {
        match *self {
            Self::At(offset, mark) => {
                bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark))
                    && (bytes.contains(&0) || str::from_utf8(bytes).is_err())
            }
            Self::Stream(name) if bytes.starts_with(COMPOUND_FILE) => {
                let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
                memmem::find(bytes, &name).is_some()
            }
            Self::Stream(_) => false,
        }
    }
}

pub(super) fn refuse(bytes: &[u8]) -> Result<()> {
    match FOREIGN.iter().find(|(mark, ..)| mark.is_in(bytes)) {
        Some((Mark::Stream("EncryptedPackage"), what, remedy)) => {
            Err(Error::Encrypted(format!("{what}; {remedy}")))
        }
        Some((_, what, remedy)) => Err(not_read(what, remedy)),
        None => Ok(()),
    }
}

/// Refuses an archive that is known by its members.
#[cfg(feature = "office")]
pub(super) fn refuse_archive(archive: &super::archive::Archive) -> Result<()> {
    if archive.has("xl/workbook.xml") {
        return Err(not_read("an Excel workbook (.xlsx)", AS_CSV));
    }
    Ok(())
}

/// Refuses a text in which only comments and commands come before one of LaTeX's openings.
pub(super) fn refuse_latex(bytes: &[u8]) -> Result<()> {
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let head = &bytes[..bytes.len().min(LATEX_HEAD_BYTES)];
    let lines = head.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    let code = lines.filter(|line| !line.is_empty() && !line.starts_with(b"%"));
    let is_opening = |command: &[u8]| {
        let mut rests =
            LATEX_OPENINGS.iter().filter_map(|name| command.strip_prefix(name.as_bytes()));
        rests.any(|rest| matches!(rest.trim_ascii_start(), [b'{' | b'[' | b'*' | b'%', ..] | []))
    };
    if code.map_while(|line| line.strip_prefix(b"\\")).any(is_opening) {
        return Err(not_read("LaTeX", FROM_LATEX));
    }
    Ok(())
}

fn not_read(what: &str, remedy: &str) -> Error {
    Error::Unsupported(format!("{what} is not read; {remedy}"))
}
