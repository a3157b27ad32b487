//! A model's `config.json`, and whether it describes a network that can be run here.

use std::num::NonZero;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::Fault;

/// Each setting, and the one value of it that is supported, which is also its default.
const SUPPORTED: [(&str, &str); 2] =
    [("hidden_act", "gelu"), ("position_embedding_type", "absolute")];

/// The networks that are supported. They differ in their names, and in how they number positions.
pub(super) struct Family {
    model_type: &'static str,
    architecture: &'static str,
    /// The names of the weights of its body, and of the two layers of its head.
    pub body: &'static str,
    pub pooler: &'static str,
    pub classifier: &'static str,
    /// The position of a text's first token.
    pub first_position: usize,
}

const FAMILIES: [Family; 2] = [
    Family {
        model_type: "bert",
        architecture: "BertForSequenceClassification",
        body: "bert",
        pooler: "bert.pooler.dense",
        classifier: "classifier",
        first_position: 0,
    },
    Family {
        model_type: "xlm-roberta",
        architecture: "XLMRobertaForSequenceClassification",
        body: "roberta",
        pooler: "classifier.dense",
        classifier: "classifier.out_proj",
        first_position: 2,
    },
];

#[derive(Deserialize)]
pub(super) struct Config {
    #[serde(skip)]
    family: usize,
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
        let family = check_kind(&settings)?;
        let config = Self { family, ..Self::deserialize(settings)? };
        if config.hidden_size.get() % config.num_attention_heads != 0 {
            return Err("hidden_size is no multiple of num_attention_heads".into());
        }
        Ok(config)
    }

    pub fn family(&self) -> &'static Family {
        &FAMILIES[self.family]
    }
}

/// The number of the model's family.
fn check_kind(settings: &Value) -> Result<usize, String> {
    let model_type = &settings["model_type"];
    let family = FAMILIES.iter().position(|family| model_type == family.model_type);
    let family = family.ok_or(format!(
        r#"model_type is {model_type}, and only "bert" and "xlm-roberta" are supported"#
    ))?;
    let architecture = FAMILIES[family].architecture;
    for (name, supported) in SUPPORTED {
        let value = &settings[name];
        if value != supported && !value.is_null() {
            return Err(format!("{name} is {value}, and only {supported:?} is supported"));
        }
    }
    if let Some(name) = settings["architectures"][0].as_str().filter(|&name| name != architecture) {
        return Err(format!("the model is a {name}, not a cross-encoder ({architecture})"));
    }
    match settings["id2label"].as_object().map(|labels| labels.len()) {
        Some(labels @ 2..) => Err(format!("the model gives {labels} labels, not one score")),
        _ => Ok(family),
    }
}
