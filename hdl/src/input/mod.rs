//! From pins that may change at any time to signals that the game can use.

use crate::game::element::Controls;
use dino_blocks::Debouncer;
use dino_blocks::PressLatch;
use dino_netlist::prelude::*;

/// The buttons and switches, brought onto the game clock and joined with body control.
#[block]
pub struct Inputs {
    pub reset: In<bool>,
    /// The prescaler's strobe.
    pub strobe: In<bool>,
    /// High on the clock at which the game samples `controls`.
    pub tick: In<bool>,
    /// Straight from the pins. A control that this block does not name must be on the clock already.
    pub raw: In<Controls>,
    /// Body control's moves, which count while its switch is on.
    pub body_jump: In<bool>,
    pub body_duck: In<bool>,
    pub controls: Out<Controls>,
    jump_button: Debouncer,
    duck_button: Debouncer,
    jump_press: PressLatch,
    duck_press: PressLatch,
    autopilot: Synchronizer,
    xray: Synchronizer,
    test_pattern: Synchronizer,
    body_control: Synchronizer,
    outfit: [Synchronizer; 3],
}

#[logic]
impl Inputs {
    fn logic() {
        autopilot = In { raw: raw.autopilot };
        xray = In { raw: raw.xray };
        test_pattern = In { raw: raw.test_pattern };
        body_control = In { raw: raw.body_control };
        for i in 0..outfit.len() {
            outfit[i] = In { raw: raw.outfit.bit(i) };
        }
        jump_button = In { strobe, raw: raw.jump };
        duck_button = In { strobe, raw: raw.duck };

        let forget = tick || reset;
        jump_press = In { forget, level: jump_button.level || (body_control.settled && body_jump) };
        duck_press = In { forget, level: duck_button.level || (body_control.settled && body_duck) };
        controls = Controls {
            jump: jump_press.is_pressed,
            duck: duck_press.is_pressed,
            autopilot: autopilot.settled,
            xray: xray.settled,
            outfit: concat(outfit[2].settled, outfit[1].settled, outfit[0].settled),
            test_pattern: test_pattern.settled,
            body_control: body_control.settled,
            ..raw
        };
    }
}
