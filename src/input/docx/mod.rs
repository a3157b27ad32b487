//! Word files: the body with its notes and comments, as it reads with all revisions accepted.

mod body;
mod lists;
mod styles;

use std::path::Path;

use super::archive::{Archive, resolve};
use super::container::Input;
use super::format::Format;
use super::html::Chapter;
use super::office::graphics;
use super::office::relationships::Relationships;
use super::office::story::{Place, Story};
use super::parts;
use super::xml::{self, Element, Step};
use crate::document::{Document, DocumentBuilder};
use crate::support::error::{Error, Result};
use body::{Body, Shared};
use lists::Lists;
use styles::{Styles, is_on};

/// Where the main part is if no relationship says. Word on the web numbers it.
const USUAL_MAIN_PARTS: [&str; 2] = ["word/document.xml", "word/document2.xml"];
const NOTE_PARTS: [&str; 3] = ["comments", "footnotes", "endnotes"];
/// How deep Word files may be embedded in one another.
const DEEPEST_EMBEDDING: usize = 4;

pub(super) fn read(input: Input) -> Result<Document> {
    let mut builder = DocumentBuilder::new();
    Package { archive: &mut input.archive()?, depth: 0, builder: &mut builder }.read()?;
    parts::finish(builder)
}

fn not_word() -> Error {
    Error::Unsupported("a ZIP archive, but not a Word file or another known document".into())
}

struct Package<'a, 'zip> {
    archive: &'a mut Archive<'zip>,
    /// How many Word files it is inside.
    depth: usize,
    builder: &'a mut DocumentBuilder,
}

impl Package<'_, '_> {
    fn read(&mut self) -> Result<()> {
        let package = Relationships::of("", self.archive)?;
        let mut candidates = package.of_type("officeDocument").into_iter().chain(USUAL_MAIN_PARTS);
        let main = candidates.find(|name| self.archive.has(name)).ok_or_else(not_word)?;
        let related = Relationships::of(main, self.archive)?;
        let path_of = |kind: &str| {
            related.of_type(kind).map_or_else(|| resolve(main, &format!("{kind}.xml")), Into::into)
        };
        let styles = Styles::parse(self.archive.read_optional(&path_of("styles"))?)?;
        let mut shared = Shared { styles, ..Shared::default() };
        if self.archive.has(&path_of("numbering")) {
            let root = self.archive.read(&path_of("numbering")).and_then(Element::parse);
            let outcome = root.map(|root| shared.lists = Lists::new(&root));
            parts::note_failure("the numbers of lists", outcome, self.builder)?;
        }
        for kind in NOTE_PARTS {
            let path = path_of(kind);
            if related.of_type(kind).is_some() || self.archive.has(&path) {
                let outcome = self.read_part(&path, kind, &mut shared).map(drop);
                parts::note_failure(&format!("the {kind}"), outcome, self.builder)?;
                shared.lists.restart();
            }
        }
        self.read_part(main, "document", &mut shared)?.write(self.builder);
        shared.unread.report(self.builder);
        Ok(())
    }

    /// Reads the part at `path`, whose root element must have the name `root`.
    fn read_part(&mut self, path: &str, root: &str, shared: &mut Shared) -> Result<Story> {
        let (mut related, mut body) = (Relationships::of(path, self.archive)?, Body::new(shared));
        // The root and the id of the header and the footer that a section has for its first page.
        let mut first_page = Vec::new();
        xml::try_walk(self.archive.read(path)?, |step| {
            match step {
                // Slides and spreadsheets have the same relationship to their main part.
                Step::Open(name, _) if body.is_at_root() && name != root => {
                    let other = || Error::damaged(format!("{path} holds something else"));
                    return Err(if root == "document" { not_word() } else { other() });
                }
                _ if !body.is_reading() => {}
                Step::Open("altChunk", chunk) => {
                    if let Some(path) = related.take(&chunk.text("id")) {
                        let outcome = self.read_chunk(&path).map(|chunk| body.story.embed(chunk));
                        parts::note_failure(
                            &format!("embedded part {path}"),
                            outcome,
                            self.builder,
                        )?;
                    }
                }
                Step::Open(name, link) if graphics::LINKS.contains(&name) => {
                    let unread = &mut body.shared.unread;
                    let graphic = graphics::read((name, link), &mut related, self.archive, unread)?;
                    body.story.anchor(graphic, Place::Box);
                }
                Step::Open("sectPr", _) => first_page.clear(),
                Step::Open(name @ ("headerReference" | "footerReference"), link)
                    if root == "document" && link.text("type") == "first" =>
                {
                    let root = if name == "headerReference" { "hdr" } else { "ftr" };
                    first_page.push((root, link.text("id")));
                }
                Step::Open("titlePg", flag) if is_on(flag) => {
                    for (root, id) in first_page.drain(..) {
                        let Some(path) = related.take(&id) else { continue };
                        let margin = self.read_part(&path, root, body.shared);
                        let outcome = margin.map(|margin| body.story.anchor(margin, Place::Margin));
                        parts::note_failure("a first page's header", outcome, self.builder)?;
                    }
                }
                _ => {}
            }
            body.step(step);
            Ok(())
        })?;
        if body.fields.hides_text() {
            self.builder.omit("the end of the body: it is inside a field that never ends");
        }
        Ok(body.story)
    }

    /// Reads a file that Word shows as part of the body.
    fn read_chunk(&mut self, path: &str) -> Result<Document> {
        let unreadable = |cause: &str| Error::Unreadable(cause.into());
        if !self.archive.has(path) {
            return Err(unreadable("it is missing from the file"));
        }
        let bytes = self.archive.read(path)?;
        let (named, mut builder) = (Format::from_path(Path::new(path)), DocumentBuilder::new());
        match Format::detect(&bytes, named, None) {
            Format::Html => {
                if let Some(cause) = Chapter::of_page(bytes)?.read(&[], &mut builder) {
                    return Err(unreadable(cause));
                }
            }
            Format::Docx if self.depth == DEEPEST_EMBEDDING => {
                return Err(unreadable("it is embedded too deeply"));
            }
            Format::Docx => {
                let (depth, builder) = (self.depth + 1, &mut builder);
                self.archive
                    .within(&bytes, |archive| Package { archive, depth, builder }.read())?;
            }
            Format::Text if named.is_some() => {
                let text = super::plain::read(Input { bytes, encoding: None })?;
                for block in text.blocks() {
                    builder.block(block.kind, &text.text()[block.range.clone()]);
                }
            }
            format @ (Format::Rtf | Format::Email) => {
                return format.read(Input { bytes, encoding: None });
            }
            _ => return Err(unreadable("it is not HTML, MHT, RTF, plain text or a Word file")),
        }
        Ok(builder.finish_as_marked())
    }
}
