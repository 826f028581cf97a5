//! Finds two clocks that can each run ahead of the other, and keeps one's stores from the other's loads.
//! `codegen/run_ahead.rs` says how they are run.

use super::memories::used_by;
use dino_netlist::flat::{Action, BinaryOp, ClockId, Graph, MemoryId, Netlist, Node, Word, WordId};
use std::collections::BTreeMap;

pub struct Pair {
    /// It stores into no memory.
    pub reader: ClockId,
    pub writer: ClockId,
    /// For each memory that the one stores into and the other loads from.
    pub fences: BTreeMap<MemoryId, Fence>,
    /// They give up an edge of the writer's that would store inside a fence.
    pub actions: Vec<Action>,
}

/// Two words that only the schedule sets. Between its stretches there is no address from one to the other.
pub struct Fence {
    pub lowest: WordId,
    pub highest: WordId,
}

impl Pair {
    /// It adds the fences to the netlist. What two clocks print would come out of order.
    pub fn find(netlist: &mut Netlist) -> Option<Self> {
        if netlist.clocks.len() != 2 || !netlist.formats.is_empty() {
            return None;
        }
        let uses = [0, 1].map(|clock| used_by(netlist, clock));
        let reader = uses.iter().position(|(stored, _)| stored.is_empty())?;
        let (writer, mut fences) = (1 - reader, BTreeMap::new());
        for &memory in uses[writer].0.intersection(&uses[reader].1) {
            let [lowest, highest] = [("lowest", u64::MAX), ("highest", 0)].map(|(end, initial)| {
                let path = format!("{} {end} fenced", netlist.memories[memory].path);
                netlist.words.push_mut(Word::new(path, 64, Some(writer))).initial = initial;
                netlist.words.len() - 1
            });
            fences.insert(memory, Fence { lowest, highest });
        }
        let mut actions = Vec::new();
        for process in netlist.processes.iter().filter(|it| it.clock == writer) {
            actions.extend(fenced(&mut netlist.graph, &process.actions, &fences));
        }
        Some(Self { reader, writer, fences, actions })
    }
}

fn fenced(
    graph: &mut Graph,
    actions: &[Action],
    fences: &BTreeMap<MemoryId, Fence>,
) -> Vec<Action> {
    let mut kept = Vec::new();
    for action in actions {
        match *action {
            Action::If(test, ref yes, ref no) => {
                let [yes, no] = [yes, no].map(|arm| fenced(graph, arm, fences));
                if !yes.is_empty() || !no.is_empty() {
                    kept.push(Action::If(test, yes, no));
                }
            }
            Action::Store { memory, address, .. } if let Some(fence) = fences.get(&memory) => {
                let address = graph.resized(address, 64);
                let [lowest, highest] =
                    [fence.lowest, fence.highest].map(|it| graph.add(Node::Word(it), 64));
                let [is_after, is_before] = [(lowest, address), (address, highest)]
                    .map(|(a, b)| graph.binary(BinaryOp::LessOrEqual { signed: false }, a, b));
                kept.push(Action::If(
                    graph.and(is_after, is_before),
                    vec![Action::GiveUp],
                    Vec::new(),
                ));
            }
            _ => {}
        }
    }
    kept
}
