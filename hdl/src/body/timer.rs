use dino_netlist::prelude::*;

/// Remembers for a number of ticks that something happened.
///
/// `running` rises one clock after `start`, and falls at the last of the ticks that follow the
/// last `start`. A start falls anywhere between two ticks, so the time is up to one tick short.
#[derive(LogicBlock, Documented)]
pub struct TickTimer {
    pub clock: Signal<In, Clock>,
    /// Stops the timer, even during `start`.
    pub reset: Signal<In, Bit>,
    pub tick: Signal<In, Bit>,
    /// Starts the timer afresh.
    pub start: Signal<In, Bit>,
    pub running: Signal<Out, Bit>,
    ticks: Constant<Bits<6>>,
    ticks_left: Register<Bits<6>>,
}

impl TickTimer {
    pub fn new(ticks: u64) -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            tick: Signal::default(),
            start: Signal::default(),
            running: Signal::default(),
            ticks: Constant::new(ticks.into()),
            ticks_left: Register::up_to(ticks),
        }
    }
}

#[circuit]
impl Logic for TickTimer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, ticks_left);
        self.running.next = self.ticks_left.q.val() != 0;
        if self.reset.val() {
            self.ticks_left.d.next = 0.into();
        } else if self.start.val() {
            self.ticks_left.d.next = self.ticks.val();
        } else if self.tick.val() & self.running.val() {
            self.ticks_left.d.next = self.ticks_left.q.val() - 1;
        }
    }
}

/// A device that says nothing for this long has gone: over 216 ms, so that one lost sample at
/// 10 Hz is forgiven, and under 234 ms.
pub const SILENCE_TICKS: u64 = 14;
