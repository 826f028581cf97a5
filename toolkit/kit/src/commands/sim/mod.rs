//! `sim`.

mod args;
mod dumps;
mod outputs;
mod run;
mod skipper;
mod why_slow;

pub use args::Args;

use crate::debug::{Condition, Probe, Probes};
use crate::session::{self, FRAMES_AFTER_SCRIPT, Session};
use crate::{console, interrupt};
use anyhow::{Result, bail};
use args::Engine;
use dino_files::InputError;
use dino_rig::output::{BusyWave, FrameFolder, Recorder, VerilogWave, Wave};
use dino_rig::{EngineChoice, Script};
use dino_rig::{Rig, RigOptions};
use dino_video::VideoDesign;
use dumps::Dumps;
use outputs::Outputs;
use run::{Ending, Run};
use skipper::Skipper;
use std::path::{Path, PathBuf};

const DEFAULT_FRAMES: u64 = 600;
const DEFAULT_FRAMES_TO_SEARCH: u64 = 10_000;

pub fn run(args: &Args, mut session: Session) -> Result<()> {
    let recordings = session.hookup.devices.iter().filter_map(|device| device.recording());
    let recorded = recordings.map(|(_, frames)| frames + FRAMES_AFTER_SCRIPT).max();
    let length = session.script.as_ref().map(session::length_of).max(recorded);
    let frames = frames(args, length)?;
    let is_idle = length.is_none() && !session.hookup.needs_no_script;
    let demonstration = if is_idle { session.demonstration()? } else { None };
    let script = demonstration.as_ref().or(session.script.as_ref()).cloned().unwrap_or_default();
    let mut probes = Probes::new(&session.design, &args.watch)?;
    let until = args.until.as_deref().map(|it| Condition::parse(it, &mut probes)).transpose()?;
    // Edited Verilog may lack the inner signals that the Rust has.
    let is_edited = session.design.has_own_verilog() && session.design.rust().is_some();
    let log = if is_edited && args.log.is_none() { Vec::new() } else { probes.read_log() };
    let (options, files) = (options(args, &session, &mut probes)?, args.output_files());
    if !args.no_images {
        files.iter().try_for_each(|file| FrameFolder::check_apart(&args.out, file))?;
    }
    session.check_outputs(files.iter().map(PathBuf::as_path))?;

    interrupt::catch();
    let mut dumps = Dumps::open(args, &session.design)?;
    let most_written = (frames - args.start_frame).min(args.last.unwrap_or(frames));
    let mut outputs =
        Outputs::open(args, [log.clone(), probes.added_to_log()].concat(), most_written)?;
    let plain_wave = args.wave.as_deref().filter(|_| options.busy.is_none());
    dumps.wave = plain_wave.map(|path| open_wave(path, args, &session, &options)).transpose()?;
    let rig = session::start(&session.design, options.clone())?;
    if let Some((path, busy)) = args.wave.as_deref().zip(options.busy.as_deref()) {
        dumps.wave = open_busy_wave(path, busy, args, &session, &rig)?;
    }
    Dumps::check_line(&rig, args.dump_line)?;
    let (width, height) = rig.size();
    let rows = match &session.design.playfield {
        Some(playfield) if args.crop => playfield.clone(),
        None if args.crop => {
            let name = session.design.name();
            console::note(format_args!("warning: {name} has no playfield, so --crop keeps it all"));
            0..height
        }
        _ => 0..height,
    };
    outputs.animate(args, width, rows)?;
    if demonstration.is_some() {
        console::note("playing the demonstration; use --script to press the buttons yourself");
    }

    let has_devices = !session.hookup.devices.is_empty();
    let switches = session.hookup.switches.clone();
    let presses_at = |frame| &script.presses_at(frame) | &switches;
    let mut devices = |span_ps| session::events_of(&mut session.hookup, span_ps);
    let mut run = Run::new(args, frames, &probes.paths, until, &presses_at, &mut devices)?;
    // A device cannot be played twice, and the other engines are chosen to see all of a run.
    let is_plain = options.engine == EngineChoice::Jit && !args.check && !has_devices;
    let has_stand_in = session.design.exact_timing().is_some() && !is_edited;
    let may_skip = is_plain && !args.no_bench && has_stand_in;
    let skipper = match session.design.painter {
        Some(painter) if may_skip && run.skips_frames() => {
            let reads =
                skipper::reads(args, &session.design, &probes.paths, options.busy.as_deref());
            Skipper::new(&rig, painter, &reads, &presses_at)?
        }
        _ => None,
    };
    let timeline = run.wind(rig, skipper)?;
    let ending = run.write(timeline, outputs, dumps)?;
    summarize(
        args,
        &session.design,
        &probes.watched,
        last_row(&session.design, &log, &ending.values),
        &ending,
    )
}

/// A few words on how a run ended, if it has a log.
fn last_row(design: &VideoDesign, log: &[Probe], values: &[u64]) -> Option<String> {
    if log.is_empty() {
        return None;
    }
    let Some(mut summary) = design.summary.map(String::from) else {
        let pairs = log.iter().map(|column| format!("{} {}", column.name(), column.text(values)));
        return Some(Vec::from_iter(pairs).join(", "));
    };
    for column in log {
        summary = summary.replace(&format!("{{{}}}", column.name()), &column.text(values));
    }
    Some(summary)
}

/// `length` is the script's or the recording's.
fn frames(args: &Args, length: Option<u64>) -> Result<u64, InputError> {
    let start = args.start_frame;
    let usual = match args.until {
        Some(_) => (start + DEFAULT_FRAMES_TO_SEARCH).min(Script::MAX_FRAMES),
        None => DEFAULT_FRAMES,
    };
    let frames = args.frames.unwrap_or(length.unwrap_or(usual).max(start + 1));
    match &args.wave_frames {
        _ if start >= frames => Err(InputError::new(format!(
            "--start-frame is {start}, but --frames counts from 0 and ends the run at frame {}; \
             make it {} or more",
            frames - 1,
            start + 1
        ))),
        Some(range) if range.end > frames => Err(InputError::new(format!(
            "--wave-frames goes up to {}, but the run has only {frames} frames; add --frames {0}",
            range.end
        ))),
        _ => Ok(frames),
    }
}

fn open_wave(
    path: &Path,
    args: &Args,
    session: &Session,
    options: &RigOptions,
) -> Result<Box<dyn Recorder>> {
    Ok(match session.design.netlist() {
        Ok(netlist) if !options.traces => {
            Box::new(Wave::create(path, &netlist, &args.wave_signals)?)
        }
        _ => Box::new(VerilogWave::create(path, session.design.name(), &args.wave_signals)?),
    })
}

fn open_busy_wave(
    path: &Path,
    busy: &str,
    args: &Args,
    session: &Session,
    rig: &Rig,
) -> Result<Option<Box<dyn Recorder>>> {
    let Some((netlist, watch)) = session.design.netlist().ok().zip(rig.busy_watch()) else {
        return Ok(None);
    };
    Ok(Some(Box::new(BusyWave::create(path, &netlist, &args.wave_signals, busy, watch)?)))
}

/// The one that was named, or the design's own, or else the outermost that is called `tick`.
fn busy_signal(
    named: Option<&str>,
    session: &Session,
    probes: &mut Probes,
) -> Result<String, InputError> {
    if let Some(path) = named.or(session.design.turns.as_ref().map(|turns| turns.busy)) {
        return Ok(probes.signal(path)?.column.paths.remove(0));
    }
    let signals = session.design.netlist().map(|netlist| netlist.signals).unwrap_or_default();
    let mut paths = signals.into_iter().map(|signal| signal.path);
    paths
        .find(|path| path.rsplit('.').next() == Some("tick"))
        .ok_or_else(|| InputError::new("nothing is called `tick`; name a signal after --wave-busy"))
}

fn options(args: &Args, session: &Session, probes: &mut Probes) -> Result<RigOptions, InputError> {
    let (design, name) = (&session.design, session.design.name());
    let busy = args.wave_busy.as_ref().map(|path| busy_signal(path.as_deref(), session, probes));
    let flags_for_the_engine = [
        ("--engine jit", args.engine == Some(Engine::Jit)),
        ("--no-skip", args.no_skip),
        ("--check", args.check),
        ("--wave-busy", busy.is_some()),
        ("--dump", !args.dump.is_empty()),
        ("--why-slow", args.why_slow),
        ("--compare", args.compare && design.rust().is_none()),
    ];
    let flag =
        flags_for_the_engine.into_iter().find(|(_, is_given)| *is_given).map(|(flag, _)| flag);
    if let Some((flag, why)) = flag.zip(session::need_of_verilator(design, &probes.paths)) {
        return Err(InputError::new(format!(
            "only Verilator runs {name}, since {why}; leave out {flag}"
        )));
    }
    let engine = match (args.engine, flag) {
        _ if args.compare && (args.wave.is_some() || !args.dump.is_empty()) => {
            return Err(InputError::new(
                "a waveform or a dump comes from one engine; leave out that, or --compare",
            ));
        }
        _ if args.compare => EngineChoice::Both,
        (Some(Engine::Verilator), Some(flag)) => {
            return Err(InputError::new(format!(
                "{flag} needs the built-in engine; choose one engine"
            )));
        }
        (Some(Engine::Verilator), None) => EngineChoice::Verilator,
        _ if args.no_skip => EngineChoice::JitWithoutSkipping,
        _ => EngineChoice::Jit,
    };
    let mut options = RigOptions {
        engine,
        seed: session.seed(args.seed)?,
        probes: probes.paths.clone(),
        busy: busy.transpose()?,
        checks: args.check,
        keeps_every_signal: args.wave.is_some(),
        ..RigOptions::default()
    };
    session::fall_back(design, &mut options);
    options.traces = options.engine == EngineChoice::Verilator && args.wave.is_some();
    Ok(options)
}

fn summarize(
    args: &Args,
    design: &VideoDesign,
    watched: &[Probe],
    last_row: Option<String>,
    ending: &Ending,
) -> Result<()> {
    let Ending { frames, seconds, images, values, .. } = ending;
    let mut shown = Vec::new();
    if let Some(stop) = &ending.stop {
        console::result(format_args!("stopped at frame {}", frames - 1))?;
        shown.extend(stop);
    }
    let is_new = |probe: &&Probe| ending.stop.iter().flatten().all(|it| it.name() != probe.name());
    for probe in shown.into_iter().chain(watched.iter().filter(is_new)) {
        console::result(format_args!("  {} = {}", probe.name(), probe.text(values)))?;
    }
    let run = console::frames(*frames);
    console::result(match ending.on_the_bench {
        0 => format!("{run} in {seconds:.1} s, {:.1} a second", *frames as f64 / seconds),
        skipped => format!("{run} in {seconds:.1} s, {skipped} of them on the bench"),
    })?;
    if let (Some(summary), None) = (last_row, &ending.fault) {
        console::result(format_args!("at the end: {summary}"))?;
    }
    if !ending.has_shapes && design.rust().is_none() {
        console::note(
            "warning: every frame is of one plain colour; unless another warning says why, the design \
             may be waiting for a button or a switch (--script), or for more --frames",
        );
    }
    if args.compare {
        let other = design.what_the_engine_compares();
        console::result(format_args!(
            "the Verilog and {other} agree on every output pin at every clock"
        ))?;
    }
    if !args.no_images {
        console::result(format_args!("wrote {images} images to {}", args.out.display()))?;
    }
    for file in args.output_files() {
        console::result(format_args!("wrote {}", file.display()))?;
    }
    ending.hindrances.iter().try_for_each(console::result)?;
    if let Some(fault) = &ending.fault {
        bail!("{fault}");
    }
    match &args.until {
        Some(text) if ending.stop.is_none() => bail!(
            "`{text}` held in none of the frames from {} to {}, each read at its first pixel; \
             --frames makes the run longer, and --wave shows a pulse within a frame",
            args.start_frame,
            frames - 1
        ),
        _ => Ok(()),
    }
}
