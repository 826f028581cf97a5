//! A rectangle of palette indices.

use crate::{Palette, Scale};

/// A rectangle of pixels, by its top-left corner and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    /// An area given in game pixels, in the pixels of a sheet at `scale`.
    pub fn scaled(self, scale: Scale) -> Self {
        let [x, y, width, height] =
            [self.x, self.y, self.width, self.height].map(|length| length * scale.factor());
        Self { x, y, width, height }
    }

    /// Every pixel of it, row by row.
    pub fn points(self) -> impl Iterator<Item = (u32, u32)> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

/// Palette indices, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub width: u32,
    pub height: u32,
    pub texels: Vec<u8>,
}

impl Picture {
    pub fn from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> u8) -> Self {
        let texels = Area { x: 0, y: 0, width, height }.points().map(|(x, y)| texel(x, y));
        Self { width, height, texels: texels.collect() }
    }

    pub fn texel(&self, x: u32, y: u32) -> u8 {
        self.texels[(y * self.width + x) as usize]
    }

    pub fn area(&self) -> Area {
        Area { x: 0, y: 0, width: self.width, height: self.height }
    }

    pub fn cropped(&self, area: Area) -> Self {
        Self::from_fn(area.width, area.height, |x, y| self.texel(area.x + x, area.y + y))
    }

    /// Twice the size, with each texel repeated.
    pub fn doubled(&self) -> Self {
        Self::from_fn(self.width * 2, self.height * 2, |x, y| self.texel(x / 2, y / 2))
    }

    /// Twice the size, with staircases rounded off by the EPX rule: a texel's corner takes the
    /// colour of the two neighbours that meet there, unless that would cut a line.
    pub fn smoothly_doubled(&self) -> Self {
        Self::from_fn(self.width * 2, self.height * 2, |fine_x, fine_y| {
            let (x, y) = (fine_x / 2, fine_y / 2);
            let neighbour = |right: i32, down: i32| {
                let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
                let is_inside = x < self.width && y < self.height;
                if is_inside { self.texel(x, y) } else { Palette::BACKGROUND }
            };
            let [right, down] = [fine_x, fine_y].map(|fine| if fine % 2 == 0 { -1 } else { 1 });
            let (beside, stacked) = (neighbour(right, 0), neighbour(0, down));
            let cuts_a_line = beside == neighbour(-right, 0) || stacked == neighbour(0, -down);
            if beside == stacked && !cuts_a_line { beside } else { self.texel(x, y) }
        })
    }

    /// The least area that holds every opaque texel, if there is any.
    pub fn opaque_area(&self) -> Option<Area> {
        let opaque =
            || self.area().points().filter(|&(x, y)| self.texel(x, y) != Palette::BACKGROUND);
        let (left, right) = (opaque().map(|(x, _)| x).min()?, opaque().map(|(x, _)| x).max()?);
        let (top, bottom) = (opaque().next()?.1, opaque().last()?.1);
        Some(Area { x: left, y: top, width: right - left + 1, height: bottom - top + 1 })
    }
}

/// Sets boxes out like words on a page: left to right, and on a new line when one is full.
pub(crate) struct Page {
    width: u32,
    gap: u32,
    x: u32,
    y: u32,
    bottom: u32,
}

impl Page {
    /// A page that leaves `gap` between boxes and round its edge.
    pub fn new(width: u32, gap: u32) -> Self {
        Self { width, gap, x: gap, y: gap, bottom: gap }
    }

    pub fn place(&mut self, (width, height): (u32, u32)) -> Area {
        if self.x + width + self.gap > self.width {
            self.new_line();
        }
        let area = Area { x: self.x, y: self.y, width, height };
        self.x += width + self.gap;
        self.bottom = self.bottom.max(self.y + height + self.gap);
        area
    }

    pub fn new_line(&mut self) {
        (self.x, self.y) = (self.gap, self.bottom);
    }

    /// Width and height so far.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.bottom)
    }
}
