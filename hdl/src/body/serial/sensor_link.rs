use super::packet_parser::PacketParser;
use super::uart_receiver::UartReceiver;
use dino_netlist::prelude::*;

/// The kind of packet whose words are accelerations, 2048 to a g.
pub const ACCELERATION: u64 = 0x51;
/// The kind whose words are angles, 32768 to 180°.
pub const ANGLE: u64 = 0x53;

/// Turns the serial line of a WitMotion sensor into packets.
#[derive(LogicBlock, Documented)]
pub struct SensorLink {
    /// The game clock.
    pub clock: Signal<In, Clock>,
    /// Drops the byte and the packet under way.
    pub reset: Signal<In, Bit>,
    /// May change at any time.
    pub rx: Signal<In, Bit>,
    /// High for one clock, during a good packet's last stop bit. The rest are valid only then.
    pub accepted: Signal<Out, Bit>,
    /// What the words measure.
    pub kind: Signal<Out, Bits<8>>,
    /// The first word, in two's complement: acceleration along x, or roll.
    pub x: Signal<Out, Bits<16>>,
    /// The second: acceleration along y, or pitch.
    pub y: Signal<Out, Bits<16>>,
    /// The third: acceleration along z, or yaw.
    pub z: Signal<Out, Bits<16>>,
    uart: UartReceiver,
    parser: PacketParser,
}

impl SensorLink {
    /// # Panics
    ///
    /// If the clock cannot come close to `baud`.
    pub fn new(clock_hz: u64, baud: u32) -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            rx: Signal::default(),
            accepted: Signal::default(),
            kind: Signal::default(),
            x: Signal::default(),
            y: Signal::default(),
            z: Signal::default(),
            uart: UartReceiver::new(clock_hz, baud),
            parser: PacketParser::default(),
        }
    }
}

#[circuit]
impl Logic for SensorLink {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, uart, parser);
        self.uart.reset.next = self.reset.val();
        self.uart.rx.next = self.rx.val();

        self.parser.reset.next = self.reset.val();
        self.parser.received.next = self.uart.received.val();
        self.parser.data.next = self.uart.data.val();

        self.accepted.next = self.parser.accepted.val();
        self.kind.next = self.parser.kind.val();
        self.x.next = self.parser.x.val();
        self.y.next = self.parser.y.val();
        self.z.next = self.parser.z.val();
    }
}
