//! The description of a table's row, which RTF gives apart from the text of its cells.

use crate::input::office::grid::Cell;

/// It holds for the following rows too, until another is given.
#[derive(Default)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    next: Cell,
    is_header: bool,
}

impl Row {
    pub fn set(&mut self, word: &str, number: Option<i32>) {
        match word {
            "trowd" => *self = Self::default(),
            "trhdr" => self.is_header = true,
            "clvmrg" => self.next.joins_above = true,
            "clmrg" => self.next.joins_left = true,
            "cellx" => {
                self.next.shape.is_header = self.is_header;
                self.cells.push(Cell { right_edge: number, ..std::mem::take(&mut self.next) });
            }
            _ => {}
        }
    }
}
