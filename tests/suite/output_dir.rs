//! `--output-dir`.

use std::fs;

use crate::harness::{Folder, finish};

/// Each file below `out`, with its content.
fn written(folder: &Folder) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder.path("out")).sort_by_file_name().into_iter().flatten();
    let describe = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(folder.path("out")).unwrap().display().to_string();
        Some(format!("{name}: {}", fs::read_to_string(file.path()).ok()?.trim_end()))
    };
    files.filter(|file| file.file_name() != ".summarize-resume").filter_map(describe).collect()
}

#[test]
fn outputs_mirror_the_inputs_and_are_not_read_again() {
    let folder = Folder::new().with("a.md", "*Fog*.").with("d/a.txt", "Rain.").with("bad.txt", [0]);
    for _ in 0..2 {
        folder.run(&[".", "-o", "out"]).fails(1, "bad.txt");
        assert_eq!(written(&folder), ["a.md.summary.txt: Fog.", "d/a.txt.summary.txt: Rain."]);
    }
}

#[test]
fn inputs_from_elsewhere_stay_inside_the_folder() {
    let (folder, other) = (
        Folder::new().with("a.txt", "Fog.").with("work/x", ""),
        Folder::new().with("d/e/b.txt", "Rain."),
    );
    let far = other.path("d");
    let args = ["../a.txt", far.to_str().unwrap(), "-", "-o", "../out"];
    finish(folder.command(&args).current_dir(folder.path("work")), b"Snow.").ok();
    assert_eq!(
        written(&folder),
        ["a.txt.summary.txt: Fog.", "d/e/b.txt.summary.txt: Rain.", "stdin.summary.txt: Snow."]
    );
}

#[test]
fn records_share_their_inputs_file() {
    let folder = Folder::new().with("r.jsonl", "{\"text\":\"Fog.\"}\n".repeat(9000));
    folder.run(&["extract", "r.jsonl", "-o", "out"]).ok();
    let expected = "{\"source\":\"r.jsonl\",\"text\":\"Fog.\"}\n".repeat(9000);
    assert_eq!(written(&folder), [format!("r.jsonl.extract.jsonl: {}", expected.trim_end())]);
}

#[test]
fn a_shared_output_or_one_that_is_an_input_is_refused_before_any_work() {
    let folder = Folder::new()
        .with("a.txt", "Fog.")
        .with("d/a.txt", "Rain.")
        .with("a.txt.summary.txt", "Mine.");
    folder.run(&["a.txt", "d/../d/a.txt", "-o", "out"]).fails(2, "would both be written");
    folder.run(&["a.txt", "a.txt.summary.txt", "d", "-o", "."]).fails(2, "is an input too");
    assert!(!folder.path("out").exists() && !folder.path("d/a.txt.summary.txt").exists());
    assert_eq!(fs::read_to_string(folder.path("a.txt.summary.txt")).unwrap(), "Mine.");
}

#[test]
#[cfg(unix)]
fn a_link_in_the_folder_is_not_followed_out_of_it() {
    let folder = Folder::new()
        .with("d/a.txt", "Fog.")
        .with("b.txt", "Rain.")
        .with("out/x", "")
        .with("away/kept", "Mine.");
    std::os::unix::fs::symlink(folder.path("away"), folder.path("out/d")).unwrap();
    std::os::unix::fs::symlink(folder.path("away/kept"), folder.path("out/b.txt.summary.txt"))
        .unwrap();
    folder.run(&["d", "b.txt", "-o", "out"]).fails(1, "is a link");
    assert_eq!(fs::read_dir(folder.path("away")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path("away/kept")).unwrap(), "Mine.");
    assert_eq!(fs::read_to_string(folder.path("out/b.txt.summary.txt")).unwrap(), "Rain.\n");
}

#[test]
#[cfg(unix)]
fn a_replaced_output_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new().with("a.txt", "Fog.").with("out/a.txt.summary.txt", "Old.");
    let output = folder.path("out/a.txt.summary.txt");
    fs::set_permissions(&output, fs::Permissions::from_mode(0o600)).unwrap();
    folder.run(&["a.txt", "-o", "out"]).ok();
    assert_eq!(fs::metadata(&output).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(written(&folder), ["a.txt.summary.txt: Fog."]);
}

#[test]
#[cfg(unix)]
fn a_run_that_is_stopped_leaves_no_file() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::new();
    let mut child = folder.command(&["--from", "jsonl", "-o", "out"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, r#"{{"text": "Fog."}}"#).unwrap();
    while written(&folder).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    // A test that runs in the background inherits an ignored SIGINT.
    // SAFETY: it only sends a signal, to a child that has not been waited for.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGTERM) }, 0);
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
    assert_eq!(written(&folder), [""; 0]);
}
