//! Tells which of our boards a project's own constraints are for, and so what its ports are wired to.

use super::LARGEST_FILE_BYTES;
use super::read::Constraints;
use crate::Board;
use crate::board::role::Role;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// The rest of a part number is its package and its speed, which people get wrong.
const PART_LETTERS: usize = 5;

/// What is on one pin of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PinUse {
    Clock,
    Hsync,
    Vsync,
    /// Red, green or blue, counting from 0, and one of its bits, from the least significant.
    Colour {
        colour: usize,
        weight: usize,
    },
    /// While it is low, the video chip gives black.
    Unblank,
    VideoClock,
    /// The reset's too.
    Button {
        is_active_low: bool,
    },
    Switch,
}

/// A board that a constraint file is for.
pub struct Recognized {
    /// What its maker calls it.
    pub title: String,
    /// The rate of the pin that is [`PinUse::Clock`].
    pub clock_hz: u64,
    /// By the name of each bit of a port, such as `rgb[3]`.
    pub uses: BTreeMap<String, PinUse>,
}

impl Recognized {
    /// The built-in board with this file's FPGA on which it puts the most of `ports`. `None` unless that
    /// includes both syncs, and colours.
    pub fn from_file(path: &Path, ports: &[&str]) -> Option<Self> {
        let file =
            Constraints::read(&dino_files::read_text(path, LARGEST_FILE_BYTES).ok()?).ok()?;
        let is_of_the_design =
            |name: &str| name.split('[').next().is_some_and(|port| ports.contains(&port));
        let pins = Vec::from_iter(
            file.pins.iter().filter(|pin| !pin.is_commented && is_of_the_design(&pin.name)),
        );
        let on_board = |board: Board| {
            let uses = uses_on(&board);
            let uses = BTreeMap::from_iter(
                pins.iter().filter_map(|pin| Some((pin.name.clone(), *uses.get(&pin.at)?))),
            );
            let count = |is_wanted: fn(&&PinUse) -> bool| uses.values().filter(is_wanted).count();
            let has_video = count(|it| matches!(it, PinUse::Hsync | PinUse::Vsync)) == 2
                && count(|it| matches!(it, PinUse::Colour { .. })) >= 3;
            let is_same_part = file.property("", &["DEVICE"]).is_none_or(|part| {
                part.get(..PART_LETTERS).is_some_and(|start| {
                    board.part().to_uppercase().starts_with(&start.to_uppercase())
                })
            });
            (has_video && is_same_part).then(|| Self {
                title: board.title().into(),
                clock_hz: board.clock_hz,
                uses,
            })
        };
        Board::built_in().into_iter().filter_map(on_board).max_by_key(|board| board.uses.len())
    }
}

fn uses_on(board: &Board) -> HashMap<&String, PinUse> {
    let mut uses = HashMap::new();
    for port in board.ports.iter().chain(&board.pools.buttons) {
        for (weight, at) in port.wiring.at.0.iter().enumerate() {
            let own = match port.role {
                Role::Clock => PinUse::Clock,
                Role::Hsync => PinUse::Hsync,
                Role::Vsync => PinUse::Vsync,
                Role::Red => PinUse::Colour { colour: 0, weight },
                Role::Green => PinUse::Colour { colour: 1, weight },
                Role::Blue => PinUse::Colour { colour: 2, weight },
                Role::De => PinUse::Unblank,
                Role::VideoClock => PinUse::VideoClock,
                Role::Reset | Role::Input => {
                    PinUse::Button { is_active_low: port.wiring.active_low }
                }
                _ => continue,
            };
            uses.insert(at, own);
        }
    }
    uses.extend(board.pools.switches.iter().map(|port| (&port.wiring.at.0[0], PinUse::Switch)));
    uses
}
