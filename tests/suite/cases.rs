//! Small inputs of the kinds that break summarizers, from `fixtures/cases.json`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::harness::{Folder, finish, utf16};

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    args: Vec<String>,
    stdin: String,
    files: BTreeMap<String, String>,
    encoding: String,
    exit: i32,
    stdout: Option<String>,
    stderr: String,
    lines: Option<usize>,
    has: Vec<String>,
    lacks: Vec<String>,
    sentences: Option<Vec<String>>,
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    match encoding {
        "utf-8-sig" => format!("\u{FEFF}{text}").into(),
        "utf-16" => utf16(text),
        "cp1252" => encoding_rs::WINDOWS_1252.encode(text).0.into(),
        _ => text.into(),
    }
}

#[test]
fn every_case_gives_its_result() {
    for case in serde_json::from_str::<Vec<Case>>(include_str!("../fixtures/cases.json")).unwrap() {
        let add = |folder: Folder, (name, text): (&String, &String)| {
            folder.with(name, encode(text, &case.encoding))
        };
        let folder = case.files.iter().fold(Folder::new(), add);
        let mut args: Vec<&str> = case.args.iter().map(String::as_str).collect();
        args.extend(case.sentences.iter().flat_map(|_| ["--format", "json", "--all"]));
        let run = finish(&mut folder.command(&args), &encode(&case.stdin, &case.encoding));

        let context = format!("{}: {run:?}", case.name);
        assert!(run.code == case.exit && run.err.contains(&case.stderr), "{context}");
        assert!(case.stdout.is_none_or(|out| out == run.out), "{context}");
        assert!(case.lines.is_none_or(|lines| lines == run.out.lines().count()), "{context}");
        assert!(case.has.iter().all(|piece| run.out.contains(piece)), "{context}");
        assert!(!case.lacks.iter().any(|piece| run.out.contains(piece)), "{context}");
        if let Some(expected) = case.sentences {
            let all = run.json()["sentences"].as_array().unwrap().clone();
            let found: Vec<_> = all
                .iter()
                .filter(|s| s["status"] != "heading")
                .map(|s| s["text"].as_str().unwrap())
                .collect();
            assert_eq!(found, expected, "{}", case.name);
        }
    }
}
