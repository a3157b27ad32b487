//! A model's `config.json`, and whether it describes a network that can be run here.

use std::num::NonZero;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::Fault;

/// Each setting, the one value of it that is supported, and whether that is its default.
const SUPPORTED: [(&str, &str, bool); 3] = [
    ("model_type", "bert", false),
    ("hidden_act", "gelu", true),
    ("position_embedding_type", "absolute", true),
];
const ARCHITECTURE: &str = "BertForSequenceClassification";

#[derive(Deserialize)]
pub(super) struct Config {
    pub vocab_size: usize,
    pub type_vocab_size: usize,
    pub max_position_embeddings: usize,
    pub hidden_size: NonZero<usize>,
    pub intermediate_size: NonZero<usize>,
    pub num_attention_heads: NonZero<usize>,
    pub num_hidden_layers: NonZero<usize>,
    pub layer_norm_eps: f64,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let settings: Value = serde_json::from_slice(&std::fs::read(path)?)?;
        check_kind(&settings)?;
        let config = Self::deserialize(settings)?;
        if config.hidden_size.get() % config.num_attention_heads != 0 {
            return Err("hidden_size is no multiple of num_attention_heads".into());
        }
        Ok(config)
    }
}

fn check_kind(settings: &Value) -> Result<(), String> {
    for (name, supported, is_default) in SUPPORTED {
        let value = &settings[name];
        if value != supported && !(is_default && value.is_null()) {
            return Err(format!("{name} is {value}, and only {supported:?} is supported"));
        }
    }
    if let Some(name) = settings["architectures"][0].as_str().filter(|&name| name != ARCHITECTURE) {
        return Err(format!("the model is a {name}, not a cross-encoder ({ARCHITECTURE})"));
    }
    match settings["id2label"].as_object().map(|labels| labels.len()) {
        Some(labels @ 2..) => Err(format!("the model gives {labels} labels, not one score")),
        _ => Ok(()),
    }
}
