use crate::Settings;
use crate::game::element::*;
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

const NO_SENSOR_X: u64 = 160;
const NO_SENSOR_Y: u64 = 7;
const GAME_OVER_X: u64 = 225;
const GAME_OVER_Y: u64 = 42;
const RESTART_X: u64 = 302;
const RESTART_Y: u64 = 75;

/// Draws the game-over screen, and an icon while body control hears nothing. It has no state.
#[block]
pub struct Notices {
    pub world: In<World>,
    pub work: Out<Work>,
    pub offer: Out<Offer>,
    pub controls: In<Controls>,
}

impl Element for Notices {
    fn busiest(_: &Settings) -> Vec<Load> {
        [Sprite::NoSensor, Sprite::GameOver, Sprite::Restart]
            .map(|it| Load::Sprite(vec![it]))
            .into()
    }
}

#[logic]
impl Notices {
    fn logic() {
        work = Work::default();
        let is_deaf = controls.body_control && !controls.sensor_alive;
        offer.count = if world.phase == Phase::Crashed { 3 } else { 1 };
        offer.slot = match world.slot_index[..2] {
            0 => Slot {
                style: if is_deaf { Style::Sprite } else { Style::Hidden },
                sprite: Sprite::NoSensor.id(),
                x: NO_SENSOR_X,
                y: NO_SENSOR_Y,
                ..blank()
            },
            1 => Slot { sprite: Sprite::GameOver.id(), x: GAME_OVER_X, y: GAME_OVER_Y, ..blank() },
            _ => Slot { sprite: Sprite::Restart.id(), x: RESTART_X, y: RESTART_Y, ..blank() },
        };
    }
}
