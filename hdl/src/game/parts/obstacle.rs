//! An obstacle, as the queue keeps it and as others see it.

use crate::rules::{self, DINO_BOXES, DUCKING_BOX, GROUND_Y, HitBox, Kind, SHAPE_BITS, Shape};
use crate::slot::{X, Y};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

/// 4 × kind + shape.
pub type ShapeNumber = Bits<SHAPE_BITS>;
/// An obstacle's, in game pixels.
pub type Width = Bits<7>;

#[value]
pub struct Obstacle {
    pub shape: ShapeNumber,
    pub x: X,
    /// If it flies, whether it is faster than the ground or slower.
    pub is_fast: bool,
}

/// The least that gets the dino past a shape.
#[value]
pub enum Tactic {
    Jump,
    Duck,
    Run,
}

/// What follows from an obstacle's shape.
#[value]
pub struct Facts {
    pub sprite: Bits<{ clog2(Sprite::ALL.len()) }>,
    pub width: Width,
    pub y: Bits<8>,
    pub flies: bool,
    pub tactic: Tactic,
}

impl Facts {
    /// A table by shape number.
    pub fn table() -> Vec<Parameter<Self>> {
        rules::table(Self::of)
    }

    fn of(kind: &Kind, shape: &Shape) -> Self {
        let lowest = shape.boxes().iter().map(|b| shape.y + b.y + b.height).max().unwrap_or(0);
        let passes_over = |boxes: &[HitBox]| boxes.iter().all(|b| lowest <= GROUND_Y + b.y);
        let tactic = match DINO_BOXES.split_at(DUCKING_BOX) {
            (running, _) if passes_over(running) => Tactic::Run,
            (_, ducking) if passes_over(ducking) => Tactic::Duck,
            _ => Tactic::Jump,
        };
        Self {
            sprite: shape.sprite.id().into(),
            width: shape.width().into(),
            y: shape.y.into(),
            flies: kind.flies,
            tactic,
        }
    }
}

/// The obstacle at one place in the queue.
#[value]
pub struct Sighting {
    /// There is one. If not, the rest means nothing.
    pub exists: bool,
    pub shape: ShapeNumber,
    pub x: X,
    /// `x` plus its width, which is always positive.
    pub right: X,
    pub y: Y,
    pub tactic: Tactic,
}
