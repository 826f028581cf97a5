//! Multiplexers. A long `case` becomes a search by halving.

use super::json::Cell;
use super::logic::Logic;
use dino_netlist::flat::{BinaryOp, Graph, Node, NodeId, UnaryOp};
use std::collections::BTreeMap;

/// Fewer labels than this are as quick in a row.
const WORTH_HALVING: usize = 8;

/// The output of a `$mux` or a `$pmux`. Of several tests that hold, the first wins.
pub fn output(logic: &mut Logic, cell: &Cell) -> Vec<NodeId> {
    let width = cell.port("Y").len();
    let tests = Vec::from_iter(cell.port("S").chunks(1).map(|test| logic.read(test)));
    let arms =
        Vec::from_iter(cell.port("B").chunks(width).map(|it| logic.read_all(it, width, false)));
    let mut chosen = logic.read_all(cell.port("A"), width, false);
    let (graph, case) = (&mut logic.graph, &mut Case::default());
    let is_case = tests.iter().enumerate().all(|(arm, &test)| case.add(graph, test, arm));
    for (index, default) in chosen.iter_mut().enumerate() {
        if is_case
            && case.arms.len() >= WORTH_HALVING
            && let Some(subject) = case.subject
        {
            let labelled = case.arms.iter().map(|(&label, &arm)| (label, arms[arm][index]));
            *default =
                searched(graph, subject, &stretches(labelled, *default, graph.width(subject)));
        } else {
            for (&test, arm) in tests.iter().zip(&arms).rev() {
                *default = graph.mux(test, arm[index], *default);
            }
        }
    }
    chosen
}

#[derive(Default)]
struct Case {
    subject: Option<NodeId>,
    /// The arm of each label.
    arms: BTreeMap<u64, usize>,
}

impl Case {
    /// Says `false` unless `test` only compares the subject with constants.
    fn add(&mut self, graph: &Graph, test: NodeId, arm: usize) -> bool {
        let (subject, label) = match graph.node(test) {
            Node::Constant(0) => return true,
            Node::Binary(BinaryOp::Or, a, b) => {
                return self.add(graph, a, arm) && self.add(graph, b, arm);
            }
            Node::Binary(BinaryOp::Equal, a, b) if let Some(label) = graph.constant(b) => {
                (a, label)
            }
            Node::Unary(UnaryOp::Not, any)
                if let Node::Unary(UnaryOp::Any, a) = graph.node(any) =>
            {
                (a, 0)
            }
            _ => return false,
        };
        self.arms.entry(label).or_insert(arm);
        *self.subject.get_or_insert(subject) == subject
    }
}

/// Where each stretch of one answer starts, from 0 up.
fn stretches(
    labelled: impl Iterator<Item = (u64, NodeId)>,
    default: NodeId,
    width: u32,
) -> Vec<(u64, NodeId)> {
    let mut starts = BTreeMap::from([(0, default)]);
    for (label, value) in labelled {
        starts.insert(label, value);
        if label < dino_netlist::flat::mask(width) {
            starts.insert(label + 1, default);
        }
    }
    let mut starts = Vec::from_iter(starts);
    starts.dedup_by_key(|(_, value)| *value);
    starts
}

fn searched(graph: &mut Graph, subject: NodeId, stretches: &[(u64, NodeId)]) -> NodeId {
    let (low, high) = stretches.split_at(stretches.len() / 2);
    if low.is_empty() {
        return high[0].1;
    }
    let is_low = graph.with_number(BinaryOp::Less { signed: false }, subject, high[0].0);
    let [low, high] = [low, high].map(|half| searched(graph, subject, half));
    graph.mux(is_low, low, high)
}
