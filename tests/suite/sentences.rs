//! Where sentences and headings begin and end in plain text.

use summarize::{Document, Language, Status, Summarizer};
use test_case::test_case;

use crate::harness::SAMPLE;

/// The units of a document, with `# ` before each heading.
pub fn units_of(document: &Document, language: Option<Language>) -> Vec<String> {
    let summary = Summarizer::new().language(language).summarize(document);
    let mark = |status| if status == Status::Heading { "# " } else { "" };
    let is_prose = |unit: &summarize::Sentence| {
        !matches!(
            unit.kind,
            Some(summarize::Aside::Table | summarize::Aside::Code | summarize::Aside::Reference)
        )
    };
    summary
        .all_sentences()
        .filter(is_prose)
        .map(|unit| format!("{}{}", mark(unit.status), unit.text))
        .collect()
}

fn units(text: &str) -> Vec<String> {
    units_of(&Document::from_text(text), Some(Language::ENGLISH))
}

#[test_case("It sold to Amsel & Co. in May.|It closed.")]
#[test_case("She moved to the U.S.|Her son stayed.")]
#[test_case("See Fig. 3 and vol. 2, p. 14.|The answer was no.|We left.")]
#[test_case("Amsel et al. found E. coli there.|It had spread.")]
#[test_case("He lives at 12 St. Mary's Rd. near the mill.|We visited.")]
#[test_case("Write to Ana.Ruiz@example.org or call fmt.Println() now.")]
#[test_case("The wall fell.[12]|It was rebuilt.")]
#[test_case("“Is it open?” Anna asked.|“No!”|The door shut.")]
#[test_case("It rained (it always does.) and we left.")]
#[test_case("Wait . . . I am not sure.|Go on...|Then stop.")]
#[test_case("How she laughed! and how we ran; it was late.")]
#[test_case("Trap-ta-tap! went the drum.")]
#[test_case("it broke again.|we fixed it.|is that all?|yes")]
#[test_case("THE PUMP FAILED.|DR. AMSEL FIXED IT.")]
#[test_case("Take vitamin C.|The rest is up to you.")]
#[test_case("It was Amsel's.|Nobody knew.")]
#[test_case("1) Oil the chain|2) Pump the tyres|3) Ride")]
#[test_case("What a day! :-)")]
#[test_case("It fell in 2016.12|The wall stood.3,4|It is gone.²,³|Ask why.[who?]|We left."; "note marks")]
#[test_case("He lives at No.10 Downing Street and links libc.so.6 Dynamically.")]
#[test_case("See Ruiz, J. Biol. Chem. 270, and 54 Fed. Reg. 47223 (Tex. App. 1989).|We agree.")]
#[test_case("It is in Docket No. MC2000-2.|We met in Paris.|Fig. 3 shows why.")]
#[test_case("We thanked Bob.|Dr. Amsel left.|12 others stayed.")]
#[test_case("It binds protein kinase A.|Cells then divide, as shown by C. Ruiz.")]
#[test_case("IV. Costs rose.|1.E.2. Prices fell.")]
#[test_case("Run `echo Done. Next? Yes` in a shell.|It prints `Done.`|Then it stops.")]
#[test_case("`Go home.|It is late,' he said.|`Why?'")]
#[test_case("We won the cup 🎉|The party is on Friday :)|Bring food. :-)|Come early.")]
#[test_case("The map is at https://example.org/map|It shows the pier.")]
#[test_case("The ferry left Marlow Sound 04/26/2001 07:17 AM Eastern with forty aboard."; "a time stamp")]
#[test_case("--------|Sent from the harbour.")]
#[test_case("We left.|(It was late. )|Nobody saw us.")]
fn sentences_end_where_the_bars_are(example: &str) {
    assert_eq!(units(&example.replace('|', " ")), example.split('|').collect::<Vec<_>>());
}

#[test_case("Pack these:\n- a map\n- two ropes,\n  coiled\n", &["Pack these:", "- a map", "- two ropes, coiled"]; "a list")]
#[test_case("Pack these:\n-a map\n-two ropes\n-dry socks\n", &["Pack these:", "-a map", "-two ropes", "-dry socks"]; "a list without spaces")]
#[test_case("There are three clauses in the example of Fig.\n2. The last layer has a single gate for all of\nthem.", &["There are three clauses in the example of Fig. 2.", "The last layer has a single gate for all of them."]; "a wrapped figure number")]
#[test_case("The mill stood by the river and ground the corn\nof every farm in the valley for eighty summers.\nLater Years\nIt was sold to a baker from the town in the end.", &["The mill stood by the river and ground the corn of every farm in the valley for eighty summers.", "# Later Years", "It was sold to a baker from the town in the end."]; "a subheading")]
#[test_case("Possible Differences in the Predicted\nYields of Orchards With Hives Or Near\nMeadows\n\nBees help.", &["# Possible Differences in the Predicted Yields of Orchards With Hives Or Near Meadows", "Bees help."]; "a wrapped title")]
#[test_case("Costs\n=====\nThey rose.", &["# Costs", "They rose."]; "an underline")]
#[test_case("## Costs\nThey rose.", &["# Costs", "They rose."]; "hashes")]
#[test_case("CHAPTER 2. The Inn.\n\nChapter 3 is short.", &["# CHAPTER 2. The Inn.", "Chapter 3 is short."]; "a chapter label")]
#[test_case("1. Methods\n\nWe dug.", &["# 1. Methods", "We dug."]; "a numbered heading")]
#[test_case("Milk\nFresh eggs\nBread\nTea", &["Milk", "Fresh eggs", "Bread", "Tea"]; "bare lines")]
#[test_case("The mill was rebuilt in stone in\n1999. It still turns.", &["The mill was rebuilt in stone in 1999.", "It still turns."]; "a wrapped year")]
#[test_case("The price of flour in the town doubled\n- a record - and then it fell again.", &["The price of flour in the town doubled - a record - and then it fell again."]; "a wrapped dash")]
#[test_case("The river rose through the night and by morning it had\n\nreached the mill.", &["The river rose through the night and by morning it had reached the mill."]; "a page break")]
fn layout_gives_headings_and_items(text: &str, expected: &[&str]) {
    assert_eq!(units(text), expected);
}

fn wrapped(text: &str, width: usize, line_end: &str) -> String {
    let mut out = String::new();
    for paragraph in text.split("\n\n") {
        let mut used = 0;
        for word in paragraph.split_whitespace() {
            if used > 0 {
                let fits = used + word.len() <= width;
                out += if fits { " " } else { line_end };
                used *= usize::from(fits);
            }
            out += word;
            used += word.len() + 1;
        }
        out += &line_end.repeat(2);
    }
    out
}

#[test]
fn wrapping_and_line_ends_change_nothing() {
    let expected = units(SAMPLE);
    assert_eq!(expected.len(), 22);
    for line_end in ["\n", "\r\n", "\r", "\u{85}", "\u{2028}"] {
        for width in (30..130).chain([1000]) {
            assert_eq!(units(&wrapped(SAMPLE, width, line_end)), expected, "{width} {line_end:?}");
        }
    }
    assert_eq!(units(&format!("\u{FEFF}{SAMPLE}")), expected);
    assert_eq!(units(&wrapped(SAMPLE, 1000, "\n").replace("\n\n", "\n")), expected);
}

#[test]
fn text_without_stops_or_spaces_is_cut_into_bounded_pieces() {
    for text in ["so we oil it ".repeat(900), "x".repeat(9000), "水".repeat(3000)] {
        let pieces = units(&text);
        assert!(pieces.len() > 15 && pieces.iter().all(|piece| piece.chars().count() < 400));
    }
}

#[test]
fn headings_or_rules_alone_still_give_a_summary() {
    assert_eq!(summarize::summarize("# Costs\n"), "Costs\n");
    assert_eq!(summarize::summarize("-----\n"), "-----\n");
}
