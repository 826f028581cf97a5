//! From pins that may change at any time to signals that the game can use.

pub mod debouncer;
pub mod press_latch;
pub mod reset;

use crate::game::element::Controls;
use debouncer::Debouncer;
use dino_netlist::prelude::*;
use press_latch::PressLatch;

/// The buttons and switches, brought onto the game clock and joined with body control.
#[derive(LogicBlock, Documented, Default)]
pub struct Inputs {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// The prescaler's strobe.
    pub strobe: Signal<In, Bit>,
    /// High on the clock at which the game samples `controls`.
    pub tick: Signal<In, Bit>,
    /// Straight from the pins, apart from `sensor_alive`.
    pub raw: Signal<In, Controls>,
    /// Body control's moves, which count while its switch is on.
    pub body_jump: Signal<In, Bit>,
    pub body_duck: Signal<In, Bit>,
    pub controls: Signal<Out, Controls>,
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

#[circuit]
impl Logic for Inputs {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, jump_button, duck_button, jump_press, duck_press);
        clock!(self, clock, autopilot, xray, test_pattern, body_control);
        self.autopilot.raw.next = self.raw.val().autopilot;
        self.xray.raw.next = self.raw.val().xray;
        self.test_pattern.raw.next = self.raw.val().test_pattern;
        self.body_control.raw.next = self.raw.val().body_control;
        self.controls.next.autopilot = self.autopilot.settled.val();
        self.controls.next.xray = self.xray.settled.val();
        self.controls.next.test_pattern = self.test_pattern.settled.val();
        self.controls.next.body_control = self.body_control.settled.val();
        self.controls.next.sensor_alive = self.raw.val().sensor_alive;
        for i in 0..3 {
            self.outfit[i].clock.next = self.clock.val();
            self.outfit[i].raw.next = self.raw.val().outfit.get_bit(i);
        }
        self.controls.next.outfit = bits::<3>(0)
            .replace_bit(0, self.outfit[0].settled.val())
            .replace_bit(1, self.outfit[1].settled.val())
            .replace_bit(2, self.outfit[2].settled.val());

        self.jump_button.strobe.next = self.strobe.val();
        self.jump_button.raw.next = self.raw.val().jump;
        self.jump_press.forget.next = self.tick.val() || self.reset.val();
        self.jump_press.level.next = self.jump_button.level.val()
            || (self.body_control.settled.val() && self.body_jump.val());
        self.controls.next.jump = self.jump_press.is_pressed.val();

        self.duck_button.strobe.next = self.strobe.val();
        self.duck_button.raw.next = self.raw.val().duck;
        self.duck_press.forget.next = self.tick.val() || self.reset.val();
        self.duck_press.level.next = self.duck_button.level.val()
            || (self.body_control.settled.val() && self.body_duck.val());
        self.controls.next.duck = self.duck_press.is_pressed.val();
    }
}
