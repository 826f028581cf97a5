use super::geometry::Geometry;
use crate::slot::Colour;
use dino_netlist::prelude::*;

/// Rows one after another, from the top left.
pub type Address = Bits<19>;

/// Vivado rounds an array up to a power of two, so a page is made of banks that are one already.
pub const BANK_BITS: usize = 15;

/// One clock's write to a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Write {
    pub enable: Bit,
    /// Write this place in every bank, so that a page is cleared in the time of one bank.
    pub to_all_banks: Bit,
    pub address: Address,
    pub colour: Colour,
}

/// One page of palette indices, written on one clock and read on another.
///
/// A read takes two clocks, and `read_colour` holds until the next. Never read and write at once.
#[derive(LogicBlock, Documented, Default)]
pub struct Framebuffer {
    pub write_clock: Signal<In, Clock>,
    /// `write` is meant for this page.
    pub is_written: Signal<In, Bit>,
    pub write: Signal<In, Write>,
    pub read_clock: Signal<In, Clock>,
    pub read_enable: Signal<In, Bit>,
    pub read_address: Signal<In, Address>,
    pub read_colour: Signal<Out, Colour>,
    write_bank: Signal<Local, Bits<4>>,
    read_bank: Signal<Local, Bits<4>>,
    bank_last_read: Register<Bits<4>>,
    bank_fetched: Register<Bits<4>>,
    /// Block RAM is slow to answer and lies all over the chip, so each bank has a register beside it.
    fetched: Vec<Register<Colour>>,
    banks: Vec<Ram<Colour, BANK_BITS>>,
}

impl Framebuffer {
    pub fn new(geometry: &Geometry) -> Self {
        let banks = (geometry.columns() * geometry.rows()).div_ceil(1 << BANK_BITS);
        Self {
            bank_last_read: Register::up_to(banks - 1),
            bank_fetched: Register::up_to(banks - 1),
            fetched: (0..banks).map(|_| Register::default()).collect(),
            banks: (0..banks).map(|_| Ram::default()).collect(),
            ..Self::default()
        }
    }
}

#[circuit]
impl Logic for Framebuffer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, read_clock, bank_last_read, bank_fetched);
        self.write_bank.next = self.write.val().address.get_bits::<4>(BANK_BITS);
        self.read_bank.next = self.read_address.val().get_bits::<4>(BANK_BITS);
        for i in 0..self.banks.len() {
            self.banks[i].write_clock.next = self.write_clock.val();
            self.banks[i].write_enable.next = self.is_written.val()
                && self.write.val().enable
                && (self.write.val().to_all_banks || self.write_bank.val().index() == i);
            self.banks[i].write_address.next = self.write.val().address.get_bits::<BANK_BITS>(0);
            self.banks[i].write_data.next = self.write.val().colour;
            self.banks[i].read_clock.next = self.read_clock.val();
            self.banks[i].read_enable.next =
                self.read_enable.val() && self.read_bank.val().index() == i;
            self.banks[i].read_address.next = self.read_address.val().get_bits::<BANK_BITS>(0);
            self.fetched[i].clock.next = self.read_clock.val();
            self.fetched[i].d.next = self.banks[i].read_data.val();
        }
        self.bank_fetched.d.next = self.bank_last_read.q.val();
        if self.read_enable.val() {
            self.bank_last_read.d.next = self.read_bank.val();
        }
        self.read_colour.next = self.fetched[self.bank_fetched.q.val().index()].q.val();
    }
}
