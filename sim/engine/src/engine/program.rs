//! All that is worked out about a netlist before any code is generated.

use super::ClockTiming;
use super::counters::{self, Counter};
use super::factor::factored;
use super::fence::Pair;
use super::layout::{GUESSED_GAPS, Layout, MOST_BURSTS, word_bytes};
use super::memories::Memories;
use super::plan::Domain;
use crate::Error;
use dino_netlist::flat::{Action, ClockId, MemoryId, Netlist, WordId, mask};
use std::collections::BTreeSet;

pub struct Program {
    pub netlist: Netlist,
    /// One for each clock.
    pub domains: Vec<Domain>,
    pub timings: Vec<ClockTiming>,
    pub layout: Layout,
    pub watches: Vec<WordId>,
    /// For each word, whether a clock other than its own reads it, or the reaction waits for it.
    pub is_exported: Vec<bool>,
    /// For each clock, its counters.
    pub counters: Vec<Vec<Counter>>,
    /// The two clocks, if they can run ahead of each other.
    pub pair: Option<Pair>,
    pub skips: bool,
}

impl Program {
    pub fn new(
        mut netlist: Netlist,
        timings: Vec<ClockTiming>,
        watches: Vec<WordId>,
        skips: bool,
    ) -> Result<Self, Error> {
        let memories = Memories::prepare(&mut netlist);
        if skips {
            for process in &mut netlist.processes {
                process.actions = factored(&mut netlist.graph, &process.actions);
            }
        }
        let pair = if skips { Pair::find(&mut netlist) } else { None };
        let plan = |(clock, memories)| Domain::plan(&netlist, clock, memories);
        let domains: Vec<Domain> = memories.into_iter().enumerate().map(plan).collect();
        let is_read_elsewhere = |id: WordId| {
            domains.iter().any(|domain| {
                netlist.words[id].clock != Some(domain.clock) && domain.readers[id] != 0
            })
        };
        let mut is_exported: Vec<bool> = (0..netlist.words.len()).map(is_read_elsewhere).collect();
        for &(stimulus, _) in &netlist.reaction.stimuli {
            is_exported[stimulus] = true;
        }
        let mut all = counters::find(&netlist, |word| is_exported[word] || !skips);
        let own = |domain: &Domain| {
            all.extract_if(.., |c| netlist.words[c.word].clock == Some(domain.clock)).collect()
        };
        let counters = domains.iter().map(own).collect();
        let layout = Layout::new(&netlist, watches.len())?;
        Ok(Self { netlist, domains, timings, layout, watches, is_exported, counters, pair, skips })
    }

    /// What keeps a clock's stores from what another has loaded ahead of it.
    pub fn fence_of(&self, clock: ClockId) -> &[Action] {
        self.pair.as_ref().filter(|pair| pair.writer == clock).map_or(&[], |pair| &pair.actions)
    }

    /// The cells at time 0, but for those that name functions.
    pub fn power_up(&self) -> Box<[u64]> {
        let (layout, mut cells) = (&self.layout, vec![0; self.layout.cell_count]);
        for (id, word) in self.netlist.words.iter().enumerate() {
            (cells[id], cells[layout.shadow(id)], cells[layout.heard(id)]) =
                (word.initial, word.initial, word.initial);
        }
        for (index, memory) in self.netlist.memories.iter().enumerate() {
            self.fill_memory(&mut cells, index, memory.contents.as_deref().unwrap_or_default());
        }
        self.wake_all(&mut cells);
        cells.into()
    }

    /// Makes every process run at its clock's next edge.
    pub fn wake_all(&self, cells: &mut [u64]) {
        for (domain, own) in self.domains.iter().zip(&self.layout.clocks) {
            (cells[own.dirty], cells[own.wake_edge]) = (domain.all_bits(), cells[own.edges_done]);
        }
    }

    /// Tells the generated code of a burst. `function` is what its back end calls it by.
    pub fn enter_burst(
        &self,
        cells: &mut [u64],
        clock: ClockId,
        slot: usize,
        hot: &BTreeSet<WordId>,
        function: u64,
    ) {
        let pacing = &self.layout.pacing[clock];
        cells[pacing.bursts + slot] = function;
        cells[pacing.present] |= 1 << slot;
        cells[pacing.guesses..][..GUESSED_GAPS * MOST_BURSTS].fill(slot as u64);
        cells[pacing.try_at_edges] = 0;
        for word in self.domains[clock].words() {
            let cell = &mut cells[self.layout.cold_in(word)];
            *cell = *cell & !(1 << slot) | u64::from(!hot.contains(&word)) << slot;
        }
    }

    /// A word of a memory, as its cell and its lowest bit in that.
    fn place_in(&self, memory: MemoryId, address: usize) -> (usize, usize) {
        let byte = address * word_bytes(self.netlist.memories[memory].width);
        (self.layout.memories[memory] + byte / 8, byte % 8 * 8)
    }

    pub fn load(&self, cells: &[u64], memory: MemoryId, address: u64) -> u64 {
        let (cell, low) = self.place_in(memory, address as usize);
        cells[cell] >> low & mask(self.netlist.memories[memory].width)
    }

    /// Writes `words`, which must fit its width, from the start of a memory.
    pub fn fill_memory(&self, cells: &mut [u64], memory: MemoryId, words: &[u64]) {
        let ones = mask(self.netlist.memories[memory].width);
        for (address, word) in words.iter().enumerate() {
            let (cell, low) = self.place_in(memory, address);
            cells[cell] = cells[cell] & !(ones << low) | word << low;
        }
    }
}
