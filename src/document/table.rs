//! A table's cells as rows that can be read alone: `Plan: Basic; Price: 4 euros`.

use super::model::BlockKind;

/// A longer name is a note on its column, and is not repeated in every row.
const LONGEST_NAME_BYTES: usize = 80;
/// Columns past this many have no names.
const MOST_COLUMNS: usize = 64;
const MOST_HEADER_ROWS: usize = 3;
/// With fewer columns, a first row that is not marked as a header may be a key and its value.
const FEWEST_COLUMNS_FOR_UNMARKED_HEADER: usize = 3;

/// A longer table repeats its columns' names only if they take fewer bytes than its cells.
const MOST_ROWS_ALWAYS_NAMED: usize = 24;

/// A cell that reaches down is repeated in each of its rows, within these bounds for a row.
const MOST_REPEATED_CELLS: usize = 4;
const LONGEST_REPEATED_BYTES: usize = 200;

/// A block's kind and text.
pub(super) type Piece = (BlockKind, String);

/// What a format says of a cell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CellShape {
    pub columns: usize,
    pub rows: usize,
    pub is_header: bool,
}

impl Default for CellShape {
    fn default() -> Self {
        Self { columns: 1, rows: 1, is_header: false }
    }
}

pub(super) struct Cell {
    pub shape: CellShape,
    pub pieces: Vec<Piece>,
}

impl Cell {
    /// Its text, unless it holds more than data.
    fn data(&self) -> Option<String> {
        let is_data = self.pieces.iter().all(|(kind, _)| *kind == BlockKind::Data);
        let texts = self.pieces.iter().map(|(_, text)| text.as_str());
        is_data.then(|| texts.collect::<Vec<_>>().join(" "))
    }

    fn is_repeated(&self) -> bool {
        let is_short = |text: String| (1..=LONGEST_REPEATED_BYTES).contains(&text.len());
        self.shape.rows > 1 && self.data().is_some_and(is_short)
    }
}

/// `cell` after the name of its column.
pub(crate) fn named(name: &str, cell: &str) -> String {
    match name.trim().trim_end_matches(':') {
        name if name.is_empty() || name.len() > LONGEST_NAME_BYTES => cell.trim().to_owned(),
        name => format!("{name}: {}", cell.trim()),
    }
}

/// One row of `cells`.
pub(crate) fn joined(cells: &[String]) -> String {
    let mut row = String::new();
    for cell in cells {
        if !row.is_empty() {
            row.push_str(if row.ends_with([':', ';']) { " " } else { "; " });
        }
        row.push_str(cell);
    }
    row
}

/// The blocks of each row. Cells of data side by side make one block, and prose stays as it is.
pub(super) fn lay_out(rows: &[Vec<Cell>]) -> Vec<Vec<Piece>> {
    let titles = rows.iter().take_while(|row| row.len() < 2).count();
    let header = titles..titles + header_rows(&rows[titles..]);
    let starts = first_columns(rows);
    let mut names = vec![String::new(); MOST_COLUMNS];
    for row in header.clone() {
        for (cell, &start) in rows[row].iter().zip(&starts[row]) {
            let text = cell.data().unwrap_or_default();
            for name in names.iter_mut().skip(start).take(cell.shape.columns) {
                if name.len() <= LONGEST_NAME_BYTES {
                    *name = format!("{name} {text}").trim().into();
                }
            }
        }
    }

    let pieces = rows.iter().flatten().flat_map(|cell| &cell.pieces);
    let cell_bytes: usize = pieces.map(|(_, text)| text.len()).sum();
    let name_bytes = rows.len() * names.iter().map(String::len).sum::<usize>();
    let repeats_names = rows.len() <= MOST_ROWS_ALWAYS_NAMED || name_bytes <= cell_bytes;

    // For each column, whether it has a name that no row has repeated yet.
    let mut is_name_unused: Vec<bool> = names.iter().map(|name| !name.is_empty()).collect();
    // The cells from rows above that are still to be repeated, with their columns and last rows.
    let mut reaching: Vec<(&Cell, usize, usize)> = Vec::new();
    let lay_out_row = |number: usize| {
        let mut row: Vec<_> = rows[number].iter().zip(starts[number].iter().copied()).collect();
        reaching.retain(|&(.., end)| number < end);
        let from_above = reaching.len();
        for &(cell, column) in row.iter().filter(|_| number >= header.end) {
            if reaching.len() < MOST_REPEATED_CELLS && cell.is_repeated() {
                reaching.push((cell, column, number.saturating_add(cell.shape.rows)));
            }
        }
        if from_above > 0 && row.iter().any(|(cell, _)| !cell.pieces.is_empty()) {
            row.extend(reaching[..from_above].iter().map(|&(cell, column, _)| (cell, column)));
            row.sort_by_key(|&(_, column)| column);
        }
        let has_names = repeats_names && number >= header.end && row.len() > 1;
        let (mut pieces, mut run) = (Vec::new(), Vec::new());
        for (cell, column) in row {
            match (cell.data(), names.get(column).filter(|_| has_names)) {
                (Some(text), _) if text.is_empty() => {}
                (Some(text), None) => run.push(text),
                (Some(text), Some(name)) => {
                    let spanned = (column..MOST_COLUMNS).take(cell.shape.columns.max(1));
                    for column in spanned.filter(|&column| names[column] == *name) {
                        is_name_unused[column] &= name.len() > LONGEST_NAME_BYTES;
                    }
                    run.push(named(name, &text));
                }
                (None, _) => {
                    pieces.push((BlockKind::Data, joined(&std::mem::take(&mut run))));
                    pieces.extend(cell.pieces.iter().cloned());
                }
            }
        }
        pieces.push((BlockKind::Data, joined(&run)));
        pieces
    };
    let mut laid_out: Vec<_> = (0..rows.len()).map(lay_out_row).collect();
    // A header stays if the rows do not repeat all of it.
    let is_too_wide = starts[header.clone()].iter().any(|row| row.contains(&MOST_COLUMNS));
    if !is_name_unused.contains(&true) && !is_too_wide {
        laid_out.drain(header);
    }
    laid_out
}

/// How many of the first rows name the columns.
fn header_rows(rows: &[Vec<Cell>]) -> usize {
    let [first, body @ ..] = rows else { return 0 };
    let is_marked = |row: &&Vec<Cell>| {
        let mut filled = row.iter().filter(|cell| !cell.pieces.is_empty());
        row.len() > 1 && filled.all(|cell| cell.shape.is_header && cell.data().is_some())
    };
    let marked = rows.iter().take_while(is_marked).count();
    if marked > 0 && marked < rows.len() && marked <= MOST_HEADER_ROWS {
        return marked.max(tiers(rows));
    }
    let has_digit = |cell: &Cell| cell.data().map(|text| text.contains(char::is_numeric));
    let is_of_numbers = |column: usize| {
        let mut filled = body.iter().filter(|row| row.iter().any(|cell| !cell.pieces.is_empty()));
        filled.all(|row| row.get(column).and_then(has_digit) == Some(true))
    };
    let names_its_row = first[0].shape.is_header && !first[1].shape.is_header;
    let is_label = |cell: &Cell| has_digit(cell) == Some(false);
    let is_header = !body.is_empty()
        && !names_its_row
        && first.iter().all(is_label)
        && first[1..].iter().all(|cell| !cell.pieces.is_empty())
        && (first.len() >= FEWEST_COLUMNS_FOR_UNMARKED_HEADER || is_of_numbers(1));
    if is_header { tiers(rows) } else { 0 }
}

/// How many rows a header has if some of its cells reach down, beside others that head several.
fn tiers(rows: &[Vec<Cell>]) -> usize {
    let height = rows[0].iter().map(|cell| cell.shape.rows).max().unwrap_or(1);
    let is_tiered = (2..rows.len().min(MOST_HEADER_ROWS + 1)).contains(&height)
        && rows[0].iter().any(|cell| cell.shape.columns > 1)
        && rows[..height].iter().flatten().all(|cell| cell.data().is_some());
    if is_tiered { height } else { 1 }
}

/// The column in which each cell starts, past the cells that reach down from above.
fn first_columns(rows: &[Vec<Cell>]) -> Vec<Vec<usize>> {
    let mut free_from_row = [0; MOST_COLUMNS];
    let of_row = |(number, row): (usize, &Vec<Cell>)| {
        let mut next = 0;
        let place = |cell: &Cell| {
            let taken = free_from_row.iter().skip(next).take_while(|&&free| free > number);
            let start = next + taken.count();
            next = start.saturating_add(cell.shape.columns).min(MOST_COLUMNS);
            free_from_row[start..next].fill(number.saturating_add(cell.shape.rows));
            start
        };
        row.iter().map(place).collect()
    };
    rows.iter().enumerate().map(of_row).collect()
}
