use crate::game::element::{Element, Phase, World};
use crate::slot::BLANK_SLOT;
use dino_netlist::prelude::*;

const BLINKS: u64 = 3;
/// Each blink comes after up to seven seconds.
const DELAY_CHOICES: u64 = 420;
/// The eyes could shut during one half of a cycle that runs all the time.
const HALF_CYCLE_TICKS: u64 = 20;

/// The waiting dino's signs of life: three blinks at random, and a slow breath. It draws nothing.
///
/// As in Chrome, a blink shows only what is left of the shut half of the cycle, which may be none.
#[derive(LogicBlock, Documented, Default)]
pub struct Blink {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub eyes_shut: Signal<Out, Bit>,
    pub exhaling: Signal<Out, Bit>,
    cycle_ticks: Register<Bits<5>>,
    /// Counts half cycles: the low bit is the open half, and the high bit the breath.
    halves: Register<Bits<2>>,
    has_delay: Register<Bit>,
    delay_ticks: Register<Bits<9>>,
    blinks_done: Register<Bits<2>>,
    is_shut: Register<Bit>,
}

#[circuit]
impl Logic for Blink {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cycle_ticks, halves, has_delay, delay_ticks, blinks_done, is_shut);
        self.eyes_shut.next = self.is_shut.q.val();
        self.exhaling.next = self.halves.q.val().get_bit(1);
        self.element.slot_count.next = 0.into();
        self.element.slot.next = BLANK_SLOT.into();

        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        if self.world.val().clear {
            self.cycle_ticks.d.next = 0.into();
            self.halves.d.next = 0.into();
            self.has_delay.d.next = false;
            self.blinks_done.d.next = 0.into();
            self.is_shut.d.next = false;
        } else if self.element.turn.val() && self.world.val().phase == Phase::Waiting {
            if !self.has_delay.q.val() {
                self.element.done.next = false;
                self.element.random_range.next = DELAY_CHOICES.into();
                if self.world.val().random_ready {
                    self.has_delay.d.next = true;
                    self.delay_ticks.d.next = bit_cast::<9, 12>(self.world.val().random);
                }
            } else {
                self.cycle_ticks.d.next = self.cycle_ticks.q.val() + 1;
                if self.cycle_ticks.q.val() == HALF_CYCLE_TICKS - 1 {
                    self.cycle_ticks.d.next = 0.into();
                    self.halves.d.next = self.halves.q.val() + 1;
                }
                if self.delay_ticks.q.val().any() {
                    self.delay_ticks.d.next = self.delay_ticks.q.val() - 1;
                } else if self.blinks_done.q.val() != BLINKS {
                    self.is_shut.d.next = !self.halves.q.val().get_bit(0);
                    if self.halves.q.val().get_bit(0) {
                        self.blinks_done.d.next = self.blinks_done.q.val() + 1;
                        self.has_delay.d.next = false;
                    }
                }
            }
        }
    }
}
