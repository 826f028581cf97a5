//! The interface that every element of the game shares.
//!
//! An element has a `clock`, a [`World`] and an [`Element`] port. While `turn` is high it does its
//! share of the tick, for as many clocks as it likes, and it raises `done` on the last of them.
//! For a random number it holds `random_range` at the number of choices until `random_ready`.
//! Between ticks it answers the painter with `slot_count` slots, the one at `slot_index` in `slot`.

use crate::slot::{Slot, SlotIndex};
use dino_netlist::prelude::*;

/// A random number, or a count of choices.
pub type Choice = Bits<12>;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Phase {
    Waiting,
    Running,
    Crashed,
}

/// The buttons and switches, as one tick sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Controls {
    pub jump: Bit,
    pub duck: Bit,
    pub autopilot: Bit,
    pub xray: Bit,
    pub outfit: Bits<3>,
    pub test_pattern: Bit,
    pub body_control: Bit,
    pub sensor_alive: Bit,
}

/// Pixels a tick. It is kept in two forms so that nothing needs to divide by 1,000.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Speed {
    pub whole: Bits<5>,
    pub thousandths: Bits<10>,
    /// `whole` × 1,000 + `thousandths`.
    pub total: Bits<15>,
}

/// What every element is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct World {
    /// Forget everything.
    pub reset: Bit,
    /// Forget the last game. It is high during `reset`, and for one clock before a game starts.
    pub clear: Bit,
    pub phase: Phase,
    /// The scenery moves: the game is running, and this is not its first tick.
    pub moving: Bit,
    /// The whole pixels that the ground moves in a tick.
    pub scroll: Bits<5>,
    /// High for one clock, with `random` from 0 to one less than the range asked for.
    pub random_ready: Bit,
    pub random: Choice,
    pub slot_index: SlotIndex,
}

/// An element's end of its wires to the sequencer.
#[derive(LogicInterface, Default)]
pub struct Element {
    pub turn: Signal<In, Bit>,
    /// The painter is reading this element's slots.
    pub drawn: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// 0 asks for nothing.
    pub random_range: Signal<Out, Choice>,
    pub slot_count: Signal<Out, SlotIndex>,
    pub slot: Signal<Out, Slot>,
}

/// The sequencer's end.
#[derive(LogicInterface, Default)]
#[join = "Element"]
pub struct Socket {
    pub turn: Signal<Out, Bit>,
    pub drawn: Signal<Out, Bit>,
    pub done: Signal<In, Bit>,
    pub random_range: Signal<In, Choice>,
    pub slot_count: Signal<In, SlotIndex>,
    pub slot: Signal<In, Slot>,
}
