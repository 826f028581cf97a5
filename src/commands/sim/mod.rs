//! `dino sim`.

mod args;
mod outputs;

pub use args::Args;

use crate::{clashes, console, interrupt};
use anyhow::{Context, Result, bail};
use args::Engine;
use dino_files::InputError;
use dino_sim::output::{FrameFolder, Wave};
use dino_sim::{EngineChoice, GameState, Options, Script, Simulation};
use indicatif::{ProgressBar, ProgressStyle};
use outputs::Outputs;
use std::ops::Range;
use std::sync::mpsc;
use std::time::Instant;

/// The dino waits a moment, and then the autopilot plays. That works for any seed and settings.
const DEMONSTRATION: &str = "20 autopilot 9999980";
const DEFAULT_FRAMES: u64 = 600;
const FRAMES_AFTER_SCRIPT: u64 = 120;
/// How many frames the simulation may get ahead of the files.
const QUEUED_SHOTS: usize = 4;

pub fn run(args: &Args) -> Result<()> {
    let loaded = args.script.as_deref().map(Script::load).transpose()?;
    let mut chosen = args.circuit.resolve(loaded.as_ref().zip(args.script.as_deref()))?;
    let mut playback = args.recordings.open(&mut chosen)?;
    let switches = args.switches.inputs(&chosen.settings)? | playback.switches();
    let recorded = playback.frames().map(|frames| frames + FRAMES_AFTER_SCRIPT);
    let length = loaded.as_ref().map(length_of).max(recorded);
    let frames = args.frames.or(length).unwrap_or(DEFAULT_FRAMES);
    let is_demonstration =
        length.is_none() && !args.switches.autopilot && !args.switches.test_pattern;
    let script =
        if is_demonstration { Script::parse(DEMONSTRATION)? } else { loaded.unwrap_or_default() };
    let options = options(args, &script)?;
    let wave_frames = wave_frames(args, frames)?;
    let circuit = chosen.circuit()?;
    if !args.no_images {
        args.output_files().try_for_each(|file| FrameFolder::check_apart(&args.out, file))?;
    }
    clashes::clear_the_way(args.input_files().chain(chosen.files()), args.output_files())?;

    interrupt::catch();
    let outputs = Outputs::open(args, &circuit, frames)?;
    let mut wave = args
        .wave
        .as_deref()
        .map(|path| Wave::create(path, circuit.design(), &args.wave_signals))
        .transpose()?;
    if matches!(options.engine, EngineChoice::Verilator | EngineChoice::Both) {
        console::note("building with Verilator");
    }
    let mut simulation = Simulation::new(&circuit, &options)?;
    if is_demonstration {
        console::note("playing the demonstration; use --script to press the buttons yourself");
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let (progress, started) = (ProgressBar::new(frames).with_style(style), Instant::now());
    let (sender, shots) = mpsc::sync_channel(QUEUED_SHOTS);
    let writer = std::thread::spawn(move || outputs.write_all(shots.into_iter()));
    let mut last_state = None;
    let mut simulate = || -> Result<()> {
        for number in (0..frames).take_while(|_| !interrupt::is_requested()) {
            let inputs = script.inputs_at(number) | switches;
            playback.drive(&mut simulation);
            let shot = match wave.as_mut().filter(|_| wave_frames.contains(&number)) {
                Some(wave) => simulation.frame_into_wave(inputs, wave),
                None => simulation.frame(inputs),
            };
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
    // One file that fails does not cost the others.
    let wave = wave.filter(|_| outcome.is_ok() && frames_done > wave_frames.start);
    let wave_outcome = wave.map(Wave::finish).transpose();
    let images = images?;
    outcome?;
    wave_outcome?;
    if frames_done < frames {
        bail!("interrupted after {frames_done} frames; the files hold those");
    }
    summarize(args, frames, started.elapsed().as_secs_f64(), images, last_state)
}

fn length_of(script: &Script) -> u64 {
    script.frames().unwrap_or(script.last_release() + FRAMES_AFTER_SCRIPT).min(Script::MAX_FRAMES)
}

fn options(args: &Args, script: &Script) -> Result<Options, InputError> {
    let wants_verilator =
        args.engine == Some(Engine::Verilator) || args.verilog.is_some() || args.compare;
    let mut options = Options::default();
    options.engine = match (wants_verilator, args.no_skip) {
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
    if wants_verilator && args.wave.is_some() {
        return Err(InputError::new(
            "waveforms come from the jit engine; leave out --wave, or Verilator",
        ));
    }
    options.seed = args.switches.seed.or(script.seed()).unwrap_or(0);
    options.verilog.clone_from(&args.verilog);
    options.reads_state = args.verilog.is_none() || args.log.is_some();
    Ok(options)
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
    last_state: Option<GameState>,
) -> Result<()> {
    console::result(format_args!(
        "{frames} frames in {seconds:.1} s, {:.1} a second",
        frames as f64 / seconds
    ))?;
    if let Some(GameState { phase, score, high_score, .. }) = last_state {
        console::result(format_args!(
            "at the end: {}, score {score}, high score {high_score}",
            phase.name()
        ))?;
    }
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
