//! Whether the painter always has time: its worst case, and the clocks that it gets.

use crate::Settings;
use crate::game::element::Element;
use crate::game::elements;
use crate::video::Geometry;
use dino_blocks::video::internals::BANK_BITS;
use dino_sprites::{Art, Placement, Pose, Sprite};

const CLOCKS_PER_SLOT: u64 = 5;
const CLOCKS_PER_ROW: u64 = 2;
/// A generous allowance for the tick itself, the walk through the layers and the hidden slots.
const TICK_CLOCKS: u64 = 3000;

/// Something that an element draws. Sizes are in game pixels.
#[derive(Clone, Debug)]
pub enum Load {
    /// One of these sprites.
    Sprite(Vec<Sprite>),
    /// This many of these sprites side by side, which between them cover the width once.
    Strip(u64, Vec<Sprite>),
    /// The dino's layers, in any pose and outfit.
    Dino,
    Outline(u64, u64),
    Solid(u64, u64),
}

impl Load {
    /// `count` slots, each with a sprite from `first` to `last`.
    pub fn sprites(count: u64, first: Sprite, last: Sprite) -> Vec<Self> {
        let family = Sprite::ALL.into_iter().filter(|sprite| (first..=last).contains(sprite));
        vec![Self::Sprite(family.collect()); count as usize]
    }

    fn clocks(&self, geometry: &Geometry, art: &Art) -> u64 {
        let (scale, columns) = (geometry.scale, geometry.columns());
        let area = |width: u64, height: u64| {
            CLOCKS_PER_SLOT + height * (width.min(columns) + CLOCKS_PER_ROW)
        };
        let image = |placed: Placement| area(placed.width.into(), placed.height.into());
        let placed = |&sprite: &Sprite| art.atlas().sprite(sprite);
        match self {
            Self::Sprite(any) => any.iter().map(placed).map(image).max().unwrap_or(0),
            Self::Strip(count, any) => {
                let rows = any.iter().map(|it| placed(it).height.into()).max().unwrap_or(0);
                area(columns, rows) + (count - 1) * area(0, rows)
            }
            Self::Dino => {
                let poses = (0..art.outfits().len())
                    .flat_map(|outfit| Pose::ALL.map(|pose| art.atlas().dino(outfit, pose)));
                poses.map(|layers| layers.map(image).iter().sum()).max().unwrap_or(0)
            }
            Self::Outline(width, height) => area(2, scale * height) + 2 * scale * width,
            Self::Solid(width, height) => area(scale * width, scale * height),
        }
    }
}

/// What one element says that it can draw.
pub struct Drawing {
    pub busiest: Vec<Load>,
    pub at_first: Vec<Load>,
    pub hides_the_rest: bool,
}

impl Drawing {
    /// `None` if the settings leave the element out.
    pub fn of<E: Element>(settings: &Settings) -> Option<Self> {
        let (busiest, at_first) = (E::busiest(settings), E::at_first(settings));
        E::build(settings).map(|_| Self { busiest, at_first, hides_the_rest: E::HIDES_THE_REST })
    }
}

/// The game clocks from the start of vertical blanking to the playfield's first line.
pub fn available_clocks(settings: &Settings, geometry: &Geometry) -> u64 {
    let mode = geometry.mode;
    let lines = u64::from(mode.vertical.blanking()) + geometry.playfield_lines().start;
    lines * u64::from(mode.horizontal.total()) * settings.game_clock_hz / mode.pixel_hz
}

/// The game clocks for a tick and its picture, if every slot is in use and at its largest.
pub fn worst_case_clocks(settings: &Settings, geometry: &Geometry, art: &Art) -> u64 {
    let drawings = elements::drawings(settings);
    let picture = |loads: fn(&Drawing) -> &[Load]| {
        let clocks = |it: &Drawing| loads(it).iter().map(|load| load.clocks(geometry, art)).sum();
        let together = drawings.iter().filter(|it| !it.hides_the_rest).map(clocks).sum();
        drawings.iter().map(clocks).fold(together, u64::max)
    };
    // The first page after a reset must be cleared in the same time, but has little on it.
    let first_frame = (1 << BANK_BITS) + picture(|it| &it.at_first);
    TICK_CLOCKS + picture(|it| &it.busiest).max(first_frame)
}
