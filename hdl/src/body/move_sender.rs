use super::moves::{MOVES, Move, Moves};
use super::serial::{Byte, UartSender};
use dino_netlist::prelude::*;

/// The bit that makes an ASCII letter small.
const SMALL_BIT: usize = 5;

/// Sends a capital letter when a move begins, and the small one when it ends.
///
/// It needs no queue: it remembers what it last said of each move, and corrects the first that is
/// out of date. A move that begins and ends within one byte's time may go unsaid. When a reset
/// ends the moves, that is sent too.
#[block]
pub struct MoveSender {
    /// A level for each move: duck, jump, jump forward and backward, run and backward, punch.
    pub moves: In<Moves>,
    pub tx: Out<bool>,
    letters: Vec<Parameter<Byte>>,
    said: Register<Moves>,
    uart: UartSender,
}

#[logic]
impl MoveSender {
    /// A sender for the first `moves` moves only.
    pub fn new(moves: usize, clock_hz: u64, baud: u32) -> Self {
        Self {
            letters: Parameter::table(Move::ALL.iter().map(|it| u64::from(it.letter()))),
            said: Register::up_to((1 << moves) - 1),
            uart: UartSender::new(clock_hz, baud),
            ..Self::default()
        }
    }

    fn logic() {
        let stale = moves ^ said;
        // Subtracting 1 changes the lowest set bit and the zeros under it.
        let first_stale = stale & !(stale - 1);
        let mut letter: Byte = 0;
        for i in 0..MOVES {
            if first_stale.bit(i) {
                letter = letters[i];
            }
        }

        uart = In { send: stale != 0, data: letter.with_bit(SMALL_BIT, (first_stale & said) != 0) };
        if uart.ready {
            next.said ^= first_stale;
        }
        tx = uart.tx;
    }
}
