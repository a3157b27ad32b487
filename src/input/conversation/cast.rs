//! Whether the labels in a text are those of a conversation, and which of them name its speakers.
//!
//! That a label recurs shows nothing, as "Do" and "Don't" recur too. It takes evidence of speech:
//! a chat program's own format, names of people, or the words of people who talk to one another.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use super::label::{Label, Style};
use super::names;
use super::stamp::Stamp;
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
    pub is_item: bool,
}

/// How many turns there are, and how many of them have each sign of speech.
#[derive(Default, Clone, Copy)]
struct Signs {
    turns: usize,
    timed: usize,
    items: usize,
    /// That of the last label.
    style: Option<Style>,
    /// Turns that end in a stop.
    sentences: usize,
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
        self.items += usize::from(turn.is_item);
        self.style = Some(turn.label.style);
        self.sentences += usize::from(ends_in_stop(speech.trim_end()));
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
        is_common(turns.len()).then_some(())?;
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
        let times = having(is_exported).filter_map(|turn| turn.label.stamp);
        if is_common(times.clone().count()) && !times.into_iter().all(Stamp::is_round) {
            return Some(Self { kind: Kind::Export, speakers: names_in(is_exported) });
        }
        let (nicks, signs) = (names_in(is_nick), Signs::of(having(is_nick)));
        // A manual has `<file>` at the start of a line too.
        let is_channel = signs.timed > 0
            || nicks.len() < signs.turns
                && (signs.has_any() || nicks.iter().any(|nick| names::is_person(nick)));
        if is_common(signs.turns) && is_channel {
            // A scribe's minutes have the remarks in the channel among those that were spoken.
            let spoken = Candidates::new(turns, false).speakers();
            return Some(Self { kind: Kind::Channel, speakers: &nicks | &spoken });
        }

        let is_recording = is_recording(turns, is_common);
        let speakers = Candidates::new(turns, is_recording).speakers();
        let spoken = || {
            turns
                .iter()
                .filter(|turn| turn.label.speaker.is_some_and(|name| speakers.contains(name)))
        };
        let sent =
            spoken().filter(|turn| turn.label.stamp.is_some_and(|stamp| stamp.is_time_of_day));
        let kind = if is_recording {
            Kind::Recording
        } else if is_common(sent.count()) {
            Kind::Chat
        } else {
            is_common(spoken().count()).then_some(Kind::Dialogue)?
        };
        Some(Self { kind, speakers })
    }

    pub fn is_chat(&self) -> bool {
        matches!(self.kind, Kind::Export | Kind::Channel | Kind::Chat)
    }

    /// Whether `label` opens a turn of this conversation, and is not just part of what is said.
    pub fn has(&self, label: &Label) -> bool {
        let has_form = match self.kind {
            Kind::Channel => label.style == Style::Nick || label.stamp.is_none(),
            Kind::Export | Kind::Chat => label.stamp.is_some(),
            Kind::Recording | Kind::Dialogue => true,
        };
        has_form && label.speaker.is_some_and(|name| self.speakers.contains(name))
    }
}

/// Whether the times count from the start of a recording, and not from midnight or a machine's start.
fn is_recording(turns: &[Labelled], is_common: impl Fn(usize) -> bool) -> bool {
    let cues = || turns.iter().filter(|turn| turn.label.is_cue());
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
        && !stamps().all(Stamp::is_round)
        && steps_back * MOST_TURNS_PER_SIGN <= count
        && (cues().filter(is_prose).count() * MOST_TURNS_PER_SIGN >= count
            || Signs::of(cues()).has_any())
}

/// The labels that may be names, with what each of them says.
struct Candidates<'a> {
    voices: HashMap<&'a str, Signs>,
    /// Those that recur, have a time, or are people's names.
    regulars: HashSet<&'a str>,
    /// The turns of the regulars.
    all: Signs,
    /// Whether the regulars always come in the same order, as the fields of records do.
    is_cycle: bool,
    /// Whether most of them have the form of a whole name.
    are_full: bool,
    is_recording: bool,
}

impl<'a> Candidates<'a> {
    fn new(turns: &'a [Labelled<'a>], is_recording: bool) -> Self {
        // `John 3:16` and `Main Hall 9:30` have the form of a name beside a time.
        let bare = || turns.iter().filter(|turn| turn.label.style == Style::Bare);
        let are_bare_names = (is_recording || bare().all(|turn| turn.label.said.is_empty()))
            && !bare().filter_map(|turn| turn.label.stamp).all(Stamp::is_round)
            || Signs::of(bare()).show_talk();
        let named = || {
            let is_possible = |turn: &&Labelled| match turn.label.style {
                Style::Bare => are_bare_names,
                style => style != Style::Nick,
            };
            turns.iter().filter(is_possible).filter_map(|turn| Some((turn.label.speaker?, turn)))
        };
        let mut voices: HashMap<&str, Signs> = HashMap::default();
        named().for_each(|(name, turn)| voices.entry(name).or_default().add(turn));
        // A title that opens a paragraph ends in a stop too.
        let is_title = |name: &str, signs: &Signs| {
            signs.turns == 1
                && signs.style == Some(Style::FullStop)
                && name.contains(char::is_lowercase)
                && !names::is_person(name)
                && !names::is_role(name)
        };
        voices.retain(|name, signs| !names::is_caption(name) && !is_title(name, signs));
        let regulars = names_where(&voices, |name, signs| {
            signs.turns > 1 || signs.timed > 0 || names::is_person(name)
        });
        let spoken = || named().filter(|(name, _)| regulars.contains(name));
        let is_cycle = regulars.len() >= FEWEST_RECORD_FIELDS
            && spoken()
                .zip(spoken().skip(regulars.len()))
                .all(|((name, _), (later, _))| name == later);
        let are_full = are_half(&regulars, names::is_full) && !share_a_word(&regulars);
        let all = Signs::of(spoken().map(|(_, turn)| turn));
        Self { voices, regulars, all, is_cycle, are_full, is_recording }
    }

    fn are_timed(&self) -> bool {
        2 * self.all.timed > self.all.turns
    }

    fn show_speech(&self) -> bool {
        let Self { regulars, all, is_cycle, are_full, .. } = self;
        let are_people = are_half(regulars, names::is_person);
        if self.are_timed() {
            let are_capitalized = regulars.len() > 1
                && regulars.iter().all(|name| name.starts_with(char::is_uppercase));
            return are_people
                || all.show_talk()
                || *are_full && (all.has_any() || self.is_recording)
                || are_capitalized && all.has_any() && self.is_recording;
        }
        if all.show_talk() {
            // In records, one field may hold all the questions.
            return are_people
                || regulars.len() > 1 && !(*is_cycle && all.replies * regulars.len() <= all.turns);
        }
        // Minutes list each person's tasks, as items or without stops.
        let take_turns =
            regulars.len() > 1 && all.turns > regulars.len() && 2 * all.items < all.turns;
        let are_roles = regulars.iter().filter(|name| names::is_role(name)).count() > 1;
        take_turns
            && (are_people && (all.has_any() || 2 * all.sentences > all.turns)
                || all.has_any()
                    && (are_roles || *are_full && !is_cycle && all.first_person + all.replies > 1))
    }

    /// Whether one label of a conversation is a speaker's.
    fn speaks(&self, name: &str, signs: &Signs) -> bool {
        let is_like_the_rest = self.are_full && names::is_full(name) || names::is_role(name);
        if names::is_person(name)
            || signs.timed > 0
                && (is_like_the_rest || !self.is_recording || signs.style == Some(Style::Bare))
        {
            true
        } else if signs.turns == 1 {
            is_like_the_rest && signs.has_any() || signs.first_person.min(signs.replies) > 0
        } else {
            is_like_the_rest
                || self.regulars.len() == 2
                || signs.timed + signs.replies > 0
                || signs.first_person > 1
                || signs.turns >= MANY_TURNS
        }
    }

    fn speakers(&self) -> HashSet<&'a str> {
        let shows_speech = self.show_speech();
        names_where(&self.voices, |name, signs| shows_speech && self.speaks(name, signs))
    }
}

fn names_where<'a>(
    voices: &HashMap<&'a str, Signs>,
    holds: impl Fn(&str, &Signs) -> bool,
) -> HashSet<&'a str> {
    voices.iter().filter(|(name, signs)| holds(name, signs)).map(|(name, _)| *name).collect()
}

fn are_half(names: &HashSet<&str>, holds: fn(&str) -> bool) -> bool {
    2 * names.iter().filter(|name| holds(name)).count() >= names.len()
}

/// Whether they are a series, as "Best Case" and "Worst Case" are.
fn share_a_word(labels: &HashSet<&str>) -> bool {
    let is_shared =
        |word: &str| labels.iter().all(|label| label.split(' ').any(|other| other == word));
    labels.len() > 1 && labels.iter().next().is_some_and(|label| label.split(' ').any(is_shared))
}
