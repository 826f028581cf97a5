//! Finds a PLL's dividers by trying all that its limits allow.
//!
//! ```text
//! input ─► ÷ input_divider ─► phase detector ─► oscillator ─┬─► ÷ pixel_divider
//!                                   ▲                       ├─► ÷ game_divider
//!                                   └──── ÷ multiplier ◄────┘
//! ```

use crate::board::fpga::Family;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

const MHZ: u64 = 1_000_000;

/// How far off a monitor lets the pixel clock be.
const TOLERANCE_PPM: u64 = 5_000;
/// Below this error, a faster phase detector (less jitter) is worth more than accuracy.
const CLOSE_ENOUGH_PPM: u64 = 500;
const IDEAL_GAME_HZ: u64 = 33_333_333;
/// The painter needs at least this to finish a frame.
const SLOWEST_GAME_HZ: u64 = 32 * MHZ;
/// DVI sends ten bits a pixel, two on each period of its clock.
pub(super) const SERIAL_CLOCKS_PER_PIXEL: u64 = 5;

/// What one kind of PLL can do. The figures are those of LiteX's `soc/cores/clock`.
pub(super) struct Limits {
    pub detector_hz: RangeInclusive<u64>,
    /// A slower phase detector is used only if nothing else reaches the pixel clock.
    pub advised_detector_hz: u64,
    pub oscillator_hz: RangeInclusive<u64>,
    pub fastest_output_hz: u64,
    pub largest_input_divider: u64,
    pub multiplier_eighths: RangeInclusive<u64>,
    /// 8 where the multiplier is a whole number.
    pub multiplier_step_eighths: usize,
    pub largest_output_divider: u64,
}

const ALTPLL: Limits = Limits {
    detector_hz: 5 * MHZ..=325 * MHZ,
    advised_detector_hz: 5 * MHZ,
    oscillator_hz: 600 * MHZ..=1300 * MHZ,
    fastest_output_hz: 450 * MHZ,
    largest_input_divider: 512,
    multiplier_eighths: 8..=512 * 8,
    multiplier_step_eighths: 8,
    largest_output_divider: 512,
};

/// For the slowest speed grade. Its fractional output divider adds jitter, and is not used.
const MMCM: Limits = Limits {
    detector_hz: 10 * MHZ..=450 * MHZ,
    advised_detector_hz: 10 * MHZ,
    oscillator_hz: 600 * MHZ..=1200 * MHZ,
    fastest_output_hz: 800 * MHZ,
    largest_input_divider: 106,
    multiplier_eighths: 2 * 8..=64 * 8,
    multiplier_step_eighths: 1,
    largest_output_divider: 128,
};

/// Lattice gives 10 MHz as the slowest phase detector; Project Trellis's ecppll allows 3.125 MHz.
/// The multiplier is that of the feedback output's own divider, which leaves `CLKFB_DIV` at 1.
const EHXPLLL: Limits = Limits {
    detector_hz: 3_125_000..=400 * MHZ,
    advised_detector_hz: 10 * MHZ,
    oscillator_hz: 400 * MHZ..=800 * MHZ,
    fastest_output_hz: 400 * MHZ,
    largest_input_divider: 128,
    multiplier_eighths: 8..=128 * 8,
    multiplier_step_eighths: 8,
    largest_output_divider: 128,
};

impl Limits {
    pub fn of(family: Family) -> &'static Self {
        match family {
            Family::CycloneIvE | Family::Max10 => &ALTPLL,
            Family::Artix7 => &MMCM,
            Family::Ecp5 => &EHXPLLL,
        }
    }
}

/// One way to set a PLL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub input_hz: u64,
    pub input_divider: u64,
    pub multiplier_eighths: u64,
    pub pixel_divider: u64,
    pub game_divider: u64,
}

impl Setting {
    pub fn detector_hz(&self) -> u64 {
        self.input_hz / self.input_divider
    }

    /// The oscillator's frequency over `divider`, to the nearest hertz.
    pub fn output_hz(&self, divider: u64) -> u64 {
        divide_rounding(self.input_hz * self.multiplier_eighths, 8 * self.input_divider * divider)
    }

    pub fn error_ppm(&self, wanted_pixel_hz: u64) -> i64 {
        let millionths = self.output_hz(self.pixel_divider) * 1_000_000;
        divide_rounding(millionths, wanted_pixel_hz).cast_signed() - 1_000_000
    }
}

/// The best setting for a pixel clock, a game clock and, for DVI, a serial clock.
pub(super) fn solve(
    limits: &Limits,
    input_hz: u64,
    pixel_hz: u64,
    has_serial_clock: bool,
) -> Option<Setting> {
    let fastest_per_pixel = if has_serial_clock { SERIAL_CLOCKS_PER_PIXEL } else { 1 };
    let candidate = |input_divider, multiplier_eighths| {
        let oscillator_hz = input_hz * multiplier_eighths / (8 * input_divider);
        let fastest_divider = divide_rounding(oscillator_hz, pixel_hz * fastest_per_pixel).max(1);
        let setting = Setting {
            input_hz,
            input_divider,
            multiplier_eighths,
            pixel_divider: fastest_divider * fastest_per_pixel,
            game_divider: divide_rounding(oscillator_hz, IDEAL_GAME_HZ)
                .min(oscillator_hz / SLOWEST_GAME_HZ),
        };
        let is_legal = limits.detector_hz.contains(&setting.detector_hz())
            && limits.oscillator_hz.contains(&oscillator_hz)
            && setting.output_hz(fastest_divider) <= limits.fastest_output_hz
            && setting.pixel_divider <= limits.largest_output_divider
            && setting.error_ppm(pixel_hz).unsigned_abs() <= TOLERANCE_PPM;
        is_legal.then_some(setting)
    };
    let multipliers = || limits.multiplier_eighths.clone().step_by(limits.multiplier_step_eighths);
    let settings = (1..=limits.largest_input_divider)
        .flat_map(|divider| multipliers().filter_map(move |eighths| candidate(divider, eighths)));
    settings.min_by_key(|setting| {
        let error_ppm = setting.error_ppm(pixel_hz).unsigned_abs();
        (
            limits.advised_detector_hz.saturating_sub(setting.detector_hz()),
            error_ppm.max(CLOSE_ENOUGH_PPM),
            Reverse(setting.detector_hz()),
            error_ppm,
            Reverse(setting.multiplier_eighths),
        )
    })
}

fn divide_rounding(dividend: u64, divisor: u64) -> u64 {
    (dividend + divisor / 2) / divisor
}
