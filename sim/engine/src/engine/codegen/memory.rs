//! Emits loads, stores, and the search for collisions.

use super::emitter::{Emitter, Style};
use crate::engine::code::{Arithmetic, Local, Place, Step, Value, load};
use crate::engine::layout::{room_words, status, word_bytes};
use crate::engine::leap::Fill;
use dino_netlist::flat::{MemoryId, NodeId, mask};

impl Emitter<'_> {
    pub(super) fn load_from(&mut self, memory: MemoryId, address: NodeId) -> Value {
        if self.task_bit != 0 && self.memories().stored_elsewhere.contains(&memory) {
            self.stay_awake();
        }
        let address = self.value(address);
        self.note_loads(memory, address.clone(), address.clone());
        self.place_at(memory, address).load()
    }

    pub(super) fn store_into(&mut self, memory: MemoryId, address: NodeId, data: NodeId) {
        let (data, place) = (self.value(data), self.place_in(memory, address));
        self.stay_awake();
        let must_wait = matches!(self.style, Style::Reaction)
            || self.queues_stores && self.memories().queued.contains(&memory);
        if !must_wait {
            return self.code.steps.push(Step::Store(place, data));
        }
        let queue = self.program.layout.queue;
        let (byte, count) = (self.code.local(place.index), self.code.local(load(queue)));
        let low = self.code.local((byte & 7) << 3);
        let cell = (byte >> 3) + place.offset as u64 / 8;
        let entry = [cell, Value::from(mask(8 * place.bytes as u32)) << low, data << low];
        for (first, value) in (queue + 1..).zip(entry) {
            self.code.steps.push(Step::Store(Place::cell(first, count), value));
        }
        self.code.store(queue, count + 3);
    }

    /// Makes the stores that have waited, in their order.
    pub(super) fn flush_stores(&mut self) {
        let queue = self.program.layout.queue;
        if !matches!(self.style, Style::Reaction) && self.memories().queued.is_empty() {
            return;
        }
        self.when(load(queue), |emitter| {
            let done = emitter.code.local(0);
            emitter.repeat(|emitter, again| {
                let [cell, ones, bits] = [1, 2, 3].map(|it| Place::cell(queue + it, done).load());
                let place = Place::cell(0, emitter.code.local(cell));
                let kept = place.clone().load() & (ones ^ u64::MAX);
                emitter.code.steps.push(Step::Store(place, kept | bits));
                emitter.code.set(done, done + 3);
                emitter.code.jump_if(done.below(load(queue)), again);
            });
            emitter.code.store(queue, 0);
        });
    }

    /// What a [`Node::Run`](dino_netlist::flat::Node::Run) gives, as far as the leap has any use for it.
    pub(super) fn run_at(&mut self, memory: MemoryId, address: NodeId) -> Value {
        let (first, top) = (self.value(address), mask(self.graph.width(address)));
        let first = self.code.local(first);
        let last =
            self.code.local((first + self.leap_room.expect("only a leap has these")).lesser(top));
        let (at, word) = (self.code.local(first), self.place_at(memory, first.into()).load());
        let word = self.code.local(word);
        let (cell_words, ones) = self.packing(memory);
        let full_cell = self.code.local(word * ones);
        self.block(|emitter, found| {
            emitter.repeat(|emitter, again| {
                // A whole cell of words is passed at once, where the next word starts one.
                emitter.block(|emitter, singly| {
                    emitter.code.jump_if((at + 1) & (cell_words - 1), singly);
                    emitter.repeat(|emitter, next_cell| {
                        emitter.code.jump_if(last.below(at + cell_words), singly);
                        let cell = Place { bytes: 8, ..emitter.place_at(memory, at + 1) };
                        emitter.code.jump_if(cell.load().differs(full_cell), singly);
                        emitter.code.set(at, at + cell_words);
                        emitter.code.jump(next_cell);
                    });
                });
                emitter.code.jump_if(at.equals(last), found);
                emitter.code.jump_if(emitter.place_at(memory, at + 1).load().differs(word), found);
                emitter.code.set(at, at + 1);
                emitter.code.jump(again);
            });
        });
        self.note_loads(memory, first.into(), at.into());
        at - first
    }

    pub(super) fn fill(&mut self, fill: &Fill, count: Local) {
        let [address, stride, data] = [fill.address, fill.stride, fill.data].map(|node| {
            let value = self.value(node);
            self.code.local(value)
        });
        let (left, top) = (self.code.local(count), mask(self.graph.width(fill.address)));
        let (cell_words, ones) = self.packing(fill.memory);
        self.repeat(|emitter, again| {
            // Whole cells are filled at once, while at least one more word is left.
            emitter.block(|emitter, singly| {
                emitter.code.jump_if(stride.differs(1) | address & (cell_words - 1), singly);
                emitter.code.jump_if(u64::from(top < cell_words), singly);
                let full_cell = emitter.code.local(data * ones);
                emitter.repeat(|emitter, next_cell| {
                    emitter.code.jump_if(left.below(cell_words + 1), singly);
                    let cell = Place { bytes: 8, ..emitter.place_at(fill.memory, address & top) };
                    emitter.code.steps.push(Step::Store(cell, full_cell.into()));
                    emitter.code.set(address, address + cell_words);
                    emitter.code.set(left, left - cell_words);
                    emitter.code.jump(next_cell);
                });
            });
            let place = emitter.place_at(fill.memory, address & top);
            emitter.code.steps.push(Step::Store(place, data.into()));
            emitter.code.set(address, address + stride);
            emitter.code.set(left, left - 1);
            emitter.code.jump_if(left, again);
        });
    }

    /// How many of a memory's words a cell holds, and a cell in which each of them is 1.
    fn packing(&self, memory: MemoryId) -> (u64, u64) {
        let bytes = word_bytes(self.program.netlist.memories[memory].width) as u64;
        (8 / bytes, u64::MAX / mask(8 * bytes as u32))
    }

    fn place_in(&mut self, memory: MemoryId, address: NodeId) -> Place {
        let address = self.value(address);
        self.place_at(memory, address)
    }

    fn place_at(&self, id: MemoryId, address: Value) -> Place {
        let memory = &self.program.netlist.memories[id];
        let (bytes, offset) = (word_bytes(memory.width), self.program.layout.memories[id] * 8);
        // The address is this narrow already. The mask makes memory safety not depend on that.
        let index = address & (room_words(memory) as u64 - 1);
        Place { bytes, offset, index: index << u64::from(bytes.ilog2()) }
    }

    pub(super) fn check_collision(&mut self, memory: MemoryId, test: NodeId) {
        let report = |emitter: &mut Self| {
            if let Style::Burst(give_up) = emitter.style {
                // The tracked code will find the same collision, and report it.
                return emitter.code.escape_if(1, give_up);
            }
            let cell = emitter.program.layout.collision;
            emitter.code.store(cell, memory as u64);
            emitter.code.store(cell + 1, emitter.time_ps());
            emitter.raise(emitter.status, status::COLLISION);
        };
        self.either(test, report, |_| {});
    }
}
