use crate::game::element::{Element, World};
use crate::slot::{BLANK_SLOT, Colour, FIELD_HEIGHT, FIELD_WIDTH, Style};
use dino_netlist::prelude::*;

/// Under the test lighting, an index's three bits are red, green and blue, lowest first.
const WHITE: u64 = 7;
const BAR_WIDTH: u64 = 64;
const BAR_HEIGHT: u64 = 48;
const BAR_Y: u64 = (FIELD_HEIGHT - BAR_HEIGHT) / 2;
/// Bar n starts at 64 n plus this, which centres the seven of them.
const BARS_OFFSET_X: u64 = 32;

/// Draws a white border on the playfield's outermost pixels, and seven colour bars. It has no state.
///
/// From the left the bars are red, green, yellow, blue, magenta, cyan and white.
#[derive(LogicBlock, Documented, Default)]
pub struct TestPattern {
    pub world: Signal<In, World>,
    pub element: Element,
    pub is_on: Signal<In, Bit>,
    /// The painter is on this layer, and so the other layers can be hidden.
    pub is_drawn: Signal<Out, Bit>,
    bar: Signal<Local, Colour>,
}

#[circuit]
impl Logic for TestPattern {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_drawn.next = self.element.drawn.val();
        self.element.done.next = true;
        self.element.random_range.next = 0.into();
        self.element.slot_count.next = 0.into();
        if self.is_on.val() {
            self.element.slot_count.next = 8.into();
        }
        self.bar.next = bit_cast::<3, 7>(self.world.val().slot_index);
        self.element.slot.next = BLANK_SLOT.into();
        if self.bar.val().any() {
            self.element.slot.next.style = Style::Solid;
            self.element.slot.next.x = (bit_cast::<12, 3>(self.bar.val()) << 6) | BARS_OFFSET_X;
            self.element.slot.next.y = BAR_Y.into();
            self.element.slot.next.width = BAR_WIDTH.into();
            self.element.slot.next.height = BAR_HEIGHT.into();
            self.element.slot.next.colour = self.bar.val();
        } else {
            self.element.slot.next.style = Style::Outline;
            self.element.slot.next.width = FIELD_WIDTH.into();
            self.element.slot.next.height = FIELD_HEIGHT.into();
            self.element.slot.next.colour = WHITE.into();
        }
    }
}
