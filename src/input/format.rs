//! The input formats, and how each is recognized.

use std::path::Path;

use super::archive::Archive;
use super::decode::Encoding;
use super::subtitles;

/// The formats that a [`Document`](crate::Document) is read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, wrapped or not.
    Text,
    /// One unit a line, never split or joined.
    Lines,
    /// CommonMark, with front matter, tables and footnotes.
    Markdown,
    /// A web page, of which the article is kept.
    Html,
    /// A PDF that holds text.
    Pdf,
    /// A Word file.
    Docx,
    /// An e-book.
    Epub,
    /// SRT or WebVTT.
    Subtitles,
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "text" => Self::Text,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "pdf" => Self::Pdf,
            "docx" => Self::Docx,
            "epub" => Self::Epub,
            "srt" | "vtt" => Self::Subtitles,
            _ => return None,
        })
    }

    /// The format that a media type such as `text/html` names, in any letter case.
    pub fn from_media_type(media_type: &str) -> Option<Self> {
        Some(match media_type.trim().to_ascii_lowercase().as_str() {
            "text/plain" => Self::Text,
            "text/markdown" | "text/x-markdown" => Self::Markdown,
            "text/html" | "application/xhtml+xml" => Self::Html,
            "application/pdf" => Self::Pdf,
            "application/vnd.openxmlformats-officedocument.wordprocessingml.document" => Self::Docx,
            "application/epub+zip" => Self::Epub,
            "text/vtt" | "application/x-subrip" => Self::Subtitles,
            _ => return None,
        })
    }

    /// The format of `bytes`, whose name or media type suggests `hint`.
    ///
    /// The signature of a PDF or an archive overrules the hint. That of a web page or of
    /// subtitles counts where there is none. Anything else is text.
    pub fn detect(bytes: &[u8], hint: Option<Self>, encoding: Option<Encoding>) -> Self {
        if bytes.starts_with(b"%PDF-") {
            return Self::Pdf;
        }
        if let Some(archive) = bytes.starts_with(b"PK\x03\x04").then(|| Archive::open(bytes)) {
            return match archive {
                Ok(archive) if archive.has("META-INF/container.xml") => Self::Epub,
                Ok(archive) if archive.has("word/document.xml") => Self::Docx,
                _ => hint.unwrap_or(Self::Docx),
            };
        }
        hint.unwrap_or_else(|| {
            let (head, ..) = encoding.unwrap_or_default().0.decode(&bytes[..bytes.len().min(1024)]);
            match head.trim_start() {
                head if is_html(head) => Self::Html,
                head if subtitles::has_signature(head) => Self::Subtitles,
                _ => Self::Text,
            }
        })
    }
}

fn is_html(head: &str) -> bool {
    let tags = [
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
    head.starts_with('<') && tags.iter().any(|tag| head.to_ascii_lowercase().contains(tag))
}
