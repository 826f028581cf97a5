use dino_netlist::prelude::*;

/// About 5 ms of the prescaler's strobes.
const DEAF_STROBES: u64 = 15;

/// Cleans up a button without delaying it.
///
/// The first edge reaches `level` in three clocks. The pin is then ignored for 4.5 to 4.8 ms, while
/// it bounces. So a spike of one clock counts as a press, and contacts that bounce longer may too.
#[block]
pub struct Debouncer {
    /// A [`Prescaler`](crate::Prescaler)'s.
    pub strobe: In<bool>,
    /// May change at any time.
    pub raw: In<bool>,
    /// The button, on this clock and without its bounces.
    pub level: Out<Register<bool>>,
    deaf_strobes_left: Register<Bits<4>>,
    pin: Synchronizer,
}

#[logic]
impl Debouncer {
    fn logic() {
        pin = In { raw };
        if deaf_strobes_left != 0 {
            if strobe {
                next.deaf_strobes_left -= 1;
            }
        } else if pin.settled != level {
            next.level = pin.settled;
            next.deaf_strobes_left = DEAF_STROBES;
        }
    }
}
