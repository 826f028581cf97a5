//! Where everything lives in the one array of 64-bit cells that generated code works on.
//!
//! The circuit's state comes first, and a snapshot is a copy of it. The rest only affects speed, or
//! is empty between runs.

use super::memories::store_count;
use crate::Error;
use dino_netlist::flat::{Memory, MemoryId, Netlist, WordId};

/// The entries that a watch's log has room for. A run stops once one is half full.
pub const LOG_ENTRIES: u64 = 2 * status::FULL;
/// On one clock. Each has a bit in a cell.
pub const MOST_BURSTS: usize = 64;
/// It is a power of two.
pub const GUESSED_GAPS: usize = 8;

/// The most locals that a long function can hand to a part of itself.
pub const PASSING_CELLS: usize = 4096;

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
    pub laps: Vec<LapCells>,
    pub ahead: AheadCells,
    /// For each watch, its log's count at the mark.
    pub marked_counts: usize,
    /// [`PASSING_CELLS`], and one more for a result that is not wanted.
    pub passing: usize,
    pub tracked_edges: usize,
    pub burst_edges: usize,
    pub jumped_edges: usize,
    pub leapt_edges: usize,
    pub lapped_edges: usize,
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
    /// For each burst, and each of [`GUESSED_GAPS`] numbers of edges after it, the one that fitted then.
    pub guesses: usize,
    /// How long the clock has been busy, and how long it must have been before a burst is tried.
    pub spell_edges: usize,
    pub try_at_edges: usize,
    /// How much longer that is made if none fits.
    pub patience_edges: usize,
    pub edges_to_survey: usize,
}

pub struct LapCells {
    /// The edge of the mark, and how long the clock then slept. That is 0 if the mark is spoilt.
    pub first_edge: usize,
    pub sleep_edges: usize,
    pub sleeps_to_mark: usize,
}

pub struct AheadCells {
    /// How many turns the clocks take between tries at running ahead, and how many of those are left.
    pub turns: usize,
    pub turns_left: usize,
    /// How many edges the reader ran at the last.
    pub last_stretch_edges: usize,
    /// It is 1 while the writer runs ahead.
    pub is_fenced: usize,
    /// How many edges it has run so.
    pub edges: usize,
    /// For each memory, the lowest and the highest address that the reader has loaded.
    loaded: usize,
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
            guesses: reserve(MOST_BURSTS * GUESSED_GAPS),
            spell_edges: reserve(1),
            try_at_edges: reserve(1),
            patience_edges: reserve(1),
            edges_to_survey: reserve(1),
        };
        let lap = |_| LapCells {
            first_edge: reserve(1),
            sleep_edges: reserve(1),
            sleeps_to_mark: reserve(1),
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
            first_scratch: reserve(4 * word_count),
            collision: reserve(2),
            pacing: netlist.clocks.iter().map(pacing).collect(),
            laps: netlist.clocks.iter().map(lap).collect(),
            ahead: AheadCells {
                turns: reserve(1),
                turns_left: reserve(1),
                last_stretch_edges: reserve(1),
                is_fenced: reserve(1),
                edges: reserve(1),
                loaded: reserve(2 * netlist.memories.len()),
            },
            marked_counts: reserve(watch_count),
            tracked_edges: reserve(1),
            burst_edges: reserve(1),
            jumped_edges: reserve(1),
            leapt_edges: reserve(1),
            lapped_edges: reserve(1),
            reaction: reserve(1),
            queue: reserve(1 + 3 * stores),
            logs: (0..log_count).map(|_| reserve(1 + 2 * LOG_ENTRIES as usize)).collect(),
            passing: reserve(PASSING_CELLS + 1),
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

    /// A word's other value, while one clock's edges are hidden from another's.
    pub fn held(&self, word: WordId) -> usize {
        self.first_scratch + word
    }

    /// A bit for each burst in which a word is cold.
    pub fn cold_in(&self, word: WordId) -> usize {
        self.first_scratch + self.word_count + word
    }

    pub fn loaded_from(&self, memory: MemoryId) -> usize {
        self.ahead.loaded + 2 * memory
    }

    pub fn loaded_to(&self, memory: MemoryId) -> usize {
        self.loaded_from(memory) + 1
    }

    /// A word's value at its clock's mark.
    pub fn marked(&self, word: WordId) -> usize {
        self.first_scratch + 2 * self.word_count + word
    }

    /// How many steps a counter has taken since then, in either direction.
    pub fn travel(&self, word: WordId) -> usize {
        self.first_scratch + 3 * self.word_count + word
    }
}

/// Every word that an address can name.
pub fn room_words(memory: &Memory) -> usize {
    memory.depth.next_power_of_two().max(2)
}

pub fn word_bytes(width: u32) -> usize {
    width.div_ceil(8).next_power_of_two() as usize
}
