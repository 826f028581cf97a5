use super::{Load, load_of};
use crate::body::BodySettings;
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

/// A flapping leg may rise this far over the threshold without ending a fall.
const HYSTERESIS_G: f64 = 0.15;
const LANDED_G: f64 = 0.75;
/// From the end of a push to a confirmed flight. A stride unloads the leg more slowly.
const PUSH_TICKS: u64 = 12;
/// 33 to 50 ms: longer than the jolt of a heel, and all the delay that a player will forgive.
const CONFIRM_TICKS: u64 = 3;
/// At 10 Hz a flight may hold one sample. After a push, one that stands for this long will do.
const LONE_SAMPLE_TICKS: u64 = 4;
/// Shorter than the dino's own jump, so that one flight never launches it twice.
const LONGEST_JUMP_TICKS: u64 = 30;
/// The knees give and rebound for about 200 ms after a landing.
const RECOVERY_TICKS: u64 = 13;

/// Holds `jump` high from just after take-off until landing, for half a second at most.
///
/// A light thigh is not enough: it is also light when horizontal, in mid-stride, or in a wrong
/// packet. So it must have borne weight before, stay light for a moment, and not be tilted. And
/// either it has just pushed off, or it is weightless across its length too.
#[derive(LogicBlock, Documented)]
pub struct JumpDetector {
    pub clock: Signal<In, Clock>,
    /// Forgets every sample so far.
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// High for one clock with each `load` and `weightless`.
    pub sample: Signal<In, Bit>,
    pub load: Signal<In, Load>,
    /// Nothing else in the sample looks like gravity.
    pub weightless: Signal<In, Bit>,
    /// The thigh is near horizontal, which forbids a take-off.
    pub tilted: Signal<In, Bit>,
    pub jump: Signal<Out, Bit>,
    /// High from take-off until the knees have taken up the landing.
    pub busy: Signal<Out, Bit>,
    light_load: Constant<Load>,
    still_light_load: Constant<Load>,
    landed_load: Constant<Load>,
    push_load: Constant<Load>,
    is_light: Signal<Local, Bit>,
    confirmed: Signal<Local, Bit>,
    takes_off: Signal<Local, Bit>,
    light: Register<Bit>,
    /// The last two samples agree about `light`.
    repeated: Register<Bit>,
    was_weightless: Register<Bit>,
    pushing: Register<Bit>,
    light_ticks: Register<Bits<3>>,
    /// The thigh has borne weight since the last jump.
    grounded: Register<Bit>,
    push: TickTimer,
    flight: TickTimer,
    recovery: TickTimer,
}

impl JumpDetector {
    pub fn new(settings: &BodySettings) -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            sample: Signal::default(),
            load: Signal::default(),
            weightless: Signal::default(),
            tilted: Signal::default(),
            jump: Signal::default(),
            busy: Signal::default(),
            light_load: load_of(settings.jump_g),
            still_light_load: load_of(settings.jump_g + HYSTERESIS_G),
            landed_load: load_of(LANDED_G),
            push_load: load_of(settings.push_g),
            is_light: Signal::default(),
            confirmed: Signal::default(),
            takes_off: Signal::default(),
            light: Register::new(true),
            repeated: Register::default(),
            was_weightless: Register::default(),
            pushing: Register::default(),
            light_ticks: Register::default(),
            grounded: Register::default(),
            push: TickTimer::new(PUSH_TICKS),
            flight: TickTimer::new(LONGEST_JUMP_TICKS),
            recovery: TickTimer::new(RECOVERY_TICKS),
        }
    }
}

#[circuit]
impl Logic for JumpDetector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, light, repeated, was_weightless, pushing, light_ticks, grounded);
        clock!(self, clock, push, flight, recovery);
        self.jump.next = self.flight.running.val();
        self.busy.next = self.flight.running.val() | self.recovery.running.val();

        // What the latest sample says. It stands until the next.
        self.is_light.next = (self.load.val() < self.light_load.val())
            | (self.light.q.val() & (self.load.val() < self.still_light_load.val()));
        if self.sample.val() {
            self.light.d.next = self.is_light.val();
            self.repeated.d.next = self.is_light.val() == self.light.q.val();
            self.was_weightless.d.next = self.weightless.val();
            self.pushing.d.next = self.load.val() >= self.push_load.val();
        }

        if !self.light.q.val() {
            self.light_ticks.d.next = 0.into();
        } else if self.tick.val() & (self.light_ticks.q.val() != LONE_SAMPLE_TICKS) {
            self.light_ticks.d.next = self.light_ticks.q.val() + 1;
        }

        self.push.reset.next = self.reset.val();
        self.push.tick.next = self.tick.val();
        self.push.start.next = self.pushing.q.val();

        if self.repeated.q.val() {
            self.confirmed.next = (self.light_ticks.q.val() >= CONFIRM_TICKS)
                & (self.push.running.val() | self.was_weightless.q.val());
        } else {
            self.confirmed.next =
                (self.light_ticks.q.val() == LONE_SAMPLE_TICKS) & self.push.running.val();
        }
        self.takes_off.next = self.light.q.val()
            & self.confirmed.val()
            & self.grounded.q.val()
            & !self.tilted.val()
            & !self.busy.val();

        if self.flight.running.val() {
            self.grounded.d.next = false;
        } else if self.repeated.q.val() & !self.light.q.val() {
            self.grounded.d.next = true;
        }

        // The first sample that bears weight ends the jump, so a short hop is a low one.
        self.flight.reset.next =
            self.reset.val() | (self.sample.val() & (self.load.val() >= self.landed_load.val()));
        self.flight.tick.next = self.tick.val();
        self.flight.start.next = self.takes_off.val();

        self.recovery.reset.next = self.reset.val();
        self.recovery.tick.next = self.tick.val();
        self.recovery.start.next = self.flight.running.val();

        if self.reset.val() {
            self.light.d.next = true;
            self.pushing.d.next = false;
            self.grounded.d.next = false;
        }
    }
}
