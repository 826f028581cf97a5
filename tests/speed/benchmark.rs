//! `cargo bench`: the engine beside Verilator and rust-hdl's own simulator, in one run, on one core.
//!
//! Every pair runs the same Verilog and the same inputs, and their results are checked to be equal.

#[path = "../../examples/sieve/circuit.rs"]
mod sieve;

use anyhow::{Result, ensure};
use dino_hdl::{Circuit, Settings};
use dino_netlist::Design;
use dino_sim::bench::Bench;
use dino_sim::engine::{Engine, Setup};
use dino_sim::internals::{BackEnd, Verilator};
use dino_sim::{EngineChoice, Frame, Inputs, Options, Simulation, output};
use dino_sprites::{Art, Scale};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

/// The first obstacle comes at frame 181. From here on the game is in full swing.
const WARM_UP_FRAMES: u32 = 260;
/// Each figure is the best of this many rounds, which leaves out other programs' interference.
const ROUNDS: u32 = 5;
const FRAMES_PER_ROUND: u32 = 12;

fn main() -> Result<()> {
    match Verilator::version() {
        Ok(version) => println!("Verilator {version}"),
        Err(missing) => println!("No ratios to Verilator, since {missing}"),
    }
    let started = Instant::now();
    let circuit = Circuit::new(&Settings::default(), &Art::builtin(Scale::One))?;
    let frame = Simulation::new(&circuit, &Options::default())?.frame(Inputs::NONE)?.frame;
    row("From nothing to the first frame", started.elapsed().as_secs_f64() * 1000.0, "ms");
    png(&frame)?;
    bench_ticks()?;

    let engine = game("The default circuit", &circuit)?;
    let plain = frame_rate(&circuit, EngineChoice::JitWithoutSkipping, 0)?.0;
    compare("engine without skipping", plain, engine, "frames/s");
    compare("rust-hdl's simulator", rust_hdl_frame_rate(&circuit)?, engine, "frames/s");
    game("2x art", &Circuit::new(&Settings::default(), &Art::builtin(Scale::Two))?)?;
    sieve()?;
    if let Some(line) = std::fs::read_to_string("/proc/self/status")
        .unwrap_or_default()
        .lines()
        .find(|l| l.starts_with("VmHWM:"))
    {
        let kilobytes: f64 = line.split_whitespace().nth(1).unwrap_or_default().parse()?;
        row("Peak memory of this whole run", kilobytes / 1024.0, "MiB");
    }
    Ok(())
}

fn game(title: &str, circuit: &Circuit) -> Result<f64> {
    println!("{title}, played by the autopilot");
    let (engine, pictures) = frame_rate(circuit, EngineChoice::Jit, WARM_UP_FRAMES)?;
    row("  engine", engine, "frames/s");
    if Verilator::version().is_ok() {
        let (verilator, same_pictures) =
            frame_rate(circuit, EngineChoice::Verilator, WARM_UP_FRAMES)?;
        ensure!(pictures == same_pictures, "the engine and Verilator drew different frames");
        compare("Verilator", verilator, engine, "frames/s");
    }
    Ok(engine)
}

/// Frames a second, monitor included, and a hash of the frames.
fn frame_rate(circuit: &Circuit, engine: EngineChoice, warm_up_frames: u32) -> Result<(f64, u64)> {
    let mut options = Options::default();
    (options.engine, options.reads_state) = (engine, false);
    let (mut simulation, mut hasher) = (Simulation::new(circuit, &options)?, DefaultHasher::new());
    let mut run = |frames: u32| -> Result<()> {
        (0..frames).try_for_each(|_| {
            simulation.frame(Inputs::AUTOPILOT).map(|shot| shot.frame.hash(&mut hasher))
        })?;
        Ok(())
    };
    run(warm_up_frames)?;
    let rate = f64::from(FRAMES_PER_ROUND) / best_time(|| run(FRAMES_PER_ROUND))?;
    Ok((rate, hasher.finish()))
}

/// It is too slow to run a whole frame, so this scales up from the first 2,000 pixel clocks.
fn rust_hdl_frame_rate(circuit: &Circuit) -> Result<f64> {
    const CLOCKS: u64 = 2000;
    let (mut drive, settings) = (circuit.under_rust_hdl(), circuit.settings());
    let seconds = best_time(|| {
        for half_period in 0..2 * CLOCKS {
            let game_half_period = half_period * settings.game_clock_hz / settings.mode.pixel_hz;
            ensure!(drive(half_period % 2 == 1, game_half_period % 2 == 1), "it did not settle");
        }
        Ok(())
    })?;
    Ok(CLOCKS as f64 / seconds / settings.mode.frame_clocks() as f64)
}

fn sieve() -> Result<()> {
    const CLOCKS: u64 = 20_000_000;
    const PERIOD_PS: u64 = 10_000;
    println!("A prime sieve, which is not the game and is never idle");
    let design = Design::lower(&sieve::Sieve::default(), "sieve")?;
    let setup = Setup::default().watch("clock", &["done"]);
    let rate = |back_end: &mut dyn BackEnd| -> Result<_> {
        back_end.set("again", 1)?;
        let mut time_ps = 0;
        let seconds = best_time(|| {
            time_ps += CLOCKS * PERIOD_PS;
            Ok(back_end.run_until(time_ps)?)
        })?;
        Ok((CLOCKS as f64 / 1e6 / seconds, back_end.take_changes(0)))
    };
    let (engine, finishes) = rate(&mut Engine::new(&design, &setup)?)?;
    row("  engine", engine, "M clocks/s");
    if Verilator::version().is_ok() {
        let (verilator, same_finishes) = rate(&mut Verilator::new(&design, &setup, &[], None)?)?;
        ensure!(finishes == same_finishes, "the engine and Verilator finished at different clocks");
        compare("Verilator", verilator, engine, "M clocks/s");
    }
    Ok(())
}

fn bench_ticks() -> Result<()> {
    const TICKS: u32 = 10_000;
    let mut bench = Bench::new(&Settings::default())?;
    let seconds =
        best_time(|| Ok((0..TICKS).try_for_each(|_| bench.tick(Inputs::AUTOPILOT).map(drop))?))?;
    row("The game bench", f64::from(TICKS) / seconds, "ticks/s");
    Ok(())
}

fn png(frame: &Frame) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let seconds = best_time(|| Ok(output::write_png(frame, &folder.path().join("frame.png"))?))?;
    row("Writing a frame as PNG", seconds * 1000.0, "ms");
    Ok(())
}

fn best_time(mut round: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut best = Duration::MAX;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        round()?;
        best = best.min(started.elapsed());
    }
    Ok(best.as_secs_f64())
}

fn row(what: &str, figure: f64, unit: &str) {
    println!("{what:<34}{figure:>12.3} {unit}");
}

fn compare(peer: &str, rate: f64, engine_rate: f64, unit: &str) {
    row(
        &format!("  {peer}"),
        rate,
        &format!("{unit:<11} the engine is {:.1} times as fast", engine_rate / rate),
    );
}
