use super::{TIMER_BITS, bit_clocks};
use dino_netlist::prelude::*;

const FRAME_BITS: u64 = 10;

/// Sends bytes at 8N1, low bit first.
///
/// `send` is ignored unless `ready` is high. There is no reset: a byte once begun is finished, so
/// that the other end never sees half of one.
#[derive(LogicBlock, Documented)]
pub struct UartSender {
    pub clock: Signal<In, Clock>,
    /// Takes `data`. The start bit follows on the next clock.
    pub send: Signal<In, Bit>,
    pub data: Signal<In, Bits<8>>,
    pub ready: Signal<Out, Bit>,
    /// Registered, and high when idle.
    pub tx: Signal<Out, Bit>,
    last_clock: Constant<Bits<TIMER_BITS>>,
    /// Clocks since this bit began.
    timer: Register<Bits<TIMER_BITS>>,
    bits_left: Register<Bits<4>>,
    shifter: Register<Bits<8>>,
    line: Register<Bit>,
}

impl UartSender {
    pub fn new(clock_hz: u64, baud: u32) -> Self {
        let last_clock = bit_clocks(clock_hz, baud) - 1;
        Self {
            clock: Signal::default(),
            send: Signal::default(),
            data: Signal::default(),
            ready: Signal::default(),
            tx: Signal::default(),
            last_clock: Constant::new(last_clock.into()),
            timer: Register::up_to(last_clock),
            bits_left: Register::default(),
            shifter: Register::default(),
            line: Register::new(true),
        }
    }
}

#[circuit]
impl Logic for UartSender {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, timer, bits_left, shifter, line);
        self.ready.next = self.bits_left.q.val() == 0;
        self.tx.next = self.line.q.val();

        if self.ready.val() {
            if self.send.val() {
                self.line.d.next = false;
                self.shifter.d.next = self.data.val();
                self.bits_left.d.next = FRAME_BITS.into();
            }
        } else if self.timer.q.val() == self.last_clock.val() {
            self.timer.d.next = 0.into();
            self.bits_left.d.next = self.bits_left.q.val() - 1;
            self.line.d.next = self.shifter.q.val().get_bit(0);
            // The ones that follow the data become the stop bit and the idle line.
            self.shifter.d.next = (self.shifter.q.val() >> 1).replace_bit(7, true);
        } else {
            self.timer.d.next = self.timer.q.val() + 1;
        }
    }
}
