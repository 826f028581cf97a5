//! DVI's line code, from section 3.2 of the DVI 1.0 specification.

use dino_netlist::prelude::*;

// What a lane sends outside the picture, for each value of its two control bits. These have
// more transitions than any colour's symbol, which lets a monitor find where symbols start.
const CONTROL_0: u64 = 0b11_0101_0100;
const CONTROL_1: u64 = 0b00_1010_1011;
const CONTROL_2: u64 = 0b01_0101_0100;
const CONTROL_3: u64 = 0b10_1010_1011;

/// Counts the ones in a byte. It has no clock.
#[derive(LogicBlock, Documented, Default)]
pub struct OnesCounter {
    /// Any byte.
    pub value: Signal<In, Bits<8>>,
    /// From 0 to 8.
    pub ones: Signal<Out, Bits<4>>,
    in_pairs: Signal<Local, Bits<8>>,
    in_nibbles: Signal<Local, Bits<8>>,
}

const LOW_OF_PAIRS: u64 = 0b0101_0101;
const LOW_OF_NIBBLES: u64 = 0b0011_0011;

#[circuit]
impl Logic for OnesCounter {
    #[hdl_gen]
    fn update(&mut self) {
        // A tree of adders: each step adds neighbouring counts, all in one word.
        self.in_pairs.next =
            (self.value.val() & LOW_OF_PAIRS) + ((self.value.val() >> 1) & LOW_OF_PAIRS);
        self.in_nibbles.next =
            (self.in_pairs.val() & LOW_OF_NIBBLES) + ((self.in_pairs.val() >> 2) & LOW_OF_NIBBLES);
        self.ones.next =
            self.in_nibbles.val().get_bits::<4>(0) + self.in_nibbles.val().get_bits::<4>(4);
    }
}

/// Recodes a byte so that neighbouring bits seldom differ. It has no clock.
///
/// Each bit of the code is the last one combined with a bit of the byte. With XOR every one of
/// the byte is a transition, and with XNOR every zero, so it takes whichever makes fewer.
#[derive(LogicBlock, Documented, Default)]
pub struct TransitionMinimizer {
    /// Any byte.
    pub value: Signal<In, Bits<8>>,
    /// The code, then in bit 8 whether it used XOR.
    pub code: Signal<Out, Bits<9>>,
    counter: OnesCounter,
    chain: Signal<Local, Bits<8>>,
    uses_xnor: Signal<Local, Bit>,
}

const ODD_BITS: u64 = 0b1010_1010;
const USED_XOR: u64 = 1 << 8;

#[circuit]
impl Logic for TransitionMinimizer {
    #[hdl_gen]
    fn update(&mut self) {
        self.counter.value.next = self.value.val();
        self.uses_xnor.next = (self.counter.ones.val() > 4)
            || ((self.counter.ones.val() == 4) && !self.value.val().get_bit(0));

        // Three doublings make each bit the XOR of all the byte's bits up to it.
        self.chain.next = self.value.val() ^ (self.value.val() << 1);
        self.chain.next = self.chain.val() ^ (self.chain.val() << 2);
        self.chain.next = self.chain.val() ^ (self.chain.val() << 4);

        if self.uses_xnor.val() {
            // A chain of XNORs is that chain with every other bit inverted.
            self.code.next = bit_cast::<9, 8>(self.chain.val() ^ ODD_BITS);
        } else {
            self.code.next = bit_cast::<9, 8>(self.chain.val()) | USED_XOR;
        }
    }
}

/// Turns one colour's bytes into ten-bit symbols with as many ones as zeros over time.
///
/// `symbol` follows the inputs by three clocks.
#[derive(LogicBlock, Documented, Default)]
pub struct TmdsEncoder {
    /// The pixel clock.
    pub clock: Signal<In, Clock>,
    /// High to send `colour`, low to send `control`.
    pub de: Signal<In, Bit>,
    /// One of red, green and blue.
    pub colour: Signal<In, Bits<8>>,
    /// On the blue lane, hsync in bit 0 and vsync in bit 1. Zero on the others.
    pub control: Signal<In, Bits<2>>,
    /// Bit 0 is sent first. Bit 9 says that bits 0 to 7 are inverted.
    pub symbol: Signal<Out, Bits<10>>,
    minimizer: TransitionMinimizer,
    counter: OnesCounter,
    de_q1: Register<Bit>,
    de_q2: Register<Bit>,
    control_q1: Register<Bits<2>>,
    control_q2: Register<Bits<2>>,
    code_q1: Register<Bits<9>>,
    code_q2: Register<Bits<9>>,
    /// Half of the ones less the zeros in the code's low byte, in two's complement.
    surplus_q2: Register<Bits<5>>,
    /// The same measure of all the symbols so far in this line.
    balance: Register<Bits<5>>,
    encoded: Register<Bits<10>>,
    used_xor: Signal<Local, Bits<5>>,
    inverts: Signal<Local, Bit>,
}

const INVERSION: u64 = 0b10_1111_1111;

#[circuit]
impl Logic for TmdsEncoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, de_q1, control_q1, code_q1);
        dff_setup!(self, clock, de_q2, control_q2, code_q2, surplus_q2, balance, encoded);
        self.symbol.next = self.encoded.q.val();

        // First clock: few transitions.
        self.minimizer.value.next = self.colour.val();
        self.code_q1.d.next = self.minimizer.code.val();
        self.de_q1.d.next = self.de.val();
        self.control_q1.d.next = self.control.val();

        // Second clock: which way the code leans.
        self.counter.value.next = self.code_q1.q.val().get_bits::<8>(0);
        self.surplus_q2.d.next = bit_cast::<5, 4>(self.counter.ones.val()) - 4;
        self.code_q2.d.next = self.code_q1.q.val();
        self.de_q2.d.next = self.de_q1.q.val();
        self.control_q2.d.next = self.control_q1.q.val();

        // Third clock: invert the code if it leans the same way as the line so far.
        self.used_xor.next = bit_cast::<5, 1>(self.code_q2.q.val().get_bits::<1>(8));
        if (self.balance.q.val() == 0) || (self.surplus_q2.q.val() == 0) {
            self.inverts.next = !self.code_q2.q.val().get_bit(8);
        } else {
            self.inverts.next =
                self.balance.q.val().get_bit(4) == self.surplus_q2.q.val().get_bit(4);
        }

        if !self.de_q2.q.val() {
            self.balance.d.next = 0.into();
            match self.control_q2.q.val().index() {
                0 => self.encoded.d.next = CONTROL_0.into(),
                1 => self.encoded.d.next = CONTROL_1.into(),
                2 => self.encoded.d.next = CONTROL_2.into(),
                _ => self.encoded.d.next = CONTROL_3.into(),
            }
        } else if self.inverts.val() {
            self.encoded.d.next = bit_cast::<10, 9>(self.code_q2.q.val()) ^ INVERSION;
            self.balance.d.next =
                self.balance.q.val() + self.used_xor.val() - self.surplus_q2.q.val();
        } else {
            self.encoded.d.next = bit_cast::<10, 9>(self.code_q2.q.val());
            self.balance.d.next =
                self.balance.q.val() + self.used_xor.val() + self.surplus_q2.q.val() - 1;
        }
    }
}
