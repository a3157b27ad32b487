//! Queries, merges and Markdown.

use serde_json::json;
use summarize::Method;

use crate::harness::{Folder, SAMPLE, column, pipe};

const GUIDE: &str = "# Pumps\n\nPumps move water. A choir sang.\n\n## Care\n\nOil the pump bearing. Granite cracks. Oil is cheap.\n\n\
    - Check the oil\n- Ring a bell\n- Wipe off oil\n\n## Other\n\nOtters swim.\n";

#[test]
fn matches_come_first_in_the_methods_own_order() {
    for method in Method::ALL {
        let ranked = |query: &[&str]| {
            pipe(&[&["-m", method.name(), "--order", "rank", "-r", "1"], query].concat(), SAMPLE)
                .ok()
        };
        let (plain, focused) = (ranked(&[]), ranked(&["-q", "the Councils"]));
        let (matches, others): (Vec<_>, Vec<_>) =
            plain.lines().partition(|line| line.contains("council"));
        assert_eq!(focused.lines().collect::<Vec<_>>(), [matches, others].concat(), "{method}");
    }
}

#[test]
fn a_rare_term_of_the_query_outweighs_a_common_one() {
    assert_eq!(
        pipe(&["-n", "1", "-q", "turbines band"], SAMPLE).ok(),
        "A brass band played at the opening.\n"
    );
    let unmatched = pipe(&["-q", "the volcano"], SAMPLE);
    assert!(
        unmatched.code == 0
            && unmatched.out == pipe(&[], SAMPLE).ok()
            && unmatched.err.contains("volcano")
    );
}

#[test]
fn what_all_documents_say_is_said_once_and_first_under_every_method() {
    let burst = "The dam burst on Monday, killing twelve.";
    let texts = [
        format!("Schools stay closed this week. {burst}"),
        format!("Buses to schools stop this week. {burst}"),
        format!("{burst} A choir sang."),
    ];
    for method in Method::ALL {
        let found = pipe(
            &["--from", "jsonl", "-m", method.name(), "--order", "rank", "-r", "1"],
            json!({ "texts": texts }).to_string(),
        )
        .json();
        let sentences = column(&found["sentences"], "text");
        assert!(sentences.len() == 4 && sentences[0] == burst, "{method}: {sentences:?}");
    }
}

#[test]
fn a_merge_counts_position_within_each_document_and_names_it() {
    let folder = Folder::new()
        .with("a.txt", "Owls hunt. Bells ring.")
        .with("c.md", "# Rivers\n\n*Otters* swim. Reeds sway.");
    let run = folder
        .run(&["--merge", "-m", "lead", "-n", "2", "-f", "json", "a.txt", "gone.txt", "c.md"]);
    let found = &run.json_lines()[0];
    assert_eq!((run.code, &found["summary"]), (1, &json!("Owls hunt.\nOtters swim.")));
    assert_eq!(column(&found["sentences"], "document"), [0, 2]);
    assert_eq!(column(&found["sentences"], "start"), [0, 8]);
    assert_eq!(found["sources"][2], "c.md");
}

#[test]
fn markdown_keeps_paragraphs_lists_and_the_headings_above_them() {
    let markdown = |length: [&str; 2]| {
        pipe(
            &[&["--from", "markdown", "-f", "markdown", "-m", "lead", "-q", "oil"], &length[..]]
                .concat(),
            GUIDE,
        )
        .ok()
    };
    let whole = "# Pumps\n\n## Care\n\nOil the pump bearing. Oil is cheap.\n\n- Check the oil\n- Wipe off oil\n";
    assert_eq!(markdown(["-n", "4"]), whole);
    assert_eq!(markdown(["--words", "8"]), "# Pumps\n\n## Care\n\nOil the pump bearing.\n");
    assert_eq!(markdown(["--words", "4"]), "Oil the pump bearing.\n");
}

#[test]
fn text_does_not_become_markup_in_markdown() {
    let out =
        pipe(&["-f", "markdown", "--from", "text"], "> See <img src=x> or ![a](b), as 1 < 2.").ok();
    assert_eq!(out, "\\> See \\<img src=x> or ![a\\](b), as 1 < 2.\n");
}

#[test]
fn a_copy_in_a_merge_counts_once_and_is_no_neighbour_of_its_original() {
    for method in ["lexrank", "textrank", "modified-pagerank"] {
        let scores = |record: serde_json::Value| {
            let args = ["--from", "jsonl", "-m", method, "-r", "1"];
            let found = pipe(&args, record.to_string()).json();
            column(&found["sentences"], "score").into_iter().map(|score| score.as_f64().unwrap())
        };
        let text = "Owls hunt mice. Mice eat grain. Grain feeds owls. Bells ring for owls.";
        for (once, twice) in
            scores(json!({ "text": text })).zip(scores(json!({ "texts": [text, text] })))
        {
            assert!((twice / once - 2.0).abs() < 1e-6, "{method}: {once} {twice}");
        }
    }
}

#[test]
fn a_query_does_not_change_the_frequency_methods_own_length() {
    let lines =
        |query: &[&str]| pipe(&[&["-m", "frequency"], query].concat(), SAMPLE).ok().lines().count();
    assert_eq!(lines(&["-q", "band"]), lines(&[]));
}
