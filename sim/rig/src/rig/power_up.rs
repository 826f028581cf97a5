//! Brings a design up: its clocks, its back end with its pins watched, and its first reset.

use super::Alarms;
use super::clocks::Clocks;
use super::freeze::{freeze, words_outside};
use crate::back_end::BackEnd;
use crate::lockstep::Lockstep;
use crate::monitor::{self, Wiring};
use crate::verilator::Verilator;
use crate::{EngineChoice, Error};
use dino_engine::engine::{ClockTiming, Engine, Setup};
use dino_netlist::check::Claim;
use dino_netlist::flat::Netlist;
use dino_video::Kind;
use dino_video::{VideoDesign, VideoMode};

pub const VIDEO_WATCH: usize = 0;
pub const SOUND_WATCH: usize = 1;

#[derive(Clone, Debug, Default)]
pub struct RigOptions {
    pub engine: EngineChoice,
    pub seed: u64,
    /// The signals whose values each shot has.
    pub probes: Vec<String>,
    /// The game clock, if it is not to run at the design's own rate.
    pub game_clock: Option<ClockTiming>,
    /// Whether Verilator is to be able to record a waveform.
    pub traces: bool,
    /// Whether the engine is to run the blocks' assertions.
    pub checks: bool,
    /// A signal to keep watch on, for a [`BusyWave`](crate::output::BusyWave).
    pub busy: Option<String>,
    /// Whether to run even the Verilog that no pin and no probe depends on, for a waveform or a page.
    pub keeps_every_signal: bool,
}

/// Until a design has been measured, its clock is a guess.
pub fn measuring_clocks(design: &VideoDesign, options: &RigOptions) -> Clocks {
    let mode = design.mode().or(VideoMode::named("640x480")).unwrap_or_default();
    Clocks::new(design, options, mode.pixel_hz)
}

pub fn measure(design: &VideoDesign, options: &RigOptions) -> Result<monitor::Measurement, Error> {
    let clocks = measuring_clocks(design, options);
    let mut back_end = start(design, options, &clocks)?;
    reset(&mut *back_end, design, &clocks, &mut |back_end, time_ps| back_end.run_until(time_ps))?;
    monitor::measure(Wiring::of(design.pins()), design.mode(), clocks.release_edge, |edge| {
        back_end.run_until(clocks.pixel.time_of(edge))?;
        Ok(back_end.take_changes(VIDEO_WATCH))
    })
}

pub fn reset(
    back_end: &mut dyn BackEnd,
    design: &VideoDesign,
    clocks: &Clocks,
    run_until: &mut impl FnMut(&mut dyn BackEnd, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    if design.pins().named("reset").is_none() {
        return Ok(());
    }
    back_end.set("reset", 1)?;
    run_until(back_end, clocks.reset_time_ps(clocks.release_edge))?;
    back_end.set("reset", 0)
}

/// The design at power-up, with its pins watched.
pub fn start(
    design: &VideoDesign,
    options: &RigOptions,
    clocks: &Clocks,
) -> Result<Box<dyn BackEnd>, Error> {
    let pins = design.pins();
    let mut setup = clocks.setup();
    if !options.checks {
        setup = setup.without_checks();
    }
    setup = setup.watch(&clocks.pixel_name, Wiring::of(pins).names());
    let others = pins.all().iter().filter(|pin| {
        options.engine == EngineChoice::Both
            && !pin.is_input
            && ![Kind::Video, Kind::Sound].contains(&pin.kind)
    });
    let sound = pins.of_kind(Kind::Sound).map(|pin| &pin.name);
    for path in sound.into_iter().chain(&options.busy).chain(others.map(|pin| &pin.name)) {
        setup = setup.watch(clocks.name_for(design, path), &[path]);
    }
    // Edited Verilog is compared with the Rust that it came from.
    let runs_rust = !design.has_own_verilog() || options.engine == EngineChoice::Both;
    let engine = |setup: &Setup| match design.rust() {
        Some(rust) if runs_rust => Ok(Engine::new(rust, setup)?),
        _ => match design.netlist() {
            Ok(netlist) => {
                Ok(Engine::of_netlist(as_asked(netlist, design, options, setup), setup)?)
            }
            Err(why) => Err(Error::Usage(format!("only Verilator runs this design, since {why}"))),
        },
    };
    let verilator = || {
        let mut probes = options.probes.clone();
        probes.extend(Alarms::of(design).paths().map(String::from));
        Verilator::of(design, &setup, &probes, options.traces)
    };
    let mut back_end: Box<dyn BackEnd> = match options.engine {
        EngineChoice::Jit => Box::new(engine(&setup)?),
        EngineChoice::JitWithoutSkipping => Box::new(engine(&setup.clone().without_skipping())?),
        EngineChoice::Verilator => Box::new(verilator()?),
        EngineChoice::Both => {
            let engine_runs = design.what_the_engine_compares();
            Box::new(Lockstep::new(engine(&setup)?, verilator()?, &setup, engine_runs)?)
        }
    };
    set_seed(&mut *back_end, design, options)?;
    Ok(back_end)
}

pub fn set_seed(
    back_end: &mut dyn BackEnd,
    design: &VideoDesign,
    options: &RigOptions,
) -> Result<(), Error> {
    match design.pins().of_kind(Kind::Seed) {
        Some(seed) => back_end.set(&seed.name, options.seed),
        None => Ok(()),
    }
}

/// A user's Verilog, without the checks and the registers that this run has no use for.
fn as_asked(
    mut netlist: Netlist,
    design: &VideoDesign,
    options: &RigOptions,
    setup: &Setup,
) -> Netlist {
    netlist.checks.retain(|it| options.checks && it.check.claim != Claim::Cover);
    if !options.keeps_every_signal {
        let (alarms, watched) =
            (Alarms::of(design), setup.watches.iter().flat_map(|(_, paths)| paths));
        let paths = watched.chain(&options.probes).map(String::as_str).chain(alarms.paths());
        let signals = paths.filter_map(|path| Some(netlist.signal(path)?.node));
        let roots = Vec::from_iter(signals.chain(netlist.checks.iter().map(|it| it.is_broken)));
        let is_unseen = words_outside(&netlist, &roots);
        freeze(&mut netlist, &is_unseen);
    }
    netlist
}
