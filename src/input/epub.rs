//! EPUB: the chapters, in the order of the spine.

use foldhash::HashMap;
use percent_encoding::percent_decode_str;

use super::container::Input;
use super::html;
use super::xml::{self, Step};
use crate::document::{Document, DocumentBuilder};
use crate::support::error::{Error, Result};

const ENCRYPTION: &str = "META-INF/encryption.xml";

pub(super) fn read(input: Input) -> Result<Document> {
    let mut archive = input.archive()?;
    let packages =
        attribute_values(archive.read("META-INF/container.xml")?, "rootfile", "full-path")?;
    let package = packages.first().ok_or_else(|| Error::damaged("it names no package"))?;
    let chapters = chapters(archive.read(package)?, package)?;
    if archive.has(ENCRYPTION) {
        // Fonts alone are often encrypted, in books that anyone can read.
        let encrypted = attribute_values(archive.read(ENCRYPTION)?, "CipherReference", "URI")?;
        if encrypted.iter().any(|uri| chapters.contains(&resolve("", uri))) {
            return Err(Error::Encrypted("the book is encrypted (DRM)".into()));
        }
    }
    let mut builder = DocumentBuilder::new();
    for chapter in chapters {
        html::read_chapter(archive.read(&chapter)?, &mut builder)?;
    }
    Ok(builder.finish())
}

fn attribute_values(xml: Vec<u8>, element: &str, attribute: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    xml::walk(xml, |step| match step {
        Step::Open(name, attributes) if name == element => values.extend(attributes.get(attribute)),
        _ => {}
    })?;
    Ok(values)
}

/// The paths of the spine's pages, without the table of contents and other asides.
fn chapters(package: Vec<u8>, package_path: &str) -> Result<Vec<String>> {
    let (mut items, mut spine) = (HashMap::default(), Vec::new());
    xml::walk(package, |step| match step {
        Step::Open("item", item) => {
            let is_contents = item
                .get("properties")
                .is_some_and(|list| list.split(' ').any(|name| name == "nav"));
            let is_page =
                item.get("media-type").is_none_or(|media_type| media_type.contains("html"));
            let path = item
                .get("href")
                .filter(|_| is_page && !is_contents)
                .map(|href| resolve(package_path, &href));
            items.extend(item.get("id").map(|id| (id, path)));
        }
        Step::Open("itemref", entry) if entry.get("linear").as_deref() != Some("no") => {
            spine.extend(entry.get("idref"))
        }
        _ => {}
    })?;
    if spine.is_empty() {
        return Err(Error::damaged("its spine is empty"));
    }
    // Taking each path out reads a page once, however often the spine lists it.
    let path = |id: String| {
        items
            .get_mut(&id)
            .map(Option::take)
            .ok_or_else(|| Error::damaged(format!("its manifest lacks {id:?}")))
    };
    spine.into_iter().map(path).filter_map(Result::transpose).collect()
}

/// The path in the archive that `href` names from the file at `base`.
fn resolve(base: &str, href: &str) -> String {
    let target = percent_decode_str(href.split('#').next().unwrap_or(href)).decode_utf8_lossy();
    let mut parts: Vec<&str> =
        if href.starts_with('/') { Vec::new() } else { base.split('/').collect() };
    parts.pop();
    for part in target.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
