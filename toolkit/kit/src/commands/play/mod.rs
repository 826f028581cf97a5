//! `play`: the simulation runs on one thread, and the window on another.

mod course;
mod keyboard;
mod panel;
mod player;
mod reload;
#[cfg(any(feature = "sound", windows))]
mod speaker;
mod window;

use crate::debug::{Condition, Probes};
use crate::session::{self, Session};
use crate::verilog_flags::VerilogFlags;
use crate::{console, interrupt};
use anyhow::Result;
use course::Course;
use dino_files::Keepsake;
use dino_rig::Script;
use keyboard::Keyboard;
use player::Player;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write a script that replays this game exactly
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replay this script or recording; any button takes over from it
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Show these log columns, signals or blocks beside the picture
    #[arg(long, value_name = "PATHS", value_delimiter = ',')]
    watch: Vec<String>,
    /// Pause whenever this comes to hold, such as "state == crashed"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    until: Option<String>,
    /// The folder for screenshots
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    /// The number on the seed switches [default: the script's, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    pub verilog: VerilogFlags,
}

pub fn run(args: &Args, session: Session) -> Result<()> {
    let seed = session.seed(args.seed)?;
    let mut probes = Probes::new(&session.design, &args.watch)?;
    let until = args.until.as_deref().map(|it| Condition::parse(it, &mut probes)).transpose()?;
    let Probes { paths, watched, .. } = probes;
    let letters = watched.iter().map(|probe| probe.name().len() + 2 + probe.room());
    let panel_letters = letters.max().map_or(0, |most| most.max(player::FRAME_LETTERS));
    let keyboard = Keyboard::new(session.design.pins().controls(), session.hookup.switches.clone());
    let (help, keyboard) = (keyboard.help(), Arc::new(Mutex::new(keyboard)));
    args.record.as_deref().map(dino_files::prepare_file).transpose()?;
    session.check_outputs(args.record.as_deref())?;
    let (name, events) = (session.title, window::connect(&session.program)?);

    interrupt::catch();
    let mut script = Script::with_seed(seed);
    for (key, value) in &session.settings {
        match &args.record {
            Some(recording) if Path::new(value).is_absolute() => {
                script.set(key, &dino_files::path_for_file(recording, Path::new(value)));
            }
            _ => script.set(key, value),
        }
    }
    let replay = session.script.map(|script| (script.clone(), session::length_of(&script)));
    let player = Player {
        course: Course::new(session.design.pins().controls(), script, replay),
        paths,
        watched,
        until,
        panel_letters,
        name: name.clone(),
        edits: session.source.map(|source| reload::watch(source, &session.design)),
        design: session.design,
        seed,
        hookup: session.hookup,
        keyboard: keyboard.clone(),
        window: events.create_proxy(),
        recording: args.record.as_deref().map(Keepsake::new),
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
        window::show(events, keyboard.clone(), name, size, panel_letters, has_saved)
    });
    keyboard::lock(&keyboard).quit();
    let frames = player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    shown?;
    console::result(format_args!("played {}", console::frames(frames)))?;
    if let Some(path) = &args.record {
        console::result(format_args!("wrote {}", path.display()))?;
    }
    Ok(())
}
