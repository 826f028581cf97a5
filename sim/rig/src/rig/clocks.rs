//! The clocks that a rig gives a design.

use super::RigOptions;
use dino_engine::engine::{ClockTiming, Setup};
use dino_video::VideoDesign;

/// How long the power-up reset lasts, in periods of the slower clock: for a design whose timing is
/// exact, and for one that may divide its clock. A board holds it about as long.
const SHORT_RESET_CLOCKS: u64 = 8;
const LONG_RESET_CLOCKS: u64 = 256;

#[derive(Clone)]
pub struct Clocks {
    /// The one that the video runs on. It is the input `pixel_clock`, or else an output of a PLL.
    pub pixel: ClockTiming,
    pub pixel_name: String,
    all: Vec<(String, ClockTiming)>,
    /// Its first edge with the power-up reset low.
    pub release_edge: u64,
    has_exact_timing: bool,
}

impl Clocks {
    pub fn new(design: &VideoDesign, options: &RigOptions, pixel_hz: u64) -> Self {
        let mut ratios = vec![("pixel_clock".to_owned(), 1.0)];
        let own = design.own_verilog();
        ratios.extend(
            own.iter().flat_map(|it| &it.made_clocks).map(|made| (made.path.clone(), made.ratio)),
        );
        let (pixel_name, pixel_ratio) =
            ratios[own.and_then(|it| it.video_clock).map_or(0, |it| it + 1)].clone();
        let mut all = in_step(ratios, pixel_hz as f64 / pixel_ratio);
        let pixel = all.iter().find(|(name, _)| *name == pixel_name).expect("it is one of them").1;
        if design.pins().named("game_clock").is_some() {
            all.push((
                "game_clock".into(),
                options.game_clock.unwrap_or(ClockTiming::from_hz(design.game_hz)),
            ));
        }
        let held = design.exact_timing().map_or(LONG_RESET_CLOCKS, |_| SHORT_RESET_CLOCKS);
        let release_edge =
            all.iter().map(|(_, it)| pixel.edges_before(it.time_of(held))).fold(held, u64::max);
        Self {
            pixel,
            pixel_name,
            all,
            release_edge,
            has_exact_timing: design.exact_timing().is_some(),
        }
    }

    /// When the reset changes, for this edge to see it first. A user's Verilog may have latches that are
    /// open while the clock is low, so there it follows the edge before, as a synchronizer's output would.
    pub fn reset_time_ps(&self, edge: u64) -> u64 {
        if self.has_exact_timing {
            self.pixel.time_of(edge)
        } else {
            self.pixel.time_of(edge - 1) + 1
        }
    }

    pub fn setup(&self) -> Setup {
        self.all.iter().fold(Setup::default(), |setup, (name, timing)| setup.clock(name, *timing))
    }

    /// The clock to sample a signal on: the game clock if it is known to come from there.
    pub fn name_for(&self, design: &VideoDesign, output: &str) -> &str {
        let is_on_game_clock = || {
            design.pins().named("game_clock")?;
            let netlist = design.rust()?.flatten(false);
            let mut cone = netlist.graph.cone([netlist.signal(output)?.node]).into_iter();
            let clock = cone.find_map(|id| netlist.words[netlist.graph.word(id)?].clock);
            Some(netlist.clocks[clock?] == "game_clock")
        };
        if is_on_game_clock() == Some(true) { "game_clock" } else { &self.pixel_name }
    }

    pub fn timing_for(&self, design: &VideoDesign, output: &str) -> ClockTiming {
        self.setup().timing_of(self.name_for(design, output))
    }
}

/// Each period is a whole number of picoseconds. One that is a multiple of another must stay one.
fn in_step(mut ratios: Vec<(String, f64)>, input_hz: f64) -> Vec<(String, ClockTiming)> {
    ratios.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut timings: Vec<(String, ClockTiming)> = Vec::new();
    for (name, ratio) in &ratios {
        let multiple = ratios.iter().zip(&timings).find_map(|((_, faster), (_, timing))| {
            let times = (faster / ratio).round();
            ((faster / ratio - times).abs() < 1e-9)
                .then(|| ClockTiming::from_period_ps(timing.period_ps() * times as u64))
        });
        timings.push((
            name.clone(),
            multiple.unwrap_or(ClockTiming::from_hz((input_hz * ratio).round() as u64)),
        ));
    }
    timings
}
