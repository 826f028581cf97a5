//! Draws the picture where the syncs put it, whatever is wrong with them.

use super::signal::{Levels, Raster, lines_in};
use crate::Frame;
use std::ops::Range;

const BLACK: [u8; 3] = [0; 3];

#[derive(Clone)]
pub struct Screen {
    raster: Raster,
    changed_at: u64,
    vsync_at: Option<u64>,
    /// The clock of the first pixel of the row being drawn, and how many pixels it has.
    row: Option<(u64, u32)>,
    partial: Partial,
    picture: Frame,
    /// Rows finished since the last vsync.
    rows: u32,
    finished: Option<Frame>,
}

/// A pixel that the beam is part of the way through. It has the colour that it began with, unless it holds
/// a dot that is shorter than a pixel. Then the eye would see a mixture.
#[derive(Clone, Default)]
struct Partial {
    first: [u8; 3],
    sums: [u64; 3],
    has_fine_dot: bool,
}

impl Partial {
    /// Takes a run along the row, in units of which a pixel has `pixel`. Gives this pixel if that ends it.
    fn add(
        &mut self,
        run: Range<u64>,
        pixel: u64,
        colour: [u8; 3],
        is_fine: bool,
    ) -> Option<[u8; 3]> {
        let (boundary, mut ended) = (run.start.next_multiple_of(pixel), None);
        if run.start < boundary && !run.is_empty() {
            let length = run.end.min(boundary) - run.start;
            self.sums
                .iter_mut()
                .zip(colour)
                .for_each(|(sum, level)| *sum += u64::from(level) * length);
            self.has_fine_dot |= is_fine;
            let shown = if self.has_fine_dot {
                self.sums.map(|sum| (sum / pixel) as u8)
            } else {
                self.first
            };
            ended = (run.end >= boundary).then_some(shown);
        }
        if run.end >= boundary {
            let sums = colour.map(|level| u64::from(level) * (run.end % pixel));
            *self = Self {
                first: colour,
                sums,
                has_fine_dot: is_fine && !run.end.is_multiple_of(pixel),
            };
        }
        ended
    }
}

impl Screen {
    pub fn new(raster: &Raster) -> Self {
        let (changed_at, vsync_at, row, partial, rows, finished) = Default::default();
        let picture = Frame::empty(raster.width);
        Self { raster: *raster, changed_at, vsync_at, row, partial, picture, rows, finished }
    }

    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub fn take_frame(&mut self) -> Option<Frame> {
        self.finished.take()
    }

    /// Draws what was on the pins until `now`. Gives its colour if some of it missed the picture.
    #[inline]
    pub fn see(&mut self, now: u64, old: Levels, new: Levels) -> Option<[u8; 3]> {
        let (across, down) = (self.raster.mode.horizontal, self.raster.mode.vertical);
        let (since, visible) =
            (std::mem::replace(&mut self.changed_at, now), across.visible.into());
        let mut has_missed = self.vsync_at.is_some();
        if let Some((start, drawn)) = &mut self.row {
            let clocks = now.saturating_sub(*start).min(visible);
            let mut pixels = clocks as u32;
            let width = u64::from(self.raster.width);
            if width != visible {
                let run = since.saturating_sub(*start).min(visible) * width..clocks * width;
                let is_fine = (now - since + 1) * width <= visible;
                pixels = (run.end / visible) as u32;
                if let Some(colour) = self.partial.add(run, visible, old.colour, is_fine) {
                    self.picture.push_run(1, colour);
                    *drawn += 1;
                }
            }
            if pixels > *drawn {
                self.picture.push_run(pixels - std::mem::replace(drawn, pixels), old.colour);
            }
            has_missed = since < *start || now > *start + visible;
            if clocks == visible {
                self.fill_to(self.rows + 1);
            }
        }
        if new.in_vsync && !old.in_vsync {
            if self.rows > 0 {
                self.fill_to(down.visible);
            }
            (self.vsync_at, self.rows) = (Some(now), 0);
        }
        if new.in_hsync
            && !old.in_hsync
            && let Some(vsync_at) = self.vsync_at
        {
            self.fill_to(self.rows + u32::from(self.row.is_some()));
            let line = lines_in(now - vsync_at, across.total());
            let row = line.checked_sub(down.sync + down.back_porch);
            if let Some(row) = row.filter(|row| (self.rows..down.visible).contains(row)) {
                self.fill_to(row);
                self.row = Some((now + u64::from(across.sync + across.back_porch), 0));
            }
        }
        (has_missed && old.colour != BLACK).then_some(old.colour)
    }

    /// Finishes rows, in black, until there are this many.
    fn fill_to(&mut self, rows: u32) {
        while self.rows < rows {
            let drawn = self.row.take().map_or(0, |(_, drawn)| drawn);
            if drawn < self.raster.width {
                self.picture.push_run(self.raster.width - drawn, BLACK);
            }
            self.picture.end_row();
            self.rows += 1;
            if self.rows == self.raster.mode.vertical.visible {
                let next = self.picture.successor();
                self.finished = Some(std::mem::replace(&mut self.picture, next));
            }
        }
    }
}
