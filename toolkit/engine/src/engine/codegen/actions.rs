//! Emits what a process does, and what follows when one of its words changes.

use super::{Emitter, Style, offset};
use crate::engine::counters::as_step;
use crate::engine::layout::{status, word_bytes};
use crate::engine::plan::Task;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use dino_netlist::flat::{Access, Action, WordId};

impl Emitter<'_> {
    /// Leaves the new value of each of the task's words in `next`.
    pub(super) fn run_task(&mut self, task: &Task) {
        let counters = &self.program.counters[self.domain.clock];
        for &word in &task.sets {
            let held = self.word(word);
            let next = self.variable(held);
            self.next.insert(word, next);
            if self.style == Style::Tracked && counters.iter().any(|counter| counter.word == word) {
                let none = self.number(0);
                let step = self.variable(none);
                self.steps.insert(word, step);
            }
        }
        self.actions(task.bit, &self.netlist.processes[task.process].actions);
    }

    /// `bit` is the dirty bit of the task that these belong to.
    pub(super) fn actions(&mut self, bit: u64, actions: &[Action]) {
        for action in actions {
            match *action {
                Action::Set(word, node) => {
                    let value = self.value(node);
                    self.set(word, value);
                    if let Some(&variable) = self.steps.get(&word) {
                        let step =
                            as_step(&self.netlist.graph, node).filter(|&(own, _)| own == word);
                        let step = self.number(step.map_or(0, |(_, step)| step as u64));
                        self.builder.def_var(variable, step);
                    }
                }
                Action::If(test, ref yes, ref no) => {
                    self.either(
                        test,
                        |emitter| emitter.actions(bit, yes),
                        |emitter| emitter.actions(bit, no),
                    );
                }
                Action::Read(memory) => self.read_memory(bit, memory),
                Action::Write(memory) => self.write_memory(bit, memory),
            }
        }
    }

    fn set(&mut self, word: WordId, value: Value) {
        if self.style == Style::Burst && !self.resident.contains_key(&word) {
            let old = self.word(word);
            let would_change = self.builder.ins().icmp(IntCC::NotEqual, old, value);
            self.give_up_if(would_change);
        } else {
            self.builder.def_var(self.next[&word], value);
        }
    }

    fn read_memory(&mut self, bit: u64, index: usize) {
        let memory = &self.netlist.memories[index];
        let (place, start) = self.place_in(index, memory.read);
        let (flags, instruction) = (MemFlagsData::trusted(), self.builder.ins());
        let value = match word_bytes(memory.width) {
            1 => instruction.uload8(I64, flags, place, start),
            2 => instruction.uload16(I64, flags, place, start),
            4 => instruction.uload32(flags, place, start),
            _ => instruction.load(I64, flags, place, start),
        };
        self.set(memory.read_data, value);
        if let Some((write, _)) = memory.write.filter(|(write, _)| write.clock != memory.read.clock)
        {
            self.stay_awake(bit);
            self.check_collision(index, memory.read, write);
        }
    }

    fn write_memory(&mut self, bit: u64, index: usize) {
        let memory = &self.netlist.memories[index];
        let Some((write, data)) = memory.write else { return };
        let (value, (place, start)) = (self.value(data), self.place_in(index, write));
        let (flags, instruction) = (MemFlagsData::trusted(), self.builder.ins());
        match word_bytes(memory.width) {
            1 => instruction.istore8(flags, value, place, start),
            2 => instruction.istore16(flags, value, place, start),
            4 => instruction.istore32(flags, value, place, start),
            _ => instruction.store(flags, value, place, start),
        };
        self.stay_awake(bit);
        if write.clock != memory.read.clock {
            self.check_collision(index, write, memory.read);
        }
    }

    /// A pointer and an offset that add up to the word that `port` names.
    fn place_in(&mut self, index: usize, port: Access) -> (Value, i32) {
        let memory = &self.netlist.memories[index];
        let address = self.value(port.address);
        // The address is this narrow already. The mask makes memory safety not depend on that.
        let address = self.builder.ins().band_imm_u(address, memory.depth as i64 - 1);
        let bytes = self.builder.ins().imul_imm_u(address, word_bytes(memory.width) as i64);
        (self.builder.ins().iadd(self.cells, bytes), offset(self.program.layout.memories[index]))
    }

    /// A memory's words have no dirty bits, so a port that could see one change is never skipped.
    fn stay_awake(&mut self, bit: u64) {
        if self.style == Style::Tracked {
            self.raise(self.dirty_next, bit);
            self.raise(self.status, status::BUSY);
        }
    }

    fn check_collision(&mut self, index: usize, own: Access, other: Access) {
        if self.netlist.graph.constant(other.enable) == Some(0) {
            return;
        }
        let compare = |emitter: &mut Self| {
            let (a, b) = (emitter.value(own.address), emitter.value(other.address));
            let is_same = emitter.builder.ins().icmp(IntCC::Equal, a, b);
            if emitter.style == Style::Burst {
                // The tracked code will find the same collision, and report it.
                return emitter.give_up_if(is_same);
            }
            emitter.when(is_same, |emitter| {
                let index = emitter.number(index as u64);
                emitter.store(emitter.program.layout.collision, index);
                emitter.raise(emitter.status, status::COLLISION);
            });
        };
        self.either(other.enable, compare, |_| {});
    }

    /// Stores a word's new value if it has one, and marks its readers dirty.
    pub(super) fn commit(&mut self, task: &Task, word: WordId) {
        let step = self.steps.get(&word).map(|&step| self.builder.use_var(step));
        if let Some(step) = step {
            self.store(self.program.layout.step(word), step);
        }
        self.when_changed(word, |emitter, value| {
            if task.deferred.contains(&word) {
                emitter.store(emitter.program.layout.shadow(word), value);
                emitter.raise(emitter.pending, task.bit);
            } else {
                emitter.store(word, value);
            }
            emitter.raise(emitter.dirty_next, emitter.domain.readers[word]);
            emitter.count_change(word);
            let be_busy = |emitter: &mut Self| emitter.raise(emitter.status, status::BUSY);
            match step {
                Some(step) => {
                    let was_loaded = emitter.builder.ins().icmp_imm_u(IntCC::Equal, step, 0);
                    emitter.when(was_loaded, be_busy);
                }
                None => be_busy(emitter),
            }
            emitter.announce(word, value);
        });
    }

    /// Keeps the figures from which bursts are planned.
    fn count_change(&mut self, word: WordId) {
        let layout = &self.program.layout;
        let (heat, coldness) = (self.load(layout.heat(word)), self.load(layout.coldness(word)));
        let heat = self.builder.ins().iadd_imm_u(heat, 1);
        self.store(layout.heat(word), heat);
        let raised = self.builder.use_var(self.status);
        let raised = self.builder.ins().bor(raised, coldness);
        self.builder.def_var(self.status, raised);
    }

    pub(super) fn announce_if_changed(&mut self, word: WordId) {
        if self.program.is_exported[word] || self.program.watches.contains(&word) {
            self.when_changed(word, |emitter, value| emitter.announce(word, value));
        }
    }

    fn when_changed(&mut self, word: WordId, body: impl FnOnce(&mut Self, Value)) {
        let (old, new) = (self.word(word), self.builder.use_var(self.next[&word]));
        let has_changed = self.builder.ins().icmp(IntCC::NotEqual, old, new);
        self.when(has_changed, |emitter| body(emitter, new));
    }

    /// Tells the world outside this clock of a change, if it cares.
    fn announce(&mut self, word: WordId, value: Value) {
        if self.program.is_exported[word] {
            self.raise(self.status, status::EXPORTED);
        }
        if let Some(watch) = self.program.watches.iter().position(|&watch| watch == word) {
            let log = self.program.layout.logs[watch];
            let (count, edge) = (self.load(log), self.builder.use_var(self.edge));
            let bytes = self.builder.ins().imul_imm_u(count, 16);
            let entry = self.builder.ins().iadd(self.cells, bytes);
            self.builder.ins().store(MemFlagsData::trusted(), edge, entry, offset(log + 1));
            self.builder.ins().store(MemFlagsData::trusted(), value, entry, offset(log + 2));
            let count = self.builder.ins().iadd_imm_u(count, 1);
            self.store(log, count);
        }
    }
}
