//! Decides which clock runs next, and for how long.
//!
//! The invariant: when an edge runs, every earlier edge of every clock has either run or is known
//! to move nothing but counters, inside intervals that no logic can see into. So a clock may run
//! on, alone, up to the next edge that another clock must run, unless it changes a word that
//! another clock reads. That wakes the reader, and the choice is made afresh.

use super::codegen::{Program, Style};
use super::counters::{self, Counter};
use super::layout::{Layout, status};
use super::machine::Machine;
use super::plan::Domain;
use super::{Change, ClockTiming};
use crate::Error;
use dino_netlist::flat::{ClockId, Netlist, WordId, mask};

/// A domain with more logic than this is mostly idle even when it is busy, so it never bursts.
const MAX_BURST_NODES: usize = 400;

/// How long a domain must stay busy before it bursts, and the shortest burst.
const PATIENCE_EDGES: u64 = 16;

pub struct Collision {
    pub memory: usize,
    pub time_ps: u64,
}

struct Clock {
    timing: ClockTiming,
    /// The edges whose effect is in the cells.
    edges_done: u64,
    /// The next edge that must really run. Those before it only step counters.
    wake_edge: u64,
    counters: Vec<Counter>,
    /// Its words that other clocks read, each with the value that they last heard of.
    exports: Vec<(WordId, u64)>,
    /// For each word, the dirty bits of its readers on this clock.
    readers: Vec<u64>,
    pacing: Pacing,
}

/// Chooses between a clock's styles of code. They all give the same results, so this is only a bet
/// on speed: a burst cannot see the clock go quiet, and so may run on past the chance to sleep.
struct Pacing {
    styles: Vec<Style>,
    busy_edges: u64,
    /// How long the last long busy spell lasted. Circuits repeat themselves.
    expected_edges: u64,
    /// The tracked edges to run before the next burst.
    patience: u64,
}

impl Pacing {
    fn choose(&self) -> (Style, u64) {
        match self.styles[..] {
            [only] => (only, u64::MAX),
            _ if self.patience > 0 => (Style::Tracked, self.patience),
            _ => match self.expected_edges.saturating_sub(self.busy_edges + 2) {
                0 => (Style::Burst, PATIENCE_EDGES.max(self.busy_edges / 8)),
                remaining => (Style::Burst, remaining),
            },
        }
    }

    fn record(&mut self, style: Style, edges: u64, is_busy: bool) {
        self.busy_edges += edges;
        self.patience = if style == Style::Burst { 1 } else { self.patience.saturating_sub(edges) };
        if !is_busy {
            if self.busy_edges > PATIENCE_EDGES {
                // It went quiet somewhere in the last burst, so expect a little less.
                self.expected_edges = self.busy_edges;
            }
            (self.busy_edges, self.patience) = (0, PATIENCE_EDGES);
        }
    }
}

pub struct Scheduler {
    machine: Machine,
    layout: Layout,
    clocks: Vec<Clock>,
    changes: Vec<Vec<Change>>,
    now_ps: u64,
}

impl Scheduler {
    pub fn new(
        netlist: &Netlist,
        timings: &[ClockTiming],
        watches: &[WordId],
        skips: bool,
    ) -> Result<Self, Error> {
        let domains: Vec<Domain> =
            (0..timings.len()).map(|clock| Domain::plan(netlist, clock)).collect();
        let is_exported: Vec<bool> = (netlist.words.iter().enumerate())
            .map(|(id, word)| {
                domains.iter().any(|d| word.clock != Some(d.clock) && d.readers[id] != 0)
            })
            .collect();
        let mut counters = counters::find(netlist, |word| is_exported[word] || !skips);
        let mut is_counter = vec![false; netlist.words.len()];
        counters.iter().for_each(|counter| is_counter[counter.word] = true);
        let styles_for = |domain: &Domain| match domain.size_nodes {
            _ if !skips => vec![Style::Plain],
            0..=MAX_BURST_NODES => vec![Style::Tracked, Style::Burst],
            _ => vec![Style::Tracked],
        };
        let styles: Vec<Vec<Style>> = domains.iter().map(styles_for).collect();
        let layout = Layout::new(netlist, watches.len())?;
        let program = Program {
            netlist,
            domains: &domains,
            layout: &layout,
            watches,
            is_counter: &is_counter,
            is_exported: &is_exported,
        };
        let mut machine = Machine::compile(&program, &styles)?;

        let mut clocks = Vec::new();
        for (domain, styles) in domains.into_iter().zip(styles) {
            machine.cells_mut()[layout.dirty(domain.clock)] = domain.all_bits();
            let is_own =
                |counter: &mut Counter| netlist.words[counter.word].clock == Some(domain.clock);
            let exports = domain.words().filter(|&word| is_exported[word]);
            clocks.push(Clock {
                timing: timings[domain.clock],
                edges_done: 0,
                wake_edge: 0,
                counters: counters.extract_if(.., is_own).collect(),
                exports: exports.map(|word| (word, netlist.words[word].initial)).collect(),
                readers: domain.readers,
                pacing: Pacing {
                    styles,
                    busy_edges: 0,
                    expected_edges: 0,
                    patience: PATIENCE_EDGES,
                },
            });
        }
        Ok(Self { machine, layout, clocks, changes: vec![Vec::new(); watches.len()], now_ps: 0 })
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
        if std::mem::replace(&mut self.machine.cells_mut()[word], value) != value {
            self.wake_readers(word, self.now_ps);
        }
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
        let mut held_back = Vec::new();
        for id in 0..self.clocks.len() {
            let Clock { timing, wake_edge, .. } = self.clocks[id];
            if timing.time_of(wake_edge) == time_ps && self.run_alone(id, wake_edge + 1)? {
                for &(word, old) in &self.clocks[id].exports {
                    held_back.push((
                        id,
                        word,
                        std::mem::replace(&mut self.machine.cells_mut()[word], old),
                    ));
                }
            }
        }
        held_back.iter().for_each(|&(_, word, new)| self.machine.cells_mut()[word] = new);
        held_back.iter().for_each(|&(id, ..)| self.publish(id));
        Ok(())
    }

    /// Runs some edges before `end_edge`, and says whether the last changed an exported word.
    fn run_alone(&mut self, id: ClockId, end_edge: u64) -> Result<bool, Collision> {
        self.catch_up(id, self.clocks[id].wake_edge);
        let clock = &mut self.clocks[id];
        let (first_edge, (style, most_edges)) = (clock.edges_done, clock.pacing.choose());
        let end_edge = end_edge.min(first_edge.saturating_add(most_edges));
        clock.edges_done = self.machine.run(id, style, first_edge, end_edge);

        let cells = self.machine.cells();
        for (changes, &log) in self.changes.iter_mut().zip(&self.layout.logs) {
            let entries = cells[log + 1..][..2 * cells[log] as usize].chunks_exact(2);
            changes.extend(entries.map(|entry| Change { edge: entry[0], value: entry[1] }));
        }
        let raised = |bit: u64| cells[self.layout.status] & bit != 0;
        clock.pacing.record(style, clock.edges_done - first_edge, raised(status::BUSY));
        let safe_steps = clock.counters.iter().filter_map(|counter| {
            let step = cells[self.layout.step(counter.word)] as i64;
            (step != 0).then(|| counter.safe_steps(cells[counter.word], step))
        });
        let idle_edges =
            if raised(status::BUSY) { 0 } else { safe_steps.min().unwrap_or(u64::MAX) };
        clock.wake_edge = clock.edges_done.saturating_add(idle_edges);
        if raised(status::COLLISION) {
            let time_ps = clock.timing.time_of(clock.edges_done - 1);
            return Err(Collision { memory: cells[self.layout.collision] as usize, time_ps });
        }
        Ok(raised(status::EXPORTED))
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
        for (id, clock) in self.clocks.iter_mut().enumerate().filter(|(_, c)| c.readers[word] != 0)
        {
            self.machine.cells_mut()[self.layout.dirty(id)] |= clock.readers[word];
            clock.wake_edge = clock.wake_edge.min(clock.timing.edges_before(time_ps));
        }
    }

    /// Applies the edges that a clock has slept through, up to `edge`.
    fn catch_up(&mut self, id: ClockId, edge: u64) {
        let (clock, cells) = (&mut self.clocks[id], self.machine.cells_mut());
        let slept = edge.saturating_sub(clock.edges_done);
        clock.edges_done += slept;
        for &Counter { word, width, .. } in clock.counters.iter().filter(|_| slept > 0) {
            let moved = cells[self.layout.step(word)].wrapping_mul(slept);
            cells[word] = cells[word].wrapping_add(moved) & mask(width);
            cells[self.layout.shadow(word)] = cells[word];
        }
    }
}
