use super::framebuffer::Address;
use super::geometry::Geometry;
use super::timing::Beam;
use crate::slot::{Colour, Lighting};
use dino_netlist::prelude::*;
use dino_sprites::Palette;

/// From `fetching` to a colour leaving the palette: the strobe, two in RAM, the index, the ROM.
pub const FETCH_LEAD_CLOCKS: u64 = 5;

const BACKGROUND: u64 = Palette::BACKGROUND as u64;

/// Reads the front page as the beam crosses the playfield, and drives the video pins.
///
/// The pins are registers, one clock behind `beam`. The colour is 0 whenever `de` is low, and the
/// sky's wherever there is no playfield. A small framebuffer has each pixel and row shown twice.
#[derive(LogicBlock, Documented, Default)]
pub struct Scanout {
    pub clock: Signal<In, Clock>,
    pub beam: Signal<In, Beam>,
    /// This line shows the framebuffer.
    pub shows_page: Signal<In, Bit>,
    /// It must not change during the visible lines.
    pub lighting: Signal<In, Lighting>,
    pub read: Signal<Out, Bit>,
    pub address: Signal<Out, Address>,
    /// What `read` found, two clocks after it.
    pub colour: Signal<In, Colour>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub de: Signal<Out, Bit>,
    /// Red in the highest byte.
    pub rgb: Signal<Out, Bits<24>>,
    doubles: Parameter<Bit>,
    columns: Parameter<Address>,
    is_reading: Register<Bit>,
    next_address: Register<Address>,
    was_fetching: Register<Bit>,
    is_second_showing: Register<Bit>,
    index: Register<Colour>,
    hsync_pin: Register<Bit>,
    vsync_pin: Register<Bit>,
    de_pin: Register<Bit>,
    rgb_pins: Register<Bits<24>>,
    /// Eight colours for each lighting.
    palette: Rom<Bits<24>, 10>,
}

impl Scanout {
    pub fn new(geometry: &Geometry, palette: &Palette) -> Self {
        let night = (0..=Palette::NIGHT)
            .flat_map(|level| (0..8).map(move |index| palette.colour(level, index)));
        let test = (0..8).map(|index| [0, 1, 2].map(|channel| (index >> channel & 1) * u8::MAX));
        let word =
            |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]).to_bits();
        Self {
            doubles: Parameter::new(geometry.zoom == 2),
            columns: Parameter::new(geometry.columns()),
            next_address: Register::up_to(geometry.columns() * geometry.rows()),
            hsync_pin: Register::new(!geometry.mode.horizontal.sync_is_high),
            vsync_pin: Register::new(!geometry.mode.vertical.sync_is_high),
            palette: Rom::new(night.chain(test).map(word)),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Scanout {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_reading, next_address, was_fetching, is_second_showing, index);
        dff_setup!(self, clock, hsync_pin, vsync_pin, de_pin, rgb_pins);
        clock!(self, clock, palette);
        self.read.next = self.is_reading.q.val();
        self.address.next = self.next_address.q.val();
        self.is_reading.d.next =
            self.beam.val().fetching && !(self.doubles.val() && self.is_reading.q.val());
        self.was_fetching.d.next = self.beam.val().fetching;
        if self.beam.val().blanking {
            self.next_address.d.next = 0.into();
            self.is_second_showing.d.next = false;
        } else if self.is_reading.q.val() {
            self.next_address.d.next = self.next_address.q.val() + 1;
        } else if self.doubles.val() && self.was_fetching.q.val() && !self.beam.val().fetching {
            // After a row's first showing, go back to its start.
            self.is_second_showing.d.next = !self.is_second_showing.q.val();
            if !self.is_second_showing.q.val() {
                self.next_address.d.next = self.next_address.q.val() - self.columns.val();
            }
        }

        self.index.d.next = BACKGROUND.into();
        if self.shows_page.val() {
            self.index.d.next = self.colour.val();
        }
        self.palette.enable.next = true;
        self.palette.address.next =
            (bit_cast::<10, 7>(self.lighting.val()) << 3) | bit_cast::<10, 3>(self.index.q.val());

        self.hsync_pin.d.next = self.beam.val().hsync;
        self.vsync_pin.d.next = self.beam.val().vsync;
        self.de_pin.d.next = self.beam.val().is_visible;
        self.rgb_pins.d.next = 0.into();
        if self.beam.val().is_visible {
            self.rgb_pins.d.next = self.palette.data.val();
        }
        self.hsync.next = self.hsync_pin.q.val();
        self.vsync.next = self.vsync_pin.q.val();
        self.de.next = self.de_pin.q.val();
        self.rgb.next = self.rgb_pins.q.val();
    }
}
