//! The timings of the video modes, from the VESA (GTF, CVT, DMT) and CTA-861 standards.

/// The timing of one direction of the picture, in pixels across or in lines down.
///
/// The four parts follow one another in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Axis {
    /// The picture itself.
    pub visible: u32,
    /// From the end of the picture to the sync pulse.
    pub front_porch: u32,
    /// The sync pulse.
    pub sync: u32,
    /// From the end of the sync pulse to the picture.
    pub back_porch: u32,
    /// The level of the sync pin during the pulse.
    pub sync_is_high: bool,
}

impl Axis {
    const fn new(([visible, front_porch, sync, back_porch], sync_is_high): Timing) -> Self {
        Self { visible, front_porch, sync, back_porch, sync_is_high }
    }

    /// Everything but the picture: both porches and the sync pulse.
    #[inline]
    pub const fn blanking(&self) -> u32 {
        self.front_porch + self.sync + self.back_porch
    }

    /// The whole period.
    #[inline]
    pub const fn total(&self) -> u32 {
        self.visible + self.blanking()
    }
}

/// A picture size with its timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VideoMode {
    /// What `--mode` calls it.
    pub name: &'static str,
    /// The standard's pixel clock. A monitor accepts an error of 0.5%.
    pub pixel_hz: u64,
    /// One line, in pixels.
    pub horizontal: Axis,
    /// One frame, in lines.
    pub vertical: Axis,
}

const HIGH: bool = true;
const LOW: bool = false;

/// Other names that people know the modes by.
const ALIASES: [(&str, &str); 8] = [
    ("1280x800-gtf", "1280x800"),
    ("1280x800-dmt", "1280x800-cvt"),
    ("1280x800-cvt-rb", "1280x800-rb"),
    ("1280x800-reduced", "1280x800-rb"),
    ("720p", "1280x720"),
    ("720p60", "1280x720"),
    ("480p", "640x480"),
    ("vga", "640x480"),
];

/// The fields of an [`Axis`], in their order.
type Timing = ([u32; 4], bool);

const fn mode(name: &'static str, pixel_hz: u64, across: Timing, down: Timing) -> VideoMode {
    VideoMode { name, pixel_hz, horizontal: Axis::new(across), vertical: Axis::new(down) }
}

/// The modes that a monitor also knows.
const OTHER_STANDARDS: [VideoMode; 8] = [
    // The text mode of VGA.
    mode("640x400@70", 25_175_000, ([640, 16, 96, 48], LOW), ([400, 12, 2, 35], HIGH)),
    // DMT 0x05.
    mode("640x480@72", 31_500_000, ([640, 24, 40, 128], LOW), ([480, 9, 3, 28], LOW)),
    // DMT 0x06.
    mode("640x480@75", 31_500_000, ([640, 16, 64, 120], LOW), ([480, 1, 3, 16], LOW)),
    // DMT 0x09.
    mode("800x600", 40_000_000, ([800, 40, 128, 88], HIGH), ([600, 1, 4, 23], HIGH)),
    // DMT 0x0A.
    mode("800x600@72", 50_000_000, ([800, 56, 120, 64], HIGH), ([600, 37, 6, 23], HIGH)),
    // DMT 0x10.
    mode("1024x768", 65_000_000, ([1024, 24, 136, 160], LOW), ([768, 3, 6, 29], LOW)),
    // DMT 0x23.
    mode("1280x1024", 108_000_000, ([1280, 48, 112, 248], HIGH), ([1024, 1, 3, 38], HIGH)),
    // CTA-861 VIC 16.
    mode("1920x1080", 148_500_000, ([1920, 88, 44, 148], HIGH), ([1080, 4, 5, 36], HIGH)),
];

impl VideoMode {
    /// The modes that are 640 or 1280 pixels wide at 60 Hz, the default first.
    pub const ALL: &'static [Self] = &[
        // GTF.
        mode("1280x800", 83_462_000, ([1280, 64, 136, 200], LOW), ([800, 1, 3, 24], HIGH)),
        // CVT, which is DMT 0x1C.
        mode("1280x800-cvt", 83_500_000, ([1280, 72, 128, 200], LOW), ([800, 3, 6, 22], HIGH)),
        // CVT with reduced blanking, which is DMT 0x1B.
        mode("1280x800-rb", 71_000_000, ([1280, 48, 32, 80], HIGH), ([800, 3, 6, 14], LOW)),
        // CTA-861 VIC 4.
        mode("1280x720", 74_250_000, ([1280, 110, 40, 220], HIGH), ([720, 5, 5, 20], HIGH)),
        // DMT 0x04, with its borders counted in the porches.
        mode("640x480", 25_175_000, ([640, 16, 96, 48], LOW), ([480, 10, 2, 33], LOW)),
    ];

    /// The one of [`Self::ALL`] with this name or alias, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = dino_files::fold_name(name, "-").replace('×', "x");
        let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
        let name = alias.map_or(name.as_str(), |(_, meaning)| meaning);
        Self::ALL.iter().copied().find(|mode| mode.name == name)
    }

    /// [`Self::ALL`], and then the other modes that designs often use, such as `800x600@72`.
    pub fn standards() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain(OTHER_STANDARDS)
    }

    /// The one of [`Self::standards`] with this name or alias, in any letter case.
    pub fn standard(name: &str) -> Option<Self> {
        let is_it = |mode: &Self| mode.name.eq_ignore_ascii_case(name.trim());
        Self::named(name).or_else(|| Self::standards().find(is_it))
    }

    /// The same, or a message that lists them.
    pub fn standard_or_names(name: &str) -> Result<Self, String> {
        Self::standard(name).ok_or_else(|| {
            let names: Vec<_> = Self::standards().map(|mode| mode.name).collect();
            format!("there is no mode `{}`; use one of {}", name.escape_debug(), names.join(", "))
        })
    }

    /// Pixel clocks from the start of one frame to the start of the next.
    pub const fn frame_clocks(&self) -> u64 {
        self.horizontal.total() as u64 * self.vertical.total() as u64
    }
}

impl Default for VideoMode {
    fn default() -> Self {
        Self::ALL[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_has_the_refresh_rate_that_its_standard_prints() {
        let millihertz = VideoMode::standards().map(|mode| {
            let frame_clocks = mode.frame_clocks();
            (mode.pixel_hz * 1000 + frame_clocks / 2) / frame_clocks
        });
        let millihertz: Vec<_> = millihertz.collect();
        assert_eq!(millihertz[..5], [60_000, 59_810, 59_910, 60_000, 59_940]);
        assert_eq!(
            millihertz[5..],
            [70_086, 72_809, 75_000, 60_317, 72_188, 60_004, 60_020, 60_000]
        );
    }

    #[test]
    fn names_and_aliases_are_found_in_any_case() {
        for mode in VideoMode::ALL {
            assert_eq!(VideoMode::named(&mode.name.to_uppercase()), Some(*mode));
        }
        for (alias, meaning) in ALIASES {
            assert_eq!(VideoMode::named(alias).unwrap().name, meaning);
        }
        assert_eq!(VideoMode::named("1280×800-GTF"), Some(VideoMode::default()));
        assert_eq!(VideoMode::named("800x600"), None);
    }
}
