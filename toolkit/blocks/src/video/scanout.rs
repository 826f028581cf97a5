use super::framebuffer::Address;
use super::geometry::Geometry;
use super::pictures::{BACKGROUND, Pictures};
use super::slot::{Colour, Lighting};
use super::timing::Beam;
use dino_netlist::prelude::*;

/// Red in the highest byte.
pub type Rgb = Bits<24>;

/// Reads the front page as the beam crosses the playfield, and drives the video pins.
///
/// The pins are registers, one clock behind `beam`. The colour is 0 whenever `de` is low, and the
/// background's wherever there is no playfield. A small framebuffer has each pixel and row shown twice.
#[block]
pub struct Scanout<const COLOUR_BITS: usize, const PALETTE_BITS: usize> {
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
    has_border: Parameter<bool>,
    border_lighting: Parameter<Lighting>,
    border_colour: Parameter<Colour>,
    was_fetching: Register<bool>,
    is_second_showing: Register<bool>,
    index: Register<Colour>,
    /// The colours for each lighting.
    palette: Rom<Rgb, PALETTE_BITS>,
}

#[logic]
impl<const COLOUR_BITS: usize, const PALETTE_BITS: usize> Scanout<COLOUR_BITS, PALETTE_BITS> {
    pub fn new(geometry: &Geometry, pictures: &Pictures) -> Self {
        let word =
            |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]).to_bits();
        let (border_lighting, border_colour) = pictures.border.unwrap_or_default();
        Self {
            has_border: Parameter::new(pictures.border.is_some()),
            border_lighting: Parameter::new(border_lighting),
            border_colour: Parameter::new(border_colour),
            doubles: Parameter::new(geometry.zoom == 2),
            columns: Parameter::new(geometry.columns()),
            address: Register::up_to(geometry.columns() * geometry.rows()),
            hsync: Register::new(!geometry.mode.horizontal.sync_is_high),
            vsync: Register::new(!geometry.mode.vertical.sync_is_high),
            palette: Rom::new(pictures.palette.iter().copied().map(word)),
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

        // A monitor adjusts itself by the screen's own edges, so a test pattern should mark them.
        let is_border = has_border && beam.nears_edge && lighting >= border_lighting;
        next.index = if is_border {
            border_colour
        } else if shows_page {
            colour
        } else {
            BACKGROUND
        };
        let row = (lighting as Bits<PALETTE_BITS>) << COLOUR_BITS;
        palette = In { enable: true, address: row | index as Bits<PALETTE_BITS> };
        next.hsync = beam.hsync;
        next.vsync = beam.vsync;
        next.de = beam.is_visible;
        next.rgb = if beam.is_visible { palette.data } else { 0 };

        assert!(de || rgb == 0, "there is no colour in blanking");
    }
}
