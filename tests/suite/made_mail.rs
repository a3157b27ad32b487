//! Mail and plain text that real programs made from `ferry.md`.

use crate::harness::{Folder, Run};

const SOURCE: &str = include_str!("../fixtures/made/mail/ferry.md");

fn run(args: &[&str], name: &str) -> Run {
    let path = format!("{}/tests/fixtures/made/mail/{name}", env!("CARGO_MANIFEST_DIR"));
    Folder::new().run(&[args, &[&path]].concat())
}

fn known_text() -> &'static str {
    SOURCE.trim_start_matches("# ")
}

/// The sentences below the title, one a line.
fn known_sentences() -> String {
    let (_, body) = known_text().split_once("\n\n").unwrap();
    body.replace("\n\n", "\n").replace(". ", ".\n")
}

/// `pandoc -f markdown-smart -t plain --columns 43 ferry.md -o pandoc.txt`
#[test]
fn text_that_pandoc_wrapped_has_its_words_and_sentences() {
    let text = run(&["extract"], "pandoc.txt").ok();
    assert!(text.split_whitespace().eq(known_text().split_whitespace()), "{text}");
    assert_eq!(run(&["-r", "100%"], "pandoc.txt").ok(), known_sentences());
}

/// `pandoc -f markdown-smart -s -M pagetitle='The winter ferry' -M document-css=false ferry.md`,
/// saved by Chromium's `Page.captureSnapshot`.
#[test]
fn a_page_that_chromium_saved_is_its_text() {
    assert_eq!(run(&["extract"], "chromium.mhtml").ok(), known_text());
}

/// `sed '1s/# //' ferry.md | git commit -F -`, then `git format-patch -1 --stdout --attach=part`.
#[test]
fn a_mailbox_that_git_wrote_has_its_message_and_names_its_patch() {
    let Run { out, err, .. } = run(&["extract"], "git.mbox");
    let (_, text) = out.split_once("Subject: [PATCH] ").unwrap();
    assert!(text.starts_with(known_text()), "{text}");
    assert!(err.contains("attachment \"0001-The-winter-ferry.patch\""), "{err}");
}

/// `git log --color --stat` of the same commit.
#[test]
fn a_log_that_git_wrote_is_summarized_by_its_message() {
    let expected = format!("The winter ferry\n{}", known_sentences());
    assert_eq!(run(&["-r", "100%"], "git-log.txt").ok(), expected);
}
