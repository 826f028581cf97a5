//! `cargo bench`: the engine beside Verilator, rust-hdl's own simulator and a browser, in one run.
//!
//! Where two run the same Verilog, they get the same inputs, and their results must be equal.
//! `DINO_PROJECTS` may name folders of Verilog, parted as in a `PATH`, to be measured in place of all that.

mod browser;
mod measure;
#[allow(dead_code, unused_imports)]
#[path = "../../examples/pong/main.rs"]
mod pong;
mod projects;
#[path = "../../examples/sieve/circuit.rs"]
mod sieve;
#[allow(dead_code)]
#[path = "../../examples/snake/main.rs"]
mod snake;

use anyhow::{Result, ensure};
use dino_engine::engine::{Engine, Setup};
use dino_hdl::{Circuit, Settings};
use dino_netlist::Design;
use dino_rig::{BackEnd, Rig, RigOptions, Verilator};
use dino_rig::{EngineChoice, Frame, output};
use dino_sim::Inputs;
use dino_sim::bench::Bench;
use dino_sources::Request;
use dino_sprites::{Art, Scale};
use dino_video::Presses;
use dino_video::VideoDesign;
use measure::{best_time, compare, cycles_each, row};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

/// The first obstacle comes at frame 181. From here on the game is in full swing.
const WARM_UP_FRAMES: u32 = 260;
const SLOW_ROUND_FRAMES: u32 = 4;
const FAST_ROUND_FRAMES: u32 = 60;

fn main() -> Result<()> {
    match Verilator::version() {
        Ok(version) => println!("Verilator {version}"),
        Err(missing) => println!("No ratios to Verilator, since {missing}"),
    }
    if let Some(folders) = std::env::var_os("DINO_PROJECTS") {
        return projects::compare_all(std::env::split_paths(&folders));
    }
    let started = Instant::now();
    let circuit = Circuit::new(&Settings::default(), &Art::builtin(Scale::One))?;
    let frame = Run::new(&circuit.video_design()?, EngineChoice::Jit, 0)?.frame()?;
    row("From nothing to the first frame", started.elapsed().as_secs_f64() * 1000.0, "ms");
    png(&frame)?;
    bench_ticks()?;

    println!("The default circuit, played by the autopilot");
    let design = circuit.video_design()?;
    let verilator = Verilator::version().is_ok().then(|| verilator_rate(&design)).transpose()?;
    let engine = engine_rate(&design, verilator)?;
    let plain = Run::new(&design, EngineChoice::JitWithoutSkipping, 0)?.rate(1)?;
    compare("engine without skipping", plain, engine, "frames/s");
    compare("rust-hdl's simulator", rust_hdl_frame_rate(&circuit)?, engine, "frames/s");
    browser::compare_with(engine, WARM_UP_FRAMES, FAST_ROUND_FRAMES)?;
    println!("2x art, beside the same run of Verilator");
    let large = Circuit::new(&Settings::default(), &Art::builtin(Scale::Two))?;
    engine_rate(&large.video_design()?, verilator)?;
    println!("The line renderer, likewise");
    let mut settings = Settings::default();
    settings.renderer = dino_hdl::Renderer::Lines;
    engine_rate(&Circuit::new(&settings, &Art::builtin(Scale::One))?.video_design()?, verilator)?;
    println!("The default circuit's Verilog, read back");
    let folder = tempfile::tempdir()?;
    design.verilog().write_for_simulation(folder.path())?;
    let request = Request { places: vec![folder.path().into()], ..Request::default() };
    let read_back = design.clone().edited(request.video_design(design.name())?.verilog)?;
    compare("the Rust circuit", engine, engine_rate(&read_back, None)?, "frames/s");
    println!("Pong, which works out each pixel as the beam reaches it");
    engine_rate(&VideoDesign::new(Design::lower(&pong::Pong::new(64), "pong")?)?, None)?;
    println!("Snake, which draws tiles and text");
    engine_rate(&VideoDesign::new(Design::lower(&snake::Snake::new()?, "snake")?)?, None)?;
    sieve()?;
    measure::peak_memory()
}

/// A design with the monitor attached, and a hash of its frames so far.
struct Run {
    rig: Rig,
    pictures: DefaultHasher,
}

impl Run {
    fn new(design: &VideoDesign, engine: EngineChoice, warm_up_frames: u32) -> Result<Self> {
        let rig = Rig::new(design, &RigOptions { engine, ..RigOptions::default() })?;
        let mut run = Self { rig, pictures: DefaultHasher::new() };
        for _ in 0..warm_up_frames {
            run.frame()?.hash(&mut run.pictures);
        }
        Ok(run)
    }

    fn frame(&mut self) -> Result<Frame> {
        Ok(self.rig.frame(&Presses::from(["autopilot".into()]), None)?.frame)
    }

    fn rate(&mut self, frames: u32) -> Result<f64> {
        Ok(f64::from(frames) / best_time(|| (0..frames).try_for_each(|_| self.frame().map(drop)))?)
    }

    /// The edges that have really been run, and not slept through.
    fn busy_edges(&mut self) -> u64 {
        let run = self.rig.engine().map(|engine| engine.shortcuts()).unwrap_or_default();
        run.tracked_edges + run.burst_edges - run.leapt_edges
    }
}

fn verilator_rate(design: &VideoDesign) -> Result<f64> {
    let mut verilator = Run::new(design, EngineChoice::Verilator, WARM_UP_FRAMES)?;
    let engine = Run::new(design, EngineChoice::Jit, WARM_UP_FRAMES)?;
    let are_same = engine.pictures.finish() == verilator.pictures.finish();
    ensure!(are_same, "the engine and Verilator drew different frames");
    verilator.rate(SLOW_ROUND_FRAMES)
}

fn engine_rate(design: &VideoDesign, verilator: Option<f64>) -> Result<f64> {
    let mut run = Run::new(design, EngineChoice::Jit, WARM_UP_FRAMES)?;
    let before = (run.busy_edges(), run.rig.next_frame());
    let rate = run.rate(FAST_ROUND_FRAMES)?;
    let edges = (run.busy_edges() - before.0) as f64 / (run.rig.next_frame() - before.1) as f64;
    row("  engine", rate, &format!("frames/s    {edges:.0} busy clocks a frame"));
    cycles_each(edges * rate)?;
    verilator.into_iter().for_each(|peer| compare("Verilator", peer, rate, "frames/s"));
    Ok(rate)
}

/// It is too slow to run a whole frame, so this scales up from 50 pixel clocks a round.
fn rust_hdl_frame_rate(circuit: &Circuit) -> Result<f64> {
    const CLOCKS: u64 = 50;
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
    const CLOCKS: u64 = 5_000_000;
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
    cycles_each(engine * 1e6)?;
    if Verilator::version().is_ok() {
        let (verilator, same_finishes) = rate(&mut Verilator::new(&design, &setup, &[])?)?;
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
