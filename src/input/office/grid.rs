//! How many columns and rows each cell of a table spans.
//!
//! Word and RTF keep a merged cell as several, and mark those that go on from a neighbour. RTF has
//! no columns either, but only the place where each cell ends.

use foldhash::HashMap;

use crate::document::table::CellShape;

/// What a format says of a cell.
#[derive(Default, Clone, Copy)]
pub struct Cell {
    pub shape: CellShape,
    pub joins_above: bool,
    pub joins_left: bool,
    pub right_edge: Option<i32>,
}

struct Slot {
    cell: Cell,
    id: usize,
    /// A cell with text is never merged away.
    is_empty: bool,
}

#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<Vec<Slot>>,
    open_row: Vec<Slot>,
}

impl Grid {
    pub fn add(&mut self, cell: Cell, id: usize, is_empty: bool) {
        self.open_row.push(Slot { cell, id, is_empty });
    }

    /// Ends the row. Any `cells` replace what was said of it.
    pub fn end_row(&mut self, cells: &[Cell]) {
        self.open_row.iter_mut().zip(cells).for_each(|(slot, cell)| slot.cell = *cell);
        self.rows.push(std::mem::take(&mut self.open_row));
    }

    /// The id and shape of each cell that is not merged into another.
    pub fn into_shapes(mut self) -> Vec<(usize, CellShape)> {
        self.end_row(&[]);
        let fullest = self.rows.iter().max_by_key(|row| row.len()).into_iter().flatten();
        let edges: Vec<i32> = fullest.filter_map(|slot| slot.cell.right_edge).collect();
        let mut shapes: Vec<(usize, CellShape)> = Vec::new();
        // By its first column, the index in `shapes` of each cell of the row above.
        let mut above = HashMap::<usize, usize>::default();
        for row in &self.rows {
            let (mut column, mut here, first) = (0_usize, HashMap::default(), shapes.len());
            let mut left = None;
            for &Slot { cell, id, is_empty } in row {
                let end = cell.right_edge.filter(|_| row.len() < edges.len());
                let span = end.map(|end| (nearest(&edges, end) + 1).saturating_sub(column));
                let columns = span.unwrap_or(cell.shape.columns).max(1);
                match (above.get(&column), left) {
                    (Some(&origin), _) if cell.joins_above && is_empty => {
                        shapes[origin].1.rows += 1;
                        here.insert(column, origin);
                        left = Some(origin);
                    }
                    (_, Some(origin)) if cell.joins_left && is_empty => {
                        // A cell from a row above has its width already.
                        let shape = &mut shapes[origin].1;
                        let added = if origin < first { 0 } else { columns };
                        shape.columns = shape.columns.saturating_add(added);
                    }
                    _ => {
                        here.insert(column, shapes.len());
                        left = Some(shapes.len());
                        shapes.push((id, CellShape { columns, ..cell.shape }));
                    }
                }
                column = column.saturating_add(columns);
            }
            above = here;
        }
        shapes
    }
}

/// The index of the edge that is nearest to `place`.
fn nearest(edges: &[i32], place: i32) -> usize {
    let next = edges.partition_point(|&edge| edge < place);
    let around = next.saturating_sub(1)..edges.len().min(next + 1);
    around.min_by_key(|&index| edges[index].abs_diff(place)).unwrap_or(0)
}
