use super::blitter::Blitter;
use super::framebuffer::{BANK_BITS, Write};
use super::geometry::Geometry;
use crate::slot::{SlotIndex, SlotReader, Style};
use dino_netlist::prelude::*;
use dino_sprites::{Art, Palette};

const BACKGROUND: u64 = Palette::BACKGROUND as u64;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    AwaitPage,
    Clear,
    AwaitTick,
    Select,
    Fetch,
    Blit,
}

/// Clears the back page as soon as it is free, and after the next tick paints every slot on it.
///
/// Clearing takes 32,768 clocks. A tick that ends while there is no free page is not painted.
#[derive(LogicBlock, Documented, Default)]
pub struct Painter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub page_is_free: Signal<In, Bit>,
    /// High for one clock when the slots are ready.
    pub start: Signal<In, Bit>,
    pub slots: SlotReader,
    pub write: Signal<Out, Write>,
    /// High for one clock when the page is finished.
    pub done: Signal<Out, Bit>,
    step: Register<Step>,
    has_tick: Register<Bit>,
    cleared: Register<Bits<BANK_BITS>>,
    layer: Register<Bits<5>>,
    index: Register<SlotIndex>,
    blitter: Blitter,
}

impl Painter {
    pub fn new(geometry: &Geometry, art: &Art, first_outfit: usize) -> Self {
        Self { blitter: Blitter::new(geometry, art, first_outfit), ..Self::default() }
    }
}

#[circuit]
impl Logic for Painter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, has_tick, cleared, layer, index);
        clock!(self, clock, blitter);
        self.slots.layer.next = self.layer.q.val();
        self.slots.index.next = self.index.q.val();
        self.blitter.reset.next = self.reset.val();
        self.blitter.slot.next = self.slots.slot.val();

        self.blitter.start.next = false;
        self.done.next = false;
        match self.step.q.val() {
            Step::AwaitPage => {
                self.has_tick.d.next = false;
                self.cleared.d.next = 0.into();
                self.layer.d.next = 0.into();
                self.index.d.next = 0.into();
                if self.page_is_free.val() {
                    self.step.d.next = Step::Clear;
                }
            }
            Step::Clear => {
                self.has_tick.d.next = self.has_tick.q.val() || self.start.val();
                self.cleared.d.next = self.cleared.q.val() + 1;
                if self.cleared.q.val().all() {
                    self.step.d.next = Step::AwaitTick;
                }
            }
            Step::AwaitTick => {
                if self.has_tick.q.val() || self.start.val() {
                    self.step.d.next = Step::Select;
                }
            }
            Step::Select => {
                if self.index.q.val() < self.slots.count.val() {
                    self.step.d.next = Step::Fetch;
                } else if self.slots.is_last_layer.val() {
                    self.step.d.next = Step::AwaitPage;
                    self.done.next = true;
                } else {
                    self.layer.d.next = self.layer.q.val() + 1;
                    self.index.d.next = 0.into();
                }
            }
            Step::Fetch => {
                self.step.d.next = Step::Blit;
                self.blitter.start.next = self.slots.slot.val().style != Style::Hidden;
            }
            Step::Blit => {
                if self.blitter.is_idle.val() {
                    self.step.d.next = Step::Select;
                    self.index.d.next = self.index.q.val() + 1;
                }
            }
        }
        if self.reset.val() {
            self.step.d.next = Step::AwaitPage;
        }

        self.write.next.to_all_banks = self.step.q.val() == Step::Clear;
        if self.step.q.val() == Step::Clear {
            self.write.next.enable = true;
            self.write.next.address = bit_cast::<19, BANK_BITS>(self.cleared.q.val());
            self.write.next.colour = BACKGROUND.into();
        } else {
            self.write.next.enable = self.blitter.writes.val();
            self.write.next.address = self.blitter.address.val();
            self.write.next.colour = self.blitter.colour.val();
        }
    }
}
