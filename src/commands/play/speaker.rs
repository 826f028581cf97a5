//! Plays the buzzer's pin on the default sound device.

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use dino_sim::Shot;
use dino_sim::output::Microphone;
use std::sync::mpsc::{self, SyncSender};

/// Samples that would wait longer than this fraction of a second are dropped, to keep in step.
const QUEUES_PER_SECOND: usize = 10;

pub struct Speaker {
    microphone: Microphone,
    samples: SyncSender<i16>,
    _stream: cpal::Stream,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        let device =
            cpal::default_host().default_output_device().context("there is no sound device")?;
        let config = device.default_output_config()?.config();
        let (rate_hz, channels) = (config.sample_rate, usize::from(config.channels));
        let (samples, queue) = mpsc::sync_channel(rate_hz as usize / QUEUES_PER_SECOND);
        let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
            for instant in output.chunks_mut(channels) {
                instant
                    .fill(queue.try_recv().map_or(0.0, |sample: i16| f32::from(sample) / 32768.0));
            }
        };
        // A gap in the sound is not worth interrupting the game for.
        let stream = device.build_output_stream(config, fill, drop, None)?;
        stream.play()?;
        Ok(Self { microphone: Microphone::new(rate_hz), samples, _stream: stream })
    }

    pub fn play(&mut self, shot: &Shot) {
        let _ = self
            .microphone
            .listen(shot)
            .into_iter()
            .try_for_each(|sample| self.samples.try_send(sample));
    }
}
