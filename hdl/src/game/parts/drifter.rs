use crate::slot::{FIELD_WIDTH, X};
use dino_netlist::prelude::*;

/// The last place before the left edge, −20, in two's complement.
const LEFTMOST_X: u64 = 4096 - 20;

/// The x of something in the night sky, which drifts left and comes back on the right.
#[derive(LogicBlock, Documented, Default)]
pub struct Drifter {
    pub clock: Signal<In, Clock>,
    /// Go to `new_x`.
    pub place: Signal<In, Bit>,
    pub new_x: Signal<In, X>,
    /// Move one pixel.
    pub drift: Signal<In, Bit>,
    pub x: Signal<Out, X>,
    position: Register<X>,
}

#[circuit]
impl Logic for Drifter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, position);
        self.x.next = self.position.q.val();
        if self.place.val() {
            self.position.d.next = self.new_x.val();
        } else if self.drift.val() && self.position.q.val() == LEFTMOST_X {
            self.position.d.next = FIELD_WIDTH.into();
        } else if self.drift.val() {
            self.position.d.next = self.position.q.val() - 1;
        }
    }
}
