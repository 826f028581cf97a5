use crate::body::BodySettings;
use crate::body::serial::{ACCELERATION, Reading, SensorLink};
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

const COUNTS_PER_G: f64 = 2048.0;
/// A punch lasts 200 ms, so that its wobble is not a second one.
const PUNCH_TICKS: u64 = 12;

/// Feels punches with a second WitMotion sensor: its x or y passes a threshold.
///
/// Both must fall to three quarters of the threshold before the next punch. So an arm that rests
/// with gravity along one of them punches at most once.
#[block]
pub struct Wristband {
    pub reset: In<bool>,
    pub tick: In<bool>,
    /// May change at any time.
    pub rx: In<bool>,
    /// High for 200 ms.
    pub punch: Out<bool>,
    thrown: Parameter<Reading>,
    calm: Parameter<Reading>,
    link: SensorLink,
    drawn_back: Register<bool>,
    #[default(TickTimer::new(PUNCH_TICKS))]
    blow: TickTimer,
}

#[logic]
impl Wristband {
    pub fn new(settings: &BodySettings, clock_hz: u64) -> Self {
        let counts = |g: f64| Parameter::new((g * COUNTS_PER_G).round() as i64);
        Self {
            thrown: counts(settings.punch_g),
            calm: counts(settings.punch_g * 0.75),
            link: SensorLink::new(clock_hz, settings.sensor_baud),
            ..Self::default()
        }
    }

    fn logic() {
        link = In { reset, rx };
        let sample = link.accepted && link.kind == ACCELERATION;
        blow =
            In { reset, tick, start: sample && drawn_back && (link.x > thrown || link.y > thrown) };
        punch = blow.running;

        if reset || punch {
            next.drawn_back = false;
        } else if sample && link.x < calm && link.y < calm {
            next.drawn_back = true;
        }
    }
}
