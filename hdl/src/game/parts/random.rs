use super::lfsr::Lfsr;
use super::remainder::Remainder;
use crate::game::element::Choice;
use dino_netlist::prelude::*;

/// Each draw uses this many new bits, so no choice is likelier than another by 1 in a million.
const BITS_PER_DRAW: u64 = 32;

/// Draws a number below `range`. Every random choice in the game comes from here.
///
/// Hold `range` until `ready`, which is high for one clock, 33 clocks later.
#[derive(LogicBlock, Documented, Default)]
pub struct Random {
    pub clock: Signal<In, Clock>,
    /// Start again from `seed`, and drop any draw under way.
    pub load: Signal<In, Bit>,
    pub seed: Signal<In, Bits<27>>,
    /// How many choices there are. 0 asks for nothing.
    pub range: Signal<In, Choice>,
    pub ready: Signal<Out, Bit>,
    pub value: Signal<Out, Choice>,
    /// 0 between draws.
    divisor: Register<Choice>,
    bits_taken: Register<Bits<6>>,
    is_shifting: Signal<Local, Bit>,
    lfsr: Lfsr,
    division: Remainder,
}

#[circuit]
impl Logic for Random {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, divisor, bits_taken);
        clock!(self, clock, lfsr, division);
        self.ready.next = self.bits_taken.q.val() == BITS_PER_DRAW;
        self.is_shifting.next = self.divisor.q.val().any() && !self.ready.val();
        if self.load.val() || self.ready.val() {
            self.divisor.d.next = 0.into();
            self.bits_taken.d.next = 0.into();
        } else if self.is_shifting.val() {
            self.bits_taken.d.next = self.bits_taken.q.val() + 1;
        } else {
            self.divisor.d.next = self.range.val();
        }

        self.lfsr.load.next = self.load.val();
        self.lfsr.seed.next = self.seed.val();
        self.lfsr.shift.next = self.is_shifting.val();
        self.division.shift.next = self.is_shifting.val();
        self.division.dividend_bit.next = self.lfsr.random_bit.val();
        self.division.divisor.next = self.divisor.q.val();
        self.value.next = self.division.remainder.val();
    }
}
