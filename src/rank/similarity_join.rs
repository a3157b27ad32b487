//! Finding the rows whose cosine with an earlier kept row reaches a threshold.
//!
//! Two such rows each have at least `threshold²` of their squared weight on the terms that they
//! share, so each can lack only the rest, its slack. Their rarest shared term is then among the
//! first few of both (Bayardo, Ma and Srikant's prefix filter), and rows are grouped by those.
//! A crowded group is split again by the next shared term, which keeps texts without rare words
//! close to linear too. Where even that fails, as with very long rows, a row has a fixed allowance
//! of steps in each group. It spends them on the nearest rows, and is kept if none matches.

use super::matrix::{Column, Matrix, ROUNDING, Weight};
use crate::support::parallel;
use crate::support::rows::{Buckets, TASK_ROWS};
use crate::text::SentenceId;

/// Groups up to this size are compared in pairs.
const SMALL_GROUP_ROWS: usize = 48;
/// Placing a row in a smaller group costs about as much as this many comparisons.
const PLACEMENT_COST: usize = 16;
/// The most groups that a split may put the average row in.
const MOST_PLACEMENTS: usize = 64;
const MOST_TASKS: usize = 256;
/// What a row may spend in the group of each of its first terms. A step compares two sketches, or
/// one term of two rows.
const STEPS_PER_PLACEMENT: usize = 400;
/// Further steps that all rows share, so that a short text is always searched exactly.
const SPARE_STEPS: usize = 4_000_000;
/// What asking whether two rows agree costs, for each of their terms.
const AGREEMENT_STEPS: usize = 20;
/// A row that is known to have a match may spend this many allowances on finding the earliest.
const SETTLING_FACTOR: usize = 8;
const DEEPEST_SPLIT: usize = 5;
/// Stands for the next shared term of rows that need share no more.
const NO_MORE: Column = Column(u32::MAX);
/// Covers the rounding of slack, which is kept in single precision.
const ROUNDING_MARGIN: f32 = 1e-6;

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
#[repr(C, packed(4))]
struct Sketch {
    /// One bit for each term.
    signature: u64,
    facts: u32,
    /// The squared weight, and the most terms, that a match can lack.
    slack: f32,
    may_lack: u8,
    /// How many of its first terms could be the rarest that it shares with a match.
    prefix: u16,
}

struct Join<'a> {
    matrix: &'a Matrix,
    sketches: Vec<Sketch>,
    threshold: f64,
    agree: Agreement<'a>,
}

/// Whether two similar rows do say the same.
type Agreement<'a> = &'a (dyn Fn(SentenceId, SentenceId) -> bool + Sync);

/// Rows in order, each with whether it matches an earlier one of the group.
type Group = Vec<(SentenceId, bool)>;

/// Each of `rows` that matches an earlier one which is not itself a duplicate, with the earliest
/// such match. Rows match only if their `facts` are equal and they `agree`.
pub(super) fn similar_to_earlier(
    matrix: &Matrix,
    rows: &[SentenceId],
    facts: Vec<u32>,
    threshold: f64,
    agree: Agreement,
) -> Vec<(SentenceId, SentenceId)> {
    let threshold = (threshold - ROUNDING).max(f64::MIN_POSITIVE);
    let sketches = parallel::tabulate(facts.len(), TASK_ROWS, |row| {
        sketch(matrix, SentenceId::new(row), facts[row], threshold)
    });
    drop(facts);
    let join = Join { matrix, sketches, threshold, agree };

    // Only the rows are kept in the groups, which is a third of the memory.
    let prefix = |row: SentenceId| matrix.row(row).take(join.sketches[row].prefix.into());
    let placed = rows.iter().flat_map(|&row| prefix(row).map(move |weight| (weight.column, row)));
    let groups = Buckets::new(matrix.columns(), placed);
    let allowance = STEPS_PER_PLACEMENT + SPARE_STEPS / groups.item_count().max(1);

    let tasks = if rows.len() > TASK_ROWS { MOST_TASKS } else { 1 };
    let tasks = parallel::ranges(matrix.columns(), matrix.columns().div_ceil(tasks));
    let found = parallel::map(tasks, |columns| {
        let mut found = Vec::new();
        for column in
            Column::range(columns).filter(|&column| join.may_hold_match(groups.get(column)))
        {
            let member = |&row: &SentenceId| {
                let whole = Member { row, next: 0, slack: join.sketches[row].slack };
                placements(matrix, whole)
                    .find(|&(next, _)| next == column)
                    .map(|(_, member)| member)
            };
            let members: Vec<Member> = groups.get(column).iter().filter_map(member).collect();
            join.search(&members, 1, allowance, &mut found);
        }
        found
    });
    join.settle(&found.concat(), allowance)
}

fn sketch(matrix: &Matrix, row: SentenceId, facts: u32, threshold: f64) -> Sketch {
    let weights = matrix.row(row);
    let slack = (weights.squared_length() - threshold * threshold) as f32 + ROUNDING_MARGIN;
    let whole = Member { row, next: 0, slack };
    // No term weighs less than if it stood once, and the last columns weigh least.
    let mut left = slack;
    let is_spared = |weight: &Weight| {
        left -=
            (weights.scale * matrix.idf[weight.column]).powi(2) as f32 * (1.0 - ROUNDING_MARGIN);
        left >= 0.0
    };
    Sketch {
        signature: weights.signature(),
        facts,
        slack,
        may_lack: weights.clone().rev().take_while(is_spared).count().try_into().unwrap_or(u8::MAX),
        prefix: placements(matrix, whole).count().try_into().unwrap_or(u16::MAX),
    }
}

/// Each term that could be the next one that `member` shares with a match, along with `member` as it
/// would stand in that term's group.
#[inline]
fn placements(matrix: &Matrix, member: Member) -> impl Iterator<Item = (Column, Member)> {
    let mut rest = matrix.row(member.row).after(member.next as usize);
    let (mut next, mut slack) = (member.next, f64::from(member.slack));
    std::iter::from_fn(move || {
        if slack < 0.0 {
            return None;
        }
        let Some(weight) = rest.next() else {
            slack = -1.0;
            return (member.next > 0).then_some((NO_MORE, member));
        };
        next += 1;
        let placed = Member { row: member.row, next, slack: slack as f32 };
        slack -= weight.value * weight.value;
        Some((weight.column, placed))
    })
}

impl Join<'_> {
    /// In most small groups, the sketches alone rule out every pair.
    fn may_hold_match(&self, rows: &[SentenceId]) -> bool {
        let sketches = rows.iter().map(|&row| &self.sketches[row]);
        let follows_match = |(at, sketch): (usize, &Sketch)| {
            sketches.clone().take(at).any(|earlier| sketch.may_match(earlier))
        };
        rows.len() > SMALL_GROUP_ROWS || sketches.clone().enumerate().any(follows_match)
    }

    /// Adds to `found` the groups within `members` that hold a match.
    fn search(&self, members: &[Member], depth: usize, allowance: usize, found: &mut Vec<Group>) {
        if members.len() < 2 {
            return;
        }
        let Some(placed) = self.split(members, depth, allowance) else {
            return found.extend(self.compare(members, allowance));
        };
        let allowance =
            (allowance * members.len() / placed.len().max(1)).saturating_sub(PLACEMENT_COST);
        for group in placed.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
            let members: Vec<Member> = group.iter().map(|&(_, member)| member).collect();
            let is_last = group[0].0 as u32 == NO_MORE.0;
            self.search(
                &members,
                if is_last { DEEPEST_SPLIT } else { depth + 1 },
                allowance,
                found,
            );
        }
    }

    /// The members sorted by facts and next shared term, if that saves comparisons.
    fn split(
        &self,
        members: &[Member],
        depth: usize,
        allowance: usize,
    ) -> Option<Vec<(u64, Member)>> {
        if members.len() <= SMALL_GROUP_ROWS || depth >= DEEPEST_SPLIT {
            return None;
        }
        let pairs = |count: usize| count * count / 2;
        let most_placed = (pairs(members.len()) / PLACEMENT_COST)
            .min(MOST_PLACEMENTS.min(allowance / (2 * PLACEMENT_COST)) * members.len());
        let mut placed = Vec::with_capacity(3 * members.len());
        for &member in members {
            placed.extend(placements(self.matrix, member));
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

    fn compare(&self, members: &[Member], allowance: usize) -> Option<Group> {
        let sketches: Vec<Sketch> = members.iter().map(|m| self.sketches[m.row]).collect();
        let has_match = |i: usize| {
            let mut steps = 0;
            for j in (0..i).rev() {
                steps += 1;
                if sketches[i].may_match(&sketches[j])
                    && self.may_reach_threshold(members[i], members[j], &mut steps)
                    && self.matches(members[i].row, members[j].row, &mut steps)
                {
                    return true;
                } else if steps > allowance {
                    break;
                }
            }
            false
        };
        let first = (1..members.len()).find(|&i| has_match(i))?;
        let verdict = |i: usize| (members[i].row, i == first || i > first && has_match(i));
        Some((0..members.len()).map(verdict).collect())
    }

    /// Follows two rows from the terms of their group, until they lack too much of one another.
    fn may_reach_threshold(&self, left: Member, right: Member, steps: &mut usize) -> bool {
        let rest = |member: Member| self.matrix.row(member.row).after(member.next as usize);
        let (mut left_rest, mut right_rest) = (rest(left), rest(right));
        let needed = self.threshold * self.threshold;
        // The squared weight that each may still share. Their product bounds the squared cosine.
        let [mut left_share, mut right_share] = [left, right].map(|m| f64::from(m.slack) + needed);
        while let Some((a, b)) = left_rest.first().zip(right_rest.first()) {
            if left_share * right_share < needed {
                return false;
            }
            *steps += 2;
            left_share -= if a.column < b.column { a.value * a.value } else { 0.0 };
            right_share -= if b.column < a.column { b.value * b.value } else { 0.0 };
            left_rest = left_rest.after(usize::from(a.column <= b.column));
            right_rest = right_rest.after(usize::from(b.column <= a.column));
        }
        true
    }

    fn matches(&self, left: SentenceId, right: SentenceId, steps: &mut usize) -> bool {
        let terms = self.matrix.row(left).len() + self.matrix.row(right).len();
        let is_similar = self.matrix.cosine(left, right) >= self.threshold;
        *steps += terms * if is_similar { AGREEMENT_STEPS } else { 1 };
        is_similar && (self.agree)(left, right)
    }

    /// Goes through the groups' rows in order, since only a row that is kept makes a duplicate.
    fn settle(&self, groups: &[Group], allowance: usize) -> Vec<(SentenceId, SentenceId)> {
        let mut memberships = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            memberships.extend(group.iter().map(|&(row, has_match)| (row, number, has_match)));
        }
        memberships.sort_unstable();
        let mut kept: Vec<Vec<SentenceId>> = vec![Vec::new(); groups.len()];
        let mut duplicates = Vec::new();
        for of_row in memberships.chunk_by(|a, b| a.0 == b.0) {
            let row = of_row[0].0;
            let earliest_match = |kept: &[SentenceId]| {
                let (mut steps, mut earliest) = (0, None);
                for &earlier in kept.iter().rev() {
                    steps += 1;
                    let may_match = self.sketches[row].may_match(&self.sketches[earlier]);
                    if may_match && self.matches(row, earlier, &mut steps) {
                        earliest = Some(earlier);
                    }
                    if steps > SETTLING_FACTOR * allowance {
                        break;
                    }
                }
                earliest
            };
            let likely = of_row.iter().filter(|&&(_, _, has_match)| has_match);
            match likely.filter_map(|&(_, group, _)| earliest_match(&kept[group])).min() {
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
            && (self.signature & !other.signature).count_ones() <= self.may_lack.into()
            && (other.signature & !self.signature).count_ones() <= other.may_lack.into()
    }
}
