use super::TIMER_BITS;
use dino_netlist::prelude::*;

/// Brings a pin onto the clock, and removes short pulses from it.
///
/// The pin is looked at on every clock. `level` follows it once it has differed for a set number
/// of clocks in a row, so clean edges come through that many clocks late, and two more.
/// `level` powers up high, as an idle line is.
#[derive(LogicBlock, Documented)]
pub struct SpikeFilter {
    pub clock: Signal<In, Clock>,
    /// May change at any time.
    pub pin: Signal<In, Bit>,
    pub level: Signal<Out, Bit>,
    last_clock: Constant<Bits<TIMER_BITS>>,
    synchronizer: Synchronizer,
    believed: Register<Bit>,
    /// How long the pin has differed from what we believe.
    doubt: Register<Bits<TIMER_BITS>>,
}

impl SpikeFilter {
    /// A filter that passes pulses of `clocks` or more. It takes at least three, to outlast the
    /// zeros that the synchronizer powers up with.
    pub fn new(clocks: u64) -> Self {
        assert!(clocks >= 3, "a spike filter of {clocks} clocks is too short");
        Self {
            clock: Signal::default(),
            pin: Signal::default(),
            level: Signal::default(),
            last_clock: Constant::new((clocks - 1).into()),
            synchronizer: Synchronizer::default(),
            believed: Register::new(true),
            doubt: Register::up_to(clocks - 1),
        }
    }
}

#[circuit]
impl Logic for SpikeFilter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, believed, doubt);
        clock!(self, clock, synchronizer);
        self.synchronizer.raw.next = self.pin.val();
        self.level.next = self.believed.q.val();

        if self.synchronizer.settled.val() == self.believed.q.val() {
            self.doubt.d.next = 0.into();
        } else if self.doubt.q.val() == self.last_clock.val() {
            self.doubt.d.next = 0.into();
            self.believed.d.next = self.synchronizer.settled.val();
        } else {
            self.doubt.d.next = self.doubt.q.val() + 1;
        }
    }
}
