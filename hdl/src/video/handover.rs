use crate::slot::Lighting;
use dino_netlist::prelude::*;

/// Passes a word from one clock to another.
///
/// The sender holds the word still and flips one bit. By the time that bit has crossed, the word
/// has settled. Nothing is sent back, so sends must be many clocks of each side apart.
#[derive(LogicBlock, Documented, Default)]
pub struct Handover {
    pub from_clock: Signal<In, Clock>,
    /// High for one clock to send `word`.
    pub send: Signal<In, Bit>,
    pub word: Signal<In, Lighting>,
    pub to_clock: Signal<In, Clock>,
    /// `received` changes only while this is high.
    pub may_receive: Signal<In, Bit>,
    pub received: Signal<Out, Lighting>,
    held: Register<Lighting>,
    sent: Register<Bit>,
    taken: Register<Bit>,
    cdc_word: Register<Lighting>,
    sent_seen: Synchronizer,
}

impl Handover {
    pub fn new() -> Self {
        Self { cdc_word: Register::under_handshake(), ..Self::default() }
    }
}

#[circuit]
impl Logic for Handover {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, from_clock, held, sent);
        if self.send.val() {
            self.held.d.next = self.word.val();
            self.sent.d.next = !self.sent.q.val();
        }

        dff_setup!(self, to_clock, taken, cdc_word);
        clock!(self, to_clock, sent_seen);
        self.sent_seen.raw.next = self.sent.q.val();
        self.received.next = self.cdc_word.q.val();
        if self.sent_seen.settled.val() != self.taken.q.val() && self.may_receive.val() {
            self.taken.d.next = self.sent_seen.settled.val();
            self.cdc_word.d.next = self.held.q.val();
        }
    }
}
