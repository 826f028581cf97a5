//! `dino play`: the simulation runs on one thread, and the window on another.

mod keyboard;
mod player;
mod sensor;
#[cfg(any(feature = "sound", windows))]
mod speaker;
mod window;

use super::switches::Switches;
use crate::choices::{Chosen, CircuitFlags};
use crate::{clashes, console, interrupt};
use anyhow::Result;
use dino_sim::{Button, Script};
use keyboard::Keyboard;
use player::Player;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nExample:\n  dino play --record game.txt\n  dino sim --script game.txt", keyboard::HELP))]
pub struct Args {
    /// Write a script that replays this game exactly
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play with a thigh sensor on this serial port, such as /dev/ttyUSB0 or COM3
    #[arg(long, value_name = "PORT", conflicts_with = "record")]
    sensor: Option<PathBuf>,
    /// The folder for screenshots
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    switches: Switches,
    #[command(flatten)]
    circuit: CircuitFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let chosen = args.circuit.resolve(None)?;
    let sensor =
        args.sensor.as_deref().map(|port| sensor::open(port, &chosen.settings)).transpose()?;
    let switches =
        args.switches.inputs(&chosen.settings)?.with(Button::BodyControl, sensor.is_some());
    let keyboard = Arc::new(Mutex::new(Keyboard::new(switches)));
    let (circuit, seed) = (chosen.circuit()?, args.switches.seed.unwrap_or(0));
    args.record.as_deref().map(dino_files::prepare_file).transpose()?;
    clashes::clear_the_way(chosen.files(), args.record.as_deref())?;
    let events = window::connect()?;

    interrupt::catch();
    let mode = circuit.settings().mode;
    let player = Player {
        circuit,
        seed,
        sensor,
        keyboard: keyboard.clone(),
        window: events.create_proxy(),
        recording: args.record.clone().zip(Some(empty_recording(&chosen, seed)?)),
        screenshots: args.out.clone(),
        is_muted: args.mute,
    };
    console::note(keyboard::HELP);
    let (playing, has_saved) = mpsc::channel::<()>();
    let player = std::thread::spawn(move || {
        let _until_saved = playing;
        player.run()
    });
    let size = (mode.horizontal.visible, mode.vertical.visible);
    let shown = window::show(events, keyboard.clone(), size, has_saved);
    keyboard::lock(&keyboard).quit();
    let frames = player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    shown?;
    console::result(format_args!("played {frames} frames"))?;
    args.record
        .iter()
        .try_for_each(|path| console::result(format_args!("wrote {}", path.display())))
}

/// A script with all that a replay needs but the presses.
fn empty_recording(chosen: &Chosen, seed: u16) -> Result<Script> {
    let mut script = Script::for_game(&chosen.settings, seed);
    if let Some(sprites) = &chosen.sprites {
        script.set("sprites", &std::path::absolute(sprites)?.to_string_lossy());
    }
    if chosen.has("scale") {
        script.set("scale", &chosen.art.scale().factor().to_string());
    }
    Ok(script)
}
