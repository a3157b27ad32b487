//! Small inputs with their right results. Each `[[case]]` in the TOML files here is a test.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/harness.rs"]
mod harness;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::io::{Cursor, Write};

use base64::prelude::*;
use fancy_regex::Regex;
use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;

use harness::{Folder, Run, finish, utf16};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    /// Files that each case has beside its own.
    #[serde(default)]
    files: BTreeMap<String, Content>,
    case: Vec<Case>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    args: Vec<String>,
    env: BTreeMap<String, String>,
    stdin: Option<Content>,
    files: BTreeMap<String, Content>,
    /// How the text of `stdin` and `files` is saved.
    encoding: String,
    exit: i32,
    /// The whole output.
    stdout: Option<String>,
    /// How many lines the output has.
    lines: Option<usize>,
    /// Pieces that the output has, pieces that it lacks, and patterns that it matches.
    has: Vec<String>,
    lacks: Vec<String>,
    matches: Vec<String>,
    /// A piece that standard error has, and pieces that it lacks.
    stderr: String,
    stderr_lacks: Vec<String>,
    /// The sentences that are found, headings aside.
    sentences: Option<Vec<String>>,
    /// What files hold after the run.
    after: BTreeMap<String, String>,
    /// Files that do not exist after the run.
    absent: Vec<String>,
}

#[derive(Deserialize, Clone)]
#[serde(untagged)]
enum Content {
    Text(String),
    Repeated { repeat: Box<Content>, times: usize },
    Base64 { base64: String },
    Joined { join: Vec<Content> },
    Archive { zip: BTreeMap<String, Content> },
}

impl Content {
    fn bytes(&self, encoding: &str) -> Vec<u8> {
        match self {
            Self::Text(text) => match encoding {
                "utf-8-sig" => format!("\u{FEFF}{text}").into(),
                "utf-16" => utf16(text),
                "cp1252" | "latin-1" => encoding_rs::WINDOWS_1252.encode(text).0.into(),
                _ => text.clone().into(),
            },
            Self::Repeated { repeat, times } => repeat.bytes(encoding).repeat(*times),
            Self::Base64 { base64 } => BASE64_STANDARD.decode(base64).unwrap(),
            Self::Joined { join } => join.iter().flat_map(|piece| piece.bytes(encoding)).collect(),
            Self::Archive { zip } => {
                let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
                for (name, content) in zip {
                    writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
                    writer.write_all(&content.bytes(encoding)).unwrap();
                }
                writer.finish().unwrap().into_inner()
            }
        }
    }
}

impl Case {
    fn run(self) -> Result<(), Failed> {
        let add = |folder: Folder, (name, content): (&String, &Content)| {
            folder.with(name, content.bytes(&self.encoding))
        };
        let folder = self.files.iter().fold(Folder::new(), add);
        let mut args: Vec<&str> = self.args.iter().map(String::as_str).collect();
        args.extend(self.sentences.iter().flat_map(|_| ["--format", "json", "--all"]));
        let stdin =
            self.stdin.as_ref().map(|stdin| stdin.bytes(&self.encoding)).unwrap_or_default();
        let run = finish(folder.command(&args).envs(&self.env), &stdin);

        let faults = self.faults(&run, &folder).join("\n");
        if faults.is_empty() {
            return Ok(());
        }
        Err(format!("{faults}\n--- stdout\n{}--- stderr\n{}", run.out, run.err).into())
    }

    /// A line for each expectation that is not met, which starts with the name of its field.
    fn faults(&self, run: &Run, folder: &Folder) -> Vec<String> {
        let mut faults = Vec::new();
        faults.extend(difference("exit", self.exit, run.code));
        if let Some(stdout) = &self.stdout {
            faults.extend(first_difference(
                "stdout, line",
                stdout.split('\n'),
                run.out.split('\n'),
            ));
        }
        if let Some(lines) = self.lines {
            faults.extend(difference("lines", lines, run.out.lines().count()));
        }
        for (field, pieces, text, is_wanted) in [
            ("has", &self.has[..], &run.out, true),
            ("lacks", &self.lacks, &run.out, false),
            ("stderr", std::slice::from_ref(&self.stderr), &run.err, true),
            ("stderr_lacks", &self.stderr_lacks, &run.err, false),
        ] {
            let fault = if is_wanted { "is missing" } else { "was found" };
            let wrong = pieces.iter().filter(|piece| text.contains(*piece) != is_wanted);
            faults.extend(wrong.map(|piece| format!("{field}: {piece:?} {fault}")));
        }
        for pattern in &self.matches {
            if !Regex::new(pattern).unwrap().is_match(&run.out).unwrap() {
                faults.push(format!("matches: nothing matches {pattern}"));
            }
        }
        for (name, expected) in &self.after {
            let found = fs::read_to_string(folder.path(name)).ok();
            faults.extend(difference(&format!("after.{name:?}"), Some(expected), found.as_ref()));
        }
        let present = self.absent.iter().filter(|name| folder.path(name).exists());
        faults.extend(present.map(|name| format!("absent: {name:?} exists")));
        if let Some(expected) = &self.sentences {
            let report: serde_json::Value = serde_json::from_str(&run.out).unwrap_or_default();
            match report["sentences"].as_array() {
                Some(all) => {
                    let found = all.iter().filter(|sentence| sentence["status"] != "heading");
                    let found = found.map(|sentence| sentence["text"].as_str().unwrap());
                    let expected = expected.iter().map(String::as_str);
                    faults.extend(first_difference("sentences, number", expected, found));
                }
                None => faults.push("sentences: the output has no list of them".into()),
            }
        }
        faults
    }
}

fn difference<T: PartialEq + Debug>(field: &str, expected: T, found: T) -> Option<String> {
    (expected != found).then(|| format!("{field}: expected {expected:?}, found {found:?}"))
}

fn first_difference<'a>(
    field: &str,
    mut expected: impl Iterator<Item = &'a str>,
    mut found: impl Iterator<Item = &'a str>,
) -> Option<String> {
    (1..)
        .map(|number| (number, expected.next(), found.next()))
        .take_while(|(_, expected, found)| expected.or(*found).is_some())
        .find_map(|(number, expected, found)| {
            difference(&format!("{field} {number}"), expected, found)
        })
}

fn main() {
    let mut trials = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        let Some(name) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".toml") else {
            continue;
        };
        let group: Group = toml::from_str(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{name}.toml: {error}"));
        for mut case in group.case {
            case.files.extend(group.files.clone());
            trials.push(Trial::test(format!("{name}: {}", case.name), move || case.run()));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
