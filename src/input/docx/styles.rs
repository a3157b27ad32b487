//! Word's styles, and how they combine with the properties that a run sets directly.

use crate::document::BlockKind;
use crate::document::scripts::Script;
use crate::input::office::styles::{self, Properties, Style, StyleSheet};
use crate::input::symbol_font::Font;
use crate::input::xml::{self, Attributes, Step};
use crate::support::error::Result;

/// In half-points.
pub(super) const DEFAULT_SIZE: i32 = 20;
/// Text of the same size that is moved by fewer half-points is only being aligned.
const SMALLEST_SHIFT: u32 = 6;

#[derive(Default)]
pub(super) struct Styles {
    sheet: StyleSheet,
    /// The properties of a paragraph that names no style.
    pub default: Properties,
    /// The document's defaults, which every paragraph's style inherits.
    pub common: Properties,
}

impl Styles {
    pub fn parse(xml: Vec<u8>) -> Result<Self> {
        let (mut defined, mut default_id) = (Vec::<(String, Style)>::new(), None);
        let (mut in_change, mut common) = (false, Properties::default());
        xml::walk(xml, |step| match (step, defined.last_mut()) {
            (Step::Open("rPrChange" | "pPrChange", _), _) => in_change = true,
            (Step::Close("rPrChange" | "pPrChange"), _) => in_change = false,
            (Step::Open("style", attributes), _) => {
                if attributes.is_true("default") && attributes.text("type") == "paragraph" {
                    default_id = attributes.get("styleId");
                }
                defined.push((attributes.text("styleId"), Style::default()));
            }
            (Step::Open(name, attributes), Some((_, style))) if !in_change => {
                set_in_style(style, name, attributes);
            }
            (Step::Open("sz", attributes), None) => common.size = attributes.number("val"),
            _ => {}
        })?;
        let sheet = defined.into_iter().collect();
        let default = default_id.and_then(|id| styles::inherited(&sheet, &id)).unwrap_or_default();
        Ok(Self { sheet, common, default: Properties { kind: None, ..default.over(common) } })
    }

    /// The style that `pStyle` or `rStyle` names.
    pub fn named(&self, attributes: Attributes) -> Properties {
        let id = attributes.text("val");
        let found = styles::inherited(&self.sheet, &id).unwrap_or_default();
        Properties { kind: found.kind.or_else(|| styles::kind_by_name(&id)), ..found }
    }
}

fn set_in_style(Style { properties, parent }: &mut Style, name: &str, attributes: Attributes) {
    match name {
        "name" => properties.kind = styles::kind_by_name(&attributes.text("val")),
        "basedOn" => *parent = attributes.get("val"),
        "outlineLvl" => properties.kind = properties.kind.or(Some(kind_by_outline(attributes))),
        _ => set(properties, name, attributes),
    }
}

/// Sets the property that a child of `rPr` or `numPr` stands for.
pub(super) fn set(properties: &mut Properties, name: &str, attributes: Attributes) {
    match name {
        "b" => properties.is_bold = Some(is_on(attributes)),
        "vanish" => properties.is_hidden = Some(is_on(attributes)),
        "strike" => properties.is_struck = Some(is_on(attributes)),
        "dstrike" => properties.is_struck_twice = Some(is_on(attributes)),
        "numId" => properties.list = attributes.number("val"),
        "ilvl" => properties.level = attributes.number("val"),
        "position" => properties.shift = attributes.number("val"),
        "sz" => properties.size = attributes.number("val"),
        "rFonts" => {
            let name = attributes.get("ascii").or_else(|| attributes.get("hAnsi"));
            properties.font = name.map(|name| Font::named(&name));
        }
        "vertAlign" => {
            properties.script = Some(match &*attributes.text("val") {
                "superscript" => Some(Script::Raised),
                "subscript" => Some(Script::Lowered),
                _ => None,
            });
        }
        _ => {}
    }
}

/// Combines a run's style with its paragraph's. In Word, text that both hide or both strike is
/// shown as usual.
pub(super) fn combine(run: Properties, paragraph: Properties) -> Properties {
    let toggle = |a: Option<bool>, b: Option<bool>| Some((a == Some(true)) != (b == Some(true)));
    Properties {
        is_hidden: toggle(run.is_hidden, paragraph.is_hidden),
        is_struck: toggle(run.is_struck, paragraph.is_struck),
        ..run.over(paragraph)
    }
}

/// Whether a run is raised or lowered. Some writers shift and shrink the text by hand, so its size
/// is compared with that of the text before it.
pub(super) fn script(run: Properties, size_before: Option<i32>) -> Option<Script> {
    run.script.flatten().or_else(|| {
        let (shift, size, before) = (run.shift?, run.size.unwrap_or(DEFAULT_SIZE), size_before?);
        let is_script = size < before || size == before && shift.unsigned_abs() >= SMALLEST_SHIFT;
        styles::script_by_shift(shift as f32).filter(|_| is_script)
    })
}

pub(super) fn is_on(attributes: Attributes) -> bool {
    !matches!(&*attributes.text("val"), "0" | "false" | "off")
}

pub(super) fn kind_by_outline(attributes: Attributes) -> BlockKind {
    styles::heading_by_outline(attributes.number("val")).unwrap_or(BlockKind::Paragraph)
}
