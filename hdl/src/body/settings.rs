use super::serial::clocks_per_bit;
use std::ops::RangeInclusive;

/// What body control is built with. Thresholds are in g and degrees.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySettings {
    /// Whether the circuit has the thigh sensor's receiver and detectors.
    pub sensor: bool,
    /// Whether it has the pressure mat and the wristband.
    pub mat: bool,
    /// The baud rate of the thigh sensor, the wristband and the move bytes.
    pub sensor_baud: u32,
    /// The thigh is in free fall when it bears this or less. Standing, it bears 1 g.
    pub jump_g: f64,
    /// A thigh that bears this or more is pushing off.
    pub push_g: f64,
    /// With no push, a fall counts only if the other two axes read less than this. At 0 none does.
    pub weightless_g: f64,
    /// The player ducks when the thigh is within this of horizontal.
    pub duck_degrees: f64,
    /// The wrist punches when its x or y passes this.
    pub punch_g: f64,
    /// What a kilogram on one zone adds to its HX711's reading. It need only be roughly right.
    pub mat_counts_per_kg: u32,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            sensor: true,
            mat: false,
            sensor_baud: 57_600,
            jump_g: 0.25,
            push_g: 1.5,
            weightless_g: 0.125,
            duck_degrees: 56.25,
            punch_g: 1.0,
            mat_counts_per_kg: 20_000,
        }
    }
}

impl BodySettings {
    /// Says what is wrong, if these settings cannot be built on a clock of `game_clock_hz`.
    pub fn check(&self, game_clock_hz: u64) -> Result<(), String> {
        let within = |key: &str, value: f64, range: RangeInclusive<f64>| {
            let (least, most) = (range.start(), range.end());
            let fault = || format!("{key} is {value}; make it from {least} to {most}");
            range.contains(&value).then_some(()).ok_or_else(fault)
        };
        within("sensor_baud", self.sensor_baud.into(), 2400.0..=921_600.0)?;
        within("jump_g", self.jump_g, -0.5..=0.6)?;
        within("push_g", self.push_g, 0.75..=8.0)?;
        within("weightless_g", self.weightless_g, 0.0..=0.5)?;
        within("duck_degrees", self.duck_degrees, 5.0..=85.0)?;
        within("punch_g", self.punch_g, 0.5..=15.0)?;
        within("mat_counts_per_kg", self.mat_counts_per_kg.into(), 1000.0..=100_000.0)?;
        if self.sensor || self.mat {
            clocks_per_bit(game_clock_hz, self.sensor_baud)?;
        }
        Ok(())
    }
}
