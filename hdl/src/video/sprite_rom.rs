//! The art, as the blitter reads it.

use crate::slot::{Colour, FIRST_DINO_SPRITE, X, Y};
use dino_netlist::prelude::*;
use dino_sprites::{Art, Placement, Pose, Sprite};

/// A texel's place in the atlas.
pub type TexelAddress = Bits<18>;
/// Lengths in framebuffer pixels.
pub type Columns = Bits<12>;
pub type Rows = Bits<10>;

const BANK_BITS: usize = 14;

/// A row of the sprite table, in framebuffer pixels.
#[value]
pub struct Image {
    pub address: TexelAddress,
    pub width: Columns,
    pub height: Rows,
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
            offset_x: signed(placement.offset_x.into()),
            offset_y: signed(placement.offset_y.into()),
        }
    }
}

/// The atlas, in as many banks as it needs. A read takes one clock, and `texel` then holds.
#[block]
pub struct SpriteRom {
    pub enable: In<bool>,
    pub address: In<TexelAddress>,
    pub texel: Out<Colour>,
    bank_last_read: Register<Bits<4>>,
    banks: Vec<Rom<Colour, BANK_BITS>>,
}

#[logic]
impl SpriteRom {
    pub fn new(art: &Art) -> Self {
        let bank = |texels: &[u8]| Rom::new(texels.iter().map(|texel| texel.to_bits()));
        let banks: Vec<_> = art.atlas().texels().chunks(1 << BANK_BITS).map(bank).collect();
        Self { bank_last_read: Register::up_to(banks.len() as u64 - 1), banks, ..Self::default() }
    }

    fn logic() {
        let bank = address[BANK_BITS..TexelAddress::BITS];
        for i in 0..banks.len() {
            banks[i] = In { enable: enable && bank == i, address: address[..BANK_BITS] };
        }
        if enable {
            next.bank_last_read = bank;
        }
        texel = banks[bank_last_read].data;
    }
}
