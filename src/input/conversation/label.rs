//! What may be a label at the start of one line: who speaks, and when.

use std::sync::LazyLock;

use wide::u8x16;

use super::stamp::Stamp;
use crate::language::cues;
use crate::support::scan::{self, is};
use crate::support::word_map::WordMap;

const LONGEST_NAME_BYTES: usize = 48;
const MOST_NAME_WORDS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Label<'a> {
    pub speaker: Option<&'a str>,
    pub stamp: Option<Stamp>,
    pub style: Style,
    /// The rest of the line.
    pub said: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// `<ana>`
    Nick,
    /// `Ana Ek:`, or `Ana Ek  0:03` on a line of its own
    Name,
    /// `Mr. Ek.` or `HAMLET.`, which prose has too
    FullStop,
    /// A time alone
    Unnamed,
}

impl<'a> Label<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        // Some chats put a direction mark before a line.
        let line = line.trim_start_matches(['\u{200E}', '\u{200F}']);
        let Some((stamp, rest)) = Stamp::parse(line) else { return Self::named(line, false) };
        let rest = rest.trim_start_matches([' ', '\t', '|', ':']);
        let said = rest.strip_prefix("- ").or_else(|| rest.strip_prefix("– ")).unwrap_or(rest);
        let unnamed = Self { speaker: None, stamp: None, style: Style::Unnamed, said };
        Some(Self {
            stamp: Some(stamp),
            ..Self::named(said, stamp.is_time_of_day).unwrap_or(unnamed)
        })
    }

    /// The name in `Ana Ek: Hello.`, and what she says.
    pub fn speaker_before_colon(line: &'a str) -> Option<(&'a str, &'a str)> {
        let label = Self::named(line, false)
            .filter(|label| label.style == Style::Name && label.stamp.is_none())?;
        Some((label.speaker?, label.said))
    }

    /// The label that opens `line` with a name. In a chat, that need not look like a person's name.
    fn named(line: &'a str, is_chat: bool) -> Option<Self> {
        let head = &line[..line.floor_char_boundary(LONGEST_NAME_BYTES)];
        let label = |speaker: &'a str, stamp, style, said: &'a str| {
            let is_apart = said.is_empty()
                || said.starts_with(char::is_whitespace)
                || line[..line.len() - said.len()].ends_with('：');
            is_apart.then(|| Self { speaker: Some(speaker), stamp, style, said: said.trim_start() })
        };
        if let Some((nick, _)) = head.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            let bare = nick.trim_start_matches([' ', '@', '+', '%', '~', '&']);
            let is_nick = !bare.is_empty() && !bare.contains([' ', '/', '@', '=']);
            return label(bare, None, Style::Nick, &line[nick.len() + 2..]).filter(|_| is_nick);
        }
        let before_colon = || {
            let colon = head.find([':', '：'])?;
            // The colon may be that of a time after the name.
            let before = head[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            let stamp_start = before.trim_end_matches(['[', '(']).len();
            let (name, stamp, said) = match Stamp::parse(&line[stamp_start..]) {
                Some((stamp, rest)) if rest.is_empty() || rest.starts_with(':') => {
                    let name =
                        line[..stamp_start].trim_end_matches([' ', '\t', '-', '–', '—', ',', '|']);
                    (name, Some(stamp), rest.strip_prefix(':').unwrap_or(rest))
                }
                _ => (line[..colon].trim_end(), None, &line[line.ceil_char_boundary(colon + 1)..]),
            };
            label(name, stamp, Style::Name, said).filter(|_| is_name(name, is_chat))
        };
        let before_full_stop = || {
            let first = head.split([' ', '.']).next()?;
            let may_be_title = is_title(first) || head.get(..=first.len()).is_some_and(is_title);
            if !may_be_title && first.contains(char::is_lowercase) {
                return None;
            }
            let is_stop = |&(at, _): &(usize, &str)| {
                let word = head[..=at].rsplit(' ').next().unwrap_or_default();
                !is_title(word) && word.rsplit('.').nth(1).is_some_and(|last| last.len() > 1)
            };
            let (stop, _) = head.match_indices('.').find(is_stop)?;
            let (name, said) = (&line[..stop], line[stop + 1..].trim_start_matches('-'));
            let is_titled = name.split_once(' ').is_some_and(|(title, _)| is_title(title));
            let is_label = (is_titled
                || !name.contains(|c: char| c.is_lowercase() || c.is_numeric()))
                && said.trim_start().starts_with(|c: char| !c.is_lowercase() && !c.is_numeric())
                && is_name(name, false);
            label(name, None, Style::FullStop, said).filter(|_| is_label)
        };
        // Most lines have neither mark, which a look at their bytes shows at once.
        let has_colon =
            has_byte(line, head, |lanes| is(lanes, b':') | is(lanes, "：".as_bytes()[0]));
        (has_colon.then(before_colon).flatten())
            .or_else(|| has_byte(line, head, |lanes| is(lanes, b'.')).then(before_full_stop)?)
    }
}

fn has_byte(line: &str, head: &str, wanted: impl Fn(u8x16) -> u8x16) -> bool {
    scan::find(line.as_bytes(), 0..head.len(), wanted) < head.len()
}

fn is_title(word: &str) -> bool {
    static KNOWN: LazyLock<WordMap> = LazyLock::new(|| cues::SPEAKER_TITLES.iter().collect());
    KNOWN.contains(word)
}

/// Whether `name` could be a speaker's, and is not a label such as "Error" or "Next steps".
fn is_name(name: &str, is_chat: bool) -> bool {
    // A role or a party may follow in brackets.
    let words = name.split(['(', '[']).next().unwrap_or(name).split_whitespace();
    let count = words.clone().count();
    let is_part = |word: &str| {
        word.chars().all(|c| c.is_alphanumeric() || ".'’-_@#,".contains(c))
            && (count == 1
                || !word.starts_with(char::is_lowercase)
                || cues::NAME_PARTICLES.has(word))
    };
    static NOT_SPEAKERS: LazyLock<WordMap> = LazyLock::new(|| {
        cues::NOT_SPEAKERS.iter().map(|word| word.trim_end_matches('s')).collect()
    });
    let is_no_speaker = |word: &str| NOT_SPEAKERS.contains(word.trim_end_matches('s'));
    (1..=MOST_NAME_WORDS).contains(&count)
        && (is_chat
            || name.starts_with(|c: char| c.is_alphabetic() || c == '@')
                && words.clone().all(is_part))
        && !words.clone().next().into_iter().chain(words.last()).any(is_no_speaker)
}
