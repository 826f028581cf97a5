use crate::game::element::{Element, World};
use crate::game::parts::drifter::Drifter;
use crate::slot::{BLANK_SLOT, FIELD_WIDTH};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

const MOON_START_X: u64 = FIELD_WIDTH - 50;
const MOON_Y: u64 = 30;
const FIRST_MOON: u64 = Sprite::Moon0.id();
const LAST_MOON_PHASE: u64 = 6;
const FIRST_STAR: u64 = Sprite::Star0.id();
const SECOND_STAR: u64 = Sprite::Star1.id();
/// Each star has half of the sky to itself.
const HALF_SKY: u64 = FIELD_WIDTH / 2;
const STAR_X_CHOICES: u64 = HALF_SKY + 1;
const STAR_Y_CHOICES: u64 = 71;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Drift,
    StarX,
    StarY,
}

/// The moon and two stars, which drift left by 0.25 and 0.3 pixels a tick while it is dark.
///
/// At each nightfall the stars are placed afresh and the moon goes on to its next phase, which
/// outlasts a restart. They fade in and out through the palette.
#[derive(LogicBlock, Documented, Default)]
pub struct Sky {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub is_night: Signal<In, Bit>,
    pub night_level: Signal<In, Bits<6>>,
    step: Register<Step>,
    was_night: Register<Bit>,
    moon_phase: Register<Bits<3>>,
    moon_quarters: Register<Bits<2>>,
    star_tenths: Register<Bits<4>>,
    placing_second: Register<Bit>,
    first_star_y: Register<Bits<7>>,
    second_star_y: Register<Bits<7>>,
    drifts: Signal<Local, Bit>,
    stars_move: Signal<Local, Bit>,
    places_star: Signal<Local, Bit>,
    moon: Drifter,
    first_star: Drifter,
    second_star: Drifter,
}

#[circuit]
impl Logic for Sky {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, was_night, moon_phase, moon_quarters, star_tenths);
        dff_setup!(self, clock, placing_second, first_star_y, second_star_y);
        clock!(self, clock, moon, first_star, second_star);
        self.element.done.next = false;
        self.element.random_range.next = 0.into();
        self.drifts.next = false;
        self.places_star.next = false;
        if self.element.turn.val() {
            match self.step.q.val() {
                Step::Drift => {
                    self.was_night.d.next = self.is_night.val();
                    if self.is_night.val() && !self.was_night.q.val() {
                        self.step.d.next = Step::StarX;
                        self.moon_phase.d.next = self.moon_phase.q.val() + 1;
                        if self.moon_phase.q.val() == LAST_MOON_PHASE {
                            self.moon_phase.d.next = 0.into();
                        }
                    } else {
                        self.drifts.next = self.world.val().moving && self.night_level.val().any();
                        self.element.done.next = true;
                    }
                }
                Step::StarX => {
                    self.element.random_range.next = STAR_X_CHOICES.into();
                    if self.world.val().random_ready {
                        self.step.d.next = Step::StarY;
                        self.places_star.next = true;
                    }
                }
                Step::StarY => {
                    self.element.random_range.next = STAR_Y_CHOICES.into();
                    if self.world.val().random_ready {
                        self.placing_second.d.next = !self.placing_second.q.val();
                        if self.placing_second.q.val() {
                            self.step.d.next = Step::Drift;
                            self.second_star_y.d.next = bit_cast::<7, 12>(self.world.val().random);
                        } else {
                            self.step.d.next = Step::StarX;
                            self.first_star_y.d.next = bit_cast::<7, 12>(self.world.val().random);
                        }
                    }
                }
            }
        }

        self.stars_move.next = self.drifts.val() && self.star_tenths.q.val() >= 7;
        if self.drifts.val() {
            self.moon_quarters.d.next = self.moon_quarters.q.val() + 1;
            self.star_tenths.d.next = self.star_tenths.q.val() + 3;
            if self.stars_move.val() {
                self.star_tenths.d.next = self.star_tenths.q.val() - 7;
            }
        }
        self.moon.place.next = self.world.val().clear;
        self.moon.new_x.next = MOON_START_X.into();
        self.moon.drift.next = self.drifts.val() && self.moon_quarters.q.val().all();
        self.first_star.place.next = self.places_star.val() && !self.placing_second.q.val();
        self.first_star.new_x.next = self.world.val().random;
        self.first_star.drift.next = self.stars_move.val();
        self.second_star.place.next = self.places_star.val() && self.placing_second.q.val();
        self.second_star.new_x.next = self.world.val().random + HALF_SKY;
        self.second_star.drift.next = self.stars_move.val();

        if self.world.val().clear {
            self.step.d.next = Step::Drift;
            self.was_night.d.next = false;
            self.moon_quarters.d.next = 0.into();
            self.star_tenths.d.next = 0.into();
            self.placing_second.d.next = false;
        }
        if self.world.val().reset {
            self.moon_phase.d.next = 0.into();
        }

        self.element.slot_count.next = 0.into();
        if self.night_level.val().any() {
            self.element.slot_count.next = 3.into();
        }
        self.element.slot.next = BLANK_SLOT.into();
        match self.world.val().slot_index.get_bits::<2>(0).index() {
            0 => {
                self.element.slot.next.sprite = FIRST_STAR.into();
                self.element.slot.next.x = self.first_star.x.val();
                self.element.slot.next.y = bit_cast::<10, 7>(self.first_star_y.q.val());
            }
            1 => {
                self.element.slot.next.sprite = SECOND_STAR.into();
                self.element.slot.next.x = self.second_star.x.val();
                self.element.slot.next.y = bit_cast::<10, 7>(self.second_star_y.q.val());
            }
            _ => {
                self.element.slot.next.sprite =
                    bit_cast::<9, 5>(bit_cast::<5, 3>(self.moon_phase.q.val()) + FIRST_MOON);
                self.element.slot.next.x = self.moon.x.val();
                self.element.slot.next.y = MOON_Y.into();
            }
        }
    }
}
