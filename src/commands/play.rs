use super::recordings::require_sensor;
use super::session::{self, Switches};
use crate::choices::CircuitFlags;
use crate::console;
use anyhow::Result;
use dino_body::{LiveSensor, Port};
use dino_kit::commands::play;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Space or Up jumps, and Down ducks. All the keys are listed when the window opens.

Example:
  dino play --record game.txt
  dino sim --script game.txt")]
pub struct Args {
    #[command(flatten)]
    common: play::Args,
    /// Play with a thigh sensor on this serial port, such as /dev/ttyUSB0 or COM3
    #[arg(long, value_name = "PORT", conflicts_with = "record")]
    sensor: Option<PathBuf>,
    #[command(flatten)]
    switches: Switches,
    #[command(flatten)]
    circuit: CircuitFlags,
}

pub fn run(Args { common, sensor, switches, circuit }: &Args) -> Result<()> {
    let has_options = circuit.has_any() || *switches != Switches::default() || sensor.is_some();
    if let Some(other) = session::other(&common.verilog, has_options)? {
        return play::run(common, other, |_| Vec::new());
    }
    let chosen = circuit.resolve(None)?;
    let (baud, mut live) = (chosen.settings.body.sensor_baud, None);
    if let Some(port) = sensor {
        require_sensor(&chosen.settings)?;
        live = Some(LiveSensor::new(Port::open(port, baud)?, baud));
    }
    let dino = session::dino(&chosen, switches, live.is_some(), &common.verilog)?;
    // What has arrived plays into the next frame. A port that goes away is only a silent sensor.
    play::run(common, dino, move |span_ps| {
        let events = live.as_mut().map_or(Ok(Vec::new()), |live| live.take_events(span_ps.start));
        events.unwrap_or_else(|cause| {
            console::note(format_args!("{cause}; the keyboard still works"));
            Vec::new()
        })
    })
}
