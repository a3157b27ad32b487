//! `--model`, with a model made here.

mod hub;
mod parity;
mod tiny;

use summarize::{CrossEncoder, Error};
use test_case::test_case;

use crate::harness::{Folder, Run, finish};

const TEXT: &str = "The council met to discuss the bridge. Engineers warned about the bridge. \
                    A choir sang at the end. Buses still cross the river.";
const LIKED: &str = "A choir sang at the end.\n";

fn with_model() -> Folder {
    let add = |folder: Folder, (name, bytes)| folder.with(&format!("tiny/{name}"), bytes);
    tiny::files().into_iter().fold(Folder::new().with("a.txt", TEXT), add)
}

fn ask(folder: &Folder, query: &str) -> Run {
    folder.run(&["-n", "1", "-q", query, "--model", "tiny", "a.txt"])
}

#[test_case("bridge"; "above the matches")]
#[test_case("zzyzx"; "without any match")]
fn the_models_choice_comes_first(query: &str) {
    assert_eq!(ask(&with_model(), query).ok(), LIKED);
}

#[test]
fn a_query_that_neither_words_nor_model_answer_is_still_reported() {
    let folder = with_model().with("a.txt", TEXT.replace("choir", "band"));
    let (with, without) = (ask(&folder, "zzyzx"), folder.run(&["-n", "1", "-q", "zzyzx", "a.txt"]));
    assert!(with.err.contains("no sentence matches") && !with.err.contains("--model"));
    assert!(without.err.starts_with(with.err.trim_end()) && without.err.contains("--model"));
    assert_eq!(with.out, without.out);
}

#[test]
fn an_empty_document_is_as_without_a_model() {
    let folder = with_model().with("a.txt", "");
    let (with, without) = (ask(&folder, "dam"), folder.run(&["-n", "1", "-q", "dam", "a.txt"]));
    assert!(without.err.starts_with(with.err.trim_end()));
    assert_eq!((with.code, with.out), (without.code, without.out));
}

#[test]
fn a_model_counts_only_with_a_query() {
    let folder = with_model();
    let run = |model, args: &[&str]| {
        finish(folder.command(args).env("SUMMARIZE_MODEL", model), TEXT.as_bytes()).ok()
    };
    assert_eq!(run("tiny", &["-n", "1", "-q", "bridge"]), LIKED);
    assert_ne!(run("", &["-n", "1", "-q", "bridge"]), LIKED);
    assert_eq!(run("./absent", &[]), run("", &[]));
    assert_eq!(run("", &["--model", "./absent"]), run("", &[]));
}

#[test]
fn a_score_does_not_depend_on_its_batch_and_long_text_is_cut() {
    let model = CrossEncoder::open(with_model().path("tiny")).unwrap();
    let mut passages: Vec<_> = (0..40).map(|words| "so ".repeat(words) + "choir").collect();
    passages.extend([String::new(), "é choir ".repeat(9000)]);
    let together = model.scores("Who?", &passages).unwrap();
    assert_eq!(together.len(), passages.len());
    for (passage, score) in passages.iter().zip(together) {
        assert!((model.scores("Who?", &[passage]).unwrap()[0] - score).abs() < 1e-5);
    }
    assert!(model.scores(&"why ".repeat(200), &["choir"]).is_ok());
}

#[test_case("\"bert\"", "\"t5\"", "only \"bert\"")]
#[test_case("BertForSequenceClassification", "BertModel", "not a cross-encoder")]
#[test_case("\"0\":\"score\"", "\"0\":\"no\",\"1\":\"yes\"", "2 labels")]
#[test_case("heads\":2", "heads\":0", "nonzero")]
#[test_case("heads\":2", "heads\":3", "no multiple")]
#[test_case("layers\":1", "layers\":99999999999", "layer.1")]
#[test_case("\"vocab_size\":4", "\"vocab_size\":3", "more tokens")]
#[test_case("embeddings\":32", "embeddings\":2", "no room")]
#[test_case("hidden_size\":4", "hidden_size\":8", "shape mismatch")]
fn an_unsupported_model_is_refused(setting: &str, changed: &str, cause: &str) {
    let folder = with_model();
    let config = std::fs::read_to_string(folder.path("tiny/config.json")).unwrap();
    ask(&folder.with("tiny/config.json", config.replace(setting, changed)), "dam").fails(2, cause);
}

#[test]
fn a_damaged_or_missing_file_is_named() {
    for (name, bytes) in tiny::files() {
        let path = format!("tiny/{name}");
        let folder = with_model().with(&path, &bytes[..bytes.len() - 9]);
        ask(&folder, "dam").fails(2, &format!("{name} cannot be used"));
        std::fs::remove_file(folder.path(&path)).unwrap();
        ask(&folder, "dam").fails(2, &format!("{name} is missing"));
        assert!(matches!(CrossEncoder::open(folder.path("tiny")), Err(Error::Model(_))));
    }
    let folder = with_model().with("tiny/model.safetensors", tiny::weights(f32::NAN, 1.0));
    ask(&folder, "dam").fails(2, "not numbers");
}

#[test]
fn a_model_that_fails_on_one_text_fails_that_input_alone() {
    let folder = with_model().with("tiny/model.safetensors", tiny::weights(0.0, f32::NAN));
    let folder = folder.with("b.txt", "The bridge is old.");
    let run = folder.run(&["-q", "bridge", "--model", "tiny", "a.txt", "b.txt"]);
    assert!(run.err.contains("a.txt: the model does not run"), "{}", run.err);
    assert!(run.out.contains("The bridge is old.") && !run.out.contains("council"));
    assert_eq!(run.code, 1);
}

#[test_case("a.txt", "name the model's folder")]
#[test_case("./absent", "no such folder")]
#[test_case("owner/../name", "no such folder")]
fn what_is_neither_folder_nor_name_is_refused(model: &str, cause: &str) {
    with_model().run(&["-q", "dam", "--model", model, "a.txt"]).fails(2, cause);
}
