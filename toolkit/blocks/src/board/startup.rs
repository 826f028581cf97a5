use dino_netlist::prelude::*;

const STEADY_CLOCKS: u64 = 255;

/// Holds the circuit in reset until its clocks can be trusted.
///
/// `reset` is high from power-up, and falls once the PLL has been locked and the button released
/// for 255 clocks on end. Losing the lock or pressing the button raises it within four clocks.
#[derive(LogicBlock, Documented)]
pub struct StartupReset {
    /// Any output of the PLL.
    pub clock: Signal<In, Clock>,
    /// From the PLL. May change at any time.
    pub locked: Signal<In, Bit>,
    /// High while pressed. May change at any time, and bounce.
    pub button: Signal<In, Bit>,
    /// Straight from a register, so other clocks can synchronize it.
    pub reset: Signal<Out, Bit>,
    lock: Synchronizer,
    press: Synchronizer,
    steady_clocks: Register<Bits<8>>,
    waiting: Register<Bit>,
}

impl Default for StartupReset {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            locked: Signal::default(),
            button: Signal::default(),
            reset: Signal::default(),
            lock: Synchronizer::default(),
            press: Synchronizer::default(),
            steady_clocks: Register::default(),
            waiting: Register::new(true),
        }
    }
}

#[circuit]
impl Logic for StartupReset {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, steady_clocks, waiting);
        clock!(self, clock, lock, press);
        self.lock.raw.next = self.locked.val();
        self.press.raw.next = self.button.val();
        self.reset.next = self.waiting.q.val();

        if !self.lock.settled.val() || self.press.settled.val() {
            self.steady_clocks.d.next = 0.into();
            self.waiting.d.next = true;
        } else if self.steady_clocks.q.val() == STEADY_CLOCKS {
            self.waiting.d.next = false;
        } else {
            self.steady_clocks.d.next = self.steady_clocks.q.val() + 1;
        }
    }
}
