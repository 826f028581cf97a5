//! What is in the way, and when more comes.

use super::random::Random;
use super::{FIELD_WIDTH, rounded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    SmallCactus,
    LargeCactus,
    Bird,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub kind: Kind,
    /// How many stand side by side.
    pub size: i32,
    pub x: i32,
    pub y: i32,
    /// In thousandths of a pixel a tick.
    pub speed_offset: i32,
    pub gap: i32,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::SmallCactus, Self::LargeCactus, Self::Bird];

    pub fn unit(self) -> (i32, i32) {
        match self {
            Self::SmallCactus => (17, 35),
            Self::LargeCactus => (25, 50),
            Self::Bird => (46, 40),
        }
    }
}

impl Obstacle {
    pub fn width(&self) -> i32 {
        self.kind.unit().0 * self.size
    }

    /// The least and the greatest gap that may follow it.
    pub fn gap_bounds(&self, speed: i32) -> (i32, i32) {
        let base = if self.kind == Kind::Bird { 90 } else { 72 };
        let least = rounded(self.width() * speed, 1000) + base;
        (least, rounded(3 * least, 2))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// Oldest first.
    pub list: Vec<Obstacle>,
    history: Vec<Kind>,
}

impl Obstacles {
    pub fn tick(&mut self, speed: i32, may_spawn: bool, random: &mut Random) {
        for obstacle in &mut self.list {
            obstacle.x -= (speed + obstacle.speed_offset) / 1000;
        }
        self.list.retain(|obstacle| obstacle.x + obstacle.width() > 0);
        let has_room = |newest: &Obstacle| newest.x + newest.width() + newest.gap < FIELD_WIDTH;
        if may_spawn && self.list.last().is_none_or(has_room) {
            self.spawn(speed, random);
        }
    }

    fn spawn(&mut self, speed: i32, random: &mut Random) {
        let kind = loop {
            let kind = Kind::ALL[random.below(3) as usize];
            let is_too_slow = kind == Kind::Bird && speed < 8500;
            if !is_too_slow && !self.history.ends_with(&[kind, kind]) {
                break kind;
            }
        };
        let choice = random.below(3);
        let (size, y, speed_offset) = match kind {
            Kind::SmallCactus => (1 + choice, 105, 0),
            Kind::LargeCactus => (if speed < 7000 { 1 } else { 1 + choice }, 90, 0),
            Kind::Bird => (1, 100 - 25 * choice, if random.coin() { 800 } else { -800 }),
        };
        let x = FIELD_WIDTH + kind.unit().0;
        let mut obstacle = Obstacle { kind, size, x, y, speed_offset, gap: 0 };
        let (least, most) = obstacle.gap_bounds(speed);
        obstacle.gap = random.between(least, most);
        self.list.push(obstacle);
        self.history.push(kind);
    }
}
