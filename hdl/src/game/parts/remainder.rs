use dino_netlist::prelude::*;

/// The remainder of a number that arrives one bit a clock, highest first: long division.
///
/// `divisor` must be 1 or more, and must not change while bits arrive.
#[derive(LogicBlock, Documented, Default)]
pub struct Remainder {
    pub clock: Signal<In, Clock>,
    /// Take in `dividend_bit`. A clock with this low starts a new number.
    pub shift: Signal<In, Bit>,
    pub dividend_bit: Signal<In, Bit>,
    pub divisor: Signal<In, Bits<12>>,
    /// The remainder of the bits taken in so far.
    pub remainder: Signal<Out, Bits<12>>,
    doubled: Signal<Local, Bits<13>>,
    reduced: Signal<Local, Bits<13>>,
    rest: Register<Bits<12>>,
}

#[circuit]
impl Logic for Remainder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, rest);
        self.remainder.next = self.rest.q.val();
        self.doubled.next =
            (bit_cast::<13, 12>(self.rest.q.val()) << 1).replace_bit(0, self.dividend_bit.val());
        self.reduced.next = self.doubled.val() - bit_cast::<13, 12>(self.divisor.val());
        if !self.shift.val() {
            self.rest.d.next = 0.into();
        } else if self.reduced.val().get_bit(12) {
            // The divisor did not fit.
            self.rest.d.next = bit_cast::<12, 13>(self.doubled.val());
        } else {
            self.rest.d.next = bit_cast::<12, 13>(self.reduced.val());
        }
    }
}
