//! The files that a run writes from its shots, on a thread of their own.

use super::Args;
use crate::console;
use anyhow::Result;
use dino_files::InputError;
use dino_hdl::Circuit;
use dino_sim::Shot;
use dino_sim::output::{Animation, FrameFolder, Log, SoundFile};

pub struct Outputs {
    images: Option<FrameFolder>,
    every: u64,
    log: Option<Log>,
    animation: Option<Animation>,
    sound: Option<SoundFile>,
}

impl Outputs {
    /// Proves that each can be written, and changes nothing that is there.
    pub fn open(args: &Args, circuit: &Circuit, frames: u64) -> Result<Self> {
        if args.wav.is_some() && frames > SoundFile::MAX_FRAMES {
            let message =
                format!("a WAV file holds at most {} frames; run fewer", SoundFile::MAX_FRAMES);
            return Err(InputError::new(message).into());
        }
        let mode = circuit.settings().mode;
        let rows = if args.crop { circuit.playfield_lines() } else { 0..mode.vertical.visible };
        Ok(Self {
            images: (!args.no_images).then(|| FrameFolder::open(&args.out)).transpose()?,
            every: args.every,
            log: args.log.as_deref().map(Log::create).transpose()?,
            animation: args
                .gif
                .as_deref()
                .map(|path| Animation::create(path, mode.horizontal.visible, rows))
                .transpose()?,
            sound: args.wav.as_deref().map(SoundFile::create).transpose()?,
        })
    }

    /// Writes every shot, and finishes the files when there are no more. Counts the images.
    pub fn write_all(mut self, shots: impl Iterator<Item = Shot>) -> Result<u64> {
        let (mut images, mut any) = (0, false);
        for shot in shots {
            any = true;
            if let Some(folder) = self.images.as_mut().filter(|_| shot.number % self.every == 0) {
                match folder.remove_earlier_frames()? {
                    0 => {}
                    count => {
                        console::note(format_args!("removed {count} frames of an earlier run"))
                    }
                }
                folder.write(shot.number, &shot.frame)?;
                images += 1;
            }
            self.log
                .iter_mut()
                .zip(&shot.state)
                .try_for_each(|(log, state)| log.add(shot.number, state))?;
            self.animation.iter_mut().try_for_each(|animation| animation.add(&shot))?;
            self.sound.iter_mut().try_for_each(|sound| sound.add(&shot))?;
        }
        // A run that fails before its first frame replaces nothing.
        if any {
            // One file that fails does not cost the others.
            let outcomes = [
                self.log.map(Log::finish),
                self.animation.map(Animation::finish),
                self.sound.map(SoundFile::finish),
            ];
            let mut failures = outcomes.into_iter().flatten().filter_map(Result::err);
            if let Some(first) = failures.next() {
                failures.for_each(|other| console::note(format_args!("error: {other}")));
                return Err(first.into());
            }
        }
        Ok(images)
    }
}
