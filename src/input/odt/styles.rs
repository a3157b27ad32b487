//! Styles, and how they set a text.

use foldhash::HashMap;

use crate::document::BlockKind;
use crate::document::scripts::Script;
use crate::input::style_names::{LONGEST_STYLE_CHAIN, kind_by_name};
use crate::input::xml::{Attributes, Step};

/// In percent of the font's height. Full-size text that is moved less is only being aligned.
const SMALLEST_SHIFT: f32 = 10.0;

#[derive(Default, Clone, Copy)]
pub(super) struct Properties {
    pub kind: Option<BlockKind>,
    pub script: Option<Option<Script>>,
    pub is_bold: Option<bool>,
    is_hidden: Option<bool>,
    is_struck: Option<bool>,
}

impl Properties {
    fn set(&mut self, attributes: Attributes) {
        self.script = attributes.get("text-position").map(|position| script_at(&position));
        self.is_bold = attributes.get("font-weight").map(|weight| weight == "bold");
        self.is_hidden = attributes.get("display").map(|display| display == "none");
        self.is_struck = attributes.get("text-line-through-style").map(|line| line != "none");
    }

    fn by_name(name: &str) -> Self {
        Self { kind: kind_by_name(&name.replace("_20_", " ")), ..Self::default() }
    }

    /// These, and where they are not set, those of `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            kind: self.kind.or(base.kind),
            script: self.script.or(base.script),
            is_bold: self.is_bold.or(base.is_bold),
            is_hidden: self.is_hidden.or(base.is_hidden),
            is_struck: self.is_struck.or(base.is_struck),
        }
    }

    pub fn is_left_out(self) -> bool {
        [self.is_hidden, self.is_struck].contains(&Some(true))
    }
}

/// A position is a shift and a size, such as `super 58%` or `-33% 100%`.
fn script_at(position: &str) -> Option<Script> {
    let percent = |text: &str| text.trim().trim_end_matches('%').parse::<f32>().ok();
    let (shift, size) = position.split_once(' ').unwrap_or((position, "100%"));
    match shift {
        "super" => Some(Script::Raised),
        "sub" => Some(Script::Lowered),
        _ => {
            let shift = percent(shift).filter(|&shift| shift != 0.0)?;
            let is_script = shift.abs() >= SMALLEST_SHIFT || percent(size)? < 100.0;
            is_script.then_some(if shift > 0.0 { Script::Raised } else { Script::Lowered })
        }
    }
}

struct Style {
    properties: Properties,
    parent: Option<String>,
}

#[derive(Default)]
pub(super) struct Styles {
    /// Each family has names of its own.
    by_family: HashMap<String, HashMap<String, Style>>,
    /// The family and name of the style that is being defined.
    open: Option<(String, String, Style)>,
}

impl Styles {
    pub fn step(&mut self, step: &Step) {
        match (step, &mut self.open) {
            (Step::Open("style", attributes), _) => {
                let get = |name| attributes.get(name).unwrap_or_default();
                let properties = Properties::by_name(&get("name"));
                let style = Style { properties, parent: attributes.get("parent-style-name") };
                self.open = Some((get("family"), get("name"), style));
            }
            (Step::Open("text-properties", attributes), Some((.., style))) => {
                style.properties.set(*attributes);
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
        let find = |name: &Option<String>| self.by_family.get(family)?.get(name.as_ref()?);
        let name = attributes.get("style-name");
        let Some(own) = find(&name) else {
            // pandoc uses `Title` without defining it.
            return name.map_or_else(Properties::default, |name| Properties::by_name(&name));
        };
        let chain = std::iter::successors(Some(own), |style| find(&style.parent));
        let chain = chain.take(LONGEST_STYLE_CHAIN);
        chain.fold(Properties::default(), |all, base| all.over(base.properties))
    }
}
