//! `play`: the simulation runs on one thread, and the window on another.

mod keyboard;
mod player;
#[cfg(any(feature = "sound", windows))]
mod speaker;
mod window;

use crate::{Session, VerilogFlags, clashes, console, interrupt};
use anyhow::Result;
use dino_engine::{PinEvent, Script};
use keyboard::Keyboard;
use player::Player;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write a script that replays this game exactly
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The folder for screenshots
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    /// The number on the seed switches
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,
    #[command(flatten)]
    pub verilog: VerilogFlags,
}

/// `devices` says what happens on the pins during a span, beside what the keys do.
pub fn run(
    args: &Args,
    session: Session,
    devices: impl FnMut(Range<u64>) -> Vec<PinEvent> + Send + 'static,
) -> Result<()> {
    let seed = session.check_seed(args.seed)?;
    let keyboard = Keyboard::new(session.design.pins().controls(), session.switches.clone());
    let (help, keyboard) = (keyboard.help(), Arc::new(Mutex::new(keyboard)));
    args.record.as_deref().map(dino_files::prepare_file).transpose()?;
    clashes::clear_the_way(session.files.iter().map(PathBuf::as_path), args.record.as_deref())?;
    let name = session.design.name().trim_end_matches("_core").to_owned();
    let events = window::connect(if session.design.rust().is_some() { &name } else { "dino" })?;

    interrupt::catch();
    let mut script = Script::with_seed(seed);
    session.settings.iter().flatten().for_each(|(key, value)| script.set(key, value));
    let player = Player {
        name: name.clone(),
        design: session.design,
        seed,
        devices: Box::new(devices),
        keyboard: keyboard.clone(),
        window: events.create_proxy(),
        recording: args.record.clone().zip(Some(script)),
        screenshots: args.out.clone(),
        is_muted: args.mute,
    };
    let ((playing, has_saved), (measured, size)) = (mpsc::channel::<()>(), mpsc::channel());
    let player = std::thread::spawn(move || {
        let _until_saved = playing;
        player.run(&measured)
    });
    // A design that does not start gives no size, and its thread has the reason.
    let shown = size.recv().map_or(Ok(()), |size| {
        console::note(help);
        window::show(events, keyboard.clone(), name, size, has_saved)
    });
    keyboard::lock(&keyboard).quit();
    let frames = player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    shown?;
    console::result(format_args!("played {frames} frames"))?;
    args.record
        .iter()
        .try_for_each(|path| console::result(format_args!("wrote {}", path.display())))
}
