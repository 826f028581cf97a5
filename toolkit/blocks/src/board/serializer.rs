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
#[derive(LogicBlock, Documented, Default)]
pub struct LoadTimer {
    /// The serial clock.
    pub clock: Signal<In, Clock>,
    /// From a register of the pixel clock. Its rise sets the phase.
    pub running: Signal<In, Bit>,
    /// High on one clock in five while running, and all the time before.
    pub load: Signal<Out, Bit>,
    started: Synchronizer,
    /// A single one that goes round.
    ring: Register<Bits<5>>,
}

#[circuit]
impl Logic for LoadTimer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, ring);
        clock!(self, clock, started);
        self.started.raw.next = self.running.val();
        self.load.next = self.ring.q.val().get_bit(0);
        if self.started.settled.val() {
            self.ring.d.next = (self.ring.q.val() << 1) | (self.ring.q.val() >> 4);
        } else {
            self.ring.d.next = 1.into();
        }
    }
}

/// Sends a symbol two bits at a time, lowest first.
///
/// The lanes' pads are too far apart for one `load` to reach them all in a clock. So each lane
/// delays it by a whole symbol, which keeps its phase and gives it five clocks to travel, and
/// then both uses it and passes it on.
#[derive(LogicBlock, Documented, Default)]
pub struct Serializer {
    /// The serial clock.
    pub clock: Signal<In, Clock>,
    /// High on one clock in five.
    pub load: Signal<In, Bit>,
    /// Must be still around each `load`.
    pub symbol: Signal<In, Bits<10>>,
    /// For a double-data-rate pad, which sends bit 0 first.
    pub pair: Signal<Out, Bits<2>>,
    /// For the next lane: `load`, five clocks later.
    pub load_q5: Signal<Out, Bit>,
    delay: Register<Bits<5>>,
    unsent: Register<Bits<10>>,
    /// These two stages only let the bits travel to the pad.
    pair_q1: Register<Bits<2>>,
    pair_q2: Register<Bits<2>>,
}

#[circuit]
impl Logic for Serializer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, delay, unsent, pair_q1, pair_q2);
        self.load_q5.next = self.delay.q.val().get_bit(4);
        self.delay.d.next = (self.delay.q.val() << 1).replace_bit(0, self.load.val());
        if self.load_q5.val() {
            self.unsent.d.next = self.symbol.val();
        } else {
            // It rotates, because zeros shifted in would become a slow synchronous reset.
            self.unsent.d.next = (self.unsent.q.val() >> 2) | (self.unsent.q.val() << 8);
        }
        self.pair_q1.d.next = self.unsent.q.val().get_bits::<2>(0);
        self.pair_q2.d.next = self.pair_q1.q.val();
        self.pair.next = self.pair_q2.q.val();
    }
}
