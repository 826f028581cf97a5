use super::decimal::FractionAdder;
use crate::game::element::{Choice, Speed};
use dino_netlist::prelude::*;

/// Starting from a half turns dropping the fraction into rounding.
const HALF: u64 = 500;

/// The gaps allowed behind an obstacle: from round(width × speed + base) to 1.5 times that, rounded.
///
/// It multiplies by adding, so `done` rises `width` clocks after `start` falls, and stays high
/// until the next start. `speed` must not change meanwhile.
#[derive(LogicBlock, Documented, Default)]
pub struct Gap {
    pub clock: Signal<In, Clock>,
    /// Takes in `width` and `base`.
    pub start: Signal<In, Bit>,
    pub width: Signal<In, Bits<7>>,
    pub base: Signal<In, Bits<7>>,
    pub speed: Signal<In, Speed>,
    pub done: Signal<Out, Bit>,
    pub least: Signal<Out, Bits<12>>,
    /// How many gaps there are to choose from, `least` and the greatest included.
    pub choices: Signal<Out, Choice>,
    additions_left: Register<Bits<7>>,
    whole: Register<Bits<12>>,
    thousandths: Register<Bits<10>>,
    fractions: FractionAdder,
}

#[circuit]
impl Logic for Gap {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, additions_left, whole, thousandths);
        self.done.next = !self.additions_left.q.val().any();
        self.least.next = self.whole.q.val();
        // Half of the least, rounded up, and one more.
        self.choices.next = (self.whole.q.val() + 3) >> 1;

        self.fractions.a.next = self.thousandths.q.val();
        self.fractions.b.next = self.speed.val().thousandths;
        if self.start.val() {
            self.additions_left.d.next = self.width.val();
            self.whole.d.next = bit_cast::<12, 7>(self.base.val());
            self.thousandths.d.next = HALF.into();
        } else if !self.done.val() {
            self.additions_left.d.next = self.additions_left.q.val() - 1;
            self.whole.d.next = self.whole.q.val()
                + bit_cast::<12, 5>(self.speed.val().whole)
                + self.fractions.carry.val();
            self.thousandths.d.next = self.fractions.sum.val();
        }
    }
}
