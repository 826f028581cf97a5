//! Turns multiplexers back into the `if`s that they came from. The engine skips work by those.

use dino_netlist::flat::{Action, Graph, Node, NodeId, UnaryOp, WordId, mask};

/// Both arms of a choice may lead to the same choices, so a tree of them can be very large.
const MOST_CHOICES: usize = 300;

/// Adds to `actions` what gives a word this value.
pub fn add_assignment(graph: &Graph, actions: &mut Vec<Action>, word: WordId, value: NodeId) {
    merge(actions, assignment(graph, word, value, &mut MOST_CHOICES.clone()));
}

fn assignment(graph: &Graph, word: WordId, value: NodeId, choices_left: &mut usize) -> Vec<Action> {
    match graph.node(value) {
        Node::Word(held) if held == word => Vec::new(),
        Node::Mux(test, yes, no) if *choices_left > 0 => {
            *choices_left -= 1;
            let [yes, no] = [yes, no].map(|arm| assignment(graph, word, arm, choices_left));
            vec![Action::If(test, yes, no)]
        }
        _ => vec![Action::Set(word, value)],
    }
}

/// Puts `more` under the tests that `actions` make already. They are for other words, so any order will do.
fn merge(actions: &mut Vec<Action>, more: Vec<Action>) {
    for action in more {
        let Action::If(test, yes, no) = action else {
            actions.push(action);
            continue;
        };
        match actions.iter_mut().find(|it| matches!(it, Action::If(own, ..) if *own == test)) {
            Some(Action::If(_, own_yes, own_no)) => {
                merge(own_yes, yes);
                merge(own_no, no);
            }
            _ => actions.push(Action::If(test, yes, no)),
        }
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
