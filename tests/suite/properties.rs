//! What holds for every text.

use proptest::collection::vec;
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use summarize::{
    BlockKind, Document, DocumentBuilder, KeywordExtractor, Language, Layout, Length, Method,
    Order, Status, Summarizer,
};

use crate::harness::seeded;

/// Text that is dense in whatever the rules look for.
pub fn awkward_text() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = "Dr.|U.S.|a|I|The|otter|Mice|not|3|1.|2)|- |• |# |---|.|. |...|…|!|?|\"|“|”|»|(|)|[1]|,|'|’s|\n|\n\n|\r\n|\r| | | |\t|\u{A0}|\u{2028}|\u{FEFF}|。|水|ภาษา|İ|ß|я|ب|؟|।|\u{301}|👩‍👩‍👧|_|CHAPTER 1".split('|').collect();
    let piece = prop_oneof![12 => proptest::sample::select(pieces).prop_map(String::from), 1 => "\\PC{1,3}"];
    vec(piece, 0..70).prop_map(|pieces| pieces.concat())
}

fn any_summarizer() -> impl Strategy<Value = Summarizer> {
    let language =
        proptest::option::of(proptest::sample::select(Language::all().collect::<Vec<_>>()));
    (proptest::sample::select(Method::ALL), language)
        .prop_map(|(method, language)| Summarizer::new().method(method).language(language))
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn sentences_are_ordered_ranges_with_finite_scores(text in awkward_text(), summarizer in any_summarizer()) {
        let document = Document::from_text(text.as_str());
        let summary = summarizer.summarize(&document);
        let mut end = 0;
        for (index, sentence) in summary.all_sentences().enumerate() {
            prop_assert!(sentence.index == index && end <= sentence.start && sentence.start < sentence.end);
            prop_assert!(!text[end..sentence.start].contains(char::is_alphanumeric));
            let words: Vec<_> = text[sentence.start..sentence.end].split_whitespace().collect();
            let is_broken = text.lines().any(|line| line.trim_end().ends_with(['-', '\u{AD}'])) || text.contains('\r');
            let unbroken = |text: &str| text.replace([' ', '-', '\u{AD}'], "");
            prop_assert_eq!(unbroken(&sentence.text), unbroken(&words.concat()));
            prop_assert!(is_broken || sentence.text == words.join(" "));
            prop_assert!(sentence.score.is_finite());
            end = sentence.end;
        }
        prop_assert!(!text[end..].contains(char::is_alphanumeric));
        prop_assert_eq!(summary.as_str().is_empty(), text.trim_start_matches('\u{FEFF}').trim().is_empty());

        let mut ranked: Vec<_> = summary.all_sentences().filter(|s| s.rank.is_some()).collect();
        ranked.sort_by_key(|sentence| sentence.rank);
        prop_assert!(ranked.is_sorted_by(|a, b| a.score >= b.score));
    }

    #[test]
    fn keywords_are_spelled_as_in_the_text(text in awkward_text(), max_words in 1..5_usize) {
        let folded = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for phrase in KeywordExtractor::new().max_words(max_words).extract(&Document::from_text(text)).phrases {
            prop_assert!(!phrase.text.is_empty() && folded.contains(&phrase.text) && phrase.score.is_finite());
        }
    }

    #[test]
    fn markdown_parses_back_to_the_same_text(blocks in vec((0..3_usize, "[ab1 *_~`<>&;#\\[\\]()!:\\\\.+=|^{}@x-]{1,9}"), 1..5)) {
        let mut builder = DocumentBuilder::new();
        for (kind, text) in &blocks {
            builder.block([BlockKind::Paragraph, BlockKind::Line, BlockKind::Heading(2)][*kind], text);
            builder.block(BlockKind::Item, &format!("- {text}."));
        }
        let document = builder.finish();
        let summarizer = Summarizer::new().method(Method::Lead).layout(Layout::Markdown);
        let summary = summarizer.length(Length::Ratio(1.0)).unwrap().summarize(&document);
        let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let mut parsed = String::new();
        for event in Parser::new_ext(summary.as_str(), options) {
            match event {
                Event::Text(text) => parsed += &text,
                Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::List(None) | Tag::Item) | Event::End(_) => {}
                markup => prop_assert!(false, "{markup:?} in {:?}", summary.as_str()),
            }
        }
        for sentence in summary.sentences() {
            for text in sentence.section.iter().chain([&sentence.text]) {
                prop_assert!(parsed.contains(text.trim_start_matches("- ")), "{text:?} in {:?}", summary.as_str());
            }
        }
    }

    #[test]
    fn the_default_takes_forty_percent(text in awkward_text()) {
        let document = Document::from_text(text);
        let summary = Summarizer::new().summarize(&document);
        let eligible = summary.all_sentences().filter(|s| matches!(s.status, Status::Ranked | Status::Isolated)).count();
        let wanted = ((summary.sentence_count() * 4 + 5) / 10).max(1);
        prop_assert_eq!(summary.sentences().count(), wanted.min(eligible));
    }

    #[test]
    fn a_budget_is_never_exceeded(text in awkward_text(), summarizer in any_summarizer(), limit in 1..40_usize,
        layout in proptest::sample::select(&[Layout::Lines, Layout::Markdown]), order in proptest::sample::select(&[Order::Document, Order::Rank])) {
        let document = Document::from_text(text);
        let within = |length| summarizer.clone().layout(layout).order(order).length(length).unwrap().summarize(&document).to_string();
        prop_assert!(within(Length::Chars(limit)).chars().count() <= limit);
        let printed = within(Length::Tokens(limit));
        for form in [&printed, printed.trim_end()] {
            prop_assert!(tiktoken_rs::o200k_base_singleton().encode_ordinary(form).len() <= limit);
        }
        prop_assert!(within(Length::Words(limit)).split_whitespace().count() <= limit);
        prop_assert_eq!(within(Length::Chars(limit)).is_empty(), document.blocks().is_empty());
    }
}
