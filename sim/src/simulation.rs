//! Runs `dino_core` a frame at a time.

use crate::engine::{ClockTiming, Engine, Setup};
use crate::output::Wave;
use crate::state::StateReader;
use crate::{Button, Error, GameState, Inputs};
use dino_engine::internals::{BackEnd, Lockstep, Monitor, PINS, Verilator};
use dino_hdl::{Circuit, VideoMode};
use dino_netlist::Direction;
use std::collections::VecDeque;
use std::ops::Range;
use std::path::PathBuf;

const VIDEO_WATCH: usize = 0;
const GAME_WATCH: usize = 1;

/// What runs the circuit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Our own engine.
    #[default]
    Jit,
    /// The same with its skipping turned off, which gives the same results slowly.
    JitWithoutSkipping,
    /// Verilator, on the generated Verilog.
    Verilator,
    /// Our engine and Verilator at once. The run fails where any output pin first differs.
    Both,
}

/// How to run a [`Simulation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What runs the circuit.
    pub engine: EngineChoice,
    /// A folder of Verilog for Verilator to run, in place of the circuit's own.
    pub verilog: Option<PathBuf>,
    /// The seed switches, from 0 to 2,047.
    pub seed: u16,
    /// Whether each [`Shot`] has the game's state. Edited Verilog may lack the signals for it.
    pub reads_state: bool,
    /// The game clock, if it is not to run at the rate that the circuit was built for.
    pub game_clock: Option<ClockTiming>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: EngineChoice::Jit,
            verilog: None,
            seed: 0,
            reads_state: true,
            game_clock: None,
        }
    }
}

/// A change of an input pin at any instant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PinEvent {
    /// Picoseconds since the first pixel of frame 0.
    pub time_ps: u64,
    /// The port's name.
    pub pin: &'static str,
    /// Its new value.
    pub value: u64,
}

/// All that came out during one frame. It has a state unless [`Options::reads_state`] is off.
pub type Shot = dino_engine::Shot<GameState>;

/// `dino_core`, with clocks, a power-up reset and a monitor on its pins.
pub struct Simulation {
    back_end: Box<dyn BackEnd>,
    monitor: Monitor,
    state: Option<StateReader>,
    mode: VideoMode,
    pixel_clock: ClockTiming,
    game_clock: ClockTiming,
    /// The first pixel clock edge with the power-up reset low, and the one at which `de` first rises.
    release_edge: u64,
    first_pixel_edge: u64,
    next_frame: u64,
    events: VecDeque<PinEvent>,
    buzzer: bool,
}

impl Simulation {
    /// Compiles the circuit. Verilator takes about half a minute; the engine, a fraction of a second.
    ///
    /// # Errors
    ///
    /// If the seed is too large, or Verilator is wanted and is missing or fails.
    pub fn new(circuit: &Circuit, options: &Options) -> Result<Self, Error> {
        let (design, mode) = (circuit.design(), circuit.settings().mode);
        let pixel_clock = ClockTiming::from_hz(mode.pixel_hz);
        let game_clock =
            options.game_clock.unwrap_or(ClockTiming::from_hz(circuit.settings().game_clock_hz));
        // Every output is watched, on the clock that drives it.
        let video_pins = [&PINS[..], &["painter_overrun"]].concat();
        let ports = design.ports();
        let outputs = ports
            .iter()
            .filter(|port| port.direction == Direction::Output)
            .map(|port| port.name.as_str());
        let mut game_pins: Vec<&str> = outputs.filter(|name| !video_pins.contains(name)).collect();
        game_pins.sort_by_key(|&name| name != "buzzer");
        let setup =
            Setup::default().clock("pixel_clock", pixel_clock).clock("game_clock", game_clock);
        let setup = setup.watch("pixel_clock", &video_pins).watch("game_clock", &game_pins);

        let state = options.reads_state.then(|| StateReader::new(design));
        let probes = state.as_ref().map_or(&[][..], StateReader::paths);
        let verilator = || Verilator::new(design, &setup, probes, options.verilog.as_deref());
        let mut back_end: Box<dyn BackEnd> = match options.engine {
            EngineChoice::Jit => Box::new(Engine::new(design, &setup)?),
            EngineChoice::JitWithoutSkipping => {
                Box::new(Engine::new(design, &setup.clone().without_skipping())?)
            }
            EngineChoice::Verilator => Box::new(verilator()?),
            EngineChoice::Both => {
                Box::new(Lockstep::new(Engine::new(design, &setup)?, verilator()?, &setup)?)
            }
        };
        back_end.set("seed", options.seed.into())?;
        let release_edge = pixel_clock.edges_before(game_clock.time_of(8)).max(8);
        Ok(Self {
            back_end,
            monitor: Monitor::new(mode),
            state,
            mode,
            pixel_clock,
            game_clock,
            release_edge,
            first_pixel_edge: release_edge + circuit.clocks_to_first_pixel() - 1,
            next_frame: 0,
            events: VecDeque::new(),
            buzzer: false,
        })
    }

    /// The time that the next frame will cover, in picoseconds since the first pixel of frame 0.
    pub fn next_span_ps(&self) -> Range<u64> {
        let frame_ps = self.mode.frame_clocks() * self.pixel_clock.period_ps();
        self.next_frame * frame_ps..(self.next_frame + 1) * frame_ps
    }

    /// Changes a pin when its time comes, or as soon as possible if that has passed.
    ///
    /// At the start of each frame, the buttons and switches go back to that frame's inputs.
    pub fn drive(&mut self, event: PinEvent) {
        let after = self.events.partition_point(|earlier| earlier.time_ps <= event.time_ps);
        self.events.insert(after, event);
    }

    /// Runs one frame, from its first pixel to the next frame's, with `inputs` on the pins.
    ///
    /// The next tick sees them, so they show in the frame after this one. The switches that are on
    /// in frame 0 were on at power-up, and show at once.
    ///
    /// # Errors
    ///
    /// If the video signal is bad, a RAM is read while it is written, or two engines disagree.
    pub fn frame(&mut self, inputs: Inputs) -> Result<Shot, Error> {
        self.run_frame(inputs, None)
    }

    /// Like [`Self::frame`], and adds every edge of it to a waveform.
    ///
    /// # Errors
    ///
    /// Also if the engine is not our own, or the waveform cannot be written.
    pub fn frame_into_wave(&mut self, inputs: Inputs, wave: &mut Wave) -> Result<Shot, Error> {
        self.run_frame(inputs, Some(wave))
    }

    fn run_frame(&mut self, inputs: Inputs, mut wave: Option<&mut Wave>) -> Result<Shot, Error> {
        let origin_ps = self.pixel_clock.time_of(self.first_pixel_edge) + 1;
        if self.next_frame == 0 {
            self.set_inputs(inputs.switches().with(Button::Reset, true))?;
            self.run_until(self.pixel_clock.time_of(self.release_edge), &mut wave)?;
            self.back_end.set("reset", 0)?;
            self.run_until(origin_ps, &mut wave)?;
        }
        let state = self.state.as_ref().map(|reader| {
            let values = reader.paths().iter().map(|path| self.back_end.peek(path));
            values.collect::<Result<Vec<_>, _>>().map(|values| reader.read(&values))
        });
        let state = state.transpose()?;
        self.set_inputs(inputs.with(Button::Reset, false))?;
        if inputs.has(Button::Reset) {
            self.schedule_reset(origin_ps);
        }
        let span_ps = self.next_span_ps();
        while let Some(event) = self.events.pop_front_if(|event| event.time_ps < span_ps.end) {
            self.run_until(origin_ps + event.time_ps, &mut wave)?;
            self.back_end.set(event.pin, event.value)?;
        }
        self.run_until(origin_ps + span_ps.end, &mut wave)?;

        self.back_end
            .take_changes(VIDEO_WATCH)
            .into_iter()
            .try_for_each(|change| self.monitor.see(change))?;
        let no_frame = || {
            Error::Video(format!("no whole frame came; is the circuit's mode {}?", self.mode.name))
        };
        let frame = self.monitor.take_frame().ok_or_else(no_frame)?;
        let mut buzzer = Vec::new();
        for change in self.back_end.take_changes(GAME_WATCH) {
            if std::mem::replace(&mut self.buzzer, change.value & 1 == 1) != self.buzzer {
                buzzer.push((
                    self.game_clock.time_of(change.edge).saturating_sub(origin_ps),
                    self.buzzer,
                ));
            }
        }
        self.next_frame += 1;
        Ok(Shot { number: self.next_frame - 1, span_ps, frame, state, buzzer })
    }

    fn set_inputs(&mut self, inputs: Inputs) -> Result<(), Error> {
        Button::ALL
            .iter()
            .try_for_each(|&button| self.back_end.set(button.name(), inputs.has(button).into()))
    }

    /// A reset restarts video at vertical blanking. One that fits inside the last line's front
    /// porch ends just as blanking was due anyway, so the monitor never loses its lock.
    fn schedule_reset(&mut self, origin_ps: u64) {
        let release_edge = self.release_edge + (self.next_frame + 1) * self.mode.frame_clocks();
        let press_edge = release_edge - u64::from(self.mode.horizontal.front_porch - 4);
        for (edge, value) in [(press_edge, 1), (release_edge, 0)] {
            self.drive(PinEvent {
                time_ps: self.pixel_clock.time_of(edge) - origin_ps,
                pin: "reset",
                value,
            });
        }
    }

    fn run_until(&mut self, time_ps: u64, wave: &mut Option<&mut Wave>) -> Result<(), Error> {
        match (wave, self.back_end.as_engine()) {
            (Some(wave), Some(engine)) => wave.run_until(engine, time_ps),
            (Some(_), None) => {
                Err(Error::Usage("waveforms come only from the built-in engine".into()))
            }
            (None, _) => self.back_end.run_until(time_ps),
        }
    }
}
