//! Render slots: all that the video side knows of the game.

use dino_netlist::prelude::*;

/// The playfield's width in game pixels.
pub const FIELD_WIDTH: u64 = 640;
/// The playfield's height in game pixels.
pub const FIELD_HEIGHT: u64 = 150;

/// A position across, in two's complement, so that a cactus leaving the screen has a negative x.
pub type X = Bits<12>;
/// A position down, in two's complement.
pub type Y = Bits<10>;
/// An index into the palette.
pub type Colour = Bits<3>;
/// A row of the sprite table: a `Sprite`'s id, or a layer of the dino.
pub type SpriteId = Bits<9>;
/// Which of an element's slots is wanted, or how many it has.
pub type SlotIndex = Bits<7>;

/// The dino's rows of the sprite table start here: 32 for each outfit, and 4 for each pose.
pub const FIRST_DINO_SPRITE: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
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

/// What a slot starts from before its fields are filled in: a plain sprite, and every number 0.
pub const BLANK_SLOT: u64 = 0;

impl From<u64> for Slot {
    fn from(blank: u64) -> Self {
        assert_eq!(blank, BLANK_SLOT, "only the blank slot has a number");
        Self::default()
    }
}

/// The game's end of its list of slots, which is in layers: one for each element.
///
/// `count` follows `layer` at once. `slot` is valid from the clock after `layer` and `index` change.
#[derive(LogicInterface, Default)]
#[join = "SlotReader"]
pub struct SlotList {
    pub layer: Signal<In, Bits<5>>,
    pub index: Signal<In, SlotIndex>,
    pub is_last_layer: Signal<Out, Bit>,
    pub count: Signal<Out, SlotIndex>,
    pub slot: Signal<Out, Slot>,
}

/// The painter's end of a [`SlotList`].
#[derive(LogicInterface, Default)]
pub struct SlotReader {
    pub layer: Signal<Out, Bits<5>>,
    pub index: Signal<Out, SlotIndex>,
    pub is_last_layer: Signal<In, Bit>,
    pub count: Signal<In, SlotIndex>,
    pub slot: Signal<In, Slot>,
}

/// Which row of the palette table to show: a level of night from 0 to 63, or the test colours.
pub type Lighting = Bits<7>;

/// The row whose eight entries are the corners of the colour cube.
pub const TEST_LIGHTING: u64 = 64;
