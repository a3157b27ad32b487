//! A cross-encoder of one layer that likes the word "choir", whatever the question.

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;

const WIDTH: usize = 4;
const POSITIONS: usize = 32;

/// The name and content of each of the model's files.
pub fn files() -> [(&'static str, Vec<u8>); 3] {
    let config = json!({
        "model_type": "bert", "architectures": ["BertForSequenceClassification"],
        "vocab_size": 4, "type_vocab_size": 2, "max_position_embeddings": POSITIONS,
        "hidden_size": WIDTH, "intermediate_size": WIDTH, "layer_norm_eps": 1e-12,
        "num_attention_heads": 2, "num_hidden_layers": 1, "id2label": {"0": "score"},
    });
    let tokenizer = json!({
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "choir": 3},
        },
    });
    [
        ("config.json", config.to_string().into()),
        ("tokenizer.json", tokenizer.to_string().into()),
        ("model.safetensors", weights(-0.01, 1.0)),
    ]
}

/// Attention is even, so the first token learns what share of the pair is the liked word.
pub fn weights(score_bias: f32, liked_scale: f32) -> Vec<u8> {
    let mut tensors: Vec<(String, Vec<usize>, Vec<f32>)> = Vec::new();
    let (plain, liked) = ([1.0, -1.0, 0.0, 0.0], [0.0, 0.0, 1.0, -1.0]);
    for (name, rows) in [
        ("word", [plain, plain, plain, liked.map(|own| own * liked_scale)].concat()),
        ("position", vec![0.0; POSITIONS * WIDTH]),
        ("token_type", vec![0.0; 2 * WIDTH]),
    ] {
        let name = format!("bert.embeddings.{name}_embeddings.weight");
        tensors.push((name, vec![rows.len() / WIDTH, WIDTH], rows));
    }
    let mut add = |name: &str, shape: &[usize], weight: Vec<f32>, bias: f32| {
        tensors.push((format!("{name}.weight"), shape.into(), weight));
        tensors.push((format!("{name}.bias"), vec![shape[0]], vec![bias; shape[0]]));
    };
    let in_layer = |name| format!("bert.encoder.layer.0.{name}");
    for (name, gain) in [
        (in_layer("attention.self.query"), 0.0),
        (in_layer("attention.self.key"), 0.0),
        (in_layer("attention.self.value"), 1.0),
        (in_layer("attention.output.dense"), 1.0),
        (in_layer("intermediate.dense"), 0.0),
        (in_layer("output.dense"), 0.0),
        ("bert.pooler.dense".into(), 1.0),
    ] {
        let diagonal = (0..WIDTH * WIDTH).map(|at| if at % (WIDTH + 1) == 0 { gain } else { 0.0 });
        add(&name, &[WIDTH, WIDTH], diagonal.collect(), 0.0);
    }
    for name in ["bert.embeddings".into(), in_layer("attention.output"), in_layer("output")] {
        add(&format!("{name}.LayerNorm"), &[WIDTH], vec![1.0; WIDTH], 0.0);
    }
    add("classifier", &[1, WIDTH], liked.into(), score_bias);
    let views = tensors.iter().map(|(name, shape, numbers)| {
        (name, TensorView::new(Dtype::F32, shape.clone(), bytemuck::cast_slice(numbers)).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}
