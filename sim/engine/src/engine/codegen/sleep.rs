//! Emits how long a clock at whose edge only [counters](crate::engine::counters) moved may sleep,
//! and what that does to them.

use super::emitter::Emitter;
use crate::engine::code::{Arithmetic, Local, Value, load, select};
use crate::engine::counters::Counter;
use dino_netlist::flat::mask;

impl Emitter<'_> {
    /// How many edges from this one on would do just as the last did.
    pub(super) fn idle_edges(&mut self) -> Local {
        let last_edge = self.program.timings[self.clock].last_edge();
        let idle_edges = self.code.local(Value::from(last_edge) - self.edge);
        for counter in &self.program.counters[self.clock] {
            if counter.cuts.is_empty() && counter.limits.is_empty() {
                continue;
            }
            let step = load(self.program.layout.step(counter.word));
            self.when(step.clone(), |emitter| {
                let before = (load(counter.word) - step.clone()) & mask(counter.width);
                let before = emitter.code.local(before);
                let [lowest, highest] = emitter.interval(counter, before);
                let room = select(step.equals(1), highest - before, before - lowest);
                let mut room = Value::from(emitter.code.local(room));
                // The last of those takes it out of its interval, which another clock must see at once.
                if emitter.program.domains.iter().any(|it| it.far_words.contains(&counter.word)) {
                    room = room.greater(1) - 1;
                }
                emitter.code.set(idle_edges, idle_edges.lesser(room));
            });
        }
        idle_edges
    }

    /// The ends of the interval that `value` is in.
    pub(super) fn interval(&mut self, counter: &Counter, value: Local) -> [Local; 2] {
        let [lowest, highest] = [0; 2].map(|zero| self.code.local(zero));
        let boundaries: Vec<u64> = counter.cuts.boundaries.iter().copied().collect();
        self.search(value, &boundaries, [0, mask(counter.width)], [lowest, highest]);
        if let Some(low_bits) = counter.cuts.lowest_bit.map(mask) {
            self.code.set(lowest, lowest.greater(value & !low_bits));
            self.code.set(highest, highest.lesser(value | low_bits));
        }
        for &limit in &counter.limits {
            let limit = self.value(limit);
            let limit = self.code.local(limit);
            let (below, above) = (value.below(limit), limit.below(value));
            let floor = select(below.clone(), 0, limit + above.clone());
            self.code.set(lowest, lowest.greater(floor));
            self.code.set(highest, highest.lesser(select(above, u64::MAX, limit - below)));
        }
        [lowest, highest]
    }

    /// A binary search for `value`, which is known to be within `span`.
    fn search(&mut self, value: Local, boundaries: &[u64], span: [u64; 2], ends: [Local; 2]) {
        let (lower, upper) = boundaries.split_at(boundaries.len() / 2);
        let Some((&middle, upper)) = upper.split_first() else {
            return ends.into_iter().zip(span).for_each(|(end, it)| self.code.set(end, it));
        };
        self.block(|emitter, found| {
            emitter.when(value.below(middle), |emitter| {
                emitter.search(value, lower, [span[0], middle - 1], ends);
                emitter.code.jump(found);
            });
            emitter.search(value, upper, [middle, span[1]], ends);
        });
    }

    /// Applies the edges that the clock has slept through, up to `edge`.
    pub(super) fn catch_up(&mut self, edge: Local) {
        let edges_done = self.program.layout.clocks[self.clock].edges_done;
        self.when(load(edges_done).below(edge), |emitter| {
            let slept = emitter.code.local(edge - load(edges_done));
            emitter.step_counters(slept);
            emitter.code.store(edges_done, edge);
        });
    }

    pub(super) fn step_counters(&mut self, edges: Local) {
        let layout = &self.program.layout;
        for &Counter { word, width, .. } in &self.program.counters[self.clock] {
            self.when(load(layout.step(word)), |emitter| {
                let moved = load(word) + load(layout.step(word)) * edges;
                let moved = emitter.code.local(moved & mask(width));
                emitter.code.store(word, moved);
                emitter.code.store(layout.shadow(word), moved);
                emitter.add_travel(word, edges);
                emitter.code.store(layout.jumped_edges, load(layout.jumped_edges) + edges);
            });
        }
    }
}
