//! Transformations, rectangles, and a coarse map of what covers a page.

pub(in crate::input::pdf) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(in crate::input::pdf) struct Matrix(pub [f32; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn apply(self, (x, y): Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        (a * x + c * y + e, b * x + d * y + f)
    }

    /// This transformation, and then `outer`.
    pub fn then(self, outer: Self) -> Self {
        let ([a, b, c, d, e, f], [g, h, i, j, ..]) = (self.0, outer.0);
        let (x, y) = outer.apply((e, f));
        Self([a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, x, y])
    }

    /// Moves the origin, in this matrix's own units.
    pub fn shift(&mut self, by: Point) {
        (self.0[4], self.0[5]) = self.apply(by);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub low: Point,
    pub high: Point,
}

impl Area {
    pub const EMPTY: Self = Self { low: (f32::MAX, f32::MAX), high: (f32::MIN, f32::MIN) };

    /// What holds the rectangle with these opposite corners, once it is transformed.
    pub fn around([left, bottom, right, top]: [f32; 4], matrix: Matrix) -> Self {
        let corners = [(left, bottom), (left, top), (right, bottom), (right, top)];
        corners.into_iter().fold(Self::EMPTY, |area, corner| area.with(matrix.apply(corner)))
    }

    pub fn with(self, (x, y): Point) -> Self {
        Self {
            low: (self.low.0.min(x), self.low.1.min(y)),
            high: (self.high.0.max(x), self.high.1.max(y)),
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            low: (self.low.0.max(other.low.0), self.low.1.max(other.low.1)),
            high: (self.high.0.min(other.high.0), self.high.1.min(other.high.1)),
        }
    }

    pub fn is_empty(self) -> bool {
        !(self.low.0 < self.high.0 && self.low.1 < self.high.1)
    }

    pub fn is_near(self, (x, y): Point, reach: f32) -> bool {
        (self.low.0 - reach..self.high.0 + reach).contains(&x)
            && (self.low.1 - reach..self.high.1 + reach).contains(&y)
    }

    /// Where a point is, from 0 to 1 across the area and up it.
    pub fn share(self, (x, y): Point) -> Point {
        let (width, height) = (self.high.0 - self.low.0, self.high.1 - self.low.1);
        ((x - self.low.0) / width, (y - self.low.1) / height)
    }
}

const CELLS: usize = u64::BITS as usize;

/// A bit for each cell of a grid over the page, so that any number of shapes takes fixed room.
pub(super) struct Cover {
    page: Area,
    rows: [u64; CELLS],
}

impl Cover {
    pub fn new(page: Area) -> Self {
        Self { page, rows: [0; CELLS] }
    }

    fn cell(&self, point: Point) -> [usize; 2] {
        let (x, y) = self.page.share(point);
        [x, y].map(|share| ((share * CELLS as f32) as usize).min(CELLS - 1))
    }

    pub fn add(&mut self, area: Area) {
        if !area.is_empty() {
            let ([left, bottom], [right, top]) = (self.cell(area.low), self.cell(area.high));
            let columns = u64::MAX << left & u64::MAX >> (CELLS - 1 - right);
            self.rows.iter_mut().take(top + 1).skip(bottom).for_each(|row| *row |= columns);
        }
    }

    pub fn has(&self, point: Point) -> bool {
        let [column, row] = self.cell(point);
        self.rows[row] >> column & 1 == 1
    }

    pub fn share_of_page(&self) -> f32 {
        self.rows.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (CELLS * CELLS) as f32
    }
}
