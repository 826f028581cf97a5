//! Emits how a busy clock gets to run for long stretches, and not by turns with another.
//!
//! That other, the *reader*, stores into no memory, so what it does can be taken back. It scouts ahead
//! until it changes a word that the busy clock reads, and notes which addresses it loads. It is then put
//! back. The *writer* runs as far as the scout got, unless it first changes a word that the reader reads,
//! or comes to a store among those addresses. Up to there neither can have affected the other, and
//! their ports cannot have collided. So the reader catches up, seeing the writer's words as they were.

use super::emitter::{Emitter, Style};
use super::schedule::{edges_before, time_of};
use crate::engine::code::{Arithmetic, Label, Local, Value, call, load, select};
use crate::engine::fence::Pair;
use crate::engine::layout::status;
use dino_netlist::flat::MemoryId;

/// The writer must have been busy for this long.
const BUSY_SPELL_EDGES: u64 = 8;
/// The scout goes twice as far as the last stretch did, within these.
const FEWEST_SCOUTED_EDGES: u64 = 64;
const MOST_SCOUTED_EDGES: u64 = 1 << 15;
/// After a stretch shorter than this, the clocks take twice as many turns before the next try.
const SHORT_STRETCH_EDGES: u64 = 12;
const MOST_TURNS: u64 = 512;

/// Where the scout got to. Its words are in their `held` cells.
struct Scouted {
    last_ps: Local,
    status: Local,
    /// The reader's other cells, each with its value there.
    cells: Vec<(usize, Local)>,
}

impl Emitter<'_> {
    /// All the edges before `now_ps` have been run. It jumps to `ran` if it runs any more.
    pub(super) fn try_running_ahead(
        &mut self,
        pair: &Pair,
        [now_ps, end_ps]: [Local; 2],
        ran: Label,
    ) {
        let (program, layout) = (self.program, &self.program.layout);
        let (writer, timing) = (&layout.clocks[pair.writer], program.timings[pair.writer]);
        self.block(|emitter, by_turns| {
            let code = &mut emitter.code;
            code.jump_if(
                load(layout.pacing[pair.writer].spell_edges).below(BUSY_SPELL_EDGES),
                by_turns,
            );
            let first_edge = code.local(load(writer.edges_done));
            code.jump_if(time_of(timing, first_edge).differs(now_ps), by_turns);
            let turns_left = code.local(load(layout.ahead.turns_left));
            code.store(layout.ahead.turns_left, turns_left.greater(1) - 1);
            code.jump_if(turns_left, by_turns);

            let scouted = emitter.scout(pair, [now_ps, end_ps], by_turns);
            let end_edge = emitter.code.local(edges_before(timing, scouted.last_ps));
            emitter.when(first_edge.below(end_edge), |emitter| emitter.run_writer(pair, end_edge));
            let edges = emitter.code.local(load(writer.edges_done) - first_edge);
            emitter.count_stretch(edges);
            // The reader's next edge may have come forward, so the choice is made afresh.
            emitter.code.jump_if(edges.equals(0), ran);

            let after_ps = emitter.code.local(time_of(timing, first_edge + edges - 1) + 1);
            emitter.keep_if_undisturbed(pair, &scouted, ran);
            emitter.let_reader_catch_up(pair, after_ps);
            emitter.tell_of(pair.writer, after_ps);
            emitter.code.jump(ran);
        });
    }

    fn count_stretch(&mut self, edges: Local) {
        let cells = &self.program.layout.ahead;
        let longer = (load(cells.turns) * 2 + 1).lesser(MOST_TURNS);
        self.code.store(cells.turns, select(edges.below(SHORT_STRETCH_EDGES), longer, 0));
        self.code.store(cells.turns_left, load(cells.turns));
        self.code.store(cells.edges, load(cells.edges) + edges);
    }

    /// It jumps to `nowhere` if the reader has no edge before `end_ps`.
    fn scout(&mut self, pair: &Pair, [now_ps, end_ps]: [Local; 2], nowhere: Label) -> Scouted {
        let (program, layout) = (self.program, &self.program.layout);
        let (own, timing) = (&layout.clocks[pair.reader], program.timings[pair.reader]);
        let first_edge =
            self.code.local(edges_before(timing, now_ps).greater(load(own.edges_done)));
        let edges = (load(layout.ahead.last_stretch_edges) * 2).greater(FEWEST_SCOUTED_EDGES);
        let edges = self.code.local(edges.lesser(MOST_SCOUTED_EDGES));
        let end_edge = self.code.local(edges_before(timing, end_ps).lesser(first_edge + edges));
        self.code.jump_if(first_edge.at_least(end_edge), nowhere);
        self.code.store(layout.ahead.last_stretch_edges, 0);
        self.clock = pair.reader;
        self.catch_up(first_edge);
        self.code.store(own.wake_edge, first_edge);
        self.domain().words().for_each(|word| self.code.store(layout.held(word), load(word)));
        for &memory in pair.fences.keys() {
            self.code.store(layout.loaded_from(memory), u64::MAX);
            self.code.store(layout.loaded_to(memory), 0);
        }
        let logs = self.own_logs().into_iter().map(|(log, _)| log);
        let cells = Vec::from_iter(logs.chain([own.edges_done, own.wake_edge, own.dirty]));
        let before = Vec::from_iter(cells.iter().map(|&cell| self.code.local(load(cell))));

        let status = self.code.local(call(load(layout.pacing[pair.reader].function), end_edge, 0));
        let last_ps = self.code.local(time_of(timing, load(own.wake_edge).lesser(end_edge) - 1));

        self.swap_with_scout(pair);
        let cells = Vec::from_iter(cells.into_iter().map(|it| (it, self.code.local(load(it)))));
        cells.iter().zip(before).for_each(|(&(cell, _), old)| self.code.store(cell, old));
        // Its counters' steps are still the scout's, until their processes have run again.
        self.code.store(own.dirty, self.domain().all_bits());
        self.spoil_mark(pair.reader);
        Scouted { last_ps, status, cells }
    }

    fn swap_with_scout(&mut self, pair: &Pair) {
        for word in self.program.domains[pair.reader].words() {
            self.swap_with_held(word);
            self.code.store(self.program.layout.shadow(word), load(word));
        }
    }

    fn run_writer(&mut self, pair: &Pair, end_edge: Local) {
        let layout = &self.program.layout;
        self.hold_what_others_see(pair.writer);
        for (&memory, fence) in &pair.fences {
            self.code.store(fence.lowest, load(layout.loaded_from(memory)));
            self.code.store(fence.highest, load(layout.loaded_to(memory)));
        }
        self.code.store(layout.ahead.is_fenced, 1);
        self.run_alone(pair.writer, end_edge.into());
        self.code.store(layout.ahead.is_fenced, 0);
        for fence in pair.fences.values() {
            self.code.store(fence.lowest, u64::MAX);
            self.code.store(fence.highest, 0);
        }
    }

    /// If the writer has fallen asleep for longer than the scout went, all that the scout did was right.
    /// This then keeps it, and jumps to `kept`.
    fn keep_if_undisturbed(&mut self, pair: &Pair, scouted: &Scouted, kept: Label) {
        let (layout, writer) = (&self.program.layout, &self.program.layout.clocks[pair.writer]);
        let wake_ps = time_of(self.program.timings[pair.writer], load(writer.wake_edge));
        let is_asleep = load(writer.edges_done).below(load(writer.wake_edge));
        let is_sound = (scouted.status & status::COLLISION).equals(0);
        self.when(is_asleep & scouted.last_ps.below(wake_ps) & is_sound, |emitter| {
            emitter.swap_with_scout(pair);
            let first_edge = emitter.code.local(load(layout.clocks[pair.reader].edges_done));
            scouted.cells.iter().for_each(|&(cell, value)| emitter.code.store(cell, value));
            let edges = load(layout.clocks[pair.reader].edges_done) - first_edge;
            emitter.code.store(layout.ahead.last_stretch_edges, edges >> 1);
            emitter.raise(emitter.status, scouted.status);
            emitter.tell_of(pair.reader, scouted.last_ps + 1);
            emitter.code.jump(kept);
        });
    }

    fn let_reader_catch_up(&mut self, pair: &Pair, time_ps: Local) {
        let wake_edge = self.program.layout.clocks[pair.reader].wake_edge;
        let end_edge = self.code.local(edges_before(self.program.timings[pair.reader], time_ps));
        self.code.store(self.program.layout.ahead.last_stretch_edges, end_edge - load(wake_edge));
        self.swap_what_others_see(pair.writer);
        // It may stop early, for a survey that can wait. Its logs have room for what the scout did.
        self.repeat(|emitter, again| {
            emitter.when(load(wake_edge).below(end_edge), |emitter| {
                emitter.run_alone(pair.reader, end_edge.into());
                emitter.code.jump(again);
            });
        });
        self.swap_what_others_see(pair.writer);
    }

    /// Before an edge of the writer's: jumps to `stop` if it would store where the reader has loaded.
    pub(super) fn stop_at_fence(&mut self, stop: Label) {
        let fence = self.program.fence_of(self.clock);
        if fence.is_empty() {
            return;
        }
        self.when(load(self.program.layout.ahead.is_fenced), |emitter| {
            let own = std::mem::replace(&mut emitter.style, Style::Burst(stop));
            emitter.actions(fence);
            emitter.style = own;
        });
    }

    /// Notes that the words from `first` to `last` have been loaded, if this clock is the reader.
    pub(super) fn note_loads(&mut self, memory: MemoryId, first: Value, last: Value) {
        let (pair, layout) = (self.program.pair.as_ref(), &self.program.layout);
        if pair.is_some_and(|it| it.reader == self.clock && it.fences.contains_key(&memory)) {
            let (from, to) = (layout.loaded_from(memory), layout.loaded_to(memory));
            self.code.store(from, load(from).lesser(first));
            self.code.store(to, load(to).greater(last));
        }
    }
}
