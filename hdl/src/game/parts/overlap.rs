//! Whether two boxes overlap.

use dino_netlist::prelude::*;

pub type Edge = Bits<8>;

/// Added to every edge, so that edges on either side of the dino's corner compare as unsigned.
pub const EDGE_BIAS: u64 = 128;

/// A box. It covers `left` and `top`, and stops short of `right` and `bottom`.
#[value]
pub struct Edges {
    pub left: Edge,
    pub right: Edge,
    pub top: Edge,
    pub bottom: Edge,
}

/// `a < b`, compared four bits at a time.
///
/// A wider comparison would be put on a carry chain. Against a constant that takes about ten
/// cells where this takes three, and the collision test needs over a hundred of them.
#[function]
fn is_less(a: Edge, b: Edge) -> bool {
    a[4..8] < b[4..8] || (a[4..8] == b[4..8] && a[..4] < b[..4])
}

/// Whether two boxes share a pixel, with no clock. Boxes that only touch do not.
#[block]
pub struct Overlap {
    pub a: In<Edges>,
    pub b: In<Edges>,
    pub overlaps: Out<bool>,
}

#[logic]
impl Overlap {
    fn logic() {
        // Each must start before the other ends, both across and down.
        let meet_across = is_less(a.left, b.right) && is_less(b.left, a.right);
        let meet_down = is_less(a.top, b.bottom) && is_less(b.top, a.bottom);
        overlaps = meet_across && meet_down;
    }
}
