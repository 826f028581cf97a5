use dino_netlist::prelude::*;

const STEADY_CLOCKS: u64 = 255;

/// Holds the circuit in reset until its clocks can be trusted.
///
/// `reset` is high from power-up, and falls once the PLL has been locked and the button released
/// for 255 clocks on end. Losing the lock or pressing the button raises it within four clocks.
#[block]
pub struct StartupReset {
    /// Any output of the PLL.
    pub clock: In<Clock>,
    /// From the PLL. May change at any time.
    pub locked: In<bool>,
    /// High while pressed. May change at any time, and bounce.
    pub button: In<bool>,
    /// Straight from a register, so other clocks can synchronize it.
    pub reset: Out<bool>,
    lock: Synchronizer,
    press: Synchronizer,
    steady_clocks: Register<Bits<8>>,
    #[default(Register::new(true))]
    waiting: Register<bool>,
}

#[logic]
impl StartupReset {
    fn logic() {
        lock = In { raw: locked };
        press = In { raw: button };
        reset = waiting;
        if !lock.settled || press.settled {
            next.steady_clocks = 0;
            next.waiting = true;
        } else if steady_clocks == STEADY_CLOCKS {
            next.waiting = false;
        } else {
            next.steady_clocks += 1;
        }
    }
}
