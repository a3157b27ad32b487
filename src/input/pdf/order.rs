//! Reading order from the order of drawing.
//!
//! Typesetters draw a column from top to bottom, which shows where it is more surely than the
//! gaps on a crowded page do. Only the columns themselves are then put in order.

use super::budget::Budget;
use super::geometry::Area;
use super::lines::{Line, MOST_LINE_SHIFT, PAIRS_PER_WORK};
use super::tables;
use crate::support::error::Result;

/// A page with more separate stretches of text than this is a drawing, and is read as it is drawn.
const MOST_COLUMNS: usize = 2000;
/// The least share of the text that must be drawn in columns for that order to be trusted.
const LEAST_IN_COLUMNS: f32 = 0.6;
/// How far the next line of a column may be below, by the size of the type.
const LONGEST_DROP: f32 = 2.8;

/// Lines that are read one after another.
struct Column {
    lines: Vec<Line>,
    area: Area,
    /// That of its last line, or of the table that it ends in.
    foot: Area,
}

impl Column {
    fn new(lines: Vec<Line>) -> Self {
        let area = tables::bounds(&lines);
        Self { lines, area, foot: area }
    }

    fn leads_to(&self, next: &Self) -> bool {
        let size = self.lines[self.lines.len() - 1].size;
        share_a_column(self.foot, next.lines[0].cell.map_or(next.lines[0].area(), |_| next.area))
            && (0.0..LONGEST_DROP * size).contains(&(self.foot.bottom - next.lines[0].y))
    }

    fn append(&mut self, next: &mut Self) {
        (self.area, self.foot) = (self.area.union(next.area), next.foot);
        self.lines.append(&mut next.lines);
    }
}

pub(super) fn arrange(lines: Vec<Line>, budget: &Budget) -> Result<Vec<Line>> {
    let mut columns: Vec<Column> = tables::group(lines).into_iter().map(Column::new).collect();
    columns.dedup_by(|next, last| last.leads_to(next).then(|| last.append(next)).is_some());
    if columns.len() <= MOST_COLUMNS {
        budget.work.spend(columns.len().pow(2) / PAIRS_PER_WORK)?;
        let width = |column: &Column| column.lines.iter().map(Line::width).sum::<f32>();
        let in_columns: f32 =
            columns.iter().filter(|column| column.lines.len() > 1).map(width).sum();
        if in_columns < LEAST_IN_COLUMNS * columns.iter().map(width).sum::<f32>() {
            columns = stack_by_place(columns);
        }
        columns = sorted(columns);
    }
    let mut lines = Vec::new();
    for group in columns.chunk_by_mut(stand_side_by_side) {
        let is_table =
            group.len() > 1 && group.iter().any(|column| tables::are_figures(&column.lines));
        let taken = group.iter_mut().flat_map(|column| std::mem::take(&mut column.lines));
        if is_table { lines.extend(by_rows(taken.collect())) } else { lines.extend(taken) }
    }
    Ok(lines)
}

/// Puts each piece under the one column that ends right above it.
fn stack_by_place(mut pieces: Vec<Column>) -> Vec<Column> {
    pieces.sort_by(|a, b| b.area.top.total_cmp(&a.area.top));
    let mut columns: Vec<Column> = Vec::new();
    for mut piece in pieces {
        let mut above = columns.iter_mut().filter(|column| column.leads_to(&piece));
        match (above.next(), above.next()) {
            (Some(only), None) => only.append(&mut piece),
            _ => columns.push(piece),
        }
    }
    columns.sort_by(|a, b| a.area.left.total_cmp(&b.area.left));
    columns
}

/// Takes the first column that no other precedes, over and over.
fn sorted(columns: Vec<Column>) -> Vec<Column> {
    let count_before =
        |next: &Column| columns.iter().filter(|c| precedes(c.area, next.area)).count();
    let counts: Vec<usize> = columns.iter().map(count_before).collect();
    let (mut waiting, mut sorted): (Vec<_>, _) =
        (counts.into_iter().zip(columns).collect(), Vec::new());
    while let Some(next) = (0..waiting.len()).min_by_key(|&index| waiting[index].0) {
        let (_, next) = waiting.remove(next);
        for (count, column) in &mut waiting {
            *count -= usize::from(precedes(next.area, column.area));
        }
        sorted.push(next);
    }
    sorted
}

pub(super) fn share_a_column(first: Area, second: Area) -> bool {
    first.left < second.right && second.left < first.right
}

/// Whether `first` is above `second` in one column, or else is beside it on the left.
fn precedes(first: Area, second: Area) -> bool {
    if share_a_column(first, second) {
        first.bottom > second.top
    } else {
        first.left < second.left && first.bottom < second.top && second.bottom < first.top
    }
}

/// Whether they could be the columns of a table that is drawn column by column.
fn stand_side_by_side(left: &Column, right: &Column) -> bool {
    let reach = MOST_LINE_SHIFT * left.lines[0].size;
    left.area.right < right.area.left
        && (left.area.top - right.area.top).abs() < reach
        && (left.area.bottom - right.area.bottom).abs() < reach
        && left.lines.iter().chain(&right.lines).all(|line| line.cell.is_none())
}

fn by_rows(mut lines: Vec<Line>) -> impl Iterator<Item = Line> {
    lines.sort_by(|a, b| b.y.total_cmp(&a.y));
    for row in lines.chunk_by_mut(tables::are_level) {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
    }
    tables::group(lines).into_iter().flatten()
}
