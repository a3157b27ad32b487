//! Whether the labels in a text are those of a conversation, and which of them name its speakers.
//!
//! That a label recurs shows nothing, as "Do" and "Don't" recur too. It takes evidence of speech:
//! a chat program's own format, names of people, or the words of people who talk to one another.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::label::{Label, Style};
use super::names;
use crate::input::wording::dangles;
use crate::language::cues::{self, Cues};
use crate::support::typography::{ends_in_stop, is_unspaced};
use crate::support::word_map::WordMap;

const FEWEST_TURNS: usize = 3;
/// A conversation has a turn for at least one in this many of its blocks.
const MOST_BLOCKS_PER_TURN: usize = 12;
/// Fields of records recur as names do, but always in the same order.
const FEWEST_RECORD_FIELDS: usize = 3;
/// The times of a recording start within this many seconds of zero.
const LATEST_START_SECONDS: f64 = 600.0;
/// In talk, at least one turn in this many has each sign of speech.
const MOST_TURNS_PER_SIGN: usize = 10;
/// Among speakers, a label that has this many turns is one, whatever it says.
const MANY_TURNS: usize = 8;

/// A label, and the start of what is said up to the next.
pub(super) struct Labelled<'a> {
    pub label: Label<'a>,
    pub speech: &'a str,
}

/// How many turns there are, and how many of them have each sign of speech.
#[derive(Default, Clone, Copy)]
struct Signs {
    turns: usize,
    timed: usize,
    first_person: usize,
    /// A question, or a word such as "yes".
    replies: usize,
}

impl Signs {
    fn add(&mut self, turn: &Labelled) {
        static FIRST_PERSON: LazyLock<WordMap> =
            LazyLock::new(|| cues::FIRST_PERSON_WORDS.iter().collect());
        static REPLIES: LazyLock<WordMap> = LazyLock::new(|| cues::REPLY_WORDS.iter().collect());
        let speech = turn.speech;
        let has = |words: &WordMap, list: Cues| {
            speech
                .split(|c: char| !c.is_alphanumeric() && c != '/')
                .any(|word| !word.is_empty() && words.contains(word))
                || !speech.is_ascii()
                    && list.iter().any(|cue| cue.starts_with(is_unspaced) && speech.contains(cue))
        };
        let asks =
            speech.split_whitespace().any(|word| word.ends_with('?')) || speech.contains('？');
        self.turns += 1;
        self.timed += usize::from(turn.label.stamp.is_some());
        self.first_person += usize::from(has(&FIRST_PERSON, cues::FIRST_PERSON_WORDS));
        self.replies += usize::from(asks || has(&REPLIES, cues::REPLY_WORDS));
    }

    fn of<'a>(turns: impl Iterator<Item = &'a Labelled<'a>>) -> Self {
        let mut signs = Self::default();
        turns.for_each(|turn| signs.add(turn));
        signs
    }

    fn has_any(self) -> bool {
        (self.first_person + self.replies) * MOST_TURNS_PER_SIGN >= self.turns.max(1)
    }

    fn show_talk(self) -> bool {
        let fewer = self.first_person.min(self.replies);
        fewer > 1 && fewer * MOST_TURNS_PER_SIGN >= self.turns
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A phone's export, in which each line without a name is the program's own.
    Export,
    /// IRC, with its nicks.
    Channel,
    /// Messages that were sent at a time of day.
    Chat,
    /// Its lines without a name are speech too, and have the time in the recording.
    Recording,
    Dialogue,
}

/// Who speaks in a conversation, and what kind of conversation it is.
pub(super) struct Cast<'a> {
    pub kind: Kind,
    speakers: HashSet<&'a str>,
}

impl<'a> Cast<'a> {
    pub fn new(turns: &'a [Labelled<'a>], blocks: usize) -> Option<Self> {
        let is_common =
            |count: usize| count >= FEWEST_TURNS && count * MOST_BLOCKS_PER_TURN >= blocks;
        let having =
            |holds: fn(&Label) -> bool| turns.iter().filter(move |turn| holds(&turn.label));
        let names_in =
            |holds| having(holds).filter_map(|turn| turn.label.speaker).collect::<HashSet<_>>();
        let is_nick: fn(&Label) -> bool = |label| label.style == Style::Nick;
        let is_exported: fn(&Label) -> bool = |label| {
            label.stamp.is_some_and(|stamp| stamp.is_exported)
                && label.style == Style::Colon
                && label.speaker.is_some_and(|name| !cues::LOG_LEVELS.has(name))
        };
        if is_common(having(is_exported).count()) {
            return Some(Self { kind: Kind::Export, speakers: names_in(is_exported) });
        }
        let (nicks, signs) = (names_in(is_nick), Signs::of(having(is_nick)));
        // A manual has `<file>` at the start of a line too.
        let is_channel = signs.timed > 0
            || nicks.len() < signs.turns
                && (signs.has_any() || nicks.iter().any(|nick| names::is_person(nick)));
        if is_common(signs.turns) && is_channel {
            return Some(Self { kind: Kind::Channel, speakers: nicks });
        }

        let is_recording = is_recording(turns, is_common);
        let speakers = speakers(turns, is_recording).unwrap_or_default();
        let spoken = || {
            turns
                .iter()
                .filter(|turn| turn.label.speaker.is_some_and(|name| speakers.contains(name)))
        };
        let sent =
            spoken().filter(|turn| turn.label.stamp.is_some_and(|stamp| stamp.is_time_of_day));
        let kind = match () {
            () if is_recording => Kind::Recording,
            () if is_common(sent.count()) => Kind::Chat,
            () if is_common(spoken().count()) => Kind::Dialogue,
            () => return None,
        };
        Some(Self { kind, speakers })
    }

    pub fn is_chat(&self) -> bool {
        matches!(self.kind, Kind::Export | Kind::Channel | Kind::Chat)
    }

    /// Whether `label` opens a turn of this conversation, and is not just part of what is said.
    pub fn has(&self, label: &Label) -> bool {
        let has_form = match self.kind {
            Kind::Channel => label.style == Style::Nick,
            Kind::Export | Kind::Chat => label.stamp.is_some(),
            Kind::Recording | Kind::Dialogue => true,
        };
        has_form && label.speaker.is_some_and(|name| self.speakers.contains(name))
    }
}

/// Whether the times count from the start of a recording, and not from midnight or a machine's start.
fn is_recording(turns: &[Labelled], is_common: impl Fn(usize) -> bool) -> bool {
    // An agenda has times too, but neither in brackets nor on lines of their own.
    let is_cue = |turn: &&Labelled| {
        let label = turn.label;
        let is_apart = label.said.is_empty() || label.style == Style::Bare;
        label.stamp.is_some_and(|stamp| stamp.is_set_off || stamp.has_seconds_part || is_apart)
    };
    let cues = || turns.iter().filter(is_cue);
    let stamps = || cues().filter_map(|turn| turn.label.stamp);
    let times = || stamps().map(|stamp| stamp.seconds(false));
    let count = cues().count();
    let is_prose = |turn: &&Labelled| {
        let Label { said, speaker, .. } = turn.label;
        said.is_empty()
            || ends_in_stop(said)
            || dangles(said)
            || speaker.is_some_and(names::is_person)
    };
    let steps_back = times().zip(times().skip(1)).filter(|(time, next)| next < time).count();
    is_common(count)
        && times().next().is_some_and(|first| first <= LATEST_START_SECONDS)
        && stamps().all(|stamp| !stamp.is_time_of_day)
        && !stamps().all(|stamp| stamp.is_round())
        && steps_back * MOST_TURNS_PER_SIGN <= count
        && (cues().filter(is_prose).count() * MOST_TURNS_PER_SIGN >= count
            || Signs::of(cues()).has_any())
}

/// The labels that name speakers, if there is evidence that any do.
fn speakers<'a>(turns: &'a [Labelled<'a>], is_recording: bool) -> Option<HashSet<&'a str>> {
    // `John 3:16` and `Main Hall 9:30` have the form of a name beside a time.
    let bare = || turns.iter().map(|turn| turn.label).filter(|label| label.style == Style::Bare);
    let are_bare_names = (is_recording || bare().all(|label| label.said.is_empty()))
        && !bare().filter_map(|label| label.stamp).all(|stamp| stamp.is_round())
        || Signs::of(turns.iter().filter(|turn| turn.label.style == Style::Bare)).show_talk();
    let named = || {
        let allowed = turns.iter().filter(|turn| turn.label.style != Style::Bare || are_bare_names);
        allowed.filter_map(|turn| Some((turn.label.speaker?, turn)))
    };
    let mut voices: HashMap<&str, Signs> = HashMap::default();
    named().for_each(|(name, turn)| voices.entry(name).or_default().add(turn));
    voices.retain(|name, _| !names::is_caption(name));

    let is_regular =
        |name: &str, signs: &Signs| signs.turns > 1 || signs.timed > 0 || names::is_person(name);
    let regulars: HashSet<&str> = voices
        .iter()
        .filter(|(name, signs)| is_regular(name, signs))
        .map(|(name, _)| *name)
        .collect();
    let order: Vec<&str> =
        named().map(|(name, _)| name).filter(|name| regulars.contains(name)).collect();
    let all = Signs::of(named().filter(|(name, _)| regulars.contains(name)).map(|(_, turn)| turn));
    let count = |holds: fn(&str) -> bool| regulars.iter().filter(|name| holds(name)).count();
    let are_half = |holds| 2 * count(holds) >= regulars.len();
    let is_cycle = regulars.len() >= FEWEST_RECORD_FIELDS
        && order.iter().zip(&order[regulars.len()..]).all(|(name, later)| name == later);
    // Minutes list each person's tasks, and a cast of characters their parts, once each.
    let takes_turns = regulars.len() > 1 && (order.len() > regulars.len() || all.show_talk());
    let is_timed = 2 * all.timed > all.turns;
    let are_full = are_half(names::is_full) && !share_a_word(&regulars);
    let has_evidence = are_half(names::is_person)
        || all.show_talk() && !(is_cycle && !is_timed && all.replies * regulars.len() <= all.turns)
        || all.has_any()
            && (count(names::is_role) > 1 || are_full && !is_cycle || are_full && is_timed)
        || is_recording
            && is_timed
            && takes_turns
            && regulars.iter().all(|name| name.starts_with(char::is_uppercase))
        || is_recording && is_timed && are_full;
    if !has_evidence || !(takes_turns || is_timed) {
        return None;
    }
    let speaks = |name: &str, signs: &Signs| {
        let is_like_the_rest = are_full && names::is_full(name) || names::is_role(name);
        match signs.turns {
            _ if names::is_person(name) => true,
            1 => {
                is_like_the_rest && (signs.timed > 0 || signs.has_any())
                    || signs.first_person.min(signs.replies) > 0
                    || is_timed && signs.timed > 0 && !is_recording
            }
            turns => {
                is_like_the_rest
                    || regulars.len() == 2
                    || signs.timed > 0
                    || signs.replies > 0
                    || signs.first_person > 1
                    || turns >= MANY_TURNS
            }
        }
    };
    Some(voices.iter().filter(|(name, signs)| speaks(name, signs)).map(|(name, _)| *name).collect())
}

/// Whether they are a series, as "Best Case" and "Worst Case" are.
fn share_a_word(labels: &HashSet<&str>) -> bool {
    let is_shared =
        |word: &str| labels.iter().all(|label| label.split(' ').any(|other| other == word));
    labels.len() > 1 && labels.iter().next().is_some_and(|label| label.split(' ').any(is_shared))
}
