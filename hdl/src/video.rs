//! The toolkit's sprite painter, with the dino's playfield and art.

use crate::slot::{FIELD_HEIGHT, FIRST_DINO_SPRITE, Lighting, TEST_LIGHTING, TEST_WHITE};
pub use dino_blocks::video::Geometry;
use dino_blocks::video::{Image, Pictures};
use dino_files::InputError;
use dino_netlist::prelude::*;
use dino_sprites::{Art, Palette, Placement, Pose, Scale, Sprite};
use dino_video::VideoMode;

pub const COLOUR_BITS: usize = clog2(Palette::COLOURS);

pub type Video = dino_blocks::video::Video<COLOUR_BITS, { Lighting::BITS + COLOUR_BITS }>;

pub fn geometry(mode: VideoMode, scale: Scale) -> Result<Geometry, InputError> {
    Geometry::new(mode, FIELD_HEIGHT, scale.factor().into())
}

/// The outfits go round and round, starting at `first_outfit`.
pub fn pictures(art: &Art, first_outfit: usize) -> Pictures {
    let mut rows: Vec<Placement> =
        Sprite::ALL.iter().map(|&sprite| art.atlas().sprite(sprite)).collect();
    rows.resize(FIRST_DINO_SPRITE as usize, Placement::default());
    for outfit in (0..art.outfits().len()).cycle().skip(first_outfit).take(Art::MAX_OUTFITS) {
        rows.extend(Pose::ALL.iter().flat_map(|&pose| art.atlas().dino(outfit, pose)));
    }
    let indices = || 0..1 << COLOUR_BITS;
    let night = (0..=Palette::NIGHT)
        .flat_map(|level| indices().map(move |index| art.palette().colour(level, index)));
    let test = indices().map(|index| [0, 1, 2].map(|channel| (index >> channel & 1) * u8::MAX));

    let mut pictures = Pictures::new(night.chain(test));
    pictures.texels = art.atlas().texels().into();
    pictures.images = rows.into_iter().map(image).collect();
    pictures.fade = (Palette::INK, Palette::FADED_INK);
    pictures.border = Some((TEST_LIGHTING, TEST_WHITE));
    pictures
}

fn image(placement: Placement) -> Image {
    Image {
        address: placement.address.to_bits(),
        width: placement.width.to_bits(),
        height: placement.height.to_bits(),
        offset_x: signed(placement.offset_x.into()),
        offset_y: signed(placement.offset_y.into()),
    }
}
