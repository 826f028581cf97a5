//! The score on seven-segment displays. Everything here is active high.
//!
//! ```text
//!  aaa
//! f   b
//!  ggg      Bit 0 is segment a, and bit 6 is segment g.
//! e   c
//!  ddd
//! ```

use dino_netlist::prelude::*;

const SCORE_DIGITS: usize = 6;
/// A digit is dark for the start of its turn, while the last one's transistor turns off.
const DARK_CLOCKS: u64 = 1024;
/// At 33 MHz a turn lasts half a millisecond, which is too short to flicker.
const LAST_CLOCK_OF_TURN: u64 = 16_383;

/// The segments that show one decimal digit. A value over 9 lights none.
#[block]
pub struct DigitShape {
    /// From 0 to 9.
    pub digit: In<Bits<4>>,
    /// Segment a is bit 0, and segment g is bit 6.
    pub segments: Out<Bits<7>>,
}

#[logic]
impl DigitShape {
    fn logic() {
        match digit {
            0 => segments = 0b011_1111,
            1 => segments = 0b000_0110,
            2 => segments = 0b101_1011,
            3 => segments = 0b100_1111,
            4 => segments = 0b110_0110,
            5 => segments = 0b110_1101,
            6 => segments = 0b111_1101,
            7 => segments = 0b000_0111,
            8 => segments = 0b111_1111,
            9 => segments = 0b110_1111,
            _ => segments = 0,
        }
    }
}

/// Shows a number on six digits that each have their own seven pins. It has no clock.
#[block]
pub struct DirectDigits {
    /// Four bits for each decimal digit, the units lowest.
    pub digits: In<Bits<24>>,
    /// Each digit's segments, the units first.
    pub segments: [Out<Bits<7>>; SCORE_DIGITS],
    shapes: [DigitShape; SCORE_DIGITS],
}

#[logic]
impl DirectDigits {
    fn logic() {
        for i in 0..SCORE_DIGITS {
            shapes[i] = In { digit: digits.bits::<4>(4 * i) };
            segments[i] = shapes[i].segments;
        }
    }
}

/// Shows a number on digits that share their segment pins, by lighting each in turn.
///
/// With fewer than six digits, it shows the lowest ones. The segments move on to the next digit
/// only while none is selected, so no digit shows a ghost of its neighbour.
#[block]
pub struct ScannedDigits {
    /// The clock that `digits` changes on.
    pub clock: In<Clock>,
    /// Four bits for each decimal digit, the units lowest.
    pub digits: In<Bits<24>>,
    /// Segment a is bit 0, and segment g is bit 6.
    pub segments: Out<Bits<7>>,
    /// At most one bit is high. Bit 0 lights the units.
    pub select: Out<Bits<6>>,
    last_place: Parameter<Bits<3>>,
    clocks_into_turn: Register<Bits<14>>,
    place: Register<Bits<3>>,
    digit: Register<Bits<4>>,
    lit: Register<Bits<6>>,
    shape: DigitShape,
}

#[logic]
impl ScannedDigits {
    pub fn new(count: usize) -> Self {
        assert!((1..=SCORE_DIGITS).contains(&count), "a score has 1 to 6 digits, not {count}");
        Self { last_place: Parameter::new(count as u64 - 1), ..Self::default() }
    }

    fn logic() {
        shape = In { digit };
        segments = shape.segments;
        select = lit;

        next.clocks_into_turn += 1;
        if clocks_into_turn == DARK_CLOCKS {
            next.lit = bits::<6>(1) << place;
        } else if clocks_into_turn == LAST_CLOCK_OF_TURN {
            next.lit = 0;
            next.place = if place == last_place { 0 } else { place + 1 };
        }
        next.digit = digits.bits::<4>((place as Bits<5>) << 2);
    }
}
