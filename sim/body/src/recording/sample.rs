//! One reading of a sensor on the thigh.

use super::Axis;

/// One reading, with x along the thigh.
pub(super) struct Sample {
    pub time_s: f64,
    pub g: [f64; 3],
    /// The thigh's angle from horizontal.
    pub pitch_degrees: Option<f64>,
}

impl Sample {
    /// Turns a reading of a sensor whose `axis` lies along the thigh. Angles are in degrees.
    pub fn along(
        axis: Axis,
        time_s: f64,
        mut g: [f64; 3],
        roll: Option<f64>,
        pitch: Option<f64>,
    ) -> Self {
        g.rotate_left(axis as usize);
        // At rest the sensor reads (-sin pitch, cos pitch sin roll, cos pitch cos roll).
        let from_both = |share: fn(f64) -> f64| {
            let upward = pitch?.to_radians().cos() * share(roll?.to_radians());
            Some((-upward).asin().to_degrees())
        };
        let pitch_degrees = match axis {
            Axis::X => pitch,
            Axis::Y => from_both(f64::sin),
            Axis::Z => from_both(f64::cos),
        };
        Self { time_s, g, pitch_degrees }
    }
}

pub(super) fn length([x, y, z]: [f64; 3]) -> f64 {
    x.hypot(y).hypot(z)
}
