//! What the video pins carry, and when.

use dino_video::Pins;
use dino_video::VideoMode;

const NAMES: [&str; 6] = ["hsync", "vsync", "red", "green", "blue", "de"];

/// The timing that a signal really has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raster {
    /// Under the name of the nearest standard, with all of a line's figures in clocks.
    pub mode: VideoMode,
    /// Pixels across, which are fewer than the visible clocks if the design divides its clock.
    pub width: u32,
    /// From one vertical sync to the next, even if that is no whole number of lines.
    pub frame_clocks: u64,
}

impl From<VideoMode> for Raster {
    fn from(mode: VideoMode) -> Self {
        Self { mode, width: mode.horizontal.visible, frame_clocks: mode.frame_clocks() }
    }
}

/// The video pins at one clock.
#[derive(Clone, Copy, Default)]
pub struct Levels {
    pub colour: [u8; 3],
    pub in_hsync: bool,
    pub in_vsync: bool,
    pub de: bool,
}

/// Which video pins a design has, and how wide.
#[derive(Clone, Copy)]
pub struct Wiring {
    pub(super) colour_bits: [u32; 3],
    pub(super) has_de: bool,
}

impl Wiring {
    pub fn of(pins: &Pins) -> Self {
        let bits = |name| pins.named(name).map_or(0, |pin| pin.width);
        Self { colour_bits: ["red", "green", "blue"].map(bits), has_de: bits("de") > 0 }
    }

    /// The pins to watch, as one watch on the pixel clock.
    pub fn names(&self) -> &'static [&'static str] {
        &NAMES[..NAMES.len() - usize::from(!self.has_de)]
    }

    pub fn has_de(&self) -> bool {
        self.has_de
    }

    #[inline]
    pub(super) fn levels(&self, value: u64, mode: &VideoMode) -> Levels {
        let mut rest = value >> 2;
        let mut next_level = |bits: u32| {
            let mut level = (rest << (8 - bits)) as u32 & 0xff;
            rest >>= bits;
            // A narrow colour repeats its bits, so that its brightest is 255.
            level |= level >> bits;
            level |= level >> (2 * bits);
            (level | level >> (4 * bits).min(8)) as u8
        };
        let [red, green, blue] = self.colour_bits;
        let colour = [next_level(red), next_level(green), next_level(blue)];
        Levels {
            colour,
            in_hsync: (value & 1 != 0) == mode.horizontal.sync_is_high,
            in_vsync: (value & 2 != 0) == mode.vertical.sync_is_high,
            de: rest & 1 != 0,
        }
    }
}

/// How many lines these clocks make, to the nearest. Designs differ on where in a line vsync
/// changes, so this is what says which line an hsync starts.
pub fn lines_in(clocks: u64, line_clocks: u32) -> u32 {
    ((clocks + u64::from(line_clocks / 2)) / u64::from(line_clocks)) as u32
}
