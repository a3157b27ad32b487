//! Word files: the body's text, as it reads with all revisions accepted.

mod body;
mod fields;
mod styles;

use std::path::Path;

use super::archive::{Archive, resolve};
use super::container::Input;
use super::format::Format;
use super::html::Chapter;
use super::relationships::Relationships;
use super::xml::{self, Step};
use super::{parts, plain};
use crate::document::{BlockKind, Document, DocumentBuilder};
use crate::support::error::{Error, Result};
use body::Body;
use styles::Styles;

/// Where the main part is if no relationship says. Word on the web numbers it.
const USUAL_MAIN_PARTS: [&str; 2] = ["word/document.xml", "word/document2.xml"];
/// How deep Word files may be embedded in one another.
const DEEPEST_EMBEDDING: usize = 4;

pub(super) fn read(input: Input) -> Result<Document> {
    let mut builder = DocumentBuilder::new();
    read_package(&mut input.archive()?, 0, &mut builder)?;
    parts::finish(builder)
}

fn read_package(archive: &mut Archive, depth: usize, builder: &mut DocumentBuilder) -> Result<()> {
    let not_word = || {
        Error::Unsupported("a ZIP archive, but not a Word file or another known document".into())
    };
    let package = Relationships::of("", archive)?;
    let mut candidates = package.of_type("officeDocument").into_iter().chain(USUAL_MAIN_PARTS);
    let main = candidates.find(|name| archive.has(name)).ok_or_else(not_word)?;
    let mut related = Relationships::of(main, archive)?;
    let styles = related.of_type("styles").map_or_else(|| resolve(main, "styles.xml"), Into::into);
    let mut body = Body::new(Styles::parse(archive.read_optional(&styles)?)?);
    xml::try_walk(archive.read(main)?, |step| {
        match step {
            // Slides and spreadsheets have the same relationship to their main part.
            Step::Open(root, _) if body.is_at_root() && root != "document" => {
                return Err(not_word());
            }
            Step::Open("altChunk", chunk) if body.is_reading() => {
                if let Some(path) = related.take(&chunk.text("id")) {
                    let outcome = read_chunk(&path, archive, depth, builder);
                    parts::note_failure(&format!("embedded part {path}"), outcome, builder)?;
                }
            }
            _ => {}
        }
        body.step(step, builder);
        Ok(())
    })?;
    body.finish(builder);
    Ok(())
}

/// Adds a file that Word shows as part of the body.
fn read_chunk(
    path: &str,
    archive: &mut Archive,
    depth: usize,
    builder: &mut DocumentBuilder,
) -> Result<()> {
    let unreadable = |cause: &str| Err(Error::Unreadable(cause.into()));
    if !archive.has(path) {
        return unreadable("it is missing from the file");
    }
    let bytes = archive.read(path)?;
    let named = Format::from_path(Path::new(path));
    builder.end(BlockKind::Paragraph);
    match Format::detect(&bytes, named, None) {
        Format::Html => Chapter::of_page(bytes)?.read(&[], builder).map_or(Ok(()), unreadable),
        Format::Docx if depth == DEEPEST_EMBEDDING => unreadable("it is embedded too deeply"),
        Format::Docx => archive.within(&bytes, |inner| read_package(inner, depth + 1, builder)),
        Format::Text if named.is_some() => {
            let text = plain::read(Input { bytes, encoding: None, packed_bytes: None })?;
            for block in text.blocks() {
                builder.block(block.kind, &text.text()[block.range.clone()]);
            }
            Ok(())
        }
        _ => unreadable("it is not HTML, plain text or a Word file"),
    }
}
