//! A monitor that sees only the video pins.
//!
//! It locks on at the first vertical sync. From then on it times every pulse for itself, and
//! complains of any that is not as the mode says, and of any colour during blanking.

#![allow(missing_docs)]

use crate::engine::Change;
use crate::{Error, Frame};
use dino_video::VideoMode;
use std::collections::VecDeque;

/// The pins that it must be shown, as one watch on the pixel clock. Others may follow them.
pub const PINS: [&str; 6] = ["blue", "green", "red", "hsync", "vsync", "de"];

#[derive(Clone, Copy, Default)]
struct Pins {
    colour: [u8; 3],
    in_hsync: bool,
    in_vsync: bool,
    de: bool,
}

pub struct Monitor {
    mode: VideoMode,
    pins: Pins,
    /// The clocks at which the pins last changed, and at which each pulse last began.
    changed_at: u64,
    hsync_at: Option<u64>,
    vsync_at: Option<u64>,
    de_at: u64,
    picture: Frame,
    rows: u32,
    finished: VecDeque<Frame>,
}

impl Monitor {
    pub fn new(mode: VideoMode) -> Self {
        let (pins, changed_at, hsync_at, vsync_at, de_at, rows, finished) = Default::default();
        let picture = Frame::empty(mode.horizontal.visible);
        Self { mode, pins, changed_at, hsync_at, vsync_at, de_at, picture, rows, finished }
    }

    /// The oldest whole frame that has not been taken.
    pub fn take_frame(&mut self) -> Option<Frame> {
        self.finished.pop_front()
    }

    pub fn see(&mut self, Change { edge: now, value }: Change) -> Result<(), Error> {
        let [blue, green, red, flags, ..] = value.to_le_bytes();
        let new = Pins {
            colour: [red, green, blue],
            in_hsync: (flags & 1 != 0) == self.mode.horizontal.sync_is_high,
            in_vsync: (flags & 2 != 0) == self.mode.vertical.sync_is_high,
            de: flags & 4 != 0,
        };
        let old = std::mem::replace(&mut self.pins, new);
        let lasted = now - std::mem::replace(&mut self.changed_at, now);
        if old.de && self.vsync_at.is_some() {
            self.picture.push_run(lasted as u32, old.colour);
        }
        if old.de && new.de && (old.in_hsync, old.in_vsync) == (new.in_hsync, new.in_vsync) {
            return Ok(());
        }
        self.check_edges(now, old, new)
            .map_err(|fault| Error::Video(format!("line {}: {fault}", self.rows)))
    }

    fn check_edges(&mut self, now: u64, old: Pins, new: Pins) -> Result<(), String> {
        let (across, down) = (self.mode.horizontal, self.mode.vertical);
        let line_clocks = u64::from(across.total());
        if !new.de && new.colour != [0; 3] {
            return Err(format!("the colour is {:?} during blanking, expected 0", new.colour));
        }
        let Some(vsync_at) = self.vsync_at else {
            // A pin that is active from the very first clock has not been seen to begin a pulse.
            self.hsync_at =
                if new.in_hsync && !old.in_hsync && now > 0 { Some(now) } else { self.hsync_at };
            self.vsync_at = (new.in_vsync && !old.in_vsync && now > 0 && !new.de).then_some(now);
            return Ok(());
        };
        let (since_hsync, since_vsync) = (self.hsync_at.map(|at| now - at), Some(now - vsync_at));
        if old.de && !new.de {
            expect("de lasted", Some(now - self.de_at), across.visible.into())?;
            self.end_row();
        }
        if new.in_hsync && !old.in_hsync {
            expect("the line lasted", since_hsync, line_clocks)?;
            self.hsync_at = Some(now);
        } else if old.in_hsync && !new.in_hsync {
            expect("hsync lasted", since_hsync, across.sync.into())?;
        }
        if new.in_vsync && !old.in_vsync {
            expect("the frame lasted", since_vsync, self.mode.frame_clocks())?;
            if self.rows != down.visible {
                return Err(format!(
                    "the frame had {} lines, expected {}",
                    self.rows, down.visible
                ));
            }
            (self.vsync_at, self.rows) = (Some(now), 0);
        } else if old.in_vsync && !new.in_vsync {
            expect("vsync lasted", since_vsync, u64::from(down.sync) * line_clocks)?;
        }
        if new.de && !old.de {
            let since_hsync = Some(since_hsync.ok_or("there has been no hsync")?);
            expect("from hsync to de took", since_hsync, (across.sync + across.back_porch).into())?;
            let (lines, expected) =
                ((now - vsync_at) / line_clocks, down.sync + down.back_porch + self.rows);
            if lines != u64::from(expected) || self.rows == down.visible {
                return Err(format!("de rose {lines} lines after vsync, where no picture was due"));
            }
            self.de_at = now;
        }
        Ok(())
    }

    fn end_row(&mut self) {
        self.picture.end_row();
        self.rows += 1;
        if self.rows == self.mode.vertical.visible {
            let next = Frame::empty(self.picture.width());
            self.finished.push_back(std::mem::replace(&mut self.picture, next));
        }
    }
}

fn expect(what: &str, clocks: Option<u64>, expected: u64) -> Result<(), String> {
    match clocks {
        Some(clocks) if clocks != expected => {
            Err(format!("{what} {clocks} clocks, expected {expected}"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HSYNC: u64 = 1 << 24;
    const VSYNC: u64 = 1 << 25;
    const DE: u64 = 1 << 26;

    /// Shows the monitor two frames of 640×480, each clock's pins passed through `tamper(x, y, pins)`.
    fn show(tamper: impl Fn(u64, u64, u64) -> u64) -> Result<Monitor, Error> {
        let mut monitor = Monitor::new(VideoMode::named("640x480").unwrap());
        let mut last = 0;
        for edge in 0..2 * 800 * 525 {
            let (x, y) = (edge % 800, (edge / 800 + 480) % 525);
            let mut value = if x < 640 && y < 480 { DE | ((x / 320) << 16) | (y % 256) } else { 0 };
            value |= if (656..752).contains(&x) { 0 } else { HSYNC };
            value |= if (490..492).contains(&y) { 0 } else { VSYNC };
            value = tamper(x, y, value);
            if std::mem::replace(&mut last, value) != value {
                monitor.see(Change { edge, value })?;
            }
        }
        Ok(monitor)
    }

    #[test]
    fn a_good_signal_gives_its_picture() {
        let frame = show(|_, _, pins| pins).unwrap().take_frame().unwrap();
        assert_eq!((frame.width(), frame.height()), (640, 480));
        assert_eq!([frame.pixel(319, 7), frame.pixel(320, 479)], [[0, 0, 7], [1, 0, 223]]);
        assert_eq!(frame.to_rgb()[3 * (640 * 7 + 319)..][..6], [0, 0, 7, 1, 0, 7]);
    }

    #[test]
    fn each_fault_is_named() {
        let at =
            |x0, y0, flip| move |x, y, pins| if (x, y) == (x0, y0) { pins ^ flip } else { pins };
        let complaint = |outcome: Result<Monitor, Error>| outcome.err().unwrap().to_string();
        assert!(
            complaint(show(at(751, 11, HSYNC)))
                .ends_with("line 12: hsync lasted 95 clocks, expected 96")
        );
        assert!(complaint(show(at(655, 11, HSYNC))).contains("the line lasted 799 clocks"));
        assert!(complaint(show(at(640, 3, DE))).contains("de lasted 641 clocks"));
        assert!(complaint(show(at(799, 3, DE))).contains("from hsync to de took 143"));
        assert!(complaint(show(at(0, 480, DE))).contains("no picture was due"));
        assert!(complaint(show(at(700, 3, 0x10))).contains("during blanking"));
        assert!(complaint(show(at(0, 492, VSYNC))).contains("vsync lasted 1601"));
        assert!(complaint(show(|_, _, pins| pins ^ HSYNC)).contains("hsync lasted 704"));
        assert!(complaint(show(|_, _, pins| pins ^ VSYNC)).contains("de rose 33 lines"));
    }
}
