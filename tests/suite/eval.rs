//! `summarize eval`.

use serde_json::{Value, json};

use crate::harness::{Folder, column, pipe};

pub const SET: &str = include_str!("../../data/sample-set.jsonl");

fn f1(summary: &str, references: &[&str]) -> Vec<Value> {
    let mut folder = Folder::new().with("s.txt", summary);
    let mut args = vec!["eval", "s.txt", "-f", "json"];
    for (name, reference) in ["a.txt", "b.txt"].into_iter().zip(references) {
        folder = folder.with(name, reference);
        args.extend(["--reference", name]);
    }
    let scores = folder.run(&args).json();
    ["rouge1", "rouge2", "rougeL", "rougeLsum"].map(|name| scores[name]["f1"].clone()).into()
}

#[test]
fn swapped_lines_give_the_worked_values() {
    assert_eq!(
        f1("dogs guard homes\ncats chase mice", &["cats chase mice\r\ndogs guard homes"]),
        [1.0, 0.8, 0.5, 1.0]
    );
}

#[test]
fn references_are_averaged_and_words_are_stemmed() {
    assert_eq!(f1("Cats chasing", &["cat chased", "dogs bark"]), [0.5; 4]);
    assert_eq!(f1("", &["cat chased"]), [0.0; 4]);
}

#[test]
fn other_scripts_are_scored_by_their_words() {
    assert_eq!(f1("Мост закрыт до мая", &["мост закрыт на ремонт"])[0], 0.5);
    assert_eq!(f1("我们喜欢音乐", &["我们喜欢音乐"]), [1.0; 4]);
}

#[test]
fn a_set_gives_statistics_for_each_method_and_for_phrases() {
    let report =
        pipe(&["eval", "--methods", "lead,frequency", "-n", "2", "-f", "json"], SET).json();
    assert_eq!(column(&report["methods"], "method"), ["lead", "frequency", "keywords"]);
    let rows = report["rows"].as_array().unwrap();
    let lead: Vec<f64> = rows
        .iter()
        .filter(|row| row["method"] == "lead")
        .map(|row| row["rouge1"]["f1"].as_f64().unwrap())
        .collect();
    let mean = report["methods"][0]["rouge1"]["f1"]["mean"].as_f64().unwrap();
    assert!(lead.len() == 4 && (mean - lead.iter().sum::<f64>() / 4.0).abs() < 1e-12);
    assert!(pipe(&["eval"], SET).ok().contains("CV is 100 × range / mean"));
}

#[test]
fn phrases_are_matched_by_their_stems() {
    let record = json!({ "text": "Solar panels need clean water.", "keyphrases": ["solar panel", "roof", "tile", "sun"] });
    let report = pipe(&["eval", "-f", "json"], record.to_string()).json();
    assert_eq!(
        report["rows"][0]["at5"],
        json!({ "precision": 0.5, "recall": 0.25, "f1": 1.0 / 3.0 })
    );
}

#[test]
fn a_record_without_references_is_named_by_its_line() {
    let run = pipe(&["eval", "-m", "lead"], format!("{SET}{{\"text\":\"Fog.\"}}\n"));
    assert!(
        run.code == 1
            && run.err.contains("line 5: the record has no")
            && run.out.contains("ROUGE-1")
    );
    Folder::new().with("s.txt", "Fog.").run(&["eval", "s.txt"]).fails(2, "--reference");
}
