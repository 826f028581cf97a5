//! Makes the same logic again, over other values.

use super::{Graph, Node, NodeId};
use std::collections::HashMap;

/// What each node has become. It starts with the nodes that are to be replaced.
#[derive(Clone, Default)]
pub struct Substitution(pub HashMap<NodeId, NodeId>);

impl Substitution {
    pub fn of(&mut self, graph: &mut Graph, root: NodeId) -> NodeId {
        self.rewritten(graph, root, &mut Graph::add)
    }

    /// The same, where `make` adds each node, given its new operands and its width.
    pub fn rewritten(
        &mut self,
        graph: &mut Graph,
        root: NodeId,
        make: &mut impl FnMut(&mut Graph, Node, u32) -> NodeId,
    ) -> NodeId {
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            let node = graph.node(id);
            if self.0.contains_key(&id) {
                pending.pop();
            } else if let Some(operand) = node.operands().find(|it| !self.0.contains_key(it)) {
                pending.push(operand);
            } else {
                let new = make(graph, node.map(|operand| self.0[&operand]), graph.width(id));
                self.0.insert(id, new);
            }
        }
        self.0[&root]
    }
}
