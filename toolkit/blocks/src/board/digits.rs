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
#[derive(LogicBlock, Documented, Default)]
pub struct DigitShape {
    /// From 0 to 9.
    pub digit: Signal<In, Bits<4>>,
    /// Segment a is bit 0, and segment g is bit 6.
    pub segments: Signal<Out, Bits<7>>,
}

#[circuit]
impl Logic for DigitShape {
    #[hdl_gen]
    fn update(&mut self) {
        match self.digit.val().index() {
            0 => self.segments.next = 0b011_1111.into(),
            1 => self.segments.next = 0b000_0110.into(),
            2 => self.segments.next = 0b101_1011.into(),
            3 => self.segments.next = 0b100_1111.into(),
            4 => self.segments.next = 0b110_0110.into(),
            5 => self.segments.next = 0b110_1101.into(),
            6 => self.segments.next = 0b111_1101.into(),
            7 => self.segments.next = 0b000_0111.into(),
            8 => self.segments.next = 0b111_1111.into(),
            9 => self.segments.next = 0b110_1111.into(),
            _ => self.segments.next = 0.into(),
        }
    }
}

/// Shows a number on six digits that each have their own seven pins. It has no clock.
#[derive(LogicBlock, Documented, Default)]
pub struct DirectDigits {
    /// Four bits for each decimal digit, the units lowest.
    pub digits: Signal<In, Bits<24>>,
    /// Each digit's segments, the units first.
    pub segments: [Signal<Out, Bits<7>>; SCORE_DIGITS],
    shapes: [DigitShape; SCORE_DIGITS],
}

#[circuit]
impl Logic for DirectDigits {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..SCORE_DIGITS {
            self.shapes[i].digit.next = self.digits.val().get_bits::<4>(4 * i);
            self.segments[i].next = self.shapes[i].segments.val();
        }
    }
}

/// Shows a number on digits that share their segment pins, by lighting each in turn.
///
/// With fewer than six digits, it shows the lowest ones. The segments move on to the next digit
/// only while none is selected, so no digit shows a ghost of its neighbour.
#[derive(LogicBlock, Documented)]
pub struct ScannedDigits {
    /// The clock that `digits` changes on.
    pub clock: Signal<In, Clock>,
    /// Four bits for each decimal digit, the units lowest.
    pub digits: Signal<In, Bits<24>>,
    /// Segment a is bit 0, and segment g is bit 6.
    pub segments: Signal<Out, Bits<7>>,
    /// At most one bit is high. Bit 0 lights the units.
    pub select: Signal<Out, Bits<6>>,
    last_place: Constant<Bits<3>>,
    clocks_into_turn: Register<Bits<14>>,
    place: Register<Bits<3>>,
    digit: Register<Bits<4>>,
    lit: Register<Bits<6>>,
    shape: DigitShape,
}

impl ScannedDigits {
    pub fn new(count: usize) -> Self {
        assert!((1..=SCORE_DIGITS).contains(&count), "a score has 1 to 6 digits, not {count}");
        Self {
            clock: Signal::default(),
            digits: Signal::default(),
            segments: Signal::default(),
            select: Signal::default(),
            last_place: Constant::new((count - 1).to_bits()),
            clocks_into_turn: Register::default(),
            place: Register::default(),
            digit: Register::default(),
            lit: Register::default(),
            shape: DigitShape::default(),
        }
    }
}

#[circuit]
impl Logic for ScannedDigits {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, clocks_into_turn, place, digit, lit);
        self.shape.digit.next = self.digit.q.val();
        self.segments.next = self.shape.segments.val();
        self.select.next = self.lit.q.val();

        self.clocks_into_turn.d.next = self.clocks_into_turn.q.val() + 1;
        if self.clocks_into_turn.q.val() == DARK_CLOCKS {
            self.lit.d.next = bits::<6>(1) << self.place.q.val();
        } else if self.clocks_into_turn.q.val() == LAST_CLOCK_OF_TURN {
            self.lit.d.next = 0.into();
            if self.place.q.val() == self.last_place.val() {
                self.place.d.next = 0.into();
            } else {
                self.place.d.next = self.place.q.val() + 1;
            }
        }

        match self.place.q.val().index() {
            0 => self.digit.d.next = self.digits.val().get_bits::<4>(0),
            1 => self.digit.d.next = self.digits.val().get_bits::<4>(4),
            2 => self.digit.d.next = self.digits.val().get_bits::<4>(8),
            3 => self.digit.d.next = self.digits.val().get_bits::<4>(12),
            4 => self.digit.d.next = self.digits.val().get_bits::<4>(16),
            _ => self.digit.d.next = self.digits.val().get_bits::<4>(20),
        }
    }
}
