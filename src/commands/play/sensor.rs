//! A live thigh sensor, wired from a serial port to the simulated pin.

use crate::commands::recordings::require_sensor;
use crate::console;
use dino_body::{LiveSensor, Port};
use dino_files::InputError;
use dino_hdl::Settings;
use dino_sim::Simulation;
use std::path::Path;

pub fn open(port: &Path, settings: &Settings) -> Result<LiveSensor, InputError> {
    require_sensor(settings)?;
    let baud = settings.body.sensor_baud;
    Ok(LiveSensor::new(Port::open(port, baud)?, baud))
}

/// Plays what has arrived into the next frame. A port that goes away is only a silent sensor.
pub fn drive(sensor: &mut LiveSensor, simulation: &mut Simulation) {
    match sensor.take_events(simulation.next_span_ps().start) {
        Ok(events) => events.into_iter().for_each(|event| simulation.drive(event)),
        Err(cause) => console::note(format_args!("{cause}; the keyboard still works")),
    }
}
