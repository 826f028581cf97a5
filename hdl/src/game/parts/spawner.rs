use super::gap::Gap;
use super::obstacle::{Obstacle, ShapeNumber};
use crate::game::element::{Choice, Speed, World};
use crate::rules;
use crate::slot::{FIELD_WIDTH, X};
use dino_netlist::prelude::*;

const SHAPES_PER_KIND: u64 = 3;
const COIN: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Kind,
    Shape,
    Wind,
    Multiply,
    Gap,
}

/// What the spawner knows of each kind of obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct KindRow {
    base_gap: Bits<7>,
    flies: Bit,
    /// It appears as far past the right edge as its first shape is wide.
    start_x: X,
}

/// Chooses a new obstacle and the gap behind it, with random numbers as an element asks for them.
///
/// A kind is drawn again if the game is too slow for it, or if it would be the third in a row.
/// Hold `run` until `done`.
#[derive(LogicBlock, Documented, Default)]
pub struct Spawner {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub speed: Signal<In, Speed>,
    pub run: Signal<In, Bit>,
    pub random_range: Signal<Out, Choice>,
    /// High for one clock, with `obstacle` and `overhang`.
    pub done: Signal<Out, Bit>,
    pub obstacle: Signal<Out, Obstacle>,
    /// How far past the playfield's right edge the gap behind the obstacle ends.
    pub overhang: Signal<Out, Bits<12>>,
    step: Register<Step>,
    /// The newest obstacle's kind, and how many of that kind have come in a row.
    kind: Register<Bits<2>>,
    streak: Register<Bits<2>>,
    variant: Register<Bits<2>>,
    is_fast: Register<Bit>,
    drawn_kind: Signal<Local, Bits<2>>,
    repeats: Signal<Local, Bit>,
    shape: Signal<Local, ShapeNumber>,
    row: Signal<Local, KindRow>,
    /// A bit for each kind: the game is fast enough for it, and for all of its shapes.
    is_allowed: Signal<Local, Bits<4>>,
    may_vary: Signal<Local, Bits<4>>,
    kind_count: Parameter<Choice>,
    kinds: Vec<Parameter<KindRow>>,
    from_speeds: Vec<Parameter<Bits<15>>>,
    varies_from_speeds: Vec<Parameter<Bits<15>>>,
    widths: Vec<Parameter<Bits<7>>>,
    /// How far past the right edge each shape ends when it appears.
    lead_ins: Vec<Parameter<Bits<12>>>,
    gap: Gap,
}

impl Spawner {
    pub fn new() -> Self {
        let kinds = rules::kinds();
        let start_x = |kind: &rules::Kind| FIELD_WIDTH + kind.shapes[0].width();
        let row = |kind: &rules::Kind| KindRow {
            base_gap: kind.base_gap.into(),
            flies: kind.flies,
            start_x: start_x(kind).into(),
        };
        Self {
            kind_count: Parameter::new(kinds.len() as u64),
            kinds: Parameter::table(kinds.iter().map(row)),
            from_speeds: Parameter::table(kinds.iter().map(|kind| kind.from_speed)),
            varies_from_speeds: Parameter::table(kinds.iter().map(|kind| kind.varies_from_speed)),
            widths: Parameter::table(rules::by_shape(|_, shape| shape.width())),
            lead_ins: Parameter::table(rules::by_shape(|kind, shape| {
                start_x(kind) + shape.width() - FIELD_WIDTH
            })),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Spawner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, kind, streak, variant, is_fast);
        clock!(self, clock, gap);
        self.is_allowed.next = 0.into();
        self.may_vary.next = 0.into();
        for i in 0..self.kinds.len() {
            self.is_allowed.next = self.is_allowed.val().replace_bit(
                i,
                self.from_speeds[i].val() == 0
                    || self.speed.val().total >= self.from_speeds[i].val(),
            );
            self.may_vary.next = self.may_vary.val().replace_bit(
                i,
                self.varies_from_speeds[i].val() == 0
                    || self.speed.val().total >= self.varies_from_speeds[i].val(),
            );
        }
        self.drawn_kind.next = bit_cast::<2, 12>(self.world.val().random);
        self.repeats.next = self.drawn_kind.val() == self.kind.q.val();
        self.shape.next =
            (bit_cast::<4, 2>(self.kind.q.val()) << 2) | bit_cast::<4, 2>(self.variant.q.val());
        self.row.next = self.kinds[self.kind.q.val().index()].val();

        self.gap.start.next = self.step.q.val() == Step::Wind;
        self.gap.width.next = self.widths[self.shape.val().index()].val();
        self.gap.base.next = self.row.val().base_gap;
        self.gap.speed.next = self.speed.val();
        self.obstacle.next.shape = self.shape.val();
        self.obstacle.next.x = self.row.val().start_x;
        self.obstacle.next.is_fast = self.is_fast.q.val();
        self.overhang.next = self.lead_ins[self.shape.val().index()].val()
            + self.gap.least.val()
            + self.world.val().random;

        self.random_range.next = 0.into();
        self.done.next = false;
        if self.world.val().clear {
            self.step.d.next = Step::Kind;
            self.streak.d.next = 0.into();
        } else if self.run.val() {
            match self.step.q.val() {
                Step::Kind => {
                    self.random_range.next = self.kind_count.val();
                    if self.world.val().random_ready
                        && self.is_allowed.val().get_bit(self.drawn_kind.val().index())
                        && !(self.repeats.val() && self.streak.q.val() == 2)
                    {
                        self.step.d.next = Step::Shape;
                        self.kind.d.next = self.drawn_kind.val();
                        self.streak.d.next = 1.into();
                        if self.repeats.val() {
                            self.streak.d.next = self.streak.q.val() + 1;
                        }
                    }
                }
                Step::Shape => {
                    self.random_range.next = SHAPES_PER_KIND.into();
                    if self.world.val().random_ready {
                        self.step.d.next = Step::Wind;
                        self.variant.d.next = 0.into();
                        if self.may_vary.val().get_bit(self.kind.q.val().index()) {
                            self.variant.d.next = bit_cast::<2, 12>(self.world.val().random);
                        }
                    }
                }
                Step::Wind => {
                    if self.row.val().flies {
                        self.random_range.next = COIN.into();
                    }
                    if self.world.val().random_ready || !self.row.val().flies {
                        self.step.d.next = Step::Multiply;
                        self.is_fast.d.next =
                            self.row.val().flies && self.world.val().random.get_bit(0);
                    }
                }
                Step::Multiply => {
                    if self.gap.done.val() {
                        self.step.d.next = Step::Gap;
                    }
                }
                Step::Gap => {
                    self.random_range.next = self.gap.choices.val();
                    if self.world.val().random_ready {
                        self.step.d.next = Step::Kind;
                        self.done.next = true;
                    }
                }
            }
        }
    }
}
