//! A floor on the quality of summaries and key phrases, over the sample set.

use test_case::test_case;

use crate::eval::SET;
use crate::harness::pipe;

// Each floor is a little below the measured mean F of ROUGE-1 and ROUGE-2.
#[test_case("improved-pagerank", [0.47, 0.21]; "improved-pagerank")]
#[test_case("salience", [0.43, 0.13]; "salience")]
#[test_case("modified-pagerank", [0.47, 0.21]; "modified-pagerank")]
#[test_case("textrank", [0.49, 0.22]; "textrank")]
#[test_case("lexrank", [0.46, 0.21]; "lexrank")]
#[test_case("frequency", [0.50, 0.25]; "frequency")]
#[test_case("keyword", [0.53, 0.28]; "keyword")]
#[test_case("lead", [0.44, 0.18]; "lead")]
#[test_case("lsa", [0.53, 0.32]; "lsa")]
#[test_case("sumbasic", [0.44, 0.16]; "sumbasic")]
#[test_case("kl", [0.46, 0.16]; "kl")]
#[test_case("luhn", [0.51, 0.29]; "luhn")]
#[test_case("edmundson", [0.41, 0.20]; "edmundson")]
fn two_sentences_say_enough_of_the_references(method: &str, floors: [f64; 2]) {
    let report = pipe(&["eval", "-m", method, "-n", "2", "-f", "json"], SET).json();
    let mean = |measure: &str| report["methods"][0][measure]["f1"]["mean"].as_f64().unwrap();
    let found = [mean("rouge1"), mean("rouge2")];
    assert!(found[0] >= floors[0] && found[1] >= floors[1], "{found:?}");
}

#[test]
fn the_first_five_phrases_hold_enough_of_the_expected_ones() {
    let report = pipe(&["eval", "-m", "lead", "-f", "json"], SET).json();
    assert!(report["methods"][1]["at5"]["f1"]["mean"].as_f64().unwrap() >= 0.59, "{report}");
}
