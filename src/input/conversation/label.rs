//! What may be a label at the start of one line: who speaks, and when.

use wide::u8x16;

use super::names::{self, has_form_of_name, opens_name};
use super::stamp::{Stamp, after_dash};
use crate::language::cues;
use crate::support::scan::{self, is, within};

const LONGEST_NAME_BYTES: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Label<'a> {
    pub speaker: Option<&'a str>,
    pub stamp: Option<Stamp>,
    pub style: Style,
    /// The rest of the line.
    pub said: &'a str,
    /// The line without the time that opens it, if one does.
    pub untimed: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// `<ana>`
    Nick,
    /// `Ana Ek:`
    Colon,
    /// `Ana Ek  0:03`: a name that only a time beside it sets off
    Bare,
    /// `Mr. Ek.` or `HAMLET.`, which prose has too
    FullStop,
    /// A time alone
    Unnamed,
}

impl<'a> Label<'a> {
    fn new(speaker: Option<&'a str>, style: Style, said: &'a str) -> Self {
        Self { speaker, stamp: None, style, said: said.trim_start(), untimed: said }
    }

    pub fn parse(line: &'a str) -> Option<Self> {
        // Some chats put a direction mark before a line.
        let line = line.trim_start_matches(['\u{200E}', '\u{200F}']);
        let Some((stamp, rest)) = Stamp::parse(line) else {
            return Self::named(line, false).map(|label| Self { untimed: line, ..label });
        };
        let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || "|:".contains(c));
        let untimed = after_dash(rest).unwrap_or(rest);
        let before_tab = || {
            let (name, said) = untimed.split_once('\t')?;
            let name = name.trim_start_matches(['@', '+']);
            has_form_of_name(name).then(|| Self::new(Some(name), Style::Colon, said))
        };
        let label = (Self::addressed(untimed).or_else(before_tab))
            .or_else(|| Self::named(untimed, stamp.is_exported))
            .or_else(|| {
                Self::name_alone(untimed)
                    .filter(|_| names::is_full(untimed) || names::is_person(untimed))
            })
            .or_else(|| Self::after_range(untimed).filter(|_| line.contains("-->")))
            .unwrap_or(Self::new(None, Style::Unnamed, untimed));
        Some(Self { stamp: Some(stamp), untimed, ..label })
    }

    /// Whether its time is set as a recording's are. An agenda and a wrapped sentence have times
    /// too, but neither in brackets nor on lines of their own.
    pub fn is_cue(&self) -> bool {
        let is_apart = self.said.is_empty() || self.style == Style::Bare;
        self.stamp.is_some_and(|stamp| stamp.is_set_off || stamp.has_seconds_part || is_apart)
    }

    /// A line that is nothing but a name.
    pub fn name_alone(line: &'a str) -> Option<Self> {
        let is_name = line.len() <= LONGEST_NAME_BYTES
            && !line.starts_with(char::is_lowercase)
            && !line.ends_with(['.', ','])
            && has_form_of_name(line);
        is_name.then(|| Self {
            untimed: line,
            ..Self::new(Some(line), Style::Bare, &line[line.len()..])
        })
    }

    /// The name in `Ana Ek: Hello.`, and what she says.
    pub fn speaker_before_colon(line: &'a str) -> Option<(&'a str, &'a str)> {
        let label = Self::named(line, false)
            .filter(|label| label.style == Style::Colon && label.stamp.is_none())?;
        Some((label.speaker?, label.said))
    }

    /// Zoom's `From Ana Ek to Everyone: Hello.`
    fn addressed(line: &'a str) -> Option<Self> {
        let (names, said) = line.strip_prefix("From ")?.split_once(':')?;
        let name = names.split(" to ").next()?.split(" To ").next()?.trim();
        has_form_of_name(name).then(|| Self::new(Some(name), Style::Colon, said))
    }

    /// Teams has the time, the name and the words on three lines, which Word's reader joins.
    fn after_range(line: &'a str) -> Option<Self> {
        let is_in_name = |word: &&str| cues::NAME_PARTICLES.has(word);
        let particles = line.split(' ').skip(1).take_while(is_in_name).count();
        let (end, _) = line.match_indices(' ').nth(1 + particles)?;
        let label = Self::name_alone(&line[..end])?;
        Some(Self::new(label.speaker, Style::Bare, &line[end..]))
    }

    /// The label that opens `line` with a name. In a chat's export, that may have any form.
    fn named(line: &'a str, is_exported: bool) -> Option<Self> {
        let head = &line[..line.floor_char_boundary(LONGEST_NAME_BYTES)];
        let label = |speaker: &'a str, style, said: &'a str| {
            let is_apart = said.is_empty()
                || said.starts_with(char::is_whitespace)
                || line[..line.len() - said.len()].ends_with('：');
            is_apart.then(|| Self::new(Some(speaker), style, said))
        };
        if let Some((nick, _)) = head.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            let bare = nick.trim_start_matches([' ', '@', '+', '%', '~', '&']);
            let is_nick = !bare.is_empty() && !bare.contains([' ', '/', '@', '=']);
            return label(bare, Style::Nick, &line[nick.len() + 2..]).filter(|_| is_nick);
        }
        let before_time = || {
            head.bytes().find(u8::is_ascii_digit)?;
            let starts = head.match_indices([' ', '\t', '\u{A0}']).map(|(at, gap)| at + gap.len());
            let (start, (stamp, rest)) =
                starts.into_iter().find_map(|at| Some((at, Stamp::parse(&line[at..])?)))?;
            let name = line[..start].trim_end();
            let name =
                cues::DAY_PHRASES.iter().find_map(|day| name.strip_suffix(day)).unwrap_or(name);
            let name = name.trim_end_matches([' ', '\t', '-', '–', '—', ',', '|']);
            let name =
                name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name);
            let found = match rest.strip_prefix(':') {
                Some(said) => label(name, Style::Colon, said),
                None => label(name, Style::Bare, rest),
            };
            found
                .filter(|_| has_form_of_name(name))
                .map(|label| Self { stamp: Some(stamp), ..label })
        };
        let before_colon = || {
            let colon = head.find([':', '：'])?;
            let name = line[..colon].trim_end();
            let is_name = has_form_of_name(name) || is_exported && !name.is_empty();
            label(name, Style::Colon, &line[line.ceil_char_boundary(colon + 1)..])
                .filter(|_| is_name)
        };
        let before_full_stop = || {
            let first = head.split([' ', '.']).next()?;
            let may_be_title =
                opens_name(first) || head.get(..=first.len()).is_some_and(opens_name);
            if !may_be_title && first.contains(char::is_lowercase) {
                return None;
            }
            let is_stop = |&(at, _): &(usize, &str)| {
                let word = head[..=at].rsplit(' ').next().unwrap_or_default();
                !opens_name(word) && word.rsplit('.').nth(1).is_some_and(|last| last.len() > 1)
            };
            let (stop, _) = head.match_indices('.').find(is_stop)?;
            let (name, said) = (&line[..stop], line[stop + 1..].trim_start_matches('-'));
            let is_titled = name.split_once(' ').is_some_and(|(title, _)| opens_name(title));
            let is_label = (is_titled
                || !name.contains(|c: char| c.is_lowercase() || c.is_numeric()))
                && said.trim_start().starts_with(|c: char| !c.is_lowercase() && !c.is_numeric())
                && has_form_of_name(name);
            label(name, Style::FullStop, said).filter(|_| is_label)
        };
        // Most lines have none of the marks, which a look at their bytes shows at once.
        let has_digit_or_colon =
            has_byte(line, head, |lanes| within(lanes, b'0', b':') | is(lanes, "：".as_bytes()[0]));
        (has_digit_or_colon.then(|| before_time().or_else(before_colon)).flatten())
            .or_else(|| has_byte(line, head, |lanes| is(lanes, b'.')).then(before_full_stop)?)
    }
}

fn has_byte(line: &str, head: &str, wanted: impl Fn(u8x16) -> u8x16) -> bool {
    scan::find(line.as_bytes(), 0..head.len(), wanted) < head.len()
}
