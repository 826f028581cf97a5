use crate::Settings;
use crate::game::element::*;
use dino_netlist::prelude::*;

/// From 0 by day to 63.
pub type Level = Bits<6>;

const NIGHT_TICKS: u64 = 721;
/// Darkness counts in 64ths of a level, and 90 of these steps (1.5 s) reach level 63.
const FADE_STEP: i64 = 45;
const FULL_DARKNESS: i64 = 90 * FADE_STEP;

/// Night, which falls at regular scores and lasts 721 ticks. It draws nothing.
///
/// A nightfall that comes during a night is ignored. A restart brings full day at once.
#[block]
pub struct Night {
    pub world: In<World>,
    pub work: Out<Work>,
    pub offer: Out<Offer>,
    /// High for one clock at each point for distance, earlier in the tick.
    pub point: In<bool>,
    #[log(night)]
    pub is_night: Out<bool>,
    #[log(night_level)]
    pub level: Out<Level>,
    /// 0 is never.
    interval_points: Parameter<Bits<17>>,
    points: Register<Bits<17>>,
    ticks_left: Register<Bits<10>>,
    darkness: Register<Bits<12>>,
}

impl Element for Night {
    fn build(settings: &Settings) -> Option<Self> {
        let interval = u64::from(settings.night_interval);
        Some(Self {
            interval_points: Parameter::new(interval),
            points: Register::up_to(interval),
            ..Self::default()
        })
    }

    fn busiest(_: &Settings) -> Vec<Load> {
        Vec::new()
    }
}

#[logic]
impl Night {
    fn logic() {
        work = Work::default();
        offer = Offer::default();
        is_night = ticks_left != 0;
        level = darkness[6..12];
        // Up towards night, or down towards day.
        let fade: Signed<12> = if is_night { FADE_STEP } else { -FADE_STEP };
        let is_settled = if is_night { darkness == FULL_DARKNESS } else { darkness == 0 };

        if world.clear {
            next.points = 0;
            next.ticks_left = 0;
            next.darkness = 0;
        } else if point {
            next.points += 1;
        } else if world.turn && world.moving {
            if interval_points != 0 && points == interval_points {
                next.points = 0;
                next.ticks_left = NIGHT_TICKS;
            }
            if is_night {
                next.ticks_left = ticks_left - 1;
            }
            if !is_settled {
                next.darkness += fade as _;
            }
        }
    }
}
