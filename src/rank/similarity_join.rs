//! Finding, exactly, the rows whose cosine with an earlier kept row reaches a threshold.
//!
//! Two such rows each have at least `threshold²` of their squared weight on the terms that they
//! share, so each can lack only the rest, its slack. Their rarest shared term is then among the
//! first few of both (Bayardo, Ma and Srikant's prefix filter), and rows are grouped by those.
//! A crowded group is split again by the next shared term, which keeps texts without rare words
//! close to linear too.

use super::matrix::{Matrix, ROUNDING, squared_length};
use crate::parallel;
use crate::rows::{Buckets, PAGE_ROWS};

/// Groups up to this size are compared in pairs.
const SMALL_GROUP: usize = 48;
/// Placing a row in a smaller group costs about as much as this many comparisons.
const PLACEMENT_COST: usize = 16;
const DEEPEST_SPLIT: usize = 5;
/// Stands for the next shared term of rows that need share no more.
const NO_MORE: u32 = u32::MAX;
/// Covers the rounding of slack, which is kept in single precision.
const MARGIN: f32 = 1e-6;

/// A row in a group whose members share their first few shared terms.
#[derive(Clone, Copy, Default)]
struct Member {
    row: u32,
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
    guard: u32,
    /// The most terms that a match can lack.
    may_lack: u32,
}

struct Join<'a> {
    matrix: &'a Matrix,
    sketches: Vec<Sketch>,
    threshold: f64,
}

/// Rows in order, each with whether it matches an earlier one of the group.
type Group = Vec<(u32, bool)>;

/// Each of `rows` that matches an earlier one which is not itself a duplicate, with the earliest
/// such match. Rows match only if their `guards` are equal.
pub(super) fn similar_to_earlier(
    matrix: &Matrix,
    rows: &[u32],
    guards: &[u32],
    threshold: f64,
) -> Vec<(u32, u32)> {
    let threshold = (threshold - ROUNDING).max(f64::MIN_POSITIVE);
    let slack =
        |row: u32| (squared_length(matrix.row(row)) - threshold * threshold) as f32 + MARGIN;
    let sketches = parallel::tabulate(guards.len(), 2 * PAGE_ROWS, |row| {
        sketch(matrix, row as u32, guards[row], slack(row as u32))
    });
    let join = Join { matrix, sketches, threshold };

    let placed = parallel::map(rows.chunks(2 * PAGE_ROWS).collect(), |rows| {
        let mut placed = Vec::with_capacity(2 * rows.len());
        for &row in rows {
            join.place(Member { row, next: 0, slack: slack(row) }, &mut placed);
        }
        placed
    });
    let groups = Buckets::new(matrix.columns(), placed.iter().flatten().copied());
    let tasks = if placed.len() > 1 { 256 } else { 1 };
    drop(placed);

    let tasks = parallel::ranges(matrix.columns(), matrix.columns().div_ceil(tasks));
    let found = parallel::map(tasks, |columns| {
        let mut found = Vec::new();
        columns.for_each(|column| join.search(groups.get(column), 1, &mut found));
        found
    });
    join.settle(&found.concat())
}

fn sketch(matrix: &Matrix, row: u32, guard: u32, mut slack: f32) -> Sketch {
    let weights = matrix.row(row);
    let signature = weights.iter().fold(0, |bits, weight| bits | 1 << (weight.column % 64));
    // No term weighs less than its inverse document frequency times this.
    let mut scale = f64::INFINITY;
    let mut may_lack = 0;
    for weight in weights {
        scale = scale.min(weight.value / matrix.idf[weight.column as usize]);
    }
    for weight in weights.iter().rev() {
        slack -= (scale * matrix.idf[weight.column as usize]).powi(2) as f32 * (1.0 - MARGIN);
        may_lack += u32::from(slack >= 0.0);
    }
    Sketch { signature, guard, may_lack }
}

impl Join<'_> {
    /// Adds `member` under each term that could be the next one it shares with a match.
    fn place(&self, member: Member, placed: &mut Vec<(u32, Member)>) {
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
            let is_last = group[0].0 as u32 == NO_MORE;
            self.search(&members, if is_last { DEEPEST_SPLIT } else { depth + 1 }, found);
        }
    }

    /// The members sorted by guard and next shared term, if that saves comparisons.
    fn split(&self, members: &[Member], depth: usize) -> Option<Vec<(u64, Member)>> {
        if members.len() <= SMALL_GROUP || depth >= DEEPEST_SPLIT {
            return None;
        }
        let pairs = |count: usize| count * count / 2;
        let most_placed = (pairs(members.len()) / PLACEMENT_COST).min(64 * members.len());
        let mut placed = Vec::with_capacity(3 * members.len());
        for &member in members {
            self.place(member, &mut placed);
            if placed.len() > most_placed {
                return None;
            }
        }
        let key = |column: u32, row: u32| {
            u64::from(self.sketches[row as usize].guard) << 32 | u64::from(column)
        };
        let mut placed: Vec<_> =
            placed.into_iter().map(|(column, m)| (key(column, m.row), m)).collect();
        placed.sort_by_key(|&(key, _)| key);
        let left: usize = placed.chunk_by(|a, b| a.0 == b.0).map(|group| pairs(group.len())).sum();
        // A term that all share saves nothing yet, but the term after it may.
        (left <= 2 * pairs(members.len())).then_some(placed)
    }

    fn compare(&self, members: &[Member]) -> Option<Group> {
        let sketches: Vec<Sketch> = members.iter().map(|m| self.sketches[m.row as usize]).collect();
        let has_match = |i: usize| {
            let matches = |j: usize| {
                sketches[i].allows(&sketches[j]) && self.is_similar(members[i].row, members[j].row)
            };
            (0..i).rev().any(matches)
        };
        let first = (1..members.len()).find(|&i| has_match(i))?;
        Some((0..members.len()).map(|i| (members[i].row, i >= first && has_match(i))).collect())
    }

    fn is_similar(&self, left: u32, right: u32) -> bool {
        self.matrix.cosine(left, right) >= self.threshold
    }

    /// Goes through the groups' rows in order, since only a row that is kept makes a duplicate.
    fn settle(&self, groups: &[Group]) -> Vec<(u32, u32)> {
        let mut memberships = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            memberships.extend(group.iter().map(|&(row, has_match)| (row, number, has_match)));
        }
        memberships.sort_unstable();
        let mut kept: Vec<Vec<u32>> = vec![Vec::new(); groups.len()];
        let mut duplicates = Vec::new();
        for of_row in memberships.chunk_by(|a, b| a.0 == b.0) {
            let row = of_row[0].0;
            let sketch = self.sketches[row as usize];
            let matches = |&other: &u32| {
                sketch.allows(&self.sketches[other as usize]) && self.is_similar(row, other)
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
    fn allows(&self, other: &Self) -> bool {
        self.guard == other.guard
            && (self.signature & !other.signature).count_ones() <= self.may_lack
            && (other.signature & !self.signature).count_ones() <= other.may_lack
    }
}
