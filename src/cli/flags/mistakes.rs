//! Command lines that parse, but that no one means.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};

use super::definitions::SummaryArgs;

/// Words that people take for commands, each with the flag that they mean.
const FLAGS_AS_COMMANDS: [(&str, &str); 6] = [
    ("outline", "--outline"),
    ("brief", "--brief"),
    ("merge", "--merge"),
    ("ask", "-q"),
    ("query", "-q"),
    ("help", "--help"),
];

/// Refuses an input that does not exist, and is a flag's name or a question.
pub fn check(summary: &SummaryArgs, arguments: &[OsString]) -> Result<()> {
    for (position, input) in summary.input.inputs.iter().enumerate() {
        let Some(text) = input.to_str().filter(|text| !text.contains("://")) else { continue };
        let flag = FLAGS_AS_COMMANDS.iter().find(|&&(word, _)| position == 0 && word == text);
        let is_question = summary.query.is_none()
            && (text.ends_with(['?', '？']) && !text.contains('/')
                || text.split(' ').count() > 3 && !text.contains(['.', '/']));
        let (cause, replacement) = match flag {
            Some(&(_, flag)) => ("is no command", flag.to_owned()),
            None if is_question => ("is no file", format!("-q {}", quoted(text))),
            None => continue,
        };
        if Path::new(text).symlink_metadata().is_err() {
            let spelled = |argument: &OsString| {
                if argument == text {
                    replacement.clone()
                } else {
                    quoted(&argument.to_string_lossy())
                }
            };
            let corrected: Vec<String> = arguments.iter().skip(1).map(spelled).collect();
            bail!("{text:?} {cause}; try: summarize {}", corrected.join(" "));
        }
    }
    Ok(())
}

/// `argument` as a POSIX shell takes it.
fn quoted(argument: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:,%".contains(c);
    match !argument.is_empty() && argument.chars().all(is_plain) {
        true => argument.into(),
        false => format!("'{}'", argument.replace('\'', r"'\''")),
    }
}
