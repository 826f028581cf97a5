use crate::game::element::{Element, Phase, Speed, World};
use crate::game::parts::decimal::{DecimalCounter, FractionAdder};
use crate::slot::BLANK_SLOT;
use dino_netlist::prelude::*;

// Chrome's score is round(ceil(distance) / 40). Starting the distance at 20.999 does both roundings.
const PIXELS_PER_POINT: u64 = 40;
const START_PIXELS: u64 = 20;
const START_THOUSANDTHS: u64 = 999;

// At each hundred the score is frozen for four flashes and one tick more.
const FLASH_TICKS: u64 = 31;
const LAST_HIDDEN_TICK: u64 = 14;
const FLASHES: u64 = 4;
const HUNDREDS_AND_UP: u64 = 0xff_ff00;

/// Turns distance into points, and keeps the high score. The scoreboard draws them.
///
/// Both are six decimal digits. The high score outlasts a restart, and changes only at the crash
/// of a game that the autopilot had no hand in.
#[derive(LogicBlock, Documented, Default)]
pub struct Score {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub speed: Signal<In, Speed>,
    pub assisted: Signal<In, Bit>,
    /// High for one clock at each point.
    pub point: Signal<Out, Bit>,
    /// High with `point` at each multiple of 100.
    pub makes_hundred: Signal<Out, Bit>,
    /// The score, or while it flashes, the hundred that it reached.
    pub shown: Signal<Out, Bits<24>>,
    /// The score is in the dark part of a flash.
    pub is_hidden: Signal<Out, Bit>,
    pub high: Signal<Out, Bits<24>>,
    /// The distance since the last point.
    pixels: Register<Bits<6>>,
    thousandths: Register<Bits<10>>,
    is_flashing: Register<Bit>,
    flash_tick: Register<Bits<5>>,
    flashes_done: Register<Bits<3>>,
    best: Register<Bits<24>>,
    advances: Signal<Local, Bit>,
    new_pixels: Signal<Local, Bits<6>>,
    fractions: FractionAdder,
    points: DecimalCounter,
}

#[circuit]
impl Logic for Score {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pixels, thousandths, is_flashing, flash_tick, flashes_done, best);
        clock!(self, clock, points);
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 0.into();
        self.element.slot.next = BLANK_SLOT.into();

        self.advances.next = self.element.turn.val() && self.world.val().moving;
        self.fractions.a.next = self.thousandths.q.val();
        self.fractions.b.next = self.speed.val().thousandths;
        self.new_pixels.next = self.pixels.q.val()
            + bit_cast::<6, 5>(self.speed.val().whole)
            + self.fractions.carry.val();
        self.point.next = self.advances.val() && self.new_pixels.val() >= PIXELS_PER_POINT;
        self.points.clear.next = self.world.val().clear;
        self.points.count.next = self.point.val();
        self.makes_hundred.next = self.points.makes_hundred.val();
        if self.world.val().clear {
            self.pixels.d.next = START_PIXELS.into();
            self.thousandths.d.next = START_THOUSANDTHS.into();
        } else if self.advances.val() {
            self.thousandths.d.next = self.fractions.sum.val();
            self.pixels.d.next = self.new_pixels.val();
            if self.point.val() {
                self.pixels.d.next = self.new_pixels.val() - PIXELS_PER_POINT;
            }
        }

        if self.world.val().clear || self.world.val().phase == Phase::Crashed {
            self.is_flashing.d.next = false;
        } else if self.makes_hundred.val() {
            self.is_flashing.d.next = true;
            self.flash_tick.d.next = 0.into();
            self.flashes_done.d.next = 0.into();
        } else if self.advances.val() && self.is_flashing.q.val() {
            self.flash_tick.d.next = self.flash_tick.q.val() + 1;
            if self.flashes_done.q.val() == FLASHES {
                self.is_flashing.d.next = false;
            } else if self.flash_tick.q.val() == FLASH_TICKS {
                self.flash_tick.d.next = 1.into();
                self.flashes_done.d.next = self.flashes_done.q.val() + 1;
            }
        }
        self.shown.next = self.points.digits.val();
        if self.is_flashing.q.val() {
            // No speed earns another hundred before the flashing ends.
            self.shown.next = self.points.digits.val() & HUNDREDS_AND_UP;
        }
        self.is_hidden.next = self.is_flashing.q.val()
            && self.flashes_done.q.val() != FLASHES
            && self.flash_tick.q.val().any()
            && self.flash_tick.q.val() <= LAST_HIDDEN_TICK;

        self.high.next = self.best.q.val();
        if self.world.val().reset {
            self.best.d.next = 0.into();
        } else if self.world.val().phase == Phase::Crashed
            && !self.assisted.val()
            && self.points.digits.val() > self.best.q.val()
        {
            self.best.d.next = self.points.digits.val();
        }
    }
}
