//! The date and time at the start of a line of a chat or a transcript.

use crate::language::cues;

const HALVES_OF_DAY: [(&str, bool); 6] = [
    ("am", false),
    ("pm", true),
    ("a.m.", false),
    ("p.m.", true),
    ("a. m.", false),
    ("p. m.", true),
];

/// A time as it is written, whose first part may count hours or minutes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    /// Its length in seconds, if `1:02` is read as a minute and two seconds.
    value: f64,
    pub has_seconds_part: bool,
    /// It has a date, or AM or PM.
    pub is_time_of_day: bool,
    is_afternoon: Option<bool>,
    /// It has a date as a phone writes one before each message of a chat.
    pub is_exported: bool,
    /// It is in brackets, or is a range.
    pub is_set_off: bool,
}

impl Stamp {
    /// Seconds from the start of the recording or, in a chat, from midnight.
    pub fn seconds(self, is_chat: bool) -> f64 {
        const HALF_DAY: f64 = 12.0 * 3600.0;
        let is_in_hours = !self.has_seconds_part && (is_chat || self.is_time_of_day);
        let seconds = if is_in_hours { 60.0 * self.value } else { self.value };
        self.is_afternoon.map_or(seconds, |is_pm| seconds % HALF_DAY + f64::from(is_pm) * HALF_DAY)
    }

    /// Whether it could be a time in a programme, and is not one that a clock happened to show.
    pub fn is_round(self) -> bool {
        !self.has_seconds_part && self.value >= 60.0 && self.value % 5.0 == 0.0
    }

    /// The stamp that opens `line`, and the rest of the line.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let inside = line.strip_prefix(['[', '(']);
        let rest = inside.unwrap_or(line);
        if !rest.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let after_date = strip_date(rest);
        let (value, parts, mut rest) =
            clock(after_date.unwrap_or(rest)).or_else(|| in_words(rest))?;
        let suffix = rest.trim_start_matches([' ', '\u{202F}', '\u{A0}']);
        let after_suffix = |&(name, is_pm): &(&str, bool)| {
            let (letters, rest) = suffix.split_at_checked(name.len())?;
            (letters.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric))
                .then_some((is_pm, rest))
        };
        let is_afternoon = HALVES_OF_DAY.iter().find_map(after_suffix);
        rest = is_afternoon.map_or(rest, |(_, rest)| rest);
        let end = ["-->", "-", "–", ","].iter().find_map(|mark| {
            clock(rest.trim_start().strip_prefix(mark)?.trim_start()).map(|(.., rest)| rest)
        });
        rest = end.unwrap_or(rest);
        rest = if inside.is_some() { rest.strip_prefix([']', ')'])? } else { rest };
        let stamp = Self {
            value,
            has_seconds_part: parts == 3,
            is_time_of_day: after_date.is_some() || is_afternoon.is_some(),
            is_afternoon: is_afternoon.map(|(is_pm, _)| is_pm),
            is_exported: after_date.is_some_and(|time| {
                let date = &line[..line.len() - time.len()];
                let is_set_off = if inside.is_some() {
                    date.contains(',')
                } else {
                    parts == 2 && after_dash(rest).is_some()
                };
                is_set_off && !date.contains('-')
            }),
            is_set_off: inside.is_some() || end.is_some(),
        };
        (!rest.starts_with(char::is_alphanumeric)).then_some((stamp, rest))
    }
}

/// What follows the dash between a time and its text.
pub(super) fn after_dash(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(['-', '–', '—'])?.strip_prefix(char::is_whitespace)
}

/// What follows a date such as `14/03/2024,` or `2024-03-14T`.
fn strip_date(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || "/.-".contains(c));
    let parts = text[..text.len() - rest.len()].split(['/', '.', '-']);
    (parts.filter(|part| !part.is_empty()).count() == 3)
        .then(|| rest.trim_start_matches(|c: char| c.is_whitespace() || ",T".contains(c)))
}

/// The value of `1:02` or `0:01:02.5`, its number of parts, and what follows it.
fn clock(text: &str) -> Option<(f64, usize, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let first = Some(digits(text)).filter(|length| (1..=3).contains(length))?;
    let (mut parts, mut rest) = (1, &text[first..]);
    // Teams writes `0:1:2.500`.
    let time = text.bytes().take_while(|byte| (b'0'..=b':').contains(byte)).count();
    let has_milliseconds = text[time..].strip_prefix('.').is_some_and(|rest| digits(rest) > 0);
    let fewest = if has_milliseconds && text[..time].matches(':').count() == 2 { 1 } else { 2 };
    while let Some(part) =
        rest.strip_prefix(':').filter(|part| (fewest..=2).contains(&digits(part)) && parts < 3)
    {
        (parts, rest) = (parts + 1, &part[digits(part)..]);
    }
    // Most numbers in a line are no time, and need not be parsed.
    if parts == 1 {
        return None;
    }
    let is_fraction = |part: &&str| digits(part) > 0 && !part[digits(part)..].starts_with(':');
    if let Some(part) = rest.strip_prefix(['.', ',']).filter(is_fraction) {
        rest = &part[digits(part)..];
    }
    Some((seconds(&text[..text.len() - rest.len()])?, parts, rest))
}

/// As [`clock`], for `1 minute 2 seconds` at the end of a line. Teams may repeat it in digits.
fn in_words(mut rest: &str) -> Option<(f64, usize, &str)> {
    let mut value = None;
    for (names, seconds) in
        [(cues::HOUR_WORDS, 3600), (cues::MINUTE_WORDS, 60), (cues::SECOND_WORDS, 1)]
    {
        let Some((number, words)) = rest.split_once(' ') else { break };
        let after = words.trim_start_matches(char::is_alphabetic);
        if names.has_in_any_case(&words[..words.len() - after.len()]) {
            *value.get_or_insert(0.0) += f64::from(number.parse::<u8>().ok()?) * f64::from(seconds);
            rest = after.trim_start_matches([' ', ',']);
        }
    }
    let rest = clock(rest).map_or(rest, |(.., rest)| rest);
    Some((value.filter(|_| rest.is_empty())?, 2, rest))
}

/// The seconds in a time such as `1:02` or `00:01:02,500`.
pub(in crate::input) fn seconds(time: &str) -> Option<f64> {
    let (clock, fraction) = time.split_once([',', '.']).unwrap_or((time, "0"));
    let add = |total: f64, part: &str| Some(total * 60.0 + f64::from(part.parse::<u32>().ok()?));
    let whole = clock.splitn(3, ':').try_fold(0.0, add).filter(|_| clock.contains(':'))?;
    format!("{whole}.{}", fraction.parse::<u32>().ok().and(Some(fraction))?).parse().ok()
}
