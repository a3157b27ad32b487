//! OpenDocument texts: the body with its notes and comments, as it reads with all changes accepted.

mod body;
mod forms;
mod lists;
mod styles;

use super::archive::{Archive, resolve};
use super::container::Input;
use super::html::Chapter;
use super::office::chart;
use super::office::story::Place;
use super::parts;
use super::xml::{self, Element, Step};
use crate::document::{Document, DocumentBuilder};
use crate::support::error::{Error, Result};
use body::Body;

pub(super) fn read(input: Input) -> Result<Document> {
    let mut archive = input.archive()?;
    let manifest = archive.read_optional("META-INF/manifest.xml")?;
    if !xml::values(manifest, "encryption-data", "checksum")?.is_empty() {
        return Err(Error::Encrypted("encrypted; save it without a password".into()));
    }
    let (mut body, mut builder) = (Body::default(), DocumentBuilder::new());
    xml::walk(archive.read_optional("styles.xml")?, |step| body.step_in_styles(step))?;
    xml::try_walk(archive.read("content.xml")?, |step| {
        if let Step::Open("object", object) = step
            && let Some(href) = object.get("href").filter(|_| body.is_reading())
        {
            let outcome = read_object(&href, &mut archive, &mut body);
            parts::note_failure(&format!("embedded part {href}"), outcome, &mut builder)?;
        }
        body.step(step);
        Ok(())
    })?;
    body.finish(&mut builder)?;
    parts::finish(builder)
}

/// Adds an embedded formula or chart, and counts any other object.
fn read_object(href: &str, archive: &mut Archive, body: &mut Body) -> Result<()> {
    let bytes = archive.read(&resolve("", &format!("{href}/content.xml")))?;
    let root = Element::parse(bytes.clone())?;
    if root.name() == "math" {
        let mut builder = DocumentBuilder::new();
        Chapter::of_book(bytes)?.read(&[], &mut builder);
        body.push(builder.finish().text().trim());
    } else if let Some(found) = root.child("body").and_then(|content| content.child("chart")) {
        body.story.anchor(chart::of_open_document(found), Place::Box);
        body.unread.has_text = true;
    } else {
        body.unread.add_object("");
    }
    Ok(())
}
