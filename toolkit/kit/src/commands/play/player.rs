//! Runs the simulation at the video mode's own rate, and records it.

use super::keyboard::{self, Keyboard};
use super::window::Message;
use crate::{console, interrupt, session};
use anyhow::{Result, bail};
use dino_engine::internals::RigOptions;
use dino_engine::{PinEvent, Script, Shot};
use dino_video::VideoDesign;
use dino_video::internals::Kind;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use winit::event_loop::EventLoopProxy;

/// The recording is also saved this often, so that even a crash loses little of it.
const FRAMES_BETWEEN_SAVES: u64 = 300;
const FRAMES_BETWEEN_TITLES: u64 = 30;
const PAUSED_POLL: Duration = Duration::from_millis(10);
/// A machine that falls further behind than this slows the game, and does not race to catch up.
const MAX_LAG: Duration = Duration::from_millis(50);

pub struct Player {
    pub name: String,
    pub design: VideoDesign,
    pub seed: u64,
    pub devices: Box<dyn FnMut(Range<u64>) -> Vec<PinEvent> + Send>,
    pub keyboard: Arc<Mutex<Keyboard>>,
    pub window: EventLoopProxy<Message>,
    pub recording: Option<(PathBuf, Script)>,
    pub screenshots: PathBuf,
    pub is_muted: bool,
}

impl Player {
    /// Plays until asked to quit, and counts the frames. It first sends the picture's size.
    pub fn run(mut self, size: &Sender<(u32, u32)>) -> Result<u64> {
        let outcome = self.play(size);
        self.show(Message::Close);
        let saved = self.save_recording();
        outcome.and_then(|frames| saved.map(|()| frames))
    }

    fn play(&mut self, size: &Sender<(u32, u32)>) -> Result<u64> {
        let options = RigOptions { seed: self.seed, ..RigOptions::default() };
        let mut rig = session::start(&self.design, options)?;
        size.send(rig.size())?;
        let has_sound = self.design.pins().of_kind(Kind::Sound).is_some();
        let mut sound = (has_sound && !self.is_muted).then(open_sound).flatten();
        let frame_time = Duration::from_nanos(rig.next_span_ps().end / 1000);
        let (mut due, mut rate, mut last): (_, _, Option<Shot>) =
            (Instant::now(), Rate::new(), None);
        let mut is_unsaved = false;
        while !interrupt::is_requested() && !keyboard::lock(&self.keyboard).wants_to_quit() {
            if let Some(shot) =
                last.as_ref().filter(|_| keyboard::lock(&self.keyboard).take_screenshot_request())
            {
                // A screenshot that cannot be saved is no reason to end the game.
                console::note(self.screenshot(shot).unwrap_or_else(|error| format!("{error:#}")));
            }
            let Some(inputs) = keyboard::lock(&self.keyboard).take_frame() else {
                let frame = last.as_ref().map_or(0, |shot| shot.number);
                self.show(Message::Title(format!("{}: paused at frame {frame}", self.name)));
                std::thread::sleep(PAUSED_POLL);
                (due, rate) = (Instant::now(), Rate::new());
                continue;
            };
            let started = Instant::now();
            (self.devices)(rig.next_span_ps()).into_iter().for_each(|event| rig.drive(event));
            let shot = rig.frame(&inputs, None)?;
            rig.take_notes().into_iter().for_each(console::note);
            if let Some(title) = rate.add(started.elapsed()) {
                self.show(Message::Title(format!("{}: {title}", self.name)));
            }
            self.show(Message::Frame(shot.frame.clone()));
            sound.iter_mut().for_each(|play| play(&shot));
            self.recording.iter_mut().for_each(|(_, script)| script.record(&inputs));
            if shot.number.is_multiple_of(FRAMES_BETWEEN_SAVES) {
                let failure = self.autosave().err();
                if let Some(cause) = failure.as_ref().filter(|_| !is_unsaved) {
                    console::note(format_args!(
                        "warning: {cause}; the game goes on, and will try again"
                    ));
                }
                is_unsaved = failure.is_some();
            }
            last = Some(shot);
            due = if due.elapsed() > MAX_LAG { Instant::now() } else { due + frame_time };
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(last.map_or(0, |shot| shot.number + 1))
    }

    fn show(&self, message: Message) {
        // This fails only once the window has closed, and then we are about to be told to quit.
        let _ = self.window.send_event(message);
    }

    /// The recording and its file, once it has a frame.
    fn recorded(&self) -> Option<&(PathBuf, Script)> {
        self.recording.as_ref().filter(|(_, script)| script.frames().is_some())
    }

    /// A pipe cannot take back what it was sent, so it gets the recording only at the end.
    fn autosave(&self) -> std::io::Result<()> {
        let to_a_file = self.recorded().filter(|(path, _)| !dino_files::is_stream(path));
        to_a_file.map_or(Ok(()), |(path, script)| {
            dino_files::write_whole(path, script.to_string().as_bytes())
        })
    }

    fn save_recording(&self) -> Result<()> {
        let Some((path, script)) = self.recorded() else { return Ok(()) };
        if let Err(cause) = dino_files::write_whole(path, script.to_string().as_bytes()) {
            console::result(script.to_string().trim_end())?;
            bail!("{cause}; so that it is not lost, the recording was printed");
        }
        Ok(())
    }

    fn screenshot(&self, shot: &Shot) -> Result<String> {
        dino_files::prepare_folder(&self.screenshots)?;
        let mut path = self.screenshots.join(format!("{}-{:05}.png", self.name, shot.number));
        for copy in 2.. {
            if !path.exists() {
                break;
            }
            path.set_file_name(format!("{}-{:05}-{copy}.png", self.name, shot.number));
        }
        dino_engine::output::write_png(&shot.frame, &path)?;
        Ok(format!("wrote {}", path.display()))
    }
}

type Sound = Box<dyn FnMut(&Shot)>;

#[cfg(any(feature = "sound", windows))]
fn open_sound() -> Option<Sound> {
    let opened = super::speaker::Speaker::open();
    let mut speaker =
        opened.map_err(|error| console::note(format_args!("no sound: {error:#}"))).ok()?;
    Some(Box::new(move |shot| speaker.play(shot)))
}

#[cfg(not(any(feature = "sound", windows)))]
fn open_sound() -> Option<Sound> {
    let needs =
        if cfg!(target_os = "macos") { "macOS 14.2" } else { "ALSA's headers (libasound2-dev)" };
    console::note(format_args!("no sound: build with `--features sound`, which needs {needs}"));
    None
}

/// Measures how fast frames are shown, and how fast they could be made.
struct Rate {
    since: Instant,
    frames: u64,
    busy: Duration,
}

impl Rate {
    fn new() -> Self {
        Self { since: Instant::now(), frames: 0, busy: Duration::ZERO }
    }

    /// Counts a frame that took `busy` to simulate, and now and then gives a new title.
    fn add(&mut self, busy: Duration) -> Option<String> {
        (self.frames, self.busy) = (self.frames + 1, self.busy + busy);
        let Self { since, frames, busy } =
            (self.frames == FRAMES_BETWEEN_TITLES).then(|| std::mem::replace(self, Self::new()))?;
        let [shown, possible] =
            [since.elapsed(), busy].map(|time| frames as f64 / time.as_secs_f64());
        Some(format!("{shown:.0} frames/s (the simulator could do {possible:.0})"))
    }
}
