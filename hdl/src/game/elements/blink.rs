use crate::Settings;
use crate::game::element::*;
use dino_netlist::prelude::*;

const BLINKS: u64 = 3;
/// Each blink comes after up to seven seconds.
const DELAY_CHOICES: u64 = 420;
/// The eyes could shut during one half of a cycle that runs all the time.
const HALF_CYCLE_TICKS: u64 = 20;

/// The waiting dino's signs of life: three blinks at random, and a slow breath. It draws nothing.
///
/// As in Chrome, a blink shows only what is left of the shut half of the cycle, which may be none.
#[block]
pub struct Blink {
    pub world: In<World>,
    pub work: Out<Work>,
    pub offer: Out<Offer>,
    pub eyes_shut: Out<Register<bool>>,
    pub exhaling: Out<bool>,
    cycle_ticks: Register<Bits<5>>,
    /// Counts half cycles: the low bit is the open half, and the high bit the breath.
    halves: Register<Bits<2>>,
    has_delay: Register<bool>,
    delay_ticks: Register<Bits<9>>,
    blinks_done: Register<Bits<2>>,
}

impl Element for Blink {
    fn busiest(_: &Settings) -> Vec<Load> {
        Vec::new()
    }
}

#[logic]
impl Blink {
    fn logic() {
        offer = Offer::default();
        work = Work::default();
        exhaling = halves.bit(1);
        if world.clear {
            next.cycle_ticks = 0;
            next.halves = 0;
            next.has_delay = false;
            next.blinks_done = 0;
            next.eyes_shut = false;
        } else if world.turn && world.phase == Phase::Waiting {
            if !has_delay {
                work.busy = true;
                work.random_range = DELAY_CHOICES;
                if world.random_ready {
                    next.has_delay = true;
                    next.delay_ticks = world.random as _;
                }
            } else {
                next.cycle_ticks += 1;
                if cycle_ticks == HALF_CYCLE_TICKS - 1 {
                    next.cycle_ticks = 0;
                    next.halves += 1;
                }
                if delay_ticks != 0 {
                    next.delay_ticks -= 1;
                } else if blinks_done != BLINKS {
                    next.eyes_shut = !halves.bit(0);
                    if halves.bit(0) {
                        next.blinks_done += 1;
                        next.has_delay = false;
                    }
                }
            }
        }
    }
}
