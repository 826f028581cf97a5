use dino_netlist::prelude::*;

/// Keeps a press that comes and goes between two ticks, so that the second tick sees it.
#[block]
pub struct PressLatch {
    /// Must already be on this clock.
    pub level: In<bool>,
    /// High on the clock at which `is_pressed` is sampled.
    pub forget: In<bool>,
    /// `level` is high, or has risen since `forget` was last high.
    pub is_pressed: Out<bool>,
    was_high: Register<bool>,
    has_risen: Register<bool>,
}

#[logic]
impl PressLatch {
    fn logic() {
        is_pressed = level || has_risen;
        next.was_high = level;
        if forget {
            next.has_risen = false;
        } else if level && !was_high {
            next.has_risen = true;
        }
    }
}
