use crate::Settings;
use crate::game::element::{Element, Phase, World};
use crate::game::parts::collision::{Collision, DinoBoxes, ObstacleBoxes};
use crate::game::parts::obstacle::Sighting;
use crate::slot::{BLANK_SLOT, Y};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

const IMMUNITY_TICKS: u64 = 120;
const HEART: u64 = Sprite::Heart.id();
const EMPTY_HEART: u64 = Sprite::EmptyHeart.id();
/// The hearts are 16 apart, so that an index becomes an x with no adder.
const FIRST_HEART_X: u64 = 8;
const HEARTS_Y: u64 = 10;

/// Tests the oldest obstacle for a hit, and keeps the lives, which it draws as hearts.
///
/// A hit takes a life. If any are left, the dino flickers and is immune for two seconds. A game of
/// one life has no hearts. The number of lives is settled when the game starts.
#[derive(LogicBlock, Documented, Default)]
pub struct Lives {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub body_control: Signal<In, Bit>,
    pub oldest: Signal<In, Sighting>,
    pub dino_y: Signal<In, Y>,
    pub ducking: Signal<In, Bit>,
    /// High for one clock when a life is lost.
    pub hurt: Signal<Out, Bit>,
    /// High with `hurt` when it was the last.
    pub crash: Signal<Out, Bit>,
    pub remaining: Signal<Out, Bits<4>>,
    /// The ticks for which hits are still ignored.
    pub immunity: Signal<Out, Bits<7>>,
    pub flickers: Signal<Out, Bit>,
    /// The boxes that overlapped at the last test.
    pub dino_boxes_hit: Signal<Out, DinoBoxes>,
    pub obstacle_boxes_hit: Signal<Out, ObstacleBoxes>,
    button_lives: Parameter<Bits<4>>,
    body_lives: Parameter<Bits<4>>,
    is_judging: Register<Bit>,
    started_with: Register<Bits<4>>,
    left: Register<Bits<4>>,
    immune_ticks: Register<Bits<7>>,
    allowance: Signal<Local, Bits<4>>,
    heart: Signal<Local, Bits<4>>,
    collision: Collision,
}

impl Lives {
    pub fn new(settings: &Settings) -> Self {
        let (button_lives, body_lives) =
            (u64::from(settings.lives), u64::from(settings.body_lives));
        Self {
            button_lives: Parameter::new(button_lives),
            body_lives: Parameter::new(body_lives),
            started_with: Register::up_to(button_lives.max(body_lives)),
            left: Register::up_to(button_lives.max(body_lives)),
            collision: Collision::new(),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Lives {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_judging, started_with, left, immune_ticks);
        clock!(self, clock, collision);
        self.remaining.next = self.left.q.val();
        self.immunity.next = self.immune_ticks.q.val();
        self.flickers.next = self.immune_ticks.q.val().get_bit(2);
        self.collision.sample.next = self.element.turn.val() && !self.is_judging.q.val();
        self.collision.obstacle.next = self.oldest.val();
        self.collision.dino_y.next = self.dino_y.val();
        self.collision.ducking.next = self.ducking.val();
        self.dino_boxes_hit.next = self.collision.dino_boxes_hit.val();
        self.obstacle_boxes_hit.next = self.collision.obstacle_boxes_hit.val();

        // A turn is two clocks: one to sample the positions, and one to judge them.
        self.is_judging.d.next = self.element.turn.val() && !self.is_judging.q.val();
        self.element.done.next = self.is_judging.q.val();
        self.element.random_range.next = 0.into();
        self.hurt.next = self.is_judging.q.val()
            && self.world.val().moving
            && !self.immune_ticks.q.val().any()
            && self.collision.hit.val();
        self.crash.next = self.hurt.val() && self.left.q.val() == 1;
        self.allowance.next = self.button_lives.val();
        if self.body_control.val() {
            self.allowance.next = self.body_lives.val();
        }
        if self.world.val().clear || self.world.val().phase == Phase::Waiting {
            self.started_with.d.next = self.allowance.val();
            self.left.d.next = self.allowance.val();
            self.immune_ticks.d.next = 0.into();
        } else if self.hurt.val() {
            self.left.d.next = self.left.q.val() - 1;
            if !self.crash.val() {
                self.immune_ticks.d.next = IMMUNITY_TICKS.into();
            }
        } else if self.is_judging.q.val() && self.immune_ticks.q.val().any() {
            self.immune_ticks.d.next = self.immune_ticks.q.val() - 1;
        }

        self.element.slot_count.next = bit_cast::<7, 4>(self.started_with.q.val());
        if self.started_with.q.val() == 1 {
            self.element.slot_count.next = 0.into();
        }
        self.heart.next = bit_cast::<4, 7>(self.world.val().slot_index);
        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.sprite = EMPTY_HEART.into();
        if self.heart.val() < self.left.q.val() {
            self.element.slot.next.sprite = HEART.into();
        }
        self.element.slot.next.x = (bit_cast::<12, 4>(self.heart.val()) << 4) | FIRST_HEART_X;
        self.element.slot.next.y = HEARTS_Y.into();
    }
}
