use super::slot::Lighting;
use dino_netlist::prelude::*;

/// Passes a word from one clock to another.
///
/// The sender holds the word still and flips one bit. By the time that bit has crossed, the word
/// has settled. Nothing is sent back, so sends must be many clocks of each side apart.
#[block]
pub struct Handover {
    pub from_clock: In<Clock>,
    /// High for one clock to send `word`.
    pub send: In<bool>,
    pub word: In<Lighting>,
    pub to_clock: In<Clock>,
    /// `received` changes only while this is high.
    pub may_receive: In<bool>,
    pub received: Out<Lighting>,
    #[on(from_clock)]
    held: Register<Lighting>,
    #[on(from_clock)]
    sent: Register<bool>,
    #[on(to_clock)]
    taken: Register<bool>,
    #[on(to_clock)]
    #[default(Register::under_handshake())]
    cdc_word: Register<Lighting>,
    #[on(to_clock)]
    sent_seen: Synchronizer,
}

#[logic]
impl Handover {
    fn logic() {
        if send {
            next.held = word;
            next.sent = !sent;
        }

        sent_seen = In { raw: sent };
        if sent_seen.settled != taken && may_receive {
            next.taken = sent_seen.settled;
            next.cdc_word = held;
        }
        received = cdc_word;
    }
}
