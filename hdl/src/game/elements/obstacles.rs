use crate::game::element::{Element, Speed, World};
use crate::game::parts::obstacle::{Facts, Obstacle, Sighting};
use crate::game::parts::queue::{Position, Queue};
use crate::game::parts::spawner::Spawner;
use crate::slot::{BLANK_SLOT, FIELD_WIDTH, X};
use crate::{Settings, rules};
use dino_netlist::prelude::*;

/// A game starts with this many ticks of open ground.
const QUIET_TICKS: u64 = 180;
/// A flyer moves floor(speed ± 0.8), so the speed's fraction decides whether that is a pixel.
const GAINS_FROM_THOUSANDTHS: u64 = 200;
const LOSES_BELOW_THOUSANDTHS: u64 = 800;
const TICKS_PER_WINGBEAT: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Begin,
    Move,
    Retire,
    Decide,
    Spawn,
}

/// The obstacles, oldest first. Each tick they move left, and one may go and one may come.
///
/// A new one comes when the gap behind the newest has come into view, or when none is left.
#[derive(LogicBlock, Documented, Default)]
pub struct Obstacles {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub speed: Signal<In, Speed>,
    pub may_spawn: Signal<In, Bit>,
    pub look_at: Signal<In, Position>,
    /// The obstacle at `look_at`, with no clock, except while this block moves or draws its own.
    pub sighting: Signal<Out, Sighting>,
    /// How far the newest obstacle must still move before the next is due. Negative when it is due.
    pub gap_left: Signal<Out, Bits<13>>,
    step: Register<Step>,
    cursor: Register<Position>,
    quiet_ticks_left: Register<Bits<8>>,
    /// How far past the right edge the newest gap ends. It stops once it is negative.
    overhang: Register<Bits<13>>,
    wing_ticks: Register<Bits<4>>,
    wings_down: Register<Bit>,
    position: Signal<Local, Position>,
    facts: Signal<Local, Facts>,
    right: Signal<Local, X>,
    /// The pixels that the obstacle at the cursor moves.
    stride: Signal<Local, Bits<5>>,
    is_due: Signal<Local, Bit>,
    shapes: Vec<Parameter<Facts>>,
    queue: Queue<Obstacle>,
    spawner: Spawner,
}

impl Obstacles {
    pub fn new(settings: &Settings) -> Self {
        Self {
            shapes: Facts::table(),
            queue: Queue::new(most_at_once(settings)),
            spawner: Spawner::new(),
            ..Self::default()
        }
    }
}

/// The most obstacles that can exist together, which is at the start, when gaps are shortest.
pub fn most_at_once(settings: &Settings) -> u64 {
    let kinds = rules::kinds();
    let narrowest = kinds.iter().map(|kind| kind.shapes[0].width()).min().unwrap_or(0);
    let least_gap = |kind: &rules::Kind| {
        (kind.shapes[0].width() as f64 * settings.start_speed) as u64 + kind.base_gap
    };
    // From one right edge to the next lie a gap, a start as far off screen as a cactus is wide, and
    // the cactus. The oldest right edge is above 0, and a new one comes only if a gap ends on screen.
    let gap = kinds.iter().map(least_gap).min().unwrap_or(0);
    2 + (FIELD_WIDTH - gap) / (gap + 2 * narrowest)
}

#[circuit]
impl Logic for Obstacles {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, cursor, quiet_ticks_left, overhang, wing_ticks, wings_down);
        clock!(self, clock, queue, spawner);
        if self.element.turn.val() {
            self.position.next = self.cursor.q.val();
        } else if self.element.drawn.val() {
            self.position.next = bit_cast::<3, 7>(self.world.val().slot_index);
        } else {
            self.position.next = self.look_at.val();
        }
        self.queue.clear.next = self.world.val().clear;
        self.queue.position.next = self.position.val();
        self.facts.next = self.shapes[self.queue.item.val().shape.index()].val();
        self.right.next = self.queue.item.val().x + bit_cast::<12, 7>(self.facts.val().width);
        self.sighting.next.exists = self.position.val() < self.queue.count.val();
        self.sighting.next.shape = self.queue.item.val().shape;
        self.sighting.next.x = self.queue.item.val().x;
        self.sighting.next.right = self.right.val();
        self.sighting.next.y = self.facts.val().y;
        self.sighting.next.tactic = self.facts.val().tactic;
        self.gap_left.next = self.overhang.q.val();
        self.is_due.next = self.overhang.q.val().get_bit(12);

        self.stride.next = self.speed.val().whole;
        if self.queue.item.val().is_fast {
            if self.speed.val().thousandths >= GAINS_FROM_THOUSANDTHS {
                self.stride.next = self.speed.val().whole + 1;
            }
        } else if self.facts.val().flies && self.speed.val().thousandths < LOSES_BELOW_THOUSANDTHS {
            self.stride.next = self.speed.val().whole - 1;
        }
        self.queue.new_item.next = self.spawner.obstacle.val();
        if self.step.q.val() == Step::Move {
            self.queue.new_item.next = self.queue.item.val();
            self.queue.new_item.next.x =
                self.queue.item.val().x - bit_cast::<12, 5>(self.stride.val());
        }

        self.spawner.world.next = self.world.val();
        self.spawner.speed.next = self.speed.val();
        self.spawner.run.next = self.step.q.val() == Step::Spawn;
        self.element.random_range.next = self.spawner.random_range.val();
        self.queue.push.next = self.spawner.done.val();

        self.queue.replace.next = false;
        self.queue.pop.next = false;
        self.element.done.next = false;
        if self.world.val().clear {
            self.step.d.next = Step::Begin;
            self.quiet_ticks_left.d.next = QUIET_TICKS.into();
            self.wing_ticks.d.next = 0.into();
            self.wings_down.d.next = false;
        } else if self.element.turn.val() {
            match self.step.q.val() {
                Step::Begin => {
                    self.cursor.d.next = 0.into();
                    if !self.world.val().moving {
                        self.element.done.next = true;
                    } else if self.quiet_ticks_left.q.val().any() {
                        self.quiet_ticks_left.d.next = self.quiet_ticks_left.q.val() - 1;
                        self.element.done.next = true;
                    } else {
                        self.step.d.next = Step::Move;
                        self.wing_ticks.d.next = self.wing_ticks.q.val() + 1;
                        if self.wing_ticks.q.val() == TICKS_PER_WINGBEAT - 1 {
                            self.wing_ticks.d.next = 0.into();
                            self.wings_down.d.next = !self.wings_down.q.val();
                        }
                    }
                }
                Step::Move => {
                    if self.sighting.val().exists {
                        self.queue.replace.next = true;
                        self.cursor.d.next = self.cursor.q.val() + 1;
                        // The gap moves with the newest obstacle.
                        if self.cursor.q.val() + 1 == self.queue.count.val() && !self.is_due.val() {
                            self.overhang.d.next =
                                self.overhang.q.val() - bit_cast::<13, 5>(self.stride.val());
                        }
                    } else {
                        self.step.d.next = Step::Retire;
                        self.cursor.d.next = 0.into();
                    }
                }
                Step::Retire => {
                    self.step.d.next = Step::Decide;
                    self.queue.pop.next = self.right.val().get_bit(11) || !self.right.val().any();
                }
                Step::Decide => {
                    self.cursor.d.next = self.queue.count.val();
                    if self.may_spawn.val() && (self.is_due.val() || !self.queue.count.val().any())
                    {
                        self.step.d.next = Step::Spawn;
                    } else {
                        self.step.d.next = Step::Begin;
                        self.element.done.next = true;
                    }
                }
                Step::Spawn => {
                    if self.spawner.done.val() {
                        self.step.d.next = Step::Begin;
                        self.overhang.d.next = bit_cast::<13, 12>(self.spawner.overhang.val());
                        self.element.done.next = true;
                    }
                }
            }
        }

        self.element.slot_count.next = bit_cast::<7, 3>(self.queue.count.val());
        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.sprite = bit_cast::<9, 6>(
            self.facts.val().sprite + (self.facts.val().flies && self.wings_down.q.val()),
        );
        self.element.slot.next.x = self.queue.item.val().x;
        self.element.slot.next.y = bit_cast::<10, 7>(self.facts.val().y);
    }
}
