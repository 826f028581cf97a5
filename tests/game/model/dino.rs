//! Jumping, ducking and dropping.

use super::{Rules, rounded};

pub const X: i32 = 24;
pub const GROUND_Y: i32 = 93;
/// Velocities are in ten-thousandths of a pixel a tick.
const PIXEL: i32 = 10_000;

#[derive(Clone, Debug)]
pub struct Dino {
    pub y: i32,
    pub ducking: bool,
    pub flight: Option<Flight>,
}

#[derive(Clone, Debug)]
pub struct Flight {
    velocity: i32,
    armed: bool,
    dropping: bool,
}

impl Dino {
    pub const STANDING: Self = Self { y: GROUND_Y, ducking: false, flight: None };

    pub fn tick(&mut self, rules: &Rules, speed: i32, jump: bool, duck: bool) {
        self.ducking &= duck;
        if jump && self.flight.is_none() && !self.ducking {
            // A tenth of a speed in thousandths is the same number of ten-thousandths.
            let velocity = -rules.jump_strength - speed;
            self.flight = Some(Flight { velocity, armed: false, dropping: false });
        }
        let Some(flight) = &mut self.flight else {
            self.ducking = duck;
            return;
        };

        if !jump {
            flight.cut();
        }
        if duck && !flight.dropping {
            flight.velocity = PIXEL;
        }
        flight.dropping = duck;

        self.y += rounded(flight.velocity * if flight.dropping { 3 } else { 1 }, PIXEL);
        flight.velocity += rules.gravity;
        flight.armed |= self.y < 63 || flight.dropping;
        if self.y < 30 || flight.dropping {
            flight.cut();
        }
        if self.y >= GROUND_Y {
            *self = Self { ducking: flight.dropping, ..Self::STANDING };
        }
    }
}

impl Flight {
    fn cut(&mut self) {
        if self.armed {
            self.velocity = self.velocity.max(-5 * PIXEL);
        }
    }
}
