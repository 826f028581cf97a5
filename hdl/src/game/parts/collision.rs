//! Chrome's collision test, with every pair of boxes compared at once.

use super::obstacle::{ShapeNumber, Sighting};
use super::overlap::{EDGE_BIAS, Edges, Overlap};
use crate::rules::{self, DINO_BOXES, DINO_OUTER_BOX, DINO_X, DUCKING_BOX, HitBox, OBSTACLE_BOXES};
use crate::slot::Y;
use dino_netlist::prelude::*;

/// A bit for each of [`DINO_BOXES`].
pub type DinoBoxes = Bits<7>;
/// A bit for each of an obstacle's boxes.
pub type ObstacleBoxes = Bits<OBSTACLE_BOXES>;

const DINO_BOX_COUNT: usize = DINO_BOXES.len();
const WHEN_DUCKING: u64 = 1 << DUCKING_BOX;
const WHEN_UPRIGHT: u64 = WHEN_DUCKING - 1;

// An obstacle's outer box is its sprite less one pixel all round. It meets the dino's outer box
// when the sprite's edges lie strictly inside these limits.
const RIGHT_MUST_PASS: u64 = DINO_X + DINO_OUTER_BOX.x + 1;
const LEFT_MUST_PRECEDE: i64 = (DINO_X + DINO_OUTER_BOX.x + DINO_OUTER_BOX.width - 1) as i64;
const BOTTOM_MUST_PASS: i64 = (DINO_OUTER_BOX.y + 1) as i64;
const TOP_MUST_PRECEDE: i64 = (DINO_OUTER_BOX.y + DINO_OUTER_BOX.height - 1) as i64;

fn edges(hit_box: &HitBox, bias: u64) -> Edges {
    let (left, top) = (hit_box.x + bias, hit_box.y + bias);
    let (right, bottom) = (left + hit_box.width, top + hit_box.height);
    Edges { left: left.into(), right: right.into(), top: top.into(), bottom: bottom.into() }
}

/// Which of the dino's boxes one of an obstacle's boxes overlaps, with no clock.
#[derive(LogicBlock, Documented, Default)]
pub struct BoxTest {
    /// The box, from its obstacle's corner. One whose `right` is 0 is unused, and overlaps nothing.
    pub own: Signal<In, Edges>,
    /// The obstacle's corner from the dino's, plus 128.
    pub offset_x: Signal<In, Bits<8>>,
    pub offset_y: Signal<In, Bits<8>>,
    /// The dino's boxes that count.
    pub wanted: Signal<In, DinoBoxes>,
    pub overlapped: Signal<Out, DinoBoxes>,
    placed: Signal<Local, Edges>,
    each: Signal<Local, DinoBoxes>,
    dino_boxes: Vec<Parameter<Edges>>,
    pairs: [Overlap; DINO_BOX_COUNT],
}

impl BoxTest {
    fn new() -> Self {
        let dino_boxes = DINO_BOXES.iter().map(|hit_box| edges(hit_box, EDGE_BIAS));
        Self { dino_boxes: Parameter::table(dino_boxes), ..Self::default() }
    }
}

#[circuit]
impl Logic for BoxTest {
    #[hdl_gen]
    fn update(&mut self) {
        self.placed.next.left = self.offset_x.val() + self.own.val().left;
        self.placed.next.right = self.offset_x.val() + self.own.val().right;
        self.placed.next.top = self.offset_y.val() + self.own.val().top;
        self.placed.next.bottom = self.offset_y.val() + self.own.val().bottom;
        self.each.next = 0.into();
        for i in 0..DINO_BOX_COUNT {
            self.pairs[i].a.next = self.placed.val();
            self.pairs[i].b.next = self.dino_boxes[i].val();
            self.each.next = self.each.val().replace_bit(i, self.pairs[i].overlaps.val());
        }
        self.overlapped.next = 0.into();
        if self.own.val().right.any() {
            self.overlapped.next = self.each.val() & self.wanted.val();
        }
    }
}

/// Whether the dino touches an obstacle: their outer boxes overlap, and so do two of their boxes.
///
/// The outputs answer for the inputs at the last `sample`, from the clock after it.
#[derive(LogicBlock, Documented, Default)]
pub struct Collision {
    pub clock: Signal<In, Clock>,
    pub sample: Signal<In, Bit>,
    pub obstacle: Signal<In, Sighting>,
    pub dino_y: Signal<In, Y>,
    pub ducking: Signal<In, Bit>,
    pub hit: Signal<Out, Bit>,
    /// The boxes that take part in the hit.
    pub dino_boxes_hit: Signal<Out, DinoBoxes>,
    pub obstacle_boxes_hit: Signal<Out, ObstacleBoxes>,
    /// The obstacle's top and bottom, from the dino's top.
    top: Signal<Local, Y>,
    bottom: Signal<Local, Y>,
    outer_boxes_meet: Signal<Local, Bit>,
    shape: Register<ShapeNumber>,
    offset_x: Register<Bits<8>>,
    offset_y: Register<Bits<8>>,
    /// The dino's boxes for its pose, or none if the outer boxes miss.
    wanted: Register<DinoBoxes>,
    heights: Vec<Parameter<Y>>,
    /// For each of an obstacle's boxes, a table by shape.
    boxes: Vec<Vec<Parameter<Edges>>>,
    tests: Vec<BoxTest>,
}

impl Collision {
    pub fn new() -> Self {
        let table = |index: usize| {
            Parameter::table(rules::by_shape(|_, shape| {
                shape.boxes.get(index).map(|b| edges(b, 0)).unwrap_or_default()
            }))
        };
        Self {
            heights: Parameter::table(rules::by_shape(|_, shape| shape.height())),
            boxes: (0..OBSTACLE_BOXES).map(table).collect(),
            tests: (0..OBSTACLE_BOXES).map(|_| BoxTest::new()).collect(),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Collision {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shape, offset_x, offset_y, wanted);
        self.top.next = bit_cast::<10, 7>(self.obstacle.val().y) - self.dino_y.val();
        self.bottom.next = self.top.val() + self.heights[self.obstacle.val().shape.index()].val();
        self.outer_boxes_meet.next = self.obstacle.val().exists
            && self.obstacle.val().right > RIGHT_MUST_PASS
            && signed_cast(self.obstacle.val().x) < LEFT_MUST_PRECEDE.into()
            && signed_cast(self.bottom.val()) > BOTTOM_MUST_PASS.into()
            && signed_cast(self.top.val()) < TOP_MUST_PRECEDE.into();

        if self.sample.val() {
            // When the outer boxes meet, eight bits are enough for any distance.
            self.shape.d.next = self.obstacle.val().shape;
            self.offset_x.d.next = bit_cast::<8, 12>(self.obstacle.val().x) + (EDGE_BIAS - DINO_X);
            self.offset_y.d.next = bit_cast::<8, 10>(self.top.val()) ^ EDGE_BIAS;
            if !self.outer_boxes_meet.val() {
                self.wanted.d.next = 0.into();
            } else if self.ducking.val() {
                self.wanted.d.next = WHEN_DUCKING.into();
            } else {
                self.wanted.d.next = WHEN_UPRIGHT.into();
            }
        }

        self.dino_boxes_hit.next = 0.into();
        self.obstacle_boxes_hit.next = 0.into();
        for i in 0..OBSTACLE_BOXES {
            self.tests[i].own.next = self.boxes[i][self.shape.q.val().index()].val();
            self.tests[i].offset_x.next = self.offset_x.q.val();
            self.tests[i].offset_y.next = self.offset_y.q.val();
            self.tests[i].wanted.next = self.wanted.q.val();
            self.dino_boxes_hit.next = self.dino_boxes_hit.val() | self.tests[i].overlapped.val();
            self.obstacle_boxes_hit.next =
                self.obstacle_boxes_hit.val().replace_bit(i, self.tests[i].overlapped.val().any());
        }
        self.hit.next = self.obstacle_boxes_hit.val().any();
    }
}
