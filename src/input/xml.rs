//! A walk through the XML inside an office document or an EPUB.

use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use super::charset;
use super::limits::check_depth;
use crate::support::error::{Error, Result};

/// Names are without their namespace prefixes.
pub(super) enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        self.find(|key| key.local_name().as_ref() == name)
    }

    /// The value, which is empty if the attribute is missing.
    pub fn text(self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    pub fn number<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    /// The value of `r:id`, say, where there is also an `id`.
    pub fn get_prefixed(self, name: &str) -> Option<String> {
        self.find(|key| key.prefix().is_some() && key.local_name().as_ref() == name)
    }

    fn find(self, is_wanted: impl Fn(QName) -> bool) -> Option<String> {
        let mut all = self.0.attributes();
        let found = all.with_checks(false).flatten().find(|attribute| is_wanted(attribute.key))?;
        Some(unescape(&found.value).ok()?.into_owned())
    }
}

/// The value of `attribute` for each `element`.
pub(super) fn values(bytes: Vec<u8>, element: &str, attribute: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    walk(bytes, |step| match step {
        Step::Open(name, attributes) if name == element => values.push(attributes.text(attribute)),
        _ => {}
    })?;
    Ok(values)
}

pub(super) fn walk(bytes: Vec<u8>, mut visit: impl FnMut(Step)) -> Result<()> {
    try_walk(bytes, |step| {
        visit(step);
        Ok(())
    })
}

pub(super) fn try_walk(bytes: Vec<u8>, mut visit: impl FnMut(Step) -> Result<()>) -> Result<()> {
    let xml = charset::of_xml(&bytes).unwrap_or_default().decode(bytes).map_err(Error::damaged)?;
    let mut reader = Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(Error::damaged)? {
            Event::Start(tag) => {
                depth += 1;
                check_depth(depth)?;
                visit(Step::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
            }
            Event::End(tag) => {
                depth -= 1;
                visit(Step::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Step::Text(&text))?,
            Event::CData(text) => visit(Step::Text(&text))?,
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(Error::damaged)? {
                Some(c) => visit(Step::Text(c.encode_utf8(&mut [0; 4])))?,
                None => {
                    let unknown = || Error::damaged("an unknown XML entity");
                    visit(Step::Text(resolve_predefined_entity(&name).ok_or_else(unknown)?))?;
                }
            },
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(Error::damaged("its XML ends early")),
            _ => {}
        }
    }
}
