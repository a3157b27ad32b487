//! Why sentences were pruned, in the words of a picture's key.

use crate::rank::{Status, Tuning};

/// What a pruned sentence's status means. Other sentences have no reason.
pub(super) fn reason(status: Status, tuning: Tuning) -> Option<String> {
    let Tuning { min_similarity, max_similarity, .. } = tuning;
    match status {
        Status::Isolated => Some(format!(
            "it shares few words with any other sentence (no cosine above {min_similarity}), so it is taken last"
        )),
        Status::Duplicate => Some(format!(
            "it repeats an earlier sentence (a cosine of {max_similarity} or more), so it is never taken"
        )),
        _ => None,
    }
}
