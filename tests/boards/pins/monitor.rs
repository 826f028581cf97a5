//! A monitor that knows the standards and sees only pins.

/// Visible, front porch, sync and back porch, and then the level of the sync pulse.
type Axis = ([usize; 4], bool);

pub struct Standard {
    pub name: &'static str,
    pub pixel_mhz: f64,
    line: Axis,
    frame: Axis,
}

const POSITIVE: bool = true;
const NEGATIVE: bool = false;

// As edid-decode prints them.
pub const GTF: Standard = Standard {
    name: "1280x800",
    pixel_mhz: 83.462,
    line: ([1280, 64, 136, 200], NEGATIVE),
    frame: ([800, 1, 3, 24], POSITIVE),
};
pub const CVT: Standard = Standard {
    name: "1280x800-cvt",
    pixel_mhz: 83.5,
    line: ([1280, 72, 128, 200], NEGATIVE),
    frame: ([800, 3, 6, 22], POSITIVE),
};
pub const REDUCED_BLANKING: Standard = Standard {
    name: "1280x800-rb",
    pixel_mhz: 71.0,
    line: ([1280, 48, 32, 80], POSITIVE),
    frame: ([800, 3, 6, 14], NEGATIVE),
};
pub const HD_720: Standard = Standard {
    name: "1280x720",
    pixel_mhz: 74.25,
    line: ([1280, 110, 40, 220], POSITIVE),
    frame: ([720, 5, 5, 20], POSITIVE),
};
pub const VGA: Standard = Standard {
    name: "640x480",
    pixel_mhz: 25.175,
    line: ([640, 16, 96, 48], NEGATIVE),
    frame: ([480, 10, 2, 33], NEGATIVE),
};

/// The video pins on one pixel clock.
#[derive(Clone, Copy, Debug)]
pub struct Pins {
    pub hsync: bool,
    pub vsync: bool,
    /// VGA has no such pin.
    pub de: Option<bool>,
    pub colour: [u8; 3],
}

impl Pins {
    pub fn unpack(word: u32, has_de: bool) -> Self {
        let [flags, red, green, blue] = word.to_be_bytes();
        let de = has_de.then_some(flags & 4 != 0);
        Self { hsync: flags & 1 != 0, vsync: flags & 2 != 0, de, colour: [red, green, blue] }
    }
}

impl Standard {
    /// From the PLL's lock to a clock by which the reset is over and no sync has started.
    pub const RESET_CLOCKS: usize = 800;

    fn line_clocks(&self) -> usize {
        self.line.0.iter().sum()
    }

    fn frame_clocks(&self) -> usize {
        self.line_clocks() * self.frame.0.iter().sum::<usize>()
    }

    /// From the PLL's lock, through this many frames, to the end of the next vsync pulse.
    pub fn clocks_to_show(&self, frames: usize) -> usize {
        let [_, front_porch, sync, _] = self.frame.0;
        frames * self.frame_clocks() + (front_porch + sync + 2) * self.line_clocks()
    }

    /// Checks the timing, and returns each whole frame as red, green and blue bytes.
    pub fn watch(&self, pins: &[Pins]) -> Vec<Vec<u8>> {
        let ([width, _, hsync_clocks, left_porch], hsync_level) = self.line;
        let ([height, _, vsync_lines, top_porch], vsync_level) = self.frame;
        let line_clocks = self.line_clocks();
        let hsyncs = pulses(pins, |pins| pins.hsync == hsync_level, hsync_clocks, line_clocks);
        let in_vsync = |pins: &Pins| pins.vsync == vsync_level;
        let vsyncs = pulses(pins, in_vsync, vsync_lines * line_clocks, self.frame_clocks());

        let mut is_visible = vec![false; pins.len()];
        let mut frames = Vec::new();
        for &vsync in &vsyncs[..vsyncs.len() - 1] {
            let later_hsyncs = hsyncs.iter().filter(|&&hsync| hsync > vsync);
            let mut frame = Vec::new();
            for hsync in later_hsyncs.skip(vsync_lines + top_porch - 1).take(height) {
                let first = hsync + hsync_clocks + left_porch;
                frame.extend(pins[first..][..width].iter().flat_map(|pins| pins.colour));
                is_visible[first..][..width].fill(true);
            }
            frames.push(frame);
        }
        for (clock, (pins, is_visible)) in pins.iter().zip(is_visible).enumerate() {
            assert!(pins.de.is_none_or(|de| de == is_visible), "de is wrong on clock {clock}");
            assert!(is_visible || pins.colour == [0; 3], "colour in blanking on clock {clock}");
        }
        frames
    }
}

/// Where each pulse starts, having checked the length and the spacing of them all.
fn pulses(
    pins: &[Pins],
    is_on: impl Fn(&Pins) -> bool,
    length: usize,
    period: usize,
) -> Vec<usize> {
    let starts = (1..pins.len() - length).filter(|&at| is_on(&pins[at]) && !is_on(&pins[at - 1]));
    let starts: Vec<_> = starts.collect();
    assert!(starts.len() >= 2, "too few sync pulses");
    for &start in &starts {
        let lasted = pins[start..].iter().take_while(|pins| is_on(pins)).count();
        assert_eq!(lasted, length, "the length of the pulse at clock {start}");
    }
    assert!(starts.windows(2).all(|pair| pair[1] - pair[0] == period), "uneven sync pulses");
    starts
}
