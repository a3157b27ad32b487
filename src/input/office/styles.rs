//! The styles of word processors: what they set, how they inherit, and what their names mean.

use foldhash::HashMap;

use crate::document::scripts::Script;
use crate::document::{Aside, BlockKind};
use crate::input::symbol_font::Font;

/// Styles may be based on one another in a circle.
const LONGEST_STYLE_CHAIN: usize = 16;

/// What a style or a run of text sets. What is `None` is inherited.
#[derive(Default, Clone, Copy)]
pub struct Properties {
    pub kind: Option<BlockKind>,
    /// The list that numbers a paragraph, where 0 is none, and the level in it.
    pub list: Option<u32>,
    pub level: Option<u8>,
    /// `Some(None)` puts the text back on the line.
    pub script: Option<Option<Script>>,
    /// How far the text is raised, and its size, in half-points.
    pub shift: Option<i32>,
    pub size: Option<i32>,
    pub font: Option<Font>,
    pub is_bold: Option<bool>,
    pub is_hidden: Option<bool>,
    pub is_struck: Option<bool>,
    pub is_struck_twice: Option<bool>,
}

impl Properties {
    /// These, and where they are not set, those of `base`.
    pub fn over(self, base: Self) -> Self {
        Self {
            kind: self.kind.or(base.kind),
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            script: self.script.or(base.script),
            shift: self.shift.or(base.shift),
            size: self.size.or(base.size),
            font: self.font.or(base.font),
            is_bold: self.is_bold.or(base.is_bold),
            is_hidden: self.is_hidden.or(base.is_hidden),
            is_struck: self.is_struck.or(base.is_struck),
            is_struck_twice: self.is_struck_twice.or(base.is_struck_twice),
        }
    }

    pub fn is_left_out(self) -> bool {
        [self.is_hidden, self.is_struck, self.is_struck_twice].contains(&Some(true))
    }
}

#[derive(Default)]
pub struct Style {
    pub properties: Properties,
    pub parent: Option<String>,
}

/// Styles by their ids.
pub type StyleSheet = HashMap<String, Style>;

/// The properties of the style `id` with all that it inherits, if `sheet` defines it.
pub fn inherited(sheet: &StyleSheet, id: &str) -> Option<Properties> {
    let chain = std::iter::successors(sheet.get(id), |style| sheet.get(style.parent.as_ref()?));
    chain.take(LONGEST_STYLE_CHAIN).map(|style| style.properties).reduce(Properties::over)
}

/// Where text stands that is moved up by `shift`, in any unit.
pub fn script_by_shift(shift: f32) -> Option<Script> {
    (shift != 0.0).then_some(if shift > 0.0 { Script::Raised } else { Script::Lowered })
}

/// Word counts the levels of its outline from 0, and gives body text level 9.
pub fn heading_by_outline(level: Option<i32>) -> Option<BlockKind> {
    level.filter(|level| (0..9).contains(level)).map(|level| BlockKind::Heading(level as u8 + 1))
}

/// Built-in styles keep their English names in every language of Word and LibreOffice.
pub fn kind_by_name(name: &str) -> Option<BlockKind> {
    let name = name.to_ascii_lowercase().replace(' ', "");
    let level = name.strip_prefix("heading").and_then(|level| level.parse::<u8>().ok());
    match name.as_str() {
        "title" => Some(BlockKind::Heading(1)),
        "subtitle" | "tocheading" | "contentsheading" => Some(BlockKind::Heading(2)),
        _ if name.ends_with("caption") => Some(BlockKind::Aside(Aside::Caption)),
        "code" | "codeblock" | "sourcecode" | "htmlpreformatted" | "preformattedtext" => {
            Some(BlockKind::Aside(Aside::Code))
        }
        "bibliography" => Some(BlockKind::Aside(Aside::Reference)),
        _ if ["toc", "index", "tableoffigures"].iter().any(|start| name.starts_with(start)) => {
            Some(BlockKind::Aside(Aside::Contents))
        }
        _ if name.starts_with("list") => Some(BlockKind::Item),
        _ => level.map(BlockKind::Heading),
    }
}
