//! The ground, the clouds and the night sky.

use super::FIELD_WIDTH;
use super::random::Random;

#[derive(Clone, Debug)]
pub struct Ground {
    /// The first tile's left edge.
    pub x: i32,
    pub is_bumpy: Vec<bool>,
}

impl Ground {
    pub const TILE_WIDTH: i32 = 600;

    pub fn new() -> Self {
        Self { x: 0, is_bumpy: vec![false, true, false] }
    }

    pub fn tick(&mut self, speed: i32, random: &mut Random) {
        self.x -= speed / 1000;
        if self.x <= -Self::TILE_WIDTH {
            self.x += Self::TILE_WIDTH;
            self.is_bumpy.remove(0);
            self.is_bumpy.push(random.coin());
        }
    }
}

#[derive(Clone, Debug)]
pub struct Cloud {
    pub x: i32,
    pub y: i32,
    gap: i32,
}

pub fn move_clouds(clouds: &mut Vec<Cloud>, random: &mut Random) {
    clouds.iter_mut().for_each(|cloud| cloud.x -= 1);
    let is_due =
        |newest: &Cloud| clouds.len() < 6 && FIELD_WIDTH - newest.x > newest.gap && random.coin();
    if clouds.last().is_none_or(is_due) {
        let (y, gap) = (random.between(30, 71), random.between(100, 400));
        clouds.push(Cloud { x: FIELD_WIDTH, y, gap });
    }
    clouds.retain(|cloud| cloud.x + 46 > 0);
}

#[derive(Clone, Debug)]
pub struct Sky {
    pub moon_phase: u8,
    pub moon_x: i32,
    pub stars: [(i32, i32); 2],
    drifted_ticks: i32,
}

impl Sky {
    pub fn new(moon_phase: u8) -> Self {
        Self { moon_phase, moon_x: FIELD_WIDTH - 50, stars: [(0, 0); 2], drifted_ticks: 0 }
    }

    pub fn begin_night(&mut self, random: &mut Random) {
        self.moon_phase = (self.moon_phase + 1) % 7;
        self.stars = [0, FIELD_WIDTH / 2]
            .map(|left| (random.between(left, left + FIELD_WIDTH / 2), random.between(0, 70)));
    }

    pub fn drift(&mut self) {
        self.drifted_ticks += 1;
        let ticks = self.drifted_ticks;
        let moved = |x: i32, hundredths: i32| {
            let x = x - (ticks * hundredths / 100 - (ticks - 1) * hundredths / 100);
            if x < -20 { FIELD_WIDTH } else { x }
        };
        self.moon_x = moved(self.moon_x, 25);
        self.stars.iter_mut().for_each(|star| star.0 = moved(star.0, 30));
    }
}
