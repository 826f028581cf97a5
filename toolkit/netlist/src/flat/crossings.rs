//! Refuses any value that passes between unrelated clocks without protection.
//!
//! Only three things may cross: a bit into a synchronizer, a word into a handshake register, and
//! the contents of a RAM. The first two must come straight from a register, since logic can glitch.
//! An asynchronous input is foreign to every clock, and may reach only a synchronizer, as it is or
//! inverted.

use super::graph::WordId;
use super::netlist::{ClockId, Netlist, Word};
use super::{Action, Node, NodeId, UnaryOp};
use crate::ir::Role;
use crate::{Error, Fault};

pub fn check_crossings(netlist: &Netlist, related: &[(&str, &str)]) -> Result<(), Error> {
    for name in related.iter().flat_map(|&(a, b)| [a, b]) {
        if !netlist.clocks.iter().any(|clock| clock == name) {
            let fault = Fault::Unsupported("is declared related, but is not a clock input".into());
            return Err(fault.at(format!("{}.{name}", netlist.name)));
        }
    }
    for (clock, name) in netlist.clocks.iter().enumerate() {
        let is_foreign = |other: ClockId| {
            let pair = (name.as_str(), netlist.clocks[other].as_str());
            other != clock && !related.contains(&pair) && !related.contains(&(pair.1, pair.0))
        };
        let mut foreign: Vec<Option<WordId>> = Vec::new();
        for id in netlist.graph.ids() {
            foreign.push(match netlist.graph.node(id) {
                Node::Word(word) => {
                    let Word { clock, is_asynchronous, .. } = netlist.words[word];
                    (is_asynchronous || clock.is_some_and(is_foreign)).then_some(word)
                }
                node => node.operands().find_map(|operand| foreign[operand.index()]),
            });
        }
        let check = Check { netlist, foreign };
        for process in netlist.processes.iter().filter(|process| process.clock == clock) {
            check.actions(&process.actions, None)?;
        }
    }
    Ok(())
}

struct Check<'a> {
    netlist: &'a Netlist,
    /// For each node, a word of an unrelated clock that it depends on.
    foreign: Vec<Option<WordId>>,
}

impl Check<'_> {
    /// `steering` is a foreign word that decides whether these actions happen.
    fn actions(&self, actions: &[Action], steering: Option<WordId>) -> Result<(), Error> {
        let Netlist { words, memories, name, .. } = self.netlist;
        let source_of = |node: NodeId| self.foreign[node.index()];
        for action in actions {
            let (word, source) = match *action {
                Action::If(test, ref yes, ref no) => {
                    self.actions(yes, steering.or(source_of(test)))?;
                    self.actions(no, steering.or(source_of(test)))?;
                    continue;
                }
                Action::Set(word, value) => (
                    word,
                    source_of(value).filter(|&source| !self.is_protected(word, value, source)),
                ),
                Action::Store { memory, address, data } => {
                    let read_data = memories[memory].read_data.expect("a block's memory has one");
                    (read_data, source_of(address).or(source_of(data)))
                }
                Action::Collide { .. } | Action::Print(..) | Action::GiveUp => continue,
            };
            if let Some(source) = steering.or(source) {
                let fault = match words[source].is_asynchronous {
                    true => Fault::Unsynchronized(words[source].path.clone()),
                    false => Fault::Crossing(words[source].path.clone()),
                };
                let is_to_blame =
                    |reads: &[NodeId]| reads.iter().any(|&it| source_of(it).is_some());
                let origin = words[word].origins.iter().find(|(_, reads)| is_to_blame(reads));
                let error = fault.at(format!("{name}.{}", words[word].path));
                return Err(error.on_line(origin.map(|(location, _)| &**location)));
            }
        }
        Ok(())
    }

    /// Whether `word` may take `value`, which comes from the foreign `source`.
    fn is_protected(&self, word: WordId, mut value: NodeId, source: WordId) -> bool {
        let Netlist { words, graph, .. } = self.netlist;
        let is_pin = words[source].is_asynchronous;
        loop {
            value = match graph.node(value) {
                Node::Slice(whole, _) => whole,
                Node::Unary(UnaryOp::Not, level) if is_pin => level,
                // A parameter chooses once, when the circuit is built.
                Node::Mux(test, yes, _) if graph.constant(test) == Some(1) => yes,
                Node::Mux(test, _, no) if graph.constant(test) == Some(0) => no,
                Node::Word(_) => {
                    let role = words[word].role;
                    return role == Role::FirstStage || role == Role::Handshake && !is_pin;
                }
                _ => return false,
            };
        }
    }
}
