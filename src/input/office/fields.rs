//! The fields of Word and RTF. A field is an instruction and then a result. Only the result shows,
//! and only if the field is not itself inside another's instruction. Some fields have no result in
//! the file, since Word draws them from the instruction.

use super::GAP;
use crate::input::parts::Unread;
use crate::input::symbol_font::Font;

/// Fields whose raised result is the mark of a note or a citation.
const CITING: [&str; 3] = ["NOTEREF", "ADDIN", "CITATION"];

/// The open fields, from the outermost.
#[derive(Default)]
pub struct Fields(Vec<Field>);

#[derive(Default)]
struct Field {
    instruction: String,
    choice: Choice,
    is_at_result: bool,
    has_text: bool,
    is_in_instruction: bool,
    cites: bool,
}

/// The state of a form's check box, where 1 is ticked, or of its drop-down list.
#[derive(Default)]
pub struct Choice {
    pub default: usize,
    pub chosen: Option<usize>,
    pub entries: Vec<String>,
}

impl Choice {
    /// What a field of this kind shows, if it is one of the two.
    pub fn shown(&self, kind: &str) -> Option<&str> {
        let value = self.chosen.unwrap_or(self.default);
        match kind {
            "FORMCHECKBOX" => Some(check_box(value != 0)),
            "FORMDROPDOWN" => self.entries.get(value).map(String::as_str),
            _ => None,
        }
    }
}

pub fn check_box(is_ticked: bool) -> &'static str {
    if is_ticked { "☒" } else { "☐" }
}

impl Fields {
    pub fn begin(&mut self) {
        let (is_in_instruction, cites) = (self.hides_text(), self.cites());
        self.0.push(Field { is_in_instruction, cites, ..Field::default() });
    }

    pub fn instruct(&mut self, instruction: &str) {
        if let Some(field) = self.0.last_mut() {
            field.instruction.push_str(instruction);
            field.cites |= instruction.split_whitespace().any(|word| CITING.contains(&word));
        }
    }

    pub fn choice(&mut self) -> Option<&mut Choice> {
        self.0.last_mut().map(|field| &mut field.choice)
    }

    pub fn start_result(&mut self) {
        self.0.last_mut().into_iter().for_each(|field| field.is_at_result = true);
    }

    /// Notes that the file has `text` for the open field to show.
    pub fn show(&mut self, text: &str) {
        self.0.last_mut().into_iter().for_each(|field| field.has_text |= !text.trim().is_empty());
    }

    /// Ends a field. If it has shown no text, gives what Word draws for it, and in which font.
    pub fn end(&mut self, unread: &mut Unread) -> Option<(String, Font)> {
        let field = self.0.pop().filter(|field| !field.has_text && !field.is_in_instruction)?;
        let (kind, arguments) = first_word(&field.instruction);
        let text = match kind.to_ascii_uppercase().as_str() {
            "SYMBOL" => return Some(symbol(arguments)),
            "MACROBUTTON" | "GOTOBUTTON" => first_word(arguments).1,
            // A phonetic guide: `\* jc2 … \o\ad(\s\up 9(reading),base)`.
            "EQ" if arguments.starts_with("\\* jc") => {
                arguments.rsplit([',', ';']).next()?.trim_end_matches(')')
            }
            "EQ" => {
                unread.add(1, "equations", "they are EQ fields");
                GAP
            }
            "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" | "LISTNUM" => {
                unread.add(1, "paragraph numbers", "they are fields without a result");
                return None;
            }
            kind => field.choice.shown(kind)?,
        };
        Some((text.into(), Font::Text))
    }

    pub fn hides_text(&self) -> bool {
        self.0.last().is_some_and(|field| field.is_in_instruction || !field.is_at_result)
    }

    pub fn cites(&self) -> bool {
        self.0.last().is_some_and(|field| field.cites)
    }
}

/// The first word, or quoted phrase, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let quoted = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let (word, rest) = quoted.or(text.split_once(char::is_whitespace)).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The sign of arguments such as `109 \f "Symbol" \s 12`.
fn symbol(arguments: &str) -> (String, Font) {
    let (code, switches) = first_word(arguments);
    let code = match code.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => code.parse(),
    };
    let font = switches.split_once("\\f").map(|(_, rest)| Font::named(first_word(rest).0));
    (sign_of_code(code.ok()), font.unwrap_or_default())
}

/// The character with this code, or else U+FFFD.
pub fn sign_of_code(code: Option<u32>) -> String {
    let sign = code.and_then(char::from_u32).filter(|sign| !sign.is_ascii_control());
    sign.unwrap_or(char::REPLACEMENT_CHARACTER).into()
}
