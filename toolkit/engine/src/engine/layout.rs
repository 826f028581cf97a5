//! Where everything lives in the one array of 64-bit cells that generated code works on.

use crate::Error;
use dino_netlist::flat::{ClockId, Netlist, WordId};

/// The most edges in one call of generated code, and so the most changes that a watch can log.
pub const MAX_EDGES_PER_CALL: u64 = 4096;

/// Generated code reaches a cell by a 32-bit offset.
const MAX_BYTES: usize = 1 << 30;

/// Why generated code returned, as bits of the `status` cell.
pub mod status {
    /// At the last edge, more happened than counters stepping.
    pub const BUSY: u64 = 1;
    /// A word that another clock reads has changed.
    pub const EXPORTED: u64 = 2;
    /// The `collision` cell names a memory.
    pub const COLLISION: u64 = 4;
    /// The last edge changed a word that is not hot. This alone does not end a call.
    pub const COLD: u64 = 8;
    /// A burst's guards did not hold, so it did nothing.
    pub const MISFIT: u64 = 16;
}

/// Cell numbers. Word `n` is in cell `n`.
pub struct Layout {
    word_count: usize,
    pub status: usize,
    pub collision: usize,
    first_dirty: usize,
    /// For each watch, a count of entries and then the entries: an edge and a value each.
    pub logs: Vec<usize>,
    /// Where each memory starts. Its words are packed, [`word_bytes`] each.
    pub memories: Vec<usize>,
    pub cell_count: usize,
}

impl Layout {
    pub fn new(netlist: &Netlist, watch_count: usize) -> Result<Self, Error> {
        let word_count = netlist.words.len();
        let mut cell_count = 5 * word_count;
        let mut reserve = |cells: usize| {
            cell_count += cells;
            cell_count - cells
        };
        let (status, collision, first_dirty) =
            (reserve(1), reserve(1), reserve(netlist.clocks.len()));
        let logs = (0..watch_count).map(|_| reserve(1 + 2 * MAX_EDGES_PER_CALL as usize)).collect();
        let sizes = netlist.memories.iter().map(|memory| memory.depth * word_bytes(memory.width));
        let memories = sizes.map(|bytes| reserve(bytes.div_ceil(8))).collect();
        if cell_count * 8 > MAX_BYTES {
            return Err(Error::Usage(
                "the design's memories pass the engine's limit of 1 GiB".into(),
            ));
        }
        Ok(Self { word_count, status, collision, first_dirty, logs, memories, cell_count })
    }

    /// A word's new value, while readers of the old one are still to run.
    pub fn shadow(&self, word: WordId) -> usize {
        self.word_count + word
    }

    /// The step that a counter took when its process last ran: 1, -1, or 0 for anything else.
    pub fn step(&self, word: WordId) -> usize {
        2 * self.word_count + word
    }

    /// How often tracked code has seen a word change, since the last survey began.
    pub fn heat(&self, word: WordId) -> usize {
        3 * self.word_count + word
    }

    /// [`status::COLD`], or 0 if the word is hot.
    pub fn coldness(&self, word: WordId) -> usize {
        4 * self.word_count + word
    }

    /// The dirty bits of a clock's processes.
    pub fn dirty(&self, clock: ClockId) -> usize {
        self.first_dirty + clock
    }
}

pub fn word_bytes(width: u32) -> usize {
    width.div_ceil(8).next_power_of_two() as usize
}
