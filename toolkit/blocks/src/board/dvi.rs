use super::serializer::{LoadTimer, Serializer};
use super::tmds::TmdsEncoder;
use dino_netlist::prelude::*;

/// Five ones and then five zeros: one period of the pixel clock.
const CLOCK_SYMBOL: u64 = 0b00_0001_1111;

/// Turns parallel video into DVI's four lanes, which HDMI monitors take too.
///
/// Each lane gives two bits on every serial clock, for a pad that sends bit 0 and then bit 1.
/// The lanes carry nothing while `reset` is high.
#[derive(LogicBlock, Documented, Default)]
pub struct DviOutput {
    /// The clock of the video inputs.
    pub pixel_clock: Signal<In, Clock>,
    /// Exactly five times the pixel clock, from the same PLL and with no phase shift.
    pub serial_clock: Signal<In, Clock>,
    /// May change at any time. Hold it high until the PLL has locked.
    pub reset: Signal<In, Bit>,
    /// At the video mode's own polarity.
    pub hsync: Signal<In, Bit>,
    /// At the video mode's own polarity.
    pub vsync: Signal<In, Bit>,
    /// High inside the picture.
    pub de: Signal<In, Bit>,
    pub red: Signal<In, Bits<8>>,
    pub green: Signal<In, Bits<8>>,
    pub blue: Signal<In, Bits<8>>,
    /// Lane 0, which also carries the syncs.
    pub blue_bits: Signal<Out, Bits<2>>,
    /// Lane 1.
    pub green_bits: Signal<Out, Bits<2>>,
    /// Lane 2.
    pub red_bits: Signal<Out, Bits<2>>,
    /// The clock lane. It rises with the first bit of each symbol.
    pub clock_bits: Signal<Out, Bits<2>>,
    running: Synchronizer,
    timer: LoadTimer,
    blue_encoder: TmdsEncoder,
    green_encoder: TmdsEncoder,
    red_encoder: TmdsEncoder,
    blue_lane: Serializer,
    green_lane: Serializer,
    red_lane: Serializer,
    clock_lane: Serializer,
}

#[circuit]
impl Logic for DviOutput {
    #[hdl_gen]
    fn update(&mut self) {
        self.running.clock.next = self.pixel_clock.val();
        self.running.raw.next = !self.reset.val();
        self.timer.clock.next = self.serial_clock.val();
        self.timer.running.next = self.running.settled.val();

        self.blue_encoder.clock.next = self.pixel_clock.val();
        self.blue_encoder.de.next = self.de.val();
        self.blue_encoder.colour.next = self.blue.val();
        self.blue_encoder.control.next =
            bits::<2>(0).replace_bit(0, self.hsync.val()).replace_bit(1, self.vsync.val());
        self.blue_lane.clock.next = self.serial_clock.val();
        self.blue_lane.load.next = self.timer.load.val();
        self.blue_lane.symbol.next = self.blue_encoder.symbol.val();
        self.blue_bits.next = self.blue_lane.pair.val();

        self.green_encoder.clock.next = self.pixel_clock.val();
        self.green_encoder.de.next = self.de.val();
        self.green_encoder.colour.next = self.green.val();
        self.green_encoder.control.next = 0.into();
        self.green_lane.clock.next = self.serial_clock.val();
        self.green_lane.load.next = self.blue_lane.load_q5.val();
        self.green_lane.symbol.next = self.green_encoder.symbol.val();
        self.green_bits.next = self.green_lane.pair.val();

        self.red_encoder.clock.next = self.pixel_clock.val();
        self.red_encoder.de.next = self.de.val();
        self.red_encoder.colour.next = self.red.val();
        self.red_encoder.control.next = 0.into();
        self.red_lane.clock.next = self.serial_clock.val();
        self.red_lane.load.next = self.green_lane.load_q5.val();
        self.red_lane.symbol.next = self.red_encoder.symbol.val();
        self.red_bits.next = self.red_lane.pair.val();

        self.clock_lane.clock.next = self.serial_clock.val();
        self.clock_lane.load.next = self.red_lane.load_q5.val();
        self.clock_lane.symbol.next = CLOCK_SYMBOL.into();
        self.clock_bits.next = self.clock_lane.pair.val();
    }
}
