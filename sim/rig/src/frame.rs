use std::ops::Range;

/// One picture, as a monitor saw it on the pins.
///
/// It is kept as runs of one colour, which is how the pins' changes arrive.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Frame {
    width: u32,
    /// Each run's length and colour. No run crosses the end of a row, or follows one of its colour.
    runs: Vec<(u32, [u8; 3])>,
    /// For each finished row, the number of runs up to its end.
    row_ends: Vec<usize>,
}

impl Frame {
    pub(crate) fn empty(width: u32) -> Self {
        Self { width, runs: Vec::new(), row_ends: Vec::new() }
    }

    /// An empty one, with room for as much as this has.
    pub(crate) fn successor(&self) -> Self {
        let (runs, rows) = (self.runs.len(), self.row_ends.len());
        Self {
            runs: Vec::with_capacity(runs + runs / 8),
            row_ends: Vec::with_capacity(rows),
            ..*self
        }
    }

    #[inline]
    pub(crate) fn push_run(&mut self, pixels: u32, colour: [u8; 3]) {
        let row_start = self.row_ends.last().copied().unwrap_or(0);
        match self.runs[row_start..].last_mut() {
            Some((length, last)) if *last == colour => *length += pixels,
            _ => self.runs.push((pixels, colour)),
        }
    }

    pub(crate) fn end_row(&mut self) {
        self.row_ends.push(self.runs.len());
    }

    pub(crate) fn size_bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.row_ends[..])
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> u32 {
        self.row_ends.len() as u32
    }

    /// A row from left to right, as lengths and their red, green and blue.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn runs(&self, y: u32) -> &[(u32, [u8; 3])] {
        let start = y.checked_sub(1).map_or(0, |above| self.row_ends[above as usize]);
        &self.runs[start..self.row_ends[y as usize]]
    }

    /// Red, green and blue at one place.
    ///
    /// # Panics
    ///
    /// If it is outside the frame.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let mut end = 0;
        let run = self.runs(y).iter().find(|(length, _)| {
            end += length;
            x < end
        });
        run.expect("x is inside the frame").1
    }

    /// Whether it is all of one colour.
    pub fn is_plain(&self) -> bool {
        self.runs.windows(2).all(|pair| pair[0].1 == pair[1].1)
    }

    /// Only these rows.
    ///
    /// # Panics
    ///
    /// If any is outside the frame.
    #[must_use]
    pub fn cropped(&self, rows: Range<u32>) -> Self {
        let mut part = Self::empty(self.width);
        for y in rows {
            part.runs.extend(self.runs(y));
            part.end_row();
        }
        part
    }

    /// Three bytes a pixel, row by row.
    pub fn to_rgb(&self) -> Vec<u8> {
        let row_bytes = self.width as usize * 3;
        let mut bytes = Vec::with_capacity(row_bytes * self.row_ends.len());
        for y in 0..self.height() {
            if y > 0 && self.runs(y) == self.runs(y - 1) {
                bytes.extend_from_within(bytes.len() - row_bytes..);
            } else {
                let pixels = self
                    .runs(y)
                    .iter()
                    .flat_map(|&(length, colour)| std::iter::repeat_n(colour, length as usize));
                pixels.for_each(|colour| bytes.extend(colour));
            }
        }
        bytes
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Frame({} x {}, {} runs)", self.width, self.height(), self.runs.len())
    }
}
