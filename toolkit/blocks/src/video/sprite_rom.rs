use super::pictures::{Pictures, TexelAddress};
use super::slot::Colour;
use dino_netlist::prelude::*;

const BANK_BITS: usize = 14;

/// The atlas, in as many banks as it needs. A read takes one clock, and `texel` then holds.
#[block]
pub struct SpriteRom<const COLOUR_BITS: usize> {
    pub enable: In<bool>,
    pub address: In<TexelAddress>,
    pub texel: Out<Colour>,
    bank_last_read: Register<Bits<4>>,
    banks: Vec<Rom<Bits<COLOUR_BITS>, BANK_BITS>>,
}

#[logic]
impl<const COLOUR_BITS: usize> SpriteRom<COLOUR_BITS> {
    pub fn new(pictures: &Pictures) -> Self {
        let bank = |texels: &[u8]| Rom::new(texels.iter().map(|texel| texel.to_bits()));
        let texels = if pictures.texels.is_empty() { &[0][..] } else { &pictures.texels };
        let banks: Vec<_> = texels.chunks(1 << BANK_BITS).map(bank).collect();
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
        texel = banks[bank_last_read].data as _;
    }
}
