//! Finds the counters, and how far they can go before anything notices.
//!
//! A video line, a baud divider and a debounce timer all spend most edges adding 1 to a number that
//! the rest of the circuit only compares with others, or reads the high bits of. Such a word is a
//! *counter*. Its readers cut its values into intervals, and within one they cannot tell them apart.
//!
//! Suppose that at some edge only counters changed, each by taking its own `+ 1` or `- 1`. While
//! they all stay inside their intervals, every condition stays as it was, so each further edge does
//! exactly the same. Those edges need not be run: adding their number to the counters is enough.

use dino_netlist::flat::{Action, BinaryOp, Graph, Netlist, Node, NodeId, UnaryOp, WordId, mask};
use std::collections::{BTreeMap, BTreeSet};

/// A counter that is read from a lower bit than this changes too often to be worth jumping.
const LOWEST_SLOW_BIT: u32 = 3;

pub struct Counter {
    pub word: WordId,
    pub width: u32,
    pub cuts: Cuts,
    /// Each value, other than a constant, that it is compared with. That is an interval of its own.
    pub limits: BTreeSet<NodeId>,
    /// The words that those are made of.
    pub limit_words: BTreeSet<WordId>,
}

/// The values of a word at which its readers' answers may change.
#[derive(Default)]
pub struct Cuts {
    /// The first value of each interval but the lowest.
    pub boundaries: BTreeSet<u64>,
    /// An interval also starts wherever this bit changes.
    pub lowest_bit: Option<u32>,
}

impl Counter {
    /// Whether something sees it change every few edges, wherever it has got to.
    pub fn is_a_divider(&self) -> bool {
        let highest = self.cuts.boundaries.last().copied();
        highest.is_some_and(|it| it <= super::unroll::LONGEST_TURN_EDGES as u64)
    }
}

impl Cuts {
    /// Adds those of `user`, if it compares a word of this width with a constant, or reads only its
    /// high bits. Says whether it does.
    pub fn add(&mut self, graph: &Graph, user: NodeId, width: u32) -> bool {
        let node = graph.node(user);
        if let Node::Slice(_, low) = node
            && low >= LOWEST_SLOW_BIT
        {
            self.lowest_bit = Some(self.lowest_bit.unwrap_or(width).min(low));
            return true;
        }
        let constant = match node {
            Node::Unary(UnaryOp::Any, _) => Some(0),
            Node::Unary(UnaryOp::All, _) => Some(mask(width)),
            Node::Binary(op, a, b) if op.compares_signed().is_some() => {
                graph.constant(a).or(graph.constant(b))
            }
            _ => None,
        };
        let Some(constant) = constant else { return false };
        let answer = |value: u64| graph.apply((node, 1), |id| graph.constant(id).unwrap_or(value));
        let most_negative = 1 << (width - 1);
        let suspects = [constant, constant.wrapping_add(1) & mask(width), most_negative];
        let flips = |&value: &u64| value > 0 && answer(value) != answer(value - 1);
        self.boundaries.extend(suspects.into_iter().filter(flips));
        true
    }

    pub fn is_empty(&self) -> bool {
        self.boundaries.is_empty() && self.lowest_bit.is_none()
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
    let (search, word_of) = (Search::of(netlist), |id| graph.word(id));
    let counter = |&word: &WordId| {
        let (width, (cuts, limits, limit_words)) = (netlist.words[word].width, Default::default());
        (word, Counter { word, width, cuts, limits, limit_words })
    };
    let mut found: BTreeMap<WordId, Counter> =
        search.stepped.iter().filter(|&&word| !excluded(word)).map(counter).collect();
    for word in search.roots.iter().filter_map(|&root| word_of(root)) {
        found.remove(&word);
    }
    for user in graph.cone(search.roots) {
        // Of two words that are compared, only one may move.
        let mut comparison = match graph.node(user) {
            Node::Binary(op, a, b) if op.compares_signed() == Some(false) => Some((a, b)),
            _ => None,
        };
        for operand in graph.node(user).operands() {
            let Some(counter) = word_of(operand).and_then(|word| found.get_mut(&word)) else {
                continue;
            };
            if counter.cuts.add(graph, user, counter.width) {
                continue;
            } else if let Some((a, b)) = comparison.take() {
                counter.limits.insert(if a == operand { b } else { a });
            } else {
                let word = counter.word;
                found.remove(&word);
            }
        }
    }
    for counter in found.values_mut().filter(|it| !it.limits.is_empty()) {
        counter.limit_words = graph.words_under(counter.limits.iter().copied());
    }
    found.into_values().collect()
}

struct Search<'a> {
    graph: &'a Graph,
    stepped: BTreeSet<WordId>,
    /// Every value in use, but for words stepping or holding themselves.
    roots: Vec<NodeId>,
}

impl<'a> Search<'a> {
    fn of(netlist: &'a Netlist) -> Self {
        let mut search =
            Self { graph: &netlist.graph, stepped: BTreeSet::new(), roots: Vec::new() };
        netlist.processes.iter().for_each(|process| search.visit(&process.actions));
        search
    }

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
                Action::Collide { .. } | Action::GiveUp => {}
                Action::Store { .. } | Action::Print(..) => self.roots.extend(action.operands()),
            }
        }
    }
}
