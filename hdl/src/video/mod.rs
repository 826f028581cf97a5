//! From render slots to video pins.
//!
//! ```text
//!            game clock                 ┊               pixel clock
//! slots ─► Painter ─► Blitter ─► Framebuffer × 2 ─► Scanout ─► palette ─► red, green, blue
//!             └───────────────── PageFlip ───────────── Timing ─────────► hsync, vsync, de
//! ```

pub mod blitter;
pub mod framebuffer;
pub mod geometry;
pub mod handover;
pub mod page_flip;
pub mod painter;
pub mod scanout;
pub mod sprite_rom;
pub mod timing;

use crate::slot::{Lighting, SlotReader};
use dino_netlist::prelude::*;
use dino_sprites::Art;
use framebuffer::Framebuffer;
use geometry::Geometry;
use handover::Handover;
use page_flip::PageFlip;
use painter::Painter;
use scanout::Scanout;
use timing::Timing;

/// Paints the game's slots into one framebuffer while it shows the other.
///
/// It asks for a tick as vertical blanking starts. If the slots are painted before the playfield's
/// first line, they show in the very next frame. If not, the last picture shows again.
#[derive(LogicBlock, Documented, Default)]
pub struct Video {
    pub pixel_clock: Signal<In, Clock>,
    pub pixel_reset: Signal<In, Bit>,
    pub game_clock: Signal<In, Clock>,
    pub game_reset: Signal<In, Bit>,
    /// High for one game clock as vertical blanking starts, which it also does after a reset.
    pub tick: Signal<Out, Bit>,
    /// High for one game clock when `slots` and `lighting` are ready.
    pub tick_done: Signal<In, Bit>,
    pub slots: SlotReader,
    pub lighting: Signal<In, Lighting>,
    /// These are registered, on the pixel clock.
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,
    pub de: Signal<Out, Bit>,
    pub rgb: Signal<Out, Bits<24>>,
    /// A picture has been late since the last reset.
    pub overrun: Signal<Out, Bit>,
    was_blanking: Register<Bit>,
    blanking: Synchronizer,
    timing: Timing,
    painter: Painter,
    flip: PageFlip,
    pages: [Framebuffer; 2],
    light: Handover,
    scanout: Scanout,
}

impl Video {
    pub fn new(geometry: &Geometry, art: &Art, first_outfit: usize) -> Self {
        Self {
            timing: Timing::new(geometry),
            painter: Painter::new(geometry, art, first_outfit),
            pages: [(); 2].map(|()| Framebuffer::new(geometry)),
            light: Handover::new(),
            scanout: Scanout::new(geometry, art.palette()),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Video {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, game_clock, was_blanking);
        clock!(self, game_clock, blanking, painter);
        clock!(self, pixel_clock, timing, scanout);
        self.timing.reset.next = self.pixel_reset.val();
        self.blanking.raw.next = self.timing.blanking.val();
        self.was_blanking.d.next = self.blanking.settled.val() && !self.game_reset.val();
        self.tick.next = self.blanking.settled.val() && !self.was_blanking.q.val();

        self.painter.reset.next = self.game_reset.val();
        self.painter.page_is_free.next = self.flip.back_is_free.val();
        self.painter.start.next = self.tick_done.val();
        SlotReader::link(&mut self.slots, &mut self.painter.slots);

        self.flip.game_clock.next = self.game_clock.val();
        self.flip.game_reset.next = self.game_reset.val();
        self.flip.painted.next = self.painter.done.val();
        self.flip.pixel_clock.next = self.pixel_clock.val();
        self.flip.pixel_reset.next = self.pixel_reset.val();
        self.flip.playfield_lines.next = self.timing.playfield_lines.val();
        self.overrun.next = self.flip.overrun.val();

        for i in 0..2 {
            self.pages[i].write_clock.next = self.game_clock.val();
            self.pages[i].is_written.next = self.flip.back.val() == (i == 1);
            self.pages[i].write.next = self.painter.write.val();
            self.pages[i].read_clock.next = self.pixel_clock.val();
            self.pages[i].read_enable.next =
                self.scanout.read.val() && self.flip.front.val() == (i == 1);
            self.pages[i].read_address.next = self.scanout.address.val();
        }
        self.scanout.colour.next = self.pages[0].read_colour.val();
        if self.flip.front.val() {
            self.scanout.colour.next = self.pages[1].read_colour.val();
        }

        self.light.from_clock.next = self.game_clock.val();
        self.light.send.next = self.tick_done.val();
        self.light.word.next = self.lighting.val();
        self.light.to_clock.next = self.pixel_clock.val();
        self.light.may_receive.next = self.timing.blanking.val();

        self.scanout.beam.next = self.timing.beam.val();
        self.scanout.shows_page.next =
            self.timing.playfield_lines.val() && self.flip.has_picture.val();
        self.scanout.lighting.next = self.light.received.val();
        self.hsync.next = self.scanout.hsync.val();
        self.vsync.next = self.scanout.vsync.val();
        self.de.next = self.scanout.de.val();
        self.rgb.next = self.scanout.rgb.val();
    }
}
