//! Word's lists. A paragraph names an instance, which takes its levels from a definition and may
//! override some. All instances of one definition count on together.

use foldhash::HashMap;

use crate::input::office::numbering::{Counters, Level, Numerals, label_of_mark};
use crate::input::symbol_font::Font;
use crate::input::xml::Element;

type Levels = HashMap<usize, Level>;

#[derive(Default)]
struct Instance {
    definition: u32,
    levels: Levels,
    /// The number that a level goes back to when this instance first uses it.
    restarts: HashMap<usize, u32>,
}

#[derive(Default)]
pub(super) struct Lists {
    definitions: HashMap<u32, Levels>,
    instances: HashMap<u32, Instance>,
    /// By definition.
    counters: HashMap<u32, Counters>,
}

impl Lists {
    pub fn new(root: &Element) -> Self {
        let mut lists = Self::default();
        // A definition may only name a list style, which another definition then defines.
        let (mut named_styles, mut style_definitions) = (HashMap::default(), HashMap::default());
        for definition in root.children_named("abstractNum") {
            let id = definition.attributes().number("abstractNumId").unwrap_or(0);
            named_styles.extend(value(definition, "numStyleLink").map(|name| (id, name)));
            style_definitions.extend(value(definition, "styleLink").map(|name| (name, id)));
            lists.definitions.insert(id, definition.children_named("lvl").map(level).collect());
        }
        for element in root.children_named("num") {
            let id = number(element, "abstractNumId").unwrap_or(0);
            let linked = named_styles.get(&id).and_then(|name| style_definitions.get(name));
            let definition = linked.copied().unwrap_or(id);
            let mut instance = Instance { definition, ..Instance::default() };
            for change in element.children_named("lvlOverride") {
                let start = number(change, "startOverride");
                instance.restarts.extend(start.map(|start| (depth(change), start)));
                instance
                    .levels
                    .extend(change.child("lvl").map(|lvl| (depth(change), level(lvl).1)));
            }
            lists.instances.extend(element.attributes().number("numId").map(|id| (id, instance)));
        }
        lists
    }

    /// Counts a paragraph, and gives its label.
    pub fn next(&mut self, id: u32, depth: usize) -> String {
        let Some(instance) = self.instances.get_mut(&id) else { return String::new() };
        let (restart, defined) =
            (instance.restarts.remove(&depth), self.definitions.get(&instance.definition));
        let level_at = |depth| instance.levels.get(&depth).or_else(|| defined?.get(&depth));
        self.counters.entry(instance.definition).or_default().next(depth, restart, level_at)
    }

    /// The body, the notes and the comments each count from the start.
    pub fn restart(&mut self) {
        self.counters.clear();
    }
}

fn level(element: &Element) -> (usize, Level) {
    // A newer format of numbers stands among alternatives, with an older one last.
    let format = element.find_all("numFmt").last().map(|format| format.attributes().text("val"));
    let mut pattern = value(element, "lvlText").unwrap_or_default();
    if format.as_deref() == Some("bullet") {
        let font = element.find_all("rFonts").next().map(|fonts| fonts.attributes().text("ascii"));
        pattern = label_of_mark(&pattern, Font::named(&font.unwrap_or_default()));
    }
    let level = Level {
        start: number(element, "start").unwrap_or(0),
        numerals: Numerals::named(&format.unwrap_or_default()),
        pattern,
        restarted_by: number(element, "lvlRestart"),
        is_legal: element
            .child("isLgl")
            .is_some_and(|flag| super::styles::is_on(flag.attributes())),
    };
    (depth(element), level)
}

fn depth(element: &Element) -> usize {
    element.attributes().number("ilvl").unwrap_or(0)
}

fn value(element: &Element, child: &str) -> Option<String> {
    element.child(child)?.attributes().get("val")
}

fn number<T: std::str::FromStr>(element: &Element, child: &str) -> Option<T> {
    element.child(child)?.attributes().number("val")
}
