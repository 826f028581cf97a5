//! The shapes that can collide, as measured from Chrome's game.

use dino_sprites::{Pose, Sprite};

/// The dino's left edge.
pub const DINO_X: u64 = 24;
/// The dino's top edge when it stands on the ground.
pub const GROUND_Y: u64 = 93;

/// A collision box, in game pixels from the top-left corner of its sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HitBox {
    /// Its left edge.
    pub x: u64,
    /// Its top edge.
    pub y: u64,
    /// Its width.
    pub width: u64,
    /// Its height.
    pub height: u64,
}

/// Chrome measures its boxes from one pixel inside the sprite's corner, and so do these tables.
const fn inset(x: u64, y: u64, width: u64, height: u64) -> HitBox {
    HitBox { x: x + 1, y: y + 1, width, height }
}

/// Nothing outside this box counts, even though a ducking dino's head sticks out of it.
pub const DINO_OUTER_BOX: HitBox = inset(0, 0, 42, 45);

/// The running dino's boxes, and last the ducking dino's only one.
pub const DINO_BOXES: [HitBox; 7] = [
    inset(22, 0, 17, 16),
    inset(1, 18, 30, 9),
    inset(10, 35, 14, 8),
    inset(1, 24, 29, 5),
    inset(5, 30, 21, 4),
    inset(9, 34, 15, 4),
    inset(1, 18, 55, 25),
];
pub const DUCKING_BOX: usize = 6;

/// The most boxes that an obstacle may have.
pub const OBSTACLE_BOXES: usize = 5;

/// A kind of obstacle. It comes in three shapes, which are sizes or heights.
pub struct Kind {
    /// The speed from which it appears, in thousandths of a pixel a tick.
    pub from_speed: u64,
    /// Below this speed it takes only its first shape.
    pub varies_from_speed: u64,
    /// The least gap behind it is its width times the speed, plus this.
    pub base_gap: u64,
    /// It flaps between its sprite and the next, and moves 0.8 faster or slower than the ground.
    pub flies: bool,
    pub shapes: [Shape; 3],
}

pub struct Shape {
    pub sprite: Sprite,
    pub y: u64,
    pub boxes: Vec<HitBox>,
}

/// Every kind of obstacle. The circuit has room for four.
pub fn kinds() -> Vec<Kind> {
    use Sprite::{
        LargeCactus1, LargeCactus2, LargeCactus3, SmallCactus1, SmallCactus2, SmallCactus3,
    };
    let small = [inset(0, 7, 5, 27), inset(4, 0, 6, 34), inset(10, 4, 7, 14)];
    let large = [inset(0, 12, 7, 38), inset(8, 0, 7, 49), inset(13, 10, 10, 38)];
    let bird = [
        inset(15, 15, 16, 5),
        inset(18, 21, 24, 6),
        inset(2, 14, 4, 3),
        inset(6, 10, 4, 7),
        inset(10, 8, 6, 9),
    ];
    vec![
        Kind {
            from_speed: 0,
            varies_from_speed: 0,
            base_gap: 72,
            flies: false,
            shapes: cacti([SmallCactus1, SmallCactus2, SmallCactus3], 105, small),
        },
        Kind {
            from_speed: 0,
            varies_from_speed: 7_000,
            base_gap: 72,
            flies: false,
            shapes: cacti([LargeCactus1, LargeCactus2, LargeCactus3], 90, large),
        },
        Kind {
            from_speed: 8_500,
            varies_from_speed: 0,
            base_gap: 90,
            flies: true,
            shapes: [100, 75, 50].map(|y| Shape { sprite: Sprite::BirdUp, y, boxes: bird.into() }),
        },
    ]
}

/// One cactus, and groups of two and three. In a group the middle box stretches.
fn cacti(sprites: [Sprite; 3], y: u64, boxes: [HitBox; 3]) -> [Shape; 3] {
    sprites.map(|sprite| {
        let ([left, mut middle, mut right], width) = (boxes, u64::from(sprite.size().0));
        if sprite != sprites[0] {
            middle.width = width - left.width - right.width;
            right.x = width - right.width + 1;
        }
        Shape { sprite, y, boxes: vec![left, middle, right] }
    })
}

impl Shape {
    pub fn width(&self) -> u64 {
        self.sprite.size().0.into()
    }

    pub fn height(&self) -> u64 {
        self.sprite.size().1.into()
    }
}

/// A table with a row for each of the 16 shape numbers, which are 4 × kind + shape.
pub fn by_shape<T: Default>(row: impl Fn(&Kind, &Shape) -> T) -> Vec<T> {
    let kinds = kinds();
    let shape = |number: usize| {
        let kind = kinds.get(number / 4)?;
        Some(row(kind, kind.shapes.get(number % 4)?))
    };
    (0..16).map(|number| shape(number).unwrap_or_default()).collect()
}

/// The collision boxes of an obstacle's sprite. Other sprites have none.
pub fn sprite_boxes(sprite: Sprite) -> Vec<HitBox> {
    let boxes = by_shape(|kind, shape| {
        let ids = shape.sprite.id()..=shape.sprite.id() + u64::from(kind.flies);
        ids.contains(&sprite.id()).then(|| shape.boxes.clone())
    });
    boxes.into_iter().flatten().next().unwrap_or_default()
}

/// The dino's collision boxes in a pose.
pub fn pose_boxes(pose: Pose) -> Vec<HitBox> {
    let (running, ducking) = DINO_BOXES.split_at(DUCKING_BOX);
    if matches!(pose, Pose::DuckA | Pose::DuckB) { ducking.into() } else { running.into() }
}

/// The y and the width of each shape number, for reading the queue from outside.
#[doc(hidden)]
pub fn obstacle_y_and_width() -> Vec<(u64, u64)> {
    by_shape(|_, shape| (shape.y, shape.width()))
}
