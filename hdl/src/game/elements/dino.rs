use crate::Settings;
use crate::game::element::{Controls, Element, Phase, Speed, World};
use crate::game::parts::jump::Jump;
use crate::rules::DINO_X;
use crate::slot::{BLANK_SLOT, FIRST_DINO_SPRITE, Y};
use dino_netlist::prelude::*;
use dino_sprites::Pose;

const WAIT: u64 = Pose::Wait.id();
const BLINK: u64 = Pose::Blink.id();
const RUN_A: u64 = Pose::RunA.id();
const RUN_B: u64 = Pose::RunB.id();
const JUMP: u64 = Pose::Jump.id();
const DUCK_A: u64 = Pose::DuckA.id();
const DUCK_B: u64 = Pose::DuckB.id();
const CRASH: u64 = Pose::Crash.id();

const TICKS_PER_RUNNING_STEP: u64 = 5;
const TICKS_PER_DUCKING_STEP: u64 = 8;
/// The body, what is worn on it, the head, and what is worn on that.
const LAYERS: u64 = 4;

/// The dino: its jump, its pose and its outfit.
///
/// It is drawn in four layers, which the sprite table places for each outfit and pose. So an outfit
/// needs no logic here, and cannot change the game. The head's two layers sink as it breathes out.
#[derive(LogicBlock, Documented, Default)]
pub struct Dino {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub controls: Signal<In, Controls>,
    pub speed: Signal<In, Speed>,
    pub eyes_shut: Signal<In, Bit>,
    pub exhaling: Signal<In, Bit>,
    /// Leave it out of this frame.
    pub flickers: Signal<In, Bit>,
    /// High for one clock at take-off.
    pub launches: Signal<Out, Bit>,
    pub y: Signal<Out, Y>,
    pub airborne: Signal<Out, Bit>,
    pub ducking: Signal<Out, Bit>,
    step_ticks: Register<Bits<3>>,
    other_foot: Register<Bit>,
    pose: Signal<Local, Bits<3>>,
    is_head: Signal<Local, Bit>,
    physics: Jump,
}

impl Dino {
    pub fn new(settings: &Settings) -> Self {
        Self { physics: Jump::new(settings), ..Self::default() }
    }
}

#[circuit]
impl Logic for Dino {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step_ticks, other_foot);
        clock!(self, clock, physics);
        self.physics.clear.next = self.world.val().clear;
        self.physics.run.next = self.element.turn.val() && self.world.val().phase == Phase::Running;
        self.physics.jump.next = self.controls.val().jump;
        self.physics.duck.next = self.controls.val().duck;
        self.physics.speed.next = self.speed.val().total;
        self.launches.next = self.physics.launches.val();
        self.y.next = self.physics.y.val();
        self.airborne.next = self.physics.airborne.val();
        self.ducking.next = self.physics.ducking.val();
        self.element.done.next =
            self.physics.done.val() || self.world.val().phase != Phase::Running;
        self.element.random_range.next = 0.into();

        if self.world.val().clear {
            self.step_ticks.d.next = 0.into();
            self.other_foot.d.next = false;
        } else if self.physics.done.val() {
            self.step_ticks.d.next = self.step_ticks.q.val() + 1;
            if self.step_ticks.q.val() == TICKS_PER_DUCKING_STEP - 1
                || (!self.controls.val().duck
                    && self.step_ticks.q.val() >= TICKS_PER_RUNNING_STEP - 1)
            {
                self.step_ticks.d.next = 0.into();
                self.other_foot.d.next = !self.other_foot.q.val();
            }
        }

        if self.world.val().phase == Phase::Crashed {
            self.pose.next = CRASH.into();
        } else if self.world.val().phase == Phase::Waiting && self.eyes_shut.val() {
            self.pose.next = BLINK.into();
        } else if self.world.val().phase == Phase::Waiting {
            self.pose.next = WAIT.into();
        } else if self.airborne.val() {
            self.pose.next = JUMP.into();
        } else if self.ducking.val() && self.other_foot.q.val() {
            self.pose.next = DUCK_B.into();
        } else if self.ducking.val() {
            self.pose.next = DUCK_A.into();
        } else if self.other_foot.q.val() {
            self.pose.next = RUN_B.into();
        } else {
            self.pose.next = RUN_A.into();
        }

        self.element.slot_count.next = LAYERS.into();
        if self.flickers.val() {
            self.element.slot_count.next = 0.into();
        }
        self.is_head.next = self.world.val().slot_index.get_bit(1);
        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.sprite = FIRST_DINO_SPRITE
            | (bit_cast::<9, 3>(self.controls.val().outfit) << 5)
            | (bit_cast::<9, 3>(self.pose.val()) << 2)
            | bit_cast::<9, 2>(self.world.val().slot_index.get_bits::<2>(0));
        self.element.slot.next.x = DINO_X.into();
        self.element.slot.next.y = self.y.val() + (self.is_head.val() && self.exhaling.val());
    }
}
