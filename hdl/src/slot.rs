//! Render slots: all that the video side knows of the game.

use dino_netlist::prelude::*;
use dino_sprites::Palette;

/// The playfield's width in game pixels.
pub const FIELD_WIDTH: u64 = 640;
/// The playfield's height in game pixels.
pub const FIELD_HEIGHT: u64 = 150;

/// A position across. A cactus leaving the screen has a negative x.
pub type X = Signed<12>;
/// A position down.
pub type Y = Signed<10>;
/// An index into the palette.
pub type Colour = Bits<COLOUR_BITS>;
pub const COLOUR_BITS: usize = clog2(Palette::COLOURS);
/// A row of the sprite table: a `Sprite`'s id, or a layer of the dino.
pub type SpriteId = Bits<9>;
/// Which element's slots are wanted. Later layers cover earlier ones.
pub type Layer = Bits<5>;
/// Which of an element's slots is wanted, or how many it has.
pub type SlotIndex = Bits<7>;

/// The dino's rows of the sprite table start here: 32 for each outfit, and 4 for each pose.
pub const FIRST_DINO_SPRITE: u64 = 256;

#[value]
pub enum Style {
    Sprite,
    /// A sprite whose ink is painted as faded ink.
    Faded,
    /// A rectangle's edge, one framebuffer pixel thick.
    Outline,
    Solid,
    Hidden,
}

/// One thing to draw, in game pixels. Later slots cover earlier ones.
#[value]
pub struct Slot {
    pub style: Style,
    pub sprite: SpriteId,
    pub x: X,
    pub y: Y,
    /// These three are for rectangles only.
    pub width: Bits<10>,
    pub height: Bits<8>,
    pub colour: Colour,
}

/// A plain sprite, and every number 0: `Slot { sprite, x, y, ..blank() }`.
pub fn blank() -> Slot {
    Slot::default()
}

/// The slot that the painter wants.
#[value]
pub struct Wanted {
    pub layer: Layer,
    pub index: SlotIndex,
}

/// A layer's answer. `count` follows [`Wanted`] at once, and `slot` within a clock.
#[value]
pub struct Offer {
    pub count: SlotIndex,
    pub slot: Slot,
}

/// Which row of the palette table to show: a level of night from 0 to 63, or the test colours.
pub type Lighting = Bits<7>;

/// The row whose first eight entries are the corners of the colour cube.
pub const TEST_LIGHTING: u64 = 64;
/// In that row an index's three bits are red, green and blue, lowest first.
pub const TEST_WHITE: u64 = 7;
