//! Runs the simulation at the video mode's own rate, and records it.

use super::course::Course;
use super::keyboard::{self, Keyboard};
use super::reload;
use super::window::Message;
use crate::blueprint::Hookup;
use crate::debug::{Condition, FrameInputs, Probe, Timeline};
use crate::{console, interrupt, session};
use anyhow::{Result, bail};
use dino_files::Keepsake;
use dino_rig::Shot;
use dino_rig::{Rig, RigOptions};
use dino_video::Kind;
use dino_video::PinEvent;
use dino_video::VideoDesign;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use winit::event_loop::EventLoopProxy;

/// The recording is also saved this often, so that even a crash loses little of it.
const FRAMES_BETWEEN_SAVES: u64 = 300;
const FRAMES_BETWEEN_TITLES: u64 = 30;
const PAUSED_POLL: Duration = Duration::from_millis(10);
/// A machine that falls further behind than this slows the game, and does not race to catch up.
const MAX_LAG: Duration = Duration::from_millis(50);
const REWIND_REACH: Duration = Duration::from_secs(60);
/// The room that the first line beside the picture needs.
pub const FRAME_LETTERS: usize = 14;

pub struct Player {
    pub name: String,
    pub design: VideoDesign,
    /// The design again, each time that its Verilog is saved.
    pub edits: Option<Receiver<VideoDesign>>,
    pub seed: u64,
    pub hookup: Hookup,
    pub keyboard: Arc<Mutex<Keyboard>>,
    pub window: EventLoopProxy<Message>,
    pub course: Course,
    /// The signals that each frame reads.
    pub paths: Vec<String>,
    pub watched: Vec<Probe>,
    pub until: Option<Condition>,
    /// The length of each line beside the picture.
    pub panel_letters: usize,
    pub recording: Option<Keepsake>,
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
        let mut timeline = self.start(&self.design)?;
        size.send(timeline.rig.size())?;
        let has_sound = self.design.pins().of_kind(Kind::Sound).is_some();
        let mut sound = (has_sound && !self.is_muted).then(open_sound).flatten();
        let (mut due, mut rate, mut last): (_, _, Option<Shot>) =
            (Instant::now(), Rate::new(), None);
        let (mut is_unsaved, mut was_holding, mut device_ps) = (false, false, 0);
        while !interrupt::is_requested() && !self.keys().wants_to_quit() {
            if let Some(design) = self.edits.as_ref().and_then(|edits| edits.try_iter().last()) {
                match self.replay_on(&design, timeline.rig.next_frame()) {
                    Ok((new, shot)) => {
                        (timeline, last, self.design) = (new, shot, design);
                        was_holding = last.as_ref().is_some_and(|shot| self.present(shot));
                        let replayed = console::frames(timeline.rig.next_frame());
                        console::note(format_args!("reloaded, and replayed {replayed}"));
                    }
                    Err(error) => reload::report(&error),
                }
            }
            let frames_back = self.keys().take_frames_back();
            if frames_back > 0 && timeline.rig.engine().is_none() {
                console::note("only the built-in engine can go back, and Verilator runs this");
            } else if frames_back > 0
                && let Some(shot) = &mut last
            {
                *shot = self.rewind(&mut timeline, shot.number.saturating_sub(frames_back))?;
                was_holding = self.present(shot);
            }
            if let Some(shot) = &last
                && self.keys().take_screenshot_request()
            {
                // A screenshot that cannot be saved is no reason to end the game.
                console::note(self.screenshot(shot).unwrap_or_else(|error| format!("{error:#}")));
            }
            let Some(keys) = self.keys().take_frame() else {
                let frame = last.as_ref().map_or(0, |shot| shot.number);
                self.show(Message::Title(format!("{}: paused at frame {frame}", self.name)));
                std::thread::sleep(PAUSED_POLL);
                (due, rate) = (Instant::now(), Rate::new());
                continue;
            };
            let (started, is_step) = (Instant::now(), self.keys().is_paused());
            let presses = self.course.play(timeline.rig.next_frame(), keys, is_step);
            let inputs =
                |span| FrameInputs { presses, events: self.events_in(span, &mut device_ps) };
            let was_sound = timeline.rig.fault().is_none();
            let shot = timeline.frame(None, inputs)?;
            if was_sound && let Some(fault) = timeline.rig.fault() {
                console::note(format_args!("warning: {fault}"));
            }
            timeline.rig.take_notes().into_iter().for_each(console::note);
            console::printed(&shot.printed)?;
            if let Some(title) = rate.add(started.elapsed()) {
                self.show(Message::Title(format!("{}: {title}", self.name)));
            }
            let holds = self.present(&shot);
            if !std::mem::replace(&mut was_holding, holds) && holds {
                console::result(format_args!("stopped at frame {}", shot.number))?;
                self.keys().pause();
            } else if self.course.replay_ends_with(shot.number) {
                console::note("the script ends here; start the clock to play on");
                self.keys().pause();
            }
            if let Some(play) = &mut sound {
                play(&shot);
            }
            if shot.number.is_multiple_of(FRAMES_BETWEEN_SAVES) {
                let failure = self.autosave().err();
                if !is_unsaved && let Some(cause) = &failure {
                    console::note(format_args!(
                        "warning: {cause}; the game goes on, and will try again"
                    ));
                }
                is_unsaved = failure.is_some();
            }
            last = Some(shot);
            due = if due.elapsed() > MAX_LAG {
                Instant::now()
            } else {
                due + frame_time(&timeline.rig)
            };
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(self.course.played.frames().unwrap_or(0))
    }

    fn start(&self, design: &VideoDesign) -> Result<Timeline> {
        let options =
            RigOptions { seed: self.seed, probes: self.paths.clone(), ..RigOptions::default() };
        let mut rig = session::start(design, options)?;
        let frames_in_reach = REWIND_REACH.div_duration_f64(frame_time(&rig)).ceil() as u64;
        let reach = rig.engine().map_or(0, |_| frames_in_reach);
        Ok(Timeline::new(rig, reach))
    }

    /// Plays the presses so far on an edited design, and gives its last frame.
    fn replay_on(&self, design: &VideoDesign, frames: u64) -> Result<(Timeline, Option<Shot>)> {
        let names = |design: &VideoDesign| {
            Vec::from_iter(design.pins().controls().iter().map(|it| it.name.clone()))
        };
        if names(design) != names(&self.design) {
            bail!("its buttons and switches have changed; start `play` again to get their keys");
        }
        let (mut timeline, mut last) = (self.start(design)?, None);
        for frame in 0..frames {
            if interrupt::is_requested() || self.keys().wants_to_quit() {
                bail!("the replay was cut short");
            }
            let presses = self.course.played.presses_at(frame);
            last = Some(timeline.frame(None, |_| FrameInputs { presses, events: Vec::new() })?);
        }
        Ok((timeline, last))
    }

    fn keys(&self) -> MutexGuard<'_, Keyboard> {
        keyboard::lock(&self.keyboard)
    }

    /// A live device's time never goes back, so it has a count of its own.
    fn events_in(&mut self, span_ps: Range<u64>, device_ps: &mut u64) -> Vec<PinEvent> {
        let ahead_ps = device_ps.saturating_sub(span_ps.start);
        *device_ps = span_ps.end + ahead_ps;
        let mut events = session::events_of(&mut self.hookup, span_ps.start + ahead_ps..*device_ps);
        events.iter_mut().for_each(|it| it.time_ps = it.time_ps.saturating_sub(ahead_ps));
        events
    }

    /// Makes `frame` again, or the earliest that is in reach, and leaves the circuit just after it.
    fn rewind(&mut self, timeline: &mut Timeline, frame: u64) -> Result<Shot> {
        timeline.go_back_to(frame)?;
        let shot = timeline.frame(None, |_| FrameInputs::default())?;
        timeline.forget_future();
        self.course.go_back_to(shot.number);
        Ok(shot)
    }

    /// Shows a frame and its watched signals, and says whether `--until` holds in it.
    fn present(&mut self, shot: &Shot) -> bool {
        let names = ["frame"].into_iter().chain(self.watched.iter().map(Probe::name));
        let texts = self.watched.iter().map(|probe| probe.text(&shot.values));
        let texts = [shot.number.to_string()].into_iter().chain(texts);
        let line = |(name, text): (&str, String)| {
            format!("{name}{text:>0$}", self.panel_letters.saturating_sub(name.len()))
        };
        self.show(Message::Frame(shot.frame.clone(), names.zip(texts).map(line).collect()));
        self.until.as_mut().is_some_and(|until| until.holds(shot.number, &shot.values))
    }

    fn show(&self, message: Message) {
        // This fails only once the window has closed, and then we are about to be told to quit.
        let _ = self.window.send_event(message);
    }

    /// The recording's file and its text, once it has a frame.
    fn recorded(&mut self) -> Option<(&mut Keepsake, String)> {
        self.course.played.frames()?;
        Some((self.recording.as_mut()?, self.course.played.to_string()))
    }

    /// A pipe cannot take back what it was sent, so it gets the recording only at the end.
    fn autosave(&mut self) -> std::io::Result<()> {
        match self.recorded() {
            Some((file, text)) if !dino_files::is_stream(file.path()) => file.save(text.as_bytes()),
            _ => Ok(()),
        }
    }

    fn save_recording(&mut self) -> Result<()> {
        let Some((file, text)) = self.recorded() else { return Ok(()) };
        if let Err(cause) = file.save(text.as_bytes()) {
            console::result(text.trim_end())?;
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
        dino_rig::output::write_png(&shot.frame, &path)?;
        Ok(format!("wrote {}", path.display()))
    }
}

fn frame_time(rig: &Rig) -> Duration {
    let span_ps = rig.next_span_ps();
    Duration::from_nanos((span_ps.end - span_ps.start) / 1000)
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
