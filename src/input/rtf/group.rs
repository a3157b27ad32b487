//! The settings that hold until a group ends.

use super::tables;
use crate::document::BlockKind;
use crate::document::scripts::Script;
use crate::input::office::story::Place;
use crate::input::office::styles::heading_by_outline;

/// In half-points. Text that is moved less is only being aligned.
const SMALLEST_SHIFT: i32 = 2;
/// One number opens any count of tables, which could otherwise fill the memory.
const DEEPEST_TABLE: i32 = 8;

/// Where a group's text goes.
#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Destination {
    #[default]
    Body,
    Fonts,
    Styles,
    /// The number or bullet of a list's item.
    Label,
    /// An entry of a form's drop-down list.
    Entry,
    /// The name of the program that an object is from.
    Program,
    /// The copy of a text for readers without Unicode. The real one follows inside it.
    Fallback,
    Nowhere,
}

#[derive(Default, Clone, Copy)]
pub(super) struct Characters {
    pub font: Option<i32>,
    pub script: Option<Script>,
    pub is_bold: bool,
    pub is_hidden: bool,
    pub is_deleted: bool,
    pub is_struck: bool,
}

impl Characters {
    pub fn is_left_out(self) -> bool {
        self.is_hidden || self.is_deleted || self.is_struck
    }
}

#[derive(Default, Clone, Copy)]
pub(super) struct Layout {
    pub style: Option<i32>,
    pub kind: Option<BlockKind>,
    pub list_depth: usize,
    /// How many tables the paragraph is in.
    pub table_depth: usize,
}

/// What a group has started, and ends with it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Story(Place),
    Label,
    Field,
    Instruction,
    Object,
    MathElement,
}

#[derive(Default, Clone, Copy)]
pub(super) struct Group {
    pub destination: Destination,
    pub characters: Characters,
    pub layout: Layout,
    /// The count of `\uc`: how many characters after a `\u` are for readers without Unicode.
    pub stand_ins: Option<usize>,
    /// Whether it describes a row of a table within a table.
    pub is_nested_row: bool,
    /// Inner groups do not inherit this.
    pub scope: Option<Scope>,
}

impl Group {
    pub fn set(&mut self, word: &str, number: Option<i32>) {
        let (characters, layout) = (&mut self.characters, &mut self.layout);
        let is_on = number != Some(0);
        let is_shifted = number.is_none_or(|shift| shift >= SMALLEST_SHIFT);
        match word {
            "fonttbl" => self.destination = Destination::Fonts,
            "stylesheet" => self.destination = Destination::Styles,
            "upr" => self.destination = Destination::Fallback,
            "ud" => self.destination = Destination::Body,
            "uc" => self.stand_ins = number.and_then(|count| count.try_into().ok()),
            "plain" => *characters = Characters::default(),
            "f" => characters.font = number,
            "b" => characters.is_bold = is_on,
            "v" => characters.is_hidden = is_on,
            "deleted" => characters.is_deleted = is_on,
            "strike" | "striked" => characters.is_struck = is_on,
            "super" => characters.script = is_on.then_some(Script::Raised),
            "sub" => characters.script = is_on.then_some(Script::Lowered),
            "up" => characters.script = is_shifted.then_some(Script::Raised),
            "dn" => characters.script = is_shifted.then_some(Script::Lowered),
            "nosupersub" => characters.script = None,
            "pard" => *layout = Layout::default(),
            "s" => layout.style = number,
            "intbl" => layout.table_depth = layout.table_depth.max(1),
            "itap" if is_on => {
                layout.table_depth = number.unwrap_or(1).clamp(1, DEEPEST_TABLE) as usize
            }
            "nesttableprops" => self.is_nested_row = true,
            "objclass" => self.destination = Destination::Program,
            "ls" if is_on => layout.kind = layout.kind.or(Some(BlockKind::Item)),
            "ilvl" => {
                layout.list_depth = number.and_then(|level| level.try_into().ok()).unwrap_or(0)
            }
            "outlinelevel" => layout.kind = heading_by_outline(number).or(layout.kind),
            _ if tables::is_left_out(word) => self.destination = Destination::Nowhere,
            _ => {}
        }
    }
}
