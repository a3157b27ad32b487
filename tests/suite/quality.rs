//! Floors on quality: of summaries and key phrases over the sample set, and of briefs and answers
//! over the documents in `tests/fixtures/floors`.

use std::collections::BTreeMap;

use serde::Deserialize;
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

/// The floors lie between what the fitted models score and what plain methods do, so that a refit
/// has room to differ. Of the 37 points, briefs say 30. Of the 48 questions, 28 are answered.
const FEWEST_POINTS: usize = 27;
const FEWEST_ANSWERS: usize = 26;

#[derive(Deserialize)]
struct Marks {
    file: String,
    points: Vec<String>,
    /// Each question, and a phrase of its answer.
    questions: BTreeMap<String, String>,
}

fn marks() -> Vec<Marks> {
    serde_json::from_str(include_str!("../fixtures/floors/marks.json")).unwrap()
}

impl Marks {
    fn run(&self, args: &[&str]) -> String {
        let path = format!("{}/tests/fixtures/floors/{}", env!("CARGO_MANIFEST_DIR"), self.file);
        let run = pipe(&[args, &[&path]].concat(), "");
        assert_eq!(run.code, 0, "{run:?}");
        run.out
    }
}

/// The points that summaries of 70 words say, and those that they miss.
fn said_and_missed(options: &[&str]) -> (Vec<String>, Vec<String>) {
    let (mut said, mut missed) = (Vec::new(), Vec::new());
    for document in marks() {
        let summary = document.run(&[options, &["--words", "70"]].concat());
        for point in document.points {
            if summary.contains(&point) { &mut said } else { &mut missed }.push(point);
        }
    }
    (said, missed)
}

#[test]
fn briefs_say_enough_of_the_points() {
    let (said, missed) = said_and_missed(&["--brief"]);
    assert!(said.len() >= FEWEST_POINTS, "only {} are said, and not {missed:#?}", said.len());
}

#[test_case("lead")]
#[test_case("improved-pagerank")]
fn a_brief_without_the_model_falls_below_the_floor(method: &str) {
    let (said, _) = said_and_missed(&["--brief", "--method", method]);
    assert!(said.len() < FEWEST_POINTS, "{said:#?}");
}

#[test]
fn the_best_sentence_answers_enough_of_the_questions() {
    let (mut answered, mut unanswered) = (0, Vec::new());
    for document in marks() {
        for (question, answer) in &document.questions {
            if document.run(&["-n", "1", "--query", question]).contains(answer) {
                answered += 1;
            } else {
                unanswered.push(question.clone());
            }
        }
    }
    assert!(answered >= FEWEST_ANSWERS, "only {answered} are answered, and not {unanswered:#?}");
}
