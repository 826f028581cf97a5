use crate::game::element::{Element, World};
use crate::game::parts::queue::Queue;
use crate::slot::{BLANK_SLOT, FIELD_WIDTH};
use dino_netlist::prelude::*;
use dino_sprites::Sprite;

pub const MAX_CLOUDS: u64 = 6;
const CLOUD: u64 = Sprite::Cloud.id();
/// At this age a cloud has left the screen.
const LIFE_TICKS: u64 = FIELD_WIDTH + Sprite::Cloud.size().0 as u64;
const HIGHEST_Y: u64 = 30;
const Y_CHOICES: u64 = 42;
/// The next cloud may come when the newest has gone further than 100 to 400 pixels.
const LEAST_WAIT_TICKS: u64 = 101;
const WAIT_CHOICES: u64 = 301;
const COIN: u64 = 2;

/// All clouds move alike, so each keeps its birthday and not its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Cloud {
    born: Bits<10>,
    depth: Bits<6>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Drift,
    Retire,
    Toss,
    Height,
    Wait,
}

/// Up to six clouds, which come in on the right and move one pixel a tick.
#[derive(LogicBlock, Documented, Default)]
pub struct Clouds {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    step: Register<Step>,
    /// Ticks of drifting. It wraps, but no cloud lives to see that twice.
    today: Register<Bits<10>>,
    wait_ticks: Register<Bits<9>>,
    age: Signal<Local, Bits<10>>,
    queue: Queue<Cloud>,
}

impl Clouds {
    pub fn new() -> Self {
        Self { queue: Queue::new(MAX_CLOUDS), ..Self::default() }
    }
}

#[circuit]
impl Logic for Clouds {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, today, wait_ticks);
        clock!(self, clock, queue);
        self.age.next = self.today.q.val() - self.queue.item.val().born;
        self.queue.clear.next = self.world.val().clear;
        self.queue.new_item.next.born = self.today.q.val();
        self.queue.new_item.next.depth = bit_cast::<6, 12>(self.world.val().random);
        self.queue.replace.next = false;
        match self.step.q.val() {
            Step::Retire => self.queue.position.next = 0.into(),
            Step::Height => self.queue.position.next = self.queue.count.val(),
            _ => self.queue.position.next = bit_cast::<3, 7>(self.world.val().slot_index),
        }

        self.queue.push.next = false;
        self.queue.pop.next = false;
        self.element.done.next = false;
        self.element.random_range.next = 0.into();
        if self.world.val().clear {
            self.step.d.next = Step::Drift;
            self.today.d.next = 0.into();
            self.wait_ticks.d.next = 0.into();
        } else if self.element.turn.val() {
            match self.step.q.val() {
                Step::Drift => {
                    if self.world.val().moving {
                        self.step.d.next = Step::Retire;
                        self.today.d.next = self.today.q.val() + 1;
                        if self.wait_ticks.q.val().any() {
                            self.wait_ticks.d.next = self.wait_ticks.q.val() - 1;
                        }
                    } else {
                        self.element.done.next = true;
                    }
                }
                Step::Retire => {
                    self.queue.pop.next = self.age.val() == LIFE_TICKS;
                    if !self.queue.count.val().any() {
                        self.step.d.next = Step::Height;
                    } else if self.wait_ticks.q.val().any() || self.queue.is_full.val() {
                        self.step.d.next = Step::Drift;
                        self.element.done.next = true;
                    } else {
                        self.step.d.next = Step::Toss;
                    }
                }
                Step::Toss => {
                    self.element.random_range.next = COIN.into();
                    if self.world.val().random_ready && self.world.val().random.get_bit(0) {
                        self.step.d.next = Step::Height;
                    } else if self.world.val().random_ready {
                        self.step.d.next = Step::Drift;
                        self.element.done.next = true;
                    }
                }
                Step::Height => {
                    self.element.random_range.next = Y_CHOICES.into();
                    if self.world.val().random_ready {
                        self.step.d.next = Step::Wait;
                        self.queue.push.next = true;
                    }
                }
                Step::Wait => {
                    self.element.random_range.next = WAIT_CHOICES.into();
                    if self.world.val().random_ready {
                        self.step.d.next = Step::Drift;
                        self.wait_ticks.d.next =
                            bit_cast::<9, 12>(self.world.val().random) + LEAST_WAIT_TICKS;
                        self.element.done.next = true;
                    }
                }
            }
        }

        self.element.slot_count.next = bit_cast::<7, 3>(self.queue.count.val());
        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.sprite = CLOUD.into();
        self.element.slot.next.x = FIELD_WIDTH - bit_cast::<12, 10>(self.age.val());
        self.element.slot.next.y =
            bit_cast::<10, 7>(bit_cast::<7, 6>(self.queue.item.val().depth) + HIGHEST_Y);
    }
}
