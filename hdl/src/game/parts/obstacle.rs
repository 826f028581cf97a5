//! An obstacle, as the queue keeps it and as others see it.

use crate::rules::{self, DINO_BOXES, DUCKING_BOX, GROUND_Y, HitBox, Kind, Shape};
use crate::slot::X;
use dino_netlist::prelude::*;

/// 4 × kind + shape.
pub type ShapeNumber = Bits<4>;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Obstacle {
    pub shape: ShapeNumber,
    pub x: X,
    /// If it flies, whether it is faster than the ground or slower.
    pub is_fast: Bit,
}

/// The least that gets the dino past a shape.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Tactic {
    Jump,
    Duck,
    Run,
}

/// What follows from an obstacle's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Facts {
    pub sprite: Bits<6>,
    pub width: Bits<7>,
    pub y: Bits<7>,
    pub flies: Bit,
    pub tactic: Tactic,
}

impl Facts {
    /// A table by shape number.
    pub fn table() -> Vec<Parameter<Self>> {
        Parameter::table(rules::by_shape(Self::of))
    }

    fn of(kind: &Kind, shape: &Shape) -> Self {
        let lowest = shape.boxes.iter().map(|b| shape.y + b.y + b.height).max().unwrap_or(0);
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
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sighting {
    /// There is one. If not, the rest means nothing.
    pub exists: Bit,
    pub shape: ShapeNumber,
    pub x: X,
    /// `x` plus its width, which is always positive.
    pub right: X,
    pub y: Bits<7>,
    pub tactic: Tactic,
}
