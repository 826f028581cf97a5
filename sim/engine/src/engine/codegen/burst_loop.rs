//! Emits the function for a [`Burst`].

use super::emitter::{BRANCHING_PER_NODE, Emitter, Style};
use super::sharing::compact;
use crate::engine::burst::{Burst, Edge};
use crate::engine::code::{Arithmetic, Function, Label, Local, Value, load, select};
use crate::engine::layout::status;
use crate::engine::leap::Leap;
use crate::engine::memories::store_count;
use crate::engine::program::Program;
use dino_netlist::flat::{Action, ClockId, WordId, mask};
use std::collections::BTreeSet;

/// A burst stops after this many, in case the clock has gone quiet. A log has room for them.
pub const MOST_BURST_EDGES: u64 = status::FULL - 16;
/// There are many bursts, so each must be quick to compile.
const LARGE_BURST_STEPS: usize = 12_000;
/// What a burst gives if it fits, but must start at another edge of its dividers' cycle.
pub const OUT_OF_PHASE: u64 = u64::MAX;
/// A shorter leap than this is not worth trying for. The wait before the next try then doubles.
const SHORT_LEAP_TURNS: u64 = 4;
const LEAST_WAIT_TURNS: u64 = 2;
const MOST_WAIT_TURNS: u64 = 64;

/// It takes the first edge to run and the edge to stop before, and gives how many it ran. If that
/// is not 0, it leaves the hot words' readers in the clock's dirty cell.
pub fn burst(program: &Program, clock: ClockId, burst: &Burst) -> Function {
    let branch_budget = BRANCHING_PER_NODE * burst.all_nodes();
    let start = || Emitter { graph: &burst.graph, branch_budget, ..Emitter::new(program, clock) };
    compact(LARGE_BURST_STEPS, start, |emitter| emit_burst(emitter, burst))
}

fn emit_burst(emitter: &mut Emitter, burst: &Burst) {
    let (program, clock) = (emitter.program, emitter.clock);
    let ([first_edge, end_edge], layout) = (Function::ARGUMENTS, &program.layout);
    emitter.code.set(emitter.edge, first_edge);
    emitter.block(|emitter, misfit| {
        for (&node, &is_set) in &burst.guards.bits {
            let bit = emitter.value(node);
            emitter.code.escape_if(if is_set { bit.equals(0) } else { bit }, misfit);
        }
        // These are made of hot words, so they must be forgotten before the loop.
        emitter.block(|emitter, _| {
            for &node in &burst.guards.banks {
                let bit = emitter.value(node);
                emitter.code.escape_if(bit.equals(0), misfit);
            }
            if let Some(node) = burst.guards.phase {
                let bit = emitter.value(node);
                emitter.when(bit.equals(0), |emitter| emitter.code.give(OUT_OF_PHASE));
            }
        });
        for &word in &burst.hot {
            emitter.resident.insert(word, emitter.code.local(load(word)));
        }
        emitter.block(|emitter, exit| emitter.turns(burst, end_edge, exit));
        for &word in &burst.hot {
            emitter.code.store(word, emitter.resident[&word]);
            emitter.code.store(layout.shadow(word), emitter.resident[&word]);
        }
        let readers = burst.hot.iter().map(|&word| program.domains[clock].readers[word]);
        emitter.code.store(layout.clocks[clock].dirty, readers.fold(0, |all, bits| all | bits));
    });
    emitter.code.give(emitter.edge - first_edge);
}

impl Emitter<'_> {
    /// Runs a few turns, tries a leap, and so on. It jumps to `exit` when it can do no more.
    fn turns(&mut self, burst: &Burst, end_edge: Local, exit: Label) {
        let turn_edges = burst.edges.len() as u64;
        let turns_left = self.code.local(whole_turns(end_edge - self.edge, turn_edges));
        let first_wait = if burst.leap.is_some() { 1 } else { MOST_BURST_EDGES };
        let wait_turns = self.code.local(first_wait);
        burst.invariants.iter().for_each(|&node| drop(self.value(node)));
        self.repeat(|emitter, top| {
            emitter.code.escape_if(turns_left.equals(0), exit);
            let turns = emitter.code.local(wait_turns.lesser(turns_left));
            emitter.code.set(turns_left, turns_left - turns);
            let pause_edge = emitter.code.local(emitter.edge + turns * turn_edges);
            emitter.repeat(|emitter, again| {
                burst.edges.iter().for_each(|edge| emitter.burst_edge(burst, edge, exit));
                emitter.code.jump_if(emitter.edge.differs(pause_edge), again);
            });
            if let Some(leap) = &burst.leap {
                let turns = emitter.leap(leap, turns_left);
                emitter.code.set(turns_left, turns_left - turns);
                emitter.code.set(emitter.edge, emitter.edge + turns * turn_edges);
                let longer = (wait_turns * 2).lesser(MOST_WAIT_TURNS);
                let is_short = turns.below(SHORT_LEAP_TURNS);
                emitter.code.set(wait_turns, select(is_short, longer, LEAST_WAIT_TURNS));
                let leapt = emitter.program.layout.leapt_edges;
                emitter.code.store(leapt, load(leapt) + turns * turn_edges);
            }
            emitter.code.jump(top);
        });
    }

    fn burst_edge(&mut self, burst: &Burst, edge: &Edge, give_up: Label) {
        self.block(|emitter, _| {
            emitter.style = Style::Burst(give_up);
            emitter.queues_stores = store_count(&edge.stores) > 1;
            let next = |&word: &WordId| (word, emitter.code.local(emitter.resident[&word]));
            emitter.next = burst.hot.iter().map(next).collect();
            let overridden = &overridden(&edge.actions) - &burst.hot;
            for &word in &overridden {
                emitter.next.insert(word, emitter.code.local(load(word)));
            }
            emitter.actions(&edge.actions);
            for &word in &overridden {
                emitter.code.escape_if(emitter.next[&word].differs(load(word)), give_up);
            }
            emitter.actions(&edge.stores);
            if emitter.queues_stores {
                emitter.flush_stores();
            }
            for word in edge.sets().intersection(&burst.hot) {
                emitter.announce_if_changed(*word);
                emitter.code.set(emitter.resident[word], emitter.next[word]);
            }
        });
        self.code.set(self.edge, self.edge + 1);
    }

    /// Gives how many turns it did.
    fn leap(&mut self, leap: &Leap, most_turns: Local) -> Local {
        let turns = self.code.local(0);
        self.block(|emitter, done| {
            emitter.code.jump_if(most_turns.equals(0), done);
            for &(_, condition) in &leap.conditions {
                let holds = emitter.value(condition);
                emitter.code.jump_if(holds.equals(0), done);
            }
            let room = emitter.code.local(most_turns - 1);
            emitter.leap_room = Some(room);
            for &(_, node) in &leap.rooms {
                let own = emitter.value(node);
                emitter.code.set(room, room.lesser(own));
                emitter.code.jump_if(room.equals(0), done);
            }
            emitter.code.set(turns, room + 1);
            for fill in &leap.fills {
                emitter.either(fill.test, |emitter| emitter.fill(fill, turns), |_| {});
            }
            let mut moved = Vec::new();
            for &(word, stride) in &leap.strides {
                let sum = emitter.value(stride) * turns + emitter.word(word);
                moved.push((word, emitter.code.local(sum & mask(emitter.graph.width(stride)))));
            }
            moved.iter().for_each(|&(word, new)| emitter.code.set(emitter.resident[&word], new));
        });
        turns
    }
}

/// The words that one action may set and a later one set again. A cold one may then change back.
fn overridden(actions: &[Action]) -> BTreeSet<WordId> {
    let (mut so_far, mut twice) = (BTreeSet::new(), BTreeSet::new());
    for action in actions {
        if let Action::If(_, yes, no) = action {
            twice.extend([yes, no].into_iter().flat_map(|arm| overridden(arm)));
        }
        let own = Action::words_set(std::slice::from_ref(action));
        twice.extend(own.into_iter().filter(|&word| !so_far.insert(word)));
    }
    twice
}

fn whole_turns(edges: Value, turn_edges: u64) -> Value {
    match turn_edges.is_power_of_two() {
        true => edges >> u64::from(turn_edges.ilog2()),
        false => edges / turn_edges,
    }
}
