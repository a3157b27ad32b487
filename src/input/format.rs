//! The table of input formats, and how each is recognized.

use std::path::Path;

use super::container::{Input, Preview};
use super::decode::Encoding;
use crate::document::Document;
use crate::support::error::Result;
use crate::support::table::{gated, table};

table! {
    /// A format that a [`Document`] is read from. `docs/inputs.md` describes each.
    pub enum Format("format"): Reader;

    Text "text" "Plain text, wrapped or not" => Reader(&["txt", "text"], &["text/plain"], Signature::None, super::plain::read);
    Lines "lines" "One unit a line, never split or joined" => Reader(&[], &[], Signature::None, super::lines::read);
    Markdown "markdown" "Markdown" => Reader(&["md", "markdown", "mdx"], &["text/markdown", "text/x-markdown"], Signature::None, gated!("markdown", super::markdown::read, |_|));
    Html "html" "A web page" => Reader(&["html", "htm", "xhtml"], &["text/html", "application/xhtml+xml"], Signature::Tags(&HTML_TAGS), gated!("html", super::html::read, |_|));
    Pdf "pdf" "A PDF that holds text" => Reader(&["pdf"], &["application/pdf"], Signature::Bytes(is_pdf), gated!("pdf", super::pdf::read, |_|));
    Docx "docx" "A Word file" => Reader(&["docx"], &[WORD_MEDIA_TYPE], Signature::Member("word/document.xml"), gated!("office", super::docx::read, |_|));
    Epub "epub" "An e-book" => Reader(&["epub"], &["application/epub+zip"], Signature::Member("META-INF/container.xml"), gated!("office", super::epub::read, |_|));
    Odt "odt" "An OpenDocument text" => Reader(&["odt"], &["application/vnd.oasis.opendocument.text"], Signature::Member("META-INF/manifest.xml"), gated!("office", super::odt::read, |_|));
    Pptx "pptx" "PowerPoint slides, with their notes" => Reader(&["pptx"], &[SLIDES_MEDIA_TYPE], Signature::Member("ppt/presentation.xml"), gated!("office", super::pptx::read, |_|));
    Rtf "rtf" "Rich Text Format" => Reader(&["rtf"], &["application/rtf", "text/rtf"], Signature::Bytes(is_rtf), gated!("office", super::rtf::read, |_|));
    Rst "rst" "reStructuredText" => Reader(&["rst"], &["text/x-rst", "text/prs.fallenstein.rst"], Signature::None, super::rst::read);
    Email "email" "A saved message, a mailbox, or MHTML" => Reader(&["eml", "mbox", "mht", "mhtml"], &["message/rfc822", "application/mbox", "application/x-mimearchive"], Signature::Bytes(super::plain::mail::needs_mime_reader), gated!("mail", super::email::read, |_|));
    Subtitles "subtitles" "SRT, WebVTT or SBV" => Reader(&["srt", "vtt", "sbv"], &["text/vtt", "application/x-subrip"], Signature::Head(super::subtitles::has_signature), super::subtitles::read);
}

const WORD_MEDIA_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const SLIDES_MEDIA_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.presentationml.presentation";
const HTML_TAGS: [&str; 10] = [
    "<!doctype html",
    "<html",
    "<head",
    "<body",
    "<p>",
    "<div",
    "<article",
    "<h1",
    "<title",
    "<meta",
];

/// A format's extensions, its media types, its signature, and the function that reads it.
struct Reader(Names, Names, Signature, fn(Input) -> Result<Document>);

type Names = &'static [&'static str];

/// How a format shows in its bytes.
enum Signature {
    None,
    /// Its bytes pass this test.
    Bytes(fn(&[u8]) -> bool),
    /// It is an archive with this member.
    Member(&'static str),
    /// It starts with markup, and one of these tags comes early.
    Tags(Names),
    /// The start of its text passes this test.
    Head(fn(&str) -> bool),
}

impl Signature {
    /// Whether it shows in a way that no other file could have by chance.
    fn proves(&self, preview: &Preview) -> bool {
        match self {
            Self::Bytes(test) => test(preview.bytes),
            Self::Member(name) => preview.has_member(name),
            _ => false,
        }
    }

    fn suggests(&self, head: &str) -> bool {
        match self {
            Self::Tags(tags) => {
                head.starts_with('<')
                    && tags.iter().any(|tag| head.to_ascii_lowercase().contains(tag))
            }
            Self::Head(test) => test(head),
            _ => false,
        }
    }
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Self::find(|Reader(extensions, ..)| is_among(extension, extensions))
    }

    /// The format that a media type such as `text/html` names, in any letter case.
    pub fn from_media_type(media_type: &str) -> Option<Self> {
        Self::find(|Reader(_, media_types, ..)| is_among(media_type.trim(), media_types))
    }

    /// The format of `bytes`, whose name or media type suggests `hint`.
    ///
    /// The signature of a PDF, an archive, RTF or MIME overrules the hint. That of a web page or
    /// of subtitles counts where there is none. Anything else is text.
    pub fn detect(bytes: &[u8], hint: Option<Self>, encoding: Option<Encoding>) -> Self {
        let preview = Preview::new(bytes, encoding);
        let by_head = || {
            let head = preview.head();
            Self::find(|Reader(_, _, signature, _)| signature.suggests(head.trim_start()))
        };
        Self::find(|Reader(_, _, signature, _)| signature.proves(&preview))
            .or(hint.filter(|&hint| !preview.is_zip || hint != Self::Text))
            // Its reader says what is wrong with an archive that is of no known kind.
            .or(preview.is_zip.then_some(Self::Docx))
            .or_else(by_head)
            .unwrap_or_default()
    }

    pub(super) fn read(self, input: Input) -> Result<Document> {
        let Reader(.., read) = self.row();
        read(input)
    }

    fn find(is_wanted: impl Fn(&Reader) -> bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| is_wanted(format.row()))
    }
}

/// A PDF may follow stray bytes, such as a mail's header. A text that quotes one goes on after it.
fn is_pdf(bytes: &[u8]) -> bool {
    const MOST_STRAY_BYTES: usize = 1024;
    let head = &bytes[..bytes.len().min(MOST_STRAY_BYTES)];
    let has = |mark: &[u8]| memchr::memmem::rfind(bytes, mark).is_some();
    memchr::memmem::find(head, b"%PDF-").is_some_and(|start| {
        start == 0
            || bytes.trim_ascii_end().ends_with(b"%%EOF") && has(b"endobj") && has(b"startxref")
    })
}

pub(super) fn is_rtf(bytes: &[u8]) -> bool {
    bytes
        .strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(bytes)
        .trim_ascii_start()
        .starts_with(b"{\\rtf")
}

fn is_among(name: &str, names: Names) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}
