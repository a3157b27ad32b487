//! Files, folders, options and failures.

use std::fs::File;

use serde_json::json;
use test_case::test_case;

use crate::harness::{Folder, SAMPLE, column, finish, invented_text, pipe, random_sentences};

#[test]
fn json_gives_offsets_into_the_extracted_text() {
    let text = "Owls\n\nOwls hunt\r\nmice. Café cats hunt mice. Granite cracks.";
    assert_eq!(pipe(&["extract"], text).ok(), text);
    let found = pipe(&["-f", "json", "--all"], text).json();
    assert_eq!((&found["source"], &found["sentence_count"]), (&json!("-"), &json!(3)));
    assert_eq!(found["summary"], "Owls hunt mice.");
    assert_eq!(column(&found["sentences"], "start"), [0, 6, 23, 45]);
    assert_eq!(column(&found["sentences"], "status"), ["heading", "ranked", "ranked", "isolated"]);
    assert_eq!(column(&found["sentences"], "rank"), [json!(null), json!(1), json!(2), json!(3)]);
}

#[test]
fn no_method_takes_one_text_twice() {
    for method in summarize::Method::ALL {
        let out =
            pipe(&["-m", method.name(), "-r", "1"], "Owls hunt mice. Owls  hunt mice. Bells ring.")
                .ok();
        assert_eq!(out, "Owls hunt mice.\nBells ring.\n", "{method}");
    }
}

#[test]
fn rank_order_puts_the_best_first() {
    let found = pipe(&["-n", "3", "--order", "rank", "-f", "json"], SAMPLE).json();
    assert_eq!(column(&found["sentences"], "rank"), [1, 2, 3]);
}

#[test]
fn a_sign_or_a_spelled_number_keeps_sentences_apart() {
    let text = "It was 5 degrees. It was -5 degrees. Otters swim.";
    assert_eq!(pipe(&["-r", "1"], text).ok().lines().count(), 3);
    let text = "Five otters swim past granite cliffs. Six otters swim past granite cliffs. Bells ring. Owls hunt.";
    assert_eq!(
        pipe(&["-r", "1", "--min-similarity", "0", "--max-similarity", "0.2"], text)
            .ok()
            .lines()
            .count(),
        4
    );
}

#[test]
fn a_character_budget_counts_line_ends_and_cuts_inside_a_word_last() {
    let cut = |limit| pipe(&["--chars", limit], "Otters swim.").ok();
    assert_eq!(
        [cut("13"), cut("12"), cut("4"), cut("1")],
        ["Otters swim.\n", "Otters…\n", "Ot…\n", "…"]
    );
}

#[test]
fn a_folder_is_read_in_order_without_hidden_or_unknown_files() {
    let folder = Folder::new()
        .with("d/b.TXT", "Bees hum.")
        .with("d/a/c.txt", "Cats nap.")
        .with("d/.git/x.txt", "Hidden.")
        .with("d/e.png", "Unknown.");
    assert_eq!(
        folder.run(&["d"]).out,
        "==> d/a/c.txt <==\nCats nap.\n\n==> d/b.TXT <==\nBees hum.\n"
    );
    assert_eq!(folder.run(&["d", "--no-name"]).out, "Cats nap.\nBees hum.\n");
    assert_eq!(folder.run(&["-H", "d/e.png"]).ok(), "==> d/e.png <==\nUnknown.\n");
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let long = invented_text(&random_sentences(5000, 7, 3000));
    let add = |folder: Folder, n: usize| folder.with(&format!("d/{n}.txt"), &SAMPLE[n * 20..]);
    let folder = (0..40).fold(Folder::new().with("d/long.txt", long), add);
    let with = |jobs| folder.run(&["d", "-f", "json", "--all", "-j", jobs]).ok();
    let serial = with("1");
    assert_eq!(serial.lines().count(), 41);
    assert!(with("2") == serial && with("7") == serial);
}

#[test_case(&["-n", "0"], "at least 1")]
#[test_case(&["-n", "2", "-w", "9"], "cannot be used with")]
#[test_case(&["--damping", "1"], "at most 0.99")]
#[test_case(&["--damping", "NaN"], "at most 0.99")]
#[test_case(&["--min-similarity", "0.95"], "min < max")]
#[test_case(&["-l", "xx"], "en (English)")]
#[test_case(&["--encoding", "utf-9"], "unknown encoding")]
fn bad_usage_exits_with_two_and_names_the_cause(args: &[&str], cause: &str) {
    pipe(args, SAMPLE).fails(2, cause);
}

#[test]
fn the_method_is_read_from_the_environment() {
    let with = |name| {
        finish(Folder::new().command(&["-f", "json"]).env("SUMMARIZE_METHOD", name), b"Fog.")
    };
    assert_eq!(with("salience").json()["method"], "salience");
    assert_eq!(with("").json()["method"], "improved-pagerank");
    with("magic").fails(2, "magic");
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let folder = Folder::new();
    File::create(folder.path("big.txt")).unwrap().set_len((1 << 30) + 1).unwrap();
    folder.run(&["big.txt"]).fails(1, "big.txt: the document is over the limit of 1 GiB");
}

#[test]
fn the_manual_and_the_completions_cover_the_subcommands() {
    for what in ["man", "bash", "zsh", "fish", "powershell"] {
        let out = pipe(&["--generate", what], "").ok().replace("\\-", "-");
        assert!(out.contains("min-similarity") && out.contains("max-words"), "{what}");
    }
}

#[test]
fn a_closed_pipe_is_silent() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(finish(Folder::new().command(&[]).stdout(writer), SAMPLE.as_bytes()).ok(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = File::create("/dev/full").unwrap();
    finish(Folder::new().command(&[]).stdout(full), SAMPLE.as_bytes()).fails(1, "No space left");
}
