//! Skips frames that nobody wants to see, and changes no result.
//!
//! Nearly all of a frame's work is the sprite painter's: counting out lines, painting, scanning
//! out. The rest of the circuit hears only one thing of it, which is vertical blanking. So the
//! stand-in is the same netlist, on the same clocks and with the same inputs, but with those parts of
//! the painter frozen and with blanking worked from outside. Every other register is then exactly
//! as in a whole run, at every edge, and a frame takes some hundreds of edges.
//!
//! To hand over, those registers go into the whole circuit, which then runs two frames to paint
//! both its pages afresh. The stand-in runs them too. If the two then differ in any register, the game
//! does depend on the painter after all, and the shortcut is not taken.

use super::freeze::freeze;
use super::power_up::set_seed;
use super::{Checkpoint, Rig};
use crate::Error;
use crate::back_end::BackEnd;
use dino_engine::engine::{Change, ClockTiming, Engine};
use dino_netlist::flat::{Netlist, Node};
use dino_video::Presses;
use std::ops::Range;

/// How the paths begin, inside the painter, of what the stand-in freezes.
const FROZEN: [&str; 6] = ["timing.", "painter.", "flip.", "pages_", "ring.", "scanout."];
/// Those of them that are right again once the pages have been painted afresh. The others may hold
/// something from long ago, such as the last colour of a test pattern.
const RESTORED: [&str; 8] = [
    "timing.",
    "painter.wanted_",
    "painter.step",
    "flip.front",
    "scanout.hsync",
    "scanout.vsync",
    "scanout.de",
    "scanout.rgb",
];
/// The frozen register that the rest of the circuit hears. It is one clock ahead of the pins.
const BLANKING: &str = "timing.beam_blanking";
/// The frame of the handover is half painted from another state, and the next has that on its
/// front page.
const SPOILT_FRAMES: u64 = 2;

/// Gives what is pressed in a frame.
type PressesAt<'a> = &'a dyn Fn(u64) -> Presses;

/// A design without the costly parts of its sprite painter.
pub struct StandIn {
    rig: Rig,
    at_power_up: Checkpoint,
    /// The painter's path, with a dot after it.
    painter: String,
}

impl StandIn {
    /// For a new rig on the engine, whose design has exact timing and the toolkit's `Video` at
    /// `painter`.
    pub fn new(whole: &Rig, painter: &str) -> Result<Self, Error> {
        let painter = format!("{painter}.");
        let mut netlist = whole.design.rust().expect("it runs on the engine").flatten(true);
        let is_frozen = netlist.words.iter().map(|word| is_among(&word.path, &painter, &FROZEN));
        let is_frozen = Vec::from_iter(is_frozen);
        freeze(&mut netlist, &is_frozen);
        let mut back_end = Blind {
            engine: Engine::of_netlist(netlist, &whole.clocks.setup())?,
            blanking: painter.clone() + BLANKING,
            first_blanking_edges: first_blanking_edges(whole),
            frame_clocks: whole.raster.frame_clocks,
            pixel_clock: whole.clocks.pixel,
        };
        set_seed(&mut back_end, &whole.design, &whole.options)?;
        let mut rig = whole.round(Box::new(back_end));
        let at_power_up = rig.checkpoint().expect("it is at power-up");
        Ok(Self { rig, at_power_up, painter })
    }

    /// Whether [`Self::peek`] gives what a whole run has in this signal.
    pub fn knows(&mut self, signal: &str) -> bool {
        self.frozen_words_under(signal).is_empty()
    }

    /// Whether, after a handover, this signal or memory is as in a whole run.
    pub fn restores(&mut self, path: &str) -> bool {
        let is_frozen = is_among(path, &self.painter, &FROZEN);
        if let Some(memory) = self.netlist().memories.iter().find(|memory| memory.path == path) {
            return !is_frozen || memory.is_rom;
        }
        let words = self.frozen_words_under(path);
        words.iter().all(|word| is_among(word, &self.painter, &RESTORED))
    }

    /// A signal, at the first pixel of the frame that the stand-in is at.
    pub fn peek(&mut self, signal: &str) -> Result<u64, Error> {
        self.rig.back_end.peek(signal)
    }

    /// Goes to the first pixel of `frame`. It gives up, and says `false`, if a tick on the way is
    /// not over by the next frame, since only the whole circuit knows what then happens.
    pub fn go_to(&mut self, frame: u64, presses_at: PressesAt) -> Result<bool, Error> {
        if frame < self.rig.next_frame() || frame == 0 {
            self.rig.restore(&self.at_power_up)?;
        }
        if self.rig.back_end.as_engine().is_some_and(|engine| engine.time_ps() == 0) {
            self.rig.power_up(&presses_at(0), &mut None)?;
        }
        while self.is_between_ticks()? {
            if self.rig.next_frame() == frame {
                return Ok(true);
            }
            self.rig.run_frame(&presses_at(self.rig.next_frame()), &mut None)?;
            self.rig.now.next_frame += 1;
        }
        Ok(false)
    }

    /// The frame to hand over in, so that all from the start of `wanted` on is right. There is none
    /// if that would skip nothing.
    pub fn handover_frame(wanted: u64, presses_at: PressesAt) -> Option<u64> {
        // The whole circuit takes over after one frame of its own, so the same page is in front only
        // in every second frame after a reset.
        let mut frame = wanted.checked_sub(SPOILT_FRAMES)?;
        while frame > 1 {
            let last_reset = (0..frame).rfind(|&it| presses_at(it).contains("reset"));
            let frames_since = frame - last_reset.map_or(0, |reset| reset + 1);
            if frames_since % 2 == 1 {
                return Some(frame);
            }
            frame -= 1;
        }
        None
    }

    /// Brings a new rig to two frames after the one that the stand-in is at, which must be a
    /// [`Self::handover_frame`]. If that would change a result, the rig stays new, and this says `false`.
    pub fn hand_over(&mut self, whole: &mut Rig, presses_at: PressesAt) -> Result<bool, Error> {
        let (frame, at_power_up) = (self.rig.next_frame(), whole.checkpoint());
        whole.frame(&Presses::new(), None)?;
        whole.skip_to(frame);
        whole.now.words.clone_from(&self.rig.now.words);
        let engine = whole.engine().expect("it runs on the engine");
        let (words, rams) = self.live_state()?;
        for (path, value) in &words {
            engine.poke(path, *value)?;
        }
        for (path, contents) in &rams {
            engine.set_memory(path, contents)?;
        }

        for frame in frame..frame + SPOILT_FRAMES {
            whole.frame(&presses_at(frame), None)?;
        }
        let word_count = self.netlist().words.len();
        let is_exact = self.go_to(frame + SPOILT_FRAMES, presses_at)?
            && whole.fault().is_none()
            && self.live_state()? == live_state(whole, &self.painter, word_count)?;
        if !is_exact {
            whole.restore(&at_power_up.expect("it runs on the engine"))?;
        }
        Ok(is_exact)
    }

    fn is_between_ticks(&mut self) -> Result<bool, Error> {
        match self.rig.design.turns.as_ref() {
            Some(turns) => Ok(self.rig.back_end.peek(turns.busy)? == 0),
            None => Ok(true),
        }
    }

    fn live_state(&mut self) -> Result<LiveState, Error> {
        let word_count = self.netlist().words.len();
        live_state(&mut self.rig, &self.painter, word_count)
    }

    fn frozen_words_under(&mut self, signal: &str) -> Vec<String> {
        let painter = self.painter.clone();
        let netlist = self.netlist();
        let mut words = Vec::new();
        for node in netlist.graph.cone(netlist.signal(signal).map(|signal| signal.node)) {
            if let Node::Word(word) = netlist.graph.node(node)
                && is_among(&netlist.words[word].path, &painter, &FROZEN)
            {
                words.push(netlist.words[word].path.clone());
            }
        }
        words
    }

    fn netlist(&mut self) -> &Netlist {
        self.rig.engine().expect("a stand-in runs on the engine").netlist()
    }
}

/// Each input and register that is not frozen, and each such RAM, by its path.
type LiveState = (Vec<(String, u64)>, Vec<(String, Vec<u64>)>);

/// The design has `word_count` words. Those after them are the rig's watches.
fn live_state(rig: &mut Rig, painter: &str, word_count: usize) -> Result<LiveState, Error> {
    let engine = rig.engine().expect("it runs on the engine");
    let (netlist, mut words, mut rams) = (engine.netlist(), Vec::new(), Vec::new());
    for (word, &value) in netlist.words[..word_count].iter().zip(engine.word_values()) {
        if !is_among(&word.path, painter, &FROZEN) {
            words.push((word.path.clone(), value));
        }
    }
    for memory in &netlist.memories {
        if !memory.is_rom && !is_among(&memory.path, painter, &FROZEN) {
            rams.push((memory.path.clone(), engine.memory(&memory.path)?));
        }
    }
    Ok((words, rams))
}

fn is_among(path: &str, painter: &str, parts: &[&str]) -> bool {
    path.strip_prefix(painter).is_some_and(|own| parts.iter().any(|part| own.starts_with(part)))
}

/// The pixel clock's edges at which the blanking before frame 0 begins and ends.
fn first_blanking_edges(rig: &Rig) -> Range<u64> {
    let (across, down) = (rig.raster.mode.horizontal, rig.raster.mode.vertical);
    let end = rig.first_pixel_edge - u64::from(across.sync + across.back_porch) - 1;
    end - u64::from(down.blanking() * across.total())..end
}

/// An engine whose video timing is frozen, with the blanking that this would have made.
///
/// A rig's reset ends just as blanking is due, so blanking is the same in every frame.
struct Blind {
    engine: Engine,
    blanking: String,
    first_blanking_edges: Range<u64>,
    frame_clocks: u64,
    pixel_clock: ClockTiming,
}

impl Blind {
    /// The time just after the next edge that changes blanking, and the level that it gives.
    fn next_change(&self) -> (u64, u64) {
        let now = self.pixel_clock.edges_before(self.engine.time_ps());
        let next =
            |first: u64| first + now.saturating_sub(first).next_multiple_of(self.frame_clocks);
        let Range { start, end } = self.first_blanking_edges;
        let (edge, level) = (next(start), 1).min((next(end), 0));
        (self.pixel_clock.time_of(edge) + 1, level)
    }
}

impl BackEnd for Blind {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        Ok(self.engine.set(input, value)?)
    }

    fn peek(&mut self, path: &str) -> Result<u64, Error> {
        Ok(self.engine.peek(path)?)
    }

    fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        while let (change_ps, level) = self.next_change()
            && change_ps <= time_ps
        {
            self.engine.run_until(change_ps)?;
            self.engine.poke(&self.blanking, level)?;
        }
        Ok(self.engine.run_until(time_ps)?)
    }

    fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        self.engine.take_changes(watch)
    }

    fn as_engine(&mut self) -> Option<&mut Engine> {
        Some(&mut self.engine)
    }
}
