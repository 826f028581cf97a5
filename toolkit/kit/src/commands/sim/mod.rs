//! `sim`.

mod args;
mod outputs;

pub use args::Args;

use crate::{Session, clashes, console, interrupt, session};
use anyhow::{Context, Result, bail};
use args::Engine;
use dino_engine::internals::RigOptions;
use dino_engine::output::{FrameFolder, Recorder, VerilogWave, Wave};
use dino_engine::{EngineChoice, PinEvent, Script};
use dino_files::InputError;
use indicatif::{ProgressBar, ProgressStyle};
use outputs::Outputs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;

const DEFAULT_FRAMES: u64 = 600;
const FRAMES_AFTER_SCRIPT: u64 = 120;
/// How many frames the simulation may get ahead of the files.
const QUEUED_SHOTS: usize = 4;

/// `script` is from [`Args::read_script`]. `devices` says what happens on the pins during a span.
pub fn run(
    args: &Args,
    session: &Session,
    script: Option<&str>,
    mut devices: impl FnMut(Range<u64>) -> Vec<PinEvent>,
) -> Result<()> {
    let loaded = script.zip(args.script.as_deref()).map(|(text, path)| parse(text, path, session));
    let loaded = loaded.transpose()?;
    let recorded = session.recorded_frames.map(|frames| frames + FRAMES_AFTER_SCRIPT);
    let length = loaded.as_ref().map(length_of).max(recorded);
    let frames = args.frames.or(length).unwrap_or(DEFAULT_FRAMES);
    let demonstration = session.demonstration.filter(|_| length.is_none());
    let script = match demonstration {
        Some(text) => Script::parse(text, session.design.pins())?,
        None => loaded.unwrap_or_default(),
    };
    let options = options(args, session, &script)?;
    let wave_frames = wave_frames(args, frames)?;
    let mut others = args.output_files().filter(|_| !args.no_images);
    others.try_for_each(|file| FrameFolder::check_apart(&args.out, file))?;
    let inputs = session.files.iter().chain(&args.script).map(PathBuf::as_path);
    clashes::clear_the_way(inputs, args.output_files())?;

    interrupt::catch();
    let mut outputs = Outputs::open(args, session, frames)?;
    let mut wave =
        args.wave.as_deref().map(|it| open_wave(it, args, session, &options)).transpose()?;
    let mut rig = session::start(&session.design, options)?;
    let (width, height) = rig.size();
    outputs.animate(
        args,
        width,
        session.playfield.clone().filter(|_| args.crop).unwrap_or(0..height),
    )?;
    if demonstration.is_some() {
        console::note("playing the demonstration; use --script to press the buttons yourself");
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let (progress, started) = (ProgressBar::new(frames).with_style(style), Instant::now());
    let (sender, shots) = mpsc::sync_channel(QUEUED_SHOTS);
    let writer = std::thread::spawn(move || outputs.write_all(shots.into_iter()));
    let mut last_state = None;
    let mut simulate = || -> Result<()> {
        for number in (0..frames).take_while(|_| !interrupt::is_requested()) {
            let presses = &script.presses_at(number) | &session.switches;
            devices(rig.next_span_ps()).into_iter().for_each(|event| rig.drive(event));
            let shot =
                rig.frame(&presses, wave.as_deref_mut().filter(|_| wave_frames.contains(&number)));
            for note in rig.take_notes() {
                progress.suspend(|| console::note(note));
            }
            let shot = shot.with_context(|| format!("frame {number}"))?;
            last_state.clone_from(&shot.state);
            // The writer stops only on an error, which is reported below.
            if sender.send(shot).is_err() {
                break;
            }
            progress.inc(1);
        }
        Ok(())
    };
    let outcome = simulate();
    drop(sender);
    let frames_done = progress.position();
    progress.finish_and_clear();
    let images = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let seconds = started.elapsed().as_secs_f64();
    // One file that fails does not cost the others.
    let wave = wave.filter(|_| outcome.is_ok() && frames_done > wave_frames.start);
    let wave_outcome = wave.map(Recorder::finish).transpose();
    let images = images?;
    outcome?;
    wave_outcome?;
    if frames_done < frames {
        bail!("interrupted after {frames_done} frames; the files hold those");
    }
    let ending = last_state.and_then(|values| session.columns.summary(&values));
    summarize(args, frames, seconds, images, ending)
}

fn parse(text: &str, path: &Path, session: &Session) -> Result<Script, InputError> {
    let script = Script::parse(text, session.design.pins()).map_err(|error| error.in_file(path))?;
    match script.settings().first().filter(|_| session.settings.is_none()) {
        Some(setting) => {
            let why = format!("{} has no settings; remove this line", session.design.name());
            Err(InputError::new(why).in_file(path).at_line(setting.line))
        }
        None => Ok(script),
    }
}

fn open_wave(
    path: &Path,
    args: &Args,
    session: &Session,
    options: &RigOptions,
) -> Result<Box<dyn Recorder>> {
    Ok(match session.design.rust().filter(|_| !options.traces) {
        Some(design) => Box::new(Wave::create(path, design, &args.wave_signals)?),
        None => Box::new(VerilogWave::create(path, session.design.name(), &args.wave_signals)?),
    })
}

fn length_of(script: &Script) -> u64 {
    script.frames().unwrap_or(script.last_release() + FRAMES_AFTER_SCRIPT).min(Script::MAX_FRAMES)
}

fn options(args: &Args, session: &Session, script: &Script) -> Result<RigOptions, InputError> {
    let wants_verilator =
        args.engine == Some(Engine::Verilator) || session.design.has_own_verilog() || args.compare;
    let engine = match (wants_verilator, args.no_skip) {
        (false, false) => EngineChoice::Jit,
        (false, true) => EngineChoice::JitWithoutSkipping,
        (true, _) if args.compare => EngineChoice::Both,
        (true, false) if args.engine != Some(Engine::Jit) => EngineChoice::Verilator,
        _ => {
            return Err(InputError::new(
                "--verilog is for Verilator, and --no-skip for the jit engine; choose one engine",
            ));
        }
    };
    if args.compare && args.wave.is_some() {
        return Err(InputError::new(
            "a waveform comes from one engine; leave out --wave or --compare",
        ));
    } else if args.compare && session.design.rust().is_none() {
        let name = session.design.name();
        return Err(InputError::new(format!(
            "{name} has no Rust to compare with; leave out --compare"
        )));
    }
    // Edited Verilog may lack the inner signals that the Rust has.
    let is_edited = session.design.has_own_verilog() && session.design.rust().is_some();
    let reads_state = !is_edited || args.log.is_some();
    Ok(RigOptions {
        engine,
        seed: session.check_seed(args.seed.or(script.seed()).unwrap_or(0))?,
        probes: if reads_state { session.columns.paths().into() } else { Vec::new() },
        game_clock: None,
        checks: args.check,
        traces: wants_verilator && args.wave.is_some(),
    })
}

fn wave_frames(args: &Args, frames: u64) -> Result<Range<u64>, InputError> {
    match args.wave_frames.clone().unwrap_or(0..1) {
        range if range.end > frames => Err(InputError::new(format!(
            "--wave-frames goes up to {}, but the run has only {frames} frames; add --frames {0}",
            range.end
        ))),
        range => Ok(range),
    }
}

fn summarize(
    args: &Args,
    frames: u64,
    seconds: f64,
    images: u64,
    ending: Option<String>,
) -> Result<()> {
    console::result(format_args!(
        "{frames} frames in {seconds:.1} s, {:.1} a second",
        frames as f64 / seconds
    ))?;
    ending.iter().try_for_each(|ending| console::result(format_args!("at the end: {ending}")))?;
    if args.compare {
        console::result(
            "the Verilog and the Rust circuit agree on every output pin at every clock",
        )?;
    }
    if images > 0 {
        console::result(format_args!("wrote {images} images to {}", args.out.display()))?;
    }
    args.output_files()
        .try_for_each(|file| console::result(format_args!("wrote {}", file.display())))
}
