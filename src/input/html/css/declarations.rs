//! The properties that are read, and how one setting overrides another.

use dom_query::{Element, local_name};

use super::without_comments;
use crate::document::scripts::Script;
use crate::input::html::elements::attribute;
use crate::input::html::lists;
use crate::input::symbol_font::Font;

/// A property's value if it is set, and whether that is `!important`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::input::html) struct Setting<T>(pub Option<T>, bool);

impl<T: Copy> Setting<T> {
    fn overlay(&mut self, later: Self) {
        if later.0.is_some() && (later.1 || !self.1) {
            *self = later;
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::input::html) struct Declarations {
    pub is_displayed: Setting<bool>,
    pub is_visible: Setting<bool>,
    pub is_struck: Setting<bool>,
    pub script: Setting<Option<Script>>,
    pub font: Setting<Font>,
    /// As a list's `type` would give it.
    pub numbering: Setting<&'static str>,
}

impl Declarations {
    pub fn parse(block: &str) -> Self {
        let mut all = Self::default();
        let block = without_comments(block).to_ascii_lowercase();
        for (name, value) in block.split(';').filter_map(|line| line.split_once(':')) {
            let (value, flag) = value.split_once('!').unwrap_or((value, ""));
            let (value, important) = (value.trim(), flag.trim() == "important");
            match name.trim() {
                "display" => all.is_displayed.overlay(Setting(Some(value != "none"), important)),
                "visibility" if value != "inherit" => {
                    let is_visible = !matches!(value, "hidden" | "collapse");
                    all.is_visible.overlay(Setting(Some(is_visible), important));
                }
                "text-decoration" | "text-decoration-line" => {
                    all.is_struck.overlay(Setting(Some(value.contains("line-through")), important));
                }
                "vertical-align" => all.script.overlay(Setting(Some(script(value)), important)),
                "font-family" => all.font.overlay(Setting(Some(first_font(value)), important)),
                "list-style" | "list-style-type" => {
                    all.numbering.overlay(Setting(
                        value.split(' ').find_map(lists::type_of_style),
                        important,
                    ));
                }
                _ => {}
            }
        }
        all
    }

    /// What `hidden` and `face` set, before any style.
    pub fn of_attributes(element: &Element) -> Self {
        let is_hidden =
            attribute(element, local_name!("hidden")).is_some_and(|value| value != "until-found");
        Self {
            is_displayed: Setting(is_hidden.then_some(false), is_hidden),
            font: Setting(attribute(element, local_name!("face")).map(first_font), false),
            ..Self::default()
        }
    }

    pub fn overlay(&mut self, later: &Self) {
        self.is_displayed.overlay(later.is_displayed);
        self.is_visible.overlay(later.is_visible);
        self.is_struck.overlay(later.is_struck);
        self.script.overlay(later.script);
        self.font.overlay(later.font);
        self.numbering.overlay(later.numbering);
    }

    /// Only the declarations that make text visible.
    pub fn revealing(self) -> Self {
        let if_shown = |setting: Setting<bool>| match setting.0 {
            Some(true) => setting,
            _ => Setting::default(),
        };
        let (is_displayed, is_visible) = (if_shown(self.is_displayed), if_shown(self.is_visible));
        Self { is_displayed, is_visible, ..Self::default() }
    }

    pub fn changes_text(&self) -> bool {
        self.is_displayed.0 == Some(false)
            || self.is_visible.0 == Some(false)
            || self.is_struck.0 == Some(true)
            || self.script.0.flatten().is_some()
    }
}

fn script(alignment: &str) -> Option<Script> {
    match alignment {
        "super" => Some(Script::Raised),
        "sub" => Some(Script::Lowered),
        _ => None,
    }
}

fn first_font(family: &str) -> Font {
    Font::named(family.split(',').next().unwrap_or(family))
}
