//! Emits what a process does, and what follows when one of its words changes.

use super::emitter::{Emitter, Style};
use super::schedule::time_of;
use crate::engine::code::{Arithmetic, Function, Local, Place, Step, Value, load};
use crate::engine::counters::as_step;
use crate::engine::layout::{LOG_ENTRIES, status};
use crate::engine::plan::Task;
use dino_netlist::flat::{Action, NodeId, WordId};

impl Emitter<'_> {
    /// Leaves the new value of each of the task's words in `next`.
    pub(super) fn run_task(&mut self, task: &Task) {
        for &word in &task.sets {
            self.next.insert(word, self.code.local(load(word)));
            if self.program.counters[self.clock].iter().any(|counter| counter.word == word) {
                self.steps.insert(word, self.code.local(0));
            }
        }
        self.task_bit = task.bit;
        self.actions(&self.program.netlist.processes[task.process].actions);
        self.task_bit = 0;
    }

    pub(super) fn actions(&mut self, actions: &[Action]) {
        self.share_among(actions);
        for action in actions {
            match *action {
                Action::Set(word, node) => {
                    let value = self.value(node);
                    self.set(word, value);
                    if let Some(&local) = self.steps.get(&word) {
                        let step = as_step(self.graph, node).filter(|&(own, _)| own == word);
                        self.code.set(local, step.map_or(0, |(_, step)| step as u64));
                        if step.is_none() && self.graph.word(node) != Some(word) {
                            self.lose_track_of(word);
                        }
                    }
                }
                Action::If(test, ref yes, ref no) => {
                    self.either(
                        test,
                        |emitter| emitter.actions(yes),
                        |emitter| emitter.actions(no),
                    );
                }
                Action::Store { memory, address, data } => self.store_into(memory, address, data),
                Action::Collide { memory, test, .. } => self.check_collision(memory, test),
                Action::Print(..) | Action::GiveUp if let Style::Burst(give_up) = self.style => {
                    self.code.escape_if(1, give_up);
                }
                Action::Print(format, ref values) => self.print(format, values),
                Action::GiveUp => unreachable!("only a burst has these"),
            }
        }
    }

    /// In a burst, a cold word has no `next`.
    fn set(&mut self, word: WordId, value: Value) {
        match self.style {
            Style::Burst(give_up) if !self.next.contains_key(&word) => {
                self.code.escape_if(value.differs(self.word(word)), give_up);
            }
            Style::Reaction => self.code.store(self.program.layout.shadow(word), value),
            _ => self.code.set(self.next[&word], value),
        }
    }

    fn print(&mut self, format: usize, values: &[NodeId]) {
        let log = self.program.layout.logs[self.program.watches.len()];
        self.add_to_log(log, [(format as u64).into(), self.time_ps()]);
        for &node in values {
            let value = self.value(node);
            self.add_to_log(log, [0.into(), value]);
        }
        self.stay_awake();
    }

    pub(super) fn time_ps(&self) -> Value {
        match self.style {
            Style::Reaction => Function::ARGUMENTS[0].into(),
            _ => time_of(self.program.timings[self.clock], self.edge),
        }
    }

    /// Makes this task run at the next edge, though none of its words may have changed.
    pub(super) fn stay_awake(&mut self) {
        if matches!(self.style, Style::Tracked) {
            self.raise(self.dirty_next, self.task_bit);
            self.raise(self.status, status::BUSY);
            self.spoil_mark(self.clock);
        }
    }

    /// Stores a word's new value if it has one, and marks its readers dirty.
    pub(super) fn commit(&mut self, task: &Task, word: WordId, pending: Local, unfit: Local) {
        let (layout, value) = (&self.program.layout, self.next[&word]);
        let step = self.steps.get(&word).copied();
        if let Some(step) = step {
            self.code.store(layout.step(word), step);
        }
        self.when(value.differs(load(word)), |emitter| {
            emitter.code.steps.extend(step.is_none().then_some(Step::Rare));
            if task.deferred.contains(&word) {
                emitter.code.store(layout.shadow(word), value);
                emitter.raise(pending, task.bit);
            } else {
                emitter.code.store(word, value);
            }
            // If nothing here reads it, the next edge will be just like this one.
            if emitter.domain().readers[word] != 0 {
                emitter.raise(emitter.dirty_next, emitter.domain().readers[word]);
                emitter.raise(unfit, load(layout.cold_in(word)));
                let is_busy = step.map_or(Value::from(1), |step| step.equals(0));
                emitter.raise(emitter.status, is_busy * status::BUSY);
            }
            emitter.announce(word);
            if step.is_some() {
                emitter.add_travel(word, 1);
            }
            let counters = &emitter.program.counters[emitter.clock];
            for counter in counters.iter().filter(|it| it.limit_words.contains(&word)) {
                emitter.lose_track_of(counter.word);
            }
        });
    }

    pub(super) fn announce_if_changed(&mut self, word: WordId) {
        if self.program.is_exported[word] || self.program.watches.contains(&word) {
            self.when(self.next[&word].differs(self.word(word)), |emitter| emitter.announce(word));
        }
    }

    /// Tells the world outside this clock of a change, if it cares.
    fn announce(&mut self, word: WordId) {
        if self.program.is_exported[word] {
            self.raise(self.status, status::EXPORTED);
        }
        if let Some(watch) = self.program.watches.iter().position(|&watch| watch == word) {
            let entry = [self.edge, self.next[&word]].map(Value::from);
            self.add_to_log(self.program.layout.logs[watch], entry);
        }
    }

    fn add_to_log(&mut self, log: usize, entry: [Value; 2]) {
        let count = self.code.local(load(log));
        for (first, value) in (log + 1..).zip(entry) {
            let place = Place::cell(first, (count & (LOG_ENTRIES - 1)) << 1);
            self.code.steps.push(Step::Store(place, value));
        }
        self.code.store(log, count + 1);
        self.raise(self.status, count & status::FULL);
    }
}
