//! Real models against the scores of `transformers`, which `parity.py` stored in `parity.json`.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use summarize::CrossEncoder;
use test_case::test_case;

use super::TEXT;
use crate::harness::Folder;

#[test_case("cross-encoder/ms-marco-TinyBERT-L2-v2")]
#[test_case("cross-encoder/ms-marco-MiniLM-L6-v2")]
#[ignore = "downloads a model"]
fn scores_are_those_of_transformers(name: &str) {
    compare(name);
}

#[test]
#[ignore = "downloads 490 MB, and so is left out of CI"]
fn a_multilingual_model_scores_as_in_transformers() {
    compare("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1");
}

fn compare(name: &str) {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hub");
    let folder = Folder::new().with("a.txt", TEXT);
    // The environment is kept, for its proxies and certificates.
    let mut command = Command::new(env!("CARGO_BIN_EXE_summarize"));
    command.args(["-n", "1", "-q", "Who made music?", "--model", name]).arg(folder.path("a.txt"));
    let output = command.env("HF_HUB_CACHE", &cache).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let root = cache.join(format!("models--{}", name.replace('/', "--")));
    let commit = std::fs::read_to_string(root.join("refs/main")).unwrap();
    let model = CrossEncoder::open(root.join("snapshots").join(commit)).unwrap();
    let cases: Value = serde_json::from_str(include_str!("parity.json")).unwrap();
    let text = |passage: &Value| {
        passage["text"].as_str().unwrap().repeat(passage["times"].as_u64().unwrap_or(1) as usize)
    };
    let passages: Vec<_> = cases["passages"].as_array().unwrap().iter().map(text).collect();
    let found = model.scores(cases["question"].as_str().unwrap(), &passages).unwrap();
    let expected: Vec<f32> = serde_json::from_value(cases["scores"][name].clone()).unwrap();
    assert_eq!(found.len(), expected.len());
    let worst = found.iter().zip(&expected).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    println!("{name}: the largest difference is {worst}");
    assert!(worst < 1e-3, "{found:?} is not {expected:?}");
}
