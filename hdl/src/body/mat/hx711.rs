use crate::body::serial::SpikeFilter;
use dino_netlist::prelude::*;

/// Of the 24 bits, the low 8 are mostly noise.
const KEPT_BITS: u64 = 16;
/// A 25th pulse after the data asks for channel A at a gain of 128 again.
const LAST_PULSE: u64 = 24;
/// The chip wants each half of its clock to last from 0.2 to 50 µs.
const HALF_PULSES_PER_SECOND: u64 = 200_000;

/// When the reader clocks an HX711, for a simulator that must play the chip's part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hx711Timing {
    /// Clocks from the first edge that finds DOUT low to the first rise of PD_SCK.
    pub lead_clocks: u64,
    /// Clocks for which PD_SCK is high, and then low.
    pub half_pulse_clocks: u64,
    filter_clocks: u64,
}

impl Hx711Timing {
    /// The timing on a clock of `clock_hz`.
    pub fn new(clock_hz: u64) -> Self {
        let half_pulse_clocks = (clock_hz / HALF_PULSES_PER_SECOND).max(6);
        let filter_clocks = (half_pulse_clocks / 4).max(3);
        Self { lead_clocks: filter_clocks + 2, half_pulse_clocks, filter_clocks }
    }
}

/// Reads a load cell's HX711 whenever it has a reading, which takes about 250 µs.
///
/// The chip pulls `data` low when it is ready, shows a bit after each rise of `serial_clock`, and
/// ends with `data` high. A reading that does not end so is dropped, and none is tried again until
/// `data` has been high: a stuck line is silent.
#[derive(LogicBlock, Documented)]
pub struct Hx711 {
    pub clock: Signal<In, Clock>,
    /// Holds `serial_clock` high. After 60 µs of that the chip resets too.
    pub reset: Signal<In, Bit>,
    /// The chip's DOUT. May change at any time.
    pub data: Signal<In, Bit>,
    /// The chip's PD_SCK. Registered.
    pub serial_clock: Signal<Out, Bit>,
    /// High for one clock with each reading.
    pub received: Signal<Out, Bit>,
    /// The top 16 bits in two's complement, valid during `received`.
    pub reading: Signal<Out, Bits<16>>,
    last_clock: Constant<Bits<16>>,
    line: SpikeFilter,
    /// `data` has been high since the last reading.
    released: Register<Bit>,
    busy: Register<Bit>,
    pulse: Register<Bit>,
    pulse_number: Register<Bits<5>>,
    /// Clocks since `serial_clock` changed.
    timer: Register<Bits<16>>,
    shifter: Register<Bits<16>>,
}

impl Hx711 {
    pub fn new(clock_hz: u64) -> Self {
        let timing = Hx711Timing::new(clock_hz);
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            data: Signal::default(),
            serial_clock: Signal::default(),
            received: Signal::default(),
            reading: Signal::default(),
            last_clock: Constant::new((timing.half_pulse_clocks - 1).into()),
            line: SpikeFilter::new(timing.filter_clocks),
            released: Register::default(),
            busy: Register::default(),
            pulse: Register::default(),
            pulse_number: Register::default(),
            timer: Register::up_to(timing.half_pulse_clocks - 1),
            shifter: Register::default(),
        }
    }
}

#[circuit]
impl Logic for Hx711 {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, released, busy, pulse, pulse_number, timer, shifter);
        clock!(self, clock, line);
        self.line.pin.next = self.data.val();
        self.serial_clock.next = self.pulse.q.val();
        self.reading.next = self.shifter.q.val();
        self.received.next = false;

        if !self.busy.q.val() {
            self.timer.d.next = 0.into();
            self.pulse_number.d.next = 0.into();
            self.released.d.next = self.line.level.val();
            self.busy.d.next = self.released.q.val() & !self.line.level.val();
            self.pulse.d.next = self.released.q.val() & !self.line.level.val();
        } else if self.timer.q.val() != self.last_clock.val() {
            self.timer.d.next = self.timer.q.val() + 1;
        } else if self.pulse.q.val() {
            self.timer.d.next = 0.into();
            self.pulse.d.next = false;
        } else if self.pulse_number.q.val() == LAST_PULSE {
            self.busy.d.next = false;
            self.received.next = self.line.level.val();
        } else {
            // Each bit is read at the last moment, just before the next pulse.
            self.timer.d.next = 0.into();
            self.pulse.d.next = true;
            self.pulse_number.d.next = self.pulse_number.q.val() + 1;
            if self.pulse_number.q.val() < KEPT_BITS {
                self.shifter.d.next =
                    (self.shifter.q.val() << 1).replace_bit(0, self.line.level.val());
            }
        }

        if self.reset.val() {
            self.busy.d.next = false;
            self.pulse.d.next = true;
            self.released.d.next = true;
        }
    }
}
