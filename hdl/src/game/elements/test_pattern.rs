use crate::Settings;
use crate::game::element::*;
use crate::slot::{FIELD_HEIGHT, FIELD_WIDTH, TEST_WHITE};
use dino_netlist::prelude::*;

const BAR_WIDTH: u64 = 64;
const BAR_HEIGHT: u64 = 48;
const BAR_Y: u64 = (FIELD_HEIGHT - BAR_HEIGHT) / 2;
/// Bar n starts at 64 n plus this, which centres the seven of them.
const BARS_OFFSET_X: u64 = 32;

/// Draws a white border on the playfield's outermost pixels, and seven colour bars. It has no state.
///
/// From the left the bars are red, green, yellow, blue, magenta, cyan and white.
#[block]
pub struct TestPattern {
    pub world: In<World>,
    pub work: Out<Work>,
    pub offer: Out<Offer>,
    pub is_on: In<bool>,
}

impl Element for TestPattern {
    const HIDES_THE_REST: bool = true;

    fn busiest(_: &Settings) -> Vec<Load> {
        let bars = vec![Load::Solid(BAR_WIDTH, BAR_HEIGHT); 7];
        [vec![Load::Outline(FIELD_WIDTH, FIELD_HEIGHT)], bars].concat()
    }
}

#[logic]
impl TestPattern {
    fn logic() {
        work = Work::default();
        let bar = world.slot_index[..3];
        offer.count = if is_on { 8 } else { 0 };
        offer.slot = if bar == 0 {
            Slot {
                style: Style::Outline,
                width: FIELD_WIDTH,
                height: FIELD_HEIGHT,
                colour: TEST_WHITE,
                ..blank()
            }
        } else {
            Slot {
                style: Style::Solid,
                x: ((bar as X) << 6) | BARS_OFFSET_X,
                y: BAR_Y,
                width: BAR_WIDTH,
                height: BAR_HEIGHT,
                colour: bar as _,
                ..blank()
            }
        };
    }
}
