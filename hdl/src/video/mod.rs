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

use crate::slot::{Lighting, Offer, Wanted};
use dino_netlist::prelude::*;
use dino_sprites::Art;
use framebuffer::Framebuffer;
use geometry::Geometry;
use handover::Handover;
use page_flip::PageFlip;
use painter::Painter;
use scanout::{Rgb, Scanout};
use timing::Timing;

/// Paints the game's slots into one framebuffer while it shows the other.
///
/// It asks for a tick as vertical blanking starts. If the slots are painted before the playfield's
/// first line, they show in the very next frame. If not, the last picture shows again.
#[block]
pub struct Video {
    pub pixel_clock: In<Clock>,
    pub pixel_reset: In<bool>,
    pub game_clock: In<Clock>,
    pub game_reset: In<bool>,
    /// High for one game clock as vertical blanking starts, which it also does after a reset.
    pub tick: Out<bool>,
    /// High for one game clock when the slots and `lighting` are ready.
    pub tick_done: In<bool>,
    pub wanted: Out<Wanted>,
    pub offer: In<Offer>,
    pub is_last_layer: In<bool>,
    pub lighting: In<Lighting>,
    /// These are registered, on the pixel clock.
    pub hsync: Out<bool>,
    pub vsync: Out<bool>,
    pub de: Out<bool>,
    pub rgb: Out<Rgb>,
    /// A picture has been late since the last reset.
    pub overrun: Out<bool>,
    #[on(game_clock)]
    was_blanking: Register<bool>,
    #[on(game_clock)]
    blanking: Synchronizer,
    #[on(pixel_clock)]
    timing: Timing,
    #[on(game_clock)]
    painter: Painter,
    flip: PageFlip,
    pages: [Framebuffer; 2],
    light: Handover,
    #[on(pixel_clock)]
    scanout: Scanout,
}

#[logic]
impl Video {
    pub fn new(geometry: &Geometry, art: &Art, first_outfit: usize) -> Self {
        Self {
            timing: Timing::new(geometry),
            painter: Painter::new(geometry, art, first_outfit),
            pages: [(); 2].map(|()| Framebuffer::new(geometry)),
            scanout: Scanout::new(geometry, art.palette()),
            ..Self::default()
        }
    }

    fn logic() {
        timing = In { reset: pixel_reset };
        blanking = In { raw: timing.beam.blanking };
        next.was_blanking = blanking.settled && !game_reset;
        tick = blanking.settled && !was_blanking;

        painter = In {
            reset: game_reset,
            page_is_free: flip.back_is_free,
            start: tick_done,
            offer,
            is_last_layer,
        };
        wanted = painter.wanted;
        flip = In {
            game_clock,
            game_reset,
            painted: painter.done,
            pixel_clock,
            pixel_reset,
            playfield_lines: timing.playfield_lines,
        };
        overrun = flip.overrun;

        for i in 0..2 {
            pages[i] = In {
                write_clock: game_clock,
                is_written: flip.back == (i == 1),
                write: painter.write,
                read_clock: pixel_clock,
                read_enable: scanout.read && flip.front == (i == 1),
                read_address: scanout.address,
            };
        }
        light = In {
            from_clock: game_clock,
            send: tick_done,
            word: lighting,
            to_clock: pixel_clock,
            may_receive: timing.beam.blanking,
        };

        scanout = In {
            beam: timing.beam,
            shows_page: timing.playfield_lines && flip.has_picture,
            lighting: light.received,
            colour: if flip.front { pages[1].read_colour } else { pages[0].read_colour },
        };
        hsync = scanout.hsync;
        vsync = scanout.vsync;
        de = scanout.de;
        rgb = scanout.rgb;
    }
}
