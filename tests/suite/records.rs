//! JSON Lines.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::harness::{Folder, pipe, utf16};

#[test]
fn ids_and_kept_fields_are_copied_as_written() {
    let line =
        r#"{"id": 12345678901234567890123.0, "body": "Otters swim.", "source": {"a": 1}, "x": 2}"#;
    let out = pipe(&["--from", "jsonl", "--text-field", "body", "--keep", "source"], line).ok();
    assert!(
        out.starts_with(r#"{"id":12345678901234567890123.0,"source":{"a": 1},"language":"en""#),
        "{out}"
    );
    pipe(&["--from", "jsonl", "--keep", "summary"], line).fails(2, "--keep summary");
}

#[test]
fn each_bad_record_is_answered_in_its_place() {
    let lines = b"{\"id\":1,\"Text\":\"a\"}\n\n[1]\n{\"id\":4,\"text\":7}\n{\"text\":\"caf\xE9\"}\n{\"text\":\"a\\u0000\"}\n{\"text\":\"Fog\"}";
    let run = pipe(&["--from", "jsonl"], lines);
    let answers = run.json_lines();
    let causes = ["--text-field", "not a JSON object", "not a string", "--encoding", "binary"];
    for ((answer, cause), line) in answers.iter().zip(causes).zip([1, 3, 4, 5, 6]) {
        assert!(
            answer["line"] == line && answer["error"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
    assert_eq!(
        (run.code, &answers[2]["id"], &answers[5]["summary"]),
        (1, &json!(4), &json!("Fog"))
    );
    assert!(run.err.contains("summarize: standard input: line 4: "));
}

#[test]
fn records_may_be_saved_as_windows_saves_them() {
    let lines = "{\"id\":\"a\",\"text\":\"Café open.\"}\r\n\r\n{\"text\":\"Fog\"}\r\n";
    for bytes in [utf16(lines), format!("\u{FEFF}{lines}").into()] {
        let out = Folder::new().with("r.JSONL", bytes).run(&["r.JSONL", "-f", "text"]).ok();
        assert_eq!(out, "==> a <==\nCafé open.\n\n==> r.JSONL: line 3 <==\nFog\n");
    }
}

#[test]
fn each_record_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    let mut child = folder.command(&["--from", "jsonl", "-j", "3"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..20 {
        writeln!(child.stdin.as_ref().unwrap(), "{}", json!({ "id": id, "text": "Otters swim." }))
            .unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(&format!("{{\"id\":{id},")));
    }
    assert!(child.wait().unwrap().success());
}
