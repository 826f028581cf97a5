use crate::game::element::{Element, World};
use crate::slot::{BLANK_SLOT, FIELD_WIDTH, Style, X};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

const LETTER_H: u64 = Sprite::LetterH.id();
const LETTER_I: u64 = Sprite::LetterI.id();
const TEXT_Y: u64 = 10;
const PITCH: u64 = 11;
const SCORE_X: u64 = FIELD_WIDTH - 66;
const HIGH_LABEL_X: u64 = SCORE_X - 100;
/// How far the high score moves left when either number has six digits.
const MAKE_ROOM: u64 = 20;

/// Draws the score and, once there is one, the high score. It has no state.
///
/// Each number has eight slots: six digits from the units up, and then an H and an I. The score
/// hides its letters, and both hide a sixth digit that is 0. A sixth pushes the rest right.
#[derive(LogicBlock, Documented, Default)]
pub struct Scoreboard {
    pub world: Signal<In, World>,
    pub element: Element,
    pub score: Signal<In, Bits<24>>,
    pub hides_score: Signal<In, Bit>,
    pub high_score: Signal<In, Bits<24>>,
    /// The x of each slot while both numbers have five digits.
    columns: Vec<Parameter<X>>,
    column: Signal<Local, Bits<4>>,
    is_high: Signal<Local, Bit>,
    place: Signal<Local, Bits<3>>,
    number: Signal<Local, Bits<24>>,
    is_letter: Signal<Local, Bit>,
    is_long: Signal<Local, Bit>,
    makes_room: Signal<Local, Bit>,
    nudge: Signal<Local, X>,
}

impl Scoreboard {
    pub fn new() -> Self {
        let digits = |first_x: u64| (0..6).map(move |place| first_x + 4 * PITCH - place * PITCH);
        let letters = [HIGH_LABEL_X, HIGH_LABEL_X + PITCH];
        let columns =
            digits(SCORE_X).chain(letters).chain(digits(HIGH_LABEL_X + 3 * PITCH)).chain(letters);
        Self { columns: Parameter::table(columns), ..Self::default() }
    }
}

#[circuit]
impl Logic for Scoreboard {
    #[hdl_gen]
    fn update(&mut self) {
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 6.into();
        if self.high_score.val().any() {
            self.element.slot_count.next = 16.into();
        }

        self.column.next = bit_cast::<4, 7>(self.world.val().slot_index);
        self.is_high.next = self.column.val().get_bit(3);
        self.place.next = self.column.val().get_bits::<3>(0);
        self.number.next = self.score.val();
        if self.is_high.val() {
            self.number.next = self.high_score.val();
        }
        self.is_letter.next = self.place.val() >= 6;
        self.is_long.next = self.number.val().get_bits::<4>(20).any();
        self.makes_room.next =
            self.is_high.val() && (self.is_long.val() || self.score.val().get_bits::<4>(20).any());
        if self.makes_room.val() && self.is_long.val() && !self.is_letter.val() {
            self.nudge.next = bits::<12>(PITCH) - MAKE_ROOM;
        } else if self.makes_room.val() {
            self.nudge.next = bits::<12>(0) - MAKE_ROOM;
        } else if self.is_long.val() {
            self.nudge.next = PITCH.into();
        } else {
            self.nudge.next = 0.into();
        }

        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.x = self.columns[self.column.val().index()].val() + self.nudge.val();
        self.element.slot.next.y = TEXT_Y.into();
        // A digit's sprite has that digit for its id.
        match self.place.val().index() {
            0 => {
                self.element.slot.next.sprite = bit_cast::<9, 4>(self.number.val().get_bits::<4>(0))
            }
            1 => {
                self.element.slot.next.sprite = bit_cast::<9, 4>(self.number.val().get_bits::<4>(4))
            }
            2 => {
                self.element.slot.next.sprite = bit_cast::<9, 4>(self.number.val().get_bits::<4>(8))
            }
            3 => {
                self.element.slot.next.sprite =
                    bit_cast::<9, 4>(self.number.val().get_bits::<4>(12))
            }
            4 => {
                self.element.slot.next.sprite =
                    bit_cast::<9, 4>(self.number.val().get_bits::<4>(16))
            }
            5 => {
                self.element.slot.next.sprite =
                    bit_cast::<9, 4>(self.number.val().get_bits::<4>(20))
            }
            6 => self.element.slot.next.sprite = LETTER_H.into(),
            _ => self.element.slot.next.sprite = LETTER_I.into(),
        }
        if self.place.val() == 5 && !self.is_long.val() {
            self.element.slot.next.style = Style::Hidden;
        } else if self.is_high.val() {
            self.element.slot.next.style = Style::Faded;
        } else if self.is_letter.val() || self.hides_score.val() {
            self.element.slot.next.style = Style::Hidden;
        }
    }
}
