//! Whether the painter always has time: its worst case, and the clocks that it gets.

use crate::game::elements::{clouds::MAX_CLOUDS, obstacles};
use crate::slot::{FIELD_HEIGHT, FIELD_WIDTH};
use crate::video::framebuffer::BANK_BITS;
use crate::video::geometry::Geometry;
use crate::{Settings, rules};
use dino_sprites::{Art, Placement, Pose, Sprite};

const CLOCKS_PER_SLOT: u64 = 5;
const CLOCKS_PER_ROW: u64 = 2;
/// A generous allowance for the tick itself, the walk through the layers and the hidden slots.
const TICK_CLOCKS: u64 = 3000;

/// The game clocks from the start of vertical blanking to the playfield's first line.
pub fn available_clocks(settings: &Settings, geometry: &Geometry) -> u64 {
    let mode = geometry.mode;
    let lines = u64::from(mode.vertical.blanking()) + geometry.playfield_lines().start;
    lines * u64::from(mode.horizontal.total()) * settings.game_clock_hz / mode.pixel_hz
}

/// The game clocks for a tick and its picture, if every slot is in use and at its largest.
pub fn worst_case_clocks(settings: &Settings, geometry: &Geometry, art: &Art) -> u64 {
    use Sprite::{Cloud, Digit0, EmptyHeart, GameOver, GroundBumpy, GroundFlat, Heart, LetterI};
    use Sprite::{Moon0, Moon6, NoSensor, Restart, Star0, Star1};
    let scale = geometry.scale;
    let area = |width: u64, height: u64| {
        CLOCKS_PER_SLOT + height * (width.min(geometry.columns()) + CLOCKS_PER_ROW)
    };
    let image = |placed: Placement| area(placed.width.into(), placed.height.into());
    let largest = |ids: &mut dyn Iterator<Item = u64>| {
        ids.map(|id| image(art.atlas().sprite(Sprite::ALL[id as usize]))).max().unwrap_or(0)
    };
    let any_of = |first: Sprite, last: Sprite| largest(&mut (first.id()..=last.id()));
    let one = |sprite: Sprite| any_of(sprite, sprite);

    let sky = any_of(Moon0, Moon6) + 2 * any_of(Star0, Star1) + MAX_CLOUDS * one(Cloud);
    // However the three tiles lie, they cover the width once.
    let ground_rows = [GroundFlat, GroundBumpy].map(|tile| art.atlas().sprite(tile).height);
    let ground_rows = u64::from(ground_rows[0].max(ground_rows[1]));
    let ground = area(geometry.columns(), ground_rows) + 2 * area(0, ground_rows);
    let ids = rules::by_shape(|kind, shape| {
        vec![shape.sprite.id(), shape.sprite.id() + u64::from(kind.flies)]
    });
    let obstacle_count = obstacles::most_at_once(settings);
    let obstacles = obstacle_count * largest(&mut ids.into_iter().flatten());
    let poses = (0..art.outfits().len())
        .flat_map(|outfit| Pose::ALL.map(|pose| art.atlas().dino(outfit, pose)));
    let dino = poses.map(|layers| layers.map(image).iter().sum()).max().unwrap_or(0);
    let hearts = u64::from(settings.lives.max(settings.body_lives)) * any_of(Heart, EmptyHeart);
    let notices = 14 * any_of(Digit0, LetterI) + one(GameOver) + one(Restart) + one(NoSensor);
    // No figure of the X-ray has more edge than 200 pixels, but for five bars and the radar.
    let xray = scale * scale * 2400 + scale * 200 * (obstacle_count * 4 + 12);
    let xray = if settings.xray_block { xray } else { 0 };
    let game = sky + ground + obstacles + dino + hearts + notices + xray;

    let pattern = 7 * area(64 * scale, 48 * scale) + scale * (2 * FIELD_WIDTH + 4 * FIELD_HEIGHT);
    // The first page after a reset must be cleared in the same time, but has little on it.
    let first_frame = (1 << BANK_BITS) + pattern.max(ground + dino + hearts + notices + xray);
    TICK_CLOCKS + game.max(first_frame)
}
