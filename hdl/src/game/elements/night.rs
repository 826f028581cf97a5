use crate::Settings;
use crate::game::element::{Element, World};
use crate::slot::BLANK_SLOT;
use dino_netlist::prelude::*;

const NIGHT_TICKS: u64 = 721;
/// Darkness counts in 64ths of a level, and 90 of these steps (1.5 s) reach level 63.
const FADE_STEP: u64 = 45;
const FULL_DARKNESS: u64 = 90 * FADE_STEP;

/// Night, which falls at regular scores and lasts 721 ticks. It draws nothing.
///
/// A nightfall that comes during a night is ignored. A restart brings full day at once.
#[derive(LogicBlock, Documented, Default)]
pub struct Night {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    /// High for one clock at each point, earlier in the tick.
    pub point: Signal<In, Bit>,
    pub is_night: Signal<Out, Bit>,
    /// From 0 by day to 63.
    pub level: Signal<Out, Bits<6>>,
    /// 0 is never.
    interval_points: Parameter<Bits<17>>,
    points: Register<Bits<17>>,
    ticks_left: Register<Bits<10>>,
    darkness: Register<Bits<12>>,
    /// Up towards night, or down towards day.
    fade: Signal<Local, Bits<12>>,
    is_settled: Signal<Local, Bit>,
}

impl Night {
    pub fn new(settings: &Settings) -> Self {
        let interval = u64::from(settings.night_interval);
        Self {
            interval_points: Parameter::new(interval),
            points: Register::up_to(interval),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Night {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, points, ticks_left, darkness);
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 0.into();
        self.element.slot.next = BLANK_SLOT.into();
        self.is_night.next = self.ticks_left.q.val().any();
        self.level.next = self.darkness.q.val().get_bits::<6>(6);
        if self.is_night.val() {
            self.fade.next = FADE_STEP.into();
            self.is_settled.next = self.darkness.q.val() == FULL_DARKNESS;
        } else {
            self.fade.next = bits::<12>(0) - FADE_STEP;
            self.is_settled.next = !self.darkness.q.val().any();
        }

        if self.world.val().clear {
            self.points.d.next = 0.into();
            self.ticks_left.d.next = 0.into();
            self.darkness.d.next = 0.into();
        } else if self.point.val() {
            self.points.d.next = self.points.q.val() + 1;
        } else if self.element.turn.val() && self.world.val().moving {
            if self.interval_points.val().any() && self.points.q.val() == self.interval_points.val()
            {
                self.points.d.next = 0.into();
                self.ticks_left.d.next = NIGHT_TICKS.into();
            }
            if self.is_night.val() {
                self.ticks_left.d.next = self.ticks_left.q.val() - 1;
            }
            if !self.is_settled.val() {
                self.darkness.d.next = self.darkness.q.val() + self.fade.val();
            }
        }
    }
}
