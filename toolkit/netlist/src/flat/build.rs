//! Short ways to add a node, whose width follows from its operands.

use super::{BinaryOp, Graph, Node, NodeId, UnaryOp, mask};

impl Graph {
    /// The low `width` bits of `value`.
    pub fn number(&mut self, value: u64, width: u32) -> NodeId {
        self.add(Node::Constant(value & mask(width)), width)
    }

    pub fn unary(&mut self, op: UnaryOp, a: NodeId) -> NodeId {
        self.add(Node::Unary(op, a), op.result_width(self.width(a)))
    }

    pub fn binary(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> NodeId {
        self.add(Node::Binary(op, a, b), op.result_width(self.width(a)))
    }

    /// The same with a constant of `a`'s width.
    pub fn with_number(&mut self, op: BinaryOp, a: NodeId, b: u64) -> NodeId {
        let b = self.number(b, self.width(a));
        self.binary(op, a, b)
    }

    pub fn not(&mut self, a: NodeId) -> NodeId {
        self.unary(UnaryOp::Not, a)
    }

    pub fn and(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(BinaryOp::And, a, b)
    }

    pub fn or(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(BinaryOp::Or, a, b)
    }

    pub fn mux(&mut self, test: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        self.add(Node::Mux(test, yes, no), self.width(yes))
    }

    pub fn slice(&mut self, a: NodeId, low: u32, width: u32) -> NodeId {
        self.add(Node::Slice(a, low), width)
    }

    pub fn concat(&mut self, low: NodeId, high: NodeId) -> NodeId {
        self.add(Node::Concat(low, high), self.width(low) + self.width(high))
    }

    /// Cut down, or filled up with zeros.
    pub fn resized(&mut self, a: NodeId, width: u32) -> NodeId {
        match width.checked_sub(self.width(a)) {
            None | Some(0) => self.slice(a, 0, width),
            Some(more) => {
                let zeros = self.number(0, more);
                self.concat(a, zeros)
            }
        }
    }
}
