use crate::game::element::{Controls, Element, Phase, World};
use crate::slot::{BLANK_SLOT, Style};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

const NO_SENSOR: u64 = Sprite::NoSensor.id();
const NO_SENSOR_X: u64 = 160;
const NO_SENSOR_Y: u64 = 7;
const GAME_OVER: u64 = Sprite::GameOver.id();
const GAME_OVER_X: u64 = 225;
const GAME_OVER_Y: u64 = 42;
const RESTART: u64 = Sprite::Restart.id();
const RESTART_X: u64 = 302;
const RESTART_Y: u64 = 75;

/// Draws the game-over screen, and an icon while body control hears nothing. It has no state.
#[derive(LogicBlock, Documented, Default)]
pub struct Notices {
    pub world: Signal<In, World>,
    pub element: Element,
    pub controls: Signal<In, Controls>,
}

#[circuit]
impl Logic for Notices {
    #[hdl_gen]
    fn update(&mut self) {
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 1.into();
        if self.world.val().phase == Phase::Crashed {
            self.element.slot_count.next = 3.into();
        }
        self.element.slot.next = BLANK_SLOT.into();
        match self.world.val().slot_index.get_bits::<2>(0).index() {
            0 => {
                self.element.slot.next.sprite = NO_SENSOR.into();
                self.element.slot.next.x = NO_SENSOR_X.into();
                self.element.slot.next.y = NO_SENSOR_Y.into();
                if !self.controls.val().body_control || self.controls.val().sensor_alive {
                    self.element.slot.next.style = Style::Hidden;
                }
            }
            1 => {
                self.element.slot.next.sprite = GAME_OVER.into();
                self.element.slot.next.x = GAME_OVER_X.into();
                self.element.slot.next.y = GAME_OVER_Y.into();
            }
            _ => {
                self.element.slot.next.sprite = RESTART.into();
                self.element.slot.next.x = RESTART_X.into();
                self.element.slot.next.y = RESTART_Y.into();
            }
        }
    }
}
