//! Finds the counters, and how far they can go before anything notices.
//!
//! A video line, a baud divider and a debounce timer all spend most edges adding 1 to a number that
//! the rest of the circuit only compares with constants. Such a word is a *counter*. The constants
//! cut its values into intervals, and within one interval no logic can tell the values apart.
//!
//! Suppose that at some edge only counters changed, each by taking its own `+ 1` or `- 1`. While
//! they all stay inside their intervals, every condition stays as it was, so each further edge does
//! exactly the same. Those edges need not be run: adding their number to the counters is enough.

use dino_netlist::flat::{Action, BinaryOp, Graph, Netlist, Node, NodeId, UnaryOp, WordId, mask};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

pub struct Counter {
    pub word: WordId,
    pub width: u32,
    /// The first value of each interval but the lowest, in order. None if nothing compares it.
    boundaries: Vec<u64>,
}

impl Counter {
    /// The values that no logic can tell from `value`.
    pub fn interval(&self, value: u64) -> RangeInclusive<u64> {
        let above = self.boundaries.partition_point(|&boundary| boundary <= value);
        let lowest = above.checked_sub(1).map_or(0, |own| self.boundaries[own]);
        lowest..=self.boundaries.get(above).map_or(mask(self.width), |next| next - 1)
    }

    /// How many more steps keep it in the interval that it was in before the step to `value`.
    pub fn safe_steps(&self, value: u64, step: i64) -> u64 {
        if self.boundaries.is_empty() {
            return u64::MAX;
        }
        let before = value.wrapping_add_signed(-step) & mask(self.width);
        let interval = self.interval(before);
        let room = if step > 0 { interval.end() - before } else { before - interval.start() };
        room.saturating_sub(1)
    }
}

/// If `value` is a word plus or minus 1, that word and the step.
pub fn as_step(graph: &Graph, value: NodeId) -> Option<(WordId, i64)> {
    let Node::Binary(op, a, b) = graph.node(value) else { return None };
    match (op, graph.node(a), graph.constant(b)) {
        (BinaryOp::Add, Node::Word(word), Some(1)) => Some((word, 1)),
        (BinaryOp::Subtract, Node::Word(word), Some(1)) => Some((word, -1)),
        _ => None,
    }
}

/// Every counter that is not `excluded`.
pub fn find(netlist: &Netlist, excluded: impl Fn(WordId) -> bool) -> Vec<Counter> {
    let graph = &netlist.graph;
    let mut search = Search { graph, stepped: BTreeSet::new(), roots: Vec::new() };
    netlist.processes.iter().for_each(|process| search.visit(&process.actions));
    for memory in &netlist.memories {
        search.roots.push(memory.read.address);
        search.roots.extend(memory.write.iter().flat_map(|(port, data)| [port.address, *data]));
    }
    let word_of =
        |id: NodeId| if let Node::Word(word) = graph.node(id) { Some(word) } else { None };
    let mut found: BTreeMap<WordId, BTreeSet<u64>> = search
        .stepped
        .iter()
        .filter(|&&word| !excluded(word))
        .map(|&word| (word, BTreeSet::new()))
        .collect();
    for word in search.roots.iter().filter_map(|&root| word_of(root)) {
        found.remove(&word);
    }
    for user in graph.cone(search.roots) {
        for word in graph.node(user).operands().filter_map(word_of) {
            match (found.get_mut(&word), boundaries_of(graph, user, netlist.words[word].width)) {
                (Some(all), Some(more)) => all.extend(more),
                _ => drop(found.remove(&word)),
            }
        }
    }
    let counter = |(word, all): (WordId, BTreeSet<u64>)| Counter {
        word,
        width: netlist.words[word].width,
        boundaries: all.into_iter().collect(),
    };
    found.into_iter().map(counter).collect()
}

struct Search<'a> {
    graph: &'a Graph,
    stepped: BTreeSet<WordId>,
    /// Every value in use, but for words stepping or holding themselves.
    roots: Vec<NodeId>,
}

impl Search<'_> {
    fn visit(&mut self, actions: &[Action]) {
        for action in actions {
            match *action {
                Action::Set(word, value)
                    if as_step(self.graph, value).is_some_and(|(own, _)| own == word) =>
                {
                    self.stepped.insert(word);
                }
                Action::Set(word, value) if self.graph.node(value) == Node::Word(word) => {}
                Action::Set(_, value) => self.roots.push(value),
                Action::If(test, ref yes, ref no) => {
                    self.roots.push(test);
                    self.visit(yes);
                    self.visit(no);
                }
                Action::Read(_) | Action::Write(_) => {}
            }
        }
    }
}

/// If `user` only compares a word with a constant, the values at which its answer flips.
fn boundaries_of(graph: &Graph, user: NodeId, width: u32) -> Option<Vec<u64>> {
    let node = graph.node(user);
    let constant = match node {
        Node::Unary(UnaryOp::Any, _) => 0,
        Node::Unary(UnaryOp::All, _) => mask(width),
        Node::Binary(op, a, b) if op.compares_signed().is_some() => {
            graph.constant(a).or(graph.constant(b))?
        }
        _ => return None,
    };
    let answer =
        |value: u64| graph.apply((node, 1), |_| 0, |id| graph.constant(id).unwrap_or(value));
    let most_negative = 1 << (width - 1);
    let suspects = [constant, constant.wrapping_add(1) & mask(width), most_negative];
    Some(
        suspects
            .into_iter()
            .filter(|&value| value > 0 && answer(value) != answer(value - 1))
            .collect(),
    )
}
