use super::moves::{MOVES, Move};
use super::serial::UartSender;
use dino_netlist::prelude::*;

/// The bit that makes an ASCII letter small.
const SMALL_BIT: usize = 5;

/// Sends a capital letter when a move begins, and the small one when it ends.
///
/// It needs no queue: it remembers what it last said of each move, and corrects the first that is
/// out of date. A move that begins and ends within one byte's time may go unsaid. When a reset
/// ends the moves, that is sent too.
#[derive(LogicBlock, Documented)]
pub struct MoveSender {
    pub clock: Signal<In, Clock>,
    /// A level for each move: duck, jump, jump forward and backward, run and backward, punch.
    pub moves: Signal<In, Bits<MOVES>>,
    pub tx: Signal<Out, Bit>,
    letters: [Constant<Bits<8>>; MOVES],
    stale: Signal<Local, Bits<MOVES>>,
    first_stale: Signal<Local, Bits<MOVES>>,
    letter: Signal<Local, Bits<8>>,
    said: Register<Bits<MOVES>>,
    uart: UartSender,
}

impl MoveSender {
    /// A sender for the first `moves` moves only.
    pub fn new(moves: usize, clock_hz: u64, baud: u32) -> Self {
        Self {
            clock: Signal::default(),
            moves: Signal::default(),
            tx: Signal::default(),
            letters: std::array::from_fn(|i| {
                Constant::new(u64::from(Move::ALL[i].letter()).into())
            }),
            stale: Signal::default(),
            first_stale: Signal::default(),
            letter: Signal::default(),
            said: Register::up_to((1 << moves) - 1),
            uart: UartSender::new(clock_hz, baud),
        }
    }
}

#[circuit]
impl Logic for MoveSender {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, said);
        clock!(self, clock, uart);
        self.stale.next = self.moves.val() ^ self.said.q.val();
        // Subtracting 1 changes the lowest set bit and the zeros under it.
        self.first_stale.next = self.stale.val() & !(self.stale.val() - 1);

        self.letter.next = 0.into();
        for i in 0..MOVES {
            if self.first_stale.val().get_bit(i) {
                self.letter.next = self.letters[i].val();
            }
        }

        self.uart.send.next = self.stale.val().any();
        self.uart.data.next = self
            .letter
            .val()
            .replace_bit(SMALL_BIT, (self.first_stale.val() & self.said.q.val()).any());
        if self.uart.ready.val() {
            self.said.d.next = self.said.q.val() ^ self.first_stale.val();
        }
        self.tx.next = self.uart.tx.val();
    }
}
