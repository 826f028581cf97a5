use dino_netlist::prelude::*;

/// Keeps a press that comes and goes between two ticks, so that the second tick sees it.
#[derive(LogicBlock, Documented, Default)]
pub struct PressLatch {
    pub clock: Signal<In, Clock>,
    /// Must already be on this clock.
    pub level: Signal<In, Bit>,
    /// High on the clock at which `is_pressed` is sampled.
    pub forget: Signal<In, Bit>,
    /// `level` is high, or has risen since `forget` was last high.
    pub is_pressed: Signal<Out, Bit>,
    was_high: Register<Bit>,
    has_risen: Register<Bit>,
}

#[circuit]
impl Logic for PressLatch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_high, has_risen);
        self.is_pressed.next = self.level.val() || self.has_risen.q.val();
        self.was_high.d.next = self.level.val();
        if self.forget.val() {
            self.has_risen.d.next = false;
        } else if self.level.val() && !self.was_high.q.val() {
            self.has_risen.d.next = true;
        }
    }
}
