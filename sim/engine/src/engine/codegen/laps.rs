//! Emits the search for a *lap*: a stretch that ends as it began, but for some counters.
//!
//! Every line of blanking, or of a plain sky, is the same as the last, save that the line's number has
//! gone up. Now and then a clock that is falling asleep takes a *mark*, which is a copy of its words.
//! Suppose that at a later sleep they are all as they were, but for [counters](crate::engine::counters)
//! that have only stepped one way, inside one interval. No logic can tell the two moments apart, so the
//! next lap will do just the same, and so on until a counter nears its interval's end. It is then enough
//! to move the counters, and to copy the lap's entries in the logs.
//!
//! Whatever a lap could not repeat *spoils* the mark: a store, a print, a load of what another clock
//! stores, a burst, and any news from one clock to another.

use super::emitter::Emitter;
use crate::engine::code::{Arithmetic, Label, Local, Place, Step, Value, load, select};
use crate::engine::counters::Counter;
use crate::engine::layout::{LOG_ENTRIES, status};
use dino_netlist::flat::{ClockId, WordId};

/// A lap has at most this many sleeps, since a new mark is then taken.
const FEWEST_SLEEPS_PER_MARK: usize = 16;
/// A clock with many words takes its marks more seldom.
const WORDS_COPIED_PER_SLEEP: usize = 8;
/// More than any counter can have gone.
const ENDLESS_TRAVEL: u64 = 1 << 63;

impl Emitter<'_> {
    pub(super) fn spoil_mark(&mut self, clock: ClockId) {
        self.code.store(self.program.layout.laps[clock].sleep_edges, 0);
    }

    /// Says that a counter has been given a value, or that its intervals have moved.
    pub(super) fn lose_track_of(&mut self, counter: WordId) {
        self.code.store(self.program.layout.travel(counter), ENDLESS_TRAVEL);
    }

    pub(super) fn add_travel(&mut self, counter: WordId, steps: impl Into<Value>) {
        let cell = self.program.layout.travel(counter);
        self.code.store(cell, load(cell) + steps);
    }

    /// As the clock is about to sleep for `idle_edges`. If it does some laps, it jumps to `lapped`.
    pub(super) fn try_laps(&mut self, idle_edges: Local, end_edge: Local, lapped: Label) {
        let (cells, domain) = (&self.program.layout.laps[self.clock], self.domain());
        let sleeps = FEWEST_SLEEPS_PER_MARK.max(domain.words().count() / WORDS_COPIED_PER_SLEEP);
        self.when(idle_edges, |emitter| {
            let edge_before = emitter.code.local(emitter.edge);
            // The length of the sleep rules out most moments at once.
            emitter.block(|emitter, unlike| {
                emitter.code.jump_if(idle_edges.differs(load(cells.sleep_edges)), unlike);
                emitter.code.steps.push(Step::Rare);
                emitter.laps(end_edge, unlike);
                emitter.code.store(cells.sleeps_to_mark, 0);
            });
            let sleeps_to_mark = emitter.code.local(load(cells.sleeps_to_mark));
            emitter.code.store(cells.sleeps_to_mark, sleeps_to_mark - 1);
            emitter.when(sleeps_to_mark.equals(0), |emitter| {
                emitter.code.steps.push(Step::Rare);
                emitter.code.store(cells.sleeps_to_mark, sleeps as u64);
                emitter.mark(idle_edges);
                emitter.code.jump_if(emitter.edge.differs(edge_before), lapped);
            });
        });
    }

    fn mark(&mut self, idle_edges: Local) {
        let (layout, cells) = (&self.program.layout, &self.program.layout.laps[self.clock]);
        self.code.store(cells.sleep_edges, idle_edges);
        self.code.store(cells.first_edge, self.edge);
        self.domain().words().for_each(|word| self.code.store(layout.marked(word), load(word)));
        for counter in &self.program.counters[self.clock] {
            self.code.store(layout.travel(counter.word), 0);
        }
        for (log, first_entry) in self.own_logs() {
            self.code.store(first_entry, load(log));
        }
    }

    /// Does as many laps as there is room for before `end_edge`, or jumps to `none`.
    fn laps(&mut self, end_edge: Local, none: Label) {
        let (layout, counters) = (&self.program.layout, &self.program.counters[self.clock]);
        let is_counter = |word: &WordId| counters.iter().any(|it| it.word == *word);
        for word in self.domain().words().filter(|word| !is_counter(word)) {
            self.code.jump_if(load(word).differs(load(layout.marked(word))), none);
        }
        let lap_edges = self.code.local(self.edge - load(layout.laps[self.clock].first_edge));
        self.code.jump_if(self.edge.at_least(end_edge), none);
        // One edge is left over, to run afterwards.
        let laps = self.code.local((end_edge - self.edge - 1) / lap_edges);
        counters.iter().for_each(|counter| self.fit_laps_to(counter, laps, none));
        for (log, first_entry) in self.own_logs() {
            let room = Value::from(status::FULL) - load(log).lesser(status::FULL);
            let entries = self.code.local(load(log) - load(first_entry));
            self.when(entries, |emitter| emitter.code.set(laps, laps.lesser(room / entries)));
        }
        self.code.jump_if(laps.equals(0), none);

        for &Counter { word, .. } in counters {
            let moved = load(word) + (load(word) - load(layout.marked(word))) * laps;
            self.code.store(word, moved);
            self.code.store(layout.shadow(word), load(word));
        }
        for (log, first_entry) in self.own_logs() {
            self.repeat_entries(log, first_entry, laps, lap_edges);
        }
        self.code.set(self.edge, self.edge + laps * lap_edges);
        self.code.store(layout.lapped_edges, load(layout.lapped_edges) + laps * lap_edges);
    }

    /// Cuts `laps` down to those in which a counter stays in its interval.
    fn fit_laps_to(&mut self, counter: &Counter, laps: Local, none: Label) {
        let (layout, word) = (&self.program.layout, counter.word);
        self.when(load(word).differs(load(layout.marked(word))), |emitter| {
            let [old, new] = [layout.marked(word), word].map(|it| emitter.code.local(load(it)));
            let distance = emitter.code.local(old.greater(new) - old.lesser(new));
            emitter.code.jump_if(distance.differs(load(layout.travel(word))), none);
            let [lowest, highest] = emitter.interval(counter, old);
            emitter.code.jump_if(new.below(lowest) | highest.below(new), none);
            let room = select(old.below(new), highest - new, new - lowest);
            emitter.code.set(laps, laps.lesser(room / distance));
        });
    }

    fn repeat_entries(&mut self, log: usize, first_entry: usize, laps: Local, lap_edges: Local) {
        let count = self.code.local(load(log));
        let entries = self.code.local(count - load(first_entry));
        let end = self.code.local(count + entries * laps);
        self.when(entries, |emitter| {
            emitter.repeat(|emitter, again| {
                for (first, later) in [(log + 1, Value::from(lap_edges)), (log + 2, 0.into())] {
                    let place = |entry: Value| Place::cell(first, (entry & (LOG_ENTRIES - 1)) << 1);
                    let copy = place(count - entries).load() + later;
                    emitter.code.steps.push(Step::Store(place(count.into()), copy));
                }
                emitter.code.set(count, count + 1);
                emitter.code.jump_if(count.below(end), again);
            });
        });
        self.code.store(log, end);
    }

    /// The logs of this clock's watches, each with the cell for its count at the mark.
    pub(super) fn own_logs(&self) -> Vec<(usize, usize)> {
        let (program, layout) = (self.program, &self.program.layout);
        let all = layout.logs.iter().copied().zip(layout.marked_counts..).zip(&program.watches);
        let own = all.filter(|(_, word)| program.netlist.words[**word].clock == Some(self.clock));
        own.map(|(cells, _)| cells).collect()
    }
}
