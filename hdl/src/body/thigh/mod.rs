//! The motion sensor on the thigh, strapped on with its x axis along the bone.

mod duck_detector;
mod jump_detector;
mod launch;
mod orientation;
mod sensor;

pub use sensor::ThighSensor;

use dino_netlist::prelude::*;

/// What the thigh bears along its length, in 64ths of a g: 1 g standing, 0 in free fall.
type Load = Signed<11>;

fn load_of(g: f64) -> Parameter<Load> {
    Parameter::new((g * 64.0).round() as i64)
}
