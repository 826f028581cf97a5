//! From a symbol on each pixel clock to two bits on each serial clock.
//!
//! The serial clock is over 350 MHz, so there is at most one LUT between its registers.

use dino_netlist::prelude::*;

/// Says on which of every five serial clocks to take the pixel clock's symbols.
///
/// Both clocks come from one PLL, but the tools do not time the paths between them. So `load`
/// acts three serial clocks after the symbols change and two before they change again. If the
/// synchronizer sees `running` a clock early or late, it is still clear of both. It does not
/// look again until the next reset, so jitter cannot move it.
#[block]
pub struct LoadTimer {
    /// The serial clock.
    pub clock: In<Clock>,
    /// From a register of the pixel clock. Its rise sets the phase.
    pub running: In<bool>,
    /// High on one clock in five while running, and all the time before.
    pub load: Out<bool>,
    started: Synchronizer,
    /// A single one that goes round.
    ring: Register<Bits<5>>,
}

#[logic]
impl LoadTimer {
    fn logic() {
        started = In { raw: running };
        load = ring.bit(0);
        next.ring = if started.settled { concat(ring[..4], ring.bit(4)) } else { 1 };
    }
}

/// Sends a symbol two bits at a time, lowest first.
///
/// The lanes' pads are too far apart for one `load` to reach them all in a clock. So each lane
/// delays it by a whole symbol, which keeps its phase and gives it five clocks to travel, and
/// then both uses it and passes it on.
#[block]
pub struct Serializer {
    /// The serial clock.
    pub clock: In<Clock>,
    /// High on one clock in five.
    pub load: In<bool>,
    /// Must be still around each `load`.
    pub symbol: In<Bits<10>>,
    /// For a double-data-rate pad, which sends bit 0 first.
    pub pair: Out<Bits<2>>,
    /// For the next lane: `load`, five clocks later.
    pub load_q5: Out<bool>,
    delay: Register<Bits<5>>,
    unsent: Register<Bits<10>>,
    /// These two stages only let the bits travel to the pad.
    pair_q1: Register<Bits<2>>,
    pair_q2: Register<Bits<2>>,
}

#[logic]
impl Serializer {
    fn logic() {
        load_q5 = delay.bit(4);
        next.delay = concat(delay[..4], load);
        // It rotates, because zeros shifted in would become a slow synchronous reset.
        next.unsent = if load_q5 { symbol } else { concat(unsent[..2], unsent[2..10]) };
        next.pair_q1 = unsent[..2];
        next.pair_q2 = pair_q1;
        pair = pair_q2;
    }
}
