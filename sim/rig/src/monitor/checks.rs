//! Times each pulse against the raster.

use super::signal::{Levels, Raster, lines_in};

#[derive(Clone)]
pub struct Checks {
    raster: Raster,
    has_de: bool,
    /// The clocks at which each pulse last began.
    hsync_at: Option<u64>,
    vsync_at: Option<u64>,
    de_at: Option<u64>,
    de_lines: u32,
    /// The screen's row, for messages.
    row: u32,
    told: Vec<&'static str>,
    complaints: Vec<String>,
}

impl Checks {
    pub fn new(raster: Raster, has_de: bool) -> Self {
        let (hsync_at, vsync_at, de_at, de_lines, row, told, complaints) = Default::default();
        Self { raster, has_de, hsync_at, vsync_at, de_at, de_lines, row, told, complaints }
    }

    pub fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    pub fn forgive(&mut self) {
        self.told.truncate(self.told.len() - self.complaints.len());
        self.complaints.clear();
    }

    pub fn stray_colour(&mut self, colour: [u8; 3], row: u32) {
        self.row = row;
        self.complain("the colour is", || format!("{colour:?} during blanking, expected 0"));
    }

    #[inline]
    pub fn see(&mut self, now: u64, old: Levels, new: Levels, row: u32) {
        self.row = row;
        let is_locked = self.vsync_at.is_some();
        if self.has_de && !new.de && new.colour != [0; 3] && is_locked {
            self.stray_colour(new.colour, row);
        }
        if (old.de, old.in_hsync, old.in_vsync) == (new.de, new.in_hsync, new.in_vsync) {
            return;
        }
        let (across, down) = (self.raster.mode.horizontal, self.raster.mode.vertical);
        let line_clocks = u64::from(across.total());
        let since = |at: Option<u64>| if is_locked { Some(now - at?) } else { None };
        if old.de && !new.de {
            self.expect("de lasted", since(self.de_at), across.visible.into());
        }
        if new.in_hsync && !old.in_hsync {
            self.expect("the line lasted", since(self.hsync_at), line_clocks);
            self.hsync_at = Some(now);
        } else if old.in_hsync && !new.in_hsync {
            self.expect("hsync lasted", since(self.hsync_at), across.sync.into());
        }
        if new.in_vsync && !old.in_vsync {
            self.expect("the frame lasted", since(self.vsync_at), self.raster.frame_clocks);
            let lines = std::mem::take(&mut self.de_lines);
            if self.has_de && is_locked && lines != down.visible {
                self.complain("the frame had", || {
                    format!("{lines} lines, expected {}", down.visible)
                });
            }
            self.vsync_at = Some(now);
        } else if old.in_vsync && !new.in_vsync {
            self.expect("vsync lasted", since(self.vsync_at), u64::from(down.sync) * line_clocks);
        }
        if new.de
            && !old.de
            && let Some(vsync_at) = self.vsync_at
        {
            let porch = u64::from(across.sync + across.back_porch);
            self.expect("from hsync to de took", since(self.hsync_at), porch);
            let line_at = self.hsync_at.unwrap_or(now);
            let lines = lines_in(line_at.saturating_sub(vsync_at), across.total());
            let is_due = lines == down.sync + down.back_porch + self.de_lines;
            if !is_due || self.de_lines == down.visible {
                self.complain("de rose", || {
                    format!("{lines} lines after vsync, where no picture was due")
                });
            }
            (self.de_at, self.de_lines) = (Some(now), self.de_lines + 1);
        }
    }

    fn expect(&mut self, what: &'static str, clocks: Option<u64>, expected: u64) {
        if let Some(clocks) = clocks.filter(|&clocks| clocks != expected) {
            self.complain(what, || format!("{clocks} clocks, expected {expected}"));
        }
    }

    fn complain(&mut self, what: &'static str, figures: impl FnOnce() -> String) {
        if !self.told.contains(&what) {
            self.told.push(what);
            self.complaints.push(format!("line {}: {what} {}", self.row, figures()));
        }
    }
}
