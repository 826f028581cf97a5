use super::{LOAD_BITS, Load, load_of};
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

/// A swinging leg can pull this hard the wrong way, but not for 150 ms.
const BACKWARDS_G: f64 = -0.75;
const BACKWARDS_TICKS: u64 = 10;

/// Learns which way up the sensor is strapped on, and gives the load on the thigh either way.
///
/// The ground only ever pushes up. If it seems to pull for a sixth of a second, the sensor is the
/// other way up. The first guess is that standing reads -1 g.
#[derive(LogicBlock, Documented)]
pub struct Orientation {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// High for one clock with each acceleration.
    pub sample: Signal<In, Bit>,
    /// 2048 to a g, in two's complement.
    pub x: Signal<In, Bits<16>>,
    /// Follows `x` on the same clock, in 64ths of a g.
    pub load: Signal<Out, Load>,
    /// That load is a pull the wrong way.
    pub backwards: Signal<Out, Bit>,
    /// High for one clock as the sign of `load` changes. Earlier loads were wrong.
    pub turning: Signal<Out, Bit>,
    backwards_load: Constant<Load>,
    x_points_up: Register<Bit>,
    was_backwards: Register<Bit>,
    patience: TickTimer,
}

impl Default for Orientation {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            sample: Signal::default(),
            x: Signal::default(),
            load: Signal::default(),
            backwards: Signal::default(),
            turning: Signal::default(),
            backwards_load: load_of(BACKWARDS_G),
            x_points_up: Register::default(),
            was_backwards: Register::default(),
            patience: TickTimer::new(BACKWARDS_TICKS),
        }
    }
}

#[circuit]
impl Logic for Orientation {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, x_points_up, was_backwards);
        clock!(self, clock, patience);

        // Inverting the bits negates to within one count, with no adder and no overflow.
        if self.x_points_up.q.val() {
            self.load.next = signed_cast::<LOAD_BITS>(self.x.val().get_bits::<LOAD_BITS>(5));
        } else {
            self.load.next = signed_cast::<LOAD_BITS>(!self.x.val().get_bits::<LOAD_BITS>(5));
        }
        self.backwards.next = self.load.val() < self.backwards_load.val();

        self.patience.reset.next = false;
        self.patience.tick.next = self.tick.val();
        self.patience.start.next = !self.was_backwards.q.val();
        self.turning.next = self.was_backwards.q.val() & !self.patience.running.val();

        if self.reset.val() {
            self.x_points_up.d.next = false;
            self.was_backwards.d.next = false;
        } else if self.turning.val() {
            self.x_points_up.d.next = !self.x_points_up.q.val();
            self.was_backwards.d.next = false;
        } else if self.sample.val() {
            self.was_backwards.d.next = self.backwards.val();
        }
    }
}
