//! Outlines, citations, context and excerpts, where a case file cannot say it.

use proptest::prelude::*;
use summarize::{Document, Layout, Length, Summarizer};

use crate::fixtures::{column, pdf};
use crate::harness::{pipe, seeded};
use crate::pdf::report;
use crate::properties::awkward_text;

#[test]
fn a_sentence_belongs_to_the_page_on_which_it_starts() {
    let on = |pages| pipe(&["--pages", pages, "--cite", "-r", "100%"], report());
    assert_eq!(on("2-").ok(), "Nobody misses the old one at all. [p. 2]\n");
    assert!(on("1,9").ok().ends_with("runs much quieter. [p. 1]\n"));
    on("9").fails(1, "from page 1 to page 3");
}

#[test]
fn a_chapter_is_above_headings_in_the_same_type() {
    let text = ["The gates are opened at dawn by the keeper, who then walks along the wall."];
    let page = column(72, 700, &["CHAPTER 1"])
        + &column(72, 660, &text)
        + &column(72, 620, &["Morning Duties"])
        + &column(
            72,
            580,
            &["The keeper oils each hinge and sweeps the steps before any boat comes."],
        );
    assert!(pipe(&["--outline"], pdf(&[page], "")).ok().contains("\n  Morning Duties\n"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn additions_never_exceed_a_budget(texts in proptest::collection::vec(awkward_text(), 1..3), limit in 1..120_usize,
        [is_brief, is_outline, cites, is_markdown] in any::<[bool; 4]>(), context in 0..3_usize) {
        let documents: Vec<_> = texts.into_iter().map(Document::from_text).collect();
        let layout = if is_markdown { Layout::Markdown } else { Layout::Lines };
        let summarizer = Summarizer::new().brief(is_brief).outline(is_outline).cite(cites).context(context).layout(layout);
        let within = |length| summarizer.clone().length(length).unwrap().merge(&documents).report().summary;
        prop_assert!(within(Length::Chars(limit)).chars().count() <= limit);
        prop_assert!(within(Length::Words(limit)).split_whitespace().count() <= limit);
        let printed = within(Length::Tokens(limit));
        prop_assert!(tiktoken_rs::o200k_base_singleton().encode_ordinary(&printed).len() <= limit);
    }
}
