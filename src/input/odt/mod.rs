//! OpenDocument texts: the body, as it reads with all changes accepted.

mod body;
mod styles;

use super::archive::{Archive, resolve};
use super::container::Input;
use super::html::Chapter;
use super::parts;
use super::xml::{self, Step};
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
    xml::walk(archive.read_optional("styles.xml")?, |step| body.styles.step(&step))?;
    xml::try_walk(archive.read("content.xml")?, |step| {
        if let Step::Open("object", object) = step
            && let Some(href) = object.get("href").filter(|_| body.is_reading())
        {
            let outcome = formula(&href, &mut archive).map(|formula| body.push(&formula));
            parts::note_failure(&format!("embedded part {href}"), outcome, &mut builder)?;
        }
        body.step(step, &mut builder);
        Ok(())
    })?;
    body.finish(&mut builder)?;
    parts::finish(builder)
}

/// The text of an embedded object, if it is a formula and not a chart or the like.
fn formula(href: &str, archive: &mut Archive) -> Result<String> {
    let bytes = archive.read(&resolve("", &format!("{href}/content.xml")))?;
    let (mut is_formula, mut builder) = (None, DocumentBuilder::new());
    xml::walk(bytes.clone(), |step| {
        if let Step::Open(root, _) = step {
            is_formula.get_or_insert(root == "math");
        }
    })?;
    if is_formula == Some(true) {
        Chapter::of_book(bytes)?.read(&[], &mut builder);
    }
    Ok(builder.finish().text().trim().into())
}
