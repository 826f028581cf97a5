//! Runs a design's assertions and assumptions.
//!
//! Each becomes a few more registers, which keep what it read at the first edge that broke it. So
//! the rest of the engine needs no rules for them.

use crate::Error;
use dino_netlist::flat::{Action, Meaning, NamedSignal, Netlist, Node, Process, UnaryOp, Word};
use dino_netlist::flat::{ClockId, PlacedCheck, WordId, sign_extend};
use std::collections::BTreeSet;

/// The registers of one check on one clock: whether it has failed, and then one for each read.
pub struct Trap {
    check: usize,
    pub first_word: WordId,
}

pub fn add_traps(netlist: &mut Netlist) -> Vec<Trap> {
    let mut traps = Vec::new();
    for (index, check) in netlist.checks.clone().into_iter().enumerate() {
        for clock in clocks_to_look_on(netlist, &check) {
            let first_word = netlist.words.len();
            let nodes = [check.is_broken].into_iter().chain(check.reads.iter().map(|it| it.node));
            let mut keeps = Vec::new();
            for node in nodes {
                keeps.push(Action::Set(netlist.words.len(), node));
                let width = netlist.graph.width(node);
                netlist.words.push(Word::new(check.check.label.clone(), width, Some(clock)));
            }
            let has_failed = netlist.graph.add(Node::Word(first_word), 1);
            let is_first = netlist.graph.add(Node::Unary(UnaryOp::Not, has_failed), 1);
            let once = vec![Action::If(is_first, keeps, Vec::new())];
            let actions = vec![Action::If(check.is_broken, once, Vec::new())];
            netlist.processes.push(Process { clock, actions });
            traps.push(Trap { check: index, first_word });
        }
    }
    traps
}

/// A block's own clocks. One with none is looked at on the clocks of whatever drives it.
fn clocks_to_look_on(netlist: &Netlist, check: &PlacedCheck) -> Vec<ClockId> {
    if !check.clocks.is_empty() {
        return check.clocks.clone();
    }
    let mut sources = BTreeSet::new();
    for id in netlist.graph.cone([check.is_broken]) {
        if let Node::Word(word) = netlist.graph.node(id) {
            sources.insert(netlist.words[word].clock);
        }
    }
    // Inputs and constants belong to no clock in particular.
    if sources.is_empty() || sources.contains(&None) {
        return (0..netlist.clocks.len()).collect();
    }
    sources.into_iter().flatten().collect()
}

/// Fails if any check does not hold of these words.
pub fn look_now(netlist: &Netlist, words: &[u64]) -> Result<(), Error> {
    for placed in &netlist.checks {
        let reads = placed.reads.iter().map(|read| read.node);
        let cone = netlist.graph.cone(reads.clone().chain([placed.is_broken]));
        let mut values = vec![0; netlist.graph.ids().len()];
        netlist.graph.evaluate(&cone, words, |_, _| unreachable!("it has no clock"), &mut values);
        if values[placed.is_broken.index()] == 1 {
            let read_values: Vec<u64> = reads.map(|node| values[node.index()]).collect();
            return Err(broken(netlist, placed, &read_values));
        }
    }
    Ok(())
}

/// Fails if any trap has sprung.
pub fn look_at(traps: &[Trap], netlist: &Netlist, words: &[u64]) -> Result<(), Error> {
    let Some(trap) = traps.iter().find(|trap| words[trap.first_word] == 1) else { return Ok(()) };
    Err(broken(netlist, &netlist.checks[trap.check], &words[trap.first_word + 1..]))
}

/// `read_values` starts with a value for each signal that the check reads.
fn broken(netlist: &Netlist, placed: &PlacedCheck, read_values: &[u64]) -> Error {
    let shown = |(read, &bits): (&NamedSignal, &u64)| {
        let value = match &read.meaning {
            Meaning::Signed => sign_extend(bits, netlist.graph.width(read.node)).to_string(),
            state if let Some(name) = state.variant(bits) => name.into(),
            _ => bits.to_string(),
        };
        format!("{} = {value}", read.path)
    };
    let values: Vec<String> = placed.reads.iter().zip(read_values).map(shown).collect();
    Error::Broken {
        location: placed.check.location.to_string(),
        instance: placed.instance.clone(),
        message: placed.check.message,
        values: values.join(", "),
        frame: None,
    }
}
