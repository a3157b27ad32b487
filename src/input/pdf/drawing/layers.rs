//! Layers that are switched off when the file is opened.

use foldhash::HashSet;

use crate::input::pdf::file::Node;

/// How many layers one piece of content may depend on.
const MOST_MEMBERS: usize = 16;

pub(in crate::input::pdf) struct Layers {
    /// The layers that are on if the default is off, and off if it is on.
    exceptions: HashSet<usize>,
    is_off_by_default: bool,
}

impl Layers {
    pub fn new(catalog: Node) -> Self {
        let settings = catalog.get("OCProperties").get("D");
        let is_off_by_default = settings.get("BaseState").name() == b"OFF";
        let exceptions = settings.get(if is_off_by_default { "ON" } else { "OFF" }).items();
        Self { exceptions: exceptions.map(Node::identity).collect(), is_off_by_default }
    }

    /// Whether content is hidden that belongs to `owner`, a layer or a rule about several.
    pub(super) fn hide(&self, owner: Node) -> bool {
        if owner.get("VE").exists() {
            return !self.holds(owner.get("VE"), &mut { MOST_MEMBERS });
        }
        if !owner.get("OCGs").exists() {
            return owner.get("Type").name() == b"OCG" && self.is_off(owner);
        }
        let is_off = |layer| self.is_off(layer);
        let mut members = owner.get("OCGs").one_or_many().take(MOST_MEMBERS);
        match owner.get("P").name() {
            b"AllOn" => members.any(is_off),
            b"AnyOff" => !members.any(is_off),
            b"AllOff" => !members.all(is_off),
            _ => members.all(is_off),
        }
    }

    fn is_off(&self, layer: Node) -> bool {
        self.exceptions.contains(&layer.identity()) != self.is_off_by_default
    }

    /// Whether a visibility expression is true, by no more than `terms_left` of its terms.
    fn holds(&self, expression: Node, terms_left: &mut usize) -> bool {
        let mut values = expression.items().skip(1).map_while(|operand| {
            *terms_left = terms_left.checked_sub(1)?;
            Some(self.holds(operand, terms_left))
        });
        match expression.item(0).name() {
            b"And" => values.all(|value| value),
            b"Or" => values.any(|value| value),
            b"Not" => values.next() != Some(true),
            _ => !self.is_off(expression),
        }
    }
}
