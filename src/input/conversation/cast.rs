//! Whether the labels in a text are those of a conversation. One line alone never shows it.

use foldhash::{HashMap, HashSet};

use super::label::{Label, Style};

const FEWEST_TURNS: usize = 3;
/// A conversation has a turn for at least one in this many of its blocks.
const MOST_BLOCKS_PER_TURN: usize = 12;
/// Fields of records recur as names do, but always in the same order.
const FEWEST_RECORD_FIELDS: usize = 3;
/// The times of a recording start within this many seconds of zero.
const LATEST_START_SECONDS: f64 = 600.0;

/// Who speaks in a conversation, and what kind of conversation it is.
pub(crate) struct Cast {
    /// The names that recur.
    regulars: HashSet<String>,
    /// Its lines are messages, sent at a time of day.
    pub is_chat: bool,
    /// Its lines without a name are speech too, and have the time in the recording.
    pub is_recording: bool,
}

impl Cast {
    pub fn new(labels: &[Label], blocks: usize) -> Option<Self> {
        let mut turns: HashMap<&str, usize> = HashMap::default();
        let speakers: Vec<&str> = labels.iter().filter_map(|label| label.speaker).collect();
        speakers.iter().for_each(|speaker| *turns.entry(speaker).or_default() += 1);
        let is_sent = |label: &&Label| {
            label.style == Style::Nick
                || label.speaker.is_some() && label.stamp.is_some_and(|stamp| stamp.is_time_of_day)
        };
        let is_common =
            |count: usize| count >= FEWEST_TURNS && count * MOST_BLOCKS_PER_TURN >= blocks;
        let is_chat = is_common(labels.iter().filter(is_sent).count());

        // An agenda has times too, but neither in brackets nor on lines of their own.
        let is_cue = |label: &&Label| {
            label.stamp.is_some_and(|stamp| {
                stamp.is_set_off || stamp.has_seconds_part || label.said.is_empty()
            })
        };
        let cues = || labels.iter().filter(is_cue).filter_map(|label| label.stamp);
        let is_recording = !is_chat
            && is_common(cues().count())
            && cues().next().is_some_and(|first| first.seconds(false) <= LATEST_START_SECONDS)
            && cues().all(|stamp| !stamp.is_time_of_day);

        let is_cycle = turns.len() >= FEWEST_RECORD_FIELDS
            && speakers.iter().zip(&speakers[turns.len()..]).all(|(name, later)| name == later);
        turns.retain(|_, count| *count > 1);
        let is_dialogue = turns.len() > 1 && is_common(turns.values().sum()) && !is_cycle;
        let regulars = turns.into_keys().map(String::from).collect();
        (is_chat || is_recording || is_dialogue).then_some(Self { regulars, is_chat, is_recording })
    }

    /// Whether `label` opens a turn of this conversation, and is not just part of what is said.
    pub fn has(&self, label: &Label) -> bool {
        let is_timed = label.stamp.is_some() && (self.is_chat || self.is_recording);
        match (label.speaker, label.style) {
            (None, _) => is_timed,
            (Some(name), _) if self.regulars.contains(name) => true,
            (_, Style::Nick) => self.is_chat,
            // Someone who speaks only once needs another sign: a time, or a full name like the rest.
            (Some(name), style) => {
                let is_full = |name: &str| name.contains(' ');
                style == Style::Name && is_timed && (self.is_chat || is_full(name))
                    || is_full(name) && self.regulars.iter().any(|regular| is_full(regular))
            }
        }
    }
}
