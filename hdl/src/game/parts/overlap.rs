//! Whether two boxes overlap.

use dino_netlist::prelude::*;

/// Added to every edge, so that edges on either side of the dino's corner compare as unsigned.
pub const EDGE_BIAS: u64 = 128;

/// A box. It covers `left` and `top`, and stops short of `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Edges {
    pub left: Bits<8>,
    pub right: Bits<8>,
    pub top: Bits<8>,
    pub bottom: Bits<8>,
}

/// `a < b`, with no clock, compared four bits at a time.
///
/// A wider comparison would be put on a carry chain. Against a constant that takes about ten
/// cells where this takes three, and the collision test needs over a hundred of them.
#[derive(LogicBlock, Documented, Default)]
pub struct LessThan {
    pub a: Signal<In, Bits<8>>,
    pub b: Signal<In, Bits<8>>,
    pub is_less: Signal<Out, Bit>,
}

#[circuit]
impl Logic for LessThan {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_less.next = self.a.val().get_bits::<4>(4) < self.b.val().get_bits::<4>(4)
            || (self.a.val().get_bits::<4>(4) == self.b.val().get_bits::<4>(4)
                && self.a.val().get_bits::<4>(0) < self.b.val().get_bits::<4>(0));
    }
}

/// Whether two boxes share a pixel, with no clock. Boxes that only touch do not.
#[derive(LogicBlock, Documented, Default)]
pub struct Overlap {
    pub a: Signal<In, Edges>,
    pub b: Signal<In, Edges>,
    pub overlaps: Signal<Out, Bit>,
    a_starts_left: LessThan,
    b_starts_left: LessThan,
    a_starts_above: LessThan,
    b_starts_above: LessThan,
}

#[circuit]
impl Logic for Overlap {
    #[hdl_gen]
    fn update(&mut self) {
        self.a_starts_left.a.next = self.a.val().left;
        self.a_starts_left.b.next = self.b.val().right;
        self.b_starts_left.a.next = self.b.val().left;
        self.b_starts_left.b.next = self.a.val().right;
        self.a_starts_above.a.next = self.a.val().top;
        self.a_starts_above.b.next = self.b.val().bottom;
        self.b_starts_above.a.next = self.b.val().top;
        self.b_starts_above.b.next = self.a.val().bottom;
        // Each must start before the other ends, both across and down.
        self.overlaps.next = self.a_starts_left.is_less.val()
            && self.b_starts_left.is_less.val()
            && self.a_starts_above.is_less.val()
            && self.b_starts_above.is_less.val();
    }
}
