use super::gap::{Distance, Gap};
use super::obstacle::{Obstacle, ShapeNumber, Width};
use crate::game::element::{Choice, FineSpeed, Speed, World};
use crate::rules::{self, KIND_BITS, KINDS, Kind};
use crate::slot::{FIELD_WIDTH, X};
use dino_netlist::prelude::*;

type KindNumber = Bits<KIND_BITS>;

const KIND_COUNT: usize = KINDS.len();
const SHAPES_PER_KIND: u64 = 3;
const COIN: u64 = 2;

#[value]
enum Step {
    Kind,
    Shape,
    Wind,
    Multiply,
    Gap,
}

/// What the spawner knows of each kind of obstacle.
#[value]
struct KindRow {
    from_speed: FineSpeed,
    varies_from_speed: FineSpeed,
    base_gap: Width,
    flies: bool,
    start_x: X,
}

fn kind_row(kind: &Kind) -> (&'static str, KindRow) {
    let row = KindRow {
        from_speed: kind.from_speed.into(),
        varies_from_speed: kind.varies_from_speed.into(),
        base_gap: kind.base_gap.into(),
        flies: kind.flies,
        start_x: ((FIELD_WIDTH + lead_in(kind)) as i64).into(),
    };
    (kind.name, row)
}

/// A kind appears as far past the right edge as its first shape is wide.
fn lead_in(kind: &Kind) -> u64 {
    kind.shapes[0].width()
}

/// Chooses a new obstacle and the gap behind it, with random numbers as an element asks for them.
///
/// A kind is drawn again if the game is too slow for it, or if it would be the third in a row.
/// Hold `run` until `done`.
#[block]
pub struct Spawner {
    pub world: In<World>,
    pub speed: In<Speed>,
    pub run: In<bool>,
    pub random_range: Out<Choice>,
    /// High for one clock, with `obstacle` and `overhang`.
    pub done: Out<bool>,
    pub obstacle: Out<Obstacle>,
    /// How far past the playfield's right edge the gap behind the obstacle ends.
    pub overhang: Out<Distance>,
    step: Register<Step>,
    /// The newest obstacle's kind, and how many of that kind have come in a row.
    kind: Register<KindNumber>,
    streak: Register<Bits<2>>,
    variant: Register<Bits<2>>,
    is_fast: Register<bool>,
    #[default(Parameter::labelled(KINDS.iter().map(kind_row)))]
    kinds: Vec<Parameter<KindRow>>,
    #[default(rules::table(|_, shape| shape.width()))]
    widths: Vec<Parameter<Width>>,
    /// How far past the right edge each shape ends when it appears.
    #[default(rules::table(|kind, shape| lead_in(kind) + shape.width()))]
    right_edges: Vec<Parameter<Distance>>,
    gap: Gap,
}

#[logic]
impl Spawner {
    fn logic() {
        let drawn_kind = world.random as KindNumber;
        let repeats = drawn_kind == kind;
        let is_allowed = speed.total >= kinds[drawn_kind].from_speed && !(repeats && streak == 2);
        let shape: ShapeNumber = concat(kind, variant);
        let row = kinds[kind];

        gap = In { start: step == Step::Wind, width: widths[shape], base: row.base_gap, speed };
        obstacle = Obstacle { shape, x: row.start_x, is_fast };
        overhang = right_edges[shape] + gap.least + world.random;

        random_range = 0;
        done = false;
        if world.clear {
            next.step = Step::Kind;
            next.streak = 0;
        } else if run {
            match step {
                Step::Kind => {
                    random_range = KIND_COUNT;
                    if world.random_ready && is_allowed {
                        next.step = Step::Shape;
                        next.kind = drawn_kind;
                        next.streak = if repeats { streak + 1 } else { 1 };
                    }
                }
                Step::Shape => {
                    random_range = SHAPES_PER_KIND;
                    if world.random_ready {
                        next.step = Step::Wind;
                        next.variant = if speed.total >= row.varies_from_speed {
                            world.random[..2]
                        } else {
                            0
                        };
                    }
                }
                Step::Wind => {
                    if row.flies {
                        random_range = COIN;
                    }
                    if world.random_ready || !row.flies {
                        next.step = Step::Multiply;
                        next.is_fast = row.flies && world.random.bit(0);
                    }
                }
                Step::Multiply => {
                    if gap.done {
                        next.step = Step::Gap;
                    }
                }
                Step::Gap => {
                    random_range = gap.choices;
                    if world.random_ready {
                        next.step = Step::Kind;
                        done = true;
                    }
                }
            }
        }
    }
}
