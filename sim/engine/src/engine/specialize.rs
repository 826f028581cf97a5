//! Settles a burst's conditions in advance, for one situation.
//!
//! During a burst the cold words stand still, so any bit that is made only of them is a constant.
//! Putting those constants in removes most branches. The result is right only where they hold, so it
//! comes with *guards*, which are checked before the loop starts. A bit that is seldom the same twice,
//! such as whether this line crosses a sprite, would need too many bursts, and is left as it is.

use super::burst::warmth;
use super::machine::Machine;
use super::memories::Memories;
use dino_netlist::flat::{Action, BinaryOp, Graph, Node, NodeId, UnaryOp, WordId};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// An arm with this much logic for cold words alone is left out, if it is not being taken.
const LARGE_ARM_NODES: usize = 40;
/// The bits of a word from this one up name a *bank*, if they are compared with this many numbers.
const LOWEST_BANK_BIT: u32 = 12;
const FEWEST_BANKS: usize = 3;

/// What a burst is planned for.
#[derive(Clone)]
pub struct Situation {
    /// Every word's value.
    pub words: Vec<u64>,
    /// The same at each of the next few edges.
    pub next_words: Vec<Vec<u64>>,
    pub hot: BTreeSet<WordId>,
    /// The cold words that are not to be guarded.
    pub restless: BTreeSet<WordId>,
}

/// What a specialized loop takes for granted.
#[derive(Default)]
pub struct Guards {
    pub bits: BTreeMap<NodeId, bool>,
    /// Each of these bits says that an address is in one bank. It gives up any edge at which one is low.
    pub banks: Vec<NodeId>,
    /// Its dividers are at the start of a turn.
    pub phase: Option<NodeId>,
    /// It gives up any edge at which one of these is high.
    pub traps: Vec<NodeId>,
    /// Every word's value where it was planned.
    pub words: Vec<u64>,
}

impl Guards {
    /// The bits and the traps that would keep it from running with these words.
    pub fn failing(&self, machine: &Machine, graph: &Graph, words: &[u64]) -> Vec<NodeId> {
        let traps = self.traps.iter().map(|&trap| (trap, false));
        let traps = traps.chain(self.banks.iter().map(|&bank| (bank, true)));
        let all =
            Vec::from_iter(self.bits.iter().map(|(&bit, &is_set)| (bit, is_set)).chain(traps));
        let mut values = vec![0; graph.ids().len()];
        machine.evaluate(graph, &graph.cone(all.iter().map(|it| it.0)), words, &mut values);
        let failing = all.iter().filter(|(bit, is_set)| values[bit.index()] != u64::from(*is_set));
        failing.map(|it| it.0).collect()
    }
}

pub struct Specializer<'a> {
    graph: &'a mut Graph,
    hot: &'a BTreeSet<WordId>,
    memories: &'a Memories,
    pub guards: Guards,
    /// For each of the original nodes: its value now, whether that changes within a few edges, and whether
    /// it is never to be guarded.
    values: Vec<u64>,
    is_flickering: Vec<bool>,
    is_free: Vec<bool>,
    /// How many numbers each is compared with.
    comparisons: HashMap<NodeId, usize>,
    /// For new nodes too.
    is_warm: Vec<bool>,
    rewritten: HashMap<NodeId, NodeId>,
    /// The original tests on the way to the arm being specialized, each with its outcome.
    trail: Vec<(NodeId, bool)>,
}

impl<'a> Specializer<'a> {
    /// For any of these `actions`.
    pub fn new(
        machine: &Machine,
        memories: &'a Memories,
        graph: &'a mut Graph,
        actions: &[Action],
        Situation { words, next_words, hot, restless }: &'a Situation,
    ) -> Self {
        let mut values = vec![0; graph.ids().len()];
        let (cone, mut later) = (graph.cone(Action::roots(actions)), values.clone());
        machine.evaluate(graph, &cone, words, &mut values);
        let mut is_flickering = vec![false; values.len()];
        for words in next_words {
            machine.evaluate(graph, &cone, words, &mut later);
            cone.iter().for_each(|id| {
                is_flickering[id.index()] |= later[id.index()] != values[id.index()]
            });
        }
        let mut comparisons = HashMap::new();
        for &id in &cone {
            if let Node::Binary(BinaryOp::Equal, a, b) = graph.node(id)
                && graph.constant(b).is_some()
            {
                *comparisons.entry(a).or_default() += 1;
            }
        }
        let is_free = warmth(graph, memories, &(hot | restless));
        let guards = Guards { words: words.clone(), ..Guards::default() };
        let (is_warm, rewritten, trail) = Default::default();
        Self {
            graph,
            hot,
            memories,
            guards,
            values,
            is_flickering,
            is_free,
            comparisons,
            is_warm,
            rewritten,
            trail,
        }
    }

    pub fn actions(&mut self, actions: &[Action]) -> Vec<Action> {
        let mut kept = Vec::new();
        for action in actions {
            match *action {
                Action::If(original, ref yes, ref no) => {
                    let test = self.node(original);
                    if let Some(truth) = self.graph.constant(test) {
                        kept.extend(self.actions(if truth == 1 { yes } else { no }));
                    } else {
                        let (yes, no) =
                            (self.arm(original, true, yes), self.arm(original, false, no));
                        kept.push(Action::If(test, yes, no));
                    }
                }
                _ => kept.push(action.map(&mut |id| self.node(id))),
            }
        }
        kept.retain(|it| !matches!(it, Action::Collide { test, .. } if self.graph.constant(*test) == Some(0)));
        // A value that is sure to be overwritten must not make a cold word seem to change.
        let mut is_set = BTreeSet::new();
        kept.reverse();
        kept.retain(|action| !matches!(*action, Action::Set(word, _) if !is_set.insert(word)));
        kept.reverse();
        kept
    }

    /// A game's whole tick may wait behind one comparison of a hot counter. That becomes a trap.
    fn arm(&mut self, test: NodeId, outcome: bool, actions: &[Action]) -> Vec<Action> {
        self.trail.push((test, outcome));
        let is_taken =
            self.values[test.index()] == u64::from(outcome) || self.is_flickering[test.index()];
        let is_trap = !is_taken && self.is_warm(test) && self.is_large_and_cold(actions);
        let kept = if is_trap { vec![self.trap()] } else { self.actions(actions) };
        self.trail.pop();
        kept
    }

    fn is_large_and_cold(&self, actions: &[Action]) -> bool {
        let mut is_cold = !actions.is_empty();
        Action::visit_all(actions, &mut |action| match action {
            Action::Set(word, _) => is_cold &= !self.hot.contains(word),
            Action::If(..) => {}
            _ => is_cold = false,
        });
        is_cold && self.graph.cone(Action::roots(actions)).len() >= LARGE_ARM_NODES
    }

    fn trap(&mut self) -> Action {
        let mut is_reached = self.graph.number(1, 1);
        for &(test, outcome) in &self.trail {
            let term = if outcome { test } else { self.graph.not(test) };
            is_reached = self.graph.and(is_reached, term);
        }
        self.guards.traps.push(is_reached);
        Action::GiveUp
    }

    /// Guards as little as settles this bit, so that many bits share a guard.
    fn guard(&mut self, id: NodeId) {
        let is_set = self.values[id.index()] == 1;
        match self.graph.node(id) {
            _ if self.rewritten.contains_key(&id) => {}
            Node::Unary(UnaryOp::Not, a) => self.guard(a),
            Node::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => {
                let agrees = |it: &NodeId| self.values[it.index()] == self.values[id.index()];
                match [a, b].into_iter().find(agrees) {
                    Some(enough) if is_set == (op == BinaryOp::Or) => self.guard(enough),
                    _ => [a, b].into_iter().for_each(|operand| self.guard(operand)),
                }
            }
            _ => drop(self.guards.bits.insert(id, is_set)),
        }
        self.rewritten.insert(id, self.graph.number(is_set.into(), 1));
    }

    fn node(&mut self, id: NodeId) -> NodeId {
        if self.graph.constant(id).is_some() {
            return id;
        } else if let Some(&known) = self.rewritten.get(&id) {
            return known;
        }
        let (node, width) = (self.graph.node(id), self.graph.width(id));
        let new = match node {
            _ if width == 1 && !self.is_free[id.index()] => {
                self.guard(id);
                return self.rewritten[&id];
            }
            // What is not looked at needs no guard, and fewer guards hold in more situations.
            Node::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) if width == 1 => {
                let a = self.node(a);
                if self.graph.constant(a) == Some((op == BinaryOp::Or).into()) {
                    a
                } else {
                    let b = self.node(b);
                    self.cold_terms_first(op, a, b)
                }
            }
            Node::Slice(whole, LOWEST_BANK_BIT..) if self.is_steady_bank(id) => {
                let (whole, value) = (self.node(whole), self.values[id.index()]);
                let bank = self.graph.add(node.map(|_| whole), width);
                self.guards.banks.push(self.graph.with_number(BinaryOp::Equal, bank, value));
                self.graph.number(value, width)
            }
            Node::Mux(test, a, b) => {
                let test = self.node(test);
                match self.graph.constant(test) {
                    Some(truth) => self.node(if truth == 1 { a } else { b }),
                    None => {
                        let (a, b) = (self.node(a), self.node(b));
                        self.graph.mux(test, a, b)
                    }
                }
            }
            _ => {
                let new = node.map(|operand| self.node(operand));
                self.graph.add(new, width)
            }
        };
        self.rewritten.insert(id, new);
        new
    }

    fn is_steady_bank(&self, id: NodeId) -> bool {
        !self.is_flickering[id.index()] && self.comparisons.get(&id) >= Some(&(FEWEST_BANKS - 1))
    }

    /// Gathers the cold terms of an `&&` or an `||` into one invariant, which often settles it.
    fn cold_terms_first(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> NodeId {
        let mut parts = [self.graph.number((op == BinaryOp::And).into(), 1); 2];
        for operand in [a, b] {
            let terms = match self.graph.node(operand) {
                Node::Binary(own, cold, warm)
                    if own == op && !self.is_warm(cold) && self.is_warm(warm) =>
                {
                    vec![cold, warm]
                }
                _ => vec![operand],
            };
            for term in terms {
                let part = &mut parts[usize::from(self.is_warm(term))];
                *part = self.graph.binary(op, *part, term);
            }
        }
        self.graph.binary(op, parts[0], parts[1])
    }

    fn is_warm(&mut self, id: NodeId) -> bool {
        for new in self.graph.ids().skip(self.is_warm.len()) {
            let node = self.graph.node(new);
            let is_hot = self.memories.word_in(node).is_some_and(|it| self.hot.contains(&it));
            self.is_warm.push(is_hot || node.operands().any(|it| self.is_warm[it.index()]));
        }
        self.is_warm[id.index()]
    }
}
