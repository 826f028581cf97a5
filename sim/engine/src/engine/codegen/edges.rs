//! Emits the function that runs one clock alone.

use super::burst_loop::{MOST_BURST_EDGES, OUT_OF_PHASE};
use super::emitter::Emitter;
use super::sharing::compact;
use crate::engine::code::{
    Arithmetic, Function, Label, Local, Place, Step, Value, call, load, select,
};
use crate::engine::counters::Counter;
use crate::engine::layout::{GUESSED_GAPS, MOST_BURSTS, status};
use crate::engine::plan::Task;
use crate::engine::program::Program;
use dino_netlist::flat::ClockId;

const LARGE_FUNCTION_STEPS: usize = 50_000;
/// Tasks whose dirty bits are first tested together.
const TASKS_PER_GROUP: usize = 6;
/// A burst cannot see the clock go quiet, so it is not worth starting in a busy spell this short.
const SHORT_SPELL_EDGES: u64 = 8;
const SHORT_REST_EDGES: u64 = 4;
/// Four times the most edges to wait before trying the bursts again, when none has fitted. The wait is a
/// prime, so that it meets every phase of a divider.
const MOST_PATIENCE_EDGES: u64 = 4 * 17;

/// It runs from the clock's wake edge to before its argument, or until an edge has more in its
/// status than being busy. It gives that status.
pub fn edges(program: &Program, clock: ClockId) -> Function {
    compact(LARGE_FUNCTION_STEPS, || Emitter::new(program, clock), emit_edges)
}

fn emit_edges(emitter: &mut Emitter) {
    let (program, clock) = (emitter.program, emitter.clock);
    let cells = &program.layout.clocks[clock];
    let (end_edge, edge) = (Function::ARGUMENTS[0], emitter.edge);
    emitter.code.set(edge, load(cells.wake_edge));
    emitter.catch_up(edge);
    emitter.code.set(emitter.dirty_next, load(cells.dirty));
    let wake_edge = emitter.code.local(0);
    emitter.block(|emitter, asleep| {
        emitter.block(|emitter, awake| {
            emitter.repeat(|emitter, top| {
                if program.skips {
                    emitter.stop_at_fence(awake);
                    let unfit = emitter.tracked_edge();
                    emitter.block(|emitter, busy| {
                        emitter.code.jump_if(emitter.status, busy);
                        let idle_edges = emitter.idle_edges();
                        if program.counters[clock].iter().any(Counter::is_a_divider) {
                            // It lets the clock rest for only an edge or two. A burst does better.
                            emitter.when(idle_edges.below(SHORT_REST_EDGES), |emitter| {
                                emitter.raise(emitter.status, status::BUSY);
                                emitter.code.jump(busy);
                            });
                        }
                        emitter.code.store(program.layout.pacing[clock].spell_edges, 0);
                        emitter.code.store(program.layout.pacing[clock].try_at_edges, 0);
                        if !program.counters[clock].is_empty() {
                            emitter.try_laps(idle_edges, end_edge, top);
                        }
                        emitter.code.set(wake_edge, edge + idle_edges);
                        emitter.code.jump_if(wake_edge.at_least(end_edge), asleep);
                        emitter.when(idle_edges, |emitter| emitter.step_counters(idle_edges));
                        emitter.code.set(edge, wake_edge);
                        emitter.code.jump(top);
                    });
                    emitter.pace(unfit, end_edge, awake);
                } else {
                    emitter.plain_edge();
                }
                emitter.code.jump_if(emitter.status.differs(status::BUSY), awake);
                emitter.code.jump_if(edge.differs(end_edge), top);
            });
        });
        emitter.code.set(wake_edge, edge);
    });
    emitter.code.store(cells.edges_done, edge);
    emitter.code.store(cells.wake_edge, wake_edge);
    emitter.code.store(cells.dirty, emitter.dirty_next);
    emitter.code.give(emitter.status);
}

impl Emitter<'_> {
    fn plain_edge(&mut self) {
        let (domain, layout) = (&self.program.domains[self.clock], &self.program.layout);
        // Nothing is tracked, so the clock may not sleep.
        self.code.set(self.status, status::BUSY);
        for task in &domain.tasks {
            self.block(|emitter, _| {
                emitter.run_task(task);
                for &word in &task.sets {
                    emitter.announce_if_changed(word);
                    emitter.code.store(layout.shadow(word), emitter.next[&word]);
                }
            });
        }
        self.flush_stores();
        domain.words().for_each(|word| self.code.store(word, load(layout.shadow(word))));
        self.code.set(self.edge, self.edge + 1);
    }

    /// Gives a bit for each burst in which a word that has changed is cold.
    fn tracked_edge(&mut self) -> Local {
        let (domain, layout) = (&self.program.domains[self.clock], &self.program.layout);
        let dirty = self.code.local(self.dirty_next);
        // The bits of the tasks that have left a value in a shadow cell.
        let [pending, unfit] = [0; 2].map(|zero| self.code.local(zero));
        self.code.set(self.status, 0);
        self.code.set(self.dirty_next, 0);
        let mut tasks: Vec<&Task> = domain.tasks.iter().collect();
        self.for_flagged(dirty, &tasks, |emitter, task| {
            emitter.run_task(task);
            task.sets.iter().for_each(|&word| emitter.commit(task, word, pending, unfit));
        });
        self.flush_stores();
        // A shadow cell always holds its word's newest value, so copying too many does no harm.
        tasks.retain(|task| !task.deferred.is_empty());
        self.for_flagged(pending, &tasks, |emitter, task| {
            for &word in &task.deferred {
                emitter.code.store(word, load(layout.shadow(word)));
            }
        });
        self.code.store(layout.tracked_edges, load(layout.tracked_edges) + 1);
        self.code.set(self.edge, self.edge + 1);
        unfit
    }

    /// Emits `body` for each task, to run if its bit is among `flags`.
    fn for_flagged(&mut self, flags: Local, tasks: &[&Task], body: impl Fn(&mut Self, &Task)) {
        for group in tasks.chunks(TASKS_PER_GROUP) {
            let bits = group.iter().fold(0, |bits, task| bits | task.bit);
            self.when(flags & bits, |emitter| {
                for task in group {
                    emitter.when(flags & task.bit, |emitter| body(emitter, task));
                }
            });
        }
    }

    /// After a busy edge: counts towards the next survey, and runs a burst if one fits.
    fn pace(&mut self, unfit: Local, end_edge: Local, stop: Label) {
        let cells = &self.program.layout.pacing[self.clock];
        let spell_edges = self.code.local(load(cells.spell_edges) + 1);
        self.code.store(cells.spell_edges, spell_edges);
        self.block(|emitter, after| {
            let code = &mut emitter.code;
            code.jump_if(spell_edges.below(SHORT_SPELL_EDGES), after);
            code.store(cells.edges_to_survey, load(cells.edges_to_survey).greater(1) - 1);
            let is_due = load(cells.edges_to_survey).equals(0);
            code.set(emitter.status, emitter.status | (is_due * status::SURVEY));
            code.jump_if(emitter.status.differs(status::BUSY), stop);

            let fits = code.local(load(cells.present) & (unfit ^ u64::MAX));
            code.jump_if(fits.equals(0), after);
            code.jump_if(spell_edges.below(load(cells.try_at_edges)), after);
            code.jump_if((end_edge - emitter.edge).below(SHORT_SPELL_EDGES), after);
            let edges = emitter.run_a_burst(fits, end_edge, after);
            let patience = (load(cells.patience_edges) * 2 + 1).lesser(MOST_PATIENCE_EDGES);
            let patience = emitter.code.local(select(edges.below(4), patience, 0));
            emitter.code.store(cells.patience_edges, patience);
            emitter.code.store(cells.try_at_edges, spell_edges + (patience >> 2));
        });
    }

    /// Tries each burst in `fits`, first the one that last fitted at such a moment. Gives how many edges
    /// one ran, or jumps to `later` if one will soon do.
    fn run_a_burst(&mut self, fits: Local, end_edge: Local, later: Label) -> Local {
        let (layout, edge) = (&self.program.layout, self.edge);
        let (cells, edges) = (&layout.pacing[self.clock], self.code.local(0));
        let (gaps, table_mask) = (GUESSED_GAPS as u64, MOST_BURSTS as u64 - 1);
        let gap = (load(cells.spell_edges) - load(cells.try_at_edges)) & (gaps - 1);
        let moment = self.code.local((load(cells.last_burst) & table_mask) * gaps + gap);
        let guess = Place::cell(cells.guesses, moment);
        let slot = self.code.local(guess.clone().load());
        self.block(|emitter, none| {
            emitter.repeat(|emitter, again| {
                let lowest = ((fits - 1) & (fits ^ u64::MAX)).count_ones();
                let code = &mut emitter.code;
                code.set(slot, select((fits >> slot) & 1, slot, lowest) & table_mask);
                let end_edge = edge + (end_edge - edge).lesser(MOST_BURST_EDGES);
                code.set(edges, call(Place::cell(cells.bursts, slot).load(), edge, end_edge));
                emitter.when(edges.equals(0), |emitter| {
                    emitter.code.set(fits, fits ^ (Value::from(1) << slot));
                    emitter.code.jump_if(fits, again);
                    emitter.code.jump(none);
                });
            });
            emitter.spoil_mark(emitter.clock);
            emitter.code.steps.push(Step::Store(guess, slot.into()));
            emitter.code.store(cells.last_burst, slot);
            emitter.code.jump_if(edges.equals(OUT_OF_PHASE), later);
            let uses = Place::cell(cells.burst_uses, slot);
            emitter.code.steps.push(Step::Store(uses.clone(), uses.load() + edges));
            emitter.code.store(layout.burst_edges, load(layout.burst_edges) + edges);
            emitter.code.set(edge, edge + edges);
            emitter.raise(emitter.dirty_next, load(layout.clocks[emitter.clock].dirty));
            for &log in &layout.logs {
                emitter.raise(emitter.status, load(log) & status::FULL);
            }
        });
        edges
    }
}
