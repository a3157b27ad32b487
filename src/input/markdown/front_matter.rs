//! YAML and TOML at the start of a file, told from text between two rules.

use crate::support::typography::ends_in_stop;

const MOST_KEY_WORDS: usize = 3;

/// `source` without its front matter.
/// The parser's option for this would also drop text between two rules in the middle of a file.
pub(super) fn skip(source: &str) -> &str {
    let start = source.trim_start();
    let mut lines = start.split_inclusive('\n');
    let Some(opener) = lines.next() else { return source };
    let fence @ ("---" | "+++") = opener.trim_end() else { return source };
    let (mut length, mut inside) = (opener.len(), Vec::new());
    for line in lines {
        length += line.len();
        match line.trim_end() {
            line if line != fence && line != "..." => inside.push(line),
            _ if fence == "+++" && inside.iter().any(|line| line.contains('='))
                || is_yaml(&inside) =>
            {
                return &start[length..];
            }
            _ => break,
        }
    }
    source
}

/// The value of `key`, if it is on one line.
pub(super) fn value<'a>(front_matter: &'a str, key: &str) -> Option<&'a str> {
    let value = front_matter.lines().find_map(|line| {
        let (name, value) = line.split_once([':', '='])?;
        name.trim_end().eq_ignore_ascii_case(key).then_some(value)
    })?;
    Some(value.trim().trim_matches(['"', '\'']))
        .filter(|value| value.contains(char::is_alphanumeric))
}

fn is_yaml(lines: &[&str]) -> bool {
    let continues =
        |line: &str| line.is_empty() || line.starts_with([' ', '\t', '-', '#', ']', '}']);
    let opens_with_gap = lines.first().is_some_and(|first| first.is_empty());
    // "Warning: shut the valve." has the form of an entry too.
    let is_setting = |(key, value): (&str, &str)| {
        !key.starts_with(char::is_uppercase) && !key.contains(' ')
            || !opens_with_gap && !ends_in_stop(value)
    };
    let mut entries = lines.iter().filter(|line| !continues(line)).map(|line| entry(line));
    entries.clone().all(|entry| entry.is_some())
        && entries.any(|entry| entry.is_some_and(is_setting))
}

fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.split(' ').count() <= MOST_KEY_WORDS && !key.starts_with(['*', '[', '>', '!']);
    (is_key && !value.starts_with("//")).then_some((key, value))
}
