//! What is done at an edge.

use super::{ClockId, Graph, MemoryId, Node, NodeId, WordId};
use std::collections::{BTreeMap, BTreeSet};

/// One step of a [`Process`](super::Process).
#[derive(Clone, Debug)]
pub enum Action {
    /// The last one reached wins, and a word that is not set holds its value.
    Set(WordId, NodeId),
    If(NodeId, Vec<Action>, Vec<Action>),
    /// Of two to one address, the last wins.
    Store {
        memory: MemoryId,
        address: NodeId,
        data: NodeId,
    },
    /// Ends the run if `test` is high, which says that the `other` clock's port names this word too.
    Collide {
        memory: MemoryId,
        other: ClockId,
        test: NodeId,
    },
    /// Prints these values in one of the netlist's formats.
    Print(usize, Vec<NodeId>),
    /// Leaves the edge to other code. Only the engine makes these, in its bursts.
    GiveUp,
}

impl Action {
    /// Calls `visit` with each of `actions` and of all that are inside them.
    pub fn visit_all<'a>(actions: &'a [Action], visit: &mut impl FnMut(&'a Action)) {
        for action in actions {
            visit(action);
            if let Action::If(_, yes, no) = action {
                Self::visit_all(yes, visit);
                Self::visit_all(no, visit);
            }
        }
    }

    /// The values that it looks at itself.
    pub fn operands(&self) -> Vec<NodeId> {
        match self {
            Action::Set(_, node) | Action::If(node, ..) | Action::Collide { test: node, .. } => {
                vec![*node]
            }
            Action::Store { address, data, .. } => vec![*address, *data],
            Action::Print(_, values) => values.clone(),
            Action::GiveUp => Vec::new(),
        }
    }

    /// Every value that `actions` look at.
    pub fn roots(actions: &[Action]) -> Vec<NodeId> {
        let mut roots = Vec::new();
        Self::visit_all(actions, &mut |action| roots.extend(action.operands()));
        roots
    }

    /// The words that `actions` may set.
    pub fn words_set(actions: &[Action]) -> BTreeSet<WordId> {
        let mut words = BTreeSet::new();
        Self::visit_all(actions, &mut |action| {
            if let Action::Set(word, _) = action {
                words.insert(*word);
            }
        });
        words
    }

    /// The actions that are `wanted`, under their conditions.
    pub fn only(actions: &[Action], wanted: &impl Fn(&Action) -> bool) -> Vec<Action> {
        let keep = |action: &Action| match action {
            Action::If(test, yes, no) => {
                let (yes, no) = (Self::only(yes, wanted), Self::only(no, wanted));
                (!yes.is_empty() || !no.is_empty()).then_some(Action::If(*test, yes, no))
            }
            _ => wanted(action).then(|| action.clone()),
        };
        actions.iter().filter_map(keep).collect()
    }

    /// The value that each word which `actions` may set has after them.
    pub fn outcome(graph: &mut Graph, actions: &[Action]) -> BTreeMap<WordId, NodeId> {
        let mut values = BTreeMap::new();
        Self::add_outcome(graph, actions, &BTreeMap::new(), &mut values);
        values
    }

    fn add_outcome(
        graph: &mut Graph,
        actions: &[Action],
        before: &BTreeMap<WordId, NodeId>,
        values: &mut BTreeMap<WordId, NodeId>,
    ) {
        for action in actions {
            match *action {
                Action::Set(word, value) => drop(values.insert(word, value)),
                Action::If(test, ref yes, ref no) => {
                    let mut so_far = before.clone();
                    so_far.extend(values.iter());
                    let [yes, no] = [yes, no].map(|arm| {
                        let mut own = BTreeMap::new();
                        Self::add_outcome(graph, arm, &so_far, &mut own);
                        own
                    });
                    for (&word, &value) in yes.iter().chain(&no) {
                        let held = graph.add(Node::Word(word), graph.width(value));
                        let [yes, no] = [&yes, &no]
                            .map(|arm| *arm.get(&word).or(so_far.get(&word)).unwrap_or(&held));
                        values.insert(word, graph.mux(test, yes, no));
                    }
                }
                _ => {}
            }
        }
    }

    /// Each action that is neither a `Set` nor an `If`, with a bit that is high when it is reached.
    pub fn effects(graph: &mut Graph, actions: &[Action]) -> Vec<(NodeId, Action)> {
        let mut effects = Vec::new();
        for action in actions {
            match *action {
                Action::Set(..) => {}
                Action::If(test, ref yes, ref no) => {
                    for (term, arm) in [(test, yes), (graph.not(test), no)] {
                        for (inner, effect) in Self::effects(graph, arm) {
                            effects.push((graph.and(term, inner), effect));
                        }
                    }
                }
                _ => effects.push((graph.number(1, 1), action.clone())),
            }
        }
        effects
    }

    /// The same action on other values.
    #[must_use]
    pub fn map(&self, new: &mut impl FnMut(NodeId) -> NodeId) -> Self {
        match *self {
            Action::Set(word, value) => Action::Set(word, new(value)),
            Action::If(test, ref yes, ref no) => {
                let [yes, no] = [yes, no].map(|arm| arm.iter().map(|it| it.map(new)).collect());
                Action::If(new(test), yes, no)
            }
            Action::Store { memory, address, data } => {
                Action::Store { memory, address: new(address), data: new(data) }
            }
            Action::Collide { memory, other, test } => {
                Action::Collide { memory, other, test: new(test) }
            }
            Action::GiveUp => Action::GiveUp,
            Action::Print(format, ref values) => {
                Action::Print(format, values.iter().map(|&value| new(value)).collect())
            }
        }
    }
}
