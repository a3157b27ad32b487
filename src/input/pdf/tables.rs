//! Tables, told by rows of cells that are drawn from left to right and line up with each other.

use std::ops::Range;

use super::geometry::Area;
use super::labels::is_label;
use super::lines::{Line, MOST_LINE_SHIFT};
use super::order::share_a_column;
use super::paragraphs::{MONOSPACE_WIDTH, has_leader};
use crate::document::table::CellShape;
use crate::document::{BlockKind, DocumentBuilder};
use crate::input::wording::end_cell;
use crate::support::typography::is_bullet;

// Distances are multiples of the size of the type.
/// A wider gap is no space between words, however a line is stretched.
const WIDE_GAP: f32 = 1.5;
const WIDEST_ITEM_GAP: f32 = 3.0;
const LONGEST_DROP_IN_CELL: f32 = 1.9;
const LONGEST_DROP_TO_ROW: f32 = 4.0;
const TALLEST_CELL: f32 = 15.0;
/// Type that is more times as large as its neighbor is not in its line.
const LARGEST_SIZE_RATIO: f32 = 1.4;
/// A line of running text is at least this wide.
const NARROWEST_PROSE: f32 = 10.0;
/// Narrower gaps may line up by chance in fewer rows.
const FEWEST_SURE_ROWS: usize = 3;
/// In prose, at least one in this many lines starts in the middle of a sentence.
const LINES_PER_CONTINUATION: usize = 3;
const LONGEST_FIGURE_BYTES: usize = 24;
/// An entry in a table of contents has a number, a title and a page.
const MOST_CONTENTS_COLUMNS: usize = 3;
const MOST_COLUMNS: usize = 64;
const LONGEST_CODE_GAP: usize = 40;

/// The place of a line in a table.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    /// The same for all cells of one table, and not for its neighbor's.
    pub table: usize,
    pub rows: usize,
    row: usize,
    column: usize,
    columns: usize,
}

/// The numbers of each cell's lines, and the area that they take.
struct Row(Vec<(Range<usize>, Area)>);

impl Row {
    fn lines(&self) -> Range<usize> {
        self.0[0].0.start..self.0[self.0.len() - 1].0.end
    }

    fn gaps(&self) -> impl Iterator<Item = Range<f32>> {
        self.0.array_windows().map(|[(_, left), (_, right)]| left.right..right.left)
    }

    /// The width of the widest gap that runs through both rows.
    fn shared_gap(&self, other: &Self) -> f32 {
        let shared =
            |a: Range<f32>| other.gaps().map(move |b| a.end.min(b.end) - a.start.max(b.start));
        self.gaps().flat_map(shared).fold(0.0, f32::max)
    }
}

pub(super) fn bounds(lines: &[Line]) -> Area {
    lines.iter().map(Line::area).fold(Area::EMPTY, Area::union)
}

pub(super) fn are_level(first: &Line, second: &Line) -> bool {
    (first.y - second.y).abs() < MOST_LINE_SHIFT * first.size.max(second.size)
}

/// Whether most of several lines are numbers, with at most a unit.
pub(super) fn are_figures<'a>(lines: impl IntoIterator<Item = &'a Line>) -> bool {
    let is_figure = |line: &Line| {
        line.text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(char::is_numeric)
            && line.text.len() <= LONGEST_FIGURE_BYTES
            && line.text.split(' ').nth(2).is_none()
    };
    lines.into_iter().map(|line| if is_figure(line) { 1 } else { -1 }).sum::<i64>() > 0
}

/// Takes pieces of lines in the order of drawing. Gives each table's lines as a group, with their
/// cells marked, and each other line alone, with its pieces joined.
pub(super) fn group(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    lines.dedup_by(|next, last| {
        let is_item = last.text.parse().is_ok_and(is_bullet)
            && next.left - last.right < WIDEST_ITEM_GAP * next.size
            && is_rest_of(last, next);
        is_item.then(|| join(last, std::mem::take(next))).is_some()
    });
    let rows = rows(&lines);
    let is_next_row = |above: &Row, below: &Row| {
        let first = &lines[below.lines().start];
        let drop = bounds(&lines[above.lines()]).bottom - first.y;
        above.lines().end == below.lines().start
            && (0.0..LONGEST_DROP_TO_ROW * first.size).contains(&drop)
            && above.shared_gap(below) > first.size / 2.0
            && above.0[1..].iter().any(|a| below.0[1..].iter().any(|b| share_a_column(a.1, b.1)))
    };
    let runs: Vec<&[Row]> = rows.chunk_by(is_next_row).filter(|run| run.len() > 1).collect();
    for run in runs {
        mark_cells(run, &mut lines);
    }
    let mut groups: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        let table = |line: &Line| line.cell.map(|cell| cell.table);
        match groups.last_mut() {
            Some(group) if line.cell.is_some() && table(&group[0]) == table(&line) => {
                group.push(line)
            }
            Some(group) if is_rest_of(&group[0], &line) => join(&mut group[0], line),
            _ => groups.push(vec![line]),
        }
    }
    groups.into_iter().flat_map(part_columns_of_prose).collect()
}

fn rows(lines: &[Line]) -> Vec<Row> {
    let steps_right = |to: usize| {
        lines.get(to).is_some_and(|next| {
            let (last, size) = (&lines[to - 1], next.size.max(lines[to - 1].size));
            next.left > last.right
                && (-MOST_LINE_SHIFT * size..TALLEST_CELL * size).contains(&(next.y - last.y))
        })
    };
    let steps_down = |to: usize| {
        lines.get(to).is_some_and(|next| {
            let last = &lines[to - 1];
            share_a_column(last.area(), next.area())
                && (0.0..LONGEST_DROP_IN_CELL * last.size).contains(&(last.y - next.y))
        })
    };
    let (mut rows, mut free, mut at) = (Vec::new(), 0, 1);
    while at < lines.len() {
        if !steps_right(at) {
            at += 1;
            continue;
        }
        // The first cell reaches up to the second's top or, if they are centered, as far above it.
        let second = &lines[at];
        let top = second.y + (second.y - lines[at - 1].y).max(0.0) + MOST_LINE_SHIFT * second.size;
        let is_in_cell = |&above: &usize| {
            steps_down(above + 1) && lines[above].y < top && lines[above].right < second.left
        };
        let start = (free..at - 1).rev().take_while(is_in_cell).last().unwrap_or(at - 1);
        let mut cells = vec![(start..at, bounds(&lines[start..at]))];
        while steps_right(at) && cells.len() < MOST_COLUMNS {
            let edge = cells[cells.len() - 1].1.right;
            let is_in_cell = |&below: &usize| steps_down(below) && lines[below].left > edge;
            let end = at + 1 + (at + 1..).take_while(is_in_cell).count();
            cells.push((at..end, bounds(&lines[at..end])));
            at = end;
        }
        rows.push(Row(cells));
        (free, at) = (at, at + 1);
    }
    rows
}

/// Does nothing if the rows are a list, a table of contents or code, or have no clear columns.
fn mark_cells(rows: &[Row], lines: &mut [Line]) {
    let all = rows[0].lines().start..rows[rows.len() - 1].lines().end;
    let count = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
    let mut columns = vec![Area::EMPTY; count];
    for row in rows.iter().filter(|row| row.0.len() == count) {
        columns
            .iter_mut()
            .zip(&row.0)
            .for_each(|(column, (_, area))| *column = column.union(*area));
    }
    let is_item = |row: &Row| {
        let [label, text] = [0, 1].map(|cell| &lines[row.0[cell].0.start]);
        row.0.len() == 2 && is_label(&label.text) && !are_figures([text])
    };
    let is_sure = rows.len() >= FEWEST_SURE_ROWS
        || rows[0].shared_gap(&rows[1]) > WIDE_GAP * lines[all.start].size;
    if !is_sure
        || columns.array_windows().any(|[left, right]| left.right > right.left)
        || 2 * rows.iter().filter(|row| is_item(row)).count() > rows.len()
        || lines[all.clone()].iter().all(|line| line.is_monospace)
        || count <= MOST_CONTENTS_COLUMNS
            && lines[all.clone()].iter().any(|line| has_leader(&line.text))
    {
        return;
    }
    for (row, cells) in rows.iter().enumerate() {
        for (range, area) in &cells.0 {
            let column = columns.partition_point(|column| column.right < area.left).min(count - 1);
            let end = columns.partition_point(|column| column.left < area.right);
            let columns = end.saturating_sub(column).max(1);
            let cell = Cell { table: all.start, rows: rows.len(), row, column, columns };
            for line in &mut lines[range.clone()] {
                if has_leader(&line.text) || line.text.ends_with(" ..") {
                    line.text.truncate(line.text.trim_end_matches(['.', ' ']).len());
                }
                line.cell = Some(cell);
            }
        }
    }
}

fn is_prose_width(line: &Line) -> bool {
    line.width() > NARROWEST_PROSE * line.size
}

/// Columns of prose look like a table if they are drawn line by line across the page.
fn part_columns_of_prose(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    let column = |line: &Line| line.cell.map(|cell| cell.column);
    let is_prose = |number: usize| {
        let lines = || lines.iter().filter(|line| column(line) == Some(number));
        let continuing = lines()
            .filter(|line| !line.text.starts_with(|c: char| c.is_uppercase() || c.is_numeric()));
        let count = lines().count();
        2 * lines().filter(|line| is_prose_width(line)).count() > count
            && LINES_PER_CONTINUATION * continuing.count() >= count
    };
    let is_by_lines = || lines.array_windows().all(|[first, second]| first.cell != second.cell);
    if lines[0].cell.is_none_or(|cell| cell.rows < FEWEST_SURE_ROWS)
        || !(is_by_lines() && is_prose(0) && is_prose(1))
    {
        return vec![lines];
    }
    lines.sort_by_key(column);
    let parted =
        |lines: &[Line]| lines.iter().map(|line| Line { cell: None, ..line.clone() }).collect();
    lines.chunk_by(|a, b| column(a) == column(b)).map(parted).collect()
}

fn is_rest_of(line: &Line, next: &Line) -> bool {
    let gap = (next.left - line.right) / line.size;
    let is_unlike = line.size.max(next.size) > LARGEST_SIZE_RATIO * line.size.min(next.size)
        && !is_label(&line.text);
    let is_in_next_column = gap > WIDE_GAP
        && (is_unlike || is_prose_width(line) && is_prose_width(next) && !line.is_monospace);
    line.cell.or(next.cell).is_none() && are_level(line, next) && gap > 0.0 && !is_in_next_column
}

fn join(line: &mut Line, next: Line) {
    let gap = (next.left - line.right) / line.size.max(next.size);
    let is_wide = gap > WIDE_GAP;
    line.is_tabular |= next.is_tabular || is_wide && !line.is_tabular && !is_label(&line.text);
    line.is_bold &= next.is_bold;
    line.is_monospace &= next.is_monospace;
    line.marks.within |= next.marks.within;
    if line.is_monospace {
        line.text +=
            &" ".repeat(((gap / MONOSPACE_WIDTH).round() as usize).clamp(1, LONGEST_CODE_GAP));
    } else {
        line.text.push(if is_wide { '\t' } else { ' ' });
    }
    if next.width() > line.width() {
        (line.y, line.size) = (next.y, next.size);
    }
    line.text += &next.text;
    line.right = next.right;
}

/// Writes the `lines` of one table. `push` adds those of a cell to the open block.
pub(super) fn write(
    lines: &[&Line],
    builder: &mut DocumentBuilder,
    mut push: impl FnMut(&[&Line], &mut DocumentBuilder),
) {
    let cell =
        |line: &Line| line.cell.map_or((0, 0, 1), |cell| (cell.row, cell.column, cell.columns));
    let rows: Vec<&[&Line]> = lines.chunk_by(|a, b| cell(a).0 == cell(b).0).collect();
    let body = || lines[rows[0].len()..].iter().copied();
    let heads_figures =
        |head: &&Line| are_figures(body().filter(|line| cell(line).1 == cell(head).1));
    let has_header = rows[0].iter().all(|line| line.is_bold) && !body().all(|line| line.is_bold)
        || !rows[0].iter().any(|line| are_figures([*line]))
            && rows[0].iter().take(MOST_COLUMNS).skip(1).any(heads_figures);
    builder.open_table();
    for (number, row) in rows.into_iter().enumerate() {
        builder.open_row();
        let mut next_column = 0;
        for lines in row.chunk_by(|a, b| cell(a).1 == cell(b).1) {
            let (_, column, columns) = cell(lines[0]);
            (next_column..column).for_each(|_| builder.close_cell(CellShape::default()));
            push(lines, builder);
            // A table's first row may be any of its rows if it runs on from another page. So,
            // without a sure sign of a header, its first cell is said to name that row.
            let is_header = number == 0 && (has_header || column == 0);
            if number == 0 && has_header {
                builder.end(BlockKind::Data)
            } else {
                end_cell(builder)
            };
            builder.close_cell(CellShape { columns, is_header, ..CellShape::default() });
            next_column = column + columns;
        }
    }
    builder.close_table();
}
