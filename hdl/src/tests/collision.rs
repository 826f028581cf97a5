//! The collision block, against Chrome's answers and against counting pixels.

use super::{Rig, kind_number, rows};
use crate::game::parts::collision::Collision;
use crate::rules::{self, DINO_BOXES, DUCKING_BOX, HitBox, Shape};

/// Ours stands at 24, and the vectors' at 50.
const DINO_X: i64 = 24;
const VECTORS_SHIFT: i64 = 50 - DINO_X;

#[derive(Clone, Copy, Debug)]
struct Scene {
    kind: usize,
    variant: usize,
    x: i64,
    dino_y: i64,
    ducking: bool,
}

/// Samples a scene, and gives `hit`.
fn hits(rig: &mut Rig, scene: Scene, shape: &Shape) -> bool {
    let right = scene.x + shape.width().cast_signed();
    rig.set(&[
        // The queue drops an obstacle as soon as it has left the screen.
        ("obstacle_exists", (right > 0).into()),
        ("obstacle_shape", (4 * scene.kind + scene.variant) as i64),
        ("obstacle_x", scene.x),
        ("obstacle_right", right),
        ("obstacle_y", shape.y.cast_signed()),
        ("dino_y", scene.dino_y),
        ("ducking", scene.ducking.into()),
    ]);
    rig.pulse("sample", 1);
    rig.get("hit") == 1
}

#[test]
fn every_row_of_chromes_collisions_is_reproduced() {
    let (mut rig, kinds) = (Rig::new(&Collision::default()), rules::KINDS);
    let number = |text: &str| text.parse::<i64>().unwrap();
    let mut checked = 0;
    for row @ [pose, dino_y, kind, size, y, ranges] in rows(include_str!("vectors/collision.csv")) {
        let kind = kind_number(kind);
        let variant = if kinds[kind].flies { (100 - number(y)) / 25 } else { number(size) - 1 };
        let (variant, dino_y, ducking) = (variant as usize, number(dino_y), pose == "duck");
        let shape = &kinds[kind].shapes[variant];
        assert_eq!(shape.y.to_string(), y);
        let expected = ranges.split_whitespace().flat_map(|range| {
            let (first, last) = range.split_once(':').unwrap();
            number(first)..=number(last)
        });
        let found = (-60..130).filter(|x| {
            hits(&mut rig, Scene { kind, variant, x: x - VECTORS_SHIFT, dino_y, ducking }, shape)
        });
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{row:?}");
        checked += 1;
    }
    assert_eq!(checked, 1692);
}

/// Whether some pixel is in both boxes, when the second one's sprite is `offset` from the first's.
fn share_a_pixel(a: &HitBox, b: &HitBox, offset: (i64, i64)) -> bool {
    let span = |start: u64, length: u64| start.cast_signed()..(start + length).cast_signed();
    span(b.x, b.width).any(|x| span(a.x, a.width).contains(&(x + offset.0)))
        && span(b.y, b.height).any(|y| span(a.y, a.height).contains(&(y + offset.1)))
}

/// A bit for each of the dino's boxes in a hit, and one for each of the obstacle's.
fn boxes_hit(scene: Scene, shape: &Shape) -> (u64, u64) {
    let offset = (scene.x - DINO_X, shape.y.cast_signed() - scene.dino_y);
    let outer =
        |width: u64, height: u64| HitBox { x: 1, y: 1, width: width - 2, height: height - 2 };
    let mut masks = (0, 0);
    if share_a_pixel(&outer(44, 47), &outer(shape.width(), shape.height()), offset) {
        for (i, ours) in DINO_BOXES.iter().enumerate() {
            for (j, theirs) in shape.boxes().iter().enumerate() {
                if scene.ducking == (i == DUCKING_BOX) && share_a_pixel(ours, theirs, offset) {
                    masks = (masks.0 | 1 << i, masks.1 | 1 << j);
                }
            }
        }
    }
    masks
}

/// A cactus leaves two of its five boxes unused, and no bit may be set for those.
#[test]
fn hits_and_their_boxes_equal_a_brute_force_check_near_and_far() {
    let (mut rig, kinds) = (Rig::new(&Collision::default()), rules::KINDS);
    // Far enough to show any distance that wraps.
    let places = Vec::from_iter((-75..80).chain((80..700).step_by(37)));
    let poses = Vec::from_iter((-150..=93).step_by(9).map(|y| (y, false)).chain([(93, true)]));
    for (kind, variant) in (0..9).map(|number| (number / 3, number % 3)) {
        let shape = &kinds[kind].shapes[variant];
        for &(dino_y, ducking) in &poses {
            for &x in &places {
                let scene = Scene { kind, variant, x, dino_y, ducking };
                let (hit, expected) = (hits(&mut rig, scene, shape), boxes_hit(scene, shape));
                let found = (rig.get("boxes_hit_dino"), rig.get("boxes_hit_obstacle"));
                assert_eq!((hit, found), (expected.0 != 0, expected), "{scene:?}");
            }
        }
    }
}
