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

    /// A picture in game pixels, with each repeated to suit `scale`.
    pub fn enlarged(&self, scale: Scale) -> Self {
        let factor = scale.factor();
        Self::from_fn(self.width * factor, self.height * factor, |x, y| {
            self.texel(x / factor, y / factor)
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
