//! What an element's class, id and role say of it.

use std::sync::LazyLock;

use bitflags::bitflags;
use dom_query::{Element, local_name};
use foldhash::HashMap;

use super::elements::attribute;
use crate::language::cues::{self, Cues};
use crate::support::word_map::WordMap;

bitflags! {
    /// What the words in a class or id suggest, as `bar` is a word of `cookie-bar` and `CookieBar`.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Hints: u16 {
        const COOKIE = 1;
        const OVERLAY = 1 << 1;
        const MENU = 1 << 2;
        const ASIDE = 1 << 3;
        const COMMENT = 1 << 4;
        const POST = 1 << 5;
        const WRITER = 1 << 6;
        const PANEL = 1 << 7;
        const NOTE_MARK = 1 << 8;
    }
}

const HINT_WORDS: [(Cues, Hints); 9] = [
    (cues::COOKIE_CLASSES, Hints::COOKIE),
    (cues::OVERLAY_CLASSES, Hints::OVERLAY),
    (cues::MENU_CLASSES, Hints::MENU),
    (cues::ASIDE_CLASSES, Hints::ASIDE),
    (cues::COMMENT_CLASSES, Hints::COMMENT),
    (cues::POST_CLASSES, Hints::POST),
    (cues::WRITER_CLASSES, Hints::WRITER),
    (cues::PANEL_CLASSES, Hints::PANEL),
    (cues::NOTE_CLASSES, Hints::NOTE_MARK),
];

impl Hints {
    /// The hints in a class or an id.
    pub fn of(labels: &str) -> Self {
        static HINTS: LazyLock<WordMap<Hints>> = LazyLock::new(|| {
            let mut all: HashMap<&str, Hints> = HashMap::default();
            for (words, hint) in HINT_WORDS {
                words.iter().for_each(|word| *all.entry(word).or_default() |= hint);
            }
            all.into_iter().collect()
        });
        let continues = |a: &u8, b: &u8| {
            a.is_ascii_alphabetic() && b.is_ascii_lowercase()
                || a.is_ascii_uppercase() && b.is_ascii_uppercase()
        };
        let describes = |label: &str| {
            label.split_once('-').is_some_and(|(first, _)| cues::DESCRIBING_CLASSES.has(first))
        };
        let mut hints = Self::empty();
        for label in labels.split_ascii_whitespace().filter(|label| !describes(label)) {
            let mut start = 0;
            for word in label.as_bytes().chunk_by(continues) {
                if word.len() > 1 {
                    hints |= HINTS.get_at(label, start..start + word.len()).unwrap_or_default();
                }
                start += word.len();
            }
        }
        hints
    }

    pub fn of_class_and_id(element: &Element) -> Self {
        let labels = [local_name!("class"), local_name!("id")].map(|name| attribute(element, name));
        labels.into_iter().flatten().map(Self::of).collect()
    }
}

/// A part that standards or the common generators have a name for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Unread,
    Footnote,
    Caption,
    Label,
    Contents,
    Admonition,
}

impl Part {
    /// What a whole class, a role or `epub:type` names.
    pub fn of(element: &Element) -> Option<Self> {
        static PARTS: LazyLock<WordMap<Part>> = LazyLock::new(|| {
            let lists = [
                (cues::UNREAD_NAMES, Part::Unread),
                (cues::FOOTNOTE_NAMES, Part::Footnote),
                (cues::CAPTION_NAMES, Part::Caption),
                (cues::LABEL_NAMES, Part::Label),
                (cues::ADMONITIONS, Part::Admonition),
            ];
            let named = |(names, part): (Cues, Part)| names.iter().map(move |name| (name, part));
            lists.into_iter().flat_map(named).collect()
        });
        element.attrs.iter().find_map(|found| {
            let mut names = found.value.split_ascii_whitespace();
            match found.name.local {
                local_name!("class") => names.find_map(|name| PARTS.get(name)),
                ref key if *key == local_name!("role") || &**key == "epub:type" => {
                    names.find_map(|name| match name.strip_prefix("doc-").unwrap_or(name) {
                        "toc" => Some(Self::Contents),
                        // Both mean a footnote as often as a box, which its class then tells.
                        "note" if *key == local_name!("role") => None,
                        "note" => Some(Self::Footnote),
                        name => PARTS.get(name),
                    })
                }
                _ => None,
            }
        })
    }
}
