use crate::game::element::{Element, World};
use crate::slot::{BLANK_SLOT, X};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

const FLAT: u64 = Sprite::GroundFlat.id();
const BUMPY: u64 = Sprite::GroundBumpy.id();
const TILE_WIDTH: u64 = Sprite::GroundFlat.size().0 as u64;
const TILE_Y: u64 = 127;
/// Flat, bumpy, flat.
const FIRST_TILES: u64 = 0b010;
const COIN: u64 = 2;

/// The ground: tiles that scroll left, each flat or bumpy by the toss of a coin.
///
/// The playfield is wider than a tile, so a sliver of a third one is sometimes in view.
#[derive(LogicBlock, Documented, Default)]
pub struct Ground {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    has_scrolled: Register<Bit>,
    /// How much of the leftmost tile is off the screen.
    hidden: Register<Bits<10>>,
    /// A bit for each tile, the leftmost lowest.
    is_bumpy: Register<Bits<3>>,
    /// Where the tile being drawn would be if nothing had scrolled.
    home_x: Signal<Local, X>,
    tile: Signal<Local, Bits<2>>,
}

#[circuit]
impl Logic for Ground {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, has_scrolled, hidden, is_bumpy);
        self.element.done.next = false;
        self.element.random_range.next = 0.into();
        if self.world.val().clear {
            self.has_scrolled.d.next = false;
            self.hidden.d.next = 0.into();
            self.is_bumpy.d.next = FIRST_TILES.into();
        } else if self.element.turn.val() {
            if self.world.val().moving && !self.has_scrolled.q.val() {
                self.has_scrolled.d.next = true;
                self.hidden.d.next =
                    self.hidden.q.val() + bit_cast::<10, 5>(self.world.val().scroll);
            } else if self.hidden.q.val() >= TILE_WIDTH {
                // The leftmost tile is gone, and a new one joins on the right.
                self.element.random_range.next = COIN.into();
                if self.world.val().random_ready {
                    self.hidden.d.next = self.hidden.q.val() - TILE_WIDTH;
                    self.is_bumpy.d.next = (self.is_bumpy.q.val() >> 1)
                        .replace_bit(2, self.world.val().random.get_bit(0));
                }
            } else {
                self.has_scrolled.d.next = false;
                self.element.done.next = true;
            }
        }

        self.tile.next = bit_cast::<2, 7>(self.world.val().slot_index);
        match self.tile.val().index() {
            0 => self.home_x.next = 0.into(),
            1 => self.home_x.next = TILE_WIDTH.into(),
            _ => self.home_x.next = (2 * TILE_WIDTH).into(),
        }
        self.element.slot_count.next = 3.into();
        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.sprite = FLAT.into();
        if (self.is_bumpy.q.val() >> self.tile.val()).get_bit(0) {
            self.element.slot.next.sprite = BUMPY.into();
        }
        self.element.slot.next.x = self.home_x.val() - bit_cast::<12, 10>(self.hidden.q.val());
        self.element.slot.next.y = TILE_Y.into();
    }
}
