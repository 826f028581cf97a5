//! The sieve of Eratosthenes, as a circuit.

use dino_netlist::prelude::*;

const ADDRESS_BITS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Wipe,
    Read,
    Judge,
    Strike,
    Done,
}

/// Counts the primes below 65,536. It takes about 400,000 clocks, and is never idle until `done`.
#[derive(LogicBlock, Documented, Default)]
pub struct Sieve {
    pub clock: Signal<In, Clock>,
    /// Start again once it is done.
    pub again: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub primes: Signal<Out, Bits<ADDRESS_BITS>>,
    step: Register<Step>,
    candidate: Register<Bits<ADDRESS_BITS>>,
    /// The next multiple to strike out. Its top bit means past the end.
    multiple: Register<Bits<17>>,
    count: Register<Bits<ADDRESS_BITS>>,
    is_past_end: Signal<Local, Bit>,
    is_composite: Ram<Bit, ADDRESS_BITS>,
}

#[circuit]
impl Logic for Sieve {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step, candidate, multiple, count);
        self.done.next = self.step.q.val() == Step::Done;
        self.primes.next = self.count.q.val();
        self.is_past_end.next = self.multiple.q.val().get_bit(ADDRESS_BITS);
        self.is_composite.read_clock.next = self.clock.val();
        self.is_composite.read_enable.next = self.step.q.val() == Step::Read;
        self.is_composite.read_address.next = self.candidate.q.val();
        self.is_composite.write_clock.next = self.clock.val();
        self.is_composite.write_enable.next = !self.is_past_end.val()
            && (self.step.q.val() == Step::Wipe || self.step.q.val() == Step::Strike);
        self.is_composite.write_address.next = bit_cast::<ADDRESS_BITS, 17>(self.multiple.q.val());
        self.is_composite.write_data.next = self.step.q.val() == Step::Strike;
        match self.step.q.val() {
            Step::Wipe => {
                self.multiple.d.next = self.multiple.q.val() + 1;
                if self.is_past_end.val() {
                    self.step.d.next = Step::Read;
                    self.candidate.d.next = 2.into();
                    self.count.d.next = 0.into();
                }
            }
            Step::Read => {
                self.step.d.next = Step::Judge;
                // The candidate has wrapped around.
                if !self.candidate.q.val().any() {
                    self.step.d.next = Step::Done;
                }
            }
            Step::Judge => {
                if self.is_composite.read_data.val() {
                    self.step.d.next = Step::Read;
                    self.candidate.d.next = self.candidate.q.val() + 1;
                } else {
                    self.step.d.next = Step::Strike;
                    self.count.d.next = self.count.q.val() + 1;
                    self.multiple.d.next =
                        bit_cast::<17, ADDRESS_BITS>(self.candidate.q.val()) << 1;
                }
            }
            Step::Strike => {
                self.multiple.d.next =
                    self.multiple.q.val() + bit_cast::<17, ADDRESS_BITS>(self.candidate.q.val());
                if self.is_past_end.val() {
                    self.step.d.next = Step::Read;
                    self.candidate.d.next = self.candidate.q.val() + 1;
                }
            }
            Step::Done => {
                if self.again.val() {
                    self.step.d.next = Step::Wipe;
                    self.multiple.d.next = 0.into();
                }
            }
        }
    }
}
