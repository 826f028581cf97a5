//! Finds a signal's timing from its first frames, as a monitor does when it is plugged in.

use super::fitting::{Fitting, level, nearest};
use super::screen::Screen;
use super::signal::{Levels, Raster, Wiring, lines_in};
use crate::{Error, Frame};
use dino_engine::engine::Change;
use dino_files::InputError;
use dino_video::{Axis, VideoMode};
use std::collections::BTreeMap;
use std::ops::Range;

const CLOCKS_PER_LOOK: u64 = 100_000;
/// How long to wait for a first hsync, and for three frames. A design may hold its own reset for
/// 2^24 clocks.
const MAX_SILENT_CLOCKS: u64 = 17_000_000;
const MAX_CLOCKS: u64 = 29_000_000;
/// Two leading edges of vsync with another edge after them, whichever edge came first.
const VSYNC_EDGES: usize = 5;
/// Monitors take more than the standards' half a percent.
const HARMLESS_RATE_ERROR: f64 = 0.05;
/// What is still taken for a picture.
const LINE_CLOCKS: Range<u64> = 32..16_384;
const FRAME_LINES: Range<u32> = 16..4096;

pub struct Measurement {
    pub raster: Raster,
    /// The edge that brings the first pixel after the first vertical sync.
    pub first_pixel_edge: u64,
    /// Such as "640x480, at 2 clocks a pixel".
    pub name: String,
    /// Each way in which it departs from the mode of that name.
    pub complaints: Vec<String>,
}

impl Measurement {
    /// Takes the clock's true rate if that is known, and says what the monitor sees.
    pub fn set_rate(&mut self, true_hz: Option<u64>) -> Vec<String> {
        let (name, mode_hz) = (&self.name, self.raster.mode.pixel_hz);
        let [needed, rate] = [mode_hz, true_hz.unwrap_or(mode_hz)].map(|hertz| hertz as f64 / 1e6);
        let Some(true_hz) = true_hz else {
            return vec![format!("the monitor sees {name}, so the clock is {rate:.3} MHz")];
        };
        self.raster.mode.pixel_hz = true_hz;
        let mut notes = vec![format!("the monitor sees {name}, from a clock of {rate:.3} MHz")];
        if (rate / needed - 1.0).abs() > HARMLESS_RATE_ERROR {
            notes.push(format!("warning: that mode needs {needed:.3} MHz"));
        }
        notes
    }
}

/// `run_until(edge)` must give the changes before that edge. The reset ends at `release_edge`.
pub fn measure(
    wiring: Wiring,
    stated: Option<VideoMode>,
    release_edge: u64,
    mut run_until: impl FnMut(u64) -> Result<Vec<Change>, Error>,
) -> Result<Measurement, Error> {
    let (mut changes, mut syncs) = (Vec::new(), [Sync::default(), Sync::default()]);
    let mut clocks = 0;
    while syncs[1].edges.len() < VSYNC_EDGES {
        if clocks >= MAX_CLOCKS || (clocks >= MAX_SILENT_CLOCKS && syncs[0].edges.is_empty()) {
            return Err(no_sync(&syncs, clocks));
        }
        clocks += CLOCKS_PER_LOOK;
        for change in run_until(release_edge + clocks)? {
            for (bit, sync) in syncs.iter_mut().enumerate() {
                sync.see(change.edge, change.value >> bit & 1 == 1, release_edge);
            }
            changes.push(change);
        }
    }
    let (Some(across), Some(down)) = (syncs[0].pulses(), syncs[1].pulses()) else {
        return Err(no_sync(&syncs, clocks));
    };
    let frame = down.starts[down.starts.len() - 2]..down.starts[down.starts.len() - 1];
    let line_clocks = across.period.min(LINE_CLOCKS.end) as u32;
    let lines = lines_in(frame.end - frame.start, line_clocks);
    if !LINE_CLOCKS.contains(&across.period) || !FRAME_LINES.contains(&lines) {
        return Err(refusal(format!(
            "no monitor takes this: hsync comes every {} clocks and vsync every {}, where 640x480 \
             has 800 and 420000; check that they are not swapped, and that their counters wrap",
            across.period,
            frame.end - frame.start
        )));
    }

    // First the whole signal, blanking and all, as a picture.
    let mut mode = VideoMode::default();
    mode.horizontal = axis(0, 0..line_clocks, line_clocks, across.is_high);
    mode.vertical = axis(0, 0..lines, lines, down.is_high);
    let whole = Raster { mode, width: line_clocks, frame_clocks: frame.end - frame.start };
    let lit = lit_area(&draw_all(&whole, wiring, &changes, &frame));

    let sync_lines = lines_in(down.width, line_clocks).max(1);
    let standard = stated.unwrap_or_else(|| nearest(&mode, across.width, sync_lines, &lit));
    let mut fitting = Fitting::new(standard, line_clocks);
    let pulses = [across.width as u32, sync_lines];
    let [columns, rows] = fitting.place(&mode, pulses, lit, wiring.has_de())?;
    let width =
        if wiring.has_de() { fitting.pixels_in(&columns) } else { standard.horizontal.visible };
    mode.horizontal = axis(pulses[0], columns.clone(), line_clocks, across.is_high);
    mode.vertical = axis(pulses[1], rows.clone(), lines, down.is_high);
    (mode.name, mode.pixel_hz) = (standard.name, fitting.clocks(standard.pixel_hz));

    let first_vsync = down.starts[0];
    let is_first_row =
        |&&at: &&u64| at >= first_vsync && lines_in(at - first_vsync, line_clocks) >= rows.start;
    let first_line = across.starts.iter().find(is_first_row).unwrap_or(&first_vsync);
    Ok(Measurement {
        raster: Raster { mode, width, ..whole },
        first_pixel_edge: (first_line + u64::from(columns.start)).saturating_sub(1),
        name: fitting.name(),
        complaints: fitting.complaints,
    })
}

fn refusal(why: String) -> Error {
    InputError::new(why).into()
}

fn no_sync(syncs: &[Sync; 2], clocks: u64) -> Error {
    let (name, sync, usual) = match syncs[0].edges.len() {
        0..VSYNC_EDGES => ("hsync", &syncs[0], 800),
        _ => ("vsync", &syncs[1], 420_000),
    };
    let seen = match sync.edges.len() {
        0 => format!("stayed {}", level(sync.is_high)),
        count => format!("changed only {count} times"),
    };
    refusal(format!(
        "there is no sync: {name} {seen} in {clocks} clocks, where 640x480 pulses it every {usual}; \
         check that its counter runs, that the reset is active high, and that no switch has to be on"
    ))
}

/// One sync pin's history since the reset.
#[derive(Default)]
struct Sync {
    is_high: bool,
    /// Each change, and whether it was a rise.
    edges: Vec<(u64, bool)>,
}

struct Pulses {
    is_high: bool,
    starts: Vec<u64>,
    /// The commonest of each, in clocks.
    period: u64,
    width: u64,
}

impl Sync {
    fn see(&mut self, now: u64, is_high: bool, release_edge: u64) {
        if std::mem::replace(&mut self.is_high, is_high) != is_high && now > release_edge {
            self.edges.push((now, is_high));
        }
    }

    /// The pulse is whichever level is the shorter.
    fn pulses(&self) -> Option<Pulses> {
        let spell = |level: bool| {
            let spells = self.edges.windows(2).filter(|pair| pair[0].1 == level);
            commonest(spells.map(|pair| pair[1].0 - pair[0].0))
        };
        let (low, high) = (spell(false)?, spell(true)?);
        let ended = &self.edges[..self.edges.len() - 1];
        let starts = ended.iter().filter(|edge| edge.1 == (high < low)).map(|edge| edge.0);
        let starts: Vec<u64> = starts.collect();
        let period = commonest(starts.windows(2).map(|pair| pair[1] - pair[0]))?;
        Some(Pulses { is_high: high < low, starts, period, width: low.min(high) })
    }
}

fn commonest(values: impl Iterator<Item = u64>) -> Option<u64> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// `picture` is counted from the start of the pulse.
pub fn axis(sync: u32, picture: Range<u32>, total: u32, sync_is_high: bool) -> Axis {
    let mut axis = VideoMode::default().horizontal;
    (axis.sync, axis.sync_is_high) = (sync.min(picture.start), sync_is_high);
    (axis.back_porch, axis.visible) = (picture.start - axis.sync, picture.end - picture.start);
    axis.front_porch = total - picture.end;
    axis
}

/// One frame's `de`, if there is one, or else its colours.
fn draw_all(
    whole: &Raster,
    wiring: Wiring,
    changes: &[Change],
    frame: &Range<u64>,
) -> Option<Frame> {
    let (mut screen, mut old) = (Screen::new(whole), Levels::default());
    for change in changes.iter().take_while(|change| change.edge <= frame.end) {
        let mut new = wiring.levels(change.value, &whole.mode);
        if wiring.has_de() {
            new.colour = [new.de.into(); 3];
        }
        if change.edge >= frame.start {
            screen.see(change.edge, old, new);
        }
        old = new;
    }
    screen.take_frame()
}

/// The columns and the rows that hold all that is not black.
fn lit_area(picture: &Option<Frame>) -> Option<[Range<u32>; 2]> {
    let (picture, mut area) = (picture.as_ref()?, None);
    for y in 0..picture.height() {
        let mut x = 0;
        for &(length, colour) in picture.runs(y) {
            if colour != [0; 3] {
                let [columns, rows] = area.get_or_insert([x..x, y..y]);
                (*columns, rows.end) = (columns.start.min(x)..columns.end.max(x + length), y + 1);
            }
            x += length;
        }
    }
    area
}
