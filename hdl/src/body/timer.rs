use dino_netlist::prelude::*;

/// Remembers for a number of ticks that something happened.
///
/// `running` rises one clock after `start`, and falls at the last of the ticks that follow the
/// last `start`. A start falls anywhere between two ticks, so the time is up to one tick short.
#[block]
pub struct TickTimer {
    /// Stops the timer, even during `start`.
    pub reset: In<bool>,
    pub tick: In<bool>,
    /// Starts the timer afresh.
    pub start: In<bool>,
    pub running: Out<bool>,
    ticks: Parameter<Bits<6>>,
    ticks_left: Register<Bits<6>>,
}

#[logic]
impl TickTimer {
    pub fn new(ticks: u64) -> Self {
        Self { ticks: Parameter::new(ticks), ticks_left: Register::up_to(ticks), ..Self::default() }
    }

    fn logic() {
        running = ticks_left != 0;
        if reset {
            next.ticks_left = 0;
        } else if start {
            next.ticks_left = ticks;
        } else if tick && running {
            next.ticks_left -= 1;
        }
    }
}

/// A device that says nothing for this long has gone: over 216 ms, so that one lost sample at
/// 10 Hz is forgiven, and under 234 ms.
pub const SILENCE_TICKS: u64 = 14;
