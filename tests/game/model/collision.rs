//! Whether the dino touches an obstacle.

use super::obstacles::{Kind, Obstacle};

/// x, y, width and height.
pub type Rect = (i32, i32, i32, i32);

/// The dino's sub-boxes on the field, when its top-left corner is at `x`, `y`.
pub fn dino_boxes(x: i32, y: i32, ducking: bool) -> Vec<Rect> {
    let standing = [
        (22, 0, 17, 16),
        (1, 18, 30, 9),
        (10, 35, 14, 8),
        (1, 24, 29, 5),
        (5, 30, 21, 4),
        (9, 34, 15, 4),
    ];
    placed(if ducking { &[(1, 18, 55, 25)] } else { &standing }, x, y)
}

/// An obstacle's sub-boxes on the field.
pub fn obstacle_boxes(obstacle: &Obstacle) -> Vec<Rect> {
    let mut boxes = match obstacle.kind {
        Kind::SmallCactus => vec![(0, 7, 5, 27), (4, 0, 6, 34), (10, 4, 7, 14)],
        Kind::LargeCactus => vec![(0, 12, 7, 38), (8, 0, 7, 49), (13, 10, 10, 38)],
        Kind::Bird => {
            vec![(15, 15, 16, 5), (18, 21, 24, 6), (2, 14, 4, 3), (6, 10, 4, 7), (10, 8, 6, 9)]
        }
    };
    if obstacle.size > 1 {
        boxes[1].2 = obstacle.width() - boxes[0].2 - boxes[2].2;
        boxes[2].0 = obstacle.width() - boxes[2].2;
    }
    placed(&boxes, obstacle.x, obstacle.y)
}

/// Every pair of a box of the dino's and one of the obstacle's that makes a hit.
pub fn hits(x: i32, y: i32, ducking: bool, obstacle: &Obstacle) -> Vec<(Rect, Rect)> {
    let outer = (obstacle.x + 1, obstacle.y + 1, obstacle.width() - 2, obstacle.kind.unit().1 - 2);
    if !overlap((x + 1, y + 1, 42, 45), outer) {
        return Vec::new();
    }
    let theirs = obstacle_boxes(obstacle);
    dino_boxes(x, y, ducking)
        .into_iter()
        .flat_map(|ours| theirs.iter().map(move |&theirs| (ours, theirs)))
        .filter(|&(ours, theirs)| overlap(ours, theirs))
        .collect()
}

/// Sub-boxes are measured from a corner that is inset by a pixel.
fn placed(boxes: &[Rect], x: i32, y: i32) -> Vec<Rect> {
    boxes.iter().map(|b| (x + 1 + b.0, y + 1 + b.1, b.2, b.3)).collect()
}

/// By brute force: some column and some row are in both.
fn overlap(a: Rect, b: Rect) -> bool {
    (a.0..a.0 + a.2).any(|x| (b.0..b.0 + b.2).contains(&x))
        && (a.1..a.1 + a.3).any(|y| (b.1..b.1 + b.3).contains(&y))
}
