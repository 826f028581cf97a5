//! What the model would draw, without the X-ray or the test pattern.

use super::obstacles::Kind;
use super::scenery::Ground;
use super::{FIELD_WIDTH, Model, dino};
use dino_sim::bench::Slot;
use dino_sim::{Button, Phase};
use dino_sprites::{Pose, Sprite};

fn sprite(sprite: Sprite, x: i32, y: i32) -> Slot {
    Slot::Sprite { sprite, at: (x, y), is_faded: false }
}

/// The member of a family of sprites that comes `steps` after its first.
fn nth(first: Sprite, steps: i32) -> Sprite {
    Sprite::ALL[first.id() as usize + steps as usize]
}

fn text(text: &str, left: i32, is_faded: bool) -> Vec<Slot> {
    let glyph = |(column, character): (i32, char)| {
        let sprite = nth(Sprite::Digit0, "0123456789HI".find(character)? as i32);
        Some(Slot::Sprite { sprite, at: (left + 11 * column, 10), is_faded })
    };
    (0..).zip(text.chars()).filter_map(glyph).collect()
}

/// The same picture with legs and wings at their first position, and text from left to right.
pub fn without_animation(mut slots: Vec<Slot>) -> Vec<Slot> {
    for slot in &mut slots {
        match slot {
            Slot::Dino { pose: pose @ Pose::RunB, .. } => *pose = Pose::RunA,
            Slot::Dino { pose: pose @ Pose::DuckB, .. } => *pose = Pose::DuckA,
            Slot::Sprite { sprite: sprite @ Sprite::BirdDown, .. } => *sprite = Sprite::BirdUp,
            _ => {}
        }
    }
    let glyph_x = |slot: &Slot| match *slot {
        Slot::Sprite { sprite, at, .. } if sprite <= Sprite::LetterI => Some(at.0),
        _ => None,
    };
    for glyphs in slots.chunk_by_mut(|a, b| glyph_x(a).is_some() && glyph_x(b).is_some()) {
        glyphs.sort_by_key(glyph_x);
    }
    slots
}

impl Model {
    /// The slots from back to front, as [`without_animation`] leaves them.
    pub fn picture(&self) -> Vec<Slot> {
        [
            self.scenery(),
            self.obstacles(),
            self.dino(),
            self.hearts(),
            self.scores(),
            self.notices(),
        ]
        .concat()
    }

    fn scenery(&self) -> Vec<Slot> {
        let (sky, ground) = (&self.round.sky, &self.round.ground);
        let mut slots = Vec::new();
        if self.round.night.level() > 0 {
            slots.push(sprite(Sprite::Star0, sky.stars[0].0, sky.stars[0].1));
            slots.push(sprite(Sprite::Star1, sky.stars[1].0, sky.stars[1].1));
            slots.push(sprite(nth(Sprite::Moon0, sky.moon_phase.into()), sky.moon_x, 30));
        }
        slots.extend(self.round.clouds.iter().map(|cloud| sprite(Sprite::Cloud, cloud.x, cloud.y)));
        for (index, &is_bumpy) in (0..).zip(&ground.is_bumpy) {
            let tile = if is_bumpy { Sprite::GroundBumpy } else { Sprite::GroundFlat };
            slots.push(sprite(tile, ground.x + index * Ground::TILE_WIDTH, 127));
        }
        slots
    }

    fn obstacles(&self) -> Vec<Slot> {
        let first = |kind: Kind| match kind {
            Kind::SmallCactus => Sprite::SmallCactus1,
            Kind::LargeCactus => Sprite::LargeCactus1,
            Kind::Bird => Sprite::BirdUp,
        };
        let list = self.round.obstacles.list.iter();
        list.map(|it| sprite(nth(first(it.kind), it.size - 1), it.x, it.y)).collect()
    }

    fn dino(&self) -> Vec<Slot> {
        let (body, blink) = (&self.round.dino, &self.round.blink);
        let pose = match self.phase {
            Phase::Waiting if blink.is_shut => Pose::Blink,
            Phase::Waiting => Pose::Wait,
            Phase::Crashed => Pose::Crash,
            Phase::Running if body.flight.is_some() => Pose::Jump,
            Phase::Running if body.ducking => Pose::DuckA,
            Phase::Running => Pose::RunA,
        };
        let layer = |layer: usize| {
            let sinks = layer >= 2 && blink.is_exhaling();
            Slot::Dino { pose, layer, at: (dino::X, body.y + i32::from(sinks)) }
        };
        if self.round.immunity % 8 < 4 { (0..4).map(layer).collect() } else { Vec::new() }
    }

    fn hearts(&self) -> Vec<Slot> {
        let heart = |index: u32| {
            let heart = if index < self.round.lives { Sprite::Heart } else { Sprite::EmptyHeart };
            sprite(heart, 8 + 16 * index as i32, 10)
        };
        let count = self.round.lives_at_start;
        if count > 1 { (0..count).map(heart).collect() } else { Vec::new() }
    }

    fn scores(&self) -> Vec<Slot> {
        let score = &self.round.score;
        let mut slots = Vec::new();
        if self.high_score > 0 {
            let room = if score.shown().max(self.high_score) > 99_999 { 20 } else { 0 };
            slots = text(&format!("HI {:05}", self.high_score), FIELD_WIDTH - 166 - room, true);
        }
        if !score.is_hidden() {
            slots.extend(text(&format!("{:05}", score.shown()), FIELD_WIDTH - 66, false));
        }
        slots
    }

    fn notices(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        // The bench has no sensor to hear.
        if self.inputs.has(Button::BodyControl) {
            slots.push(sprite(Sprite::NoSensor, 160, 7));
        }
        if self.phase == Phase::Crashed {
            slots.push(sprite(Sprite::GameOver, 205 + 20, 42));
            slots.push(sprite(Sprite::Restart, 282 + 20, 75));
        } else if self.phase == Phase::Waiting {
            slots.push(sprite(Sprite::Title, 285, 42));
            slots.push(sprite(Sprite::PressJump, 285, 75));
        }
        slots
    }
}
