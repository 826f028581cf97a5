use super::{SpikeFilter, TIMER_BITS, bit_clocks};
use dino_netlist::prelude::*;

const START_BIT: u64 = 0;
const STOP_BIT: u64 = 9;

/// Receives bytes at 8N1, low bit first.
///
/// Spikes under an eighth of a bit are filtered out, and each bit is read in its middle. A byte is
/// dropped if its start bit does not last or its stop bit is low. Only a falling edge starts one,
/// so a line that is stuck at either level is silent.
#[derive(LogicBlock, Documented)]
pub struct UartReceiver {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// May change at any time.
    pub rx: Signal<In, Bit>,
    /// High for one clock, in the middle of a good stop bit.
    pub received: Signal<Out, Bit>,
    /// Valid during `received`.
    pub data: Signal<Out, Bits<8>>,
    middle_clock: Constant<Bits<TIMER_BITS>>,
    last_clock: Constant<Bits<TIMER_BITS>>,
    line: SpikeFilter,
    was_high: Register<Bit>,
    busy: Register<Bit>,
    /// Clocks since this bit began.
    timer: Register<Bits<TIMER_BITS>>,
    bit_number: Register<Bits<4>>,
    shifter: Register<Bits<8>>,
    complete: Register<Bit>,
}

impl UartReceiver {
    pub fn new(clock_hz: u64, baud: u32) -> Self {
        let clocks = bit_clocks(clock_hz, baud);
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            rx: Signal::default(),
            received: Signal::default(),
            data: Signal::default(),
            middle_clock: Constant::new((clocks / 2 - 1).into()),
            last_clock: Constant::new((clocks - 1).into()),
            line: SpikeFilter::new((clocks / 8).max(3)),
            was_high: Register::default(),
            busy: Register::default(),
            timer: Register::up_to(clocks - 1),
            bit_number: Register::default(),
            shifter: Register::default(),
            complete: Register::default(),
        }
    }
}

#[circuit]
impl Logic for UartReceiver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_high, busy, timer, bit_number, shifter, complete);
        clock!(self, clock, line);
        self.line.pin.next = self.rx.val();
        self.was_high.d.next = self.line.level.val();
        self.received.next = self.complete.q.val();
        self.data.next = self.shifter.q.val();
        self.complete.d.next = false;

        if !self.busy.q.val() {
            self.busy.d.next = self.was_high.q.val() & !self.line.level.val();
            self.timer.d.next = 0.into();
            self.bit_number.d.next = START_BIT.into();
        } else if self.timer.q.val() == self.last_clock.val() {
            self.timer.d.next = 0.into();
            self.bit_number.d.next = self.bit_number.q.val() + 1;
        } else {
            self.timer.d.next = self.timer.q.val() + 1;
        }

        if self.busy.q.val() & (self.timer.q.val() == self.middle_clock.val()) {
            if self.bit_number.q.val() == START_BIT {
                self.busy.d.next = !self.line.level.val();
            } else if self.bit_number.q.val() == STOP_BIT {
                // Leaving half a bit early lets the sender's clock run faster than ours.
                self.busy.d.next = false;
                self.complete.d.next = self.line.level.val();
            } else {
                self.shifter.d.next =
                    (self.shifter.q.val() >> 1).replace_bit(7, self.line.level.val());
            }
        }

        if self.reset.val() {
            self.busy.d.next = false;
        }
    }
}
