//! Other people's Verilog, on the engine and under Verilator.

use crate::measure;
use anyhow::Result;
use dino_rig::{EngineChoice, Rig, RigOptions};
use dino_sources::Request;
use dino_video::{Presses, VideoDesign};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const WARM_UP: Duration = Duration::from_secs(3);
const ROUND: Duration = Duration::from_millis(400);
const ROUNDS: u32 = 3;

pub fn compare_all(folders: impl Iterator<Item = PathBuf>) -> Result<()> {
    let mut ratios = Vec::new();
    for folder in folders {
        println!("{}", folder.display());
        let request = Request { places: vec![folder], ..Request::default() };
        let verilog = request.video_design(&request.top_module("")?)?.verilog;
        let design = VideoDesign::in_verilog(verilog)?;
        let engine = rate(&design, EngineChoice::Jit, WARM_UP)?;
        measure::row("  engine", engine, "frames/s");
        let verilator = rate(&design, EngineChoice::Verilator, Duration::ZERO)?;
        measure::compare("Verilator", verilator, engine, "frames/s");
        ratios.push(engine / verilator);
    }
    let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    measure::row("Geometric mean of the ratios", mean.exp(), "");
    measure::peak_memory()
}

/// In frames a second, with nothing pressed.
fn rate(design: &VideoDesign, engine: EngineChoice, warm_up: Duration) -> Result<f64> {
    let mut rig = Rig::new(design, &RigOptions { engine, ..RigOptions::default() })?;
    let mut run_for = |span: Duration| -> Result<f64> {
        let (started, mut frames) = (Instant::now(), 0);
        while frames == 0 || started.elapsed() < span {
            rig.frame(&Presses::default(), None)?;
            frames += 1;
        }
        Ok(f64::from(frames) / started.elapsed().as_secs_f64())
    };
    run_for(warm_up)?;
    (0..ROUNDS).try_fold(0.0, |best, _| Ok(run_for(ROUND)?.max(best)))
}
