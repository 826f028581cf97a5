use crate::game::element::{Element, Phase, World};
use crate::game::parts::obstacle::{Sighting, Tactic};
use crate::game::parts::queue::Position;
use crate::rules::DINO_X;
use crate::slot::{BLANK_SLOT, X};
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
#[derive(LogicBlock, Documented, Default)]
pub struct Autopilot {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    /// Which obstacle it wants in `obstacle`. The oldest, outside its turn.
    pub look_at: Signal<Out, Position>,
    pub obstacle: Signal<In, Sighting>,
    pub airborne: Signal<In, Bit>,
    pub jump_is_held: Signal<In, Bit>,
    pub jump: Signal<Out, Bit>,
    pub duck: Signal<Out, Bit>,
    /// The obstacle that it is tracking.
    pub target: Signal<Out, Position>,
    /// How much further `obstacle` must come before it is time to act. Negative once it is time.
    pub run_up: Signal<Out, X>,
    has_chosen: Register<Bit>,
    oldest_is_passed: Register<Bit>,
    /// In the air to clear the target, and not merely on the way down from the last.
    is_leaping: Register<Bit>,
    presses_jump: Register<Bit>,
    presses_duck: Register<Bit>,
    is_close: Signal<Local, Bit>,
}

#[circuit]
impl Logic for Autopilot {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            has_chosen,
            oldest_is_passed,
            is_leaping,
            presses_jump,
            presses_duck
        );
        self.element.done.next = self.has_chosen.q.val();
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 0.into();
        self.element.slot.next = BLANK_SLOT.into();
        self.jump.next = self.presses_jump.q.val();
        self.duck.next = self.presses_duck.q.val();
        self.target.next = bit_cast::<3, 1>(self.oldest_is_passed.q.val().into());
        self.look_at.next = 0.into();
        if self.has_chosen.q.val() {
            self.look_at.next = self.target.val();
        }
        self.run_up.next =
            self.obstacle.val().x - ((bit_cast::<12, 5>(self.world.val().scroll) << 3) + NOSE_X);
        self.is_close.next = self.obstacle.val().exists && self.run_up.val().get_bit(11);

        // A turn is two clocks: one to choose the target, and one to choose the buttons.
        self.has_chosen.d.next = self.element.turn.val() && !self.has_chosen.q.val();
        if self.world.val().clear {
            self.is_leaping.d.next = false;
            self.presses_jump.d.next = true;
            self.presses_duck.d.next = false;
        } else if self.has_chosen.q.val() {
            if self.world.val().phase != Phase::Running {
                // Only a new press starts a game.
                self.presses_jump.d.next = !self.jump_is_held.val();
                self.presses_duck.d.next = false;
            } else if self.airborne.val() {
                self.presses_jump.d.next = self.is_leaping.q.val();
                self.presses_duck.d.next = !self.is_leaping.q.val() && self.obstacle.val().exists;
            } else {
                self.is_leaping.d.next =
                    self.is_close.val() && self.obstacle.val().tactic == Tactic::Jump;
                self.presses_jump.d.next =
                    self.is_close.val() && self.obstacle.val().tactic == Tactic::Jump;
                self.presses_duck.d.next =
                    self.is_close.val() && self.obstacle.val().tactic == Tactic::Duck;
            }
        } else if self.element.turn.val() {
            self.oldest_is_passed.d.next = false;
            if self.obstacle.val().exists && self.obstacle.val().right <= PASSED_X {
                self.oldest_is_passed.d.next = true;
                self.is_leaping.d.next = false;
            }
        }
    }
}
