//! Turns multiplexers back into the `if`s that they came from. The engine skips work by those.

use dino_netlist::flat::{Action, Graph, Node, NodeId, UnaryOp, WordId, mask};
use std::collections::BinaryHeap;

/// Past its share of these, a word's choices stay multiplexers. More would take too long to compile.
const MOST_CHOICES: usize = 8000;

/// Adds to `actions` what gives this value to one word of `word_count`.
pub fn add_assignment(
    graph: &mut Graph,
    actions: &mut Vec<Action>,
    (word, value): (WordId, NodeId),
    word_count: usize,
) {
    let held = graph.add(Node::Word(word), graph.width(value));
    let choices_left = (MOST_CHOICES / word_count).clamp(4, 100);
    merge(actions, Assignment { graph, word, choices_left }.of(value, held));
}

struct Assignment<'a> {
    graph: &'a Graph,
    word: WordId,
    choices_left: usize,
}

impl Assignment<'_> {
    /// What gives the word `value`, where the actions so far have given it `so_far`.
    fn of(&mut self, value: NodeId, so_far: NodeId) -> Vec<Action> {
        match self.graph.node(value) {
            _ if value == so_far => Vec::new(),
            Node::Mux(test, yes, no) if self.choices_left > 0 => {
                if let Some(earlier) = self.earlier_statements(value, so_far) {
                    return [self.of(earlier, so_far), self.of(value, earlier)].concat();
                }
                self.choices_left -= 1;
                vec![Action::If(test, self.of(yes, so_far), self.of(no, so_far))]
            }
            _ => vec![Action::Set(self.word, value)],
        }
    }

    /// A choice that several arms of `value` end in. In the source it came first, and they overrode it.
    fn earlier_statements(&self, value: NodeId, so_far: NodeId) -> Option<NodeId> {
        let (mut pending, mut last) = (BinaryHeap::from([value]), None);
        while let Some(id) = pending.pop() {
            if let Node::Mux(_, yes, no) = self.graph.node(id)
                && id != so_far
            {
                if last.replace(id) == Some(id) {
                    let is_held = self.graph.word(so_far).is_some();
                    return (is_held || id > so_far).then_some(id);
                }
                pending.extend([yes, no]);
            }
        }
        None
    }
}

/// Puts `more` under the tests that `actions` make already. Those are for other words, so only the order
/// within `more` matters.
fn merge(actions: &mut Vec<Action>, more: Vec<Action>) {
    let mut done = 0;
    for action in more {
        let is_alike = |other: &Action| match (&action, other) {
            (Action::If(test, ..), Action::If(own, ..)) => test == own,
            _ => false,
        };
        done += actions[done..].iter().take_while(|other| !is_alike(other)).count();
        match (actions.get_mut(done), action) {
            (Some(Action::If(_, own_yes, own_no)), Action::If(_, yes, no)) => {
                merge(own_yes, yes);
                merge(own_no, no);
            }
            (_, action) => actions.push(action),
        }
        done += 1;
    }
}

/// Splits a write port's enables, one for each bit, into one for the port and the bits that it then writes.
pub fn enable_of(graph: &mut Graph, enables: NodeId) -> (NodeId, NodeId) {
    match all_or_none(graph, enables) {
        Some(enable) => (enable, graph.number(u64::MAX, graph.width(enables))),
        None => (graph.unary(UnaryOp::Any, enables), enables),
    }
}

/// The bit of which every bit of `value` is a copy, if there plainly is one.
fn all_or_none(graph: &mut Graph, value: NodeId) -> Option<NodeId> {
    let width = graph.width(value);
    match graph.node(value) {
        _ if width == 1 => Some(value),
        Node::Constant(bits) if bits == 0 || bits == mask(width) => Some(graph.number(bits, 1)),
        Node::Mux(test, yes, no) => {
            let (yes, no) = (all_or_none(graph, yes)?, all_or_none(graph, no)?);
            Some(graph.mux(test, yes, no))
        }
        _ => None,
    }
}
