//! Runs any video design a frame at a time.
#![allow(missing_docs)]

mod alarms;
mod clocks;
pub mod freeze;
mod power_up;
pub mod pruned;
pub mod stand_in;

pub use power_up::RigOptions;

use crate::back_end::BackEnd;
use crate::monitor::{Monitor, Raster, Wiring};
use crate::output::Recorder;
use crate::{Error, Frame, Shot};
use alarms::Alarms;
use clocks::Clocks;
use dino_engine::engine::{Change, ClockTiming, Engine, Snapshot};
use dino_video::PinEvent;
use dino_video::{Kind, Presses};
use dino_video::{Verilog, VideoDesign, VideoMode};
use power_up::{SOUND_WATCH, VIDEO_WATCH, measure, measuring_clocks, reset, start};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

/// How many frames a monitor goes on showing its last picture for.
const MAX_MISSED_FRAMES: u32 = 3;

/// A design with clocks, a power-up reset, buttons and a monitor on its pins.
pub struct Rig {
    back_end: Box<dyn BackEnd>,
    design: VideoDesign,
    options: RigOptions,
    raster: Raster,
    clocks: Clocks,
    /// The pixel clock's edge that brings the first pixel of frame 0.
    first_pixel_edge: u64,
    busy_watch: Option<(usize, ClockTiming)>,
    alarms: Alarms,
    now: Progress,
    notes: Vec<String>,
}

/// All that changes as a rig runs, outside the circuit.
#[derive(Clone)]
struct Progress {
    monitor: Monitor,
    next_frame: u64,
    /// Those that the monitor has not seen, because a stand-in ran them.
    skipped_frames: u64,
    events: VecDeque<PinEvent>,
    /// What each input of several bits was last given.
    words: BTreeMap<String, u64>,
    sound: Option<(ClockTiming, bool)>,
    /// The last picture, and how many frames have not had a new one.
    shown: Option<(Frame, u32)>,
    /// The first frame that the last reset cannot have disturbed.
    calm_from: u64,
    /// The first thing to have gone wrong in the game.
    fault: Option<String>,
}

/// What records a frame, if anything does.
type Recording<'a, 'b> = Option<&'a mut (dyn Recorder + 'b)>;

/// A rig between two frames, to go back to. One that has no circuit is at power-up.
pub struct Checkpoint {
    circuit: Option<Snapshot>,
    progress: Progress,
}

impl Checkpoint {
    pub fn next_frame(&self) -> u64 {
        self.progress.next_frame
    }

    /// Nearly: the monitor's part is left out.
    pub fn size_bytes(&self) -> usize {
        let picture = self.progress.shown.as_ref().map_or(0, |(frame, _)| frame.size_bytes());
        self.circuit.as_ref().map_or(0, Snapshot::size_bytes) + picture
    }
}

/// When a rig does what, for a web page to do the same. Its watches are the video and the sound.
pub struct Timetable {
    /// The end of the power-up reset, and the start of frame 0.
    pub release_ps: u64,
    pub origin_ps: u64,
    pub frame_ps: u64,
    /// When a press of the reset begins and ends, from the start of its frame.
    pub reset_pulse_ps: [u64; 2],
    pub sound_clock: Option<ClockTiming>,
    pub pixel_clock: ClockTiming,
}

impl Rig {
    /// Compiles the design. Unless its timing is exact, it is then run until that can be measured,
    /// and started again.
    pub fn new(design: &VideoDesign, options: &RigOptions) -> Result<Self, Error> {
        let (wiring, mut notes) = (Wiring::of(design.pins()), Vec::new());
        let (raster, measured_edge) = match design.exact_timing() {
            Some((mode, _)) => (mode.into(), 0),
            None => {
                let mut measured = measure(design, options)?;
                notes.extend(measured.set_rate(design.own_verilog().and_then(Verilog::pixel_hz)));
                notes.extend(measured.complaints.iter().map(|it| format!("warning: {it}")));
                (measured.raster, measured.first_pixel_edge)
            }
        };
        let clocks = Clocks::new(design, options, raster.mode.pixel_hz);
        let exact_edge = |(_, clocks_to_pixel)| clocks.release_edge + clocks_to_pixel - 1;
        let sound = design.pins().of_kind(Kind::Sound);
        let sound = sound.map(|pin| (clocks.timing_for(design, &pin.name), false));
        Ok(Self {
            back_end: start(design, options, &clocks)?,
            design: design.clone(),
            options: options.clone(),
            raster,
            first_pixel_edge: design.exact_timing().map_or(
                measured_edge + clocks.release_edge
                    - measuring_clocks(design, options).release_edge,
                exact_edge,
            ),
            busy_watch: options.busy.as_ref().map(|path| {
                (SOUND_WATCH + usize::from(sound.is_some()), clocks.timing_for(design, path))
            }),
            alarms: Alarms::of(design),
            now: Progress {
                monitor: Monitor::new(wiring, raster),
                next_frame: 0,
                skipped_frames: 0,
                events: VecDeque::new(),
                words: BTreeMap::new(),
                sound,
                shown: None,
                calm_from: 0,
                fault: None,
            },
            notes,
            clocks,
        })
    }

    /// The same rig, new, round a part of its circuit that has no pins to look at.
    fn round(&self, back_end: Box<dyn BackEnd>) -> Self {
        Self {
            back_end,
            design: self.design.clone(),
            options: RigOptions::default(),
            alarms: Alarms::default(),
            busy_watch: None,
            now: self.now.clone(),
            notes: Vec::new(),
            clocks: self.clocks.clone(),
            ..*self
        }
    }

    /// The timing that it has, with a line's figures in clocks.
    pub fn mode(&self) -> VideoMode {
        self.raster.mode
    }

    /// The width and the height of its frames.
    pub fn size(&self) -> (u32, u32) {
        (self.raster.width, self.raster.mode.vertical.visible)
    }

    /// What the monitor has had to say since the last call.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The first frame in which the painter overran or an element got stuck, and which it was. Such
    /// a circuit runs on, as it would on a board.
    pub fn fault(&self) -> Option<&str> {
        self.now.fault.as_deref()
    }

    /// The time that the next frame will cover, in picoseconds since the first pixel of frame 0.
    pub fn next_span_ps(&self) -> Range<u64> {
        self.next_frame() * self.frame_ps()..(self.next_frame() + 1) * self.frame_ps()
    }

    pub fn next_frame(&self) -> u64 {
        self.now.next_frame
    }

    fn frame_ps(&self) -> u64 {
        self.raster.frame_clocks * self.clocks.pixel.period_ps()
    }

    /// The circuit's own time at the start of a line. Those of the blanking above are negative.
    pub fn time_of_line(&self, frame: u64, line: i64) -> u64 {
        let clocks = line * i64::from(self.raster.mode.horizontal.total());
        let edge = self.first_pixel_edge + frame * self.raster.frame_clocks;
        self.clocks.pixel.time_of(edge.saturating_add_signed(clocks)) + 1
    }

    /// The engine, if that is all that runs the circuit.
    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.back_end.as_engine()
    }

    /// Moves the time on to a later frame. It is for the caller to give the circuit its state.
    fn skip_to(&mut self, frame: u64) {
        let time_ps = self.origin_ps() + frame * self.frame_ps();
        self.engine().expect("only the engine has a stand-in").skip_to(time_ps);
        self.now.skipped_frames += frame - self.now.next_frame;
        self.now.next_frame = frame;
    }

    /// Verilator has one only before frame 0.
    pub fn checkpoint(&mut self) -> Option<Checkpoint> {
        let circuit = self.engine().map(|engine| engine.snapshot());
        (circuit.is_some() || self.now.next_frame == 0)
            .then(|| Checkpoint { circuit, progress: self.now.clone() })
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        match checkpoint.circuit.as_ref().zip(self.back_end.as_engine()) {
            Some((snapshot, engine)) => engine.restore(snapshot)?,
            None => self.back_end = start(&self.design, &self.options, &self.clocks)?,
        }
        self.now = checkpoint.progress.clone();
        Ok(())
    }

    /// The number of the watch on [`RigOptions::busy`], and the clock that samples it.
    pub fn busy_watch(&self) -> Option<(usize, ClockTiming)> {
        self.busy_watch
    }

    /// Changes a pin when its time comes, or as soon as possible if that has passed.
    pub fn drive(&mut self, event: PinEvent) {
        let after = self.now.events.partition_point(|earlier| earlier.time_ps <= event.time_ps);
        self.now.events.insert(after, event);
    }

    /// Runs from one frame's first pixel to the next one's. The switches that are on in frame 0
    /// were on at power-up.
    pub fn frame(&mut self, presses: &Presses, mut wave: Recording) -> Result<Shot, Error> {
        let (number, span_ps) = (self.next_frame(), self.next_span_ps());
        if let Some(wave) = &mut wave {
            wave.begin_frame(number);
        }
        if number == 0 {
            self.power_up(presses, &mut wave)?;
        }
        let values = self.options.probes.iter().map(|path| self.back_end.peek(path));
        let values = values.collect::<Result<_, _>>()?;
        self.run_frame(presses, &mut wave)?;
        if let Some((watch, _)) = self.busy_watch {
            self.back_end.take_changes(watch);
        }

        let (frame, origin_ps) = (self.look()?, self.origin_ps());
        let (mut buzzer, mut buzzer_starts_high) = (Vec::new(), false);
        if let Some((clock, level)) = &mut self.now.sound {
            buzzer_starts_high = *level;
            for change in self.back_end.take_changes(SOUND_WATCH) {
                *level = change.value == 1;
                buzzer.push((clock.time_of(change.edge).saturating_sub(origin_ps), *level));
            }
        }
        self.now.next_frame += 1;
        let printed = self.back_end.take_printed();
        Ok(Shot { number, span_ps, frame, values, buzzer, buzzer_starts_high, printed })
    }

    /// Runs from time 0 to the first pixel of frame 0.
    fn power_up(&mut self, presses: &Presses, wave: &mut Recording) -> Result<(), Error> {
        self.set_controls(presses, &[Kind::Switch])?;
        reset(&mut *self.back_end, &self.design, &self.clocks, &mut |back_end, time_ps| {
            run_until(back_end, wave, time_ps).map_err(|error| error.in_frame(0))
        })?;
        self.run_until(0, wave)
    }

    /// Runs the circuit through the next frame, and looks at none of its pins.
    fn run_frame(&mut self, presses: &Presses, wave: &mut Recording) -> Result<(), Error> {
        let span_ps = self.next_span_ps();
        self.set_controls(presses, &[Kind::Button, Kind::Switch])?;
        if presses.contains("reset") {
            for (after_ps, value) in self.reset_pulse_ps().into_iter().zip([1, 0]) {
                self.drive(PinEvent { time_ps: span_ps.start + after_ps, pin: "reset", value });
            }
            self.now.calm_from = self.now.next_frame + 2;
        }
        while let Some(event) = self.now.events.pop_front_if(|event| event.time_ps < span_ps.end) {
            self.run_until(event.time_ps, wave)?;
            if event.pin == "reset" {
                // A reset puts the alarms out.
                self.read_alarms()?;
            }
            self.back_end.set(event.pin, event.value)?;
        }
        self.run_until(span_ps.end, wave)?;
        self.read_alarms()
    }

    /// `time_ps` counts from the first pixel of frame 0.
    fn run_until(&mut self, time_ps: u64, wave: &mut Recording) -> Result<(), Error> {
        let time_ps = self.origin_ps() + time_ps;
        run_until(&mut *self.back_end, wave, time_ps).map_err(|it| it.in_frame(self.now.next_frame))
    }

    fn read_alarms(&mut self) -> Result<(), Error> {
        if self.now.fault.is_none()
            && let Some(fault) = self.alarms.read(&mut *self.back_end)?
        {
            self.now.fault = Some(format!("frame {}: {fault}", self.now.next_frame));
        }
        Ok(())
    }

    /// What the monitor shows now.
    fn look(&mut self) -> Result<Frame, Error> {
        let skipped_clocks = self.now.skipped_frames * self.raster.frame_clocks;
        for Change { edge, value } in self.back_end.take_changes(VIDEO_WATCH) {
            self.now.monitor.see(Change { edge: edge - skipped_clocks, value });
        }
        let (is_exact, number) = (self.design.exact_timing().is_some(), self.now.next_frame);
        // While its counters are held at 0, a design may well show its first pixel.
        if !is_exact && number < self.now.calm_from {
            self.now.monitor.forgive();
        }
        for complaint in self.now.monitor.take_complaints() {
            if is_exact {
                return Err(Error::Video(complaint));
            }
            self.notes.push(format!("warning: frame {number}, {complaint}"));
        }
        let name = self.raster.mode.name;
        match (self.now.monitor.take_frame(), &mut self.now.shown) {
            (Some(frame), _) if is_exact => Ok(frame),
            (Some(frame), shown) => Ok(shown.insert((frame, 0)).0.clone()),
            (None, Some((frame, missed))) if *missed < MAX_MISSED_FRAMES => {
                *missed += 1;
                Ok(frame.clone())
            }
            (None, Some(_)) => Err(Error::Video("the syncs have stopped".into())),
            (None, None) => {
                Err(Error::Video(format!("no whole frame came; is the circuit's mode {name}?")))
            }
        }
    }

    /// Sets the controls of these kinds, and lets the reset go.
    fn set_controls(&mut self, presses: &Presses, kinds: &[Kind]) -> Result<(), Error> {
        for bits in self.design.pins().controls().chunk_by(|one, next| one.pin == next.pin) {
            let down =
                bits.iter().filter(|it| kinds.contains(&it.kind) && presses.contains(&it.name));
            let (pin, value) = (&bits[0].pin, down.map(|control| 1 << control.bit).sum());
            // A number that `drive` has put on a wide input stays, until a script says otherwise.
            if bits.len() == 1 || self.now.words.insert(pin.clone(), value).unwrap_or(0) != value {
                self.back_end.set(pin, value)?;
            }
        }
        Ok(())
    }

    /// A reset restarts the video. This one is short, and ends at the point of the frame at which
    /// the first did, just as the counters were due to start again. So the monitor keeps its lock.
    fn reset_pulse_ps(&self) -> [u64; 2] {
        let held = u64::from(self.raster.mode.horizontal.front_porch.max(8) - 4);
        let (first, frame_clocks) = (self.clocks.release_edge, self.raster.frame_clocks);
        let frames = (self.first_pixel_edge + held - first) / frame_clocks + 1;
        let release_edge = first + frames * frame_clocks;
        [release_edge - held, release_edge]
            .map(|it| self.clocks.reset_time_ps(it) - self.origin_ps())
    }

    fn origin_ps(&self) -> u64 {
        self.clocks.pixel.time_of(self.first_pixel_edge) + 1
    }

    pub fn timetable(&self) -> Timetable {
        Timetable {
            release_ps: self.clocks.reset_time_ps(self.clocks.release_edge),
            origin_ps: self.origin_ps(),
            frame_ps: self.frame_ps(),
            reset_pulse_ps: self.reset_pulse_ps(),
            pixel_clock: self.clocks.pixel,
            sound_clock: self.now.sound.map(|(clock, _)| clock),
        }
    }
}

fn run_until(back_end: &mut dyn BackEnd, wave: &mut Recording, time_ps: u64) -> Result<(), Error> {
    match wave {
        Some(wave) => wave.record_until(back_end, time_ps),
        None => back_end.run_until(time_ps),
    }
}
