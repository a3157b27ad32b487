//! OpenDocument's lists, and the numbers of its headings.

use foldhash::HashMap;

use crate::input::office::numbering::{Counters, LEVELS, Level, Numerals, label_of_mark};
use crate::input::symbol_font::Font;
use crate::input::xml::{Attributes, Step};

/// An open list, at one of its levels.
#[derive(Clone, Copy)]
pub(super) struct List {
    /// The index of its counters.
    series: usize,
    style: Option<u32>,
    pub depth: usize,
}

#[derive(Default)]
pub(super) struct Lists {
    style_ids: HashMap<String, u32>,
    /// By a style's id and a depth.
    levels: HashMap<(u32, usize), Level>,
    /// The style that is being defined, and the one that numbers headings.
    defined: u32,
    outline: Option<u32>,
    counters: Vec<Counters>,
    /// The series of each list that has an id, and of the last list in each style.
    by_id: HashMap<String, usize>,
    by_style: HashMap<Option<u32>, usize>,
}

impl Lists {
    /// A number for the name of a list style. The empty name turns numbers off, and is 0.
    pub fn style_id(&mut self, name: String) -> u32 {
        let next = self.style_ids.len() as u32 + 1;
        if name.is_empty() { 0 } else { *self.style_ids.entry(name).or_insert(next) }
    }

    /// Takes note of the styles that are defined.
    pub fn step(&mut self, step: &Step) {
        let Step::Open(name, attributes) = *step else { return };
        let depth = || attributes.number("level").unwrap_or(1_usize).clamp(1, LEVELS) - 1;
        match name {
            "list-style" => self.defined = self.style_id(attributes.text("name")),
            "outline-style" => {
                self.defined =
                    self.style_id(attributes.get("name").unwrap_or_else(|| "Outline".into()));
                self.outline = Some(self.defined);
            }
            "list-level-style-number" | "outline-level-style" => {
                self.levels.insert((self.defined, depth()), numbered(attributes, depth()));
            }
            "list-level-style-bullet" => {
                let pattern = label_of_mark(&attributes.text("bullet-char"), Font::Text);
                let level = Level { pattern, numerals: Numerals::None, ..Level::default() };
                self.levels.insert((self.defined, depth()), level);
            }
            _ => {}
        }
    }

    pub fn open(&mut self, attributes: Attributes, outer: Option<List>) -> List {
        let style = attributes.get("style-name").map(|name| self.style_id(name));
        if let Some(outer) = outer {
            return List { style: style.or(outer.style), depth: outer.depth + 1, ..outer };
        }
        let last = self.by_style.get(&style).filter(|_| attributes.is_true("continue-numbering"));
        let continued = self.by_id.get(&attributes.text("continue-list")).or(last).copied();
        let series = continued.unwrap_or_else(|| self.new_series());
        self.by_id.extend(attributes.get("id").map(|id| (id, series)));
        self.by_style.insert(style, series);
        List { series, style, depth: 0 }
    }

    /// The list of the headings, at the depth of one.
    pub fn of_headings(&mut self, depth: usize) -> Option<List> {
        let style = Some(self.outline?);
        let series = self.by_style.get(&style).copied().unwrap_or_else(|| self.new_series());
        self.by_style.insert(style, series);
        Some(List { series, style, depth })
    }

    fn new_series(&mut self) -> usize {
        self.counters.push(Counters::default());
        self.counters.len() - 1
    }

    /// Counts an item and gives its label. A list without a style has that of the item's paragraph.
    pub fn next(
        &mut self,
        list: List,
        paragraph_style: Option<u32>,
        number: Option<u32>,
    ) -> String {
        let style = list.style.or(paragraph_style).unwrap_or(0);
        self.counters[list.series]
            .next(list.depth, number, |depth| self.levels.get(&(style, depth)))
    }
}

fn numbered(attributes: Attributes, depth: usize) -> Level {
    let format = attributes.text("num-format");
    let count =
        if format.is_empty() { 0 } else { attributes.number("display-levels").unwrap_or(1) };
    let shown = (depth + 1).saturating_sub(count)..=depth;
    let numbers: Vec<_> = shown.map(|depth| format!("%{:x}", depth + 1)).collect();
    Level {
        start: attributes.number("start-value").unwrap_or(1),
        numerals: if format.is_empty() { Numerals::None } else { Numerals::named(&format) },
        pattern: attributes.text("num-prefix")
            + &numbers.join(".")
            + &attributes.text("num-suffix"),
        is_legal: attributes.is_true("is-legal"),
        ..Level::default()
    }
}
