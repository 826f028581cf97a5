//! Makes one turn of a burst's loop as long as the period of its dividers.
//!
//! A design that makes 25 MHz from 100 does something at one edge in four. In a turn of four edges
//! the divider is a constant at each, so three have nothing left but to count. And a word whose
//! inputs the last edge did not set need not be worked out again.

use super::burst::Edge;
use super::machine::Machine;
use super::memories::Memories;
use super::specialize::Situation;
use dino_netlist::flat::{Action, BinaryOp, Graph, Node, NodeId, Substitution, WordId, mask};
use std::collections::{BTreeMap, BTreeSet};

pub const LONGEST_TURN_EDGES: usize = 12;
/// How long the hot words are tried out for.
const TRIAL_EDGES: usize = 3 * LONGEST_TURN_EDGES;

/// A word whose low bits go round a short cycle, whatever else happens.
#[derive(Clone)]
struct Divider {
    word: NodeId,
    bits: u32,
    /// The word at each edge of the trial.
    values: Vec<u64>,
}

/// The edges of a turn, and a bit that is high at its start. `None` if one edge is best.
pub fn unrolled(
    machine: &Machine,
    memories: &Memories,
    graph: &mut Graph,
    edge: &Edge,
    situation: &Situation,
) -> Option<(Vec<Edge>, NodeId)> {
    let mut next = Action::outcome(graph, &edge.actions);
    next.retain(|word, _| situation.hot.contains(word));
    let all = tried_out(machine, graph, &next, situation);
    let cycling = proved(graph, &next, all.iter().filter(|it| it.period() > 1).cloned().collect());
    let length =
        (1..=LONGEST_TURN_EDGES).find(|it| cycling.iter().all(|d| it % d.period() == 0))?;
    let mut best = turn(memories, graph, edge, &cycling, length);

    // The low bits of a long counter may be a divider too, as in `posedge count[1]`.
    let size = |graph: &Graph, edges: &[Edge]| -> usize {
        edges.iter().map(|edge| edge.size_nodes(graph)).sum()
    };
    for bits in (1..=3).filter(|bits| (1 << bits) % length == 0) {
        let mut dividers = cycling.clone();
        for counter in all.iter().filter(|it| it.period() == 0 && it.bits > bits) {
            if graph.with_number(BinaryOp::Add, counter.word, 1) == next[&counter.id(graph)] {
                dividers.push(Divider { bits, ..counter.clone() });
            }
        }
        if dividers.len() > cycling.len() {
            let other = turn(memories, graph, edge, &dividers, 1 << bits);
            let (new, old) = (size(graph, &other.0), size(graph, &best.0));
            if 4 * new * best.0.len() < 3 * old * other.0.len() {
                best = other;
            }
        }
    }
    (best.0.len() > 1).then_some(best)
}

impl Divider {
    fn id(&self, graph: &Graph) -> WordId {
        graph.word(self.word).expect("it was made as one")
    }

    /// It is 0 if it is long.
    fn period(&self) -> usize {
        let repeats =
            |&edges: &usize| self.values.iter().zip(&self.values[edges..]).all(|(a, b)| a == b);
        (1..=LONGEST_TURN_EDGES).find(repeats).unwrap_or(0)
    }
}

/// Each hot word, as if it were a divider.
fn tried_out(
    machine: &Machine,
    graph: &mut Graph,
    next: &BTreeMap<WordId, NodeId>,
    situation: &Situation,
) -> Vec<Divider> {
    let mut all = Vec::new();
    for (&word, &value) in next {
        let bits = graph.width(value);
        all.push(Divider { word: graph.add(Node::Word(word), bits), bits, values: Vec::new() });
    }
    let (cone, mut words) = (graph.cone(next.values().copied()), situation.words.clone());
    let mut values = vec![0; graph.ids().len()];
    for _ in 0..TRIAL_EDGES {
        machine.evaluate(graph, &cone, &words, &mut values);
        for (divider, (&word, value)) in all.iter_mut().zip(next) {
            words[word] = values[value.index()];
            divider.values.push(words[word]);
        }
    }
    all
}

/// Those of `dividers` whose next values follow from theirs alone.
fn proved(
    graph: &mut Graph,
    next: &BTreeMap<WordId, NodeId>,
    mut dividers: Vec<Divider>,
) -> Vec<Divider> {
    loop {
        let count = dividers.len();
        for phase in 0..LONGEST_TURN_EDGES {
            let mut at_phase = AtPhase::new(graph, &dividers, phase);
            dividers.retain(|divider| {
                let value = at_phase.node(graph, next[&divider.id(graph)]);
                graph.constant(value) == Some(divider.values[phase + 1])
            });
        }
        if dividers.len() == count {
            return dividers;
        }
    }
}

fn turn(
    memories: &Memories,
    graph: &mut Graph,
    edge: &Edge,
    dividers: &[Divider],
    length: usize,
) -> (Vec<Edge>, NodeId) {
    let mut edges = Vec::new();
    for phase in 0..length {
        let mut at_phase = AtPhase::new(graph, dividers, phase);
        let [actions, stores] = [&edge.actions, &edge.stores].map(|it| at_phase.actions(graph, it));
        edges.push(Edge { actions, stores });
    }
    // The first edge knows nothing of the one before, so it is best put after the busiest.
    let busiest = (0..length).max_by_key(|&it| Action::outcome(graph, &edges[it].actions).len());
    let first = busiest.map_or(0, |phase| (phase + 1) % length);
    edges.rotate_left(first);
    drop_repeats(memories, graph, &mut edges);

    let mut is_start = graph.number(1, 1);
    for divider in dividers {
        let low = graph.slice(divider.word, 0, divider.bits);
        let agrees = graph.with_number(BinaryOp::Equal, low, divider.values[first]);
        is_start = graph.and(is_start, agrees);
    }
    (edges, is_start)
}

/// Leaves out each word that an edge would work out just as the one before did.
fn drop_repeats(memories: &Memories, graph: &mut Graph, edges: &mut [Edge]) {
    let (mut last, mut changed) = (BTreeMap::new(), BTreeSet::new());
    for edge in edges {
        let next = Action::outcome(graph, &edge.actions);
        let is_warm = super::burst::warmth(graph, memories, &changed);
        let is_new =
            |word: &WordId| last.get(word) != Some(&next[word]) || is_warm[next[word].index()];
        changed = next.keys().copied().filter(is_new).collect();
        let is_repeat = |it: &Action| matches!(it, Action::Set(word, _) if !changed.contains(word));
        (edge.actions, last) = (Action::only(&edge.actions, &|it| !is_repeat(it)), next);
    }
}

/// Rewrites logic for one edge of the dividers' cycle.
struct AtPhase {
    substitution: Substitution,
    /// The nodes of which only the low bits are known: how many, and their value.
    low_bits: BTreeMap<NodeId, (u32, u64)>,
}

impl AtPhase {
    fn new(graph: &mut Graph, dividers: &[Divider], phase: usize) -> Self {
        let (mut substitution, mut low_bits) = (Substitution::default(), BTreeMap::new());
        for &Divider { word, bits, ref values } in dividers {
            if bits == graph.width(word) {
                substitution.0.insert(word, graph.number(values[phase], bits));
            } else {
                low_bits.insert(word, (bits, values[phase]));
            }
        }
        Self { substitution, low_bits }
    }

    fn node(&mut self, graph: &mut Graph, id: NodeId) -> NodeId {
        let low_bits = &mut self.low_bits;
        self.substitution.rewritten(graph, id, &mut |graph, node, width| {
            let known = match node {
                Node::Slice(a, low) => match low_bits.get(&a) {
                    Some(&(bits, value)) if low < bits => Some((bits - low, value >> low)),
                    _ => None,
                },
                Node::Binary(BinaryOp::Add, a, b) => match (low_bits.get(&a), graph.constant(b)) {
                    (Some(&(bits, value)), Some(more)) => Some((bits, value.wrapping_add(more))),
                    _ => None,
                },
                _ => None,
            };
            if let Some((bits, value)) = known
                && bits >= width
            {
                return graph.number(value & mask(bits), width);
            }
            let new = graph.add(node, width);
            low_bits.extend(known.map(|known| (new, known)));
            new
        })
    }

    fn actions(&mut self, graph: &mut Graph, actions: &[Action]) -> Vec<Action> {
        let mut kept = Vec::new();
        for action in actions {
            let Action::If(test, yes, no) = action else {
                kept.push(action.map(&mut |id| self.node(graph, id)));
                continue;
            };
            let test = self.node(graph, *test);
            match graph.constant(test) {
                Some(truth) => kept.extend(self.actions(graph, if truth == 1 { yes } else { no })),
                None => {
                    kept.push(Action::If(test, self.actions(graph, yes), self.actions(graph, no)))
                }
            }
        }
        kept
    }
}
