//! Finding, exactly, the rows whose cosine with an earlier kept row reaches a threshold.
//!
//! Two such rows each have at least `threshold²` of their squared weight on the terms that they
//! share, so each can lack only the rest, its slack. Their rarest shared term is then among the
//! first few of both (Bayardo, Ma and Srikant's prefix filter), and rows are grouped by those.
//! A crowded group is split again by the next shared term, which keeps texts without rare words
//! close to linear too.

use super::matrix::{Column, Matrix, ROUNDING, squared_length};
use crate::support::parallel;
use crate::support::rows::{Buckets, TASK_ROWS};
use crate::text::SentenceId;

/// Groups up to this size are compared in pairs.
const SMALL_GROUP: usize = 48;
/// Placing a row in a smaller group costs about as much as this many comparisons.
const PLACEMENT_COST: usize = 16;
/// The most groups that a split may put the average row in.
const MOST_PLACEMENTS: usize = 64;
const MOST_TASKS: usize = 256;
const DEEPEST_SPLIT: usize = 5;
/// Stands for the next shared term of rows that need share no more.
const NO_MORE: Column = Column(u32::MAX);
/// Covers the rounding of slack, which is kept in single precision.
const MARGIN: f32 = 1e-6;

/// A row in a group whose members share their first few shared terms.
#[derive(Clone, Copy, Default)]
struct Member {
    row: SentenceId,
    /// Where the row goes on after the last of those terms.
    next: u32,
    /// The squared weight that it can still lack.
    slack: f32,
}

/// What rules out most pairs without reading their rows.
#[derive(Clone, Copy, Default)]
struct Sketch {
    /// One bit for each term.
    signature: u64,
    facts: u32,
    /// The most terms that a match can lack.
    may_lack: u32,
}

struct Join<'a> {
    matrix: &'a Matrix,
    sketches: Vec<Sketch>,
    threshold: f64,
}

/// Rows in order, each with whether it matches an earlier one of the group.
type Group = Vec<(SentenceId, bool)>;

/// Each of `rows` that matches an earlier one which is not itself a duplicate, with the earliest
/// such match. Rows match only if their `facts` are equal.
pub(super) fn similar_to_earlier(
    matrix: &Matrix,
    rows: &[SentenceId],
    facts: &[u32],
    threshold: f64,
) -> Vec<(SentenceId, SentenceId)> {
    let threshold = (threshold - ROUNDING).max(f64::MIN_POSITIVE);
    let slack =
        |row: SentenceId| (squared_length(matrix.row(row)) - threshold * threshold) as f32 + MARGIN;
    let sketches = parallel::tabulate(facts.len(), TASK_ROWS, |row| {
        sketch(matrix, SentenceId::new(row), facts[row], slack(SentenceId::new(row)))
    });
    let join = Join { matrix, sketches, threshold };

    let placed = parallel::map(rows.chunks(TASK_ROWS).collect(), |rows| {
        let mut placed = Vec::with_capacity(2 * rows.len());
        for &row in rows {
            join.place(Member { row, next: 0, slack: slack(row) }, &mut placed);
        }
        placed
    });
    let groups = Buckets::new(matrix.columns(), placed.iter().flatten().copied());
    let tasks = if placed.len() > 1 { MOST_TASKS } else { 1 };
    drop(placed);

    let tasks = parallel::ranges(matrix.columns(), matrix.columns().div_ceil(tasks));
    let found = parallel::map(tasks, |columns| {
        let mut found = Vec::new();
        columns.for_each(|column| join.search(groups.get(column), 1, &mut found));
        found
    });
    join.settle(&found.concat())
}

fn sketch(matrix: &Matrix, row: SentenceId, facts: u32, mut slack: f32) -> Sketch {
    let weights = matrix.row(row);
    let signature = weights.iter().fold(0, |bits, weight| bits | 1 << ({ weight.column }.0 % 64));
    // No term weighs less than its inverse document frequency times this.
    let mut scale = f64::INFINITY;
    let mut may_lack = 0;
    for weight in weights {
        scale = scale.min(weight.value / matrix.idf[weight.column]);
    }
    for weight in weights.iter().rev() {
        slack -= (scale * matrix.idf[weight.column]).powi(2) as f32 * (1.0 - MARGIN);
        may_lack += u32::from(slack >= 0.0);
    }
    Sketch { signature, facts, may_lack }
}

impl Join<'_> {
    /// Adds `member` under each term that could be the next one it shares with a match.
    fn place(&self, member: Member, placed: &mut Vec<(Column, Member)>) {
        let mut slack = f64::from(member.slack);
        for (next, weight) in
            (member.next + 1..).zip(&self.matrix.row(member.row)[member.next as usize..])
        {
            if slack < 0.0 {
                return;
            }
            placed.push((weight.column, Member { row: member.row, next, slack: slack as f32 }));
            slack -= weight.value * weight.value;
        }
        if slack >= 0.0 && member.next > 0 {
            placed.push((NO_MORE, member));
        }
    }

    /// Adds to `found` the groups within `members` that hold a match.
    fn search(&self, members: &[Member], depth: usize, found: &mut Vec<Group>) {
        if members.len() < 2 {
            return;
        }
        let Some(placed) = self.split(members, depth) else {
            return found.extend(self.compare(members));
        };
        for group in placed.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
            let members: Vec<Member> = group.iter().map(|&(_, member)| member).collect();
            let is_last = group[0].0 as u32 == NO_MORE.0;
            self.search(&members, if is_last { DEEPEST_SPLIT } else { depth + 1 }, found);
        }
    }

    /// The members sorted by facts and next shared term, if that saves comparisons.
    fn split(&self, members: &[Member], depth: usize) -> Option<Vec<(u64, Member)>> {
        if members.len() <= SMALL_GROUP || depth >= DEEPEST_SPLIT {
            return None;
        }
        let pairs = |count: usize| count * count / 2;
        let most_placed =
            (pairs(members.len()) / PLACEMENT_COST).min(MOST_PLACEMENTS * members.len());
        let mut placed = Vec::with_capacity(3 * members.len());
        for &member in members {
            self.place(member, &mut placed);
            if placed.len() > most_placed {
                return None;
            }
        }
        let key = |column: Column, row: SentenceId| {
            u64::from(self.sketches[row].facts) << 32 | u64::from(column.0)
        };
        let mut placed: Vec<_> =
            placed.into_iter().map(|(column, m)| (key(column, m.row), m)).collect();
        placed.sort_by_key(|&(key, _)| key);
        let left: usize = placed.chunk_by(|a, b| a.0 == b.0).map(|group| pairs(group.len())).sum();
        // A term that all share saves nothing yet, but the term after it may.
        (left <= 2 * pairs(members.len())).then_some(placed)
    }

    fn compare(&self, members: &[Member]) -> Option<Group> {
        let sketches: Vec<Sketch> = members.iter().map(|m| self.sketches[m.row]).collect();
        let has_match = |i: usize| {
            let matches = |j: usize| {
                sketches[i].may_match(&sketches[j])
                    && self.is_similar(members[i].row, members[j].row)
            };
            (0..i).rev().any(matches)
        };
        let first = (1..members.len()).find(|&i| has_match(i))?;
        Some((0..members.len()).map(|i| (members[i].row, i >= first && has_match(i))).collect())
    }

    fn is_similar(&self, left: SentenceId, right: SentenceId) -> bool {
        self.matrix.cosine(left, right) >= self.threshold
    }

    /// Goes through the groups' rows in order, since only a row that is kept makes a duplicate.
    fn settle(&self, groups: &[Group]) -> Vec<(SentenceId, SentenceId)> {
        let mut memberships = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            memberships.extend(group.iter().map(|&(row, has_match)| (row, number, has_match)));
        }
        memberships.sort_unstable();
        let mut kept: Vec<Vec<SentenceId>> = vec![Vec::new(); groups.len()];
        let mut duplicates = Vec::new();
        for of_row in memberships.chunk_by(|a, b| a.0 == b.0) {
            let row = of_row[0].0;
            let sketch = self.sketches[row];
            let matches = |&other: &SentenceId| {
                sketch.may_match(&self.sketches[other]) && self.is_similar(row, other)
            };
            let likely = of_row.iter().filter(|&&(_, _, has_match)| has_match);
            match likely
                .filter_map(|&(_, group, _)| kept[group].iter().copied().find(matches))
                .min()
            {
                Some(original) => duplicates.push((row, original)),
                None => of_row.iter().for_each(|&(_, group, _)| kept[group].push(row)),
            }
        }
        duplicates
    }
}

impl Sketch {
    #[inline]
    fn may_match(&self, other: &Self) -> bool {
        self.facts == other.facts
            && (self.signature & !other.signature).count_ones() <= self.may_lack
            && (other.signature & !self.signature).count_ones() <= other.may_lack
    }
}
