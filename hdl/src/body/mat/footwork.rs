use super::lane::{JUMP_TICKS, Lane};
use super::{Pressure, ZONES};
use crate::body::moves::{DUCK, JUMP, JUMP_BACKWARD, JUMP_FORWARD, MOVES, RUN, RUN_BACKWARD};
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

const ZONE_A: usize = 0;
const ZONE_B: usize = 1;
pub const ZONE_C: usize = 2;
const ZONE_D: usize = 3;
const ZONE_E: usize = 4;

/// A peak within about 250 ms of an empty mat is a landing.
const LANDING_TICKS: u64 = 15;
/// Longer than one reading at 10 Hz, so that a wrong one is no duck.
const DUCK_TICKS: u64 = 8;

/// Turns the pressure on the five zones into moves.
///
/// A jump on the spot begins when the middle zone passes 2W, which is before the feet leave it.
/// The peak of a landing is no jump, however long the flight, unless the player bounces straight
/// off the mat again. Standing on either backward zone ducks.
#[derive(LogicBlock, Documented)]
pub struct Footwork {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    pub zones: [Signal<In, Pressure>; ZONES],
    /// Every bit but the punch.
    pub moves: Signal<Out, Bits<MOVES>>,
    middle_stamped: Signal<Local, Bit>,
    mat_empty: Signal<Local, Bit>,
    jumping: Signal<Local, Bit>,
    ducking: Signal<Local, Bit>,
    was_stamped: Register<Bit>,
    forward: Lane,
    backward: Lane,
    landing: TickTimer,
    bounce: TickTimer,
    flight: TickTimer,
    stepping_back: TickTimer,
}

impl Default for Footwork {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            zones: Default::default(),
            moves: Signal::default(),
            middle_stamped: Signal::default(),
            mat_empty: Signal::default(),
            jumping: Signal::default(),
            ducking: Signal::default(),
            was_stamped: Register::default(),
            forward: Lane::default(),
            backward: Lane::default(),
            landing: TickTimer::new(LANDING_TICKS),
            bounce: TickTimer::new(LANDING_TICKS),
            flight: TickTimer::new(JUMP_TICKS),
            stepping_back: TickTimer::new(DUCK_TICKS),
        }
    }
}

#[circuit]
impl Logic for Footwork {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_stamped);
        clock!(self, clock, forward, backward, landing, bounce, flight, stepping_back);
        self.jumping.next =
            self.flight.running.val() | self.forward.jump.val() | self.backward.jump.val();

        self.forward.reset.next = self.reset.val();
        self.forward.tick.next = self.tick.val();
        self.forward.ignore.next = self.jumping.val();
        self.forward.left.next = self.zones[ZONE_A].val();
        self.forward.right.next = self.zones[ZONE_B].val();

        self.backward.reset.next = self.reset.val();
        self.backward.tick.next = self.tick.val();
        self.backward.ignore.next = self.jumping.val();
        self.backward.left.next = self.zones[ZONE_D].val();
        self.backward.right.next = self.zones[ZONE_E].val();

        self.middle_stamped.next = self.zones[ZONE_C].val() == Pressure::Stamped;
        self.was_stamped.d.next = self.middle_stamped.val();
        self.mat_empty.next = self.forward.empty.val()
            & self.backward.empty.val()
            & (self.zones[ZONE_C].val() == Pressure::Empty);
        self.forward.mat_empty.next = self.mat_empty.val();
        self.backward.mat_empty.next = self.mat_empty.val();

        self.landing.reset.next = self.reset.val();
        self.landing.tick.next = self.tick.val();
        self.landing.start.next = self.mat_empty.val();

        self.bounce.reset.next = self.reset.val() | self.flight.running.val();
        self.bounce.tick.next = self.tick.val();
        self.bounce.start.next = self.middle_stamped.val() & self.landing.running.val();

        self.flight.reset.next = self.reset.val();
        self.flight.tick.next = self.tick.val();
        self.flight.start.next = !self.jumping.val()
            & ((self.middle_stamped.val()
                & !self.was_stamped.q.val()
                & !self.landing.running.val())
                | (self.bounce.running.val() & self.mat_empty.val()));

        self.stepping_back.reset.next = false;
        self.stepping_back.tick.next = self.tick.val();
        self.stepping_back.start.next = self.backward.empty.val() | self.reset.val();
        self.ducking.next = !self.backward.empty.val()
            & !self.stepping_back.running.val()
            & !self.jumping.val()
            & !self.reset.val();

        self.moves.next = bits::<MOVES>(0)
            .replace_bit(DUCK, self.ducking.val())
            .replace_bit(JUMP, self.flight.running.val())
            .replace_bit(JUMP_FORWARD, self.forward.jump.val())
            .replace_bit(JUMP_BACKWARD, self.backward.jump.val())
            .replace_bit(RUN, self.forward.run.val())
            .replace_bit(RUN_BACKWARD, self.backward.run.val());
    }
}
