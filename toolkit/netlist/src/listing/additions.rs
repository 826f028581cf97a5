//! Adds to a netlist the signals of another flattening of the same design.

use super::inside;
use crate::flat::{NamedSignal, Netlist, Node, NodeId};
use std::collections::{HashMap, HashSet};

pub struct Additions<'a> {
    netlist: &'a mut Netlist,
    other_signals: HashMap<&'a str, &'a NamedSignal>,
    /// The netlist's node for each of the other's. One that reads a `past` has none, as that is
    /// not built.
    nodes: Vec<Option<NodeId>>,
    /// The places of the netlist's signals that carry each node.
    carriers: HashMap<NodeId, Vec<usize>>,
    /// Both of the paths that each of its signals answers to.
    taken: HashSet<String>,
}

impl<'a> Additions<'a> {
    /// `ports` has the paths of the netlist's ports, which the other must have too.
    pub fn new(netlist: &'a mut Netlist, other: &'a Netlist, ports: &HashSet<String>) -> Self {
        let other_signals = other.signals.iter().map(|it| (it.path.as_str(), it)).collect();
        let nodes = copy_logic(other, netlist, &same_ports(other, netlist, ports));
        let (carriers, taken) = Default::default();
        let mut additions = Self { netlist, other_signals, nodes, carriers, taken };
        for place in 0..additions.netlist.signals.len() {
            additions.note(place);
        }
        additions
    }

    /// The netlist's path for the other's wire at `path`. One that only joins a child's port has
    /// that port's.
    pub fn add_wire(&mut self, path: &str) -> Option<String> {
        let wire = self.wire(path)?;
        if self.netlist.signals.iter().any(|it| it.path == path) {
            return Some(wire.path);
        }
        let port = self.carriers_of(&wire).find(|it| it.rust_path == wire.rust_path);
        let port = port.map(|it| it.path.clone());
        Some(port.unwrap_or_else(|| self.add(NamedSignal { rust_path: path.into(), ..wire })))
    }

    /// The same for a probe in `instance`, of what its Rust calls `name`. If that is only a label,
    /// any signal of the instance that carries the same value will do.
    pub fn add_probe(
        &mut self,
        instance: &str,
        wire_name: &str,
        name: &str,
        is_label: bool,
    ) -> Option<String> {
        let probe = self.wire(&inside(instance, wire_name))?;
        let rust_instance = probe.rust_path.rsplit_once('.').map_or("", |(instance, _)| instance);
        let rust_path = inside(rust_instance, name);
        let mut known = self.carriers_of(&probe).find(|it| it.rust_path == rust_path);
        if known.is_none() && is_label && self.netlist.graph.constant(probe.node).is_none() {
            known = self.carriers_of(&probe).find(|it| it.path.starts_with(&inside(instance, "")));
        }
        if let Some(known) = known {
            return Some(known.path.clone());
        }
        let wanted = inside(instance, name);
        let numbered = (2..).map(|number| format!("{wanted}@{number}"));
        let path =
            [wanted.clone()].into_iter().chain(numbered).find(|it| !self.taken.contains(it))?;
        Some(self.add(NamedSignal { path, rust_path, ..probe }))
    }

    /// A signal of the other's, with the netlist's node.
    fn wire(&self, path: &str) -> Option<NamedSignal> {
        let wire = *self.other_signals.get(path)?;
        Some(NamedSignal { node: self.nodes[wire.node.index()]?, ..wire.clone() })
    }

    fn carriers_of(&self, wire: &NamedSignal) -> impl Iterator<Item = &NamedSignal> {
        let places = self.carriers.get(&wire.node).into_iter().flatten();
        places.map(|&place| &self.netlist.signals[place]).filter(|it| it.meaning == wire.meaning)
    }

    fn add(&mut self, signal: NamedSignal) -> String {
        let path = signal.path.clone();
        self.netlist.signals.push(signal);
        self.note(self.netlist.signals.len() - 1);
        path
    }

    fn note(&mut self, place: usize) {
        let signal = &self.netlist.signals[place];
        self.carriers.entry(signal.node).or_default().push(place);
        self.taken.extend([signal.path.clone(), signal.rust_path.clone()]);
    }
}

/// The node of each port in `from`, and in `to`. They are equal even where their gates are not.
fn same_ports(from: &Netlist, to: &Netlist, ports: &HashSet<String>) -> HashMap<NodeId, NodeId> {
    // A port comes before any `let` that hides it.
    let by_rust_path = from.signals.iter().rev().map(|it| (&it.rust_path, it.node));
    let by_rust_path: HashMap<&String, NodeId> = by_rust_path.collect();
    let ports = to.signals.iter().filter(|signal| ports.contains(&signal.path));
    ports.map(|port| (by_rust_path[&port.rust_path], port.node)).collect()
}

/// Gives `to` all the logic of `from`. A graph keeps equal nodes once, so most of it is there already.
fn copy_logic(
    from: &Netlist,
    to: &mut Netlist,
    known: &HashMap<NodeId, NodeId>,
) -> Vec<Option<NodeId>> {
    let words: HashMap<&str, usize> = to.words.iter().map(|it| it.path.as_str()).zip(0..).collect();
    let mut nodes: Vec<Option<NodeId>> = Vec::new();
    for id in from.graph.ids() {
        let own = |operand: NodeId| nodes[operand.index()];
        let copy = || {
            Some(match from.graph.node(id) {
                Node::Constant(value) => Node::Constant(value),
                Node::Word(word) => Node::Word(*words.get(from.words[word].path.as_str())?),
                Node::Unary(op, a) => Node::Unary(op, own(a)?),
                Node::Binary(op, a, b) => Node::Binary(op, own(a)?, own(b)?),
                Node::Mux(test, a, b) => Node::Mux(own(test)?, own(a)?, own(b)?),
                Node::Slice(a, low) => Node::Slice(own(a)?, low),
                Node::Concat(low, high) => Node::Concat(own(low)?, own(high)?),
                Node::Load(..) | Node::Run(..) => return None,
            })
        };
        let node = match known.get(&id) {
            Some(&node) => Some(node),
            None => copy().map(|node| to.graph.add(node, from.graph.width(id))),
        };
        nodes.push(node);
    }
    nodes
}
