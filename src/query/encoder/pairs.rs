//! A question and a passage as the numbers that a model reads.

use std::path::Path;

use tokenizers::{PostProcessor, Tokenizer, TruncationParams};

use super::Fault;
use super::config::Config;

/// Text past this could hardly be within a model's reach, and would only be slow to cut.
const MOST_TEXT_BYTES: usize = 16 << 10;

pub(super) struct Pair {
    pub tokens: Vec<u32>,
    /// For each token, whether it is of the question (0) or the passage (1).
    pub segments: Vec<u32>,
}

pub(super) struct PairTokenizer(Tokenizer);

impl PairTokenizer {
    pub fn read(path: &Path, config: &Config) -> Result<Self, Fault> {
        let mut tokenizer = Tokenizer::from_file(path)?;
        if tokenizer.get_vocab(true).into_values().any(|id| id as usize >= config.vocab_size) {
            return Err("it has more tokens than the model's vocab_size".into());
        }
        let markers =
            tokenizer.get_post_processor().map_or(0, |processor| processor.added_tokens(true));
        if markers == 0 {
            return Err("it does not mark the start and end of a pair of texts".into());
        }
        let max_length =
            config.max_position_embeddings.saturating_sub(config.family().first_position);
        if max_length < markers + 2 {
            return Err("the model's max_position_embeddings leaves no room for text".into());
        }
        let truncation = TruncationParams { max_length, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        Ok(Self(tokenizer))
    }

    pub fn pair(&self, question: &str, passage: &str) -> Result<Pair, Fault> {
        let encoding = self.0.encode_fast((clipped(question), clipped(passage)), true)?;
        Ok(Pair { tokens: encoding.get_ids().into(), segments: encoding.get_type_ids().into() })
    }
}

fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_TEXT_BYTES)]
}
