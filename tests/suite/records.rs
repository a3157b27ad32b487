//! Records, and resuming a run.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::time::SystemTime;

use serde_json::json;

use crate::harness::{Folder, packed_letters, pipe, utf16};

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
fn the_limit_on_a_document_counts_its_unpacked_bytes() {
    pipe(&[], packed_letters(1025)).fails(1, "the document is over the limit of 1 GiB");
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

#[test]
fn a_resumed_run_skips_only_what_is_whole_and_current() {
    let good = "text,id\nFog,1\n";
    let folder = (Folder::new().with("d/done.csv", good).with("d/stale.csv", good))
        .with("d/empty.csv", good)
        .with("d/failed.csv", format!("{good}a,b,c\n"));
    let run = || folder.run(&["--resume", "-o", "out", "--from", "csv", "-f", "text", "d"]).code;
    let output = |name| folder.path(&format!("out/d/{name}.csv.summary.txt"));
    assert_eq!(run(), 1);
    for (name, text) in [("done", "kept"), ("stale", "kept"), ("failed", "kept"), ("empty", "")] {
        fs::write(output(name), text).unwrap();
    }
    let stale = File::options().write(true).open(output("stale")).unwrap();
    stale.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    drop(stale);
    assert_eq!(run(), 1);
    let is_redone = |name| fs::read_to_string(output(name)).unwrap().contains("Fog");
    assert_eq!(["done", "stale", "failed", "empty"].map(is_redone), [false, true, true, true]);

    fs::write(folder.path("d/failed.csv"), good).unwrap();
    assert_eq!(run(), 0);
    fs::write(output("failed"), "kept").unwrap();
    assert_eq!((run(), is_redone("failed")), (0, false));
}
