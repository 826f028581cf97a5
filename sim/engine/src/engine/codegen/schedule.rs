//! Emits the function that decides which clock runs next, and for how long.
//!
//! The invariant: when an edge runs, every earlier edge of every clock has either run or is known
//! to move nothing but counters, inside intervals that no logic can see into. So a clock may run
//! on, alone, up to the next edge that another clock must run, unless it changes a word that
//! another clock reads. That wakes the reader, and the choice is made afresh.

use super::emitter::Emitter;
use crate::engine::ClockTiming;
use crate::engine::code::{Arithmetic, Function, Local, Value, call, load, select};
use crate::engine::layout::status;
use crate::engine::program::Program;
use dino_netlist::flat::{ClockId, WordId};

/// It runs every edge before its argument, a time, and gives 0. Or it stops short and gives the
/// bits of [`status`] that say why, and can then be called again.
pub fn schedule(program: &Program) -> Function {
    let (mut emitter, layout) = (Emitter::new(program, 0), &program.layout);
    let (end_ps, clocks) = (Function::ARGUMENTS[0], 0..program.domains.len());
    let ends_of_time = program.timings.iter().map(|it| it.time_of(it.last_edge()));
    emitter.code.set(end_ps, end_ps.lesser(ends_of_time.min().unwrap_or(u64::MAX)));
    let now_ps = emitter.code.local(load(layout.now_ps));
    emitter.publish(None, now_ps);
    emitter.react(&[None], now_ps);
    emitter.when(emitter.status, |emitter| emitter.code.give(emitter.status));

    emitter.block(|emitter, over| {
        emitter.repeat(|emitter, top| {
            let wake_ps =
                |id: ClockId| time_of(program.timings[id], load(layout.clocks[id].wake_edge));
            let wakes_ps: Vec<_> =
                clocks.clone().map(|id| emitter.code.local(wake_ps(id))).collect();
            let first_ps = emitter.earliest(end_ps, wakes_ps.iter().copied());
            emitter.code.jump_if(first_ps.equals(end_ps), over);
            emitter.code.set(emitter.status, 0);
            emitter.block(|emitter, ran| {
                if let Some(pair) = &program.pair {
                    emitter.try_running_ahead(pair, [first_ps, end_ps], ran);
                }
                for id in clocks.clone() {
                    let others = wakes_ps.iter().copied().filter(|&it| it != wakes_ps[id]);
                    let next_ps = emitter.earliest(end_ps, others);
                    emitter.when(wakes_ps[id].below(next_ps), |emitter| {
                        emitter.run_alone(id, edges_before(program.timings[id], next_ps));
                        let last_edge = load(layout.clocks[id].edges_done) - 1;
                        emitter.tell_of(id, time_of(program.timings[id], last_edge) + 1);
                        emitter.code.jump(ran);
                    });
                }
                emitter.run_together(first_ps, &wakes_ps);
            });
            let stops = emitter.status & !(status::BUSY | status::EXPORTED);
            emitter.code.jump_if(stops.clone().equals(0), top);
            emitter.code.give(stops);
        });
    });

    emitter.code.set(now_ps, now_ps.greater(end_ps));
    emitter.code.store(layout.now_ps, now_ps);
    emitter.catch_all_up(now_ps);
    emitter.code.give(0);
    emitter.code
}

impl Emitter<'_> {
    fn earliest(&mut self, end_ps: Local, times_ps: impl Iterator<Item = Local>) -> Local {
        let earliest = self.code.local(end_ps);
        times_ps.for_each(|time_ps| self.code.set(earliest, earliest.lesser(time_ps)));
        earliest
    }

    pub(super) fn run_alone(&mut self, id: ClockId, end_edge: Value) {
        let function = load(self.program.layout.pacing[id].function);
        self.raise(self.status, call(function, end_edge, 0));
    }

    /// Runs the edges that fall at one instant, hiding each one's results from the others.
    fn run_together(&mut self, time_ps: Local, wakes_ps: &[Local]) {
        let layout = &self.program.layout;
        for (id, &wake_ps) in wakes_ps.iter().enumerate() {
            self.when(wake_ps.equals(time_ps), |emitter| {
                let edge = emitter.code.local(load(layout.clocks[id].wake_edge));
                emitter.clock = id;
                emitter.catch_up(edge);
                emitter.hold_what_others_see(id);
                emitter.run_alone(id, edge + 1);
                emitter.swap_what_others_see(id);
            });
        }
        let after_ps = self.code.local(time_ps + 1);
        for (id, &wake_ps) in wakes_ps.iter().enumerate() {
            self.when(wake_ps.equals(time_ps), |emitter| {
                emitter.swap_what_others_see(id);
                emitter.publish(Some(id), after_ps);
            });
        }
        self.react(&Vec::from_iter((0..wakes_ps.len()).map(Some)), after_ps);
    }

    fn seen_elsewhere(&self, id: ClockId) -> Vec<WordId> {
        let (domains, is_exported) = (&self.program.domains, &self.program.is_exported);
        let others = || domains.iter().filter(|other| other.clock != id);
        let is_seen =
            |word: &WordId| is_exported[*word] || others().any(|it| it.far_words.contains(word));
        domains[id].words().filter(is_seen).collect()
    }

    pub(super) fn hold_what_others_see(&mut self, id: ClockId) {
        for word in self.seen_elsewhere(id) {
            self.code.store(self.program.layout.held(word), load(word));
        }
    }

    pub(super) fn swap_what_others_see(&mut self, id: ClockId) {
        self.seen_elsewhere(id).into_iter().for_each(|word| self.swap_with_held(word));
    }

    pub(super) fn swap_with_held(&mut self, word: WordId) {
        let cell = self.program.layout.held(word);
        let held = self.code.local(load(cell));
        self.code.store(cell, load(word));
        self.code.store(word, held);
    }

    /// Wakes whatever waits for a word of this clock's, if the status says that one has changed.
    pub(super) fn tell_of(&mut self, id: ClockId, after_ps: impl Into<Value>) {
        self.when(self.status & status::EXPORTED, |emitter| {
            let after_ps = emitter.code.local(after_ps);
            emitter.publish(Some(id), after_ps);
            emitter.react(&[Some(id)], after_ps);
        });
    }

    fn catch_all_up(&mut self, time_ps: Local) {
        for (id, &timing) in self.program.timings.iter().enumerate() {
            let edge = self.code.local(edges_before(timing, time_ps));
            self.clock = id;
            self.catch_up(edge);
        }
    }

    /// Runs the reaction, if a stimulus of one of these clocks, or an input, has changed.
    fn react(&mut self, sources: &[Option<ClockId>], time_ps: Local) {
        let (netlist, changes) = (&self.program.netlist, self.code.local(0));
        for &(stimulus, copy) in &netlist.reaction.stimuli {
            if sources.contains(&netlist.words[stimulus].clock) {
                self.raise(changes, load(stimulus) ^ load(copy));
            }
        }
        self.when(changes, |emitter| {
            emitter.catch_all_up(time_ps);
            emitter.raise(emitter.status, call(load(emitter.program.layout.reaction), time_ps, 0));
        });
    }

    /// For each of a clock's words, or each input, that has changed: makes its readers on other
    /// clocks run at their first edge from `time_ps` on.
    fn publish(&mut self, from: Option<ClockId>, time_ps: Local) {
        let (program, layout) = (self.program, &self.program.layout);
        (0..program.domains.len()).for_each(|clock| self.spoil_mark(clock));
        let is_sent =
            |&word: &WordId| program.is_exported[word] && program.netlist.words[word].clock == from;
        let words: Vec<WordId> = (0..program.netlist.words.len()).filter(is_sent).collect();
        for domain in program.domains.iter().filter(|domain| Some(domain.clock) != from) {
            let (cells, dirty) = (&layout.clocks[domain.clock], self.code.local(0));
            for &word in words.iter().filter(|&&word| domain.readers[word] != 0) {
                let has_changed = load(word).differs(load(layout.heard(word)));
                self.raise(dirty, select(has_changed, domain.readers[word], 0));
            }
            self.when(dirty, |emitter| {
                let edge = edges_before(program.timings[domain.clock], time_ps);
                let edge = emitter.code.local(edge);
                let edge = edge.lesser(load(cells.wake_edge)).greater(load(cells.edges_done));
                emitter.code.store(cells.wake_edge, edge);
                emitter.code.store(cells.dirty, load(cells.dirty) | dirty);
            });
        }
        words.into_iter().for_each(|word| self.code.store(layout.heard(word), load(word)));
    }
}

/// As [`ClockTiming::time_of`], up to its last edge.
pub fn time_of(timing: ClockTiming, edge: impl Into<Value>) -> Value {
    edge.into() * timing.period_ps() + timing.time_of(0)
}

/// As [`ClockTiming::edges_before`].
pub fn edges_before(timing: ClockTiming, time_ps: Local) -> Value {
    let since_first = time_ps - timing.time_of(0) - 1;
    select(Value::from(timing.time_of(0)).below(time_ps), since_first / timing.period_ps() + 1, 0)
}
