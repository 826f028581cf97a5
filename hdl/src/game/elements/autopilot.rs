use crate::Settings;
use crate::game::element::*;
use crate::game::parts::obstacle::{Sighting, Tactic};
use crate::rules::DINO_X;
use dino_blocks::Position;
use dino_netlist::prelude::*;

/// An obstacle whose right edge is here or further left can do no more harm.
const PASSED_X: u64 = DINO_X + 2;
/// An obstacle whose left edge is here is about to touch the dino's nose.
const NOSE_X: u64 = DINO_X + 40;

/// Works out which buttons to press at the next tick. It draws nothing.
///
/// It acts eight ticks before an obstacle arrives, which is time enough to rise above the tallest.
/// It drops as soon as the obstacle is behind it: at speed, a full arc outlasts the shortest gap.
/// It is made for the default physics, and promises nothing for weaker jumps or slower games.
#[block]
pub struct Autopilot {
    pub world: In<World>,
    pub work: Out<Work>,
    pub offer: Out<Offer>,
    /// Which obstacle it wants in `obstacle`. The oldest, outside its turn.
    pub look_at: Out<Position>,
    pub obstacle: In<Sighting>,
    pub airborne: In<bool>,
    pub jump_is_held: In<bool>,
    pub jump: Out<Register<bool>>,
    pub duck: Out<Register<bool>>,
    /// The obstacle that it is tracking.
    pub target: Out<Position>,
    /// How much further `obstacle` must come before it is time to act. Negative once it is time.
    pub run_up: Out<X>,
    has_chosen: Register<bool>,
    oldest_is_passed: Register<bool>,
    /// In the air to clear the target, and not merely on the way down from the last.
    is_leaping: Register<bool>,
}

impl Element for Autopilot {
    fn busiest(_: &Settings) -> Vec<Load> {
        Vec::new()
    }
}

#[logic]
impl Autopilot {
    fn logic() {
        offer = Offer::default();
        target = oldest_is_passed as Position;
        look_at = if has_chosen { target } else { 0 };
        run_up = obstacle.x - (((world.scroll as X) << 3) + NOSE_X);
        let is_close = obstacle.exists && run_up < 0;

        // A turn is two clocks: one to choose the target, and one to choose the buttons.
        work = Work { busy: !has_chosen, ..Work::default() };
        next.has_chosen = world.turn && !has_chosen;
        if world.clear {
            next.is_leaping = false;
            next.jump = true;
            next.duck = false;
        } else if has_chosen {
            if world.phase != Phase::Running {
                // Only a new press starts a game.
                next.jump = !jump_is_held;
                next.duck = false;
            } else if airborne {
                next.jump = is_leaping;
                next.duck = !is_leaping && obstacle.exists;
            } else {
                let leaps = is_close && obstacle.tactic == Tactic::Jump;
                next.is_leaping = leaps;
                next.jump = leaps;
                next.duck = is_close && obstacle.tactic == Tactic::Duck;
            }
        } else if world.turn {
            let is_passed = obstacle.exists && obstacle.right <= PASSED_X;
            next.oldest_is_passed = is_passed;
            if is_passed {
                next.is_leaping = false;
            }
        }
    }
}
