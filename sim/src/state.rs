//! The game's state, read from the circuit's own signals.

use dino_netlist::flat::{Netlist, sign_extend};

/// What the game is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// No game has started.
    #[default]
    Waiting,
    /// A game is under way.
    Running,
    /// The game is over.
    Crashed,
}

impl Phase {
    /// Its name in the log.
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Running => "running",
            Self::Crashed => "crashed",
        }
    }
}

/// One obstacle, in game pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// 0 is a small cactus, 1 a large one and 2 a bird.
    pub kind: u8,
    /// From 0 to 2: one less than the cacti in a group, or a bird's height from low to high.
    pub variant: u8,
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its width.
    pub width: u32,
}

/// The game between two ticks, which is what the next frame shows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GameState {
    /// What the game is doing.
    pub phase: Phase,
    /// The autopilot is playing because nobody else was.
    pub attract_mode: bool,
    /// The dino's top edge: 93 on the ground, and less in the air.
    pub dino_y: i32,
    /// It is in the air.
    pub airborne: bool,
    /// It is ducking, on the ground.
    pub ducking: bool,
    /// Game pixels a tick, exact to a thousandth.
    pub speed: f64,
    /// The score on screen, which stands still while it flashes at each hundred.
    pub score: u32,
    /// The score that has been earned.
    pub running_score: u32,
    /// The best score of a game without the autopilot.
    pub high_score: u32,
    /// The lives left.
    pub lives: u32,
    /// The ticks for which a hit would still be ignored.
    pub immunity_ticks: u32,
    /// It is night, though the colours take 90 ticks to follow.
    pub night: bool,
    /// From 0 by day to 63.
    pub night_level: u8,
    /// From 0 to 6.
    pub moon_phase: u8,
    /// Oldest first.
    pub obstacles: Vec<Obstacle>,
}

const SIGNALS: [&str; 16] = [
    "director.state",
    "director.attract_mode",
    "elements.dino.y",
    "elements.dino.airborne",
    "elements.dino.ducking",
    "elements.pace.total",
    "elements.score.shown",
    "elements.score.points.digits",
    "elements.score.best",
    "elements.lives.left",
    "elements.lives.immune_ticks",
    "elements.night.is_night",
    "elements.night.level",
    "elements.sky.moon_phase",
    "elements.obstacles.queue.head",
    "elements.obstacles.queue.length",
];

/// Knows where the state is in one netlist.
pub struct StateReader {
    /// [`SIGNALS`], and then the shape and x of each of the queue's cells.
    paths: Vec<String>,
    shapes: Vec<(u64, u64)>,
}

impl StateReader {
    /// `prefix` is the path of the game block, with its dot.
    pub fn new(netlist: &Netlist, prefix: &str) -> Self {
        let cell = |index: usize| {
            ["shape", "x"]
                .map(|field| format!("{prefix}elements.obstacles.queue.cells_{index}_{field}"))
        };
        let cells = (0..).map(cell).take_while(|[shape, _]| netlist.signal(shape).is_some());
        let paths = SIGNALS.iter().map(|path| format!("{prefix}{path}")).chain(cells.flatten());
        Self { paths: paths.collect(), shapes: dino_hdl::obstacle_y_and_width() }
    }

    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// `values` are those of [`Self::paths`].
    pub fn read(&self, values: &[u64]) -> GameState {
        let (named, cells) =
            values.split_first_chunk::<{ SIGNALS.len() }>().expect("the paths start with these");
        let [
            phase,
            attract_mode,
            y,
            airborne,
            ducking,
            speed,
            shown,
            points,
            best,
            lives,
            immunity,
            night,
            level,
            moon,
            head,
            length,
        ] = *named;
        let obstacle = |cell: &[u64]| {
            let (y, width) = self.shapes[cell[0] as usize];
            let (kind, variant) = (cell[0] as u8 / 4, cell[0] as u8 % 4);
            Obstacle {
                kind,
                variant,
                x: sign_extend(cell[1], 12) as i32,
                y: y as i32,
                width: width as u32,
            }
        };
        GameState {
            phase: [Phase::Waiting, Phase::Running, Phase::Crashed][phase.min(2) as usize],
            attract_mode: attract_mode == 1,
            dino_y: sign_extend(y, 10) as i32,
            airborne: airborne == 1,
            ducking: ducking == 1,
            speed: speed as f64 / 1000.0,
            score: from_decimal_digits(shown),
            running_score: from_decimal_digits(points),
            high_score: from_decimal_digits(best),
            lives: lives as u32,
            immunity_ticks: immunity as u32,
            night: night == 1,
            night_level: level as u8,
            moon_phase: moon as u8,
            obstacles: cells
                .chunks(2)
                .cycle()
                .skip(head as usize)
                .take(length as usize)
                .map(obstacle)
                .collect(),
        }
    }
}

fn from_decimal_digits(digits: u64) -> u32 {
    (0..6).rev().fold(0, |value, place| 10 * value + (digits >> (4 * place) & 0xf) as u32)
}
