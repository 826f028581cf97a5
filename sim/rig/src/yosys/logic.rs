//! Builds nodes from Yosys's single bits.

use super::json::{Bit, ByNet};
use dino_netlist::flat::{Graph, Node, NodeId};

/// The most bits in one node.
pub const WORD_BITS: usize = 64;

pub struct Logic {
    pub graph: Graph,
    /// The node and its bit that each net is. One that nothing drives is 0.
    sources: ByNet<(NodeId, u32)>,
}

/// Neighbouring bits that make one node.
enum Run {
    Number(u64),
    /// From this bit up.
    Slice(NodeId, u32),
    /// This bit, again and again.
    Copies(NodeId, u32),
}

impl Logic {
    pub fn new() -> Self {
        Self { graph: Graph::simplifying(), sources: ByNet::new() }
    }

    /// Says that these nets are the bits of `node`.
    pub fn drive(&mut self, nets: &[Bit], node: NodeId) {
        let node = self.graph.resized(node, nets.len() as u32);
        nets.iter().zip(0..).for_each(|(&net, bit)| self.sources.set(net, (node, bit)));
    }

    /// The same for any number of nets, with a node for each 64. Those that have none are 0.
    pub fn drive_all(&mut self, nets: &[Bit], nodes: &[NodeId]) {
        nets.chunks(WORD_BITS).zip(nodes).for_each(|(nets, &node)| self.drive(nets, node));
    }

    /// Up to 64 bits, as one node.
    pub fn read(&mut self, bits: &[Bit]) -> NodeId {
        let mut runs: Vec<(Run, u32)> = Vec::new();
        for bit in bits {
            let level = u64::from(*bit == Bit::Constant('1'));
            match (runs.last_mut(), self.sources.get(*bit)) {
                (Some((Run::Number(number), count)), None) => {
                    (*number, *count) = (*number | level << *count, *count + 1);
                }
                (Some((Run::Slice(node, low), count)), Some(own))
                    if own == (*node, *low + *count) =>
                {
                    *count += 1;
                }
                (Some((Run::Copies(node, at), count)), Some(own)) if own == (*node, *at) => {
                    *count += 1
                }
                (Some(last @ (Run::Slice(..), 1)), Some((node, at))) if matches!(last.0, Run::Slice(own, low) if (own, low) == (node, at)) =>
                {
                    *last = (Run::Copies(node, at), 2);
                }
                (_, Some((node, at))) => runs.push((Run::Slice(node, at), 1)),
                (_, None) => runs.push((Run::Number(level), 1)),
            }
        }
        let mut whole = None;
        for (run, count) in runs {
            let part = match run {
                Run::Number(number) => self.graph.number(number, count),
                Run::Slice(node, low) => self.bits_of(node, low, count),
                Run::Copies(node, at) => {
                    let bit = self.bits_of(node, at, 1);
                    self.copies(bit, count)
                }
            };
            whole = Some(whole.map_or(part, |low| self.graph.concat(low, part)));
        }
        whole.unwrap_or_else(|| self.graph.number(0, 1))
    }

    /// Yosys packs unrelated signals into one multiplexer, as for `{x, y} <= ...`.
    fn bits_of(&mut self, node: NodeId, low: u32, count: u32) -> NodeId {
        let is_packed = |id| matches!(self.graph.node(id), Node::Concat(..) | Node::Constant(_));
        match self.graph.node(node) {
            Node::Mux(test, yes, no)
                if count < self.graph.width(node) && is_packed(yes) && is_packed(no) =>
            {
                let [yes, no] = [yes, no].map(|arm| self.graph.slice(arm, low, count));
                self.graph.mux(test, yes, no)
            }
            _ => self.graph.slice(node, low, count),
        }
    }

    pub fn copies(&mut self, bit: NodeId, count: u32) -> NodeId {
        let [ones, zeros] = [u64::MAX, 0].map(|it| self.graph.number(it, count));
        self.graph.mux(bit, ones, zeros)
    }

    /// Any number of bits, cut or extended to `width`, with a node for each 64.
    pub fn read_all(&mut self, bits: &[Bit], width: usize, is_signed: bool) -> Vec<NodeId> {
        let filling = match bits.last() {
            Some(&sign) if is_signed => sign,
            _ => Bit::Constant('0'),
        };
        let mut bits = bits.to_vec();
        bits.resize(width.max(1), filling);
        bits.chunks(WORD_BITS).map(|chunk| self.read(chunk)).collect()
    }

    /// One bit, which is high when the pin is at `level`.
    pub fn is_at(&mut self, pin: &[Bit], level: u64) -> NodeId {
        let node = self.read(pin);
        if level == 1 { node } else { self.graph.not(node) }
    }
}
