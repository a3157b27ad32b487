//! Styles, and how they and a run's own properties set its text.

use foldhash::HashMap;

use crate::document::BlockKind;
use crate::document::scripts::Script;
use crate::input::style_names::{LONGEST_STYLE_CHAIN, kind_by_name};
use crate::input::symbol_font::Font;
use crate::input::xml::{self, Attributes, Step};
use crate::support::error::Result;

const NOTE_MARK_STYLES: [&str; 4] =
    ["footnote reference", "endnote reference", "footnote anchor", "endnote anchor"];
/// Sizes and positions are in half-points.
const DEFAULT_SIZE: i32 = 20;
/// Text of the same size that is moved less than this is only being aligned.
const SMALLEST_SHIFT: u32 = 6;

/// What a style or a run sets.
#[derive(Default, Clone, Copy)]
pub(super) struct Properties {
    pub kind: Option<BlockKind>,
    script: Option<Option<Script>>,
    position: Option<i32>,
    size: Option<i32>,
    pub font: Option<Font>,
    pub is_note_mark: Option<bool>,
    is_hidden: Option<bool>,
    is_struck: Option<bool>,
    is_struck_twice: Option<bool>,
}

impl Properties {
    /// Takes in a child of `rPr`.
    pub fn set(&mut self, name: &str, attributes: Attributes) {
        match name {
            "vanish" => self.is_hidden = Some(is_on(attributes)),
            "strike" => self.is_struck = Some(is_on(attributes)),
            "dstrike" => self.is_struck_twice = Some(is_on(attributes)),
            "position" => self.position = number(attributes),
            "sz" => self.size = number(attributes),
            "rFonts" => {
                let name = attributes.get("ascii").or_else(|| attributes.get("hAnsi"));
                self.font = name.map(|name| Font::named(&name));
            }
            "vertAlign" => {
                self.script = Some(match attributes.get("val").as_deref() {
                    Some("superscript") => Some(Script::Raised),
                    Some("subscript") => Some(Script::Lowered),
                    _ => None,
                });
            }
            _ => {}
        }
    }

    /// These, and where they are not set, those of `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            kind: self.kind.or(base.kind),
            script: self.script.or(base.script),
            position: self.position.or(base.position),
            size: self.size.or(base.size),
            font: self.font.or(base.font),
            is_note_mark: self.is_note_mark.or(base.is_note_mark),
            is_hidden: self.is_hidden.or(base.is_hidden),
            is_struck: self.is_struck.or(base.is_struck),
            is_struck_twice: self.is_struck_twice.or(base.is_struck_twice),
        }
    }

    /// A character style over a paragraph's. Hiding and striking toggle: both together undo it.
    pub fn over_paragraph(self, paragraph: Self) -> Self {
        let toggle =
            |a: Option<bool>, b: Option<bool>| Some((a == Some(true)) != (b == Some(true)));
        Self {
            is_hidden: toggle(self.is_hidden, paragraph.is_hidden),
            is_struck: toggle(self.is_struck, paragraph.is_struck),
            ..self.over(paragraph)
        }
    }

    pub fn size(self) -> i32 {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    /// Where the text stands after text of `size_before`. It may have been moved by hand.
    pub fn script(self, size_before: Option<i32>) -> Option<Script> {
        self.script.flatten().or_else(|| {
            let (shift, before) = (self.position.filter(|&shift| shift != 0)?, size_before?);
            let is_script = self.size() < before
                || self.size() == before && shift.unsigned_abs() >= SMALLEST_SHIFT;
            is_script.then_some(if shift > 0 { Script::Raised } else { Script::Lowered })
        })
    }

    pub fn is_left_out(self) -> bool {
        [self.is_hidden, self.is_struck, self.is_struck_twice, self.is_note_mark]
            .contains(&Some(true))
    }
}

fn number(attributes: Attributes) -> Option<i32> {
    attributes.get("val")?.parse().ok()
}

pub(super) fn is_on(attributes: Attributes) -> bool {
    !matches!(attributes.get("val").as_deref(), Some("0" | "false" | "off"))
}

#[derive(Default)]
struct Style {
    properties: Properties,
    based_on: Option<String>,
}

#[derive(Default)]
pub(super) struct Styles {
    /// Each with what it inherits.
    by_id: HashMap<String, Properties>,
    /// Those of a paragraph that names no style.
    pub default: Properties,
    /// What every paragraph's style starts from.
    pub common: Properties,
}

impl Styles {
    pub fn parse(xml: Vec<u8>) -> Result<Self> {
        let (mut styles, mut default) = (Vec::<(String, Style)>::new(), None);
        let (mut in_change, mut common) = (false, Properties::default());
        xml::walk(xml, |step| match (step, styles.last_mut()) {
            (Step::Open("rPrChange" | "pPrChange", _), _) => in_change = true,
            (Step::Close("rPrChange" | "pPrChange"), _) => in_change = false,
            (Step::Open("style", attributes), _) => {
                let id = attributes.get("styleId").unwrap_or_default();
                if attributes.get("type").as_deref() == Some("paragraph")
                    && matches!(attributes.get("default").as_deref(), Some("1" | "true" | "on"))
                {
                    default = Some(id.clone());
                }
                styles.push((id, Style::default()));
            }
            (Step::Open(name, attributes), Some((_, style))) if !in_change => {
                style.set(name, attributes);
            }
            (Step::Open("sz", attributes), None) => common.size = number(attributes),
            _ => {}
        })?;
        let styles: HashMap<_, _> = styles.into_iter().collect();
        let inherited = |style| {
            let base = |style: &&Style| styles.get(style.based_on.as_ref()?);
            let chain = std::iter::successors(Some(style), base).take(LONGEST_STYLE_CHAIN);
            chain.fold(Properties::default(), |all, base| all.over(base.properties))
        };
        let by_id: HashMap<_, _> =
            styles.iter().map(|(id, style)| (id.clone(), inherited(style))).collect();
        let default = default.and_then(|id| by_id.get(&id).copied()).unwrap_or_default();
        Ok(Self { by_id, common, default: Properties { kind: None, ..default.over(common) } })
    }

    /// The style that `pStyle` or `rStyle` names.
    pub fn named(&self, attributes: Attributes) -> Properties {
        let id = attributes.get("val").unwrap_or_default();
        let found = self.by_id.get(&id).copied().unwrap_or_default();
        Properties { kind: found.kind.or_else(|| kind_by_name(&id)), ..found }
    }
}

impl Style {
    fn set(&mut self, name: &str, attributes: Attributes) {
        let properties = &mut self.properties;
        match name {
            "name" => {
                let name = attributes.get("val").unwrap_or_default().to_ascii_lowercase();
                properties.kind = kind_by_name(&name);
                properties.is_note_mark = Some(NOTE_MARK_STYLES.contains(&name.as_str()));
            }
            "basedOn" => self.based_on = attributes.get("val"),
            "outlineLvl" => properties.kind = properties.kind.or(Some(kind_by_outline(attributes))),
            _ => properties.set(name, attributes),
        }
    }
}

/// Levels count from 0, and 9 means body text.
pub(super) fn kind_by_outline(attributes: Attributes) -> BlockKind {
    match attributes.get("val").and_then(|level| level.parse::<u8>().ok()) {
        Some(level @ 0..9) => BlockKind::Heading((level + 1).min(6)),
        _ => BlockKind::Paragraph,
    }
}
