use dino_netlist::prelude::*;

/// Six strobes make a wave of Chrome's 519 Hz, four its 777 Hz, and 48 its 65 Hz.
pub const STROBE_HZ: u64 = 3114;

/// The one free-running counter on the game clock. Slow logic counts its strobes.
#[derive(LogicBlock, Documented, Default)]
pub struct Prescaler {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// High for one clock, 3,114 times a second.
    pub strobe: Signal<Out, Bit>,
    last_count: Parameter<Bits<16>>,
    count: Register<Bits<16>>,
}

impl Prescaler {
    pub fn new(clock_hz: u64) -> Self {
        let last_count = (clock_hz + STROBE_HZ / 2) / STROBE_HZ - 1;
        Self {
            last_count: Parameter::new(last_count),
            count: Register::up_to(last_count),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Prescaler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        self.strobe.next = self.count.q.val() == self.last_count.val();
        if self.reset.val() || self.strobe.val() {
            self.count.d.next = 0.into();
        } else {
            self.count.d.next = self.count.q.val() + 1;
        }
    }
}
