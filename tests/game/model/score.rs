//! The score, its flashing, and the nights that it brings.

use super::rounded;

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// In thousandths of a pixel.
    distance: i64,
    /// The hundred on show, and the ticks since it was reached.
    pub flash: Option<(u32, u32)>,
}

impl Score {
    /// The points that the distance is worth, which go on bringing nights after the score is full.
    pub fn earned(&self) -> u32 {
        rounded(((self.distance + 999) / 1000) as i32, 40) as u32
    }

    pub fn points(&self) -> u32 {
        self.earned().min(999_999)
    }

    pub fn shown(&self) -> u32 {
        self.flash.map_or(self.points(), |(hundred, _)| hundred)
    }

    pub fn is_hidden(&self) -> bool {
        self.flash.is_some_and(|(_, ticks)| (1..=124).contains(&ticks) && (ticks - 1) % 31 < 14)
    }

    pub fn tick(&mut self, speed: i32) {
        let before = self.points();
        self.distance += i64::from(speed);
        self.flash = match self.flash {
            Some((hundred, ticks)) if ticks < 125 => Some((hundred, ticks + 1)),
            _ => (self.points() / 100 > before / 100).then(|| (self.points(), 0)),
        };
    }
}

#[derive(Clone, Debug, Default)]
pub struct Night {
    /// The ticks since nightfall, while it is night.
    pub age: Option<u32>,
    darkness: i32,
}

impl Night {
    pub fn level(&self) -> u8 {
        (self.darkness / 64) as u8
    }

    pub fn tick(&mut self, is_due: bool) {
        self.darkness = (self.darkness + if self.age.is_some() { 45 } else { -45 }).clamp(0, 4050);
        self.age = match self.age {
            Some(age) => (age + 1 < 721).then_some(age + 1),
            None => is_due.then_some(0),
        };
    }
}
