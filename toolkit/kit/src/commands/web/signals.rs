//! Each signal of a netlist, and what can make it change.

use dino_engine::engine::Wasm;
use dino_netlist::Design;
use dino_netlist::flat::{Meaning, Netlist, Node, WordId};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

/// The signals, and the sources that they name by number.
pub fn of(design: Option<&Design>, netlist: &Netlist, wasm: &Wasm) -> (Vec<Value>, Vec<Value>) {
    let mut cells = HashMap::new();
    for (signal, &cell) in netlist.signals.iter().zip(&wasm.signals) {
        if let Node::Word(word) = netlist.graph.node(signal.node) {
            cells.insert(word, cell);
        }
    }
    let (words_read, mut numbers) = (words_read(netlist), HashMap::new());
    let (mut signals, mut sources) = (Vec::new(), Vec::new());
    for (signal, cell) in netlist.signals.iter().zip(&wasm.signals) {
        let words = &words_read[signal.node.index()];
        let number = *numbers.entry(words).or_insert_with(|| {
            let cells: Option<Vec<_>> = words.iter().map(|&word| cells.get(&word?)).collect();
            let is_read = |word: &Option<WordId>, clock| match word.map(|it| &netlist.words[it]) {
                Some(word) if netlist.reaction.actions.is_empty() => word.clock == Some(clock),
                _ => true,
            };
            let clocks = 0..netlist.clocks.len();
            let clocks = clocks.filter(|&clock| words.iter().any(|word| is_read(word, clock)));
            sources.push(json!({ "cells": cells, "clocks": BTreeSet::from_iter(clocks) }));
            sources.len() - 1
        });
        let is_state = matches!(signal.meaning, Meaning::State { .. });
        signals.push(json!({
            "path": signal.path,
            "cell": cell,
            "width": netlist.graph.width(signal.node),
            "isSigned": signal.meaning == Meaning::Signed,
            "states": is_state.then(|| signal.meaning.states()),
            "comment": design.and_then(|it| it.comment(&signal.path)).unwrap_or_default(),
            "sources": number,
        }));
    }
    (signals, sources)
}

/// For each node, the registers and inputs that it is made from. `None` stands for a memory.
fn words_read(netlist: &Netlist) -> Vec<BTreeSet<Option<WordId>>> {
    let mut all: Vec<BTreeSet<Option<WordId>>> = Vec::new();
    for id in netlist.graph.ids() {
        all.push(match netlist.graph.node(id) {
            Node::Word(word) => BTreeSet::from([Some(word)]),
            Node::Load(..) => BTreeSet::from([None]),
            node => node.operands().flat_map(|operand| &all[operand.index()]).copied().collect(),
        });
    }
    all
}
