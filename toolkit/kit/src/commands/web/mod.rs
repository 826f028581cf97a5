//! `web`: one page that holds the circuit as WebAssembly, its source, and the script in `page/`.

mod description;
mod listings;
mod settings;
mod signals;

pub use settings::Settings;

use crate::console;
use crate::session::{self, Session};
use crate::verilog_flags::VerilogFlags;
use anyhow::{Context, Result};
use dino_rig::{EngineChoice, Rig, RigOptions, Script};
use dino_video::{Kind, Presses};
use std::path::PathBuf;

/// A browser cannot plan bursts, so the circuit is first played here, up to either of these.
const REHEARSAL_FRAMES: u64 = 600;
const REHEARSAL_BUSY_EDGES: u64 = 400_000_000;
/// With no demonstration to play, each button is held in turn for this long.
const PRESS_FRAMES: u64 = 20;

/// Each imports only from those before it.
const MODULES: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/monitor.js"),
    include_str!("page/moments.js"),
    include_str!("page/circuit.js"),
    include_str!("page/course.js"),
    include_str!("page/script-file.js"),
    include_str!("page/script-settings.js"),
    include_str!("page/script.js"),
    include_str!("page/player.js"),
    include_str!("page/next-change.js"),
    include_str!("page/history.js"),
    include_str!("page/status.js"),
    include_str!("page/speaker.js"),
    include_str!("page/transport.js"),
    include_str!("page/edits.js"),
    include_str!("page/controls.js"),
    include_str!("page/values.js"),
    include_str!("page/board.js"),
    include_str!("page/listing.js"),
    include_str!("page/tree.js"),
    include_str!("page/trace.js"),
    include_str!("page/waveform.js"),
    include_str!("page/back-page.js"),
    include_str!("page/inspector.js"),
    include_str!("page/address.js"),
    include_str!("page/files.js"),
    include_str!("page/input.js"),
    include_str!("page/time-panel.js"),
    include_str!("page/main.js"),
];

const STYLES: &[&str] = &[
    include_str!("page/page.css"),
    include_str!("page/board.css"),
    include_str!("page/inspector.css"),
    include_str!("page/layout.css"),
];

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The page to write [default: the design's name and .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The page plays this script or recording, until a button takes over from it
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// The number on the seed switches [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    pub verilog: VerilogFlags,
}

pub fn run(args: &Args, mut session: Session, settings: &Settings) -> Result<()> {
    let (seed, name) = (session.seed(args.seed)?, session.title.clone());
    let out = args.out.clone().unwrap_or_else(|| format!("{name}.html").into());
    dino_files::prepare_file(&out)?;
    session.check_outputs([out.as_path()])?;

    let mut blocks = Vec::new();
    if let (Some(rust), None) = (session.design.rust(), session.design.own_verilog()) {
        let with_every_name;
        (with_every_name, blocks) = rust.with_listings()?;
        session.design.replace_rust(with_every_name);
    }
    let engine = EngineChoice::Jit;
    let options = RigOptions { engine, seed, keeps_every_signal: true, ..RigOptions::default() };
    let mut rig = session::start(&session.design, options)?;
    rehearse(&mut rig, &session)?;
    let engine = rig.engine().context("a page needs the built-in engine")?;
    if let Some(verilog) = session.design.own_verilog() {
        blocks = listings::blocks_of(verilog, engine.netlist());
    }
    let wasm = engine.to_wasm()?;
    let mut description = description::of(&session, &blocks, &mut rig, &wasm);
    description["name"] = name.into();
    description["seed"] = seed.to_string().into();
    description["script"] = session.script.as_ref().map(Script::to_string).into();
    description["settings"] = settings.all.clone();
    description["presets"] = settings.presets.clone();

    let page = page(&wasm.module, description.to_string().as_bytes());
    dino_files::write_whole(&out, page.as_bytes())?;
    console::note("the page shows the source files of all the design's blocks to whoever opens it");
    console::result(format_args!("wrote {}, {} kB", out.display(), page.len().div_ceil(1000)))
}

fn rehearse(rig: &mut Rig, session: &Session) -> Result<()> {
    let pins = session.design.pins();
    let demonstration = session.demonstration()?;
    let buttons: Vec<_> = pins.controls().iter().filter(|it| it.kind == Kind::Button).collect();
    for frame in 0..REHEARSAL_FRAMES {
        let held = buttons.get((frame / PRESS_FRAMES) as usize % (buttons.len() + 1));
        let in_turn = || Presses::from_iter(held.map(|button| button.name.clone()));
        let presses = demonstration.as_ref().map_or_else(in_turn, |it| it.presses_at(frame));
        rig.frame(&(&presses | &session.hookup.switches), None)?;
        let run = rig.engine().map(|engine| engine.shortcuts()).unwrap_or_default();
        if run.tracked_edges * 10 + run.burst_edges - run.leapt_edges > REHEARSAL_BUSY_EDGES {
            break;
        }
    }
    Ok(())
}

/// All that comes from the design is in Base64, so none of it can be taken for markup or script.
fn page(module: &[u8], description: &[u8]) -> String {
    let packed = |bytes| base64::encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9));
    let lines = MODULES.iter().flat_map(|text| text.lines());
    let lines = lines.filter(|line| !line.starts_with("import "));
    let script: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    include_str!("page/page.html")
        .replace("/* style */", &STYLES.concat())
        .replace("/* script */", &script.join("\n"))
        .replace("<!-- module -->", &packed(module))
        .replace("<!-- description -->", &packed(description))
}
