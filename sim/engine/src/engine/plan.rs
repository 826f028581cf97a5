//! Works out who reads what, so that a process runs only when it might do something.
//!
//! A process is a function of the words that it reads. If none of those has changed since it last
//! ran, another run would give its words the values that they have. So each process has a *dirty* bit, set by any change to those words.
//! This is the activity tracking of ESSENT (Beamer and Donofrio, DAC 2020), with the designer's
//! blocks as its partitions.

use super::memories::Memories;
use dino_netlist::flat::{Action, ClockId, Netlist, NodeId, WordId};
use std::collections::BTreeSet;

/// The logic of one clock.
pub struct Domain {
    pub clock: ClockId,
    /// In the order that they run.
    pub tasks: Vec<Task>,
    /// For each word of the netlist, the dirty bits of this domain's readers.
    pub readers: Vec<u64>,
    /// The words that it looks at only to find collisions.
    pub far_words: BTreeSet<WordId>,
    /// How many nodes its processes use.
    pub size_nodes: usize,
    pub memories: Memories,
}

pub struct Task {
    /// An index into the netlist's processes.
    pub process: usize,
    /// Its dirty bit. Past 64 processes, neighbours share one.
    pub bit: u64,
    pub sets: Vec<WordId>,
    /// Those of `sets` that a later task reads, so that the new value must wait for the edge's end.
    pub deferred: Vec<WordId>,
}

/// What a process touches.
#[derive(Default)]
struct Footprint {
    sets: BTreeSet<WordId>,
    roots: Vec<NodeId>,
    /// The other clock's side of its RAMs, which it looks at only to find collisions.
    far_roots: Vec<NodeId>,
}

impl Footprint {
    fn of(actions: &[Action]) -> Self {
        let mut own = Self::default();
        Action::visit_all(actions, &mut |action| match *action {
            Action::Collide { test, .. } => own.far_roots.push(test),
            Action::Set(word, value) => {
                own.sets.insert(word);
                own.roots.push(value);
            }
            _ => own.roots.extend(action.operands()),
        });
        own
    }
}

impl Domain {
    pub fn plan(netlist: &Netlist, clock: ClockId, memories: Memories) -> Self {
        let words_under = |roots: &[NodeId]| memories.words_under(&netlist.graph, roots);
        let (mut processes, mut footprints) = (Vec::new(), Vec::new());
        for (index, process) in
            netlist.processes.iter().enumerate().filter(|(_, p)| p.clock == clock)
        {
            processes.push(index);
            footprints.push(Footprint::of(&process.actions));
        }
        let reads: Vec<_> = footprints.iter().map(|own| words_under(&own.roots)).collect();
        let sees: Vec<_> = footprints
            .iter()
            .zip(&reads)
            .map(|(own, reads)| reads | &words_under(&own.far_roots))
            .collect();
        let order = readers_first(footprints.len(), |reader, writer| {
            !sees[reader].is_disjoint(&footprints[writer].sets)
        });

        let mut readers = vec![0; netlist.words.len()];
        let mut tasks = Vec::new();
        for (position, &own) in order.iter().enumerate() {
            let bit = 1 << (position * 64 / order.len().max(64));
            reads[own].iter().for_each(|&word| readers[word] |= bit);
            let sets: Vec<WordId> = footprints[own].sets.iter().copied().collect();
            let is_read_later = |word: &WordId| {
                order[position + 1..].iter().any(|&later| sees[later].contains(word))
            };
            let deferred = sets.iter().copied().filter(is_read_later).collect();
            tasks.push(Task { process: processes[own], bit, sets, deferred });
        }
        let size_nodes =
            netlist.graph.cone(footprints.iter().flat_map(|own| own.roots.clone())).len();
        let far_words = footprints.iter().flat_map(|own| words_under(&own.far_roots)).collect();
        Self { clock, tasks, readers, far_words, size_nodes, memories }
    }

    pub fn all_bits(&self) -> u64 {
        self.tasks.iter().fold(0, |bits, task| bits | task.bit)
    }

    pub fn words(&self) -> impl Iterator<Item = WordId> {
        self.tasks.iter().flat_map(|task| task.sets.iter().copied())
    }
}

/// An order in which a process comes after those that read it, except around cycles.
fn readers_first(count: usize, reads: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; count]);
    for start in 0..count {
        let mut trail = Vec::from_iter((!is_seen[start]).then_some(start));
        while let Some(&writer) = trail.last() {
            is_seen[writer] = true;
            match (0..count).find(|&reader| !is_seen[reader] && reads(reader, writer)) {
                Some(reader) => trail.push(reader),
                None => order.extend(trail.pop()),
            }
        }
    }
    order
}
