//! A run in two parts: up to the first frame that is written, by the quickest way, and then on.

use super::Args;
use super::dumps::Dumps;
use super::outputs::{Outputs, Part};
use super::skipper::Skipper;
use super::why_slow::why_slow;
use crate::debug::{Condition, FrameInputs, Probe, Timeline};
use crate::{console, interrupt};
use anyhow::{Result, bail};
use dino_rig::Rig;
use dino_rig::output::Recorder;
use dino_rig::{Error, Shot};
use dino_video::PinEvent;
use dino_video::Presses;
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::Range;
use std::sync::mpsc;
use std::time::Instant;

/// How many frames the simulation may get ahead of the files.
const QUEUED_SHOTS: usize = 4;

pub struct Run<'a> {
    args: &'a Args,
    /// The signals that each frame reads.
    paths: &'a [String],
    until: Option<Condition>,
    presses_at: &'a dyn Fn(u64) -> Presses,
    devices: &'a mut dyn FnMut(Range<u64>) -> Vec<PinEvent>,
    /// The frame before which it ends, as far as that is known.
    end: u64,
    /// Whether a search has found that the condition holds just before `end`.
    must_stop: bool,
    on_the_bench: u64,
    progress: ProgressBar,
    started: Instant,
}

/// How a run went.
pub struct Ending {
    pub frames: u64,
    pub on_the_bench: u64,
    pub seconds: f64,
    pub images: u64,
    /// What the condition names, if it held in the last frame.
    pub stop: Option<Vec<Probe>>,
    /// What the probes read in the last frame.
    pub values: Vec<u64>,
    /// Whether any frame has had more than one colour.
    pub has_shapes: bool,
    /// What first went wrong in the game, and when.
    pub fault: Option<String>,
    /// The lines of `--why-slow`.
    pub hindrances: Vec<String>,
}

impl<'a> Run<'a> {
    pub fn new(
        args: &'a Args,
        frames: u64,
        paths: &'a [String],
        until: Option<Condition>,
        presses_at: &'a dyn Fn(u64) -> Presses,
        devices: &'a mut dyn FnMut(Range<u64>) -> Vec<PinEvent>,
    ) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
        let (progress, started) = (ProgressBar::new(frames).with_style(style), Instant::now());
        let (end, must_stop, on_the_bench) = (frames, false, 0);
        Ok(Self {
            args,
            paths,
            until,
            presses_at,
            devices,
            end,
            must_stop,
            on_the_bench,
            progress,
            started,
        })
    }

    /// How many frames are written at most. A search with no outputs needs only its last.
    fn last(&self) -> Option<u64> {
        self.args.last.or((self.until.is_some() && !self.args.writes_frames()).then_some(1))
    }

    /// Whether there may be frames at the start of which nothing is written.
    pub fn skips_frames(&self) -> bool {
        self.args.start_frame > 0 || self.last().is_some()
    }

    fn first_written(&self) -> u64 {
        self.last().map_or(0, |last| self.end.saturating_sub(last)).max(self.args.start_frame)
    }

    fn wave_frames(&self) -> Range<u64> {
        let (args, first) = (self.args, self.first_written());
        let takes_all = args.last.is_some() || args.wave_busy.is_some();
        args.wave_frames.clone().unwrap_or(first..if takes_all { self.end } else { first + 1 })
    }

    fn first_wanted(&self) -> u64 {
        self.first_written().min(self.wave_frames().start)
    }

    /// Gives a timeline that is at least a frame before all that is written, or at power-up.
    ///
    /// If the outputs depend on where the run will stop, that is found first: on the stand-in, or else
    /// by running on and going back.
    pub fn wind(&mut self, mut rig: Rig, skipper: Option<Skipper>) -> Result<Timeline> {
        let (start, frames) = (self.args.start_frame, self.end);
        let mut must_search =
            self.until.is_some() && (self.last().is_some() || !self.args.dump.is_empty());
        if let Some(mut skipper) = skipper {
            let found = match &mut self.until {
                Some(until) if must_search => skipper.find_end(until, self.paths, start..frames)?,
                _ => None,
            };
            self.end = found.unwrap_or(frames);
            let is_end_known = found.is_some() || !must_search;
            let wanted =
                if is_end_known { self.first_wanted() } else { self.first_wanted().min(start) };
            match skipper.hand_over(&mut rig, wanted)? {
                Some(skipped) => {
                    (self.on_the_bench, self.must_stop) = (skipped, self.end < frames);
                    must_search = !is_end_known;
                }
                // Then the stand-in's search cannot be trusted either.
                None => self.end = frames,
            }
        }
        if !must_search {
            return Ok(Timeline::new(rig, 0));
        }
        let reach = self.last().filter(|_| self.args.wave_frames.is_none()).unwrap_or(frames);
        let mut timeline = Timeline::new(rig, reach + 1);
        while timeline.rig.next_frame() < self.end {
            if interrupt::is_requested() {
                bail!(
                    "interrupted at frame {}, before anything was written",
                    timeline.rig.next_frame()
                );
            }
            let shot = self.frame(&mut timeline, None)?;
            if self.holds(&shot) && shot.number >= start {
                (self.end, self.must_stop) = (shot.number + 1, true);
            }
        }
        timeline.go_back_to(self.first_wanted().min(self.end - 1).saturating_sub(1))?;
        Ok(timeline)
    }

    fn frame(&mut self, timeline: &mut Timeline, dumps: Option<&mut Dumps>) -> Result<Shot> {
        let number = timeline.rig.next_frame();
        let inputs =
            |span| FrameInputs { presses: (self.presses_at)(number), events: (self.devices)(span) };
        let shot = timeline.frame(dumps.map(|dumps| dumps as _), inputs);
        for note in timeline.rig.take_notes() {
            self.progress.suspend(|| console::note(note));
        }
        self.progress.set_position(number + 1);
        shot.map_err(|error| match error {
            // It says its frame itself.
            Error::Engine(dino_engine::Error::Broken { .. }) => error.into(),
            _ => anyhow::Error::new(error).context(format!("frame {number}")),
        })
    }

    fn holds(&mut self, shot: &Shot) -> bool {
        self.until.as_mut().is_some_and(|until| until.holds(shot.number, &shot.values))
    }

    /// Runs to the end or the stop, and writes the files.
    pub fn write(
        mut self,
        mut timeline: Timeline,
        outputs: Outputs,
        mut dumps: Dumps,
    ) -> Result<Ending> {
        let (first, wave_frames) = (self.first_written(), self.wave_frames());
        dumps.take_at(timeline.rig.time_of_line(self.end - 1, self.args.dump_line));
        let (sender, shots) = mpsc::sync_channel(QUEUED_SHOTS);
        let writer = std::thread::spawn(move || outputs.write_all(shots.into_iter()));
        let (mut has_stopped, mut has_shapes, mut values) = (false, false, Vec::new());
        let mut simulate = || -> Result<()> {
            while timeline.rig.next_frame() < self.end && !has_stopped && !interrupt::is_requested()
            {
                dumps.is_waving = wave_frames.contains(&timeline.rig.next_frame());
                let shot = self.frame(&mut timeline, Some(&mut dumps))?;
                has_stopped = self.holds(&shot) && shot.number >= first;
                has_shapes = has_shapes || !shot.frame.is_plain();
                values.clone_from(&shot.values);
                self.progress.suspend(|| console::printed(&shot.printed))?;
                let is_last = self.args.last.is_some() && shot.number + 1 == self.end;
                let part = match shot.number {
                    number if number + 1 < first => continue,
                    number if number < first => Part::LeadIn,
                    _ if has_stopped || is_last => Part::Stop,
                    _ => Part::Plain,
                };
                // The writer stops only on an error, which is reported below.
                if sender.send((shot, part)).is_err() {
                    break;
                }
            }
            Ok(())
        };
        let outcome = simulate();
        drop(sender);
        self.progress.finish_and_clear();
        let images = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let (frames, seconds) = (timeline.rig.next_frame(), self.started.elapsed().as_secs_f64());
        // One file that fails does not cost the others.
        let has_lost_wave =
            dumps.wave.is_some() && (outcome.is_err() || frames <= wave_frames.start);
        if has_lost_wave {
            dumps.wave = None;
        }
        let has_lost_dumps = dumps.is_waiting();
        let rest = Box::new(dumps).finish();
        let images = images?;
        outcome?;
        rest?;
        let fault = timeline.rig.fault().map(String::from);
        if frames < self.end && !has_stopped {
            if let Some(fault) = fault {
                console::note(format_args!("error: {fault}"));
            }
            let files = match (has_lost_wave, has_lost_dumps) {
                (false, false) => "the files hold those",
                (false, true) => {
                    "the files hold those, but there is no dump, as it is of the last frame"
                }
                (true, false) => "the files hold those, but the waveform had not begun",
                (true, true) => {
                    "the files hold those, but it was too soon for the waveform and the dump"
                }
            };
            match frames.checked_sub(first).filter(|&written| written > 0) {
                Some(written) => bail!("interrupted after {written} frames; {files}"),
                None => bail!("interrupted at frame {frames}, before anything was written"),
            }
        } else if self.must_stop && !has_stopped {
            bail!(
                "the bench stopped at frame {}, but the whole circuit did not; add --no-bench",
                frames - 1
            );
        } else if has_lost_wave {
            bail!("stopped at frame {}, before --wave-frames, so there is no waveform", frames - 1);
        }
        let stop = self.until.as_ref().filter(|_| has_stopped).map(|until| until.probes().into());
        let hindrances = if self.args.why_slow { why_slow(&mut timeline.rig)? } else { Vec::new() };
        Ok(Ending {
            frames,
            on_the_bench: self.on_the_bench,
            seconds,
            images,
            stop,
            values,
            has_shapes,
            fault,
            hindrances,
        })
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
