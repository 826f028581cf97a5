use crate::game::parts::collision::Collision;
use crate::game::parts::obstacle::{Facts, ShapeNumber, Sighting};
use crate::rules::{self, DINO_BOXES, DINO_OUTER_BOX, DINO_X, DUCKING_BOX, GROUND_Y};
use crate::rules::{HitBox, OBSTACLE_BOXES};
use crate::slot::{X, Y};
use dino_netlist::prelude::*;

/// Wide enough for no sum to wrap.
type Length = Signed<14>;

#[value]
struct Area {
    x: Length,
    y: Length,
    width: Length,
    height: Length,
}

fn area(HitBox { x, y, width, height }: HitBox) -> Area {
    let [x, y, width, height] = [x, y, width, height].map(|it| (it as i64).into());
    Area { x, y, width, height }
}

/// Whether two areas share a pixel, when the second one's origin is `across` and `down` from the first's.
#[function]
fn meet(a: Area, b: Area, across: Length, down: Length) -> bool {
    let left = b.x + across;
    let top = b.y + down;
    b.width > 0
        && left < a.x + a.width
        && a.x < left + b.width
        && top < a.y + a.height
        && a.y < top + b.height
}

fn outer_areas() -> Vec<Parameter<Area>> {
    rules::table(|_, it| {
        area(HitBox { x: 1, y: 1, width: it.width() - 2, height: it.height() - 2 })
    })
}

fn inner_areas(index: usize) -> Vec<Parameter<Area>> {
    rules::table(|_, shape| shape.boxes().get(index).copied().map(area).unwrap_or_default())
}

/// Holds the collision test, with its short sums and split comparisons, to plain arithmetic.
#[block]
pub struct PlainBoxes {
    pub shape: In<ShapeNumber>,
    pub x: In<X>,
    pub dino_y: In<Y>,
    pub ducking: In<bool>,
    #[default(Facts::table())]
    facts: Vec<Parameter<Facts>>,
    #[default(outer_areas())]
    outer: Vec<Parameter<Area>>,
    #[default((0..OBSTACLE_BOXES).map(inner_areas).collect())]
    inner: Vec<Vec<Parameter<Area>>>,
    collision: Collision,
}

#[logic]
impl PlainBoxes {
    fn logic() {
        assume!(x > -128 && x < 1024 && dino_y > -256 && dino_y <= GROUND_Y, "both are in reach");
        let own = facts[shape];
        let right = x + own.width as X;
        let obstacle =
            Sighting { exists: right > 0, shape, x, right, y: own.y as Y, tactic: own.tactic };
        collision = In { sample: true, obstacle, dino_y, ducking };

        let across = x as Length - DINO_X;
        let down = own.y as Length - dino_y as Length;
        let mut inner_boxes_meet = false;
        for j in 0..OBSTACLE_BOXES {
            let theirs = inner[j][shape];
            for (i, ours) in DINO_BOXES.into_iter().enumerate() {
                inner_boxes_meet |=
                    ducking == (i == DUCKING_BOX) && meet(area(ours), theirs, across, down);
            }
        }
        let hit = inner_boxes_meet && meet(area(DINO_OUTER_BOX), outer[shape], across, down);
        assert!(
            collision.hit == past(hit),
            "the parallel collision equals a plain comparison of boxes"
        );
        cover!(collision.hit, "there is a hit");
    }
}
