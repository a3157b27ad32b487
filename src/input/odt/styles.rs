//! OpenDocument's styles, which both `styles.xml` and `content.xml` define.

use foldhash::HashMap;

use super::lists::Lists;
use crate::document::scripts::Script;
use crate::input::office::styles::{self, Properties, Style, StyleSheet};
use crate::input::symbol_font::Font;
use crate::input::xml::{Attributes, Step};

/// In percent of the font's height. Full-size text that is moved less is only being aligned.
const SMALLEST_SHIFT: f32 = 10.0;

#[derive(Default)]
pub(super) struct Styles {
    /// A paragraph style and a text style may have the same name.
    by_family: HashMap<String, StyleSheet>,
    /// The family and name of the style that is being defined.
    open: Option<(String, String, Style)>,
    fonts: HashMap<String, Font>,
}

impl Styles {
    pub fn step(&mut self, step: &Step, lists: &mut Lists) {
        match (step, &mut self.open) {
            (Step::Open("style", attributes), _) => {
                let (name, parent) = (attributes.text("name"), attributes.get("parent-style-name"));
                let list = attributes.get("list-style-name").map(|name| lists.style_id(name));
                let style =
                    Style { properties: Properties { list, ..implied_by_name(&name) }, parent };
                self.open = Some((attributes.text("family"), name, style));
            }
            (Step::Open("font-face", face), _) => {
                let family = face.get("font-family").unwrap_or_else(|| face.text("name"));
                self.fonts.insert(face.text("name"), Font::named(&family));
            }
            (Step::Open("text-properties", attributes), Some((.., Style { properties, .. }))) => {
                let get = |name| attributes.get(name);
                properties.script = get("text-position").map(|position| script_at(&position));
                let font =
                    |name: String| self.fonts.get(&name).copied().unwrap_or(Font::named(&name));
                properties.font = get("font-name").or_else(|| get("font-family")).map(font);
                properties.is_bold = get("font-weight").map(|weight| weight == "bold");
                properties.is_hidden = get("display").map(|display| display == "none");
                properties.is_struck = get("text-line-through-style").map(|line| line != "none");
            }
            (Step::Close("style"), _) => {
                if let Some((family, name, style)) = self.open.take() {
                    self.by_family.entry(family).or_default().insert(name, style);
                }
            }
            _ => {}
        }
    }

    /// The style that an element names, with what it inherits.
    pub fn named(&self, family: &str, attributes: Attributes) -> Properties {
        let name = attributes.text("style-name");
        let defined = self.by_family.get(family).and_then(|sheet| styles::inherited(sheet, &name));
        // pandoc uses `Title` without defining it.
        defined.unwrap_or_else(|| implied_by_name(&name))
    }
}

fn implied_by_name(name: &str) -> Properties {
    Properties { kind: styles::kind_by_name(&name.replace("_20_", " ")), ..Properties::default() }
}

/// A position is a shift and a size, such as `super 58%` or `-33% 100%`.
fn script_at(position: &str) -> Option<Script> {
    let percent = |text: &str| text.trim().trim_end_matches('%').parse::<f32>().ok();
    match position.split_once(' ').unwrap_or((position, "100%")) {
        ("super", _) => Some(Script::Raised),
        ("sub", _) => Some(Script::Lowered),
        (shift, size) => {
            let shift = percent(shift)?;
            let is_script = shift.abs() >= SMALLEST_SHIFT || percent(size)? < 100.0;
            styles::script_by_shift(shift).filter(|_| is_script)
        }
    }
}
