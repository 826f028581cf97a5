use crate::body::serial::{Reading, SpikeFilter};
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
#[block]
pub struct Hx711 {
    /// Holds `serial_clock` high. After 60 µs of that the chip resets too.
    pub reset: In<bool>,
    /// The chip's DOUT. May change at any time.
    pub data: In<bool>,
    /// The chip's PD_SCK.
    pub serial_clock: Out<Register<bool>>,
    /// High for one clock with each reading.
    pub received: Out<bool>,
    /// The top 16 bits, valid during `received`.
    pub reading: Out<Register<Reading>>,
    last_clock: Parameter<Bits<16>>,
    line: SpikeFilter,
    /// `data` has been high since the last reading.
    released: Register<bool>,
    busy: Register<bool>,
    pulse_number: Register<Bits<5>>,
    /// Clocks since `serial_clock` changed.
    timer: Register<Bits<16>>,
}

#[logic]
impl Hx711 {
    pub fn new(clock_hz: u64) -> Self {
        let timing = Hx711Timing::new(clock_hz);
        Self {
            last_clock: Parameter::new(timing.half_pulse_clocks - 1),
            line: SpikeFilter::new(timing.filter_clocks),
            timer: Register::up_to(timing.half_pulse_clocks - 1),
            ..Self::default()
        }
    }

    fn logic() {
        line = In { pin: data };
        received = false;
        if !busy {
            let is_ready = released && !line.level;
            next.timer = 0;
            next.pulse_number = 0;
            next.released = line.level;
            next.busy = is_ready;
            next.serial_clock = is_ready;
        } else if timer != last_clock {
            next.timer += 1;
        } else if serial_clock {
            next.timer = 0;
            next.serial_clock = false;
        } else if pulse_number == LAST_PULSE {
            next.busy = false;
            received = line.level;
        } else {
            // Each bit is read at the last moment, just before the next pulse.
            next.timer = 0;
            next.serial_clock = true;
            next.pulse_number += 1;
            if pulse_number < KEPT_BITS {
                next.reading = concat(reading[..15], line.level);
            }
        }

        if reset {
            next.busy = false;
            next.serial_clock = true;
            next.released = true;
        }
    }
}
