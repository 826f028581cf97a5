use crate::ir::Role;
use crate::prelude::*;

/// Brings one bit from a pin, or from a register of another clock, onto this clock.
///
/// `settled` follows `raw` after two edges, or three in hardware if `raw` moves at an edge.
/// It does not debounce, and it can miss a pulse shorter than one clock.
#[derive(LogicBlock, Documented)]
pub struct Synchronizer {
    /// The clock to bring the bit onto.
    pub clock: Signal<In, Clock>,
    /// May change at any time.
    pub raw: Signal<In, Bit>,
    /// Safe to use on this clock.
    pub settled: Signal<Out, Bit>,
    cdc_first: Register<Bit>,
    cdc_second: Register<Bit>,
}

impl Default for Synchronizer {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            raw: Signal::default(),
            settled: Signal::default(),
            cdc_first: Register::with_role(Role::FirstStage),
            cdc_second: Register::with_role(Role::SecondStage),
        }
    }
}

#[circuit]
impl Logic for Synchronizer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cdc_first, cdc_second);
        self.cdc_first.d.next = self.raw.val();
        self.cdc_second.d.next = self.cdc_first.q.val();
        self.settled.next = self.cdc_second.q.val();
    }
}
