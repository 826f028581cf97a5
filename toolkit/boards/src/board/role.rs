use serde::Deserialize;
use std::ops::RangeInclusive;

/// What a group of pins is for: a key of a board file's `[pins]` table.
///
/// The top level declares its ports in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Clock,
    Reset,
    Jump,
    Duck,
    TestPattern,
    BodyControl,
    Autopilot,
    Xray,
    Outfit,
    Seed,
    SensorRx,
    WristRx,
    MatData,
    // Outputs from here on.
    MatClock,
    SensorTx,
    SensorSet,
    MoveTx,
    Buzzer,
    Audio,
    LedLocked,
    LedSensor,
    LedOverrun,
    Segments,
    DigitSelect,
    Red,
    Green,
    Blue,
    Hsync,
    Vsync,
    De,
    VideoClock,
    Tmds,
    HoldHigh,
    HoldLow,
}

impl Role {
    /// The pins that only a circuit with the pressure mat uses.
    pub const MAT: [Self; 3] = [Self::MatData, Self::MatClock, Self::WristRx];
    /// The pins that every board without `tmds` needs.
    pub const PARALLEL_VIDEO: [Self; 5] =
        [Self::Red, Self::Green, Self::Blue, Self::Hsync, Self::Vsync];

    /// The key, the fewest and most pins, and the purpose.
    const fn row(self) -> (&'static str, usize, usize, &'static str) {
        match self {
            Self::Clock => ("clock", 1, 1, "The board's oscillator"),
            Self::Reset => ("reset", 1, 1, "Reset"),
            Self::Jump => ("jump", 1, 1, "Jump, and start a game"),
            Self::Duck => ("duck", 1, 1, "Duck"),
            Self::TestPattern => ("test_pattern", 1, 1, "Show the test pattern"),
            Self::BodyControl => ("body_control", 1, 1, "Play with the motion sensor"),
            Self::Autopilot => ("autopilot", 1, 1, "Let the circuit play"),
            Self::Xray => ("xray", 1, 1, "Show the X-ray overlay"),
            Self::Outfit => ("outfit", 1, 3, "Choose the dino's outfit"),
            Self::Seed => ("seed", 1, 11, "Seed the random numbers"),
            Self::SensorRx => ("sensor_rx", 1, 1, "From TXD of the sensor or its HC-12 radio"),
            Self::WristRx => ("wrist_rx", 1, 1, "From TXD of the wristband"),
            Self::MatData => ("mat_data", 5, 5, "From DOUT of the mat's five HX711s"),
            Self::MatClock => ("mat_clock", 5, 5, "To SCK of the mat's five HX711s"),
            Self::SensorTx => ("sensor_tx", 1, 1, "To RXD of the HC-12 radio; stays high"),
            Self::SensorSet => ("sensor_set", 1, 1, "To SET of the HC-12 radio; stays high"),
            Self::MoveTx => ("move_tx", 1, 1, "Moves, as serial bytes for a PC"),
            Self::Buzzer => ("buzzer", 1, 1, "To a passive piezo buzzer"),
            Self::Audio => ("audio", 1, 8, "The buzzer's sound again"),
            Self::LedLocked => ("led_locked", 1, 1, "Lit when the PLL has locked"),
            Self::LedSensor => ("led_sensor", 1, 1, "Lit while sensor packets arrive"),
            Self::LedOverrun => ("led_overrun", 1, 1, "Lit if the painter ran out of time"),
            Self::Segments => ("segments", 7, 42, "The score: segments a to g"),
            Self::DigitSelect => ("digit_select", 2, 6, "The score: which digit is lit"),
            Self::Red => ("red", 1, 8, "Video: red"),
            Self::Green => ("green", 1, 8, "Video: green"),
            Self::Blue => ("blue", 1, 8, "Video: blue"),
            Self::Hsync => ("hsync", 1, 1, "Video: line sync"),
            Self::Vsync => ("vsync", 1, 1, "Video: frame sync"),
            Self::De => ("de", 1, 1, "Video: inside the picture"),
            Self::VideoClock => ("video_clock", 1, 1, "Video: the pixel clock"),
            Self::Tmds => ("tmds", 4, 4, "DVI: the blue, green, red and clock pairs"),
            Self::HoldHigh => ("hold_high", 1, 256, "Pins that must stay high"),
            Self::HoldLow => ("hold_low", 1, 256, "Pins that must stay low"),
        }
    }

    pub const fn key(self) -> &'static str {
        self.row().0
    }

    pub const fn pin_counts(self) -> RangeInclusive<usize> {
        self.row().1..=self.row().2
    }

    pub const fn purpose(self) -> &'static str {
        self.row().3
    }

    /// Whether the FPGA reads these pins.
    pub fn is_input(self) -> bool {
        self <= Self::MatData
    }

    /// Whether these pins carry a pixel or its sync, one a clock.
    pub fn is_parallel_video(self) -> bool {
        (Self::Red..=Self::De).contains(&self)
    }
}
