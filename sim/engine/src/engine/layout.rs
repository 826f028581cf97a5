//! Where everything lives in the one array of 64-bit cells that generated code works on.
//!
//! The circuit's state comes first, and a snapshot is a copy of it. The rest only affects speed, or
//! is empty between runs.

use super::memories::store_count;
use crate::Error;
use dino_netlist::flat::{Memory, Netlist, WordId};

/// The entries that a watch's log has room for. A run stops once one is half full.
pub const LOG_ENTRIES: u64 = 2 * status::FULL;
/// On one clock. Each has a bit in a cell.
pub const MOST_BURSTS: usize = 64;

/// Generated code reaches a cell by a 32-bit offset.
const MAX_BYTES: usize = 1 << 30;
/// Banks that are a power of two apart would all want the same lines of the processor's cache.
const CELLS_BETWEEN_MEMORIES: usize = 8;

/// What an edge has done, as bits. All but the first two end a run early.
pub mod status {
    /// More happened than counters stepping.
    pub const BUSY: u64 = 1;
    /// A word that another clock reads has changed.
    pub const EXPORTED: u64 = 2;
    /// The `collision` cell names a memory.
    pub const COLLISION: u64 = 4;
    /// A clock's `edges_to_survey` has run out.
    pub const SURVEY: u64 = 8;
    /// A log is half full. This is that bit of its count.
    pub const FULL: u64 = 4096;
}

/// Cell numbers. Word `n` is in cell `n`.
pub struct Layout {
    word_count: usize,
    pub now_ps: usize,
    /// Where each memory starts. Its words are packed, [`word_bytes`] each.
    pub memories: Vec<usize>,
    pub clocks: Vec<ClockCells>,
    /// The cells that a snapshot holds.
    pub state_count: usize,
    first_scratch: usize,
    /// A memory's number, and then the time.
    pub collision: usize,
    pub pacing: Vec<PacingCells>,
    pub tracked_edges: usize,
    pub burst_edges: usize,
    pub jumped_edges: usize,
    pub leapt_edges: usize,
    /// For each watch, a count of entries and then the entries: an edge and a value each.
    /// A design that prints has one more, of each format's number and the time, and then its values.
    pub logs: Vec<usize>,
    /// The function for the netlist's reaction.
    pub reaction: usize,
    /// A count of the stores that wait for the edge's end, and then each one's cell, mask and bits.
    pub queue: usize,
    pub cell_count: usize,
}

pub struct ClockCells {
    /// The dirty bits of its processes.
    pub dirty: usize,
    /// The edges whose effect is in the cells.
    pub edges_done: usize,
    /// The next edge that must really run. Those before it only step counters.
    pub wake_edge: usize,
}

pub struct PacingCells {
    /// The function that runs this clock's edges.
    pub function: usize,
    /// The functions of its bursts, and how many edges each has run lately.
    pub bursts: usize,
    pub burst_uses: usize,
    /// A bit for each of those that there is, and the number of the last to have fitted.
    pub present: usize,
    pub last_burst: usize,
    /// How long the clock has been busy, and how long it must have been before a burst is tried.
    pub spell_edges: usize,
    pub try_at_edges: usize,
    /// How much longer that is made if none fits.
    pub patience_edges: usize,
    pub edges_to_survey: usize,
}

impl Layout {
    pub fn new(netlist: &Netlist, watch_count: usize) -> Result<Self, Error> {
        let (word_count, cell_count) = (netlist.words.len(), std::cell::Cell::new(0));
        let reserve = |cells: usize| cell_count.replace(cell_count.get() + cells);
        reserve(4 * word_count);
        let clock =
            |_| ClockCells { dirty: reserve(1), edges_done: reserve(1), wake_edge: reserve(1) };
        let pacing = |_| PacingCells {
            function: reserve(1),
            bursts: reserve(MOST_BURSTS),
            burst_uses: reserve(MOST_BURSTS),
            present: reserve(1),
            last_burst: reserve(1),
            spell_edges: reserve(1),
            try_at_edges: reserve(1),
            patience_edges: reserve(1),
            edges_to_survey: reserve(1),
        };
        let sizes = netlist.memories.iter().map(|it| room_words(it) * word_bytes(it.width));
        let all_actions = netlist.processes.iter().map(|process| &process.actions);
        let stores: usize =
            all_actions.chain([&netlist.reaction.actions]).map(|it| store_count(it)).sum();
        let log_count = watch_count + usize::from(!netlist.formats.is_empty());
        let layout = Self {
            word_count,
            now_ps: reserve(1),
            clocks: netlist.clocks.iter().map(clock).collect(),
            memories: sizes.map(|it| reserve(it.div_ceil(8) + CELLS_BETWEEN_MEMORIES)).collect(),
            state_count: cell_count.get(),
            first_scratch: reserve(2 * word_count),
            collision: reserve(2),
            pacing: netlist.clocks.iter().map(pacing).collect(),
            tracked_edges: reserve(1),
            burst_edges: reserve(1),
            jumped_edges: reserve(1),
            leapt_edges: reserve(1),
            reaction: reserve(1),
            queue: reserve(1 + 3 * stores),
            logs: (0..log_count).map(|_| reserve(1 + 2 * LOG_ENTRIES as usize)).collect(),
            cell_count: cell_count.get(),
        };
        if layout.cell_count * 8 > MAX_BYTES {
            return Err(Error::Usage(
                "the design's memories pass the engine's limit of 1 GiB".into(),
            ));
        }
        Ok(layout)
    }

    /// A word's new value, while readers of the old one are still to run.
    pub fn shadow(&self, word: WordId) -> usize {
        self.word_count + word
    }

    /// The step that a counter took when its process last ran: 1, -1, or 0 for anything else.
    pub fn step(&self, word: WordId) -> usize {
        2 * self.word_count + word
    }

    /// The value of an input or an exported word that its readers were last woken for.
    pub fn heard(&self, word: WordId) -> usize {
        3 * self.word_count + word
    }

    /// A word's other value, while the edges of one instant are hidden from each other.
    pub fn held(&self, word: WordId) -> usize {
        self.first_scratch + word
    }

    /// A bit for each burst in which a word is cold.
    pub fn cold_in(&self, word: WordId) -> usize {
        self.first_scratch + self.word_count + word
    }
}

/// Every word that an address can name.
pub fn room_words(memory: &Memory) -> usize {
    memory.depth.next_power_of_two().max(2)
}

pub fn word_bytes(width: u32) -> usize {
    width.div_ceil(8).next_power_of_two() as usize
}
