//! Follows signals edge by edge, for waveforms.

use super::running::Engine;
use crate::Error;
use dino_netlist::flat::{Node, NodeId, WordId};

impl Engine {
    /// The value of each of the netlist's words.
    pub fn word_values(&self) -> &[u64] {
        &self.words()[..self.netlist().words.len()]
    }
}

/// Reports each change of some nodes, and of the clocks, which are numbered after them.
pub struct Tracer {
    nodes: Vec<NodeId>,
    cone: Vec<NodeId>,
    /// Each word under the nodes, its last value, and the part of the cone that depends on it.
    words: Vec<(WordId, u64, Vec<NodeId>)>,
    /// The part that depends on a memory.
    loaded: Vec<NodeId>,
    /// For each node of the graph, which of `nodes` it is.
    listeners: Vec<Vec<usize>>,
    values: Vec<u64>,
    /// The last value reported of each node and each clock.
    reported: Vec<Option<u64>>,
}

impl Tracer {
    /// Follows these nodes of the engine's netlist.
    pub fn new(engine: &Engine, nodes: Vec<NodeId>) -> Self {
        let graph = &engine.netlist().graph;
        let cone = graph.cone(nodes.iter().copied());
        let dependents = |is_source: &dyn Fn(NodeId) -> bool| {
            let mut depends = vec![false; graph.ids().len()];
            let is_dependent = |&id: &NodeId| {
                depends[id.index()] =
                    is_source(id) || graph.node(id).operands().any(|a| depends[a.index()]);
                depends[id.index()]
            };
            cone.iter().copied().filter(is_dependent).collect()
        };
        let words = cone.iter().filter_map(|&id| match graph.node(id) {
            Node::Word(word) => Some((word, 0, dependents(&|it| it == id))),
            _ => None,
        });
        let words = words.collect();
        let loaded = dependents(&|id| matches!(graph.node(id), Node::Load(..)));
        let mut listeners = vec![Vec::new(); graph.ids().len()];
        nodes.iter().enumerate().for_each(|(signal, node)| listeners[node.index()].push(signal));
        let reported = vec![None; nodes.len() + engine.netlist().clocks.len()];
        Self { values: vec![0; listeners.len()], nodes, cone, words, loaded, listeners, reported }
    }

    /// Runs `engine` as its `run_until` does, calling `report(time_ps, signal, value)` in order.
    pub fn run_until<E: From<Error>>(
        &mut self,
        engine: &mut Engine,
        end_ps: u64,
        report: &mut impl FnMut(u64, usize, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let timings: Vec<_> =
            (0..engine.netlist().clocks.len()).map(|id| engine.timing(id)).collect();
        // Inputs may have changed since the last call.
        let (mut time_ps, mut stale) = (engine.time_ps(), self.cone.clone());
        while time_ps < end_ps {
            engine.run_until(time_ps + 1)?;
            let words = engine.words();
            for (word, last, dependents) in &mut self.words {
                if std::mem::replace(last, words[*word]) != *last {
                    stale.extend(&*dependents);
                }
            }
            stale.extend(&self.loaded);
            stale.sort();
            stale.dedup();
            engine.machine.evaluate(&engine.netlist().graph, &stale, words, &mut self.values);
            let mut tell = |signal: usize, value: u64| match self.reported[signal].replace(value) {
                Some(last) if last == value => Ok(()),
                _ => report(time_ps, signal, value),
            };
            for node in stale.drain(..) {
                self.listeners[node.index()]
                    .iter()
                    .try_for_each(|&signal| tell(signal, self.values[node.index()]))?;
            }
            let mut next_ps = u64::MAX;
            for (clock, timing) in timings.iter().enumerate() {
                let next_edge = timing.edges_before(time_ps + 1);
                let falls_ps = next_edge
                    .checked_sub(1)
                    .map_or(0, |last| timing.time_of(last) + timing.period_ps().div_ceil(2));
                tell(self.nodes.len() + clock, u64::from(time_ps < falls_ps))?;
                next_ps = next_ps.min(if time_ps < falls_ps {
                    falls_ps
                } else {
                    timing.time_of(next_edge)
                });
            }
            time_ps = next_ps;
        }
        Ok(engine.run_until(end_ps)?)
    }
}
