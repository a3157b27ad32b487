//! Scoring sentences; one file a method.

mod duplicates;
mod frequency;
mod improved_pagerank;
mod isolation;
mod keyword;
mod lead;
mod lexrank;
mod matrix;
mod method;
mod modified_pagerank;
mod query;
mod ranking;
mod salience;
mod similarity_join;
mod textrank;
mod tuning;

use std::cell::LazyCell;

pub(crate) use frequency::count_at_mean;
pub use method::Method;
pub use ranking::Status;
pub(crate) use ranking::{Ranking, Role, best_first};
pub use salience::training;
pub use tuning::Tuning;

use crate::pagerank::round_score;
use crate::text::Text;
use matrix::Matrix;

pub(crate) fn rank(text: &Text, method: Method, tuning: Tuning, query: Option<&str>) -> Ranking {
    let count = text.sentence_count;
    let matrix = LazyCell::new(|| Matrix::new(text));
    let is_distinct =
        matches!(method, Method::ImprovedPagerank | Method::Salience) || text.documents.len() > 1;
    let all = || (0..count as u32).collect::<Vec<_>>();
    let originals = if is_distinct {
        duplicates::originals(text, &matrix, tuning.max_similarity)
    } else {
        all()
    };
    let sources = duplicates::sources(text, &originals);
    let statuses = sources
        .iter()
        .map(|&sources| if sources == 0 { Status::Duplicate } else { Status::Ranked })
        .collect();
    let mut ranking = Ranking {
        scores: Vec::new(),
        statuses,
        originals,
        roles: Vec::new(),
        is_distinct,
        is_query_unmatched: false,
    };

    let scores = match method {
        Method::ImprovedPagerank => {
            improved_pagerank::scores(text, &matrix, &sources, tuning, &mut ranking)
        }
        Method::Salience => salience::scores(text, &matrix, &mut ranking),
        Method::ModifiedPagerank => {
            modified_pagerank::scores(text, &matrix, &all(), tuning.damping)
        }
        Method::Textrank => textrank::scores(text, tuning.damping),
        Method::Lexrank => lexrank::scores(&matrix, &all(), tuning.damping),
        Method::Frequency => frequency::scores(text),
        Method::Keyword => keyword::scores(text, tuning.damping),
        Method::Lead => lead::scores(text),
    };
    ranking.scores =
        scores.iter().zip(sources).map(|(score, sources)| score * f64::from(sources)).collect();
    salience::keep_openers_first(&mut ranking.scores, &ranking.roles);
    round_all(&mut ranking.scores);
    if let Some(query) = query {
        ranking.is_query_unmatched = !query::favour(text, query, &mut ranking);
        round_all(&mut ranking.scores);
    }
    ranking
}

/// The cosines above 0 of a few sentences, each with the positions of its pair in `sentences`.
pub(crate) fn cosines_among(text: &Text, sentences: &[u32]) -> Vec<([usize; 2], f64)> {
    let matrix = Matrix::new(text);
    let pairs =
        (0..sentences.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
    pairs
        .map(|[a, b]| ([a, b], matrix.cosine(sentences[a], sentences[b])))
        .filter(|&(_, cosine)| cosine > 0.0)
        .collect()
}

fn round_all(scores: &mut [f64]) {
    scores.iter_mut().for_each(|score| *score = round_score(*score));
}
