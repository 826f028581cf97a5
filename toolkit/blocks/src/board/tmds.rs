//! DVI's line code, from section 3.2 of the DVI 1.0 specification.

use dino_netlist::prelude::*;

// What a lane sends outside the picture, for each value of its two control bits. These have
// more transitions than any colour's symbol, which lets a monitor find where symbols start.
const CONTROL_0: u64 = 0b11_0101_0100;
const CONTROL_1: u64 = 0b00_1010_1011;
const CONTROL_2: u64 = 0b01_0101_0100;
const CONTROL_3: u64 = 0b10_1010_1011;

/// Counts the ones in a byte. It has no clock.
#[block]
pub struct OnesCounter {
    /// Any byte.
    pub value: In<Bits<8>>,
    /// From 0 to 8.
    pub ones: Out<Bits<4>>,
}

const LOW_OF_PAIRS: u64 = 0b0101_0101;
const LOW_OF_NIBBLES: u64 = 0b0011_0011;

#[logic]
impl OnesCounter {
    fn logic() {
        // A tree of adders: each step adds neighbouring counts, all in one word.
        let in_pairs = (value & LOW_OF_PAIRS) + ((value >> 1) & LOW_OF_PAIRS);
        let in_nibbles = (in_pairs & LOW_OF_NIBBLES) + ((in_pairs >> 2) & LOW_OF_NIBBLES);
        ones = in_nibbles[..4] + in_nibbles[4..8];
    }
}

/// Recodes a byte so that neighbouring bits seldom differ. It has no clock.
///
/// Each bit of the code is the last one combined with a bit of the byte. With XOR every one of
/// the byte is a transition, and with XNOR every zero, so it takes whichever makes fewer.
#[block]
pub struct TransitionMinimizer {
    /// Any byte.
    pub value: In<Bits<8>>,
    /// The code, then in bit 8 whether it used XOR.
    pub code: Out<Bits<9>>,
    counter: OnesCounter,
}

const ODD_BITS: u64 = 0b1010_1010;
const USED_XOR: u64 = 1 << 8;

#[logic]
impl TransitionMinimizer {
    fn logic() {
        counter = In { value };
        let uses_xnor = counter.ones > 4 || (counter.ones == 4 && !value.bit(0));

        // Three doublings make each bit the XOR of all the byte's bits up to it.
        let of_two = value ^ (value << 1);
        let of_four = of_two ^ (of_two << 2);
        let chain = of_four ^ (of_four << 4);

        // A chain of XNORs is that chain with every other bit inverted.
        code = if uses_xnor { (chain ^ ODD_BITS) as Bits<9> } else { chain as Bits<9> | USED_XOR };
    }
}

/// Turns one colour's bytes into ten-bit symbols with as many ones as zeros over time.
///
/// `symbol` follows the inputs by three clocks.
#[block]
pub struct TmdsEncoder {
    /// The pixel clock.
    pub clock: In<Clock>,
    /// High to send `colour`, low to send `control`.
    pub de: In<bool>,
    /// One of red, green and blue.
    pub colour: In<Bits<8>>,
    /// On the blue lane, hsync in bit 0 and vsync in bit 1. Zero on the others.
    pub control: In<Bits<2>>,
    /// Bit 0 is sent first. Bit 9 says that bits 0 to 7 are inverted.
    pub symbol: Out<Bits<10>>,
    minimizer: TransitionMinimizer,
    counter: OnesCounter,
    de_q1: Register<bool>,
    de_q2: Register<bool>,
    control_q1: Register<Bits<2>>,
    control_q2: Register<Bits<2>>,
    code_q1: Register<Bits<9>>,
    code_q2: Register<Bits<9>>,
    /// Half of the ones less the zeros in the code's low byte, in two's complement.
    surplus_q2: Register<Bits<5>>,
    /// The same measure of all the symbols so far in this line.
    balance: Register<Bits<5>>,
    encoded: Register<Bits<10>>,
}

const INVERSION: u64 = 0b10_1111_1111;

#[logic]
impl TmdsEncoder {
    fn logic() {
        symbol = encoded;

        // First clock: few transitions.
        minimizer = In { value: colour };
        next.code_q1 = minimizer.code;
        next.de_q1 = de;
        next.control_q1 = control;

        // Second clock: which way the code leans.
        counter = In { value: code_q1[..8] };
        next.surplus_q2 = counter.ones as Bits<5> - 4;
        next.code_q2 = code_q1;
        next.de_q2 = de_q1;
        next.control_q2 = control_q1;

        // Third clock: invert the code if it leans the same way as the line so far.
        let used_xor = code_q2.bit(8) as Bits<5>;
        let inverts = if balance == 0 || surplus_q2 == 0 {
            !code_q2.bit(8)
        } else {
            balance.bit(4) == surplus_q2.bit(4)
        };
        if !de_q2 {
            next.balance = 0;
            match control_q2 {
                0 => next.encoded = CONTROL_0,
                1 => next.encoded = CONTROL_1,
                2 => next.encoded = CONTROL_2,
                _ => next.encoded = CONTROL_3,
            }
        } else if inverts {
            next.encoded = code_q2 as Bits<10> ^ INVERSION;
            next.balance = balance + used_xor - surplus_q2;
        } else {
            next.encoded = code_q2 as Bits<10>;
            next.balance = balance + used_xor + surplus_q2 - 1;
        }
    }
}
