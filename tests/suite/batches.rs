//! A batch never leaks, keeps a stale result or floods.

use std::fs::{self, File};
use std::io::Write;
use std::time::SystemTime;

use test_case::test_case;

use crate::harness::{Folder, finish, pipe};

fn notes() -> Folder {
    Folder::new().with("notes/a.txt", "Owls hunt.").with("notes/private/s.txt", "A secret.")
}

#[test_case(&["!notes/private"])]
#[test_case(&["!./notes/private/"])]
#[test_case(&["!notes/private/**", "*.txt"])]
#[test_case(&["!private/*", "*.txt"])]
#[test_case(&["!**/private/**", "**/*"])]
#[test_case(&["!private", "*"])]
#[test_case(&["!ROOT/notes/private"])]
fn an_exclusion_holds_however_the_folder_is_spelled(globs: &[&str]) {
    let folder = notes();
    let root = folder.path("").display().to_string();
    let root = root.trim_end_matches('/');
    let globs: Vec<_> =
        globs.iter().map(|glob| format!("-g{}", glob.replace("ROOT", root))).collect();
    let whole = format!("{root}/notes");
    let mut spellings = vec![vec!["notes"], vec!["./notes/"], vec!["notes/../notes"], vec![&whole]];
    if globs[0].contains("notes") {
        spellings.extend([vec![root], vec!["notes/a.txt", "notes/private"]]);
    }
    for inputs in spellings {
        let args: Vec<&str> = globs.iter().map(String::as_str).chain(inputs).collect();
        assert_eq!(
            folder.run(&[&["--no-name"], &args[..]].concat()).ok(),
            "Owls hunt.\n",
            "{args:?}"
        );
    }
}

#[test]
fn a_folder_above_the_argument_is_not_what_a_pattern_leaves_out() {
    let folder = Folder::new().with("tmp/work/notes/a.txt", "Owls hunt.");
    let whole = folder.path("tmp/work/notes").display().to_string();
    let mut command = folder.command(&["--no-name", &whole, "-g", "!tmp/**"]);
    let run = finish(command.current_dir(folder.path("tmp/work")), b"");
    assert_eq!(run.ok(), "Owls hunt.\n");
}

/// The notice of a resumed run over `d`, and then the output of `d/a.txt`.
fn resume(folder: &Folder, options: &[&str]) -> (String, String) {
    let run = folder.run(&[&["d", "-o", "out", "--resume"], options].concat());
    assert_eq!(run.code, 0, "{run:?}");
    (run.err, fs::read_to_string(folder.path("out/d/a.txt.summary.txt")).unwrap())
}

fn skipped(count: usize, output: &str) -> (String, String) {
    (format!("summarize: skipped {count} of 2 inputs as up to date\n"), output.into())
}

fn summarized() -> Folder {
    let folder = Folder::new().with("d/a.txt", "Owls hunt. Owls nest.").with("d/b.txt", "Fog.");
    folder.run(&["d", "-o", "out"]).ok();
    folder
}

#[test]
fn an_input_that_is_replaced_by_an_older_file_of_its_size_is_read_again() {
    let folder = summarized();
    assert_eq!(resume(&folder, &[]), skipped(2, "Owls hunt.\n"));
    let mut file = File::create(folder.path("d/a.txt")).unwrap();
    file.write_all(b"Bats hunt. Bats nest.").unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(resume(&folder, &[]), skipped(1, "Bats hunt.\n"));
}

#[test]
fn other_options_have_the_work_done_again() {
    let folder = summarized();
    assert_eq!(resume(&folder, &["-n", "2"]), skipped(0, "Owls hunt.\nOwls nest.\n"));
    assert_eq!(resume(&folder, &["-n", "2", "-j", "1"]), skipped(2, "Owls hunt.\nOwls nest.\n"));
    assert_eq!(resume(&folder, &[]), skipped(0, "Owls hunt.\n"));
}

#[test]
fn a_lost_or_damaged_ledger_has_the_work_done_again() {
    let folder = summarized();
    let ledger = folder.path("out/.summarize-resume");
    fs::write(&ledger, b"\xFF\x00 1 2").unwrap();
    assert_eq!(resume(&folder, &[]), skipped(0, "Owls hunt.\n"));
    assert_eq!(resume(&folder, &[]), skipped(2, "Owls hunt.\n"));
    fs::remove_file(&ledger).unwrap();
    fs::create_dir(&ledger).unwrap();
    assert_eq!(resume(&folder, &[]), skipped(0, "Owls hunt.\n"));
}

/// The run reads `b.txt`, and then waits for the pipe before it writes that file's output.
#[cfg(unix)]
#[test]
fn an_input_that_is_edited_during_a_run_is_read_again() {
    let folder = Folder::new().with("d/a.txt", "Owls hunt.").with("d/b.txt", "Fog.");
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    let mut run = folder.command(&["-j", "1", "d", "pipe", "-o", "out"]).spawn().unwrap();
    let pipe = File::options().write(true).open(folder.path("pipe")).unwrap();
    fs::write(folder.path("d/b.txt"), "Sun.").unwrap();
    drop(pipe);
    assert!(run.wait().unwrap().success());
    assert_eq!(resume(&folder, &[]), skipped(1, "Owls hunt.\n"));
    assert_eq!(fs::read_to_string(folder.path("out/d/b.txt.summary.txt")).unwrap(), "Sun.\n");
}

#[test]
fn the_output_of_a_deleted_input_is_not_taken_for_a_document() {
    let folder = Folder::new().with("a.txt", "Owls hunt.").with("b.txt", "Fog.");
    folder.run(&[".", "-o", "."]).ok();
    fs::remove_file(folder.path("b.txt")).unwrap();
    folder.run(&[".", "-o", "."]).ok();
    assert!(!folder.path("b.txt.summary.txt.summary.txt").exists());
}

fn packed(start: &str, repeated: &str, times: usize, end: &str) -> Vec<u8> {
    zstd::encode_all([start, &repeated.repeat(times), end].concat().as_bytes(), 0).unwrap()
}

#[test_case("csv", "id,text\n", ",", "\n2,Owls hunt.\n", "100,000 cells")]
#[test_case("jsonl", "{\"texts\":[", "\"\",", "\"\"]}\n{\"text\":\"Owls hunt.\"}", "100,000 texts")]
fn a_record_of_too_many_values_fails_alone(
    format: &str,
    start: &str,
    value: &str,
    end: &str,
    limit: &str,
) {
    let run =
        pipe(&["--from", format, "-f", "text", "--no-name"], packed(start, value, 200_000, end));
    assert!(run.code == 1 && run.out == "Owls hunt.\n" && run.err.contains(limit), "{run:?}");
}

#[test]
fn a_text_of_too_many_lines_is_refused() {
    let input = packed("Hello.", "\n", 20_000_001, "");
    pipe(&["--from", "rst"], input).fails(1, "20 million lines");
}
