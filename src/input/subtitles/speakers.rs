//! Speakers that captions name in their text, as in `Ana Ek: Hello.`

use foldhash::HashMap;

use crate::input::conversation::{Label, names};

/// Fewer labels than this in mixed case may be speech that has a colon.
const FEWEST_LABELS: usize = 3;
/// A label of one word in mixed case is a name only if it recurs this often.
const MANY_LABELS: usize = 5;

pub(super) struct Speakers {
    counts: HashMap<String, usize>,
    /// Whether these captions name their speakers as a rule.
    are_named: bool,
}

impl Speakers {
    pub fn new(lines: impl Iterator<Item = String>) -> Self {
        let mut counts: HashMap<String, usize> = HashMap::default();
        for name in lines.filter_map(|line| Some(Label::speaker_before_colon(&line)?.0.into())) {
            *counts.entry(name).or_default() += 1;
        }
        counts.retain(|name, _| !names::is_caption(name));
        let is_likely =
            |name: &str| names::is_person(name) || names::is_full(name) || is_in_capitals(name);
        let recurring = counts.iter().filter(|&(name, &count)| count > 1 || names::is_person(name));
        let are_named = recurring.clone().map(|(_, count)| count).sum::<usize>() >= FEWEST_LABELS
            && (recurring.clone().any(|(name, _)| is_likely(name))
                || recurring.filter(|&(_, &count)| count >= MANY_LABELS).count() > 1);
        Self { counts, are_named }
    }

    /// The speaker that `line` names, if any, and what is said.
    pub fn split<'b>(&self, line: &'b str) -> (Option<&'b str>, &'b str) {
        let is_speaker = |&(name, said): &(&str, &str)| {
            let Some(&count) = self.counts.get(name) else { return false };
            let is_set_off = is_in_capitals(name) && said.contains(char::is_lowercase);
            let is_likely = count > 1 || names::is_person(name);
            is_set_off && (is_likely || self.counts.len() > 1)
                || self.are_named && (is_likely || names::is_full(name))
        };
        let label = Label::speaker_before_colon(line).filter(is_speaker);
        label.map_or((None, line), |(name, said)| (Some(name), said))
    }
}

fn is_in_capitals(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}
