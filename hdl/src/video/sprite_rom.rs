//! The art, as the blitter reads it.

use crate::slot::{Colour, FIRST_DINO_SPRITE, X, Y};
use dino_netlist::prelude::*;
use dino_sprites::{Art, Placement, Pose, Sprite};

/// A texel's place in the atlas.
pub type TexelAddress = Bits<18>;

const BANK_BITS: usize = 14;

/// A row of the sprite table, in framebuffer pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Image {
    pub address: TexelAddress,
    pub width: Bits<12>,
    pub height: Bits<10>,
    pub offset_x: X,
    pub offset_y: Y,
}

/// Where each sprite id's image is. The outfits go round and round, starting at `first_outfit`.
pub fn placements(art: &Art, first_outfit: usize) -> Vec<Placement> {
    let mut rows: Vec<Placement> =
        Sprite::ALL.iter().map(|&sprite| art.atlas().sprite(sprite)).collect();
    rows.resize(FIRST_DINO_SPRITE as usize, Placement::default());
    for outfit in (0..art.outfits().len()).cycle().skip(first_outfit).take(Art::MAX_OUTFITS) {
        rows.extend(Pose::ALL.iter().flat_map(|&pose| art.atlas().dino(outfit, pose)));
    }
    rows
}

impl From<Placement> for Image {
    fn from(placement: Placement) -> Self {
        Self {
            address: placement.address.to_bits(),
            width: placement.width.to_bits(),
            height: placement.height.to_bits(),
            offset_x: signed(placement.offset_x.into()).inner(),
            offset_y: signed(placement.offset_y.into()).inner(),
        }
    }
}

/// The atlas, in as many banks as it needs. A read takes one clock, and `texel` then holds.
#[derive(LogicBlock, Documented, Default)]
pub struct SpriteRom {
    pub clock: Signal<In, Clock>,
    pub enable: Signal<In, Bit>,
    pub address: Signal<In, TexelAddress>,
    pub texel: Signal<Out, Colour>,
    bank: Signal<Local, Bits<4>>,
    bank_last_read: Register<Bits<4>>,
    banks: Vec<Rom<Colour, BANK_BITS>>,
}

impl SpriteRom {
    pub fn new(art: &Art) -> Self {
        let bank = |texels: &[u8]| Rom::new(texels.iter().map(|texel| texel.to_bits()));
        let banks: Vec<_> = art.atlas().texels().chunks(1 << BANK_BITS).map(bank).collect();
        Self { bank_last_read: Register::up_to(banks.len() as u64 - 1), banks, ..Self::default() }
    }
}

#[circuit]
impl Logic for SpriteRom {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, bank_last_read);
        self.bank.next = self.address.val().get_bits::<4>(BANK_BITS);
        for i in 0..self.banks.len() {
            self.banks[i].clock.next = self.clock.val();
            self.banks[i].enable.next = self.enable.val() && self.bank.val().index() == i;
            self.banks[i].address.next = self.address.val().get_bits::<BANK_BITS>(0);
        }
        if self.enable.val() {
            self.bank_last_read.d.next = self.bank.val();
        }
        self.texel.next = self.banks[self.bank_last_read.q.val().index()].data.val();
    }
}
