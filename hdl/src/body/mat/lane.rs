use super::Pressure;
use crate::body::timer::TickTimer;
use dino_netlist::prelude::*;

/// The left foot must follow the right within a second, and a run lasts a second past its last
/// stride.
const STRIDE_TICKS: u64 = 60;
/// Half a second from the push to leaving the mat.
const PUSH_TICKS: u64 = 30;
/// 400 ms, which hold the peak of the landing.
pub const JUMP_TICKS: u64 = 24;

/// Running and jumping on one pair of zones, forward or backward. The right foot leads.
///
/// A run is the right foot at 2W with the left at zero, and then the left at 2W. A jump is the
/// right at 2W with the left over W, and then the whole mat at zero.
#[derive(LogicBlock, Documented)]
pub struct Lane {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// A jump is under way somewhere on the mat, so peaks mean nothing.
    pub ignore: Signal<In, Bit>,
    /// All five zones are at zero, so the player has not just stepped onto another.
    pub mat_empty: Signal<In, Bit>,
    pub left: Signal<In, Pressure>,
    pub right: Signal<In, Pressure>,
    /// Both zones are at zero.
    pub empty: Signal<Out, Bit>,
    pub run: Signal<Out, Bit>,
    /// High for 400 ms from take-off.
    pub jump: Signal<Out, Bit>,
    stride: TickTimer,
    pace: TickTimer,
    push: TickTimer,
    flight: TickTimer,
}

impl Default for Lane {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            ignore: Signal::default(),
            mat_empty: Signal::default(),
            left: Signal::default(),
            right: Signal::default(),
            empty: Signal::default(),
            run: Signal::default(),
            jump: Signal::default(),
            stride: TickTimer::new(STRIDE_TICKS),
            pace: TickTimer::new(STRIDE_TICKS),
            push: TickTimer::new(PUSH_TICKS),
            flight: TickTimer::new(JUMP_TICKS),
        }
    }
}

#[circuit]
impl Logic for Lane {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stride, pace, push, flight);
        self.empty.next =
            (self.left.val() == Pressure::Empty) & (self.right.val() == Pressure::Empty);

        self.stride.reset.next = self.reset.val() | self.ignore.val();
        self.stride.tick.next = self.tick.val();
        self.stride.start.next =
            (self.right.val() == Pressure::Stamped) & (self.left.val() == Pressure::Empty);

        self.pace.reset.next = self.reset.val();
        self.pace.tick.next = self.tick.val();
        self.pace.start.next = self.stride.running.val()
            & (self.left.val() == Pressure::Stamped)
            & (self.right.val() != Pressure::Stamped);
        self.run.next = self.pace.running.val();

        self.push.reset.next = self.reset.val() | self.ignore.val();
        self.push.tick.next = self.tick.val();
        self.push.start.next = (self.right.val() == Pressure::Stamped)
            & ((self.left.val() == Pressure::Heavy) | (self.left.val() == Pressure::Stamped));

        self.flight.reset.next = self.reset.val();
        self.flight.tick.next = self.tick.val();
        self.flight.start.next = self.push.running.val() & self.mat_empty.val();
        self.jump.next = self.flight.running.val();
    }
}
