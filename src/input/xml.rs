//! The XML inside an office document or an EPUB, as a walk or as a tree.

use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;

use super::charset;
use super::limits::check_depth;
use crate::support::error::{Error, Result};

/// A tree takes many times the memory of its XML.
const MOST_TREE_ELEMENTS: usize = 1_000_000;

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

    pub fn is_true(self, name: &str) -> bool {
        matches!(&*self.text(name), "1" | "true" | "on")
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

/// An element with all that is in it, for parts that are small and not read from start to end.
pub(super) struct Element {
    tag: BytesStart<'static>,
    /// The text that is directly inside it.
    pub text: String,
    pub children: Vec<Self>,
}

impl Element {
    /// The root of a document.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let (mut open, mut root, mut count) = (Vec::<Self>::new(), None, 0);
        try_walk(bytes, |step| {
            match step {
                Step::Open(..) if count == MOST_TREE_ELEMENTS => {
                    return Err(Error::Unreadable("it has over a million elements".into()));
                }
                Step::Open(_, Attributes(tag)) => {
                    let tag = tag.clone().into_owned();
                    open.push(Self { tag, text: String::new(), children: Vec::new() });
                    count += 1;
                }
                Step::Close(_) => match (open.pop(), open.last_mut()) {
                    (closed, Some(parent)) => parent.children.extend(closed),
                    (closed, None) => root = closed,
                },
                Step::Text(text) => open.last_mut().into_iter().for_each(|last| last.text += text),
            }
            Ok(())
        })?;
        root.ok_or_else(|| Error::damaged("its XML is empty"))
    }

    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn attributes(&self) -> Attributes<'_> {
        Attributes(&self.tag)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name() == name)
    }

    /// Itself and all elements below it, in the file's order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        self.descend(|_| true)
    }

    /// The elements of this name, but for those inside another of them.
    pub fn find_all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.descend(move |outer| outer.name() != name).filter(move |found| found.name() == name)
    }

    fn descend(&self, enters: impl Fn(&Self) -> bool) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            if enters(next) {
                waiting.extend(next.children.iter().rev());
            }
            Some(next)
        })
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
