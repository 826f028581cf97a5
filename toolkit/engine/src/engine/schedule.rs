//! Decides which clock runs next, and for how long.
//!
//! The invariant: when an edge runs, every earlier edge of every clock has either run or is known
//! to move nothing but counters, inside intervals that no logic can see into. So a clock may run
//! on, alone, up to the next edge that another clock must run, unless it changes a word that
//! another clock reads. That wakes the reader, and the choice is made afresh.

use super::burst::{self, Burst};
use super::codegen::Style;
use super::counters::Counter;
use super::layout::{MAX_EDGES_PER_CALL, status};
use super::machine::Machine;
use super::pacing::{Chore, Pacing, Stretch};
use super::program::Program;
use super::{Change, ClockTiming};
use crate::Error;
use dino_netlist::flat::{ClockId, Netlist, WordId, mask};
use std::collections::BTreeSet;

pub struct Collision {
    pub memory: usize,
    pub time_ps: u64,
}

/// How much use a run has made of the ways to skip work. Tests check that they reach each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortcuts {
    pub burst_edges: u64,
    /// Edges slept through while a counter moved.
    pub jumped_edges: u64,
    /// On any one clock. Past 64, they share their dirty bits.
    pub most_processes: usize,
}

struct Clock {
    timing: ClockTiming,
    /// The edges whose effect is in the cells.
    edges_done: u64,
    /// The next edge that must really run. Those before it only step counters.
    wake_edge: u64,
    /// Its words that other clocks read, each with the value that they last heard of.
    exports: Vec<(WordId, u64)>,
    /// Its words that other clocks read or look at, which must not see them change at a shared edge.
    seen_elsewhere: Vec<WordId>,
    pacing: Pacing,
    hot: BTreeSet<WordId>,
}

pub struct Scheduler {
    machine: Machine,
    clocks: Vec<Clock>,
    changes: Vec<Vec<Change>>,
    now_ps: u64,
    /// Empty between edges. It is kept for its allocation.
    held_back: Vec<(WordId, u64)>,
    pub shortcuts: Shortcuts,
}

impl Scheduler {
    pub fn new(program: Program, timings: &[ClockTiming]) -> Result<Self, Error> {
        let clock = |(domain, &timing): (&super::plan::Domain, _)| {
            let exports = domain.words().filter(|&word| program.is_exported[word]);
            let exports = exports.map(|word| (word, program.netlist.words[word].initial)).collect();
            let others = || program.domains.iter().filter(|other| other.clock != domain.clock);
            let is_seen = |word: &WordId| {
                program.is_exported[*word] || others().any(|other| other.far_words.contains(word))
            };
            Clock {
                seen_elsewhere: domain.words().filter(is_seen).collect(),
                timing,
                edges_done: 0,
                wake_edge: 0,
                exports,
                pacing: Pacing::new(),
                hot: BTreeSet::new(),
            }
        };
        let clocks = program.domains.iter().zip(timings).map(clock).collect();
        let changes = vec![Vec::new(); program.watches.len()];
        let most_processes = program.domains.iter().map(|domain| domain.tasks.len()).max();
        let shortcuts =
            Shortcuts { most_processes: most_processes.unwrap_or(0), ..Shortcuts::default() };
        Ok(Self {
            machine: Machine::new(program)?,
            clocks,
            changes,
            now_ps: 0,
            held_back: Vec::new(),
            shortcuts,
        })
    }

    pub fn netlist(&self) -> &Netlist {
        &self.machine.program().netlist
    }

    pub fn now_ps(&self) -> u64 {
        self.now_ps
    }

    pub fn timing(&self, clock: ClockId) -> ClockTiming {
        self.clocks[clock].timing
    }

    /// The value of each word, and more besides.
    pub fn words(&self) -> &[u64] {
        self.machine.cells()
    }

    pub fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        let room = Vec::with_capacity(self.changes[watch].len());
        std::mem::replace(&mut self.changes[watch], room)
    }

    pub fn set_input(&mut self, word: WordId, value: u64) {
        if std::mem::replace(&mut self.machine.parts().1[word], value) != value {
            self.wake_readers(word, self.now_ps);
        }
    }

    pub fn set_words(&mut self, values: &[u64]) {
        assert!(!self.machine.program().skips, "only an engine that skips nothing can be restored");
        values.iter().enumerate().for_each(|(word, &value)| self.overwrite(word, value));
    }

    /// Gives a register a value. It must not be a counter.
    pub fn overwrite(&mut self, word: WordId, value: u64) {
        let (program, cells) = self.machine.parts();
        cells[program.layout.shadow(word)] = value;
        self.set_input(word, value);
    }

    pub fn run_until(&mut self, end_ps: u64) -> Result<(), Collision> {
        loop {
            let (mut first, mut first_ps, mut second_ps) = (0, end_ps, end_ps);
            for (id, clock) in self.clocks.iter().enumerate() {
                let wake_ps = clock.timing.time_of(clock.wake_edge);
                if wake_ps < first_ps {
                    (first, second_ps, first_ps) = (id, first_ps, wake_ps);
                } else {
                    second_ps = second_ps.min(wake_ps);
                }
            }
            if first_ps == end_ps {
                break;
            } else if first_ps == second_ps {
                self.run_together(first_ps)?;
            } else if self.run_alone(first, self.clocks[first].timing.edges_before(second_ps))? {
                self.publish(first);
            }
        }
        self.now_ps = self.now_ps.max(end_ps);
        for id in 0..self.clocks.len() {
            self.catch_up(id, self.clocks[id].timing.edges_before(self.now_ps));
        }
        Ok(())
    }

    /// Runs the edges that fall at one instant, hiding each one's results from the others.
    fn run_together(&mut self, time_ps: u64) -> Result<(), Collision> {
        let (mut held_back, mut publishers) = (std::mem::take(&mut self.held_back), Vec::new());
        for id in 0..self.clocks.len() {
            let Clock { timing, wake_edge, .. } = self.clocks[id];
            if timing.time_of(wake_edge) != time_ps {
                continue;
            }
            self.catch_up(id, wake_edge);
            let (own, cells) = (held_back.len(), self.machine.cells());
            held_back
                .extend(self.clocks[id].seen_elsewhere.iter().map(|&word| (word, cells[word])));
            if self.run_alone(id, wake_edge + 1)? {
                publishers.push(id);
            }
            for (word, value) in &mut held_back[own..] {
                std::mem::swap(&mut self.machine.parts().1[*word], value);
            }
        }
        held_back.drain(..).for_each(|(word, new)| self.machine.parts().1[word] = new);
        self.held_back = held_back;
        publishers.into_iter().for_each(|id| self.publish(id));
        Ok(())
    }

    /// Runs some edges before `end_edge`, and says whether the last changed an exported word.
    fn run_alone(&mut self, id: ClockId, end_edge: u64) -> Result<bool, Collision> {
        self.catch_up(id, self.clocks[id].wake_edge);
        let clock = &mut self.clocks[id];
        let first_edge = clock.edges_done;
        let (style, most_edges) = clock.pacing.choose(!clock.hot.is_empty(), end_edge - first_edge);
        let end_edge = end_edge.min(first_edge + most_edges.min(MAX_EDGES_PER_CALL));
        let Some(next_edge) = self.machine.run(id, style, first_edge, end_edge) else {
            if clock.pacing.wants_another_burst(self.machine.burst_count(id)) {
                let burst = Burst::plan(
                    self.machine.program(),
                    id,
                    clock.hot.clone(),
                    self.machine.cells(),
                );
                self.machine.add_burst(id, &burst);
            }
            return Ok(false);
        };
        clock.edges_done = next_edge;

        let (Program { layout, counters, skips, .. }, cells) =
            (self.machine.program(), self.machine.cells());
        for (changes, &log) in
            self.changes.iter_mut().zip(&layout.logs).filter(|&(_, &log)| cells[log] > 0)
        {
            let entries = cells[log + 1..][..2 * cells[log] as usize].chunks_exact(2);
            changes.extend(entries.map(|entry| Change { edge: entry[0], value: entry[1] }));
        }
        let [is_busy, is_exported, collides, changed_cold_word] =
            [status::BUSY, status::EXPORTED, status::COLLISION, status::COLD]
                .map(|bit| cells[layout.status] & bit != 0);
        let safe_steps = counters[id].iter().filter_map(|counter| {
            let step = cells[layout.step(counter.word)] as i64;
            (step != 0).then(|| counter.safe_steps(cells[counter.word], step))
        });
        let idle_edges = if is_busy { 0 } else { safe_steps.min().unwrap_or(u64::MAX) };
        clock.wake_edge = clock.edges_done.saturating_add(idle_edges);
        if collides {
            let time_ps = clock.timing.time_of(clock.edges_done - 1);
            return Err(Collision { memory: cells[layout.collision] as usize, time_ps });
        }
        let (edges, is_complete) = (clock.edges_done - first_edge, clock.edges_done == end_edge);
        self.shortcuts.burst_edges += if style == Style::Burst { edges } else { 0 };
        let stretch = Stretch { style, edges, is_complete, is_busy, changed_cold_word };
        if let Some(chore) = clock.pacing.record(stretch).filter(|_| *skips) {
            self.survey(id, chore);
        }
        Ok(is_exported)
    }

    #[cold]
    fn survey(&mut self, id: ClockId, chore: Chore) {
        let (program, cells) = self.machine.parts();
        let (layout, domain) = (&program.layout, &program.domains[id]);
        let Chore::EndSurvey(edges) = chore else {
            return domain.words().for_each(|word| cells[layout.heat(word)] = 0);
        };
        // Another clock must hear of an exported word's every change, so a burst cannot keep one.
        let counts = domain
            .words()
            .filter(|&word| !program.is_exported[word])
            .map(|word| (word, cells[layout.heat(word)]));
        let hot = burst::hot_words(counts, edges);
        for word in domain.words() {
            cells[layout.coldness(word)] = if hot.contains(&word) { 0 } else { status::COLD };
        }
        if std::mem::replace(&mut self.clocks[id].hot, hot) != self.clocks[id].hot {
            self.machine.forget_bursts(id);
        }
    }

    /// Tells the other clocks what this one changed at its last edge.
    fn publish(&mut self, id: ClockId) {
        let after_ps = self.clocks[id].timing.time_of(self.clocks[id].edges_done - 1) + 1;
        for index in 0..self.clocks[id].exports.len() {
            let (word, heard) = &mut self.clocks[id].exports[index];
            let (word, value) = (*word, self.machine.cells()[*word]);
            if std::mem::replace(heard, value) != value {
                self.wake_readers(word, after_ps);
            }
        }
    }

    /// Makes the readers of `word` run at their first edge from `time_ps` on.
    fn wake_readers(&mut self, word: WordId, time_ps: u64) {
        let (program, cells) = self.machine.parts();
        for (clock, domain) in
            self.clocks.iter_mut().zip(&program.domains).filter(|(_, d)| d.readers[word] != 0)
        {
            cells[program.layout.dirty(domain.clock)] |= domain.readers[word];
            clock.wake_edge = clock.wake_edge.min(clock.timing.edges_before(time_ps));
            clock.pacing.disturb();
        }
    }

    /// Applies the edges that a clock has slept through, up to `edge`.
    fn catch_up(&mut self, id: ClockId, edge: u64) {
        let slept = edge.saturating_sub(self.clocks[id].edges_done);
        if slept == 0 {
            return;
        }
        self.clocks[id].edges_done = edge;
        let (Program { layout, counters, .. }, cells) = self.machine.parts();
        if counters[id].iter().any(|counter| cells[layout.step(counter.word)] != 0) {
            self.shortcuts.jumped_edges += slept;
        }
        for &Counter { word, width, .. } in &counters[id] {
            let moved = cells[layout.step(word)].wrapping_mul(slept);
            cells[word] = cells[word].wrapping_add(moved) & mask(width);
            cells[layout.shadow(word)] = cells[word];
        }
    }
}
