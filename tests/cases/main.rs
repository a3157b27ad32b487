//! Small inputs with their right results. Each case in the JSON files here is a test.

#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/harness.rs"]
mod harness;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};

use base64::prelude::*;
use fancy_regex::Regex;
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;

use harness::{Folder, finish, utf16};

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
    stdout: Option<String>,
    lines: Option<usize>,
    has: Vec<String>,
    lacks: Vec<String>,
    matches: Vec<String>,
    stderr: String,
    stderr_lacks: Vec<String>,
    /// The sentences that are found, headings aside.
    sentences: Option<Vec<String>>,
    /// What files hold after the run; null for no file.
    after: BTreeMap<String, Option<String>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Repeated(Box<Content>, usize),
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
            Self::Repeated(piece, times) => piece.bytes(encoding).repeat(*times),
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
    fn run(self) {
        let add = |folder: Folder, (name, content): (&String, &Content)| {
            folder.with(name, content.bytes(&self.encoding))
        };
        let folder = self.files.iter().fold(Folder::new(), add);
        let mut args: Vec<&str> = self.args.iter().map(String::as_str).collect();
        args.extend(self.sentences.iter().flat_map(|_| ["--format", "json", "--all"]));
        let stdin = self.stdin.map(|stdin| stdin.bytes(&self.encoding)).unwrap_or_default();
        let run = finish(folder.command(&args).envs(&self.env), &stdin);

        assert!(run.code == self.exit && run.err.contains(&self.stderr), "{run:?}");
        assert!(!self.stderr_lacks.iter().any(|piece| run.err.contains(piece)), "{run:?}");
        assert!(self.stdout.is_none_or(|out| out == run.out), "{run:?}");
        assert!(self.lines.is_none_or(|lines| lines == run.out.lines().count()), "{run:?}");
        assert!(self.has.iter().all(|piece| run.out.contains(piece)), "{run:?}");
        assert!(!self.lacks.iter().any(|piece| run.out.contains(piece)), "{run:?}");
        for pattern in &self.matches {
            assert!(Regex::new(pattern).unwrap().is_match(&run.out).unwrap(), "{pattern}: {run:?}");
        }
        for (name, expected) in self.after {
            assert_eq!(fs::read_to_string(folder.path(&name)).ok(), expected, "{name}");
        }
        if let Some(expected) = self.sentences {
            let all = run.json()["sentences"].as_array().unwrap().clone();
            let sentences = all.iter().filter(|sentence| sentence["status"] != "heading");
            let found: Vec<_> =
                sentences.map(|sentence| sentence["text"].as_str().unwrap()).collect();
            assert_eq!(found, expected);
        }
    }
}

fn main() {
    let mut trials = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        let Some(group) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".json") else {
            continue;
        };
        for case in serde_json::from_slice::<Vec<Case>>(&fs::read(&path).unwrap()).unwrap() {
            trials.push(Trial::test(format!("{group}: {}", case.name), move || {
                case.run();
                Ok(())
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
