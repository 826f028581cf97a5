//! Settles a burst's conditions in advance, for one situation.
//!
//! During a burst the cold words stand still, so any bit that is made only of them is a constant.
//! So is a comparison of a counter, while the counter stays in its interval. Putting those constants
//! in removes most branches. The result is right only where they hold, so it comes with *guards*:
//! the bits are checked before the burst starts, and the counters before each of its edges.

use super::counters::Counter;
use dino_netlist::flat::{Action, BinaryOp, Netlist, Node, NodeId, WordId};
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

/// What a specialized burst takes for granted.
#[derive(Default)]
pub struct Guards {
    pub bits: Vec<(NodeId, bool)>,
    pub counters: Vec<(WordId, RangeInclusive<u64>)>,
}

pub struct Specializer {
    /// A copy, with the new nodes, and with the ports of the memories in use rewritten.
    pub netlist: Netlist,
    pub guards: Guards,
    /// For each of the original nodes: its value now, and whether that can change under the guards.
    values: Vec<u64>,
    can_change: Vec<bool>,
    rewritten: HashMap<NodeId, NodeId>,
}

impl Specializer {
    /// `words` is the situation.
    pub fn new(
        netlist: &Netlist,
        hot: &BTreeSet<WordId>,
        counters: &[Counter],
        words: &[u64],
    ) -> Self {
        let graph = &netlist.graph;
        let mut values = vec![0; graph.ids().len()];
        graph.evaluate(&graph.ids().collect::<Vec<_>>(), words, &mut values);
        let counters = counters.iter().filter(|counter| hot.contains(&counter.word));
        let counters: Vec<_> =
            counters.map(|counter| (counter.word, counter.interval(words[counter.word]))).collect();
        // Apart from its own step, a counter's only users are comparisons, which give one bit.
        let is_counter =
            |id: NodeId| counters.iter().any(|&(word, _)| graph.node(id) == Node::Word(word));
        let mut can_change: Vec<bool> = Vec::new();
        for id in graph.ids() {
            can_change.push(match graph.node(id) {
                Node::Word(word) => hot.contains(&word),
                node => node.operands().any(|a| {
                    can_change[a.index()] && !(is_counter(a) && graph.width(id) < graph.width(a))
                }),
            });
        }
        let guards = Guards { bits: Vec::new(), counters };
        Self { netlist: netlist.clone(), guards, values, can_change, rewritten: HashMap::new() }
    }

    pub fn actions(&mut self, actions: &[Action]) -> Vec<Action> {
        let mut kept = Vec::new();
        for action in actions {
            match *action {
                Action::Set(word, value) => kept.push(Action::Set(word, self.node(value))),
                Action::If(test, ref yes, ref no) => {
                    let test = self.node(test);
                    match self.netlist.graph.constant(test) {
                        Some(truth) => kept.extend(self.actions(if truth == 1 { yes } else { no })),
                        None => kept.push(Action::If(test, self.actions(yes), self.actions(no))),
                    }
                }
                Action::Read(index) | Action::Write(index) => {
                    self.memory(index);
                    kept.push(action.clone());
                }
            }
        }
        kept
    }

    /// Each port looks at the other's enable, to find collisions.
    fn memory(&mut self, index: usize) {
        let mut memory = self.netlist.memories[index].clone();
        for port in memory.write.iter_mut().map(|(port, _)| port).chain([&mut memory.read]) {
            port.enable = self.node(port.enable);
        }
        self.netlist.memories[index] = memory;
    }

    fn node(&mut self, id: NodeId) -> NodeId {
        if id.index() >= self.values.len() || self.netlist.graph.constant(id).is_some() {
            return id;
        } else if let Some(&known) = self.rewritten.get(&id) {
            return known;
        }
        let (node, width) = (self.netlist.graph.node(id), self.netlist.graph.width(id));
        let new = match node {
            _ if width == 1 && !self.can_change[id.index()] => {
                self.guards.bits.push((id, self.values[id.index()] == 1));
                Node::Constant(self.values[id.index()])
            }
            Node::Constant(_) | Node::Word(_) => node,
            Node::Unary(op, a) => Node::Unary(op, self.node(a)),
            Node::Slice(a, low) => Node::Slice(self.node(a), low),
            Node::Concat(low, high) => Node::Concat(self.node(low), self.node(high)),
            // What is not looked at needs no guard, and fewer guards hold in more situations.
            Node::Binary(op, a, b) => {
                let a = self.node(a);
                match (op, self.netlist.graph.constant(a)) {
                    (BinaryOp::And, Some(0)) => Node::Constant(0),
                    _ => Node::Binary(op, a, self.node(b)),
                }
            }
            Node::Mux(test, a, b) => {
                let test = self.node(test);
                match self.netlist.graph.constant(test) {
                    Some(truth) => Node::Slice(self.node(if truth == 1 { a } else { b }), 0),
                    None => Node::Mux(test, self.node(a), self.node(b)),
                }
            }
        };
        let new = self.netlist.graph.add(new, width);
        self.rewritten.insert(id, new);
        new
    }
}
