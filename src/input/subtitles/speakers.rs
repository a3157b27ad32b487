//! Speakers that captions name in their text, as in `Ana Ek: Hello.`

use foldhash::HashMap;

use crate::input::conversation::Label;

/// Fewer labels than this in mixed case may be speech that has a colon.
const FEWEST_LABELS: usize = 3;

pub(super) struct Speakers(HashMap<String, usize>);

impl Speakers {
    pub fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = HashMap::default();
        for (name, _) in lines.filter_map(Label::speaker_before_colon) {
            *counts.entry(name.to_owned()).or_default() += 1;
        }
        if counts.values().filter(|&&count| count > 1).sum::<usize>() < FEWEST_LABELS {
            counts.clear();
        }
        Self(counts)
    }

    /// The speaker that `line` names, if any, and what is said.
    pub fn split<'a>(&self, line: &'a str) -> (Option<&'a str>, &'a str) {
        let is_speaker = |&(name, said): &(&str, &str)| {
            let is_in_capitals =
                !name.contains(char::is_lowercase) && said.contains(char::is_lowercase);
            is_in_capitals || self.0.get(name).is_some_and(|&count| count > 1 || name.contains(' '))
        };
        let label = Label::speaker_before_colon(line).filter(is_speaker);
        label.map_or((None, line), |(name, said)| (Some(name), said))
    }
}
