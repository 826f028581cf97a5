use crate::slot::{FIELD_WIDTH, X};
use dino_netlist::prelude::*;

/// The last place before the left edge.
const LEFTMOST_X: i64 = -20;

/// The x of something in the night sky, which drifts left and comes back on the right.
#[block]
pub struct Drifter {
    /// Go to `new_x`.
    pub place: In<bool>,
    pub new_x: In<X>,
    /// Move one pixel.
    pub drift: In<bool>,
    pub x: Out<Register<X>>,
}

#[logic]
impl Drifter {
    fn logic() {
        if place {
            next.x = new_x;
        } else if drift {
            next.x = if x == LEFTMOST_X { FIELD_WIDTH } else { x - 1 };
        }
    }
}
