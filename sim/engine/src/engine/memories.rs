//! Fits memories to rules that were made for words.
//!
//! A memory that one clock both stores into and loads from gets a *stamp*: a bit that flips at each
//! edge with a store. A load counts as reading it, so a store wakes the loaders, and makes them warm
//! in a burst, just as a change of a register would. Nothing tells a clock of another's stores, so
//! a process that loads what another clock stores stays awake.

use dino_netlist::flat::{Action, ClockId, Graph, MemoryId, Netlist, Node, NodeId};
use dino_netlist::flat::{UnaryOp, Word, WordId};
use std::collections::{BTreeMap, BTreeSet};

/// What one clock needs to know of the memories.
#[derive(Clone, Default)]
pub struct Memories {
    stamps: BTreeMap<MemoryId, WordId>,
    pub stored_elsewhere: BTreeSet<MemoryId>,
    /// Stores into these wait for the edge's end, since a load may still be to come.
    pub queued: BTreeSet<MemoryId>,
}

impl Memories {
    /// One for each clock. It adds the stamps to the netlist.
    pub fn prepare(netlist: &mut Netlist) -> Vec<Self> {
        let mut all = vec![Self::default(); netlist.clocks.len()];
        for clock in 0..all.len() {
            let (stored, loaded) = used_by(netlist, clock);
            for &memory in stored.intersection(&loaded) {
                all[clock].stamps.insert(memory, netlist.words.len());
                let path = format!("{} stamp", netlist.memories[memory].path);
                netlist.words.push(Word::new(path, 1, Some(clock)));
                if netlist.memories[memory].read_data.is_none() {
                    all[clock].queued.insert(memory);
                }
            }
            for process in netlist.processes.iter_mut().filter(|it| it.clock == clock) {
                all[clock].add_stamping(&mut netlist.graph, &mut process.actions);
            }
            for (_, other) in all.iter_mut().enumerate().filter(|(other, _)| *other != clock) {
                other.stored_elsewhere.extend(&stored);
            }
        }
        all
    }

    fn add_stamping(&self, graph: &mut Graph, actions: &mut Vec<Action>) {
        let mut flips = Vec::new();
        for action in actions.iter_mut() {
            match action {
                Action::If(_, yes, no) => {
                    self.add_stamping(graph, yes);
                    self.add_stamping(graph, no);
                }
                Action::Store { memory, .. } if let Some(&stamp) = self.stamps.get(memory) => {
                    let old = graph.add(Node::Word(stamp), 1);
                    flips.push(Action::Set(stamp, graph.add(Node::Unary(UnaryOp::Not, old), 1)));
                }
                _ => {}
            }
        }
        actions.append(&mut flips);
    }

    pub fn has_stamp(&self, memory: MemoryId) -> bool {
        self.stamps.contains_key(&memory)
    }

    /// The word that a node reads itself, or counts as reading.
    pub fn word_in(&self, node: Node) -> Option<WordId> {
        match node {
            Node::Word(word) => Some(word),
            Node::Load(memory, _) => self.stamps.get(&memory).copied(),
            _ => None,
        }
    }

    /// Likewise for all that `roots` are made from.
    pub fn words_under(&self, graph: &Graph, roots: &[NodeId]) -> BTreeSet<WordId> {
        let cone = graph.cone(roots.iter().copied());
        cone.into_iter().filter_map(|id| self.word_in(graph.node(id))).collect()
    }
}

/// The memories that a clock stores into, and those that it loads from.
pub fn used_by(netlist: &Netlist, clock: ClockId) -> (BTreeSet<MemoryId>, BTreeSet<MemoryId>) {
    let (mut stored, mut loaded, mut roots) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for process in netlist.processes.iter().filter(|process| process.clock == clock) {
        Action::visit_all(&process.actions, &mut |action| {
            roots.extend(action.operands());
            if let Action::Store { memory, .. } = action {
                stored.insert(*memory);
            }
        });
    }
    for id in netlist.graph.cone(roots) {
        if let Node::Load(memory, _) = netlist.graph.node(id) {
            loaded.insert(memory);
        }
    }
    (stored, loaded)
}

/// How many places there are in `actions` that store.
pub fn store_count(actions: &[Action]) -> usize {
    let mut count = 0;
    Action::visit_all(actions, &mut |it| count += usize::from(matches!(it, Action::Store { .. })));
    count
}
