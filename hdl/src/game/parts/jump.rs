use crate::Settings;
use crate::rules::GROUND_Y;
use crate::settings::scaled;
use crate::slot::Y;
use dino_netlist::prelude::*;

/// Ten-thousandths of a pixel a tick, which make every one of Chrome's arcs exact. Up is negative.
type Velocity = Signed<21>;

const PIXEL: i64 = 10_000;
const HALF_PIXEL: i64 = PIXEL / 2;
/// A rise is cut to this speed.
const CUT_VELOCITY: i64 = -5 * PIXEL;
/// Above this, letting go of jump cuts the rise.
const ARMING_Y: i64 = 63;
/// Above this, the rise is cut anyway.
const CEILING_Y: i64 = 30;
const LANDING_Y: i64 = GROUND_Y as i64;
/// In a fast drop the dino moves by this many times its velocity.
const DROP_FACTOR: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Decide,
    Launch,
    Gather,
    Sink,
    Rise,
    Settle,
}

/// The dino's height: one tick of jumping, falling or ducking.
///
/// Jump launches from the ground unless the dino is already ducking, and does nothing in the air.
/// Letting go early cuts the rise, so holding longer never jumps lower. Duck in the air starts a
/// fast drop. Hold `run`, and the buttons, until `done`: from 1 to about 100 clocks.
#[derive(LogicBlock, Documented, Default)]
pub struct Jump {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub run: Signal<In, Bit>,
    pub jump: Signal<In, Bit>,
    pub duck: Signal<In, Bit>,
    /// The game's speed in thousandths. A tenth of it adds to the launch.
    pub speed: Signal<In, Bits<15>>,
    pub done: Signal<Out, Bit>,
    /// High for one clock at take-off.
    pub launches: Signal<Out, Bit>,
    /// The dino's top. Between ticks it is never below the ground.
    pub y: Signal<Out, Y>,
    pub airborne: Signal<Out, Bit>,
    pub ducking: Signal<Out, Bit>,
    launch_velocity: Parameter<Velocity>,
    gravity: Parameter<Velocity>,
    step: Register<Step>,
    top: Register<Signed<10>>,
    velocity: Register<Velocity>,
    is_airborne: Register<Bit>,
    was_duck_held: Register<Bit>,
    /// The distance still to move in this tick. Whole pixels go from here to `top`, one a clock.
    travel: Register<Velocity>,
    gathers_left: Register<Bits<2>>,
    /// Each of the two sums has one adder, and these choose what it adds.
    travel_change: Signal<Local, Velocity>,
    velocity_change: Signal<Local, Velocity>,
    is_cut: Signal<Local, Bit>,
}

impl Jump {
    pub fn new(settings: &Settings) -> Self {
        Self {
            launch_velocity: Parameter::new(-(scaled(settings.jump_strength, PIXEL as u64) as i64)),
            gravity: Parameter::new(scaled(settings.gravity, PIXEL as u64) as i64),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Jump {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            step,
            top,
            velocity,
            is_airborne,
            was_duck_held,
            travel,
            gathers_left
        );
        self.y.next = unsigned_cast(self.top.q.val());
        self.airborne.next = self.is_airborne.q.val();
        self.ducking.next = self.was_duck_held.q.val() && !self.is_airborne.q.val();
        self.is_cut.next = self.velocity.q.val() < CUT_VELOCITY.into()
            && (self.top.q.val() < CEILING_Y.into()
                || (!self.jump.val() && self.top.q.val() < ARMING_Y.into()));
        match self.step.q.val() {
            Step::Sink => self.travel_change.next = (-PIXEL).into(),
            Step::Rise => self.travel_change.next = PIXEL.into(),
            _ => self.travel_change.next = self.velocity.q.val(),
        }
        match self.step.q.val() {
            Step::Launch => {
                self.velocity_change.next = -signed_cast(bit_cast::<21, 15>(self.speed.val()))
            }
            _ => self.velocity_change.next = self.gravity.val(),
        }

        self.done.next = false;
        self.launches.next = false;
        if self.clear.val() {
            self.step.d.next = Step::Decide;
            self.top.d.next = LANDING_Y.into();
            self.is_airborne.d.next = false;
            self.was_duck_held.d.next = false;
        } else if self.run.val() {
            match self.step.q.val() {
                Step::Decide => {
                    // Starting from a half turns dropping the fraction into rounding.
                    self.travel.d.next = HALF_PIXEL.into();
                    self.gathers_left.d.next = 1.into();
                    if self.duck.val() {
                        self.gathers_left.d.next = DROP_FACTOR.into();
                    }
                    if self.is_airborne.q.val() {
                        self.step.d.next = Step::Gather;
                        self.was_duck_held.d.next = self.duck.val();
                        if self.duck.val() && !self.was_duck_held.q.val() {
                            self.velocity.d.next = PIXEL.into();
                        } else if self.is_cut.val() {
                            self.velocity.d.next = CUT_VELOCITY.into();
                        }
                    } else if self.jump.val() && !(self.duck.val() && self.ducking.val()) {
                        self.step.d.next = Step::Launch;
                        self.velocity.d.next = self.launch_velocity.val();
                        self.launches.next = true;
                    } else {
                        self.was_duck_held.d.next = self.duck.val();
                        self.done.next = true;
                    }
                }
                Step::Launch => {
                    // The same tick goes on as one in the air.
                    self.step.d.next = Step::Decide;
                    self.velocity.d.next = self.velocity.q.val() + self.velocity_change.val();
                    self.is_airborne.d.next = true;
                }
                Step::Gather => {
                    self.travel.d.next = self.travel.q.val() + self.travel_change.val();
                    self.gathers_left.d.next = self.gathers_left.q.val() - 1;
                    if self.gathers_left.q.val() == 1 {
                        self.step.d.next = Step::Sink;
                    }
                }
                Step::Sink => {
                    // Down until `travel` is negative...
                    if self.travel.q.val().get_bit(20) {
                        self.step.d.next = Step::Rise;
                    } else {
                        self.travel.d.next = self.travel.q.val() + self.travel_change.val();
                        self.top.d.next = self.top.q.val() + 1.into();
                    }
                }
                Step::Rise => {
                    // ...and up until it is not, which leaves only its fraction.
                    if self.travel.q.val().get_bit(20) {
                        self.travel.d.next = self.travel.q.val() + self.travel_change.val();
                        self.top.d.next = self.top.q.val() - 1.into();
                    } else {
                        self.step.d.next = Step::Settle;
                    }
                }
                Step::Settle => {
                    self.step.d.next = Step::Decide;
                    self.velocity.d.next = self.velocity.q.val() + self.velocity_change.val();
                    if self.top.q.val() >= LANDING_Y.into() {
                        self.top.d.next = LANDING_Y.into();
                        self.is_airborne.d.next = false;
                    }
                    self.done.next = true;
                }
            }
        }
    }
}
