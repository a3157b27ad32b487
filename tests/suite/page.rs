//! The markup of the pages. `tests/rendering.py` uses them in a browser.

use summarize::{Anchor, Aside, BlockKind, Document, DocumentBuilder, Length};
use summarize::{OutputFormat, RenderOptions, Summarizer};

use crate::harness::{Folder, SAMPLE, invented_text, pipe, random_sentences};

const OTTERS: &str =
    "# Otters\n\nOtters swim far. Otters swim daily.\n\n## Bells\n\nBells ring. Bells ring.";

fn page(args: &[&str], text: &str) -> String {
    pipe(&[&["-f", "html"], args].concat(), text).ok()
}

fn page_of(document: &Document) -> String {
    let summarizer = Summarizer::new().length(Length::Sentences(9)).unwrap();
    summarizer.summarize(document).render(OutputFormat::Html, &RenderOptions::default()).unwrap()
}

/// The text of each element that opens with `start` and closes with `end`.
fn texts(page: &str, start: &str, end: &str) -> Vec<String> {
    let text = |rest: &str| {
        let tags = rest.split_once(end).unwrap().0.split('<');
        tags.map(|tag| tag.split_once('>').unwrap().1).collect()
    };
    page.split(start).skip(1).map(text).collect()
}

fn summary(page: &str) -> Vec<String> {
    texts(page, "<li dir=", "</li>")
}

#[track_caller]
fn assert_has(page: &str, part: &str) {
    assert!(page.contains(part), "no {part} in {}", page.split("</style>").last().unwrap());
}

#[test]
fn a_summary_sentence_links_to_its_place_and_cites_it() {
    let page = page(&["--from", "markdown", "-q", "ring", "-n", "1"], OTTERS);
    assert_eq!(summary(&page), ["Bells ring. Bells"]);
    assert_has(&page, r##"<li dir="ltr"><a href="#s4""##);
    assert_eq!(texts(&page, r#"<span id="s4""#, "</span>"), ["Bells ring."]);
}

#[test]
fn a_merge_names_each_file_with_only_the_folders_that_tell_them_apart() {
    let files = ["home/a/n.txt", "home/b/n.txt", "home/fog.txt"];
    let folder = Folder::new().with(files[0], "Owls hunt.").with(files[1], "\nBells ring.");
    let args = [&["-f", "html", "--merge", "-n", "3"], &files[..]].concat();
    let page = folder.with(files[2], "Fog lifts.").run(&args).ok();
    let cited = ["a/n.txt, line 1", "b/n.txt, line 2", "fog.txt, line 1"];
    assert_eq!(texts(&page, "<cite", "</cite>"), cited);
    assert_eq!(texts(&page, r#"<h3 class="source""#, "</h3>"), ["a/n.txt", "b/n.txt", "fog.txt"]);
    assert!(!page.contains("home"));
}

#[test]
fn the_heading_is_the_title_or_the_files_name_and_never_a_path() {
    let folder = (Folder::new().with("home/o.md", OTTERS).with("home/fog.txt", "Fog lifts."))
        .with("home/r.jsonl", "{\"id\":\"20/15\",\"text\":\"Fog.\"}\n{\"text\":\"Ice.\"}");
    for (file, args, heading) in [
        ("home/o.md", &[][..], "Otters"),
        ("home/o.md", &["-q", "swim <far>"], "Otters Query: swim &lt;far&gt;"),
        ("home/fog.txt", &[], "fog.txt"),
        ("home/r.jsonl", &["--merge"], "20/15, r.jsonl: line 2"),
    ] {
        let path = folder.path(file);
        let run = |format| folder.run(&[&["-f", format, path.to_str().unwrap()], args].concat());
        let page = run("html").ok();
        assert_eq!(texts(&page, "<h1", "</h1>"), [heading]);
        assert!(!page.contains("home") && !run("dot").ok().contains("home"));
    }
}

#[test]
fn a_page_says_when_its_query_matches_nothing() {
    assert_has(&pipe(&["-f", "html", "-q", "zebra"], OTTERS).out, "No sentence matches the query");
    assert!(!page(&["-q", "swim"], OTTERS).contains("No sentence matches"));
}

#[test]
fn a_cut_sentence_stays_whole_in_the_full_text() {
    let page = page(&["--words", "2"], "Otters swim far up the river.");
    assert_eq!(summary(&page), ["Otters swim… line 1"]);
    assert_eq!(texts(&page, "<section", "</section>"), ["\nOtters swim far up the river.\n"]);
}

#[test]
fn the_graph_numbers_sentences_as_the_text_does() {
    let page = page(&[], SAMPLE);
    let expected: Vec<String> = (1..=19).map(|number| number.to_string()).collect();
    assert_eq!(texts(&page, "<text", "</text>")[..19], expected);
    let in_text = page.split_once(r#"id="text""#).unwrap().1.split("data-number=\"").skip(1);
    assert_eq!(in_text.map(|rest| rest.split('"').next().unwrap()).collect::<Vec<_>>(), expected);
}

#[test]
fn both_graphs_have_a_key_and_say_why_a_node_was_pruned() {
    let page = page(&["--from", "markdown"], OTTERS);
    assert_has(&page, "<title>Sentence 4, pruned: repeats sentence 3. Bells ring.</title>");
    assert_has(&page, "Pruned as isolated: it shares few words");
    let graph = pipe(&["-f", "dot", "--from", "markdown"], OTTERS).ok();
    assert_has(&graph, r#"label="5: Bells ring.\n(duplicate of 4)""#);
    assert_has(&graph, r#"label="Otters\nGold: in the summary."#);
    assert_has(&graph, "Dashed, isolated: it shares few words");
}

#[test]
fn in_a_crowded_graph_the_last_number_keeps_clear_of_the_first() {
    let page = page(&["-m", "lead"], &invented_text(&random_sentences(43, 8, 200)));
    assert_eq!(texts(&page, "<text", "</text>").last().unwrap(), "40");
}

#[test]
fn a_graph_without_pruning_is_drawn_once() {
    let page = page(&["-m", "lead"], SAMPLE);
    assert_eq!(texts(&page, "<figcaption", "</figcaption>"), ["No sentence was pruned"]);
}

#[test]
fn direction_follows_the_language_and_not_the_first_letter() {
    let page = page(
        &["--language", "ar", "-n", "2"],
        "Google شركة كبيرة في العالم.\n\nOwls hunt at night.",
    );
    assert_has(&page, r#"<div id="text" lang="ar" dir="rtl">"#);
    assert_has(&page, r#"<p><span id="s0""#);
    assert_has(&page, r##"<li dir="rtl"><a href="#s0""##);
    assert_has(&page, r#"<p dir="ltr"><span id="s1""#);
}

#[test]
fn asides_are_marked_and_explained_where_there_are_any() {
    let mut builder = DocumentBuilder::new();
    builder.block(BlockKind::Aside(Aside::Caption), "An otter in the river.");
    builder.anchor(Anchor::Page(4));
    builder.block(BlockKind::Paragraph, "Otters swim far.");
    let page = page_of(&builder.finish());
    assert_has(&page, r#"class="aside" title="Aside. The caption of a figure or a table">An"#);
    assert_has(&page, r#"<span class="aside">Aside</span>"#);
    assert_eq!(summary(&page), ["Otters swim far. p. 4"]);
    assert!(!page_of(&Document::from_text("Otters swim.")).contains(">Aside<"));
}

#[test]
fn a_speaker_is_named_at_each_turn_and_at_each_summary_sentence() {
    let mut builder = DocumentBuilder::new();
    for (speaker, turn) in
        [("A<n>", "Otters swim far. Owls hunt mice."), ("Bo", "Bells ring loudly.")]
    {
        builder.speaker(Some(speaker));
        builder.block(BlockKind::Paragraph, turn);
    }
    let page = page_of(&builder.finish());
    let lines = [
        "A&lt;n&gt;: Otters swim far. para. 1",
        "A&lt;n&gt;: Owls hunt mice. para. 1",
        "Bo: Bells ring loudly. para. 2",
    ];
    assert_eq!(summary(&page), lines);
    let turns = "\nA&lt;n&gt;: Otters swim far. Owls hunt mice.\nBo: Bells ring loudly.\n";
    assert_eq!(texts(&page, "<section", "</section>"), [turns]);
}

#[test]
fn a_sender_is_named_after_the_headers() {
    let mail =
        "From: Ann <ann@example.org>\nTo: bo@example.org\nSubject: Otters\n\nOtters swim far.";
    let text = texts(&page(&[], mail), "<section", "</section>").concat();
    assert!(
        text.starts_with("\nFrom: Ann") && text.ends_with("\nAnn: Otters swim far.\n"),
        "{text}"
    );
}

#[test]
fn a_comparison_leads_with_the_winner_and_explains_each_chart() {
    let verdict = |methods, reference: &str| {
        let text = "Owls hunt. Rivers flood. Bakers knead. Owls watch rivers while bakers sleep.";
        let record = serde_json::json!({ "text": text, "references": [reference] });
        let folder = Folder::new().with("home/set.jsonl", format!("{record}\n{record}\n"));
        let args = ["eval", "home/set.jsonl", "-f", "html", "-n", "1", "--methods", methods];
        let page = folder.run(&args).ok();
        assert_eq!(texts(&page, "<h1", "</h1>"), ["Methods on set.jsonl"]);
        assert_eq!(page.matches("<caption>").count(), page.matches(".</small>").count());
        texts(&page, "</h1", "</p>").concat().trim().to_owned()
    };
    assert_eq!(
        verdict("lead,improved-pagerank", "Owls watch rivers while bakers sleep."),
        "improved-pagerank scores highest. It has a mean F of 1.000 in ROUGE-2 over 2 documents, \
         and lead follows with 0.000. Their 95% intervals do not overlap."
    );
    assert!(
        verdict("lead,improved-pagerank", "Fog lifts.")
            .starts_with("lead and improved-pagerank tie")
    );
    assert!(verdict("lead", "Owls hunt.").starts_with("lead has a mean F of 1.000"));
}
