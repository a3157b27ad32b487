//! What the fields of an OpenDocument form show.
//!
//! LibreOffice's controls are defined before the text, which only names them. Word's fields are
//! kept as marks with parameters.

use foldhash::HashMap;

use crate::input::office::fields::{Choice, check_box};
use crate::input::xml::{Attributes, Step};

/// The controls that show what was typed into them.
const TYPED: [&str; 7] =
    ["text", "textarea", "formatted-text", "number", "date", "time", "combobox"];

#[derive(Default)]
pub(super) struct Forms {
    /// What each control shows, by its id.
    controls: HashMap<String, String>,
    is_in_definitions: bool,
    /// The id of the last control.
    open: String,
    /// The type and state of the last mark.
    mark: (String, Choice),
}

impl Forms {
    /// Gives the text that a field shows at this step.
    pub fn step(&mut self, step: &Step) -> Option<String> {
        match *step {
            Step::Open("forms", _) => self.is_in_definitions = true,
            Step::Close("forms") => self.is_in_definitions = false,
            Step::Open(name, attributes) if self.is_in_definitions => self.define(name, attributes),
            Step::Open("control", link) => {
                return self.controls.remove(&link.text("control")).map(|text| format!(" {text} "));
            }
            Step::Open("fieldmark", mark) => self.mark = (mark.text("type"), Choice::default()),
            Step::Open("param", parameter) => {
                let choice = &mut self.mark.1;
                match &*parameter.text("name") {
                    "Checkbox_Checked" => choice.chosen = Some(parameter.is_true("value").into()),
                    "Dropdown_Selected" => choice.chosen = parameter.number("value"),
                    "Dropdown_ListEntry" => choice.entries.push(parameter.text("value")),
                    _ => {}
                }
            }
            Step::Close("fieldmark") => {
                let (kind, choice) = std::mem::take(&mut self.mark);
                return choice.shown(kind.rsplit('.').next()?).map(String::from);
            }
            _ => {}
        }
        None
    }

    fn define(&mut self, name: &str, attributes: Attributes) {
        if let Some(id) = attributes.get("id") {
            self.open = id;
        }
        let label = attributes.text("label");
        let is_chosen =
            attributes.text("current-state") == "checked" || attributes.is_true("current-selected");
        let shown = match name {
            "checkbox" | "radio" => format!("{} {label}", check_box(is_chosen)),
            "option" if is_chosen => label,
            "fixed-text" | "frame" => label,
            _ if TYPED.contains(&name) => {
                attributes.get("current-value").unwrap_or_else(|| attributes.text("value"))
            }
            _ => return,
        };
        self.controls.entry(self.open.clone()).or_default().extend([" ", &shown]);
    }
}
