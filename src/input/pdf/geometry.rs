//! Transformations, rectangles, and a coarse map of what covers a page.

pub(super) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(super) struct Matrix(pub [f32; 6]);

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

    /// How many times longer it makes a length, at the least.
    pub fn scale(self) -> f32 {
        let [a, b, c, d, ..] = self.0;
        (a * a + b * b).min(c * c + d * d).sqrt()
    }

    /// Moves the origin, in the units that this matrix transforms from.
    pub fn shift(&mut self, by: Point) {
        (self.0[4], self.0[5]) = self.apply(by);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f32,
    pub bottom: f32,
    pub right: f32,
    pub top: f32,
}

impl Area {
    pub const EMPTY: Self =
        Self { left: f32::MAX, bottom: f32::MAX, right: f32::MIN, top: f32::MIN };

    /// The bounding box of the rectangle with these opposite corners, once it is transformed.
    pub fn around([left, bottom, right, top]: [f32; 4], matrix: Matrix) -> Self {
        let corners = [(left, bottom), (left, top), (right, bottom), (right, top)];
        corners.into_iter().fold(Self::EMPTY, |area, corner| area.with(matrix.apply(corner)))
    }

    pub fn with(self, (x, y): Point) -> Self {
        self.union(Self { left: x, bottom: y, right: x, top: y })
    }

    pub fn union(self, other: Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        Self { left, right, bottom: self.bottom.min(other.bottom), top: self.top.max(other.top) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        Self { left, right, bottom: self.bottom.max(other.bottom), top: self.top.min(other.top) }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.top - self.bottom
    }

    pub fn is_empty(self) -> bool {
        !(self.left < self.right && self.bottom < self.top)
    }

    pub fn has(self, (x, y): Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.bottom..=self.top).contains(&y)
    }

    pub fn grown(self, x: f32, y: f32) -> Self {
        Self {
            left: self.left - x,
            bottom: self.bottom - y,
            right: self.right + x,
            top: self.top + y,
        }
    }

    /// Where a point is, from 0 to 1 across the area and up it.
    pub fn relative(self, (x, y): Point) -> Point {
        ((x - self.left) / self.width(), (y - self.bottom) / self.height())
    }
}

const GRID_SIDE: usize = u64::BITS as usize;

/// A bit for each cell of a grid over the page, so that any number of shapes takes fixed room.
pub(super) struct Cover {
    page: Area,
    rows: [u64; GRID_SIDE],
}

impl Cover {
    pub fn new(page: Area) -> Self {
        Self { page, rows: [0; GRID_SIDE] }
    }

    fn cell(&self, point: Point) -> [usize; 2] {
        let (x, y) = self.page.relative(point);
        [x, y].map(|share| ((share * GRID_SIDE as f32) as usize).min(GRID_SIDE - 1))
    }

    pub fn add(&mut self, area: Area) {
        if !area.is_empty() {
            let [left, bottom] = self.cell((area.left, area.bottom));
            let [right, top] = self.cell((area.right, area.top));
            let columns = u64::MAX << left & u64::MAX >> (GRID_SIDE - 1 - right);
            self.rows.iter_mut().take(top + 1).skip(bottom).for_each(|row| *row |= columns);
        }
    }

    pub fn has(&self, point: Point) -> bool {
        let [column, row] = self.cell(point);
        self.rows[row] >> column & 1 == 1
    }

    pub fn share_of_page(&self) -> f32 {
        self.rows.iter().map(|row| row.count_ones()).sum::<u32>() as f32
            / (GRID_SIDE * GRID_SIDE) as f32
    }
}
