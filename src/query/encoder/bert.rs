//! BERT or XLM-RoBERTa, with a head that gives one score.
//!
//! The pairs of a batch lie end to end in one matrix, a row a token, so nothing is spent on
//! padding. Only attention has to take them one at a time.

use std::fs;
use std::ops::Range;
use std::path::Path;

use candle_core::{DType, Device, Module, Result, Tensor};
use candle_nn::ops::softmax_last_dim;
use candle_nn::{Embedding, LayerNorm, VarBuilder, embedding, layer_norm};

use super::config::Config;
use super::dense::{Dense, add, gelu};
use super::pairs::Pair;

pub(super) struct Bert {
    tokens: Embedding,
    positions: Embedding,
    segments: Embedding,
    norm: LayerNorm,
    layers: Vec<Layer>,
    pooler: Dense,
    classifier: Dense,
    first_position: u32,
}

impl Bert {
    pub fn read(path: &Path, config: &Config) -> Result<Self> {
        let file =
            VarBuilder::from_buffered_safetensors(fs::read(path)?, DType::F32, &Device::Cpu)?;
        let (family, width) = (config.family(), config.hidden_size.get());
        let embeddings = file.pp(family.body).pp("embeddings");
        let table = |rows, name| embedding(rows, width, embeddings.pp(name));
        let layer =
            |number| Layer::read(&file.pp(family.body).pp("encoder.layer").pp(number), config);
        Ok(Self {
            tokens: table(config.vocab_size, "word_embeddings")?,
            positions: table(config.max_position_embeddings, "position_embeddings")?,
            segments: table(config.type_vocab_size, "token_type_embeddings")?,
            norm: read_norm(&embeddings, config)?,
            layers: (0..config.num_hidden_layers.get()).map(layer).collect::<Result<_>>()?,
            pooler: Dense::read(width, width, file.pp(family.pooler))?,
            classifier: Dense::read(width, 1, file.pp(family.classifier))?,
            first_position: family.first_position as u32,
        })
    }

    pub fn scores(&self, pairs: &[Pair]) -> Result<Vec<f32>> {
        let mut states =
            States::new(self.embed(pairs)?, pairs.iter().map(|pair| pair.tokens.len()));
        for (number, layer) in self.layers.iter().enumerate() {
            // The head reads only each pair's first token, so the last layer computes no other.
            let is_last = number + 1 == self.layers.len();
            let wanted = if is_last { states.first_tokens()? } else { states.clone() };
            states = layer.forward(wanted, &states)?;
        }
        let tanh = |row: &mut [f32]| row.iter_mut().for_each(|value| *value = value.tanh());
        let pooled = self.pooler.forward_then(&states.matrix, tanh)?;
        self.classifier.forward(&pooled)?.flatten_all()?.to_vec1()
    }

    fn embed(&self, pairs: &[Pair]) -> Result<Tensor> {
        let look_up = |table: &Embedding, ids: &dyn Fn(&Pair) -> Vec<u32>| {
            Tensor::from_iter(pairs.iter().flat_map(ids), &Device::Cpu)?.apply(table)
        };
        let tokens = look_up(&self.tokens, &|pair| pair.tokens.clone())?;
        let segments = look_up(&self.segments, &|pair| pair.segments.clone())?;
        let positions = look_up(&self.positions, &|pair| {
            (self.first_position..).take(pair.tokens.len()).collect()
        })?;
        add(add(tokens, &segments)?, &positions)?.apply(&self.norm)
    }
}

#[derive(Clone)]
struct States {
    matrix: Tensor,
    /// The rows of each pair.
    pairs: Vec<Range<usize>>,
}

impl States {
    fn new(matrix: Tensor, lengths: impl Iterator<Item = usize>) -> Self {
        let mut end = 0;
        let pairs = lengths.map(|length| {
            end += length;
            end - length..end
        });
        Self { matrix, pairs: pairs.collect() }
    }

    fn first_tokens(&self) -> Result<Self> {
        let rows =
            Tensor::from_iter(self.pairs.iter().map(|rows| rows.start as u32), &Device::Cpu)?;
        Ok(Self::new(self.matrix.index_select(&rows, 0)?, self.pairs.iter().map(|_| 1)))
    }
}

struct Layer {
    heads: usize,
    query: Dense,
    key: Dense,
    value: Dense,
    attention_output: Output,
    intermediate: Dense,
    output: Output,
}

impl Layer {
    fn read(weights: &VarBuilder, config: &Config) -> Result<Self> {
        let (width, inner_width) = (config.hidden_size.get(), config.intermediate_size.get());
        let projection = |name| Dense::read(width, width, weights.pp("attention.self").pp(name));
        Ok(Self {
            heads: config.num_attention_heads.get(),
            query: projection("query")?,
            key: projection("key")?,
            value: projection("value")?,
            attention_output: Output::read(&weights.pp("attention.output"), width, config)?,
            intermediate: Dense::read(width, inner_width, weights.pp("intermediate.dense"))?,
            output: Output::read(&weights.pp("output"), inner_width, config)?,
        })
    }

    /// The next states of the `wanted` tokens, each of which attends to `all` of its pair.
    fn forward(&self, wanted: States, all: &States) -> Result<States> {
        let attended =
            self.attention_output.forward(&self.attend(&wanted, all)?, &wanted.matrix)?;
        let inner = self.intermediate.forward_then(&attended, gelu)?;
        Ok(States { matrix: self.output.forward(&inner, &attended)?, ..wanted })
    }

    fn attend(&self, wanted: &States, all: &States) -> Result<Tensor> {
        let head_width = all.matrix.dim(1)? / self.heads;
        let scale = (head_width as f32).sqrt().recip();
        let scaled = |row: &mut [f32]| row.iter_mut().for_each(|value| *value *= scale);
        let queries = self.query.forward_then(&wanted.matrix, scaled)?;
        let (keys, values) = (self.key.forward(&all.matrix)?, self.value.forward(&all.matrix)?);
        let by_head = |matrix: &Tensor, rows: &Range<usize>| {
            let of_pair = matrix.narrow(0, rows.start, rows.len())?;
            of_pair.reshape((rows.len(), self.heads, head_width))?.transpose(0, 1)?.contiguous()
        };
        let of_pair = |(wanted_rows, rows)| {
            let affinities = by_head(&queries, wanted_rows)?.matmul(&by_head(&keys, rows)?.t()?)?;
            let mixed = softmax_last_dim(&affinities)?.matmul(&by_head(&values, rows)?)?;
            mixed.transpose(0, 1)?.flatten_from(1)
        };
        let pairs = wanted.pairs.iter().zip(&all.pairs).map(of_pair);
        Tensor::cat(&pairs.collect::<Result<Vec<_>>>()?, 0)
    }
}

/// The end of each half of a layer: a projection, added to the half's input and normalized.
struct Output {
    dense: Dense,
    norm: LayerNorm,
}

impl Output {
    fn read(weights: &VarBuilder, inputs: usize, config: &Config) -> Result<Self> {
        let dense = Dense::read(inputs, config.hidden_size.get(), weights.pp("dense"))?;
        Ok(Self { dense, norm: read_norm(weights, config)? })
    }

    fn forward(&self, inner: &Tensor, input: &Tensor) -> Result<Tensor> {
        self.norm.forward(&add(self.dense.forward(inner)?, input)?)
    }
}

fn read_norm(weights: &VarBuilder, config: &Config) -> Result<LayerNorm> {
    layer_norm(config.hidden_size.get(), config.layer_norm_eps, weights.pp("LayerNorm"))
}
