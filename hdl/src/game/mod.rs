//! The game: from buttons to render slots, once a tick. It knows nothing of video.
//!
//! The [`Director`] decides what a tick is: waiting, a start, play or a crash. The sequencer then
//! gives each of the [`Elements`] a turn. `parts` holds the blocks that elements are made of.

pub mod director;
pub mod element;
pub mod elements;
pub mod parts;
pub mod sequencer;

use crate::Settings;
use crate::audio::Sounds;
use crate::slot::{Lighting, SlotList, TEST_LIGHTING};
use dino_netlist::prelude::*;
use director::Director;
use element::Controls;
use elements::Elements;

/// The whole game. Its state depends on nothing but the controls and the seed at each tick.
///
/// A tick takes from 30 to about 1,000 clocks. The slots are still from `done` to the next `tick`.
#[derive(LogicBlock, Documented, Default)]
pub struct Game {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// High for one clock to make a tick. It is ignored during a tick.
    pub tick: Signal<In, Bit>,
    /// Sampled with `tick`.
    pub controls: Signal<In, Controls>,
    /// Sampled at reset and when a game starts.
    pub seed: Signal<In, Bits<11>>,
    /// High for one clock when the tick is over.
    pub done: Signal<Out, Bit>,
    /// What to draw.
    pub slots: SlotList,
    pub lighting: Signal<Out, Lighting>,
    /// Each is high for one clock when there is cause for that sound.
    pub sounds: Signal<Out, Sounds>,
    /// Six decimal digits.
    pub score_digits: Signal<Out, Bits<24>>,
    director: Director,
    elements: Elements,
}

impl Game {
    pub fn new(settings: &Settings) -> Self {
        Self { elements: Elements::new(settings), ..Self::default() }
    }
}

#[circuit]
impl Logic for Game {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, director, elements);
        self.director.reset.next = self.reset.val();
        self.director.tick.next = self.tick.val();
        self.director.player.next = self.controls.val();
        self.director.pilot_jump.next = self.elements.pilot_jump.val();
        self.director.pilot_duck.next = self.elements.pilot_duck.val();
        self.director.crash.next = self.elements.crash.val();
        self.director.elements_done.next = self.elements.done.val();

        self.elements.reset.next = self.reset.val();
        self.elements.clear.next = self.director.clear.val();
        self.elements.run.next = self.director.run.val();
        self.elements.phase.next = self.director.phase.val();
        self.elements.moving.next = self.director.moving.val();
        self.elements.assisted.next = self.director.assisted.val();
        self.elements.controls.next = self.director.controls.val();
        // The switches and the moment of the first jump decide the whole course.
        self.elements.seed.next = (bit_cast::<27, 11>(self.seed.val()) << 16)
            | bit_cast::<27, 16>(self.director.ticks.val());
        SlotList::link(&mut self.slots, &mut self.elements.slots);

        self.done.next = self.elements.done.val();
        self.sounds.next = self.elements.sounds.val();
        self.score_digits.next = self.elements.score_digits.val();
        if self.director.controls.val().test_pattern {
            self.lighting.next = TEST_LIGHTING.into();
        } else {
            self.lighting.next = bit_cast::<7, 6>(self.elements.night_level.val());
        }
    }
}
