use super::framebuffer::Address;
use super::geometry::Geometry;
use super::timing::Beam;
use crate::slot::{COLOUR_BITS, Colour, Lighting, TEST_LIGHTING, TEST_WHITE};
use dino_netlist::prelude::*;
use dino_sprites::Palette;

/// Red in the highest byte.
pub type Rgb = Bits<24>;

/// Reads the front page as the beam crosses the playfield, and drives the video pins.
///
/// The pins are registers, one clock behind `beam`. The colour is 0 whenever `de` is low, and the
/// sky's wherever there is no playfield. A small framebuffer has each pixel and row shown twice.
#[block]
pub struct Scanout {
    pub beam: In<Beam>,
    /// This line shows the framebuffer.
    pub shows_page: In<bool>,
    /// It must not change during the visible lines.
    pub lighting: In<Lighting>,
    pub read: Out<Register<bool>>,
    pub address: Out<Register<Address>>,
    /// What `read` found, two clocks after it.
    pub colour: In<Colour>,
    pub hsync: Out<Register<bool>>,
    pub vsync: Out<Register<bool>>,
    pub de: Out<Register<bool>>,
    pub rgb: Out<Register<Rgb>>,
    doubles: Parameter<bool>,
    columns: Parameter<Address>,
    was_fetching: Register<bool>,
    is_second_showing: Register<bool>,
    index: Register<Colour>,
    /// The colours for each lighting.
    palette: Rom<Rgb, { Lighting::BITS + COLOUR_BITS }>,
}

#[logic]
impl Scanout {
    pub fn new(geometry: &Geometry, palette: &Palette) -> Self {
        let indices = || 0..1 << COLOUR_BITS;
        let night = (0..=Palette::NIGHT)
            .flat_map(|level| indices().map(move |index| palette.colour(level, index)));
        let test = indices().map(|index| [0, 1, 2].map(|channel| (index >> channel & 1) * u8::MAX));
        let word =
            |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]).to_bits();
        Self {
            doubles: Parameter::new(geometry.zoom == 2),
            columns: Parameter::new(geometry.columns()),
            address: Register::up_to(geometry.columns() * geometry.rows()),
            hsync: Register::new(!geometry.mode.horizontal.sync_is_high),
            vsync: Register::new(!geometry.mode.vertical.sync_is_high),
            palette: Rom::new(night.chain(test).map(word)),
            ..Self::default()
        }
    }

    fn logic() {
        next.read = beam.fetching && !(doubles && read);
        next.was_fetching = beam.fetching;
        if beam.blanking {
            next.address = 0;
            next.is_second_showing = false;
        } else if read {
            next.address += 1;
        } else if doubles && was_fetching && !beam.fetching {
            // After a row's first showing, go back to its start.
            next.is_second_showing = !is_second_showing;
            if !is_second_showing {
                next.address -= columns;
            }
        }

        // A monitor adjusts itself by the screen's own edges, so the test pattern marks them.
        let is_border = beam.nears_edge && lighting >= TEST_LIGHTING;
        next.index = if is_border {
            TEST_WHITE
        } else if shows_page {
            colour
        } else {
            Palette::BACKGROUND
        };
        palette = In { enable: true, address: concat(lighting, index) };
        next.hsync = beam.hsync;
        next.vsync = beam.vsync;
        next.de = beam.is_visible;
        next.rgb = if beam.is_visible { palette.data } else { 0 };
    }
}
