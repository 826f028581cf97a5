use crate::game::element::{Element, World};
use crate::game::parts::collision::{DinoBoxes, ObstacleBoxes};
use crate::game::parts::obstacle::{Sighting, Tactic};
use crate::game::parts::queue::Position;
use crate::slot::{BLANK_SLOT, Style, X, Y};
use dino_netlist::prelude::*;
use dino_sprites::Palette;
use figures::{
    BLIP, DINO_ROW, Figure, GAP_BAR, GAUGE_ROW, IMMUNITY_BAR, LEADER_FROM_DINO, LEADER_TO_OBSTACLE,
    LEADER_X, LEADER_Y, LIVES_BAR, SIGHT_LINE, TAKE_OFF_MARK,
};

pub mod figures;

const SLOTS: u64 = 64;
/// Groups 0 to 5 are the obstacles.
const DINO_GROUP: u64 = 6;
const GAUGE_GROUP: u64 = 7;
const DUCKING_BOX: u64 = crate::rules::DUCKING_BOX as u64;
const DINO_HEIGHT: u64 = dino_sprites::Pose::Jump.size().1 as u64;
const COOL: u64 = Palette::COOL as u64;
const WARM: u64 = Palette::WARM as u64;

/// Draws what the game is thinking: collision boxes, gauges, a radar and the autopilot's plan.
///
/// Its slots are eight groups of eight. Each is a rectangle from a table, moved or stretched by
/// the game's state. It has no state of its own, and nothing in the game reads it.
#[derive(LogicBlock, Documented, Default)]
pub struct Xray {
    pub clock: Signal<In, Clock>,
    pub world: Signal<In, World>,
    pub element: Element,
    pub is_on: Signal<In, Bit>,
    /// Which obstacle it wants in `obstacle`. The oldest, unless it is being drawn.
    pub look_at: Signal<Out, Position>,
    pub obstacle: Signal<In, Sighting>,
    pub gap_left: Signal<In, Bits<13>>,
    pub dino_y: Signal<In, Y>,
    pub ducking: Signal<In, Bit>,
    pub dino_boxes_hit: Signal<In, DinoBoxes>,
    pub obstacle_boxes_hit: Signal<In, ObstacleBoxes>,
    pub lives: Signal<In, Bits<4>>,
    pub immunity: Signal<In, Bits<7>>,
    /// The autopilot's target, and its distance from the take-off for `obstacle`.
    pub target: Signal<In, Position>,
    pub run_up: Signal<In, X>,
    group: Signal<Local, Bits<3>>,
    item: Signal<Local, Bits<3>>,
    row: Signal<Local, Bits<5>>,
    /// From the dino to the obstacle.
    distance: Signal<Local, X>,
    is_tracking: Signal<Local, Bit>,
    shift_x: Signal<Local, X>,
    shift_y: Signal<Local, Y>,
    is_shown: Signal<Local, Bit>,
    is_warm: Signal<Local, Bit>,
    figures: Rom<Figure, 8>,
}

impl Xray {
    pub fn new() -> Self {
        Self { figures: Rom::new(figures::table()), ..Self::default() }
    }
}

#[circuit]
impl Logic for Xray {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, figures);
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 0.into();
        if self.is_on.val() {
            self.element.slot_count.next = SLOTS.into();
        }

        self.group.next = self.world.val().slot_index.get_bits::<3>(3);
        self.item.next = self.world.val().slot_index.get_bits::<3>(0);
        if !self.element.drawn.val() {
            self.look_at.next = 0.into();
        } else if self.group.val() == GAUGE_GROUP {
            self.look_at.next = self.target.val();
        } else {
            self.look_at.next = self.group.val();
        }
        if self.group.val() == GAUGE_GROUP {
            self.row.next = GAUGE_ROW.into();
        } else if self.group.val() == DINO_GROUP {
            self.row.next = DINO_ROW.into();
        } else {
            self.row.next = bit_cast::<5, 4>(self.obstacle.val().shape);
        }
        self.figures.enable.next = self.element.drawn.val();
        self.figures.address.next =
            (bit_cast::<8, 5>(self.row.val()) << 3) | bit_cast::<8, 3>(self.item.val());
        self.distance.next = self.obstacle.val().x - LEADER_X;
        self.is_tracking.next = self.obstacle.val().exists && !self.distance.val().get_bit(11);

        self.element.slot.next = BLANK_SLOT.into();
        self.element.slot.next.width = bit_cast::<10, 8>(self.figures.data.val().width);
        self.element.slot.next.height = bit_cast::<8, 7>(self.figures.data.val().height);
        self.shift_x.next = 0.into();
        self.shift_y.next = 0.into();
        self.is_shown.next = true;
        self.is_warm.next = false;
        if self.group.val() == DINO_GROUP {
            self.shift_y.next = self.dino_y.val();
            self.is_shown.next = self.ducking.val() == (self.item.val() == DUCKING_BOX);
            self.is_warm.next = (self.dino_boxes_hit.val() >> self.item.val()).get_bit(0);
        } else if self.group.val() != GAUGE_GROUP {
            self.shift_x.next = self.obstacle.val().x;
            self.is_shown.next = self.obstacle.val().exists;
            self.is_warm.next = !self.group.val().any()
                && (self.obstacle_boxes_hit.val() >> self.item.val()).get_bit(0);
            if self.item.val() == BLIP {
                // The radar is drawn at a quarter of the size.
                self.shift_x.next = self.obstacle.val().right >> 2;
            } else if self.item.val() == LEADER_TO_OBSTACLE {
                self.is_shown.next =
                    self.is_tracking.val() && self.group.val() == self.target.val();
            }
        } else if self.item.val() == GAP_BAR {
            self.element.slot.next.width = self.gap_left.val().get_bits::<10>(2);
            self.is_shown.next = self.obstacle.val().exists && !self.gap_left.val().get_bit(12);
            self.is_warm.next = true;
        } else if self.item.val() == LIVES_BAR {
            self.element.slot.next.width = bit_cast::<10, 4>(self.lives.val()) << 4;
            self.is_warm.next = true;
        } else if self.item.val() == IMMUNITY_BAR {
            self.element.slot.next.width = bit_cast::<10, 7>(self.immunity.val());
        } else if self.item.val() == SIGHT_LINE {
            self.element.slot.next.width = bit_cast::<10, 12>(self.distance.val());
            self.is_shown.next = self.is_tracking.val();
        } else if self.item.val() == LEADER_FROM_DINO {
            self.shift_y.next = self.dino_y.val();
            self.element.slot.next.height =
                (LEADER_Y - DINO_HEIGHT) - bit_cast::<8, 10>(self.dino_y.val());
            self.is_shown.next = self.is_tracking.val();
        } else if self.item.val() == TAKE_OFF_MARK {
            self.shift_x.next = self.run_up.val();
            self.is_shown.next =
                self.is_tracking.val() && self.obstacle.val().tactic == Tactic::Jump;
            self.is_warm.next = true;
        }

        self.element.slot.next.x =
            self.shift_x.val() + bit_cast::<12, 9>(self.figures.data.val().x);
        self.element.slot.next.y =
            self.shift_y.val() + bit_cast::<10, 8>(self.figures.data.val().y);
        self.element.slot.next.colour = COOL.into();
        if self.is_warm.val() {
            self.element.slot.next.colour = WARM.into();
        }
        self.element.slot.next.style = Style::Hidden;
        if self.is_shown.val() && self.figures.data.val().is_solid {
            self.element.slot.next.style = Style::Solid;
        } else if self.is_shown.val() {
            self.element.slot.next.style = Style::Outline;
        }
    }
}
