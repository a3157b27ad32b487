//! What the controls of a form show, and which of them unfold a panel.

use dom_query::NodeRef;

use super::classes::Hints;
use super::elements::{is_heading, is_named, touches_text};

/// The attributes that name what a control unfolds.
pub(super) const TARGETS: [&str; 3] = ["aria-controls", "data-target", "data-bs-target"];
/// The types of `input` that show their value as text.
const TEXT_TYPES: [&str; 9] =
    ["text", "number", "email", "tel", "url", "date", "time", "month", "datetime-local"];

/// The box before a task, with the space after it.
pub(in crate::input) fn task_box(is_done: bool) -> &'static str {
    if is_done { "☑ " } else { "☐ " }
}

/// What has been entered or chosen in an `input` or a `select`.
pub(super) fn filled_text(control: NodeRef) -> Option<String> {
    if control.has_name("select") {
        let chosen = control.descendants_it().filter(|option| option.has_attr("selected"));
        let chosen: Vec<String> = chosen.map(|option| option.text().into()).collect();
        return (!chosen.is_empty()).then(|| format!(" {} ", chosen.join(", ")));
    }
    let kind = control.attr_or("type", "text").to_ascii_lowercase();
    if matches!(&*kind, "checkbox" | "radio") {
        // A box that no text goes with is a switch for a style sheet.
        let is_listed =
            control.ancestors_it(Some(2)).any(|outer| is_named(&outer, &["li", "label"]));
        let is_read = is_listed && kind == "checkbox" || touches_text(&control)[1];
        return is_read.then(|| format!(" {}", task_box(control.has_attr("checked"))));
    }
    let value = control.attr("value").filter(|_| TEXT_TYPES.contains(&&*kind))?;
    Some(format!(" {value} "))
}

/// Whether a button is the title of a panel or a word of a sentence, and not only a command.
pub(super) fn is_text(button: &NodeRef) -> bool {
    let is_title = |outer: NodeRef| {
        outer.qual_name_ref().is_some_and(|name| is_heading(&name.local) || &*name.local == "dt")
    };
    unfolds(button) || touches_text(button) == [true; 2] || button.parent().is_some_and(is_title)
}

/// Whether a click on `control` shows a panel.
pub(super) fn unfolds(control: &NodeRef) -> bool {
    control.element_ref().is_some_and(|element| {
        let is_button = &*element.name.local == "button";
        element.has_attr("aria-expanded")
            || TARGETS.iter().any(|name| element.has_attr(name))
            || is_button && Hints::of_class_and_id(&element).contains(Hints::PANEL)
    })
}
