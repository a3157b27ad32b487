//! What a slide's placeholders inherit from its layout, and the layout's from its master.

use foldhash::HashMap;

use super::order::Area;
use crate::input::archive::Archive;
use crate::input::office::drawing_text::ListStyle;
use crate::input::office::relationships::Relationships;
use crate::input::xml::Element;
use crate::support::error::{Error, Result};

#[derive(Default, Clone)]
pub(super) struct Placeholder {
    pub area: Option<Area>,
    pub list_style: ListStyle,
}

/// The placeholders of a layout or a master.
#[derive(Default)]
pub(super) struct Layout {
    by_index: HashMap<u32, Placeholder>,
    by_type: HashMap<String, Placeholder>,
}

impl Layout {
    fn new(root: &Element, master: &Self) -> Self {
        let mut layout = Self::default();
        for shape in root.find_all("sp") {
            let Some(mark) = placeholder_mark(shape) else { continue };
            let kind = type_of(mark);
            let mut placeholder = master.by_type.get(&kind).cloned().unwrap_or_default();
            placeholder.area = Area::of(shape).or(placeholder.area);
            if let Some(body) = shape.child("txBody") {
                placeholder.list_style = placeholder.list_style.under(body);
            }
            layout.by_index.insert(index_of(mark), placeholder.clone());
            layout.by_type.entry(kind).or_insert(placeholder);
        }
        layout
    }

    /// The placeholder that a slide's `ph` element names.
    pub fn find(&self, mark: &Element) -> Option<&Placeholder> {
        self.by_index.get(&index_of(mark)).or_else(|| self.by_type.get(&type_of(mark)))
    }
}

/// The `ph` among a shape's properties, which come first in it.
pub(super) fn placeholder_mark(shape: &Element) -> Option<&Element> {
    shape.children.first()?.find_all("ph").next()
}

fn index_of(mark: &Element) -> u32 {
    mark.attributes().number("idx").unwrap_or(0)
}

fn type_of(mark: &Element) -> String {
    mark.attributes().get("type").unwrap_or_else(|| "body".into())
}

/// The layouts and masters that have been read, by their paths.
#[derive(Default)]
pub(super) struct Layouts(HashMap<String, Layout>);

impl Layouts {
    pub fn of_slide(&mut self, slide: &Relationships, archive: &mut Archive) -> Result<&Layout> {
        let path = slide.of_type("slideLayout").unwrap_or_default();
        if !self.0.contains_key(path) {
            let related = optional(Relationships::of(path, archive))?.unwrap_or_default();
            let master = related.of_type("slideMaster").unwrap_or_default();
            if !self.0.contains_key(master) {
                self.0.insert(master.into(), load(master, &Layout::default(), archive)?);
            }
            self.0.insert(path.into(), load(path, &self.0[master], archive)?);
        }
        Ok(&self.0[path])
    }
}

fn load(path: &str, master: &Layout, archive: &mut Archive) -> Result<Layout> {
    let root = optional(archive.read(path).and_then(Element::parse))?;
    Ok(root.map(|root| Layout::new(&root, master)).unwrap_or_default())
}

/// A slide can be read without its layout, so only passing a limit is an error.
fn optional<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error @ Error::OverLimit { .. }) => Err(error),
        outcome => Ok(outcome.ok()),
    }
}
