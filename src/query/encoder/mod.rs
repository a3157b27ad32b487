//! Cross-encoders: networks that read a question and a passage together.

mod bert;
mod config;
mod dense;
mod pairs;
mod rerank;

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use crate::support::error::{Error, Result};
use crate::support::parallel;
use bert::Bert;
use config::Config;
use pairs::{Pair, PairTokenizer};
pub(crate) use rerank::rerank;

const CONFIG_FILE: &str = "config.json";
const TOKENIZER_FILE: &str = "tokenizer.json";
const WEIGHTS_FILE: &str = "model.safetensors";
/// Enough rows for fast matrix products, and few enough that a question makes several batches.
const BATCH_TOKENS: usize = 256;

/// A model that scores how well a passage answers a question. Clones share its weights.
///
/// ```no_run
/// use summarize::{CrossEncoder, Summarizer};
///
/// let model = CrossEncoder::open("ms-marco-MiniLM-L6-v2")?;
/// let summarizer = Summarizer::new().brief(true).query("How do I cancel?").model(model);
/// # Ok::<(), summarize::Error>(())
/// ```
#[derive(Clone)]
pub struct CrossEncoder {
    tokenizer: Arc<PairTokenizer>,
    network: Arc<Bert>,
}

impl CrossEncoder {
    /// The files that a model's folder must hold.
    pub const FILES: [&str; 3] = [CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE];

    /// Loads a BERT or XLM-RoBERTa sequence classifier with one output, as `transformers` saves it.
    ///
    /// # Errors
    /// [`Error::Model`] if one of [`Self::FILES`] is missing, damaged or of another kind of model.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        let config = load(folder, CONFIG_FILE, Config::read)?;
        let (tokenizer, network) = parallel::join(
            true,
            || load(folder, TOKENIZER_FILE, |path| PairTokenizer::read(path, &config)),
            || load(folder, WEIGHTS_FILE, |path| Ok(Bert::read(path, &config)?)),
        );
        let model = Self { tokenizer: Arc::new(tokenizer?), network: Arc::new(network?) };
        // Files that are each whole may still not work together.
        model.scores("Who?", &["Nobody."])?;
        Ok(model)
    }

    /// The model's raw output for each passage: the log-odds that it answers `question`. A pair
    /// that is too long for the model is cut at the end.
    ///
    /// # Errors
    /// [`Error::Model`] if the model fails on this text, or gives something that is no number.
    pub fn scores(&self, question: &str, passages: &[impl AsRef<str>]) -> Result<Vec<f32>> {
        let failed = |cause: &dyn Display| Error::Model(format!("the model does not run: {cause}"));
        let pairs = passages.iter().map(|passage| self.tokenizer.pair(question, passage.as_ref()));
        let pairs: Vec<Pair> = pairs.collect::<Result<_, _>>().map_err(|cause| failed(&cause))?;
        let mut scores = Vec::with_capacity(pairs.len());
        for batch in parallel::map(batches(&pairs), |batch| self.network.scores(batch)) {
            scores.extend(batch.map_err(|cause| failed(&cause))?);
        }
        if scores.iter().all(|score| score.is_finite()) {
            Ok(scores)
        } else {
            Err(failed(&"its scores are not numbers"))
        }
    }
}

impl fmt::Debug for CrossEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrossEncoder").finish_non_exhaustive()
    }
}

/// What is wrong with one of a model's files.
type Fault = Box<dyn std::error::Error + Send + Sync>;

fn load<T>(folder: &Path, name: &str, read: impl FnOnce(&Path) -> Result<T, Fault>) -> Result<T> {
    let path = folder.join(name);
    if !path.is_file() {
        let needed = CrossEncoder::FILES.join(", ");
        return Err(Error::Model(format!("{name} is missing; a model's folder holds {needed}")));
    }
    read(&path).map_err(|fault| {
        // With `RUST_BACKTRACE` set, candle appends a backtrace.
        let fault = fault.to_string();
        Error::Model(format!("{name} cannot be used: {}", fault.lines().next().unwrap_or_default()))
    })
}

/// Runs of pairs of about equal total length. They never depend on the number of threads.
fn batches(pairs: &[Pair]) -> Vec<&[Pair]> {
    let (mut batches, mut start, mut tokens) = (Vec::new(), 0, 0);
    for (last, pair) in pairs.iter().enumerate() {
        tokens += pair.tokens.len();
        if tokens >= BATCH_TOKENS || last + 1 == pairs.len() {
            batches.push(&pairs[start..=last]);
            (start, tokens) = (last + 1, 0);
        }
    }
    batches
}
