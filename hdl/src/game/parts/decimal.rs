//! Decimal arithmetic, which reproduces Chrome's figures exactly and needs no divider.

use dino_netlist::prelude::*;

const ONE: u64 = 1000;
const ALL_NINES: u64 = 0x99_9999;

pub const DIGITS: usize = 6;

/// Adds two fractions of 0 to 999 thousandths, with no clock.
#[derive(LogicBlock, Documented, Default)]
pub struct FractionAdder {
    pub a: Signal<In, Bits<10>>,
    pub b: Signal<In, Bits<10>>,
    /// The thousandths of the sum.
    pub sum: Signal<Out, Bits<10>>,
    /// The sum is a whole one or more.
    pub carry: Signal<Out, Bit>,
    plain: Signal<Local, Bits<11>>,
    less_one: Signal<Local, Bits<11>>,
}

#[circuit]
impl Logic for FractionAdder {
    #[hdl_gen]
    fn update(&mut self) {
        self.plain.next = bit_cast::<11, 10>(self.a.val()) + bit_cast::<11, 10>(self.b.val());
        self.less_one.next = self.plain.val() - ONE;
        self.carry.next = !self.less_one.val().get_bit(10);
        if self.carry.val() {
            self.sum.next = bit_cast::<10, 11>(self.less_one.val());
        } else {
            self.sum.next = bit_cast::<10, 11>(self.plain.val());
        }
    }
}

/// One decimal digit of a counter.
#[derive(LogicBlock, Documented, Default)]
pub struct Decade {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub count: Signal<In, Bit>,
    pub digit: Signal<Out, Bits<4>>,
    /// High with `count` when the digit goes from 9 to 0.
    pub carry: Signal<Out, Bit>,
    value: Register<Bits<4>>,
}

#[circuit]
impl Logic for Decade {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, value);
        self.digit.next = self.value.q.val();
        self.carry.next = self.count.val() && self.value.q.val() == 9;
        if self.clear.val() || self.carry.val() {
            self.value.d.next = 0.into();
        } else if self.count.val() {
            self.value.d.next = self.value.q.val() + 1;
        }
    }
}

/// Counts in six decimal digits. It never wraps: it holds at 999,999.
#[derive(LogicBlock, Documented, Default)]
pub struct DecimalCounter {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub count: Signal<In, Bit>,
    /// Four bits a digit, so that two of these compare as plain numbers do.
    pub digits: Signal<Out, Bits<24>>,
    /// High with `count` when that makes a multiple of 100.
    pub makes_hundred: Signal<Out, Bit>,
    decades: [Decade; DIGITS],
}

#[circuit]
impl Logic for DecimalCounter {
    #[hdl_gen]
    fn update(&mut self) {
        self.digits.next = bit_cast::<24, 4>(self.decades[0].digit.val())
            | (bit_cast::<24, 4>(self.decades[1].digit.val()) << 4)
            | (bit_cast::<24, 4>(self.decades[2].digit.val()) << 8)
            | (bit_cast::<24, 4>(self.decades[3].digit.val()) << 12)
            | (bit_cast::<24, 4>(self.decades[4].digit.val()) << 16)
            | (bit_cast::<24, 4>(self.decades[5].digit.val()) << 20);
        self.makes_hundred.next = self.decades[1].carry.val();
        for i in 0..DIGITS {
            self.decades[i].clock.next = self.clock.val();
            self.decades[i].clear.next = self.clear.val();
        }
        self.decades[0].count.next = self.count.val() && self.digits.val() != ALL_NINES;
        for i in 1..DIGITS {
            self.decades[i].count.next = self.decades[i - 1].carry.val();
        }
    }
}
