//! Reads the game from outside, by the names that its blocks give with `#[log]`.

use crate::game::elements::NAMES;
use crate::game::parts::obstacle::Obstacle;
use crate::rules::{SHAPE_BITS, obstacle_y_and_width};
use crate::slot::X;
use dino_blocks::MOST_ITEMS;
use dino_netlist::flat::sign_extend;
use dino_netlist::prelude::Synth;
use dino_netlist::{Design, Logged};

/// Knows where each logged signal is in `dino_core`, or in the game alone.
#[derive(Clone, Debug)]
pub struct Readout {
    signals: Vec<Logged>,
    /// Those signals, and then the obstacles' queue: its head, its count, its capacity's cells.
    paths: Vec<String>,
    shapes: Vec<(u64, u64)>,
}

/// An obstacle in the queue.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Seen {
    pub kind: u8,
    pub variant: u8,
    pub x: i64,
    pub y: u64,
    pub width: u64,
}

impl Readout {
    /// For a design of [`Circuit`](crate::Circuit)'s.
    pub fn new(design: &Design) -> Self {
        let (queues, signals): (Vec<_>, Vec<_>) =
            design.logged().into_iter().partition(|it| it.name == "obstacles");
        let cells = (0..MOST_ITEMS).map(|cell| format!("cells_{cell}"));
        let members = ["head", "count", "room_ahead"].map(String::from).into_iter().chain(cells);
        let queue = queues
            .iter()
            .flat_map(|it| members.clone().map(move |name| format!("{}.{name}", it.path)));
        let paths = signals.iter().map(|it| it.path.clone()).chain(queue).collect();
        Self { signals, paths, shapes: obstacle_y_and_width() }
    }

    /// The signals whose values the other methods take.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// The logged signals, in the order of [`Self::paths`].
    pub fn signals(&self) -> &[Logged] {
        &self.signals
    }

    /// The obstacles, oldest first.
    pub fn obstacles(&self, values: &[u64]) -> Vec<Seen> {
        let [head, count, room_ahead, cells @ ..] = &values[self.signals.len()..] else {
            return Vec::new();
        };
        let circle = cells[..(head + room_ahead) as usize].iter().cycle();
        let seen = |&word: &u64| {
            let shape = word as usize % (1 << SHAPE_BITS);
            let x = sign_extend(word >> Obstacle::default().get_my_offset_x(), X::BITS as u32);
            let (y, width) = self.shapes[shape];
            Seen { kind: shape as u8 / 4, variant: shape as u8 % 4, x, y, width }
        };
        circle.skip(*head as usize).take(*count as usize).map(seen).collect()
    }

    /// The element whose turn it is.
    pub fn element_in_turn(&self, values: &[u64]) -> &'static str {
        let turn = self.signals.iter().position(|it| it.name == "turn");
        turn.and_then(|at| NAMES.get(values[at] as usize)).unwrap_or(&"?")
    }
}
