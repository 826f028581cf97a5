use crate::Settings;
use crate::game::element::*;
use crate::game::parts::jump::Jump;
use crate::rules::DINO_X;
use crate::slot::{FIRST_DINO_SPRITE, SpriteId};
use dino_netlist::prelude::*;
use dino_sprites::Pose;

const TICKS_PER_RUNNING_STEP: u64 = 5;
const TICKS_PER_DUCKING_STEP: u64 = 8;
/// The body, what is worn on it, the head, and what is worn on that.
const LAYERS: u64 = 4;

/// The dino: its jump, its pose and its outfit.
///
/// It is drawn in four layers, which the sprite table places for each outfit and pose. So an outfit
/// needs no logic here, and cannot change the game. The head's two layers sink as it breathes out.
#[block]
pub struct Dino {
    pub world: In<World>,
    pub work: Out<Work>,
    pub offer: Out<Offer>,
    pub controls: In<Controls>,
    pub speed: In<Speed>,
    pub eyes_shut: In<bool>,
    pub exhaling: In<bool>,
    /// Leave it out of this frame.
    pub flickers: In<bool>,
    /// High for one clock at take-off.
    pub launches: Out<bool>,
    #[log(dino_y)]
    pub y: Out<Y>,
    #[log(airborne)]
    pub airborne: Out<bool>,
    #[log(ducking)]
    pub ducking: Out<bool>,
    step_ticks: Register<Bits<3>>,
    other_foot: Register<bool>,
    physics: Jump,
}

impl Element for Dino {
    fn build(settings: &Settings) -> Option<Self> {
        Some(Self { physics: Jump::new(settings), ..Self::default() })
    }

    fn busiest(_: &Settings) -> Vec<Load> {
        vec![Load::Dino]
    }
}

#[logic]
impl Dino {
    fn logic() {
        let is_running = world.phase == Phase::Running;
        physics = In {
            clear: world.clear,
            run: world.turn && is_running,
            jump: controls.jump,
            duck: controls.duck,
            speed: speed.total,
        };
        work = Work { busy: is_running && !physics.done, ..Work::default() };
        launches = physics.launches;
        y = physics.y;
        airborne = physics.airborne;
        ducking = physics.ducking;

        if world.clear {
            next.step_ticks = 0;
            next.other_foot = false;
        } else if physics.done {
            next.step_ticks += 1;
            if step_ticks == TICKS_PER_DUCKING_STEP - 1
                || (!controls.duck && step_ticks >= TICKS_PER_RUNNING_STEP - 1)
            {
                next.step_ticks = 0;
                next.other_foot = !other_foot;
            }
        }

        let pose: Bits<3> = if world.phase == Phase::Crashed {
            Pose::Crash.id()
        } else if world.phase == Phase::Waiting {
            if eyes_shut { Pose::Blink.id() } else { Pose::Wait.id() }
        } else if airborne {
            Pose::Jump.id()
        } else if ducking {
            if other_foot { Pose::DuckB.id() } else { Pose::DuckA.id() }
        } else if other_foot {
            Pose::RunB.id()
        } else {
            Pose::RunA.id()
        };
        let row: Bits<8> = concat(controls.outfit, pose, world.slot_index[..2]);
        let is_head = world.slot_index.bit(1);
        offer.count = if flickers { 0 } else { LAYERS };
        offer.slot = Slot {
            sprite: FIRST_DINO_SPRITE | row as SpriteId,
            x: DINO_X,
            y: y + (is_head && exhaling) as Y,
            ..blank()
        };
    }
}
