//! Key phrases.

use test_case::test_case;

use crate::harness::{SAMPLE, column, pipe};

fn phrases(args: &[&str], text: &str) -> Vec<String> {
    let mut found: Vec<_> =
        pipe(&[&["keywords"], args].concat(), text).ok().lines().map(String::from).collect();
    found.sort();
    found
}

#[test]
fn the_sample_has_ten_phrases_about_its_subject() {
    let found = phrases(&[], SAMPLE);
    assert!(found.len() == 10 && found.contains(&"tidal turbines".into()), "{found:?}");
}

#[test]
fn phrases_keep_their_spelling_and_come_from_headings_too() {
    let text = "Solar panels\n\nWe tested real-time control in the U.S. with Amsel's new pumps.";
    assert_eq!(phrases(&[], text), ["Amsel", "Solar panels", "U.S.", "pumps", "real-time control"]);
}

#[test_case("We met Mr. Darcy and John F. Kennedy.", &["John F. Kennedy", "Mr. Darcy"]; "titles and initials")]
#[test_case("They wrote to the Bank of England.", &["Bank of England"]; "a name with of")]
#[test_case("We like M&A, AT&T, C, F# and GPT-4.", &["AT&T", "C", "F#", "GPT-4", "M&A"]; "signs")]
#[test_case("The pumps are in /usr/share, src/pump.rs and C:\\Users\\ana.", &["pumps"]; "paths")]
#[test_case("The pumps are in Fig. 3, Table S2 and Appendix B.", &["pumps"]; "pointers")]
#[test_case("Pumps, as in Ruiz et al. and Amsel (2004), are for wells (Okafor and Lind, 1999).", &["Pumps", "wells"]; "cited authors")]
#[test_case("B. Tenants had the 2nd invoice, a0b4c77e19, on Monday.", &["Tenants", "invoice"]; "labels and dates")]
#[test_case("It is a tur\u{AD}\u{2060}bine.", &["turbine"]; "a mended word")]
#[test_case("We fund parks and open source projects.", &["open source projects", "parks"]; "an adjective like a verb")]
fn names_stay_whole_and_debris_stays_out(text: &str, expected: &[&str]) {
    assert_eq!(phrases(&["-l", "en"], text), expected);
}

#[test]
fn romanian_has_one_word_for_both_spellings() {
    let args = ["keywords", "-l", "ro", "-f", "json"];
    assert_eq!(column(&pipe(&args, "Științe și ştiinţe.").json()["keywords"], "count"), [2]);
}

#[test]
fn the_papers_setting_lists_nouns_and_verbs_by_their_pagerank() {
    let args =
        ["keywords", "--window", "4", "--pos", "noun,verb", "--max-words", "1", "-f", "json"];
    let found = pipe(&args, "She feeds hungry otters. Otters eat.").json();
    assert_eq!(column(&found["keywords"], "text"), ["otters", "feeds", "eat"]);
    assert_eq!(column(&found["keywords"], "count"), [2, 1, 1]);
    // The centre of a path of three has (1 + 2d) / (3 + 3d).
    assert!((found["keywords"][0]["score"].as_f64().unwrap() - 2.7 / 5.55).abs() < 1e-5);
}

#[test]
fn the_keyword_method_adds_up_each_distinct_words_score() {
    let found = pipe(
        &["-m", "keyword", "-f", "json", "--all"],
        "She feeds hungry otters. Otters eat otters.",
    )
    .json();
    for score in column(&found["sentences"], "score") {
        assert!((score.as_f64().unwrap() - (1.0 + 2.7 / 5.55) / 2.0).abs() < 1e-5);
    }
}
