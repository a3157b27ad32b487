//! The cells of a table: drawn as a grid, set in columns, or written as a list or as CSV.

use super::line::Line;

/// The markup of each cell of each row, and how many of the rows are the header.
#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Vec<String>>,
    pub header_rows: usize,
}

impl Table {
    /// `lines` open with the upper border.
    pub fn drawn(lines: &[Line]) -> Self {
        if lines[0].text.starts_with('+') { Self::grid(lines) } else { Self::simple(lines) }
    }

    fn grid(lines: &[Line]) -> Self {
        let (mut table, mut is_new_row) = (Self::default(), true);
        let mut border = "";
        for line in lines {
            if line.is_table_border() {
                (border, is_new_row) = (line.text, true);
                if line.text.starts_with("+=") {
                    table.header_rows = table.rows.len();
                }
            } else {
                // A `|` separates cells only below a `+` of the border.
                let mut columns = 1..;
                let inside = line.text.strip_prefix('|').unwrap_or(line.text);
                let cells = inside.split_terminator(|c| {
                    let above = columns.next().and_then(|at| border.as_bytes().get(at));
                    c == '|' && above.is_none_or(|&sign| sign == b'+')
                });
                table.add_line(cells.map(String::from), std::mem::take(&mut is_new_row));
            }
        }
        table
    }

    fn simple(lines: &[Line]) -> Self {
        let (mut table, border) = (Self::default(), lines[0]);
        let mut starts = vec![0];
        starts.extend(border.text.match_indices(" =").map(|(at, _)| at + 1));
        for (number, line) in lines.iter().enumerate().skip(1) {
            if line.is_table_border() && number + 1 < lines.len() {
                table.header_rows = table.rows.len();
            } else if !line.text.chars().all(|c| "-= ".contains(c)) {
                let (mut cells, mut last) = (vec![String::new()], ' ');
                let indent = std::iter::repeat_n(' ', line.indent.saturating_sub(border.indent));
                for (column, c) in indent.chain(line.text.chars()).enumerate() {
                    // No word is cut, as a cell may span columns.
                    if last == ' ' && starts.get(cells.len()).is_some_and(|&start| start <= column)
                    {
                        cells.push(String::new());
                    }
                    cells.last_mut().into_iter().for_each(|cell| cell.push(c));
                    last = c;
                }
                let is_new_row = !cells[0].trim().is_empty();
                table.add_line(cells, is_new_row);
            }
        }
        table
    }

    /// The body of a `list-table`: an item for each row, which holds an item for each cell.
    pub fn listed(lines: &[Line], header_rows: usize) -> Self {
        let mut table = Self { header_rows, ..Self::default() };
        let mut filled = lines.iter().filter(|line| !line.is_blank()).peekable();
        let row_indent = filled.peek().map_or(0, |first| first.indent);
        let mut cell_indent = 0;
        for mut line in filled.copied() {
            if line.indent <= row_indent {
                table.rows.push(Vec::new());
                line = line.without_marker().unwrap_or(line);
                cell_indent = line.indent;
            }
            let Some(row) = table.rows.last_mut() else { continue };
            match (line.without_marker().filter(|_| line.indent <= cell_indent), row.last_mut()) {
                (None, Some(cell)) => cell.extend([" ", line.text]),
                (item, _) => row.push(item.unwrap_or(line).text.into()),
            }
        }
        table
    }

    /// The body of a `csv-table`, below the names that its options may give.
    pub fn separated(names: Option<&str>, lines: &[Line], header_rows: usize) -> Self {
        let filled = lines.iter().filter(|line| !line.is_blank()).map(|line| line.text);
        let cells = |line: &str| {
            let mut is_quoted = false;
            let parts = line.split(|c| {
                is_quoted ^= c == '"';
                c == ',' && !is_quoted
            });
            parts.map(|cell| cell.trim().trim_matches('"').to_owned()).collect()
        };
        Self {
            rows: names.into_iter().chain(filled).map(cells).collect(),
            header_rows: header_rows.saturating_add(usize::from(names.is_some())),
        }
    }

    fn add_line(&mut self, cells: impl IntoIterator<Item = String>, is_new_row: bool) {
        let Some(row) = self.rows.last_mut().filter(|_| !is_new_row) else {
            return self.rows.push(cells.into_iter().collect());
        };
        for (column, cell) in cells.into_iter().enumerate() {
            match row.get_mut(column) {
                Some(start) => start.extend([" ", &cell]),
                None => row.push(cell),
            }
        }
    }
}
