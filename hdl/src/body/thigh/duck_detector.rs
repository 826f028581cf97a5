use crate::body::serial::Reading;
use dino_netlist::prelude::*;

/// The top of the pitch word, in steps of 0.18°.
type Steepness = Bits<11>;
const STEPS_PER_DEGREE: f64 = 1024.0 / 180.0;

/// Holds `duck` high while the thigh is near horizontal, whichever way up the sensor is.
///
/// `duck` changes when two angles in a row agree, so one wrong packet moves nothing.
#[block]
pub struct DuckDetector {
    /// Forgets every angle so far, and takes the player to be standing.
    pub reset: In<bool>,
    /// High for one clock with each `pitch`.
    pub sample: In<bool>,
    /// From horizontal, 32768 to 180°.
    pub pitch: In<Reading>,
    /// What the last angle alone said.
    pub tilted: Out<Register<bool>>,
    pub duck: Out<Register<bool>>,
    upright_steepness: Parameter<Steepness>,
}

#[logic]
impl DuckDetector {
    pub fn new(duck_degrees: f64) -> Self {
        let steps = (duck_degrees * STEPS_PER_DEGREE).round() as u64;
        Self { upright_steepness: Parameter::new(steps), ..Self::default() }
    }

    fn logic() {
        let steepness = if pitch < 0 { !pitch[5..16] } else { pitch[5..16] };
        let is_low = steepness < upright_steepness;
        if reset {
            next.tilted = false;
            next.duck = false;
        } else if sample {
            next.tilted = is_low;
            if is_low == tilted {
                next.duck = is_low;
            }
        }
    }
}
